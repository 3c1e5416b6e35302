// Interface version: 2
// Formats and parses the code that is printed on a sheet. This file does not use the DOM.
//
// A code is a sequence of base-31 digits:
//   1. a tag, which is a hash of the first collection's slug;
//   2. pairs of variable-length integers. A pair is a run of puzzles (first number, length), or
//      (0, tag) to continue in another collection;
//   3. a checksum of the boards' digests, which fails if a board was replaced;
//   4. a check digit, which fails if one digit is wrong or two adjacent ones are swapped.
// Printed codes must stay valid, so this format can only be extended.
"use strict";
{
  // Omits 0, 1, I, L and O, which are easily confused. The check digit requires a prime length.
  const ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
  const BASE = ALPHABET.length;
  const TAG_LENGTH = 2;
  const CHECKSUM_LENGTH = 5;
  // A digit below FINAL_BASE ends an integer. Any other digit is followed by more.
  const FINAL_BASE = 16;
  const CONTINUATION_BASE = BASE - FINAL_BASE;

  // Return the `length` least significant digits of the FNV-1a hash of `text`.
  function hashText(text, length) {
    let hash = 0x811c9dc5;
    for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193) >>> 0;
    return Array.from({ length }, (_, index) => Math.floor(hash / BASE ** index) % BASE);
  }

  const decodeTag = ([low, high]) => low + high * BASE;
  const computeTag = (slug) => decodeTag(hashText(slug, TAG_LENGTH));
  const computeChecksum = (puzzles) => hashText(puzzles.map(({ board }) => board.digest).join(), CHECKSUM_LENGTH);
  const computeCheckDigit = (digits) => digits.reduce((sum, digit, index) => sum + digit * ((index % (BASE - 2)) + 1), 0) % BASE;

  function encodeInteger(integer) {
    if (integer < FINAL_BASE) return [integer];
    const rest = integer - FINAL_BASE;
    return [FINAL_BASE + (rest % CONTINUATION_BASE), ...encodeInteger(Math.floor(rest / CONTINUATION_BASE))];
  }

  function decodeIntegers(digits) {
    const integers = [];
    let integer = 0;
    let scale = 1;
    for (const digit of digits) {
      integer += digit * scale;
      scale *= CONTINUATION_BASE;
      if (digit < FINAL_BASE) {
        integers.push(integer);
        integer = 0;
        scale = 1;
      }
    }
    return integers;
  }

  function listPairs(puzzles) {
    const pairs = [];
    puzzles.forEach(({ pool, number }, index) => {
      const previous = puzzles[index - 1];
      if (previous && previous.pool !== pool) pairs.push([0, computeTag(pool.slug)]);
      if (previous?.pool === pool && previous.number + 1 === number) pairs.at(-1)[1]++;
      else pairs.push([number, 1]);
    });
    return pairs;
  }

  // Return { segments, checksum }, where a segment is { tag, runs }, or null if `text` is invalid.
  function decodeCode(text) {
    const digits = (text.match(/[0-9A-Z]/g) ?? []).map((character) => ALPHABET.indexOf(character));
    if (digits.length <= TAG_LENGTH + CHECKSUM_LENGTH + 2 || digits.includes(-1)) return null;
    if (digits.pop() !== computeCheckDigit(digits)) return null;
    const checksum = digits.splice(-CHECKSUM_LENGTH);
    const segments = [{ tag: decodeTag(digits.splice(0, TAG_LENGTH)), runs: [] }];
    const integers = decodeIntegers(digits);
    if (integers.length % 2 || digits.at(-1) >= FINAL_BASE) return null;
    while (integers.length) {
      const [first, length] = integers.splice(0, 2);
      if (first) segments.at(-1).runs.push({ first, length });
      else segments.push({ tag: length, runs: [] });
    }
    return segments.every(({ runs }) => runs.length && runs.every(({ length }) => length)) ? { segments, checksum } : null;
  }

  // Return the code of `puzzles`, each { pool, number, board }, in groups of three or four digits.
  Shikaku.formatCode = (puzzles) => {
    const digits = [
      ...hashText(puzzles[0].pool.slug, TAG_LENGTH),
      ...listPairs(puzzles).flat().flatMap(encodeInteger),
      ...computeChecksum(puzzles),
    ];
    const characters = [...digits, computeCheckDigit(digits)].map((digit) => ALPHABET[digit]);
    const groups = [];
    for (let groupCount = Math.ceil(characters.length / 4); groupCount > 0; groupCount--) {
      groups.push(characters.splice(0, Math.ceil(characters.length / groupCount)).join(""));
    }
    return groups.join("-");
  };

  // Parse a code in any case, character width and spacing, or return null. `text` may also have
  // the label before the code, in any language, or be a whole printed footer.
  Shikaku.parseCode = (text) => {
    text = text.normalize("NFKC").toUpperCase().trim();
    const withoutLabel = text.replace(/^\S*?[ILO]\S*?[\s:]/, ""); // a word that cannot be part of a code
    const hyphenatedGroups = text.match(/[0-9A-Z]{3,4}(-[0-9A-Z]{3,4}){2,}/g) ?? [];
    return [text, withoutLabel, ...hyphenatedGroups].map(decodeCode).find(Boolean) ?? null;
  };

  // Return the puzzles of a parsed code, or null unless `pools` hold exactly those boards. Several
  // pools can have the same tag, so this backtracks. `puzzles` are those of the earlier segments.
  Shikaku.resolveCode = async ({ segments, checksum }, pools, puzzles = []) => {
    if (!segments.length) return computeChecksum(puzzles).join() === checksum.join() ? puzzles : null;
    const [{ tag, runs }, ...laterSegments] = segments;
    for (const pool of pools) {
      if (!pool.slugs.map(computeTag).includes(tag) || runs.some(({ first, length }) => first + length - 1 > pool.count)) continue;
      const numbers = runs.flatMap(({ first, length }) => Array.from({ length }, (_, offset) => first + offset));
      const allPuzzles = [...puzzles, ...(await pool.loadPuzzles(numbers))];
      const result = await Shikaku.resolveCode({ segments: laterSegments, checksum }, pools, allPuzzles);
      if (result) return result;
    }
    return null;
  };
}
