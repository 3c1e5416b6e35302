// Interface version: 2
// Scales and scrolls a board within its stage. A point is [x, y] in the viewport, and an anchor is
// [x, y] as fractions of the board.
"use strict";

Shikaku.Zoom = class {
  isActive = false;

  constructor({ root, grid, game }) {
    Object.assign(this, { root, grid, board: game.board, stage: grid.closest(".stage") });
  }

  get cellSize() {
    return this.grid.getBoundingClientRect().width / this.board.width;
  }

  getAnchor([x, y]) {
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    return [(x - left) / width, (y - top) / height];
  }

  // Give cells `size` pixels, with `anchor` at `point` or in the middle of the stage. A size at
  // which the whole board fits turns the zoom off.
  setCellSize(size, anchor = [0, 0], point) {
    if (!this.isActive) this.fittedSize = this.cellSize;
    this.isActive = size > this.fittedSize;
    this.root.classList.toggle("zoomed", this.isActive);
    this.root.style.setProperty("--zoomed-cell", `${Math.min(size, 96)}px`);
    const stage = this.stage.getBoundingClientRect();
    const [x, y] = point ?? [stage.left + stage.width / 2, stage.top + stage.height / 2];
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    this.stage.scrollBy(left + anchor[0] * width - x, top + anchor[1] * height - y);
  }

  // Turn the zoom off, or on with `box` in the middle.
  toggleZoom([top, left, height, width]) {
    const anchor = [(left + width / 2) / this.board.width, (top + height / 2) / this.board.height];
    this.setCellSize(this.isActive ? 0 : Math.max(36, 1.5 * this.cellSize), anchor);
  }

  // Return -1, 0 or 1 for each axis: whether the pointer is more than `margin` pixels before or
  // after the stage. `margin` can be negative.
  getOverflow({ clientX, clientY }, margin) {
    const { left, top, right, bottom } = this.stage.getBoundingClientRect();
    return [(clientX > right + margin) - (clientX < left - margin), (clientY > bottom + margin) - (clientY < top - margin)];
  }
};
