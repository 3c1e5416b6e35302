// Interface version: 2
// Translates pointer and keyboard events into player actions. Shift draws a pencil mark.
"use strict";

Shikaku.bindInput = (player) => {
  const { root, game, view, zoom } = player;
  const { grid, cells } = view;
  const DRAG_THRESHOLD = 8; // pixels
  const EDGE_MARGIN = 32; // pixels: inside the stage's edge a drag scrolls, and outside it still draws
  const LONG_PRESS_DELAY = 500; // milliseconds
  let press; // the drawing pointer: its first cell, its pointerdown event, and its last event if it moved
  let pinch; // the anchor between two fingers, and the cell size per pixel of their distance
  let isTouch; // whether the last pointer was a finger
  let hasShift; // whether the last key had Shift, which Firefox omits from the resulting click
  let releaseTime = -Infinity;
  let focusCell = 0; // the grid's tab stop
  let hoverCell; // the cell under the mouse, or null if the focus has moved since

  // Return the cell where the drag ends, or null if the pointer has slid off the board.
  function getDragCell() {
    const { cell, moveEvent } = press;
    if (!moveEvent) return cell;
    return zoom.getOverflow(moveEvent, EDGE_MARGIN).some(Boolean) ? null : view.getCellAt(moveEvent);
  }

  function previewDrag() {
    hoverCell = getDragCell();
    player.previewPiece(hoverCell === null ? null : hoverCell === press.cell ? player.corner : press.cell, hoverCell, press.moveEvent?.shiftKey);
  }

  // While `ownPress` lasts, scroll a zoomed board whose edge the drag has reached.
  function scrollAtEdge(ownPress) {
    if (press !== ownPress) return;
    if (zoom.isActive && press.moveEvent && getDragCell() !== null) {
      zoom.stage.scrollBy(...zoom.getOverflow(press.moveEvent, -EDGE_MARGIN).map((direction) => 6 * direction));
      previewDrag();
    }
    setTimeout(scrollAtEdge, 25, ownPress);
  }

  // A drag can still follow, and then it draws as usual.
  function handleLongPress(ownPress) {
    if (press !== ownPress || press.moveEvent || player.corner !== null || !game.listTopPieces(press.cell).length) return;
    press.isLong = true;
    player.dispatchAction("erase", press.cell);
  }

  function measureTouches({ touches: [a, b] }) {
    const point = [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
    return { point, distance: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) };
  }

  function cancelDraft() {
    press = null;
    player.dispatchAction("cancel");
  }

  grid.onpointerdown = (event) => {
    const isDrawing = event.isPrimary && !event.button && !event.ctrlKey;
    isTouch = event.pointerType === "touch";
    hoverCell = view.getCellAt(event);
    press = isDrawing && { cell: hoverCell, event }; // a second finger discards the draft
    if (!isDrawing) return player.previewPiece();
    grid.setPointerCapture(event.pointerId);
    scrollAtEdge(press);
    if (event.pointerType !== "mouse") setTimeout(handleLongPress, LONG_PRESS_DELAY, press);
  };
  grid.onpointermove = (event) => {
    Shikaku.activePlayer = player;
    if (!press) return player.previewPiece(player.corner, (hoverCell = view.getCellAt(event)), event.shiftKey);
    const distance = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    if (press.moveEvent || distance >= DRAG_THRESHOLD) press.moveEvent = event;
    previewDrag();
  };
  grid.onpointerup = (event) => {
    releaseTime = event.timeStamp;
    if (!press) return;
    const { cell: firstCell, isLong } = press;
    const lastCell = getDragCell();
    if (lastCell === null || (isLong && lastCell === firstCell)) return cancelDraft();
    press = null;
    cells[lastCell].focus({ preventScroll: true, focusVisible: false });
    player.dispatchAction("select", lastCell, event.shiftKey, firstCell);
  };
  grid.addEventListener("touchstart", (event) => {
    if (!event.touches[1]) return (pinch = null);
    const { point, distance } = measureTouches(event);
    pinch = { anchor: zoom.getAnchor(point), scale: zoom.cellSize / distance };
  }, { passive: true });
  // Chromium treats an uncancelled drag as a fling, and discards the next tap as the end of it.
  grid.addEventListener("touchmove", (event) => {
    const second = event.touches[1];
    if (view.isLocked || (second && !root.matches(".large,.middling"))) return;
    if (event.cancelable) event.preventDefault();
    if (!second || !pinch) return;
    const { point, distance } = measureTouches(event);
    zoom.setCellSize(pinch.scale * distance, pinch.anchor, point);
    player.renderState();
  }, { passive: false });
  grid.onpointerleave = () => (hoverCell = null);
  grid.onpointercancel = () => {
    press = null;
    player.previewPiece();
  };
  // The mouse event that follows a tap would take the focus from Undo after a win.
  grid.onmousedown = (event) => event.preventDefault();
  // Enter, Space and screen readers send a click without pointer events.
  grid.onclick = (event) => {
    const cell = cells.indexOf(event.target);
    const isSynthetic = !event.detail || event.timeStamp > releaseTime + 700;
    if (cell >= 0 && isSynthetic) player.dispatchAction("select", cell, hasShift);
  };
  grid.oncontextmenu = (event) => {
    event.preventDefault();
    if (isTouch) return; // handleLongPress() does this, since iOS sends no such event
    if (press || player.corner !== null) cancelDraft();
    else player.dispatchAction("erase", hoverCell ?? focusCell);
  };
  grid.addEventListener("focusin", (event) => {
    cells[focusCell].tabIndex = -1;
    focusCell = cells.indexOf(event.target);
    cells[focusCell].tabIndex = 0;
    hoverCell = null;
    hasShift = false;
    player.previewPiece(player.corner, focusCell);
  });
  grid.onkeydown = (event) => {
    const { width } = game.board;
    const column = focusCell % width;
    hasShift = event.shiftKey;
    const nextCell = {
      ArrowUp: focusCell - width,
      ArrowDown: focusCell + width,
      ArrowLeft: column ? focusCell - 1 : focusCell,
      ArrowRight: column + 1 < width ? focusCell + 1 : focusCell,
      Home: event.ctrlKey ? 0 : focusCell - column,
      End: event.ctrlKey ? cells.length - 1 : focusCell - column + width - 1,
    }[event.key];
    if (nextCell === undefined || event.altKey || event.metaKey) return;
    cells[nextCell]?.focus();
    event.preventDefault();
  };

  root.onclick = (event) => event.target.dataset.do && player.dispatchAction(event.target.dataset.do);
  root.addEventListener("focusin", () => (Shikaku.activePlayer = player));
  player.getButton("undo").onblur = () => (player.winTime = null);

  // Shortcuts go to the player that was last hovered or focused, wherever the focus is now.
  addEventListener("keydown", (event) => {
    if (Shikaku.activePlayer !== player || event.altKey || event.target.matches("input,textarea")) return;
    const key = event.key.toLowerCase();
    const hasControl = event.ctrlKey || event.metaKey;
    const isInGrid = grid.contains(event.target);
    const isDelete = key === "delete" || key === "backspace";
    // A win moves the focus to Undo. There, Space does nothing, and Enter nothing for a second.
    const wouldUndoWin = game.isWon && player.winTime && (key === " " || (key === "enter" && Date.now() < player.winTime + 1000));
    if (key === "escape") cancelDraft();
    else if (hasControl && key === "z") player.dispatchAction(event.shiftKey ? "redo" : "undo");
    else if (hasControl && key === "y") player.dispatchAction("redo");
    else if (isInGrid && !hasControl && key === "p") player.dispatchAction("pencil");
    else if (root.matches(":hover,:focus-within") && !hasControl && key === "h") event.repeat || player.dispatchAction("hint");
    else if (isDelete && (isInGrid || cells[hoverCell])) player.dispatchAction("erase", hoverCell ?? focusCell);
    else if (!wouldUndoWin && !(key === "enter" && event.repeat)) return;
    event.preventDefault();
  });
};
