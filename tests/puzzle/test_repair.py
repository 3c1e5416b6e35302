import random
from itertools import product

import pytest

import oracles
from shikaku_press import generate, read, repair
from shikaku_press.puzzle.board import Board
from shikaku_press.puzzle.repair import search
from support import AMBIGUOUS


def apply_changes(rows, changes):
    rows = [list(row) for row in rows]
    for change in changes:
        if change.old_cell:
            row, column = change.old_cell
            assert rows[row][column] == change.old_clue
            rows[row][column] = 0
    for change in changes:
        if change.new_cell:
            row, column = change.new_cell
            assert rows[row][column] == 0
            rows[row][column] = change.new_clue
    return rows


def repair_rows(rows):
    """Return the repaired rows and the changes, after checking both against the oracle."""
    result = repair(Board.from_rows(rows))
    new_rows = apply_changes(rows, result.changes)
    assert result.puzzle.board == Board.from_rows(new_rows)
    assert len(list(oracles.iter_answers(new_rows))) == 1
    return new_rows, result.changes


def is_rotationally_symmetric(rows):
    cells = [bool(clue) for row in rows for clue in row]
    return cells == cells[::-1]


def test_random_draft_changes_if_and_only_if_not_unique():
    rng, answer_counts = random.Random(1), set()
    for _ in range(80):
        rows = oracles.create_random_rows(rng, 5, 4)
        answer_count = min(2, len(oracles.find_answers(rows)))
        assert bool(repair_rows(rows)[1]) == (answer_count != 1)
        answer_counts.add(answer_count)
    assert answer_counts == {0, 1, 2}


@pytest.mark.parametrize("defect", ["move", "value", "removal", "addition"])
def test_one_defect_takes_one_change(defect):
    rng = random.Random(2)
    for puzzle in generate("9x8", 5, symmetry="none", seed=defect):
        rows = [list(row) for row in puzzle.board.rows]
        (y, x), clue = rng.choice(list(oracles.get_clues(rows).items()))
        near_cells = product(range(max(0, y - 2), min(8, y + 3)), range(max(0, x - 2), x + 1))
        v, u = rng.choice([(v, u) for v, u in near_cells if not rows[v][u]])
        rows[y][x], rows[v][u] = {
            "move": (0, clue),
            "value": (clue + 3, 0),
            "removal": (0, 0),
            "addition": (clue, 4),
        }[defect]
        assert len(repair_rows(rows)[1]) <= 1


def test_distant_defects_take_few_changes():
    (puzzle,) = generate("14x14", symmetry="none", seed=3)
    rows = [list(row) for row in puzzle.board.rows]
    (y, x), *_, (v, u) = oracles.get_clues(rows)
    rows[y][x], rows[v][u] = rows[y][x] + 1, 0
    assert len(repair_rows(rows)[1]) == 2


def test_each_ambiguous_region_moves_a_clue_within_its_room():
    rows = [[2, 0, 2, 2, 0, 0, 0], [0, 2, 0, 0, 2, 0, 4]]
    new_rows, changes = repair_rows(rows)
    (answer,) = oracles.find_answers(new_rows)
    assert len(changes) == 2
    for change in changes:
        assert change.old_clue == change.new_clue
        assert any({change.old_cell, change.new_cell} <= room for room in answer)


@pytest.mark.parametrize("game_id", ["6x5:b4g6a6d2a6g6b", "6x2:2a4a2b2a4a2", "4x4:a6d4b3d4a"])
def test_symmetric_draft_stays_symmetric(game_id):
    rows = read(game_id)[0].rows
    assert is_rotationally_symmetric(rows)
    new_rows, changes = repair_rows(rows)
    assert changes
    assert is_rotationally_symmetric(new_rows)


@pytest.mark.parametrize("rows", [[[5]], [[0] * 4] * 3, [[9] * 3] * 3, [[-1, 0, 0], [0, 0, -1]]])
def test_degenerate_draft_is_repaired(rows):
    assert repair_rows(rows)[1]


def test_step_limit_raises(monkeypatch):
    monkeypatch.setattr(search, "MAX_REPAIR_STEPS", 1)
    with pytest.raises(ValueError, match=r"several answers, and .* reached its step limit"):
        repair(read(AMBIGUOUS)[0])
