import random

import oracles
from shikaku_press import check, generate, read
from shikaku_press.puzzle.board import Board
from shikaku_press.puzzle.deduction import grading
from shikaku_press.puzzle.deduction.grading import GRADES
from support import BEYOND


def iter_sample_puzzles():
    rng = random.Random(2)
    boards = (Board.from_rows(oracles.create_random_rows(rng, 6, 5)) for _ in range(500))
    yield from (puzzle for board in boards if (puzzle := check(board).puzzle))
    for grade in GRADES:
        yield from generate("8x7", 6, grade=grade, seed=grade)


def test_grade_and_depth_match_oracle():
    for puzzle in iter_sample_puzzles():
        assert (puzzle.grade, puzzle.rating.depth) == oracles.grade_board(puzzle.board.rows)


def test_board_unsolved_by_all_techniques_is_beyond():
    puzzle = check(read(BEYOND)[0]).puzzle
    assert puzzle.grade == oracles.grade_board(puzzle.board.rows)[0] == "beyond"


def test_step_limit_gives_ungraded(monkeypatch):
    monkeypatch.setattr(grading, "MAX_GRADING_STEPS", 5_000)
    assert grading.rate_board(read(BEYOND)[0]).grade == "ungraded"
