"""The placement study: how often a random partition has one answer, by clue placement."""

from collections import Counter
from typing import TypedDict

from ..board import Board
from ..deduction.grading import BEYOND, GRADES
from ..step_counter import StepCounter
from ..verdict import MAX_PROOF_STEPS, check_board
from .generator import BoardGenerator
from .spec import PLACEMENTS, BoardSpec

SIZES = ("7x7", "10x10", "12x12", "14x14")
SAMPLE_SIZE = 200


class StudyResult(TypedDict):
    size: str
    placement: str
    boards: int
    grades: dict[str, int]  # counts of the boards with one answer


def run_study() -> list[StudyResult]:
    return [_run_sample(size, placement) for size in SIZES for placement in PLACEMENTS]


def _run_sample(size: str, placement: str) -> StudyResult:
    """Check SAMPLE_SIZE unrepaired boards. Every placement uses the same seeds."""
    spec = BoardSpec.from_options(size, symmetry="none", placement=placement)
    puzzles = (check_board(_create_random_board(spec, seed)).puzzle for seed in range(SAMPLE_SIZE))
    grade_counts = Counter(puzzle.grade for puzzle in puzzles if puzzle)
    grades = {grade: grade_counts[grade] for grade in (*GRADES, BEYOND)}
    return StudyResult(size=size, placement=placement, boards=SAMPLE_SIZE, grades=grades)


def _create_random_board(spec: BoardSpec, seed: int) -> Board:
    generator = BoardGenerator(spec, seed, StepCounter(MAX_PROOF_STEPS))
    while not (draft := generator.create_partition_draft()):
        pass
    return draft.to_board()
