"""Hint texts and diagrams, verified against the reference techniques in oracles.py."""

import json
import random
import re
from collections import Counter
from functools import cache

import pytest

import oracles
from shikaku_press import check, generate, read
from shikaku_press.i18n.language import ENGLISH
from shikaku_press.i18n.step_text import describe_step, prefix_technique_name
from shikaku_press.puzzle.board import Board
from shikaku_press.puzzle.deduction.steps import AssignmentStep, find_solving_path
from shikaku_press.puzzle.deduction.tracer import trace_inferences
from shikaku_press.web.player_data import create_player_data
from support import BEYOND

POSITION_COUNT = 12  # on each board
TECHNIQUE_LEVELS = {"Only fit": 1, "Shared cells": 2, "Sole reach": 3, "Squeeze": 4, "What if": 5}
ANY_AREAS = """
https://puzz.link/p?shikaku/7/7/k4kaj.j4k5jcj2k6k
https://puzz.link/p?shikaku/7/7/h.g6h6r8i4i.r4h3g4h
https://puzz.link/p?shikaku/7/7/g4p8g.i4k9k.i7g4p3g
"""
CELL = r"row (\d+), column (\d+)"
LIST_CANDIDATES = """(boards) =>
  JSON.stringify(boards.map((board) => Shikaku.listCandidates(new Shikaku.Game(board))))"""
FIND_HINTS = """([board, positions]) => positions.map((pieces) => {
  const game = new Shikaku.Game(board);
  pieces.forEach((piece) => game.togglePiece(piece));
  return Shikaku.findHint(game);
})"""
FOLLOW_HINTS = """([board, pieces]) => {
  const game = new Shikaku.Game(board);
  const hints = [];
  pieces.forEach((piece) => game.togglePiece(piece));
  while (!game.isWon) {
    if (hints.length > 300) throw "The hints do not terminate.";
    const stages = Shikaku.findHint(game);
    hints.push([Object.values(game.pieces), stages]);
    stages.forEach(({ added, removed }) => game.applyEdit(added, removed));
  }
  return hints;
}"""


@cache
def create_puzzles():
    rng = random.Random(3)
    boards = (Board.from_rows(oracles.create_random_rows(rng, 6, 5)) for _ in range(400))
    found = [check(board).puzzle for board in boards if board.has_any_area]
    found = [puzzle for puzzle in found if puzzle and puzzle.grade != "beginner"][:5]
    found += [check(board).puzzle for board in read(ANY_AREAS)]
    for grade, count in [("easy", 2), ("medium", 2), ("hard", 4), ("expert", 10)]:
        found += generate("8x7", count, grade=grade, seed=grade)
    return found


@pytest.fixture
def run_script(open_page):
    page = open_page("puzzles/first-steps/1.html")

    def run_script(script, puzzle, pieces):
        return page.evaluate(script, to_json_value([create_player_data(puzzle), pieces]))

    return run_script


def to_json_value(value):
    if isinstance(value, dict):
        return {str(key): to_json_value(item) for key, item in value.items()}
    return list(map(to_json_value, value)) if isinstance(value, list | tuple) else value


def get_bounding_box(cells):
    (top, left), (bottom, right) = min(cells), max(cells)
    return [top, left, bottom + 1 - top, right + 1 - left]


def choose_mark(room, clue, rng):
    rows, columns = zip(clue, rng.choice(sorted(room)), rng.choice(sorted(room)), strict=True)
    return get_bounding_box([(min(rows), min(columns)), (max(rows), max(columns))])


def create_random_position(puzzle, rng, error_count=0):
    """Return the pieces of a random prefix of the solving path, plus random rooms and marks."""
    candidates = oracles.find_candidates(puzzle.board.rows)
    answer = set(map(oracles.get_cells, puzzle.rooms))
    path = find_solving_path(puzzle.board)
    last = max(number for number, step in enumerate(path) if step.technique_level > 1)
    pieces_by_clue, struck = {}, []
    for step in path[: rng.randint(0, last)]:
        if isinstance(step, AssignmentStep):
            pieces_by_clue[divmod(step.clue_cell, puzzle.board.width)] = [
                *step.assigned_rectangle,
                ("mark", "room")[step.is_room],
            ]
        else:
            struck += [[*shape, "struck"] for shape in step.eliminated]
    for number, clue in enumerate(rng.sample(sorted(candidates), error_count + rng.randint(0, 2))):
        rooms = (number < error_count and candidates[clue] - answer) or candidates[clue] & answer
        room = rng.choice(sorted(rooms, key=sorted))
        piece = rng.choice(
            [[*get_bounding_box(room), "room"], [*choose_mark(room, clue, rng), "mark"]]
        )
        pieces_by_clue.pop(clue, None)
        others = [other for other in pieces_by_clue.values() if other[4] == piece[4]]
        if not any(oracles.get_cells(other[:4]) & oracles.get_cells(piece[:4]) for other in others):
            pieces_by_clue[clue] = piece
    return [*pieces_by_clue.values(), *struck]


def find_clue(state, cells):
    (clue,) = state.keys() & cells
    return clue


def assign_cells(state, cells):
    return oracles.assign_cells(state, find_clue(state, cells), cells)


def assign_room(state, cells):
    clue = find_clue(state, cells)
    return assign_cells(state, cells) | {clue: state[clue] & {cells}}


def create_state(puzzle, pieces):
    state = oracles.find_candidates(puzzle.board.rows)
    for *box, kind in pieces:
        cells = oracles.get_cells(box)
        if kind == "struck":
            state = {clue: rooms - {cells} for clue, rooms in state.items()}
        else:
            state = (assign_room if kind == "room" else assign_cells)(state, cells)
    return state


def parse_hint_text(text, puzzle):
    """Return the cells and the rectangle that `text` names, and verify its clues and sizes."""
    assert len(text.split()) <= 40
    for clue, row, column in re.findall(rf"(\d+|\?) at {CELL}", text):
        assert puzzle.board.rows[int(row) - 1][int(column) - 1] == int(clue.replace("?", "-1"))
    rectangle = None
    if found := re.search(rf"(\d+) × (\d+) from {CELL} to {CELL}", text):
        width, height, top, left, bottom, right = map(int, found.groups())
        assert (bottom + 1 - top, right + 1 - left) == (height, width)
        rectangle = oracles.get_cells((top - 1, left - 1, height, width))
        text = text.replace(found[0], "")
    return [(int(row) - 1, int(column) - 1) for row, column in re.findall(CELL, text)], rectangle


def get_diagram_boxes(stage, name):
    return {oracles.get_cells(box[:4]) for box in stage["diagram"].get(name, [])}


def verify_assignment(stage, state, puzzle):
    """Verify a stage of level 1 to 3, and return the cells that it assigns."""
    text = stage["text"]
    cells, rectangle = parse_hint_text(text, puzzle)
    assert oracles.find_covering_clues(state, cells[-1]) == [cells[0]]
    covering = {room for room in state[cells[0]] if cells[-1] in room}
    assert rectangle == frozenset.intersection(*covering)
    assert ("only one way" in text) == (len(covering) == 1)
    assert get_diagram_boxes(stage, "way") | get_diagram_boxes(stage, "gain") == covering | {
        rectangle
    }
    assert not any(cells[-1] in rival for rival in get_diagram_boxes(stage, "rival"))
    return rectangle


def verify_contradiction(stage, trial, puzzle):
    cell = parse_hint_text(stage["text"], puzzle)[0][0]
    assert not oracles.find_covering_clues(trial, cell)
    assert ("must fit somewhere" in stage["text"]) == (cell in trial)
    assert get_diagram_boxes(stage, "stranded") == {frozenset([cell])}


def verify_hint(stages, state, puzzle):
    """Verify that a hint is valid and changes the board, and return its technique level."""
    first, last = stages[0], stages[-1]
    level = TECHNIQUE_LEVELS[first["text"].partition(":")[0]]
    assert not any(stage.get("added") for stage in stages[:-1])
    added = {(oracles.get_cells(box), kind) for *box, kind in last["added"]}
    if level <= 3:
        cells = verify_assignment(first, state, puzzle)
        assert ("can reach" in first["text"]) == (level == 3)
        assert added == {(cells, "room" if "only one way" in first["text"] else "mark")}
        assert level == 1 or assign_cells(state, cells) != state
        return level
    shapes, named_shape = (
        get_diagram_boxes(last, "supposed"),
        parse_hint_text(first["text"], puzzle)[1],
    )
    assert added == {(shape, "struck") for shape in shapes}
    assert shapes == {named_shape} if named_shape else len(shapes) > 1
    assert (len(stages) > 2) == (level == 5)
    for shape in shapes:
        assert shape in state[find_clue(state, shape)]
        trial = assign_room(state, shape)
        for link in stages[1:-1]:
            trial = assign_cells(trial, verify_assignment(link, trial, puzzle))
        verify_contradiction(last, trial, puzzle)
    return level


def is_wrong(piece, answer):
    cells = oracles.get_cells(piece[:4])
    if piece[4] == "mark":
        return not any(cells <= room for room in answer)
    return piece[4] == "room" and cells not in answer


def assign_wrong_piece(state, piece):
    cells = oracles.get_cells(piece[:4])
    return assign_cells(state, cells) | (
        {find_clue(state, cells): {cells}} if piece[4] == "room" else {}
    )


def list_hint_texts(hints):
    return [stage["text"] for _, stages in hints for stage in stages if "text" in stage]


def count_solved_clues(state):
    return sum(len(rooms) == 1 for rooms in state.values())


def test_hint_is_valid_and_uses_lowest_sufficient_level(run_script):
    rng, counts = random.Random(1), Counter()
    for puzzle in create_puzzles():
        grid = oracles.get_all_cells(puzzle.board.rows)
        positions = [create_random_position(puzzle, rng) for _ in range(POSITION_COUNT)]
        for pieces in list(positions):  # the same, with the only fits drawn
            state = oracles.apply_techniques(create_state(puzzle, pieces), grid, 1)
            if count_solved_clues(state) < len(state):
                fits = [
                    [*get_bounding_box(*rooms), "room"]
                    for rooms in state.values()
                    if len(rooms) == 1
                ]
                positions.append(fits + [piece for piece in pieces if piece[4] != "room"])
        for pieces, stages in zip(
            positions, run_script(FIND_HINTS, puzzle, positions), strict=True
        ):
            state = create_state(puzzle, pieces)
            level = verify_hint(stages, state, puzzle)
            counts[level] += 1
            if level > 1:
                rooms = sum(piece[4] == "room" for piece in pieces)
                assert count_solved_clues(oracles.apply_techniques(state, grid, level - 1)) == rooms
    assert min(counts[level] for level in TECHNIQUE_LEVELS.values()) >= 10


def test_hint_explains_and_removes_wrong_piece(run_script):
    rng, counts = random.Random(2), Counter()
    for puzzle in create_puzzles():
        grid, answer = (
            oracles.get_all_cells(puzzle.board.rows),
            set(map(oracles.get_cells, puzzle.rooms)),
        )
        positions = [
            create_random_position(puzzle, rng, rng.randint(1, 2)) for _ in range(POSITION_COUNT)
        ]
        for pieces, stages in zip(
            positions, run_script(FIND_HINTS, puzzle, positions), strict=True
        ):
            wrong = [piece for piece in pieces if is_wrong(piece, answer)]
            right = create_state(puzzle, [piece for piece in pieces if piece not in wrong])
            if not wrong:
                verify_hint(stages, right, puzzle)
                continue
            (piece,) = stages[1]["removed"]
            assert piece in wrong
            assert parse_hint_text(stages[0]["text"], puzzle)[1] == oracles.get_cells(piece[:4])
            has_reason = "impossible" in stages[0]["text"]
            counts[piece[4], has_reason] += 1
            if has_reason:
                verify_contradiction(stages[0], assign_wrong_piece(right, piece), puzzle)
            else:
                assert not any(
                    oracles.has_contradiction(assign_wrong_piece(right, each), grid)
                    for each in wrong
                )
    assert len(counts) == 4


def test_candidates_match_python_in_order_and_oracle_as_set(open_page):
    rng = random.Random(6)
    boards = [puzzle.board for puzzle in create_puzzles()]
    for _ in range(150):
        boards.append(
            Board.from_rows(oracles.create_random_rows(rng, *rng.sample(range(2, 10), 2)))
        )
    arguments = [
        {
            "width": board.width,
            "height": board.height,
            "clues": {
                str(cell): str(clue).replace("-1", "?") for cell, clue in board.clues.items()
            },
        }
        for board in boards
    ]
    results = json.loads(
        open_page("puzzles/first-steps/1.html").evaluate(LIST_CANDIDATES, arguments)
    )
    assert sum(board.has_any_area for board in boards) > 10
    for board, boxes in zip(boards, results, strict=True):
        assert boxes == [list(candidate.to_room()) for candidate in trace_inferences(board)[0]]
        expected_rooms = set().union(*oracles.find_candidates(board.rows).values())
        assert set(map(oracles.get_cells, boxes)) == expected_rooms


def test_hints_from_empty_board_match_explain(run_script):
    for puzzle in [*create_puzzles(), *generate("12x12", 3, grade="expert", seed=1)]:
        texts = []
        for step in find_solving_path(puzzle.board):
            first, *rest = describe_step(puzzle.board, step, ENGLISH)
            texts += [prefix_technique_name(step, first, ENGLISH), *rest]
        assert list_hint_texts(run_script(FOLLOW_HINTS, puzzle, [])) == texts


def test_hints_solve_board_from_any_position(run_script):
    rng, verified_count = random.Random(4), 0
    for puzzle in create_puzzles():
        for error_count in (0, 1, 2):
            position = create_random_position(puzzle, rng, error_count)
            for pieces, stages in run_script(FOLLOW_HINTS, puzzle, position):
                if "removed" not in stages[-1]:
                    verify_hint(stages, create_state(puzzle, pieces), puzzle)
                    verified_count += 1
    assert verified_count > 500


def test_squeeze_off_path_eliminates_only_failing_candidates(run_script):
    puzzle = check(read("https://puzz.link/p?shikaku/7/7/g6j4k6g4i9q4i3g6k3j4g")[0]).puzzle
    hints = run_script(FOLLOW_HINTS, puzzle, [[4, 6, 3, 1, "room"]])
    assert 4 in [
        verify_hint(stages, create_state(puzzle, pieces), puzzle) for pieces, stages in hints
    ]


def test_hints_reveal_room_when_no_technique_applies(run_script):
    puzzle, rng = check(read(BEYOND)[0]).puzzle, random.Random(5)
    assert (
        1
        <= sum("reveal" in text for text in list_hint_texts(run_script(FOLLOW_HINTS, puzzle, [])))
        <= 3
    )
    positions = [[[*room, "room"] for room in rng.sample(puzzle.rooms, 3)] for _ in range(20)]
    for pieces, stages in zip(positions, run_script(FIND_HINTS, puzzle, positions), strict=True):
        if "reveal" in stages[0]["text"]:
            assert tuple(stages[1]["added"][0][:4]) in puzzle.rooms
        else:
            verify_hint(stages, create_state(puzzle, pieces), puzzle)


def test_candidate_limit_disables_explanations(run_script, monkeypatch):
    monkeypatch.setattr("shikaku_press.web.player_data.MAX_HINT_CANDIDATES", 1)
    puzzle = check(read("4x4:a6d4d2a4b")[0]).puzzle
    texts = list_hint_texts(run_script(FOLLOW_HINTS, puzzle, [[2, 0, 2, 2, "room"]]))
    assert texts[0].endswith("does not match the answer, so it cannot stay.")
    assert sum("reveal" in text for text in texts) == 4


def test_what_if_stages_are_drawn_and_strike_candidate(open_player):
    player = open_player("puzzles/lessons/5.html")

    def count_boxes(name):
        return player.page.locator(f".drawing .{name}").count()

    player.press_buttons("Hint")
    assert player.status.startswith("What if: Suppose the 5")
    assert (count_boxes("supposed"), count_boxes("forced"), player.edit_count) == (1, 0, 0)
    player.press_buttons("Next step")
    assert (count_boxes("supposed"), count_boxes("forced"), player.edit_count) == (1, 1, 0)
    player.press_buttons("Next step")
    assert (count_boxes("stranded"), player.edit_count) == (1, 1)
    player.page.reload()
    player.press_buttons("Hint")
    assert player.status.startswith("Only fit: The 5 at row 1, column 1")
    assert (len(player.ledger), count_boxes("struck")) == (1, 1)  # the eliminated candidate


def test_struck_candidate_is_hidden_during_hint_and_when_redundant(open_player):
    player = open_player("puzzles/lessons/5.html")
    struck = player.page.locator(".pieces .struck")
    player.press_buttons("Hint", "Next step", "Next step")
    assert struck.is_hidden()
    player.page.reload()
    assert struck.is_visible()
    (note,) = player.notes
    corner = tuple(map(int, re.findall(CELL, note)[-1]))
    player.press_buttons("Pencil")
    player.drag_cells((1, 1), (2, 1) if corner[0] == 1 else (1, 2))  # the 5's other candidate
    assert struck.is_hidden()
    assert [note.split()[0] for note in player.notes] == ["Pencilled"]
