// Interface version: 2
// The game state and its rules. This file uses neither the DOM nor storage.
//
// A cell is an index, row by row from 0. A box is [top, left, height, width]. A piece is a box
// followed by its kind: "room", "mark" (pencil) or "struck" (a candidate that a hint eliminated).
// An edit is a list of pieces, each of which is added if absent and removed if present.
"use strict";

Shikaku.getBoundingBox = (a, b) => {
  const top = Math.min(a[0], b[0]);
  const left = Math.min(a[1], b[1]);
  const bottom = Math.max(a[0] + a[2], b[0] + b[2]);
  const right = Math.max(a[1] + a[3], b[1] + b[3]);
  return [top, left, bottom - top, right - left];
};

// Return whether box `a` contains box `b`.
Shikaku.containsBox = (a, b) =>
  a[0] <= b[0] && a[1] <= b[1] && b[0] + b[2] <= a[0] + a[2] && b[1] + b[3] <= a[1] + a[3];

Shikaku.overlapsBox = (a, b) =>
  a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

Shikaku.Game = class {
  constructor(board) {
    this.board = board;
    this.clearState();
  }

  clearState() {
    this.pieces = {}; // keyed by the piece's string form
    this.pieceAt = { room: [], mark: [], struck: [] }; // by kind, then by cell
    this.edits = [];
    this.undone = [];
  }

  get isWon() {
    return this.pieceAt.room.filter(Boolean).length === this.board.width * this.board.height;
  }

  listPieces(kind) {
    return Object.values(this.pieces).filter((piece) => piece[4] === kind);
  }

  // Return the piece on the board that equals `piece`, if there is one.
  findPiece(piece) {
    return this.pieces[piece];
  }

  // Return [row, column].
  getCoordinates(cell) {
    return [Math.floor(cell / this.board.width), cell % this.board.width];
  }

  // Return the box with these cells at opposite corners.
  getBox(firstCell, lastCell = firstCell) {
    return Shikaku.getBoundingBox([...this.getCoordinates(firstCell), 1, 1], [...this.getCoordinates(lastCell), 1, 1]);
  }

  listCells([top, left, height, width]) {
    const cells = [];
    for (let row = top; row < top + height; row++) {
      for (let column = left; column < left + width; column++) cells.push(row * this.board.width + column);
    }
    return cells;
  }

  findClueCell(box) {
    return this.listCells(box).find((cell) => this.board.clues[cell]);
  }

  // Return the pieces that erasing `cell` removes: its room, else its mark, else its struck pieces.
  listTopPieces(cell) {
    const piece = this.pieceAt.room[cell] ?? this.pieceAt.mark[cell];
    return piece ? [piece] : this.listPieces("struck").filter((piece) => this.listCells(piece).includes(cell));
  }

  // Return whether each room of the answer is on the board, as a room or as a mark.
  get isPencilled() {
    return !this.isWon && this.board.answer.every((box) => this.findPiece([...box, "room"]) ?? this.findPiece([...box, "mark"]));
  }

  // A mark without a clue extends the mark that it overlaps: return their bounding mark. Return
  // any other `piece` unchanged.
  mergeMark(piece) {
    const isExtension = piece[4] === "mark" && this.findClueCell(piece) === undefined;
    const mark = isExtension && this.listPieces("mark").find((mark) => Shikaku.overlapsBox(mark, piece));
    return mark ? [...Shikaku.getBoundingBox(mark, piece), "mark"] : piece;
  }

  // Return whether a room or a mark already eliminates the struck `piece`.
  isRedundant(piece) {
    const ownMark = this.pieceAt.mark[this.findClueCell(piece)];
    const isOccupied = (cell) => this.pieceAt.room[cell] || (this.pieceAt.mark[cell] ?? ownMark) !== ownMark;
    return this.listCells(piece).some(isOccupied) || (ownMark && !Shikaku.containsBox(piece, ownMark));
  }

  // Return a message if the room or mark `piece` breaks a rule, and otherwise undefined.
  findViolation(piece) {
    const { formatMessage } = Shikaku;
    const [, , height, width, kind] = piece;
    const cells = this.listCells(piece);
    const clues = cells.map((cell) => this.board.clues[cell]).filter(Boolean);
    const area = cells.length;
    const [clue] = clues;
    if (!clue) return formatMessage("noClue");
    if (clues.length > 1) return formatMessage("manyClues", { num: clues.length });
    // Both comparisons are false for a "?" clue.
    if (area > clue || (area < clue && kind === "room")) return formatMessage("wrongArea", { width, height, area, clue });
    const ownPiece = this.pieceAt[kind][this.findClueCell(piece)];
    const isOccupied = (pieceAt) => cells.some((cell) => pieceAt[cell] && pieceAt[cell] !== ownPiece);
    if (isOccupied(this.pieceAt.room)) return formatMessage("overlapsRoom");
    if (isOccupied(this.pieceAt[kind])) return formatMessage("overlapsMark");
    if (this.findPiece(piece)) return formatMessage("duplicate");
  }

  // Apply one edit and return it, or return undefined if nothing changes. An added room or mark
  // replaces its clue's previous one. A room also removes its clue's mark, unless it contains it.
  applyEdit(added = [], removed = []) {
    added = added.filter((piece) => !this.findPiece(piece));
    removed = new Set(removed.map((piece) => this.findPiece(piece)));
    for (const piece of added) {
      if (piece[4] === "struck") continue;
      const clueCell = this.findClueCell(piece);
      const mark = this.pieceAt.mark[clueCell];
      removed.add(this.pieceAt[piece[4]][clueCell]);
      if (mark && !Shikaku.containsBox(piece, mark)) removed.add(mark);
    }
    const edit = [...removed, ...added].filter(Boolean);
    if (!edit.length) return;
    edit.forEach((piece) => this.togglePiece(piece));
    this.edits.push(edit);
    this.undone = [];
    return edit;
  }

  togglePiece(piece) {
    if (this.findPiece(piece)) delete this.pieces[piece];
    else this.pieces[piece] = piece;
    for (const cell of this.listCells(piece)) this.pieceAt[piece[4]][cell] = this.findPiece(piece);
  }

  // Undo or redo one edit and return it, or return undefined if there is none.
  replayEdit(isUndo) {
    const edit = (isUndo ? this.edits : this.undone).pop();
    if (!edit) return;
    (isUndo ? [...edit].reverse() : edit).forEach((piece) => this.togglePiece(piece));
    (isUndo ? this.undone : this.edits).push(edit);
    return edit;
  }

  // Replace the state with stored edits. If they are malformed or break a rule, clear the board.
  loadEdits({ edits, undone }) {
    const boardBox = [0, 0, this.board.height, this.board.width];
    this.clearState();
    try {
      for (const storedEdit of [...edits, ...[...undone].reverse()]) {
        const edit = storedEdit[0].length ? storedEdit : [[...storedEdit, "room"]]; // version 1: one room
        for (const piece of edit) {
          const isBox = piece.slice(0, 4).every((number) => Number.isInteger(number) && number >= 0);
          if (!isBox || !Shikaku.containsBox(boardBox, piece)) return this.clearState();
          const isNewRoom = piece[4] === "room" && !this.findPiece(piece);
          if (isNewRoom && (this.findViolation(piece) || this.pieceAt.room[this.findClueCell(piece)])) {
            return this.clearState();
          }
          this.togglePiece(piece);
        }
        this.edits.push(edit);
      }
      undone.forEach(() => this.replayEdit(true));
    } catch {
      this.clearState();
    }
  }
};
