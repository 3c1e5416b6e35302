from collections import Counter

import pytest

import oracles
from shikaku_press import generate
from shikaku_press.puzzle.generation.spec import BoardSpec


def list_room_sides(puzzle):
    """Return the height and width of each room of the oracle's only answer."""
    (answer,) = oracles.iter_answers(puzzle.board.rows)
    return [tuple(len(set(axis)) for axis in zip(*room, strict=True)) for room in answer]


@pytest.mark.parametrize(
    ("size", "factors", "options"),
    [
        ("7x7", [3, 4], {}),
        ("7x7", [3, 4], {"grade": "medium"}),
        ("8x8", [2], {"symmetry": "none"}),
        ("10x10", [3, 4], {"symmetry": "fourfold"}),
        ("12x12", [6, 7, 8], {}),
        ("21x20", [3, 4], {}),
        (None, [3], {"pattern": "9x9:zm12zo", "fill": True}),
        (None, [2, 3], {"pattern": "?....?\n......\n..?...\n...?..\n......\n?....?"}),
    ],
    ids=str,
)
def test_rooms_have_a_factor_and_few_are_strips(size, factors, options):
    boards = list(map(list_room_sides, generate(size, 4, factors=factors, seed=1, **options)))
    assert len(boards) == 4
    for sides in boards:
        assert all(height in factors or width in factors for height, width in sides)
        assert 4 * sum(1 in pair for pair in sides) <= len(sides)


def test_products_spread_over_the_table():
    puzzles = generate("10x10", 30, factors=[3, 4], seed=1)
    counts = Counter(clue for puzzle in puzzles for clue in puzzle.board.clues.values())
    assert counts.keys() >= {factor * other for factor in (3, 4) for other in range(1, 7)}
    assert max(counts.values()) < 0.3 * counts.total()


def test_areas_restrict_products():
    puzzles = generate("9x9", 5, factors=[3], areas=[4, 6, 9, 12], seed=1)
    assert {clue for puzzle in puzzles for clue in puzzle.board.clues.values()} == {6, 9, 12}


def test_spec_text_has_sorted_factors():
    assert str(BoardSpec.from_options("7x7", factors=[4, 3, 4])) == (
        "size=7x7 grade=any symmetry=rotational placement=anywhere factors=3,4"
    )
