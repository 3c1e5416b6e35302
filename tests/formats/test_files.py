"""Scan complete files: samples of common exports, and puzzle files from version 1."""

import json
from pathlib import Path

import pytest

from shikaku_press.errors import InputError
from shikaku_press.formats.puzz_link import format_link_body
from shikaku_press.formats.scanner import raise_first_error, scan_sources
from shikaku_press.formats.tatham import format_game_id

FIXTURE_DIRECTORY = Path(__file__).parent
EXPECTED_RESULTS = json.loads((FIXTURE_DIRECTORY / "inputs.json").read_text())
VERSION_1_RESULTS = json.loads((FIXTURE_DIRECTORY / "version-1.json").read_text())
EXPECTED_ERRORS = {
    "clue-left-out.csv": ":1: the clues total 20 but the grid has 25 cells",
    "two-in-one-sheet.csv": ":1: the clues total 98 .* a title between one board and the next",
    "numbered-columns.csv": ":1: .* remove the numbers of the rows and columns",
    "problem-and-solution.txt": ":11: .* seems to be a solution",
    "kanpen-link.txt": ":1: unsupported link.*Kanpen",
    "unknown-link.txt": ":2: unsupported link.*Penpa",
    "conflict-markers.txt": r":\d+: this is a merge conflict marker",
    "gapless-wide-grids.txt": ":1: this could be one board, or several.* size line 8x10",
    "hash-title.csv": ":2: this could be a title that starts with #, or a comment",
}


def read_boards(path):
    return list(raise_first_error(scan_sources([str(path)])))


@pytest.mark.parametrize("name", sorted(EXPECTED_RESULTS.keys() - EXPECTED_ERRORS.keys()))
def test_sample_file_yields_expected_boards(name):
    boards, expected = read_boards(FIXTURE_DIRECTORY / "inputs" / name), EXPECTED_RESULTS[name]
    assert [format_game_id(board) for board in boards] == expected["boards"]
    for key in expected.keys() & {"title", "author"}:
        assert getattr(boards[0].credit, key) == (expected[key] or "")


@pytest.mark.parametrize("name", EXPECTED_ERRORS)
def test_ambiguous_file_is_rejected_with_line_and_cause(name):
    assert EXPECTED_RESULTS[name]["may_refuse"]
    with pytest.raises(InputError, match=name + EXPECTED_ERRORS[name]):
        read_boards(FIXTURE_DIRECTORY / "inputs" / name)


@pytest.mark.parametrize("name", VERSION_1_RESULTS)
def test_version_1_file_yields_same_boards(name):
    boards = read_boards(FIXTURE_DIRECTORY / "version-1" / name)
    actual = [
        [format_link_body(board), board.credit.title, board.credit.author] for board in boards
    ]
    assert actual == VERSION_1_RESULTS[name]


def test_closed_standard_input_is_rejected(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(InputError, match="standard input is closed"):
        read_boards("-")


def test_argument_is_parsed_as_board_or_path():
    board, missing_error, long_name_error = scan_sources(
        ["3x2:2c4a", "puzzles/shikaku/2.txt", "é" * 200]
    )
    assert board.credit.origin == "argument 1:1"
    assert "No such file" in str(missing_error)
    assert "too long" in str(long_name_error)
