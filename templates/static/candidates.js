// Interface version: 2
// Lists the candidates of a board: every box that contains one clue and has that clue's area.
//
// The solving path refers to candidates by index, so the order must equal that of
// puzzle/deduction/candidates.py: by clue cell, then by descending top, height, width and left.
"use strict";

Shikaku.listCandidates = (game) => {
  const { clues, width: boardWidth, height: boardHeight } = game.board;
  const candidates = [];
  for (const [key, area] of Object.entries(clues)) {
    const clueCell = Number(key);
    const [row, column] = game.getCoordinates(clueCell);
    const isFree = (box) => game.listCells(box).every((cell) => cell === clueCell || !clues[cell]);
    for (let top = row; top >= 0; top--) {
      for (let height = row - top + 1; top + height <= boardHeight && isFree([top, column, height, 1]); height++) {
        // A "?" clue takes every width from 1, until one has no candidate.
        for (let width = area / height || 1; width % 1 === 0; width++) {
          const previousCount = candidates.length;
          for (let left = Math.max(0, column - width + 1); left <= Math.min(column, boardWidth - width); left++) {
            const box = [top, left, height, width];
            if (isFree(box)) candidates.push(Object.assign(box, { clueCell, index: candidates.length }));
          }
          if (area !== "?" || candidates.length === previousCount) break;
        }
      }
    }
  }
  return candidates;
};
