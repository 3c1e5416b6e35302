"""The solving path and its descriptions, checked against oracles.py."""

import random
import re
from functools import cache

import pytest

import oracles
from shikaku_press import check, generate, read
from shikaku_press.graphics.step_diagrams import create_technique_example
from shikaku_press.graphics.svg import DrawingStyle
from shikaku_press.i18n.language import ENGLISH
from shikaku_press.i18n.step_text import describe_step, prefix_technique_name
from shikaku_press.puzzle.board import Board
from shikaku_press.puzzle.deduction.grading import GRADES
from shikaku_press.puzzle.deduction.steps import find_solving_path, get_placed_rooms
from support import BEYOND, FOUR_ROOMS, run_command

SQUEEZE = "6x6:6a4f3f8b2f6f3a4"
WHAT_IF = "6x6:5d4a4g8d6g3a4d2"


@cache
def get_sample_puzzles():
    rng = random.Random(2)
    boards = (Board.from_rows(oracles.create_random_rows(rng, 6, 5)) for _ in range(500))
    puzzles = [puzzle for board in boards if (puzzle := check(board).puzzle)]
    for grade in GRADES:
        puzzles += generate("8x7", 6, grade=grade, seed=grade)
    return [*puzzles, *generate("10x10", 4, grade="expert", seed=1)]


def apply_step(state, board, step):
    """Assert that `step` follows from `state` alone, and return the resulting state."""
    cell, clue_cell = divmod(step.cell, board.width), divmod(step.clue_cell, board.width)
    candidates = {room for rooms in state.values() for room in rooms if cell in room}
    assert set(map(oracles.get_cells, step.candidates)) == candidates
    if step.technique_level <= 3:
        assert oracles.find_covering_clues(state, cell) == [clue_cell]
        assert oracles.get_cells(step.assigned_rectangle) == frozenset.intersection(*candidates)
        assert step.technique_level == (3 if cell != clue_cell else 2 if len(candidates) > 1 else 1)
        return oracles.assign_cells(state, clue_cell, oracles.get_cells(step.assigned_rectangle))
    assert bool(step.chain) == (step.technique_level == 5)
    eliminated_rooms = set(map(oracles.get_cells, step.eliminated))
    for room_cells in eliminated_rooms:
        (owner,) = (owner for owner, rooms in state.items() if room_cells in rooms)
        assumed_state = oracles.assign_cells(state, owner, room_cells) | {owner: {room_cells}}
        for link in step.chain:
            assumed_state = apply_step(assumed_state, board, link)
        assert not oracles.find_covering_clues(assumed_state, cell)
    return {owner: rooms - eliminated_rooms for owner, rooms in state.items()}


def test_each_step_is_valid_and_only_fits_come_first():
    for puzzle in get_sample_puzzles():
        state, path = oracles.find_candidates(puzzle.board.rows), find_solving_path(puzzle.board)
        for index, step in enumerate(path):
            previous_state, state = state, apply_step(state, puzzle.board, step)
            if step.technique_level > 1:
                assert state != previous_state
                solved_count = sum(len(rooms) == 1 for rooms in previous_state.values())
                assert solved_count == len(get_placed_rooms(path[:index]))
        assert sorted(get_placed_rooms(path)) == puzzle.rooms
        assert GRADES[max(step.technique_level for step in path) - 1] == puzzle.grade


def test_squeezes_of_one_cell_are_merged():
    (board,) = read(SQUEEZE)
    (step,) = (step for step in find_solving_path(board) if step.technique_level == 4)
    assert len(step.eliminated) == 2
    lines = run_command("explain", SQUEEZE).stdout.splitlines()
    line_index = next(index for index, line in enumerate(lines) if "Squeeze: " in line)
    assert lines[line_index].endswith(
        "Each of these shapes would make that impossible, so rule them out."
    )
    assert [line.count(" × ") for line in lines[line_index + 1 : line_index + 3]] == [1, 1]


def test_unnecessary_assignments_are_omitted():
    omitted_count = 0
    for puzzle in get_sample_puzzles():
        state = oracles.find_candidates(puzzle.board.rows)
        for step in find_solving_path(puzzle.board):
            if step.technique_level >= 4:
                omitted_count += (
                    oracles.apply_techniques(state, oracles.get_all_cells(puzzle.board.rows), 2)
                    != state
                )
            state = apply_step(state, puzzle.board, step)
    assert omitted_count > 10


def test_path_is_incomplete_beyond_techniques_or_candidate_limit():
    puzzle = check(read(BEYOND)[0]).puzzle
    assert set(get_placed_rooms(find_solving_path(puzzle.board))) < set(puzzle.rooms)
    sparse_board = Board.from_rows(
        [[-(row == column == 32) for column in range(64)] for row in range(64)]
    )
    assert find_solving_path(sparse_board) == []


def test_step_text_has_at_most_forty_words():
    for puzzle in get_sample_puzzles():
        for step in find_solving_path(puzzle.board):
            first, *rest = describe_step(puzzle.board, step, ENGLISH)
            assert (
                max(
                    len(text.split())
                    for text in [prefix_technique_name(step, first, ENGLISH), *rest]
                )
                <= 40
            )


@pytest.mark.parametrize(
    ("game_id", "texts"),
    [
        (
            FOUR_ROOMS,
            [
                "The 6 at row 1, column 2 fits only one way: "
                "2 × 3 from row 1, column 1 to row 3, column 2."
            ],
        ),
        (
            WHAT_IF,
            [
                "Suppose the 5 at row 1, column 1 were "
                "5 × 1 from row 1, column 1 to row 1, column 5.",
                "Then the 4 at row 1, column 6 would fit only one way: "
                "1 × 4 from row 1, column 6 to row 4, column 6.",
                "The 8 at row 3, column 4 must fit somewhere. "
                "That is now impossible, so rule out the supposed shape.",
            ],
        ),
    ],
)
def test_first_step_has_expected_text(game_id, texts):
    (board,) = read(game_id)
    assert describe_step(board, find_solving_path(board)[0], ENGLISH) == texts


@pytest.mark.parametrize(
    ("technique_level", "expected_prefix", "expected_classes"),
    [
        (1, "The 6", {"gain"}),
        (2, "Every way", {"gain", "way"}),
        (3, "Only the", {"gain", "spot", "rival"}),
        (4, "Something must cover", {"supposed", "way", "stranded"}),
        (5, "Suppose", {"supposed", "forced", "order", "way", "stranded"}),
    ],
)
def test_technique_example_uses_printable_colours_and_strokes(
    technique_level, expected_prefix, expected_classes
):
    diagram = create_technique_example(
        technique_level, ENGLISH, DrawingStyle(cell=14, thin=0.75, tinted=False, grid_colour="#000")
    )
    assert diagram.sentences[0].startswith(expected_prefix)
    assert expected_classes <= set(re.findall(r'class="([\w-]+)', diagram.svg))
    assert set(re.findall(r"#\w+", diagram.svg)) == {"#000", "#fff", "#d9d9d9"}
    assert min(map(float, re.findall(r'stroke-width="(.*?)"', diagram.svg))) >= 0.75
