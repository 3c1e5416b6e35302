"""Find why a board has no answer, or a clue move that makes its answer unique."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from .board import EMPTY, Board
from .deduction.candidates import CandidateTable
from .deduction.contradictions import ContradictionFinder
from .deduction.solver import NONE, SOLE_REACH, SolverState
from .exact_cover.search import find_answers
from .rectangle import list_cells
from .step_counter import StepCounter, StepLimitError
from .verdict import CheckResult

MAX_DIAGNOSIS_STEPS = 600_000_000


@dataclass(frozen=True)
class TotalMismatch:
    total: int  # the sum of the clues, with 1 for each "?"


@dataclass(frozen=True)
class Contradiction:
    """A cell that no candidate covers. It may be a clue cell."""

    cell: int
    after_forced_moves: bool


@dataclass(frozen=True)
class ClueMove:
    """A move of one clue within one of its candidates. The resulting `board` has one answer."""

    source_cell: int
    target_cell: int
    board: Board


class Unexplained(Enum):
    NO_FIT = auto()  # there is no answer, but techniques 1 to 3 find no contradiction
    NO_CLUE_MOVE = auto()
    STEP_LIMIT = auto()
    UNDECIDED = auto()


Diagnosis = TotalMismatch | Contradiction | ClueMove | Unexplained


def diagnose_result(check_result: CheckResult) -> Diagnosis:
    """Return the diagnosis of a board whose verdict is not "one"."""
    if check_result.verdict == "undecided":
        return Unexplained.UNDECIDED
    step_counter = StepCounter(MAX_DIAGNOSIS_STEPS)
    try:
        return (
            _find_clue_move(check_result, step_counter)
            if check_result.answers
            else _find_cause(check_result.board, step_counter)
        )
    except StepLimitError:
        return Unexplained.STEP_LIMIT


def _find_cause(board: Board, step_counter: StepCounter) -> Diagnosis:
    if not board.has_valid_total():
        return TotalMismatch(sum(abs(clue) for clue in board.cells))
    state = SolverState(CandidateTable.from_board(board, step_counter), step_counter)
    finder = ContradictionFinder(state)
    if (cell := finder.find_uncovered_cell()) != NONE:
        return Contradiction(cell, after_forced_moves=False)
    state.apply_techniques(SOLE_REACH)
    if state.has_contradiction:
        return Contradiction(finder.find_uncovered_cell(), after_forced_moves=True)
    return Unexplained.NO_FIT


def _find_clue_move(check_result: CheckResult, step_counter: StepCounter) -> Diagnosis:
    board = check_result.board
    for source_cell, target_cell in _iter_clue_moves(check_result, step_counter):
        cells = list(board.cells)
        cells[source_cell], cells[target_cell] = EMPTY, cells[source_cell]
        moved_board = replace(board, cells=tuple(cells))
        if len(find_answers(moved_board, step_counter)) == 1:
            return ClueMove(source_cell, target_cell, moved_board)
    return Unexplained.NO_CLUE_MOVE


def _iter_clue_moves(
    check_result: CheckResult, step_counter: StepCounter
) -> Iterator[tuple[int, int]]:
    """Yield (source cell, target cell) for each move of a clue within an undecided candidate.

    Moves that preserve exactly one of the two known answers come first, because they succeed most
    often. Moves that preserve both are omitted.
    """
    board = check_result.board
    table = CandidateTable.from_board(board, step_counter)
    state = SolverState(table, step_counter)
    state.apply_techniques(SOLE_REACH)
    moves = {
        (table.clue_cells[candidate], target_cell)
        for candidate, rectangle in enumerate(table.rectangles)
        if state.is_undecided(candidate)
        for target_cell in list_cells(rectangle, board.width)
    }
    room_maps = [board.map_cells_to_rooms(answer) for answer in check_result.answers]
    for preserved_count in (1, 0):
        for source_cell, target_cell in sorted(moves):
            if (
                sum(room_map[source_cell] == room_map[target_cell] for room_map in room_maps)
                == preserved_count
            ):
                yield source_cell, target_cell
