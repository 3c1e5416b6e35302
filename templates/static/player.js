// Interface version: 2
// The controller that connects the game, the saved game and the view.
//
// Every input goes through dispatchAction(). A button's data-do attribute names its action, and
// its data-says attribute is its status message. The action "undo" calls onUndo(), and so on.
"use strict";

Shikaku.scriptUrl = document.currentScript.src;
Shikaku.loadStyleSheet("player-tools.css");

Shikaku.Player = class {
  corner = null; // the first corner's cell, until the second is selected
  mode = "room"; // what selecting cells does: "room", "mark" or "remove"
  hintStages = []; // the stages of the current hint that have not been shown
  isSolutionShown = false;
  winTime = null; // when a win moved the focus to Undo, until the focus leaves it

  constructor(root) {
    this.root = root;
    this.game = new Shikaku.Game(JSON.parse(this.findElement("script").textContent));
    this.savedGame = new Shikaku.SavedGame(this.game);
    this.view = new Shikaku.View(root, this.game);
    this.zoom = new Shikaku.Zoom(this.view);
    this.message = this.findElement(".message");
    this.findElement(".controls").hidden = false;
    Shikaku.appendElement("button", this.message, { textContent: Shikaku.formatMessage("finish") }).dataset.do = "finish";
    this.appendStatus(Shikaku.formatMessage("draw"));
    Shikaku.bindInput(this);
    this.reloadGame();
    // A player within prose starts its clock and takes shortcuts only after an interaction.
    if (!root.matches(".compact")) this.applyQuery();
    this.renderState();
    for (const type of ["storage", "pageshow", "pagehide", "visibilitychange"]) {
      addEventListener(type, () => {
        if (!root.isConnected) return;
        const isLeaving = type === "pagehide" || (type === "visibilitychange" && document.hidden);
        this.reloadGame();
        this.savedGame.updateClock(Shikaku.activePlayer === this && !isLeaving && !document.hidden);
        if (isLeaving && this.savedGame.isStarted) this.savedGame.saveGame();
      });
    }
  }

  // Activate the page's main player, and apply the query parameters `embed`, `new` and `practice`.
  applyQuery() {
    const query = Shikaku.readQuery();
    const { key, location: entry } = this.game.board;
    Shikaku.activePlayer = this;
    this.savedGame.updateClock(!document.hidden);
    this.clock = Shikaku.appendElement("span", this.findElement(".about") ?? this.message, { className: "clock", role: "timer" });
    this.isClockShown = Boolean(Shikaku.readStorage("clock"));
    setInterval(() => this.renderClock(), 500);
    document.body.classList.toggle("embedded", query.has("embed"));
    // Both of these pages redirect to the next unsolved board.
    if (query.has("new") && Shikaku.readStorage(`solved:${key}`)) {
      return location.replace(entry?.isCounted ? `play.html?after=${entry.name - 1}` : `index.html?new=${key}`);
    }
    if (query.has("practice") && this.savedGame.isStarted) this.onRetry();
    // Remove the parameter, so that a reload keeps the new attempt.
    if (query.has("practice") || query.has("new")) {
      history.replaceState(null, "", location.pathname + (query.has("n") ? `?n=${query.get("n")}` : ""));
    }
  }

  findElement(selector) {
    return this.root.querySelector(selector);
  }

  getButton(action) {
    return this.findElement(`[data-do=${action}]`);
  }

  getButtonMessage(action) {
    return this.getButton(action).dataset.says;
  }

  reloadGame() {
    if (!this.savedGame.reloadGame()) return;
    this.handleAttemptChange();
    this.renderState();
  }

  dispatchAction(action, ...parameters) {
    const isEditing = ["select", "erase", "undo", "redo", "hint", "pencil", "remove", "finish"].includes(action);
    const handlerName = `on${action[0].toUpperCase()}${action.slice(1)}`;
    this.reloadGame();
    this.savedGame.updateClock(true);
    if (isEditing && this.isSolutionShown) this.rejectInput(this.getButtonMessage("solution"));
    else if (!isEditing || !this.game.isWon || action === "undo") this[handlerName](...parameters);
    this.renderState();
  }

  renderState() {
    const { game, view, mode, isSolutionShown } = this;
    const { isWon } = game;
    const pressed = { pencil: mode === "mark", remove: mode === "remove", solution: isSolutionShown, zoom: this.zoom.isActive };
    const enabled = { undo: game.edits.length || this.corner !== null, redo: game.undone.length, hint: !isWon };
    for (const action in pressed) this.getButton(action).ariaPressed = pressed[action];
    for (const action in enabled) this.getButton(action).ariaDisabled = !enabled[action];
    this.root.classList.toggle("won", isWon);
    this.root.classList.toggle("hinting", this.hintStages.length > 0);
    this.root.dataset.mode = mode;
    this.findElement("[data-edits]").textContent = game.edits.length;
    this.findElement("[data-rooms]").textContent = game.listPieces("room").length;
    this.getButton("cancel").hidden = this.corner === null;
    this.getButton("finish").hidden = this.corner !== null || isSolutionShown || !game.isPencilled;
    // While the board is clear, the way back is in the message box, which is always in view.
    const backButton = this.getButton("back");
    const parent = this.savedGame.isStarted || this.corner !== null ? this.getButton("retry").parentNode : this.message;
    if (backButton.parentNode !== parent) parent.append(backButton);
    backButton.hidden = !this.savedGame.earlierAttempts.length;
    this.renderClock();
    this.findElement(".solution").hidden = !isSolutionShown;
    view.renderPieces();
    view.setLocked(isWon || isSolutionShown);
  }

  renderClock() {
    const { clock, savedGame, isClockShown } = this;
    if (!clock) return;
    savedGame.updateClock(savedGame.clockStart);
    this.getButton("time").ariaPressed = isClockShown;
    clock.hidden = !isClockShown || isNaN(savedGame.seconds);
    if (!clock.hidden) clock.textContent = Shikaku.formatDuration(savedGame.result.seconds);
  }

  // Replace the text of the live region. `tone` is "plain", "refused", "hint" or "won". A `caption`
  // is displayed in place of `text`, which screen readers still get.
  setStatus(text, tone = "plain", caption) {
    this.findElement(".status").textContent = caption ? "" : Shikaku.protectSizes(text);
    this.message.dataset.tone = tone;
    if (!caption) return;
    this.appendStatus(text, "unseen");
    this.appendStatus(caption).ariaHidden = true;
  }

  appendStatus(text, className = "") {
    return Shikaku.appendElement("span", this.findElement(".status"), { className, textContent: ` ${Shikaku.protectSizes(text)}` });
  }

  rejectInput(text, box) {
    this.setCorner(null);
    this.view.renderDraft(box, "refused");
    this.setStatus(text, "refused");
  }

  // Describe the attempt's time and hint count. Return "" if it has no time.
  formatResult() {
    const { seconds, hints, peeked } = this.savedGame.result;
    const name = peeked ? "peeked" : hints ? "helped" : "unaided";
    return seconds >= 0 ? Shikaku.formatMessage(name, { time: Shikaku.formatDuration(seconds), num: hints }) : "";
  }

  // The statistics need the other saved games and the list of collections, so they load separately.
  async announceWin() {
    this.zoom.setCellSize(0);
    this.setStatus(Shikaku.formatMessage("won"), "won");
    this.appendStatus(this.formatResult());
    await (Shikaku.summaryRequest ??= Promise.all(["summary.js", "boards.js"].map((name) => Shikaku.loadScript(new URL(name, Shikaku.scriptUrl)))));
    if (Shikaku.collections) Shikaku.renderSummary?.(this);
  }

  setCorner(cell) {
    if (this.corner !== null) this.view.cells[this.corner].ariaPressed = false;
    if (cell !== null) this.view.cells[cell].ariaPressed = true;
    this.corner = cell;
    this.view.renderDraft();
    this.previewPiece();
  }

  // Return the piece with these opposite corners, in the current mode.
  createPiece(firstCell, lastCell, hasShift) {
    return this.game.mergeMark([...this.game.getBox(firstCell, lastCell), hasShift ? "mark" : this.mode]);
  }

  previewPiece(firstCell = this.corner, lastCell = firstCell, hasShift) {
    if (firstCell === null || this.mode === "remove" || this.view.isLocked) {
      if (!this.view.draft.matches(".refused")) this.view.renderDraft();
      return;
    }
    const piece = this.createPiece(firstCell, lastCell, hasShift);
    this.view.renderDraft(piece, this.game.findViolation(piece) ? "open" : "fits");
  }

  // Discard the current hint and the first corner.
  resetInteraction() {
    this.hintStages = [];
    this.view.renderDiagram();
    this.setCorner(null);
  }

  saveGame() {
    const warning = this.findElement(".unsaved");
    const isStored = this.savedGame.saveGame();
    if (!isStored && warning.hidden) this.appendStatus(warning.textContent);
    warning.hidden = isStored;
  }

  // Announce and save an edit, an undo or a redo. `edit` is undefined if nothing changed.
  handleEdit(edit, hintStage) {
    const { game } = this;
    const addedPiece = edit?.find((piece) => game.findPiece(piece));
    if (hintStage?.text) this.setStatus(hintStage.text, "hint", hintStage.caption);
    else {
      this.resetInteraction();
      if (!edit) return;
      this.setStatus(this.view.describePiece(addedPiece ? "placed" : "removed", addedPiece ?? edit[0]));
    }
    if (game.isPencilled) this.appendStatus(Shikaku.formatMessage("pencilled"));
    if (game.isWon) {
      this.mode = "room";
      this.resetInteraction();
      this.announceWin();
      this.getButton("undo").focus({ preventScroll: true });
      this.winTime = Date.now();
    }
    this.saveGame();
    const detail = { board: game.board.key, ...this.savedGame.result };
    if (game.isWon) this.root.dispatchEvent(new CustomEvent("shikaku:solved", { bubbles: true, detail }));
  }

  handleAttemptChange() {
    const { isStarted, earlierAttempts } = this.savedGame;
    this.mode = "room";
    this.isSolutionShown = false;
    this.resetInteraction();
    if (this.game.isWon) this.announceWin();
    else if (isStarted || earlierAttempts.length) this.setStatus(this.getButtonMessage(isStarted ? "back" : "retry"));
    else this.setStatus(Shikaku.formatMessage("draw"));
  }

  toggleMode(mode, action) {
    this.mode = this.mode === mode ? "room" : mode;
    this.setCorner(null);
    this.setStatus(this.mode === mode ? this.getButtonMessage(action) : Shikaku.formatMessage("draw"));
  }

  // Handle a click on `cell`, or a drag from `startCell` to `cell`.
  onSelect(cell, hasShift, startCell = cell) {
    const isDrag = startCell !== cell;
    if (this.mode === "remove") {
      if (isDrag) return this.rejectInput(Shikaku.formatMessage("noDrag"), this.game.getBox(startCell, cell));
      return this.onErase(cell);
    }
    if (!isDrag && this.corner === null) {
      this.setCorner(cell);
      return this.setStatus(Shikaku.formatMessage("corner", { cell: Shikaku.formatCell(this.game.getCoordinates(cell)) }));
    }
    const piece = this.createPiece(isDrag ? startCell : this.corner, cell, hasShift);
    const violation = this.game.findViolation(piece);
    if (violation) this.rejectInput(violation, piece);
    else this.handleEdit(this.game.applyEdit([piece]));
  }

  onErase(cell) {
    const edit = this.game.applyEdit([], this.game.listTopPieces(cell));
    if (edit) this.handleEdit(edit);
    else this.rejectInput(Shikaku.formatMessage("nothingHere"));
  }

  onUndo() {
    this.setStatus(this.getButtonMessage("undo"));
    this.handleEdit(this.game.replayEdit(true));
  }

  onRedo() {
    this.setStatus(this.getButtonMessage("redo"));
    this.handleEdit(this.game.replayEdit(false));
  }

  onCancel() {
    if (this.corner !== null) this.setStatus(this.getButtonMessage("cancel"));
    this.view.cells[this.corner]?.focus({ preventScroll: true });
    this.setCorner(null);
  }

  onPencil() {
    this.toggleMode("mark", "pencil");
  }

  onRemove() {
    this.toggleMode("remove", "remove");
  }

  onHint() {
    if (!this.hintStages.length) {
      this.hintStages = Shikaku.findHint(this.game);
      this.savedGame.hints++;
    }
    const stage = this.hintStages.shift();
    this.setCorner(null);
    this.view.renderDiagram(stage.diagram);
    if (this.zoom.isActive) this.findElement(".drawing *")?.scrollIntoView({ block: "nearest", inline: "center" });
    this.handleEdit(this.game.applyEdit(stage.added, stage.removed), stage);
  }

  onFinish() {
    if (this.game.isPencilled) this.handleEdit(this.game.applyEdit(this.game.board.answer.map((box) => [...box, "room"])));
  }

  onRetry() {
    this.savedGame.startAttempt();
    this.handleAttemptChange();
    this.saveGame();
    this.message.scrollIntoView({ block: "nearest" });
  }

  onBack() {
    if (!this.savedGame.earlierAttempts.length) return;
    this.savedGame.restoreAttempt();
    this.handleAttemptChange();
    this.saveGame();
    this.getButton("undo").focus({ preventScroll: true });
  }

  onSolution() {
    this.isSolutionShown = !this.isSolutionShown;
    this.resetInteraction();
    this.setStatus(this.isSolutionShown ? this.getButtonMessage("solution") : Shikaku.formatMessage("solutionHidden"));
    if (!this.isSolutionShown) return;
    this.appendStatus(this.game.board.answer.map(Shikaku.formatRoom).join("; "), "unseen");
    this.savedGame.peeked ||= !this.game.isWon;
    this.saveGame();
  }

  onZoom() {
    const { game, corner, zoom } = this;
    zoom.toggleZoom((corner === null && game.edits.at(-1)?.at(-1)) || game.getBox(corner ?? 0));
    if (zoom.isActive && !game.isWon) this.setStatus(this.getButtonMessage("zoom"));
  }

  onTime() {
    this.isClockShown = !this.isClockShown;
    Shikaku.writeStorage("clock", this.isClockShown);
    if (this.isClockShown && !this.game.isWon) this.setStatus(this.formatResult());
  }

  // The text is also displayed, because the browser may support neither sharing nor the clipboard.
  async onShare() {
    const { title, address } = this.getButton("share").dataset;
    // The title ends with the size and the grade, which the board's name may already state.
    const heading = title.split(" · ").reduce((text, part) => (text.includes(part) ? text : `${text} · ${part}`));
    const text = [heading, this.formatResult(), this.streakText, address].filter(Boolean).join("\n");
    this.setStatus(text);
    try {
      if (navigator.share) return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      this.appendStatus(this.getButtonMessage("share"));
    } catch {}
  }
};

document.querySelectorAll(".player").forEach((root) => new Shikaku.Player(root));
