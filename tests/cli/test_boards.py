import json
import subprocess

import pytest

import oracles
from support import (
    AMBIGUOUS,
    ANY_AREA,
    BEYOND,
    FOUR_ROOMS,
    read_records,
    run_command,
    start_command,
    write_file,
)

TWICE_AMBIGUOUS = "2 . 1 2 .\n. 2 1 . 2"


def test_check_json_has_documented_keys():
    (record,) = read_records("check", "3x2:2c4a")
    assert {key: record[key] for key in ("rows", "verdict", "rooms", "grade")} == {
        "rows": [[2, 0, 0], [0, 4, 0]],
        "verdict": "one",
        "rooms": [[0, 0, 2, 1], [0, 1, 2, 2]],
        "grade": "beginner",
    }


def test_clue_of_any_area_is_checked_and_graded():
    (record,) = read_records("check", "-", stdin=ANY_AREA)
    assert record["rows"] == [[2, 0, 0], [0, "?", 0]]
    assert (record["rooms"], record["grade"]) == ([[0, 0, 2, 1], [0, 1, 2, 2]], "medium")


def test_check_draws_the_answer():
    lines = run_command("check", "3x2:2c4a").stdout.splitlines()
    assert lines[1:6] == [
        "┌───┬───────┐",
        "│ 2 │ ·   · │",
        "│   │       │",
        "│ · │ 4   · │",
        "└───┴───────┘",
    ]
    assert "Grade: beginner" in lines[6]
    assert "only fit" in lines[6]


def test_check_marks_where_two_answers_differ():
    output = run_command("check", "3x2:2a1a2_1", status=1).stdout
    assert output.count("*") == 1 + 2 * 4
    assert "1*" not in output
    assert "Moving the 2 at row 1, column 1 to" in output


@pytest.mark.parametrize("board", ["3x2:2a1a2_1", "? . 1\n. 2 1\n1 1 1"])
def test_check_outputs_corrected_board(board):
    link = run_command("check", board, status=1).stdout.split()[-1]
    (record,) = read_records("check", board, status=1)
    repair, rows = record["cure"], record["rows"]
    (y, x), (v, u) = repair["from"], repair["to"]
    rows[v][u], rows[y][x] = rows[y][x], 0
    assert (repair["rows"], repair["url"]) == (rows, link)
    assert len(oracles.find_answers(rows)) == 1
    assert [repaired["rows"] for repaired in read_records("check", link)] == [rows]


def test_check_reports_that_no_single_move_works():
    assert "No move of a single clue" in run_command("check", TWICE_AMBIGUOUS, status=1).stdout
    assert "cure" not in read_records("check", TWICE_AMBIGUOUS, status=1)[0]


def format_single_clue_board(side):
    return json.dumps(
        [["?" if x == y == side // 2 else 0 for x in range(side)] for y in range(side)]
    )


@pytest.mark.parametrize(("side", "grade"), [(24, "medium"), (64, "ungraded")])
def test_open_board_of_one_clue_is_proved(side, grade):
    (record,) = read_records("check", "-", stdin=format_single_clue_board(side))
    assert (record["rooms"], record["grade"]) == ([[0, 0, side, side]], grade)


@pytest.mark.parametrize("side", [10, 64])
def test_open_board_of_one_clue_is_explained(side):
    assert (
        f"{side} × {side}"
        in run_command("explain", "-", stdin=format_single_clue_board(side)).stdout
    )


def test_check_continues_after_error_and_prints_summary():
    sources = [FOUR_ROOMS, "missing.txt", AMBIGUOUS, "2x2:3c"]
    assert [record["verdict"] for record in read_records("check", *sources, status=2)] == [
        "one",
        "many",
        "none",
    ]
    result = run_command("check", *sources, status=2)
    assert "missing.txt: No such file" in result.stderr
    assert result.stdout.endswith(
        "4 boards: 1 with one answer, 1 with several answers, 1 with no answer, "
        "0 undecided, 1 unreadable\n"
    )


def test_file_that_is_not_utf8_is_refused_with_its_cause(tmp_path):
    path = write_file(tmp_path / "a.txt", "Zoë\n2 . .\n. 4 .".encode("latin-1"))
    assert "a.txt:1: this is not UTF-8" in run_command("check", path, status=2).stderr


def test_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(2**34)
    assert "limit of 64 MB" in run_command("check", file.name, status=2).stderr


def test_explain_reports_steps_search_and_ambiguity():
    assert run_command("explain", FOUR_ROOMS).stdout.count("Only fit: The ") == 4
    assert "A search gives the other rooms" in run_command("explain", BEYOND).stdout
    assert "several answers" in run_command("explain", AMBIGUOUS, status=1).stderr


@pytest.mark.parametrize("format_", ["grid", "url", "tatham", "json"])
def test_generated_boards_survive_each_format(format_):
    options = ["generate", "--size", "12x5", "--count", "4", "--seed", "s", "--jobs", "1"]
    text = run_command(*options, "--format", format_).stdout
    converted = run_command("convert", "-", "--format", format_, stdin=text).stdout
    assert read_records("check", "-", stdin=converted) == read_records(*options)


@pytest.mark.parametrize("title", ["3 4", '"Quoted"', "Ends;"])
def test_titles_and_authors_survive_conversion(title):
    line = json.dumps({"rows": [[1]], "title": title, "author": "Zoë"})
    grid = run_command("convert", "-", "--format", "grid", stdin=line).stdout
    (record,) = read_records("convert", "-", stdin=grid)
    assert (record["title"], record["author"]) == (title, "Zoë")


def test_workers_do_not_change_the_boards():
    options = ["generate", "--size", "5x5", "--count", "300", "--seed", "s", "--jobs"]
    with start_command(*options, "3", stdout=subprocess.PIPE) as process:
        assert process.stdout.read() == run_command(*options, "1").stdout


def test_without_a_seed_each_run_differs():
    assert (
        run_command("generate", "--size", "9x9").stdout
        != run_command("generate", "--size", "9x9").stdout
    )
