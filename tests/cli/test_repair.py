import pytest

from shikaku_press import read
from shikaku_press.puzzle.repair import search
from support import AMBIGUOUS, read_records, run_command

WRONG_VALUE = "3x2:2c5a"


@pytest.mark.parametrize(
    ("draft", "expected_change"),
    [
        (WRONG_VALUE, "Changed the 5 at row 2, column 2 to 4."),
        (AMBIGUOUS, "Moved the 2 at row 1, column 1 to row 1, column 2."),
        ("3x2:2b9_4a", "Removed the 9 at row 2, column 1."),
        ("3x3:a3g", "Changed the 3 at row 1, column 2 to 9."),
        ("3x3:4g3", "Added the 2 at row 1, column 3."),
    ],
)
def test_change_is_listed_and_board_passes_check(draft, expected_change):
    result = run_command("repair", draft)
    assert result.stderr.splitlines()[1:] == [f"  {expected_change}"]
    assert "one answer" in run_command("check", "-", stdin=result.stdout).stdout


def test_json_has_changes_and_metadata():
    changed, unchanged = read_records("repair", "-", stdin=f"title: A\n{WRONG_VALUE}\n3x2:2c4a")
    assert changed["rows"] == unchanged["rows"] == [[2, 0, 0], [0, 4, 0]]
    assert (changed["title"], changed["verdict"]) == ("A", "one")
    assert changed["changes"] == [
        {"old_cell": [1, 1], "old_clue": 5, "new_cell": [1, 1], "new_clue": 4}
    ]
    assert unchanged["changes"] == []


def test_unrepaired_board_is_reported_and_skipped(monkeypatch):
    monkeypatch.setattr(search, "MAX_REPAIR_STEPS", 1)
    result = run_command("repair", WRONG_VALUE, "3x2:2c4a", status=1)
    assert "error: argument 1:1: no answer, and the search" in result.stderr
    assert read(result.stdout) == read("3x2:2c4a")


def test_svg_takes_one_board():
    assert run_command("repair", WRONG_VALUE, "--format", "svg").stdout.startswith("<svg")
    assert not run_command("repair", WRONG_VALUE, AMBIGUOUS, "--format", "svg", status=2).stdout


def test_check_points_to_repair_only_without_a_move():
    assert "shikaku-press repair" in run_command("check", WRONG_VALUE, status=1).stdout
    assert "shikaku-press repair" not in run_command("check", AMBIGUOUS, status=1).stdout
