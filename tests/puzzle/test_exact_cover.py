import random
from collections import Counter
from itertools import islice

import pytest

import oracles
from shikaku_press import check, read
from shikaku_press.errors import UnprovenError
from shikaku_press.puzzle import verdict
from shikaku_press.puzzle.board import Board
from shikaku_press.puzzle.exact_cover.search import find_answers
from shikaku_press.puzzle.step_counter import StepCounter, StepLimitError
from shikaku_press.puzzle.verdict import Puzzle
from support import AMBIGUOUS, FOUR_ROOMS


def count_answers(rows, max_steps=verdict.MAX_PROOF_STEPS):
    """Return the number of answers found, after checking that they are valid and distinct."""
    answers = find_answers(Board.from_rows(rows), StepCounter(max_steps))
    distinct_answers = {frozenset(map(oracles.get_cells, answer)) for answer in answers}
    assert len(distinct_answers) == len(answers)
    assert all(oracles.is_answer(rows, answer) for answer in distinct_answers)
    return len(distinct_answers)


def create_checkerboard_of_twos(width, height):
    return [[2 * ((y + x) % 2) for x in range(width)] for y in range(height)]


def test_answer_count_matches_brute_force():
    rng, counts = random.Random(1), Counter()
    for _ in range(1500):
        rows = oracles.create_random_rows(rng, rng.randint(1, 6), rng.randint(1, 6))
        expected = min(len(oracles.find_answers(rows)), 2)
        assert count_answers(rows) == expected, rows
        assert check(Board.from_rows(rows)).verdict == ["none", "one", "many"][expected]
        counts[expected] += 1
    assert min(counts[expected] for expected in range(3)) > 100


@pytest.mark.parametrize("any_clue_count", [0, 1, 2])
def test_answer_count_matches_algorithm_x_on_large_boards(any_clue_count):
    rng, counts = random.Random(any_clue_count), Counter()
    for width, height in [(64, 6), (6, 64), (20, 20)] * 6:
        rows = oracles.create_large_rows(rng, width, height, 16, any_clue_count)
        if rng.random() < 0.3:
            (y, x), (v, u) = rng.sample(sorted(oracles.get_clues(rows)), 2)
            rows[y][x], rows[v][u] = rows[v][u], rows[y][x]
        expected = len(list(islice(oracles.iter_answers(rows), 2)))
        assert count_answers(rows) == expected, rows
        counts[expected] += 1
    assert len(counts) == 3


@pytest.mark.parametrize("side", [9, 17, 33, 64])
def test_diagonal_of_clues_has_two_answers(side):
    assert count_answers([[side * (x == y) for x in range(side)] for y in range(side)]) == 2


@pytest.mark.parametrize(
    ("side", "clue_cells", "expected_count"),
    [
        (24, [(11, 12)], 1),
        (64, [(31, 32)], 1),
        (64, [(30, 30), (30, 31)], 1),
        (64, [(30, 30), (30, 31), (30, 32)], 1),
        (64, [(20, 20), (40, 40)], 2),
        (64, [(9, 50), (22, 13), (35, 41), (48, 25), (60, 58)], 2),
    ],
)
def test_board_of_only_question_marks_is_decided(side, clue_cells, expected_count):
    rows = [[-((y, x) in clue_cells) for x in range(side)] for y in range(side)]
    assert count_answers(rows) == expected_count


def test_large_board_with_some_question_marks_has_an_answer():
    rng = random.Random(1)
    for room_count, any_clue_count in [(4, 1), (6, 2), (12, 3), (40, 5), (200, 8)] * 2:
        assert count_answers(oracles.create_large_rows(rng, 64, 64, room_count, any_clue_count))


def test_wrong_total_is_rejected_in_zero_steps():
    assert count_answers([[2, 0], [0, 3]], max_steps=0) == 0


def test_clue_without_candidates_is_rejected_without_branching():
    rows = create_checkerboard_of_twos(20, 20)
    rows[0][:4] = [0, 0, 0, 2]
    rows[10][11] = 0
    rows[10][9] = 6  # replaces three 2s, and is surrounded by other clues
    assert count_answers(rows, max_steps=60_000) == 0


def test_independent_regions_are_searched_separately():
    """441 squares with two answers each. Searched as one region, they take 39 million steps."""
    square = [[2, 0, 1], [0, 2, 1], [1, 1, 1]]
    assert count_answers([row * 21 for row in square * 21], max_steps=8_000_000) == 2


def test_region_with_wrong_total_is_rejected_without_branching():
    """The total is correct, but 1s separate two 121-cell squares with 60 and 61 clues of 2."""
    rows = [[*row, 1, *(2 - clue for clue in row)] for row in create_checkerboard_of_twos(11, 11)]
    assert count_answers(rows, max_steps=150_000) == 0


@pytest.mark.parametrize(
    ("seed", "side", "room_count", "any_clue_count", "max_steps"),
    [
        pytest.param(0, 40, 40, 5, 5_000_000, id="corner matching"),
        pytest.param(2, 30, 150, 40, 30_000_000, id="failure-weighted branching"),
        pytest.param(2, 30, 100, 30, 30_000_000, id="largest candidate first"),
    ],
)
def test_heuristic_keeps_search_within_step_limit(
    seed, side, room_count, any_clue_count, max_steps
):
    assert (
        count_answers(
            oracles.create_large_rows(random.Random(seed), side, side, room_count, any_clue_count),
            max_steps,
        )
        == 2
    )


def test_search_depth_can_exceed_recursion_limit():
    assert count_answers(create_checkerboard_of_twos(64, 48)) == 2


def test_step_limit_gives_undecided_verdict(monkeypatch):
    (board,) = read(FOUR_ROOMS)
    with pytest.raises(StepLimitError):
        find_answers(board, StepCounter(10))
    monkeypatch.setattr(verdict, "MAX_PROOF_STEPS", 10)
    assert (check(board).verdict, check(board).puzzle) == ("undecided", None)


def test_puzzle_constructor_rejects_ambiguous_board():
    with pytest.raises(UnprovenError, match="several answers"):
        Puzzle(read(AMBIGUOUS)[0])
