// Interface version: 2
// Exports the stored games, results and locations as JSON, and merges such a file into storage.
// A record is a stored value, and its name is "game:", "solved:" or "location:" and a board's key.
"use strict";
{
  const FORMAT = "shikaku-press-progress";
  const VERSION = 1;
  const PREFIX = "shikaku-press:";
  const RECORD_NAME = /^(game|solved|location):(\d+\/\d+\/.+)$/;

  // Its message is the name of a translated message.
  Shikaku.TransferError = class extends Error {};

  const isObject = (value) => value?.constructor === Object;
  const isAttempt = (value) => Array.isArray(value?.edits) && Array.isArray(value.undone);
  const isLocation = (value) => value === false || (typeof value?.name === "string" && typeof value.title === "string");
  const VALIDATORS = {
    game: (game) => isAttempt(game) && (game.aside === undefined || (Array.isArray(game.aside) && game.aside.every(isAttempt))),
    solved: (result) => result === true || isObject(result),
    location: (locations) => isObject(locations) && Object.values(locations).every(isLocation),
  };
  const getKind = (name) => RECORD_NAME.exec(name)?.[1];
  const isValidRecord = ([name, value]) => VALIDATORS[getKind(name)]?.(value);
  const countBoards = (names) => new Set(names.filter((name) => getKind(name) !== "location").map((name) => RECORD_NAME.exec(name)[2])).size;

  // Return the 32-bit FNV-1a hash of the code points of `records` as JSON.
  function computeChecksum(records) {
    let hash = 0x811c9dc5;
    for (const character of JSON.stringify(records)) hash = Math.imul(hash ^ character.codePointAt(0), 0x01000193);
    return hash >>> 0;
  }

  function listStoredNames() {
    try {
      return Object.keys(localStorage).filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
    } catch {
      throw new Shikaku.TransferError("storageFailed");
    }
  }

  // Return whether every edit of `other`, done or undone, is also a done edit of `attempt`, in order.
  function isContinuation(attempt, other) {
    const edits = [...other.edits, ...other.undone.toReversed()];
    return JSON.stringify(edits) === JSON.stringify(attempt.edits.slice(0, edits.length));
  }

  // The current attempt is the one that continues the other, or else the one that was saved last.
  // Every other distinct attempt is set aside.
  function mergeGames(stored, imported) {
    let [main, other] = (imported.played ?? 0) > (stored.played ?? 0) ? [imported, stored] : [stored, imported];
    if (isContinuation(other, main) && !isContinuation(main, other)) [main, other] = [other, main];
    const { edits, undone, seconds, hints, peeked } = other;
    const isContinued = isContinuation(main, other);
    const getHistory = (attempt) => JSON.stringify([attempt.edits, attempt.undone]);
    const histories = new Set([main, ...(main.aside ?? [])].map(getHistory));
    const added = [...(other.aside ?? []), ...(isContinued ? [] : [{ edits, undone, seconds, hints, peeked }])]
      .filter((attempt) => !histories.has(getHistory(attempt)) && histories.add(getHistory(attempt)));
    const merged = { ...main, day: [main.day, other.day].sort()[0] };
    if (added.length) merged.aside = [...(main.aside ?? []), ...added];
    if (isContinued && hints > (main.hints ?? 0)) merged.hints = hints;
    if (isContinued && peeked) merged.peeked = true;
    return merged;
  }

  // Keep the better result, with the earlier day. A result without a day counts as on time.
  function mergeResults(stored, imported) {
    const getRank = ({ seconds, hints, peeked }) => (seconds > 0 ? (peeked ? 2 : hints ? 1 : 0) : 3);
    const [best] = [stored, imported].sort((a, b) => getRank(a) - getRank(b) || a.seconds - b.seconds);
    return best === true ? best : { ...best, day: stored.day && imported.day && [stored.day, imported.day].sort()[0] };
  }

  function mergeLocations(stored, imported) {
    return { ...stored, ...Object.fromEntries(Object.entries(imported).filter(([id]) => !stored[id])) };
  }

  const MERGERS = { game: mergeGames, solved: mergeResults, location: mergeLocations };

  // Return the [name, value] pairs of an exported file, or throw TransferError.
  function parseRecords(text) {
    let data;
    try {
      data = JSON.parse(text);
    } catch {
      throw new Shikaku.TransferError("unreadable");
    }
    if (data?.format !== FORMAT) throw new Shikaku.TransferError("wrongFormat");
    if (data.version > VERSION) throw new Shikaku.TransferError("newerVersion");
    const isIntact = data.version === VERSION && isObject(data.records) && data.checksum === computeChecksum(data.records);
    if (!isIntact || !Object.entries(data.records).every(isValidRecord)) throw new Shikaku.TransferError("damaged");
    return Object.entries(data.records);
  }

  // Return the file's `text`, and the number of boards in it. Corrupt records are omitted.
  Shikaku.exportProgress = () => {
    const entries = listStoredNames().sort().map((name) => [name, Shikaku.readStorage(name)]).filter(isValidRecord);
    const records = Object.fromEntries(entries);
    const text = JSON.stringify({ format: FORMAT, version: VERSION, checksum: computeChecksum(records), records });
    return { text, boardCount: countBoards(Object.keys(records)) };
  };

  // Merge a file's `text` into storage, and return the number of boards whose progress changed.
  // On TransferError, storage is unchanged.
  Shikaku.importProgress = (text) => {
    const records = parseRecords(text);
    const previousTexts = new Map(listStoredNames().map((name) => [name, localStorage.getItem(PREFIX + name)]));
    const changedNames = [];
    for (const [name, imported] of records) {
      const stored = Shikaku.readStorage(name);
      const merged = isValidRecord([name, stored]) ? MERGERS[getKind(name)](stored, imported) : imported;
      if (JSON.stringify(merged) === JSON.stringify(stored)) continue;
      if (!Shikaku.writeStorage(name, merged)) {
        // In reverse order, storage passes only through states that fitted its quota.
        for (const changedName of changedNames.reverse()) {
          if (previousTexts.has(changedName)) localStorage.setItem(PREFIX + changedName, previousTexts.get(changedName));
          else localStorage.removeItem(PREFIX + changedName);
        }
        throw new Shikaku.TransferError("storageFailed");
      }
      changedNames.push(name);
    }
    return countBoards(changedNames);
  };
}
