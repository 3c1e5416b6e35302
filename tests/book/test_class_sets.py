import json
import re

import pdfplumber
import pytest
from pypdf import PdfReader

import oracles
import paper
from paper import GRADES, generate_boards
from support import ROOT, read_tree, run_command, write_file

NAMES = ["Ada Lovelace", "Zoë <b>O'Neil", "Sam", "Sam"]


def test_class_set_has_balanced_sheets_and_separate_key(book, tmp_path):
    boards = [
        board for grade in GRADES[:3] for board in generate_boards("7x7", 4, "--grade", grade)
    ]
    names = write_file(tmp_path / "class.txt", "\n".join(NAMES))
    file = book([boards[0], *boards], "--names", names, "--key", tmp_path / "key.pdf")
    unassigned = {str(board["rows"]): board for board in boards}
    sheets = []
    with pdfplumber.open(file) as document:
        for name, page in zip(NAMES, document.pages, strict=True):
            assert name in paper.extract_text(page).splitlines()
            assert "answer" not in paper.extract_text(page).lower()
            assert not any(printed.rooms for printed in paper.read_boards(page))
            sheets.append(
                [unassigned.pop(str(printed.rows)) for printed in paper.read_boards(page)]
            )
    assert [[board["grade"] for board in sheet] for sheet in sheets] == [GRADES[:3]] * 4
    totals = [sum(board["score"] for board in sheet) for sheet in sheets]
    scores = [sorted(board["score"] for board in boards[index : index + 4]) for index in (0, 4, 8)]
    assert max(totals) - min(totals) <= max(each[-1] - each[0] for each in scores)
    assert "4 pupils, from Ada Lovelace to Sam, with 3 puzzles each; 1 board left" in book.stderr

    with pdfplumber.open(tmp_path / "key.pdf") as document:
        (page,) = document.pages
        labels = re.findall(r"(\S+), puzzle (\d+)", paper.extract_text(page))
        answers = [printed.rooms for printed in paper.read_boards(page)]
    assert labels == [(NAMES[index // 3].split()[-1], str(index + 1)) for index in range(12)]
    assigned = [board for sheet in sheets for board in sheet]
    assert answers == [set(map(oracles.get_cells, board["rooms"])) for board in assigned]


def test_booklet_with_separate_key_has_no_answer_references(book, tmp_path):
    with pdfplumber.open(
        book(generate_boards("6x6", 2), "--key", tmp_path / "key.pdf")
    ) as document:
        assert len(document.pages) == 3
        assert not re.search("Answer|answers", "".join(map(paper.extract_text, document.pages)))


def test_name_columns_option_prints_no_other_column(book, tmp_path):
    names = write_file(tmp_path / "class.csv", "Class 4B\nKing,Ada,dyslexia\nKing,Ada,glasses\n")
    file = book(generate_boards("6x6", 2), "--names", names, "--name-columns", "2,1")
    with pdfplumber.open(file) as document:
        texts = list(map(paper.extract_text, document.pages))
    assert all("Ada King" in text.splitlines() for text in texts[:2])
    assert not re.search("dyslexia|glasses", "".join(texts))
    assert "class.csv:1: skipped 'Class 4B'" in book.stderr
    assert "2 pupils are named 'Ada King' (lines 2, 3)" in book.stderr


@pytest.fixture
def group_files(tmp_path, monkeypatch):
    """Write a class list and two sources in the working directory. Return the sources' boards."""
    monkeypatch.chdir(tmp_path)
    write_file(tmp_path / "class.csv", "Name,Level\nAda,Red\nBen,blue\nCy,red\nDev,Green\n")
    boards = {}
    for grade, count in [("easy", 7), ("hard", 3)]:
        boards[grade] = [
            board | {"title": f"{grade} one"}
            for board in generate_boards("7x7", count, "--grade", grade)
        ]
        write_file(tmp_path / f"{grade}.txt", "\n".join(map(json.dumps, boards[grade])))
    return boards


GROUP_COMMAND = "book -o sheets.pdf --key key.pdf --names class.csv --group-column level"
GROUPS = "--group red=easy.txt --group BLUE=hard.txt --group green=easy.txt"


@pytest.mark.parametrize("options", [[], ["--templates", ROOT / "tests/fixtures/theme-0.2"]])
def test_groups_get_distinct_boards_from_their_sources_without_labels(group_files, options):
    result = run_command(*GROUP_COMMAND.split(), *GROUPS.split(), *options)
    assert "with 2 puzzles each; 2 boards left over" in result.stderr
    grades = {str(each["rows"]): grade for grade, boards in group_files.items() for each in boards}
    with pdfplumber.open("sheets.pdf") as document:
        sheets = [[each.rows for each in paper.read_boards(page)] for page in document.pages]
        texts = list(map(paper.extract_text, document.pages))
    assert [text.splitlines()[1] for text in texts] == ["Ada", "Ben", "Cy", "Dev"]
    assert [[grades.pop(str(rows)) for rows in sheet] for sheet in sheets] == [
        [grade] * 2 for grade in ("easy", "hard", "easy", "easy")
    ]
    visible_text = "".join(texts) + str(PdfReader("sheets.pdf").outline)
    assert not re.search(r"(?i)\b(easy|hard|red|blue|green)\b", visible_text)
    with pdfplumber.open("key.pdf") as key:
        answers = [each.rows for page in key.pages for each in paper.read_boards(page)]
    assert answers == [*sheet for sheet in sheets]


@pytest.mark.parametrize(
    ("options", "class_list", "expected_message"),
    [
        ("--group red=easy.txt", None, "Ben is in the group 'blue', which has no source"),
        (GROUPS, "Name,Level\nAda,red\nBen,\n", "class.csv:3: Ben has no group"),
        (GROUPS, "Name,Age\nAda,7\n", "--group-column 'level' matches 0 columns"),
        (GROUPS, "Name,Level\n" + "Sam,blue\n" * 4, "'blue' needs at least 4 different boards"),
        (f"{GROUPS} --name-columns 1,2", None, "--group-column is also a name column"),
        (f"{GROUPS} --count 3", None, "--count must be at least 4"),
        (f"{GROUPS} easy.txt", None, "no pupil would get easy.txt"),
        ("--group red", None, "expected a value, then =, then a SOURCE"),
        ("easy.txt", None, "requires a source for each group"),
    ],
)
def test_invalid_groups_write_nothing(group_files, tmp_path, options, class_list, expected_message):
    if class_list:
        write_file(tmp_path / "class.csv", class_list)
    expected_files = read_tree(tmp_path)
    result = run_command(*GROUP_COMMAND.split(), *options.split(), status=2)
    assert expected_message in result.stderr
    assert read_tree(tmp_path) == expected_files


@pytest.mark.parametrize(
    ("options", "sign"), [("--paper letter", "×"), ("--language de", "·"), ("--large-print", "×")]
)
def test_key_shows_every_product_in_notation_of_language(book, tmp_path, options, sign):
    count = 2 if "large" in options else 8
    boards, key_path = generate_boards("10x10", count), tmp_path / "key.pdf"
    file = book(boards, "--preset", "worksheet", "--key", key_path, *options.split())
    if "large" not in options:
        assert f"3 {sign} 2 = 6" in " ".join(PdfReader(file).pages[0].extract_text().split())
    with pdfplumber.open(key_path) as key:
        answers = [answer for page in key.pages for answer in paper.read_boards(page)]
    assert len(answers) == count
    for answer in answers:
        for room in answer.rooms:
            (cell,) = room & answer.products.keys()
            width, height = len({x for _, x in room}), len({y for y, _ in room})
            assert answer.products[cell] == f"{width}{sign}{height}"


def test_long_name_among_short_ones_does_not_overlap_boards(book, tmp_path):
    names = ["Ada", "Ben", "Wilhelmina " * 8 + "End", "Eve"]
    file = book(
        generate_boards("10x10", 4), "--names", write_file(tmp_path / "c.txt", "\n".join(names))
    )
    with pdfplumber.open(file) as document:
        bottoms = [page.search("Cut each grid")[0]["bottom"] for page in document.pages[:4]]
        tops = [paper.read_boards(page)[0].box[1] for page in document.pages[:4]]
    assert bottoms[2] > bottoms[0] + 15
    assert tops[2] > tops[0] + 10
    assert all(top > bottom for top, bottom in zip(tops, bottoms, strict=True))
