// Interface version: 2
// A lesson: a player that prompts each move of the solving path, and checks the learner's move.
// It starts from an empty board on every visit, and saves nothing.
"use strict";

Shikaku.Lesson ??= class extends Shikaku.Player {
  constructor(container) {
    const root = container.querySelector("template").content.firstElementChild.cloneNode(true);
    container.querySelector("template").replaceWith(root);
    super(root);
    this.container = container;
    this.messages = JSON.parse(container.querySelector(":scope > [type='application/json']").textContent);
    container.querySelector(".lesson-actions").hidden = false;
    this.getControl("next").onclick = () => this.showNextStage();
    this.getControl("reveal").onclick = () => this.revealMove();
    this.getControl("restart").onclick = () => {
      this.game.clearState();
      this.startStep();
    };
    this.startStep();
  }

  reloadGame() {}

  saveGame() {}

  // Every other action of the player would leave the solving path.
  dispatchAction(action, ...parameters) {
    if (action === "select" || action === "cancel") super.dispatchAction(action, ...parameters);
    else if (action === "hint" && this.stage) this.revealMove();
  }

  getControl(name) {
    return this.container.querySelector(`[data-lesson=${name}]`);
  }

  // Prompt the next step of the solving path, after the text `feedback`.
  startStep(feedback = "") {
    this.remainingStages = this.game.isWon ? [] : Shikaku.findHint(this.game);
    this.showNextStage(feedback);
  }

  // A what-if has several stages, and only its last one has a move to make.
  showNextStage(feedback = "") {
    const { game, messages } = this;
    this.stage = this.remainingStages.shift();
    const { diagram = {}, added = [] } = this.stage ?? {};
    this.expectedPieces = added.map((piece) => [...piece.slice(0, 4), piece[4] ?? "mark"]);
    const [piece] = this.expectedPieces;
    const kind = piece?.[4];
    this.mode = kind === "mark" ? "mark" : "room";
    if (!piece) this.showPrompt([feedback, this.stage ?? messages.finished], diagram);
    else if (kind === "struck") this.showPrompt([feedback, this.stage, messages.eliminate], diagram);
    else {
      const clueCell = game.findClueCell(piece);
      const name = diagram.spot?.length && diagram.rival ? "soleReach" : kind === "room" ? "onlyFit" : "sharedCells";
      const question = messages[name].replace("%(clue)s", game.board.clues[clueCell]);
      const spot = name === "soleReach" ? diagram.spot : [game.getBox(clueCell)];
      this.showPrompt([feedback, question], { way: name === "sharedCells" ? diagram.way : [], spot });
      this.appendStatus(Shikaku.formatCell(spot[0]), "unseen");
    }
    const hadFocus = this.container.querySelector(".lesson-actions").contains(document.activeElement);
    const isVisible = { next: this.stage && !piece, reveal: piece && kind !== "struck", restart: game.edits.length, continue: game.isWon };
    for (const name in isVisible) this.getControl(name)?.toggleAttribute("hidden", !isVisible[name]);
    if (hadFocus && !isVisible.next) this.view.cells.find((cell) => cell.tabIndex === 0).focus({ preventScroll: true });
  }

  // Each of `sentences` is a string or a hint's stage.
  showPrompt(sentences, diagram, tone = this.game.isWon ? "won" : "hint") {
    this.setCorner(null);
    this.view.renderDiagram(diagram);
    const joinSentences = (property) => sentences.filter(Boolean).map((each) => each[property] ?? each.text ?? each).join(" ");
    this.setStatus(joinSentences("text"), tone, sentences.some((each) => each.caption) && joinSentences("caption"));
    this.renderState();
  }

  revealMove(feedback = "") {
    const { messages, stage, expectedPieces } = this;
    if (!expectedPieces.length) return this.showNextStage();
    const instruction = expectedPieces[0][4] === "struck" ? messages.eliminate : messages.copy;
    this.showPrompt([feedback, stage, instruction], stage.diagram, feedback ? "refused" : "hint");
  }

  onSelect(cell, hasShift, startCell = cell) {
    const { game, messages, expectedPieces } = this;
    if (!expectedPieces.length) return;
    if (startCell === cell && this.corner === null) return this.setCorner(cell);
    const box = game.getBox(startCell === cell ? this.corner : startCell, cell);
    const isSelected = (other) => box.slice(0, 4).every((value, index) => value === other[index]);
    if (!expectedPieces.some(isSelected)) return this.revealMove(messages.wrong);
    game.applyEdit(expectedPieces);
    this.startStep(messages.right);
  }
};

document.querySelectorAll(".lesson:has(> template)").forEach((container) => new Shikaku.Lesson(container));
