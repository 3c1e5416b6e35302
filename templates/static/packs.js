// Interface version: 2
// Loads boards from packs, and draws them. web/packs.py defines the format.
"use strict";
{
  const packs = {}; // each pack's boards, keyed by "SLUG/FIRST"
  const requests = {}; // promises of the loads in progress, with the same keys

  Shikaku.LoadError = class extends Error {};

  // Each pack calls this.
  Shikaku.addPack = ({ version, slug, first, boards }) => {
    if (version === 1) packs[`${slug}/${first}`] = boards;
  };

  // Return a function that returns the next integer that `text` encodes.
  function createReader(text) {
    let offset = 0;
    return function readInteger() {
      const code = text.charCodeAt(offset++);
      return code >= 93 ? code - 93 + 34 * readInteger() : code - 35;
    };
  }

  function decodePath(readInteger) {
    return Array.from({ length: readInteger() }, () => {
      let index = 0;
      const inference = [readInteger(), readInteger(), Array.from({ length: readInteger() }, () => (index += readInteger()))];
      return inference[0] === 5 ? [...inference, decodePath(readInteger)] : inference;
    });
  }

  // Return a board as web/player_data.py creates it, plus its `digest` and `grade`.
  function decodeBoard([key, digest, grade, rooms, path]) {
    const [width, height, cells] = key.split("/");
    const board = { key, digest, grade, width: +width, height: +height, clues: {}, tints: {}, answer: [] };
    const readInteger = createReader(rooms);
    let cell = 0;
    // In a puzz.link URL, g to z are 1 to 20 empty cells, and clues are hexadecimal.
    for (const token of cells.match(/-..|[+=]...|./g)) {
      if (token >= "g") {
        cell += parseInt(token, 36) - 15;
        continue;
      }
      const area = token === "=000" ? 4096 : Math.abs(parseInt(token, 16));
      const [top, left, roomWidth, tint] = Array.from({ length: 4 }, readInteger);
      board.answer.push([top, left, area / roomWidth, roomWidth]);
      board.clues[cell] = String(area);
      board.tints[cell++] = tint;
    }
    return { ...board, path: decodePath(createReader(path)) };
  }

  // Return the board `number`, from 1. Throw LoadError if its pack is missing or truncated.
  Shikaku.loadBoard = async ({ id, slug, count, packSize, url }, number) => {
    const first = number - ((number - 1) % packSize);
    const key = `${slug}/${first}`;
    if (!packs[key]) {
      // The query changes with the pack's contents, so a cached copy is never stale.
      await (requests[key] ??= Shikaku.loadScript(`${url}/${first}.js?${id}-${Math.min(count, first + packSize - 1)}`));
      delete requests[key];
    }
    const record = packs[key]?.[number - first];
    if (!record) throw new Shikaku.LoadError(`no board ${number} in the pack ${key}`);
    return decodeBoard(record);
  };

  // Return the markup of an SVG with the geometry and classes of graphics/svg.py, 40 units per cell.
  Shikaku.drawBoard = ({ width, height, clues, tints, answer }, isSolved, isTinted) => {
    const drawPath = (className, outline, attributes) => `<path class="${className}" fill="none" d="${outline}" ${attributes}/>`;
    const outlineBox = ([top, left, rows, columns], inset = 0) => {
      const [x, y] = [left * 40 + inset, top * 40 + inset];
      return `M${x} ${y}H${(left + columns) * 40 - inset}V${(top + rows) * 40 - inset}H${x}z`;
    };
    let lines = "";
    for (let column = 1; column < width; column++) lines += `M${column * 40} 0V${height * 40}`;
    for (let row = 1; row < height; row++) lines += `M0 ${row * 40}H${width * 40}`;
    const tintPaths = Object.values(tints).map((tint, index) =>
      drawPath(`tint tint-${tint}`, outlineBox(answer[index], 2.5), 'stroke-width="5"'));
    const texts = Object.entries(clues).map(([cell, clue]) =>
      `<text x="${(cell % width) * 40 + 20}" y="${Math.floor(cell / width) * 40 + 20}" dy=".334em" font-size="${Math.min(22, 52 / clue.length)}">${clue}</text>`);
    const label = Shikaku.formatMessage(isSolved ? "answer" : "puzzle", { size: `${width}×${height}`, num: answer.length });
    return [
      `<svg role="img" aria-label="${label.replaceAll('"', "&quot;")}" width="${width * 40}" height="${height * 40}" viewBox="0 0 ${width * 40} ${height * 40}">`,
      ...(isTinted ? tintPaths : []),
      drawPath("lines", lines, 'stroke-dasharray="3 3.6667" stroke-dashoffset="1.5"'),
      isSolved ? drawPath("walls", answer.map((room) => outlineBox(room)).join(""), 'stroke-width="3"') : "",
      drawPath("frame", outlineBox([0, 0, height, width]), 'stroke-width="3"'),
      `<g class="clues" font-family="Atkinson Hyperlegible Next, sans-serif" font-weight="700" text-anchor="middle">${texts.join("")}</g></svg>`,
    ].join("");
  };
}
