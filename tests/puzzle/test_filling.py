import pytest

import oracles
from shikaku_press import generate
from shikaku_press.puzzle.board import Board


def create_pattern(side, clues):
    return Board.from_rows([[clues.get((y, x), 0) for x in range(side)] for y in range(side)])


def fill_pattern(side, clues, **options):
    """Return the clues of three filled boards, each checked to keep `clues` and to be unique."""
    puzzles = list(
        generate(None, 3, pattern=create_pattern(side, clues), fill=True, seed=1, **options)
    )
    assert len(puzzles) == 3
    for puzzle in puzzles:
        rows = puzzle.board.rows
        assert len(list(oracles.iter_answers(rows))) == 1
        assert all(rows[y][x] > 0 and clue in (-1, rows[y][x]) for (y, x), clue in clues.items())
        assert puzzle.grade == options.get("grade", puzzle.grade)
    return [oracles.get_clues(puzzle.board.rows) for puzzle in puzzles]


@pytest.mark.parametrize("options", [{}, {"grade": "medium"}])
def test_given_clues_are_kept_and_no_ones_added(options):
    for clues in fill_pattern(10, {(4, 4): 20, (4, 5): 28, (0, 1): -1}, **options):
        assert len(clues) > 5
        assert 1 not in clues.values()


def test_areas_apply_to_added_clues():
    for clues in fill_pattern(8, {(3, 3): 10}, areas=[2, 4, 6]):
        assert set(clues.values()) <= {2, 4, 6, 10}


@pytest.mark.parametrize(
    ("given_clues", "options"),
    [({(2, 2): 12, (7, 7): 9}, {}), ({(2, 3): 12}, {"symmetry": "rotational"})],
)
def test_own_or_requested_symmetry_is_kept(given_clues, options):
    for clues in fill_pattern(10, given_clues, **options):
        assert {(9 - y, 9 - x) for y, x in clues} == clues.keys()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"pattern": create_pattern(7, {(3, 3): 11})}, "no room fits the 11 at row 4, column 4"),
        ({"pattern": create_pattern(4, {(0, 0): 8, (3, 3): 9})}, "total at least 17"),
        ({"pattern": create_pattern(4, {(0, 0): 4}), "placement": "corner"}, "omit placement"),
        ({"size": "7x7"}, "give a pattern"),
    ],
)
def test_impossible_fill_raises_with_reason(options, reason):
    with pytest.raises(ValueError, match=reason):
        generate(fill=True, **options)
