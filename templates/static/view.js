// Interface version: 2
// Renders a game: an ARIA grid over the board's SVG, and an element for each piece under it.
"use strict";

Shikaku.View = class {
  constructor(root, game) {
    const { appendElement } = Shikaku;
    const { width, height } = game.board;
    this.root = root;
    this.game = game;
    this.grid = root.querySelector("[role=grid]");
    this.draft = root.querySelector(".draft");
    this.elementsByPiece = new Map(); // each piece's shape on the board, and its ledger item
    this.cells = [];
    this.setGeometry(root, [height, width], ["rows", "columns"]);
    this.grid.hidden = false;
    root.querySelector(".board svg").ariaHidden = true;
    for (let y = 0; y < height; y++) {
      const row = appendElement("div", this.grid, { role: "row" });
      for (let x = 0; x < width; x++) {
        const cell = appendElement("div", row, { role: "gridcell" });
        this.cells.push(appendElement("button", cell, { tabIndex: x + y ? -1 : 0, ariaPressed: false }));
        this.updateLabel(y * width + x);
      }
    }
  }

  // Set the CSS custom properties `names` of `element` to `values`, in cells.
  setGeometry(element, values, names = ["top", "left", "height", "width"]) {
    names.forEach((name, index) => element.style.setProperty(`--${name}`, values[index]));
  }

  updateLabel(cell) {
    const { formatMessage } = Shikaku;
    const { game } = this;
    const clue = game.board.clues[cell];
    const piece = game.pieceAt.room[cell] ?? game.pieceAt.mark[cell];
    this.cells[cell].ariaLabel = [
      Shikaku.formatCell(game.getCoordinates(cell), "cellTitle"),
      formatMessage(clue === "?" ? "anyClue" : clue ? "clue" : "empty", { clue }),
      piece ? this.describePiece("in", piece) : formatMessage("noRoom"),
    ].join(formatMessage("comma"));
  }

  // Format the message named by `prefix` and the piece's kind, such as "placed room".
  describePiece(prefix, piece) {
    return Shikaku.formatMessage(`${prefix} ${piece[4]}`, {
      room: Shikaku.formatRoom(piece),
      area: piece[2] * piece[3],
      clue: this.game.board.clues[this.game.findClueCell(piece)],
    });
  }

  // Update only the pieces that were added or removed, so that a large board stays fast.
  renderPieces() {
    const { root, game, elementsByPiece } = this;
    const changedPieces = [];
    for (const [piece, elements] of elementsByPiece) {
      if (game.findPiece(piece) === piece) continue;
      elements.forEach((element) => element.remove());
      elementsByPiece.delete(piece);
      changedPieces.push(piece);
    }
    for (const piece of Object.values(game.pieces)) {
      if (elementsByPiece.has(piece)) continue;
      const kind = piece[4];
      const tint = game.board.tints[game.findClueCell(piece)];
      const shape = Shikaku.appendElement("div", root.querySelector(".pieces"), { className: `${kind} tint-${tint}` });
      const item = Shikaku.appendElement("li", root.querySelector(kind === "room" ? ".ledger" : ".notes"));
      this.setGeometry(shape, piece);
      item.textContent = this.describePiece("listed", piece);
      elementsByPiece.set(piece, [shape, item]);
      changedPieces.push(piece);
    }
    for (const piece of changedPieces) game.listCells(piece).forEach((cell) => this.updateLabel(cell));
    for (const piece of game.listPieces("struck")) {
      elementsByPiece.get(piece).forEach((element) => (element.hidden = game.isRedundant(piece)));
    }
  }

  // Draw a hint's diagram: lists of boxes, keyed by their class in board.css. Lessons get the
  // same diagrams from graphics/step_diagrams.py.
  renderDiagram(diagram) {
    const layer = this.root.querySelector(".drawing");
    layer.innerHTML = "";
    for (const className in diagram) {
      const boxes = diagram[className].slice(0, 50); // a "?" clue can have thousands of candidates
      for (const box of boxes) this.setGeometry(Shikaku.appendElement("div", layer, { className }), box);
    }
  }

  setLocked(isLocked) {
    if (this.isLocked !== isLocked) this.cells.forEach((cell) => (cell.ariaDisabled = isLocked));
    this.isLocked = isLocked;
  }

  // Outline the `box` that is being drawn, or hide the outline. `state` is "open", "fits" or "refused".
  renderDraft(box, state) {
    this.draft.hidden = !box;
    if (!box) return;
    this.setGeometry(this.draft, box);
    this.draft.className = `draft ${state}`;
  }

  // Return the cell nearest to a pointer event. A touch's `target` stays the cell where it began.
  getCellAt({ clientX, clientY }) {
    const bounds = this.grid.getBoundingClientRect();
    const { width, height } = this.game.board;
    const getIndex = (fraction, count) => Math.max(0, Math.min(count - 1, Math.floor(fraction * count)));
    const row = getIndex((clientY - bounds.top) / bounds.height, height);
    return row * width + getIndex((clientX - bounds.left) / bounds.width, width);
  }
};
