"""The proof and the deduction solver each enumerate candidates. Both must match the oracle."""

import random
from itertools import product

import pytest

import oracles
from shikaku_press.puzzle.board import Board
from shikaku_press.puzzle.deduction.candidates import CandidateTable
from shikaku_press.puzzle.exact_cover.rectangles import list_rectangles
from shikaku_press.puzzle.rectangle import to_room
from shikaku_press.puzzle.step_counter import StepCounter


def list_proof_candidates(board):
    return sorted(candidate.to_room() for candidate in list_rectangles(board))


def list_solver_candidates(board):
    return sorted(map(to_room, CandidateTable.from_board(board, StepCounter(10**9)).rectangles))


@pytest.mark.parametrize("any_clue_count", [0, 1, 4])
@pytest.mark.parametrize(
    ("width", "height", "room_count"),
    [(64, 64, 250), (64, 9, 14), (9, 64, 14), (24, 24, 12), (1, 64, 5)],
)
def test_candidates_match_oracle_on_large_boards(width, height, room_count, any_clue_count):
    rows = oracles.create_large_rows(
        random.Random(any_clue_count), width, height, room_count, any_clue_count
    )
    board = Board.from_rows(rows)
    expected = sorted(oracles.iter_rectangles(rows))
    assert list_solver_candidates(board) == [room for room, _ in expected]

    # The proof also limits each "?" to the area that the numeric clues leave unclaimed.
    unclaimed_area = width * height - sum(clue for row in rows for clue in row if clue > 0)
    areas = range(unclaimed_area if any_clue_count == 1 else 1, unclaimed_area - any_clue_count + 2)
    assert list_proof_candidates(board) == [
        room for room, (y, x) in expected if rows[y][x] > 0 or room[2] * room[3] in areas
    ]


@pytest.mark.parametrize("list_candidates", [list_proof_candidates, list_solver_candidates])
def test_every_room_shape_is_enumerated(list_candidates):
    rng = random.Random(1)
    for width, height in product(range(1, 65), repeat=2):
        cells = [0] * (width * height)
        cells[rng.randrange(len(cells))] = len(cells)
        assert list_candidates(Board(width, height, tuple(cells))) == [(0, 0, height, width)]
