"""Select the inferences of a solving path: the solver's moves that the answer depends on.

The forward pass applies levels 1 to 3 until they stop. It then refutes the candidates with the
simplest contradiction: all the squeezes of one cell or, if there is no squeeze, the what-if with
the shortest chain. It repeats this until the board is solved. Choosing a what-if costs one
propagation per undecided candidate.

The backward pass is a dependency slice. Placing a room depends on the elimination of the clue's
other candidates, and each elimination is attributed to one move. That move has dependencies of its
own, and a move on which nothing depends is dropped. Moves of the same technique at the same cell
are merged, unless a move between them depends on the earlier one. A what-if's chain is sliced in
the same way, from its contradiction.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..board import Board, Room
from ..rectangle import get_top_left_cell, list_cells, pack_cell, to_room, unpack_rectangle
from ..step_counter import StepCounter, StepLimitError
from .candidates import CandidateTable
from .contradictions import ContradictionFinder
from .solver import NONE, ONLY_FIT, SOLE_REACH, SQUEEZE, WHAT_IF, SolverState

MAX_PATH_STEPS: Final = 400_000_000
STEPS_PER_DEPENDENCY: Final = 20


@final
class Candidate:
    """Candidate `index` of a table, as an object. `bottom` and `right` are exclusive."""

    def __init__(self, table: CandidateTable, index: i64) -> None:
        self.index = index
        self.clue_cell = table.clue_cells[index]
        self.rectangle = table.rectangles[index]
        self.top, self.left, self.bottom, self.right = unpack_rectangle(self.rectangle)
        self.cells = list_cells(self.rectangle, table.width)

    def to_room(self) -> Room:
        return to_room(self.rectangle)


@final
class Inference:
    """A necessary application of a technique, and the candidates that it must eliminate.

    `cell` is the clue cell for levels 1 and 2, the reached cell for level 3, and the cell of the
    contradiction for levels 4 and 5.
    """

    def __init__(self, technique_level: i64, cell: i64, chain: list[Inference]) -> None:
        self.technique_level: int = technique_level
        self.cell: int = cell
        self.chain = chain
        self.eliminated: list[Candidate] = []


@final
class Refutation:
    """A chain from an assumed candidate to a contradiction, once `premises` are eliminated."""

    def __init__(
        self,
        candidate: Candidate,
        chain: list[Inference],
        contradiction_cell: i64,
        premises: list[Candidate],
    ) -> None:
        self.candidate = candidate
        self.chain = chain
        self.contradiction_cell = contradiction_cell
        self.premises = premises


@final
class DependencyMap:
    """By move index: the candidates that it must eliminate, and its first dependent move."""

    def __init__(self) -> None:
        self.candidates: dict[int, dict[Candidate, None]] = {}  # ordered sets
        self.first_dependents: dict[int, int] = {}

    def add_dependency(self, cause: int, candidate: Candidate, dependent: int) -> None:
        self.candidates.setdefault(cause, {})[candidate] = None
        self.first_dependents[cause] = min(dependent, self.first_dependents.get(cause, dependent))


def trace_inferences(board: Board) -> tuple[list[Candidate], list[Inference]]:
    """Return the candidates of `board` and its inferences, in order.

    The list ends early if the techniques do not solve the board within MAX_PATH_STEPS. Only-fit
    inferences are omitted outside chains, because the caller applies them whenever it can.
    """
    step_counter = StepCounter(MAX_PATH_STEPS)
    try:
        table = CandidateTable.from_board(board, step_counter)
    except StepLimitError:  # too many candidates to enumerate
        return [], []
    tracer = Tracer(SolverState(table, step_counter))
    try:
        while tracer.advance_solver():
            pass
    except StepLimitError:
        pass
    inferences = tracer.list_inferences()
    return tracer.candidates, [each for each in inferences if each.technique_level != ONLY_FIT]


@final
class Tracer:
    def __init__(self, state: SolverState) -> None:
        self.state = state
        self.table = table = state.table
        self.candidates = [Candidate(table, index) for index in range(len(table.rectangles))]
        self.refutations: dict[int, Refutation] = {}  # by move index
        self.placing_moves = vec[i64]([NONE] * len(table.clues))  # by cell
        self.committed_count: i64 = 0  # later moves belong to an assumption
        self._full_set = table.create_full_set()

    def advance_solver(self) -> bool:
        """Apply levels 1 to 3, and then one squeeze or what-if. Return False if there is none."""
        state = self.state
        state.apply_techniques(SOLE_REACH)
        for index in range(self.committed_count, state.move_count):
            if state.move_levels[index] == ONLY_FIT:
                self._set_placing_move(self.candidates[state.move_candidates[index]], index)
        self.committed_count = state.move_count
        if state.has_contradiction or not state.unsolved_count:
            return False
        technique_level, refutations = SQUEEZE, self._find_best_squeezes()
        if not refutations:
            technique_level, refutations = WHAT_IF, self._find_best_what_if()
        for refutation in refutations:
            self.refutations[state.move_count] = refutation
            state.refute_candidate(refutation.candidate.index, technique_level)
        return bool(refutations)

    def list_inferences(self) -> list[Inference]:
        dependencies = DependencyMap()
        for index in range(self.committed_count):
            if self.state.move_levels[index] == ONLY_FIT:
                dependencies.candidates[index] = {}
        return self._slice_moves(dependencies, 0, self.committed_count)

    def _list_candidates_at(self, cell: i64) -> list[Candidate]:
        """Return the candidates that cover `cell`, including the eliminated ones."""
        indexes = self.table.list_overlapping(pack_cell(cell, self.table.width), self._full_set)
        return [self.candidates[index] for index in indexes]

    def _find_best_squeezes(self) -> list[Refutation]:
        """Return the squeezes of one cell: those that leave some clue the fewest candidates."""
        state, table = self.state, self.table
        best_cell: i64 = NONE
        best_squeezed = vec[i64]()
        best_rank = (0, 0)
        for cell in range(len(table.clues)):
            state.step_counter.add_steps(table.word_count)
            squeezed_set = vec[i64]([0] * table.word_count)
            state.add_squeezed(cell, squeezed_set)
            squeezed = table.list_overlapping(table.bounds, squeezed_set)
            if len(squeezed):
                rank = (self._get_min_remaining_count(squeezed), -len(squeezed))
                if best_cell == NONE or rank < best_rank:
                    best_cell, best_squeezed, best_rank = cell, squeezed, rank
        refutations: list[Refutation] = []
        for index in best_squeezed:
            state.assume_candidate(index)
            refutations.append(self._explain_refutation(self.candidates[index], best_cell))
            state.undo_moves(self.committed_count)
        return refutations

    def _get_min_remaining_count(self, candidates: vec[i64]) -> int:
        """Return the fewest candidates that a clue keeps if `candidates` are eliminated."""
        remaining_counts: dict[int, int] = {}
        for index in candidates:
            clue_cell = self.table.clue_cells[index]
            active_count = self.state.candidate_counts[clue_cell]
            remaining_counts[clue_cell] = remaining_counts.get(clue_cell, active_count) - 1
        return min(remaining_counts.values())

    def _find_best_what_if(self) -> list[Refutation]:
        """Return the what-if with the shortest chain, then the fewest candidates, if any."""
        state = self.state
        finder = ContradictionFinder(state)
        best: list[Refutation] = []
        best_rank = (0, 0)
        state.step_counter.add_steps(len(self.candidates))
        # A room that a consistent assumption places cannot be refuted either.
        is_consistent = vec[bool]([False] * len(self.candidates))
        for candidate in self.candidates:
            if is_consistent[candidate.index] or not state.is_undecided(candidate.index):
                continue
            candidate_count = int(state.candidate_counts[candidate.clue_cell])
            # There is no squeeze, so no chain is shorter than one move.
            if best and best_rank[0] == 1 and candidate_count >= best_rank[1]:
                continue
            if state.is_refutable(candidate.index):
                refutation = self._explain_refutation(candidate, finder.find_uncovered_cell())
                rank = (len(refutation.chain), candidate_count)
                if not best or rank < best_rank:
                    best, best_rank = [refutation], rank
            else:
                for move in range(self.committed_count, state.move_count):
                    if state.move_levels[move] == ONLY_FIT:
                        is_consistent[state.move_candidates[move]] = True
            state.undo_moves(self.committed_count)
        return best

    def _explain_refutation(self, candidate: Candidate, contradiction_cell: i64) -> Refutation:
        """Return the refutation of `candidate`, which is currently assumed and contradictory."""
        dependencies = DependencyMap()
        end = self.state.move_count
        self._set_placing_move(candidate, self.committed_count)
        self._record_dependencies(self._list_candidates_at(contradiction_cell), end, dependencies)
        chain = self._slice_moves(dependencies, self.committed_count + 1, end)
        self._set_placing_move(candidate, NONE)
        premises: list[Candidate] = []
        for cause, candidates in dependencies.candidates.items():
            if cause < self.committed_count:
                premises += candidates
        return Refutation(candidate, chain, contradiction_cell, premises)

    def _slice_moves(self, dependencies: DependencyMap, start: i64, end: i64) -> list[Inference]:
        """Return the inferences of the moves in [start, end) that `dependencies` requires."""
        inferences: dict[int, Inference] = {}
        next_similar: dict[tuple[int, int], int] = {}  # move index by level and cell
        for index in range(end - 1, start - 1, -1):
            if index not in dependencies.candidates:
                continue
            eliminated = list(dependencies.candidates[index])
            refutation = self.refutations.get(index)
            inference = self._create_inference(index, refutation)
            merged_index = next_similar.get((inference.technique_level, inference.cell), NONE)
            can_merge = (
                inference.technique_level != WHAT_IF
                and NONE < merged_index < dependencies.first_dependents.get(index, NONE)
            )
            if not can_merge:
                merged_index = next_similar[inference.technique_level, inference.cell] = index
                inferences[merged_index] = inference
            inferences[merged_index].eliminated += eliminated
            self._record_dependencies(
                refutation.premises
                if refutation
                else self._find_premises(index, inference.cell, eliminated),
                merged_index,
                dependencies,
            )
        return [inferences[key] for key in sorted(inferences)]

    def _create_inference(self, move: i64, refutation: Refutation | None) -> Inference:
        technique_level = self.state.move_levels[move]
        if refutation:
            return Inference(technique_level, refutation.contradiction_cell, refutation.chain)
        cell = self.table.clue_cells[self.state.move_candidates[move]]
        if technique_level == SOLE_REACH:
            cell = get_top_left_cell(self.state.move_rectangles[move], self.table.width)
        return Inference(technique_level, cell, [])

    def _find_premises(self, move: i64, cell: i64, eliminated: list[Candidate]) -> list[Candidate]:
        """Return the eliminations that a move of level 1 to 3 at `cell` needs for `eliminated`."""
        state, candidates = self.state, self._list_candidates_at(cell)
        own = self.candidates[state.move_candidates[move]]
        if state.move_levels[move] == ONLY_FIT:
            return [other for other in candidates if other is not own]
        if state.move_levels[move] == SOLE_REACH:
            return [other for other in candidates if other.clue_cell != own.clue_cell]
        shared_cells = list_cells(state.move_rectangles[move], self.table.width)
        cells = _select_required_cells(shared_cells, eliminated)
        return [other for other in candidates if any(each not in other.cells for each in cells)]

    def _record_dependencies(
        self, candidates: list[Candidate], dependent: i64, dependencies: DependencyMap
    ) -> None:
        """Attribute each of `candidates` to the move that eliminates it.

        An overlapping room placed before `dependent` is preferred, as the simplest explanation.
        """
        for candidate in candidates:
            cause = self.state.eliminating_moves[candidate.index]
            for cell in candidate.cells:
                if NONE < self.placing_moves[cell] < dependent:
                    cause = self.placing_moves[cell]
                    break
            dependencies.add_dependency(cause, candidate, dependent)
        self.state.step_counter.step_count += STEPS_PER_DEPENDENCY * len(candidates)

    def _set_placing_move(self, candidate: Candidate, index: i64) -> None:
        for cell in candidate.cells:
            self.placing_moves[cell] = index


def _select_required_cells(shared_cells: vec[i64], eliminated: list[Candidate]) -> list[int]:
    """Return enough of `shared_cells` to overlap every `eliminated` candidate."""
    cells: list[int] = []
    for candidate in eliminated:
        if not any(cell in candidate.cells for cell in cells):
            cells.append(next(cell for cell in shared_cells if cell in candidate.cells))
    return cells
