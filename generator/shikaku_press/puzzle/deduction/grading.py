"""A board's difficulty: its grade, its depth, and a score that orders boards within a grade."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from operator import mul
from typing import Final

from ..board import Board
from ..step_counter import StepCounter, StepLimitError
from .candidates import CandidateTable
from .grading_run import GradingRun

# Indexed by technique level minus 1.
GRADES: Final = ("beginner", "easy", "medium", "hard", "expert")
TECHNIQUES: Final = ("only fit", "shared cells", "sole reach", "squeeze", "what if")
MOVE_WEIGHTS: Final = (1, 2, 4, 8, 20)

BEYOND: Final = "beyond"  # the five techniques do not solve the board
UNGRADED: Final = "ungraded"  # grading exceeded MAX_GRADING_STEPS
MAX_GRADING_STEPS: Final = 600_000_000


@dataclass(frozen=True, slots=True)
class Rating:
    grade: str
    depth: float  # the fraction of clues left unsolved by the techniques below the grade
    score: int  # the sum of MOVE_WEIGHTS over the solver's moves
    techniques: tuple[str, ...]

    @property
    def sort_key(self) -> tuple[int, int]:
        """A key that sorts ratings from easiest to hardest."""
        return (*GRADES, BEYOND, UNGRADED).index(self.grade), self.score


def rate_board(board: Board) -> Rating:
    """Return the rating of `board`, which must have exactly one answer."""
    step_counter = StepCounter(MAX_GRADING_STEPS)
    try:
        grading_run = GradingRun(CandidateTable.from_board(board, step_counter), step_counter)
    except StepLimitError:  # too many candidates to enumerate
        return Rating(UNGRADED, depth=1.0, score=0, techniques=())
    with suppress(StepLimitError):
        grading_run.apply_next_level()
        while grading_run.unsolved_counts[-1] and grading_run.technique_level < len(GRADES):
            grading_run.apply_next_level()
    return compute_rating(grading_run)


def compute_rating(grading_run: GradingRun) -> Rating:
    """Return the rating from a `grading_run` that has finished or reached its step limit."""
    unsolved_counts = list(grading_run.unsolved_counts)
    move_counts = grading_run.count_moves_by_level()
    if 0 in unsolved_counts[1:]:
        technique_level = unsolved_counts.index(0, 1)
        grade, unsolved_count = GRADES[technique_level - 1], unsolved_counts[technique_level - 1]
    else:
        grade = BEYOND if grading_run.technique_level == len(GRADES) else UNGRADED
        unsolved_count = unsolved_counts[-1]
    return Rating(
        grade,
        depth=unsolved_count / int(grading_run.state.table.clue_count),
        score=sum(map(mul, MOVE_WEIGHTS, move_counts, strict=False)),
        techniques=tuple(compress(TECHNIQUES, move_counts)),
    )
