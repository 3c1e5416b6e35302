import re

import pytest

import oracles
from shikaku_press import read
from support import ROOT, read_records, run_command, write_file

ON_ONE_CORE = ["generate", "--jobs", 1, "--seed", "s"]


def test_file_of_patterns_gives_one_board_of_each():
    boards = read_records(*ON_ONE_CORE, "--pattern", ROOT / "content/patterns/pictures.txt")
    assert len({board["title"] for board in boards}) == len(boards) == 12


def test_pattern_may_be_a_link():
    (board,) = read_records(*ON_ONE_CORE, "--pattern", "https://puzz.link/p?shikaku/3/2/.i4g")
    assert board["rows"] == [[2, 0, 0], [0, 4, 0]]


def test_exclude_rejects_rotated_boards(tmp_path):
    volume = [*ON_ONE_CORE, "--size", "4x3", "--symmetry", "none", "--count", 12]
    first = read_records(*volume)
    turned = [list(zip(*board["rows"][::-1], strict=True)) for board in first]
    write_file(
        tmp_path / "1.json",
        "\n".join(str(rows).replace("(", "[").replace(")", "]") for rows in turned),
    )
    second = run_command(*volume, "--exclude", tmp_path / "1.json").stdout
    write_file(tmp_path / "2.txt", second)
    third = read_records(*volume, "--exclude", tmp_path / "1.json", "--exclude", tmp_path / "2.txt")
    boards = [board["rows"] for board in first + third] + [board.rows for board in read(second)]
    assert len(set(map(oracles.get_transforms, boards))) == 36


def test_missing_file_to_exclude_is_an_error(tmp_path):
    result = run_command(
        *ON_ONE_CORE, "--size", "7x7", "--exclude", tmp_path / "gone.txt", status=2
    )
    assert "gone.txt" in result.stderr
    assert not result.stdout


def test_joined_runs_read_as_their_boards():
    grids = run_command(*ON_ONE_CORE, "--size", "5x5", "--count", 2).stdout
    assert [board.size for board in read(grids + grids)] == ["5×5"] * 4


def test_incomplete_run_keeps_boards_and_suggests_working_option():
    request = [*ON_ONE_CORE, "--size", "6x6", "--areas", "6,12,18,24,30", "--count", 112]
    result = run_command(*request, status=2)
    found = re.search(r"only (\d+) of 112 .* It works with --symmetry none$", result.stderr)
    assert len(read(result.stdout)) == int(found[1])
    assert len(read_records(*request, "--symmetry", "none")) == 112


def test_grid_output_keeps_pattern_title_and_author():
    pattern = "title: Corners\nauthor: Zoë\n? . . . ?\n. . . . .\n. . ? . .\n. . . . .\n? . . . ?"
    output = run_command(
        "generate", "--pattern", "-", "--seed", 1, "--jobs", 1, stdin=pattern
    ).stdout
    assert output.startswith("# title: Corners\n# author: Zoë\n")


@pytest.mark.parametrize("restriction", [["--areas", "3,6,9,12"], ["--factors", "3"]])
def test_impossible_size_names_nearest_working_size(restriction):
    result = run_command(*ON_ONE_CORE, "--size", "7x7", *restriction, status=2)
    assert result.stderr.endswith("It works with --size 7x6\n")
    assert not result.stdout
    (board,) = read_records(*ON_ONE_CORE, "--size", "7x6", *restriction)
    assert all(3 in room[2:] or 6 in room[2:] for room in board["rooms"])


def test_fill_adds_clues_to_pattern():
    (board,) = read_records(*ON_ONE_CORE, "--pattern", "6x6:n12u", "--fill")
    assert board["rows"][2][2] == 12
    assert sum(map(sum, board["rows"])) == 36
