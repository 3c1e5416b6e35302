"""Search for the board with exactly one answer that is nearest to a draft.

A draft without an answer is first retiled into boards that have one. A best-first search then takes
a board with several answers, and edits the clues of the rooms in which two of them differ. Its
priority is the cost of its changes, plus an estimate from the clues that deduction leaves unsolved.
Retiling is approximate, so a repair of several changes is finally compared with the single changes.

A symmetric draft is searched twice: with edits that keep its symmetry, and with any edits.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from heapq import heappop, heappush
from math import dist, inf
from random import Random

from ...errors import UnprovenError
from ..board import ANY, EMPTY, Board, Room
from ..deduction.candidates import CandidateTable
from ..deduction.solver import WHAT_IF, SolverState
from ..exact_cover.search import find_answers
from ..step_counter import StepCounter, StepLimitError
from ..symmetry import find_symmetries, list_orbit
from ..verdict import VERDICT_DESCRIPTIONS, CheckResult, Puzzle, check_board
from .changes import MOVE_COST, ClueChange, compute_edit_cost, list_changes
from .retiling import Retiler

MAX_REPAIR_STEPS = 1_500_000_000  # for each of the two searches
STEPS_PER_CELL = 150  # of each board that is evaluated, in addition to the solvers' steps
UNSOLVED_CLUE_COST = 1.5
MAX_MOVES = 60  # tried on one board
MAX_REPLACEMENTS = 6  # likewise
MAX_SINGLE_MOVE_DISTANCE = 3
EXTRA_EXPANSIONS = 8  # after the first repair, in search of a cheaper one
# The symmetric repair is chosen unless it has more changes than this many for each change of the
# other repair, plus SYMMETRY_ALLOWANCE.
SYMMETRY_FACTOR = 2
SYMMETRY_ALLOWANCE = 3


@dataclass(frozen=True, slots=True)
class Repair:
    puzzle: Puzzle
    changes: list[ClueChange]


def repair_board(draft: Board) -> Repair:
    """Return the nearest puzzle found. Raise UnprovenError if the step limit allows none."""
    check_result = check_board(draft)
    if check_result.puzzle:
        return Repair(check_result.puzzle, [])
    symmetries = find_symmetries(draft.clues.keys(), draft.width, draft.height)
    boards = [
        board
        for symmetry in dict.fromkeys([symmetries[0], "none"])
        if (board := RepairSearch(check_result, symmetry).find_board())
    ]
    if not boards:
        raise UnprovenError(
            f"{VERDICT_DESCRIPTIONS[check_result.verdict]}, and the search for a repair reached "
            "its step limit. Correct some of the clues by hand, and try again"
        )

    def rank_board(board: Board) -> tuple[int, bool]:
        change_count = len(list_changes(draft, board))
        if symmetries[0] in find_symmetries(board.clues.keys(), board.width, board.height):
            return change_count, False
        return SYMMETRY_FACTOR * change_count + SYMMETRY_ALLOWANCE, True

    board = min(boards, key=rank_board).with_credit(draft.credit)
    return Repair(Puzzle(board), list_changes(draft, board))


class RepairSearch:
    """A search among the boards whose clue cells have `symmetry`, which the draft must have."""

    def __init__(self, check_result: CheckResult, symmetry: str) -> None:
        self.draft = check_result.board
        self.has_answer = bool(check_result.answers)
        self.symmetry = symmetry
        self.random = Random(0)
        self.step_counter = StepCounter(MAX_REPAIR_STEPS)
        self._best_board: Board | None = None
        self._best_cost = inf
        self._seen_boards: set[Board] = set()
        # A heap of (priority, sequence number, cost, board, two answers).
        self._queue: list[tuple[float, int, float, Board, list[list[Room]]]] = []

    def find_board(self) -> Board | None:
        """Return the cheapest board with one answer that is found within MAX_REPAIR_STEPS."""
        with suppress(StepLimitError):
            if self.has_answer:
                self._evaluate_board(self.draft)
            else:
                for board in self._create_retiler(self.draft).iter_solvable_boards():
                    self._evaluate_board(board)
            remaining_expansions = EXTRA_EXPANSIONS
            while self._queue and remaining_expansions:
                _, _, cost, board, answers = heappop(self._queue)
                # Moving a clue that has already changed is free, but rarely the only way.
                if cost + MOVE_COST / 2 < self._best_cost:
                    remaining_expansions -= self._best_board is not None
                    for edited_board in self._iter_edits(board, *answers):
                        self._evaluate_board(edited_board)
            if self.symmetry == "none" and self._best_cost >= 2 * MOVE_COST:
                for board in _iter_single_changes(self.draft):
                    self._evaluate_board(board)
        return self._best_board

    def _evaluate_board(self, board: Board) -> None:
        """Record `board` if it has one answer, or queue it if it has several."""
        self.step_counter.add_steps(STEPS_PER_CELL * len(board.cells))
        if board in self._seen_boards:
            return
        self._seen_boards.add(board)
        answers = find_answers(board, self.step_counter)
        if not answers:
            return
        cost = compute_edit_cost(self.draft, board, answers[0])
        if cost >= self._best_cost:
            return
        if len(answers) == 1:
            self._best_board, self._best_cost = board, cost
            return
        state = SolverState(CandidateTable.from_board(board, self.step_counter), self.step_counter)
        state.apply_techniques(WHAT_IF)
        priority = cost + UNSOLVED_CLUE_COST * int(state.unsolved_count)
        heappush(self._queue, (priority, len(self._seen_boards), cost, board, answers))

    def _iter_edits(self, board: Board, first: list[Room], second: list[Room]) -> Iterator[Board]:
        """Yield boards in which the clue of a room that is in only one of two answers changed."""
        differing_rooms = [
            (room, answer, next(cell for cell in board.iter_cells(room) if board.cells[cell]))
            for answer, other_answer in ((first, second), (second, first))
            for room in sorted(set(answer) - set(other_answer))
        ]
        moves = sorted(
            {
                (clue_cell, cell)
                for room, _, clue_cell in differing_rooms
                for cell in board.iter_cells(room)
                if cell != clue_cell
            }
        )
        for move in self._sample_items(moves, MAX_MOVES):
            if moved_board := self._move_clue(board, *move):
                yield moved_board
        retiler = self._create_retiler(board)
        for room, answer, clue_cell in self._sample_items(differing_rooms, MAX_REPLACEMENTS):
            if board.cells[clue_cell] == ANY:
                yield _replace_cells(board, {clue_cell: room.area})
            elif retiled_board := retiler.replace_clue(answer, room, self.random.randint(1, 2)):
                yield retiled_board

    def _move_clue(self, board: Board, source_cell: int, target_cell: int) -> Board | None:
        """Move a clue and its symmetric images. Return None if they would collide or divide."""
        sources, targets = (
            list_orbit(cell, self.symmetry, board.width, board.height)
            for cell in (source_cell, target_cell)
        )
        moves = set(zip(sources, targets, strict=True))
        if not len(moves) == len(set(sources)) == len(set(targets)):
            return None
        cleared = dict.fromkeys(sources, EMPTY)
        return _replace_cells(board, cleared | {new: board.cells[old] for old, new in moves})

    def _create_retiler(self, board: Board) -> Retiler:
        return Retiler(board, self.symmetry != "none", self.random, self.step_counter)

    def _sample_items[T](self, items: list[T], max_count: int) -> list[T]:
        return items if len(items) <= max_count else self.random.sample(items, max_count)


def _iter_single_changes(draft: Board) -> Iterator[Board]:
    """Yield the boards with a correct total that are one short move or other change away."""
    missing_area = len(draft.cells) - sum(draft.cells)
    if missing_area and not draft.has_any_area:
        for cell, clue in enumerate(draft.cells):
            if clue + missing_area >= 0:
                yield _replace_cells(draft, {cell: clue + missing_area})
        return
    for source_cell, clue in draft.clues.items():
        for cell, other_clue in enumerate(draft.cells):
            distance = dist(divmod(source_cell, draft.width), divmod(cell, draft.width))
            if other_clue == EMPTY and distance <= MAX_SINGLE_MOVE_DISTANCE:
                yield _replace_cells(draft, {source_cell: EMPTY, cell: clue})


def _replace_cells(board: Board, clues: dict[int, int]) -> Board:
    cells = list(board.cells)
    for cell, clue in clues.items():
        cells[cell] = clue
    return Board(board.width, board.height, tuple(cells))
