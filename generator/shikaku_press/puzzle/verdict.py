"""Check results, and the type of a board that is proved to have exactly one answer."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property

from ..errors import UnprovenError
from .board import Board, BoardMetadata, Room
from .deduction.grading import Rating, rate_board
from .exact_cover.search import find_answers
from .step_counter import StepCounter, StepLimitError

MAX_PROOF_STEPS = 1_000_000_000
VERDICT_DESCRIPTIONS = {
    "one": "one answer",
    "many": "several answers",
    "none": "no answer",
    "undecided": "undecided: the search reached its limit",
}


class Puzzle:
    """A board with exactly one answer. The constructor proves it, or raises NotUniqueError."""

    def __init__(self, board: Board) -> None:
        try:
            answers = find_answers(board, StepCounter(MAX_PROOF_STEPS))
        except StepLimitError:
            raise NotUniqueError(CheckResult(board, "undecided", [])) from None
        if len(answers) != 1:
            raise NotUniqueError(CheckResult(board, "many" if answers else "none", answers))
        self.board = board
        self.rooms = answers[0]

    @property
    def credit(self) -> BoardMetadata:
        return self.board.credit

    def with_credit(self, credit: BoardMetadata) -> Puzzle:
        """Return a copy with different metadata, without repeating the proof."""
        puzzle = copy(self)
        puzzle.board = self.board.with_credit(credit)
        vars(puzzle).pop("_description", None)
        return puzzle

    @cached_property
    def rating(self) -> Rating:
        return rate_board(self.board)

    @property
    def grade(self) -> str:
        return self.rating.grade

    @property
    def score(self) -> int:
        return self.rating.score

    @property
    def techniques(self) -> list[str]:
        return list(self.rating.techniques)

    @property
    def check_result(self) -> CheckResult:
        return CheckResult(self.board, "one", [self.rooms], self)

    @cached_property
    def _description(self) -> str:
        """The repr, cached because it is in the cache key of each file that shows the puzzle."""
        return f"Puzzle({self.board!r})"

    def __repr__(self) -> str:
        return self._description


@dataclass(frozen=True, slots=True)
class CheckResult:
    """A verdict with up to two answers. `puzzle` is None unless the verdict is "one"."""

    board: Board
    verdict: str
    answers: list[list[Room]]
    puzzle: Puzzle | None = None


class NotUniqueError(UnprovenError):
    def __init__(self, check_result: CheckResult) -> None:
        super().__init__(check_result)
        self.check_result = check_result

    def __str__(self) -> str:
        return VERDICT_DESCRIPTIONS[self.check_result.verdict]


def check_board(board: Board) -> CheckResult:
    """Count the answers of `board`, stopping at two."""
    try:
        return Puzzle(board).check_result
    except NotUniqueError as error:
        return error.check_result
