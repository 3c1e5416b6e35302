import random

import pytest

import oracles
from shikaku_press import check, read
from shikaku_press.puzzle import diagnosis
from shikaku_press.puzzle.board import Board
from shikaku_press.puzzle.diagnosis import Unexplained, diagnose_result
from shikaku_press.puzzle.diagnosis_text import describe_defect
from support import AMBIGUOUS


@pytest.mark.parametrize(
    ("game_id", "cause"),
    [
        ("3x2:2c3a", "The clues total 5 but the grid has 6 cells."),
        ("3x3:5g4", "There is no room for the 5."),
        ("4x2:2_2b2_2b", "There is no room for the 2 at row"),
        ("4x3:1a6a3e1_1", "There is no way to cover row 3, column 1."),
        (
            "4x3:a2_1a2a2_2_3c",
            "The moves that are forced leave no room for the 2 at row 2",
        ),
    ],
)
def test_diagnosis_names_cause_of_no_answer(game_id, cause):
    assert cause in describe_defect(check(read(game_id)[0]))


def move_clue(rows, source, target):
    rows = [list(row) for row in rows]
    rows[source[0]][source[1]], rows[target[0]][target[1]] = 0, rows[source[0]][source[1]]
    return rows


def test_clue_move_is_found_if_and_only_if_one_exists():
    rng, outcomes = random.Random(3), set()
    for _ in range(500):
        rows = oracles.create_random_rows(rng, 5, 4)
        if len(answers := oracles.find_answers(rows)) < 2:
            continue
        rooms = {room for answer in answers for room in answer}
        moves = {
            (*(room & oracles.get_clues(rows).keys()), cell) for room in rooms for cell in room
        }
        clue_move = diagnose_result(check(Board.from_rows(rows)))
        if clue_move is Unexplained.NO_CLUE_MOVE:
            assert all(len(oracles.find_answers(move_clue(rows, *move))) != 1 for move in moves), (
                rows
            )
        else:
            moved_rows = move_clue(
                rows, divmod(clue_move.source_cell, 5), divmod(clue_move.target_cell, 5)
            )
            assert clue_move.board == Board.from_rows(moved_rows)
            assert len(oracles.find_answers(moved_rows)) == 1, rows
        outcomes.add(clue_move is Unexplained.NO_CLUE_MOVE)
    assert outcomes == {True, False}


def test_clue_move_message_names_both_cells():
    assert describe_defect(check(read(AMBIGUOUS)[0])) == (
        "Moving the 2 at row 1, column 1 to row 1, column 2 leaves exactly one answer."
    )


def test_diagnosis_reports_step_limit(monkeypatch):
    monkeypatch.setattr(diagnosis, "MAX_DIAGNOSIS_STEPS", 1)
    assert "reached its limit" in describe_defect(check(read(AMBIGUOUS)[0]))
