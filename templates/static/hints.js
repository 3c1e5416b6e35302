// Interface version: 2
// Finds the next hint for the current game, as a list of stages: { text, caption, diagram,
// added, removed }. `text` has coordinates, and `caption` refers to the diagram instead.
//
// The build supplies the solving path as a list of inferences. An inference is [technique level,
// cell, indexes of the candidates that it eliminates], and a what-if has its chain of inferences as
// a fourth item. A `state` is the list of candidates, with null for each eliminated one.
//
// The hint is the first of these that exists: a wrong piece; an only fit; an inference below the
// level of the path's next one, if that level leads to a room; the path's next inference that
// still eliminates a candidate; a room of the answer. From an empty board, this yields the steps
// of puzzle/deduction/steps.py. A search applies each level to every free cell until nothing
// changes, and copies the state for each elimination.
"use strict";

Shikaku.findHint = (game) => {
  const { overlapsBox, containsBox, formatMessage } = Shikaku;
  const { clues, answer, path } = game.board;
  // `path` is null for a board with too many candidates, and then no technique applies.
  const candidates = (game.candidates ??= path ? Shikaku.listCandidates(game) : []);
  const [ONLY_FIT, SHARED_CELLS, SOLE_REACH, SQUEEZE, WHAT_IF] = [1, 2, 3, 4, 5];
  const clueCells = Object.keys(clues).map(Number);
  const cells = path ? game.listCells([0, 0, game.board.height, game.board.width]) : [];
  game.candidatesByCell ??= []; // filled lazily

  // Deduction

  const listOverlapping = (state, box) => state.filter((candidate) => candidate && overlapsBox(candidate, box));
  const filterRemaining = (state, list) => list.filter((candidate) => state[candidate.index]);
  const listCovering = (state, cell) =>
    filterRemaining(state, (game.candidatesByCell[cell] ??= listOverlapping(candidates, game.getBox(cell))));
  const eliminateCandidates = (state, eliminated) => {
    state = [...state];
    eliminated.forEach((candidate) => (state[candidate.index] = null));
    return state;
  };

  // Return the candidates that an inference of the path has not yet eliminated.
  const listTargets = (state, inference) => filterRemaining(state, inference[2].map((index) => candidates[index]));

  // Return the first clue cell with one candidate and no room, or undefined. The cell can be 0.
  const findOnlyFit = (state) =>
    clueCells.find((cell) => !game.pieceAt.room[cell] && listCovering(state, cell).length === 1);

  // Return a cell that no candidate covers, or undefined. Try `preferredCell`, then the clue cells.
  const findContradiction = (state, preferredCell) =>
    [preferredCell, ...clueCells, ...cells].find((cell) => cells.length && !listCovering(state, cell).length);

  // Return whether `room` contains `box`, if that is a mark, or otherwise equals it.
  const matchesBox = (room, box) => containsBox(room, box) && (box[4] === "mark" || containsBox(box, room));

  // Return the intersection as a mark.
  const intersectBoxes = (a, b) => {
    const top = Math.max(a[0], b[0]);
    const left = Math.max(a[1], b[1]);
    const bottom = Math.min(a[0] + a[2], b[0] + b[2]);
    const right = Math.min(a[1] + a[3], b[1] + b[3]);
    return [top, left, bottom - top, right - left, "mark"];
  };

  // Return the candidates that are eliminated if `box` is assigned to its clue.
  const listConflicts = (state, box) => {
    const clueCell = game.findClueCell(box);
    return listOverlapping(state, box).filter((candidate) => candidate.clueCell !== clueCell || !matchesBox(candidate, box));
  };
  const assignBox = (state, box) => eliminateCandidates(state, listConflicts(state, box));

  // Return the candidates that technique `level` eliminates at `cell`. If `targets` is given, a
  // squeeze tests only those.
  const applyTechnique = (state, level, cell, targets) => {
    if (level === (clues[cell] ? SOLE_REACH : SHARED_CELLS)) return [];
    const covering = listCovering(state, cell);
    if (level === SQUEEZE) {
      const overlapsAll = (candidate) => covering.every((other) => other !== candidate && overlapsBox(other, candidate));
      return (targets ?? listOverlapping(state, covering[0])).filter(overlapsAll);
    }
    const hasOneClue = covering.every((candidate) => candidate.clueCell === covering[0].clueCell);
    return hasOneClue ? listConflicts(state, covering.reduce(intersectBoxes)) : [];
  };

  // Return the state after `moves`, each [level, cell, targets]. Append the effective ones to `applied`.
  const applyMoves = (state, moves, applied = []) => {
    for (const [level, cell, targets] of moves) {
      const eliminated = applyTechnique(state, level, cell, targets);
      if (!eliminated.length) continue;
      applied.push([level, cell, eliminated]);
      state = eliminateCandidates(state, eliminated);
    }
    return state;
  };

  // If repeating `moves` leads to an only fit, return the first move that it requires.
  const findRequiredMove = (state, moves) => {
    const applied = [];
    let trialState = state;
    while (findOnlyFit(trialState) === undefined) {
      const previousState = trialState;
      trialState = applyMoves(trialState, moves, applied);
      if (trialState === previousState) return;
    }
    return applied.find((_, index) => findOnlyFit(applyMoves(state, applied.slice(index + 1))) === undefined);
  };

  // Explanation

  // Return the `text` and `caption` of the message `name`, after the name of technique `level` if
  // that is given.
  const formatReason = (name, box, cell, level) => {
    const [text, caption] = [true, false].map((hasCoordinates) => {
      const formatCell = (cell) => (hasCoordinates ? Shikaku.formatCell(game.getCoordinates(cell)) : formatMessage("ringedCell"));
      const formatClue = (cell) => (hasCoordinates ? formatMessage("whyClue", { clue: clues[cell], cell: formatCell(cell) }) : clues[cell]);
      const reason = formatMessage(name, {
        need: formatMessage(clues[cell] ? "whyPlace" : "whyCover", { clue: formatClue(cell), cell: formatCell(cell) }),
        clue: formatClue(game.findClueCell(box)),
        cell: formatCell(cell),
        room: hasCoordinates ? Shikaku.formatRoom(box) : formatMessage("size", { width: box[3], height: box[2] }),
      });
      return level ? formatMessage("whyNamed", { technique: formatMessage(`why${level}`), reason }) : reason;
    });
    return { text, caption };
  };

  // Return the stage that assigns the intersection of the candidates that cover `cell` to their
  // one clue. `level` is undefined within a what-if.
  const explainAssignment = (state, cell, level) => {
    const covering = listCovering(state, cell);
    const box = covering.reduce(intersectBoxes);
    const isRoom = covering.length === 1;
    const diagram = { gain: [box], way: isRoom ? [] : covering, struck: listOverlapping(struck, game.getBox(cell)) };
    if (!clues[cell]) {
      const [row, column] = game.getCoordinates(cell);
      const neighbours = listOverlapping(state, [row - 1, column - 1, 3, 3])
        .filter(({ clueCell }) => clueCell !== covering[0].clueCell && !game.pieceAt.room[clueCell]);
      diagram.rival = [...new Map(neighbours.map((candidate) => [candidate.clueCell, candidate])).values()];
      diagram.spot = [game.getBox(cell)];
    }
    const name = (level ? "why" : "whyThen") + (clues[cell] ? "" : "Reach") + (isRoom ? "Fit" : "Shared");
    return { ...formatReason(name, box, cell, level), diagram, added: [isRoom ? [...box, "room"] : box] };
  };

  // Return the stages of one inference. A what-if skips the links of `chain` that eliminate nothing.
  const explainInference = (state, level, cell, supposed, chain = []) => {
    if (level < SQUEEZE) return [explainAssignment(state, cell, level)];
    const [box] = supposed;
    const stages = [{ ...formatReason("whySuppose", box, cell, WHAT_IF), diagram: { supposed } }];
    let trialState = assignBox(state, box);
    let forced = [];
    for (const link of chain) {
      if (findContradiction(trialState, cell) >= 0 || !listTargets(trialState, link).length) continue;
      const { text, caption, diagram } = explainAssignment(trialState, link[1]);
      forced = [...forced, ...diagram.gain];
      stages.push({ text, caption, diagram: { ...diagram, supposed, forced } });
      trialState = assignBox(trialState, diagram.gain[0]);
    }
    cell = findContradiction(trialState, cell);
    const diagram = { way: listCovering(state, cell), supposed, forced, stranded: [game.getBox(cell)] };
    const added = supposed.map((candidate) => [...candidate, "struck"]);
    if (forced.length) return [...stages, { ...formatReason("whyDeadEnd", box, cell), diagram, added }];
    return [{ ...formatReason(supposed.length > 1 ? "whySqueezes" : "whySqueeze", box, cell, SQUEEZE), diagram, added }];
  };

  // Selection

  const isCorrect = (piece) => answer.some((room) => matchesBox(room, piece));
  const marks = game.listPieces("mark").filter((mark) => !game.pieceAt.room[game.findClueCell(mark)]);
  const pieces = [...game.listPieces("room"), ...marks];
  const assignedState = pieces.filter(isCorrect).reduce(assignBox, candidates);
  const struck = assignedState.filter((candidate) => candidate && game.findPiece([...candidate, "struck"]) && !isCorrect(candidate));
  const state = eliminateCandidates(assignedState, struck);

  // Prefer a wrong piece that causes an immediate contradiction. A wrong room covers its own cells.
  const wrongPieces = pieces.filter((piece) => !isCorrect(piece));
  const findBlockedCell = (piece) => {
    const trialState = assignBox(state, piece);
    const ownCandidate = piece[4] === "room" && candidates.find((candidate) => matchesBox(candidate, piece));
    if (ownCandidate) trialState[ownCandidate.index] = ownCandidate;
    return findContradiction(trialState, game.findClueCell(piece));
  };
  const piece = wrongPieces.find((piece) => findBlockedCell(piece) >= 0) ?? wrongPieces[0];
  if (piece) {
    const cell = findBlockedCell(piece);
    const diagram = { supposed: [piece], stranded: cell >= 0 ? [game.getBox(cell)] : [] };
    return [{ ...formatReason(cell >= 0 ? "whyBlocks" : "whyWrong", piece, cell), diagram }, { removed: [piece] }];
  }

  if (findOnlyFit(state) >= 0) return explainInference(state, ONLY_FIT, findOnlyFit(state));

  const inference = path?.find((inference) => listTargets(state, inference).length);
  const moves = [];
  for (let level = SHARED_CELLS; level < (inference?.[0] ?? WHAT_IF); level++) {
    moves.push(...cells.filter((cell) => !game.pieceAt.room[cell]).map((cell) => [level, cell]));
    const move = findRequiredMove(state, moves);
    if (move) return explainInference(state, move[0], move[1], applyTechnique(state, ...move));
  }
  if (inference) return explainInference(state, inference[0], inference[1], listTargets(state, inference), inference[3]);

  // No technique applies, so reveal the room that eliminates the most candidates.
  const [room] = answer.filter((room) => !game.findPiece([...room, "room"]))
    .sort((a, b) => listConflicts(state, b).length - listConflicts(state, a).length);
  return [{ text: formatMessage("whyStuck") }, { added: [[...room, "room"]] }];
};
