import random
from collections import Counter

import pytest

import oracles
from shikaku_press import check, generate, read
from shikaku_press.puzzle.board import Board
from shikaku_press.puzzle.deduction.grading import GRADES, rate_board
from support import ROOT

PICTURES = read((ROOT / "content/patterns/pictures.txt").read_text())


def fill_pattern(rows, **options):
    (puzzle,) = generate(pattern=Board.from_rows(rows), seed=1, **options)
    filled_clues, pattern_clues = oracles.get_clues(puzzle.board.rows), oracles.get_clues(rows)
    assert filled_clues.keys() == pattern_clues.keys()
    assert all(
        filled_clues[cell] > 0 and clue in (-1, filled_clues[cell])
        for cell, clue in pattern_clues.items()
    )
    return puzzle


def list_unique_fillings(rows):
    """Return the clues, in row-major order, of each filling that has exactly one answer."""
    answer_counts = Counter(
        tuple(len(room) for cell in oracles.get_clues(rows) for room in answer if cell in room)
        for answer in oracles.find_answers(rows)
    )
    return [clues for clues, answers in answer_counts.items() if answers == 1]


def test_filling_is_unique_and_has_minimum_ones():
    rng, forced_one_count = random.Random(1), 0
    for _ in range(25):
        rows = [[-1 if rng.random() < 0.4 else 0 for _ in range(5)] for _ in range(4)]
        valid_fillings = list_unique_fillings(rows)
        clues = tuple(oracles.get_clues(fill_pattern(rows).board.rows).values())
        assert clues in valid_fillings
        assert clues.count(1) == min(filling.count(1) for filling in valid_fillings)
        forced_one_count += 1 in clues
    assert forced_one_count


def test_patterns_are_cycled_and_keep_titles():
    puzzles = list(generate(pattern=PICTURES, count=2 * len(PICTURES), grade="medium", seed=1))
    assert len({puzzle.board for puzzle in puzzles}) == 24
    for puzzle, picture in zip(puzzles, 2 * PICTURES, strict=True):
        assert puzzle.board.clues.keys() == picture.clues.keys()
        assert puzzle.credit.title == picture.credit.title != ""
        assert puzzle.grade == "medium"
        assert puzzle.rating.depth >= 0.3
        assert 1 not in puzzle.board.cells


@pytest.mark.parametrize("grade", GRADES)
def test_pattern_is_filled_at_requested_grade(grade):
    rows = [[-1 if (3 * y + x) % 5 == 0 else 0 for x in range(10)] for y in range(10)]
    assert rate_board(fill_pattern(rows, grade=grade).board).grade == grade


@pytest.mark.parametrize("fraction", [0.1, 0.5, 0.9])
def test_given_clues_are_preserved(fraction):
    rng = random.Random(2)
    for puzzle in generate("14x12", 5, seed=2):
        rows = puzzle.board.rows
        pattern_rows = [
            [-1 if clue and rng.random() < fraction else clue for clue in row] for row in rows
        ]
        assert 1 not in fill_pattern(pattern_rows).board.cells


def test_ambiguous_board_is_repaired_through_question_marks():
    draft = [[2, 0, 0, 0], [0, 2, 4, 0], [0, 3, 0, 0], [3, 0, 0, 2]]
    assert check(Board.from_rows(draft)).verdict == "many"
    draft[0][0] = draft[1][1] = draft[1][2] = -1
    assert len(oracles.find_answers(fill_pattern(draft).board.rows)) == 1


def test_areas_apply_only_to_question_marks():
    rows = [[5, 0, 0, 0, 0], [-1, 0, 0, 0, 0], [0, 0, 0, -1, 0]]
    assert sorted(fill_pattern(rows, areas=[4, 6]).board.clues.values()) == [4, 5, 6]


@pytest.mark.parametrize(
    ("rows", "options", "reason"),
    [
        ([[5, 0], [0, -1]], {}, "total at least 6, but it has 4 cells"),
        ([[3, 0], [0, -1]], {}, "no room can cover row 1, column 1"),
        ([[-1, 0], [0, -1]], {"areas": [3]}, "exactly one answer in areas 3"),
        ([[-1, 0, 0, -1]], {"areas": [3]}, "It works without areas"),
        ([[0, 0], [0, 0]], {}, "the pattern is empty"),
        ([[-1, 0]], {"size": "7x7"}, "is 2x1, not 7x7"),
        ([[-1, 0]], {"symmetry": "mirror"}, "omit symmetry and placement"),
    ],
)
def test_impossible_pattern_raises_with_reason(rows, options, reason):
    with pytest.raises(ValueError, match=reason):
        fill_pattern(rows, **options)
