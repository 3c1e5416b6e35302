import json
import re

import pdfplumber
import pytest
from PIL import Image
from pypdf import PdfReader

import paper
import shikaku_press
from paper import assert_contents, generate_boards, load_shell_blocks
from shikaku_press.book import preflight
from shikaku_press.book.layout import Box, Layout
from shikaku_press.book.sections import find_given_sections
from shikaku_press.config.presets import Style
from shikaku_press.puzzle.board import Board
from support import run_command, write_file


def generate_two_grades(each):
    return [
        b
        for grade in ("beginner", "medium")
        for b in generate_boards("7x7", each, "--grade", grade)
    ]


@pytest.mark.parametrize(("count", "gutter"), [(21, 0.375), (125, 0.5)])
def test_paperback_has_mirrored_margins_and_no_metadata(book, count, gutter):
    file = book(generate_boards("7x7", count, "--grade", "easy"), "--preset", "kdp-6x9")
    reader = PdfReader(file)
    pages = len(reader.pages)
    assert pages % 2 == 0
    assert f"{pages} pages" in book.stderr
    assert f"spine {pages * 0.002252:.3f} in" in book.stderr
    assert (reader.metadata, reader.xmp_metadata, reader.outline) == (None, None, [])
    assert not any(page.annotations for page in reader.pages)
    with pdfplumber.open(file) as document:
        (left,), (right,) = (
            paper.read_boards(document.pages[9]),
            paper.read_boards(document.pages[10]),
        )
    assert 432 - left.box[2] == pytest.approx(right.box[0], abs=0.1)
    assert right.box[0] == pytest.approx(72 * (gutter + 0.25), abs=2)


def test_too_few_pages_are_rejected(book):
    book(generate_boards("6x6", 2, "--grade", "easy"), "--preset", "kdp-6x9", status=2)
    assert "invalid page count 8: KDP requires an even count from 24 to 828" in book.stderr


def test_markdown_parts_are_placed_and_listed(book, tmp_path):
    pages = {
        "--title-page": "# My Own Title",
        "--imprint": "Printed on a kitchen table.",
        "--front-matter": "For Ann\n[[page break]]\n# Preface\n\nFirst.\n[[page break]]\nSecond."
        "\n[[page break]]\n# Thanks",
        "--back-matter": "# Also by Q & A\n\nMore.",
    }
    options = ["--copyright", "2027 Ann", "--isbn", "ISBN 0-306-40615-2", "--paper-colour", "cream"]
    for option, text in pages.items():
        options += [option, write_file(tmp_path / f"{option[2:]}.md", text)]
    boards = generate_two_grades(8)
    with pdfplumber.open(book(boards, "--preset", "kdp-5x8", *options)) as document:
        puzzles, _ = assert_contents(document, boards)
        texts = list(map(paper.extract_text, document.pages))
        (dedication,) = document.pages[2].search("For Ann")
    assert f"spine {len(texts) * 0.0025:.3f} in" in book.stderr
    assert texts[0] == "My Own Title"
    assert texts[1].endswith("© 2027 Ann\nISBN 978-0-306-40615-7\nPrinted on a kitchen table.")
    assert texts[2:7] == ["For Ann", "", "Preface\nFirst.\n5", "Second.\n6", "Thanks\n7"]
    assert texts[7].startswith("Contents\nPreface 5\nThanks 7\nHow to play")
    assert all("Italic" in char["fontname"] for char in dedication["chars"])
    assert abs(dedication["x0"] + dedication["x1"] - 360) < 12
    assert dedication["top"] > 150
    back = int(re.search(r"Also by Q & A (\d+)", texts[7])[1])
    assert back % 2 == 1
    assert texts[back - 1].startswith("Also by Q & A\nMore.")
    for first, grade, technique in [(0, "Beginner", "Only fit"), (8, "Medium", "Sole reach")]:
        opener = puzzles[first].page - 1
        assert opener % 2 == 1
        assert re.match(f"{grade}\n.*\nA tip: {technique}", texts[opener - 1])
        for printed in puzzles[first : first + 8]:
            assert grade in texts[printed.page - 1].partition("\n")[0]


def test_parallel_preflight_reports_page_of_violation(book, tmp_path, monkeypatch):
    monkeypatch.setattr(preflight, "PAGES_PER_TASK", 7)
    back = write_file(tmp_path / "back.md", '<p style="font-size: 6pt">Small print</p>')
    options = "--preset", "kdp-6x9", "--back-matter", back, "-j", 2
    book(generate_two_grades(8), *options, status=2)
    assert "page 27: it has text smaller than 7 pt" in book.stderr


def test_image_keeps_its_dpi_and_low_dpi_is_rejected(book, tmp_path):
    front = write_file(tmp_path / "front.md", "![A logo](logo.png)")
    options = ["--preset", "kdp-6x9", "--front-matter", front]
    Image.new("L", (300, 300)).save(tmp_path / "logo.png", dpi=(300, 300))
    with pdfplumber.open(book(generate_two_grades(8), *options)) as document:
        assert document.pages[2].images[0]["width"] == pytest.approx(72)
    Image.new("L", (300, 300)).save(tmp_path / "logo.png")
    book(generate_two_grades(8), *options, status=2)
    assert re.search("page 3.*dpi", book.stderr)


@pytest.mark.parametrize(
    ("grades", "sections"),
    [
        ("eeemmm", "e1 m4"),
        ("eheemmm", "e1 m5"),
        ("eeembm", "e1 m4"),
        ("heemmm", "e1 m4"),
        ("eeemmh", "e1 m4"),
        ("mmmeee", ""),
        ("emhemh", ""),
    ],
)
def test_outlier_starts_no_section_in_given_order(grades, sections):
    names = {grade[0]: grade for grade in ("beginner", "easy", "medium", "hard")}
    actual = find_given_sections([names[letter] for letter in grades])
    assert " ".join(f"{each.grade[0]}{each.numbers[0]}" for each in actual) == sections


@pytest.mark.parametrize("grades", ["eeem mmmm", "eeee emmm", "eeee hmmm"])
def test_outlier_at_file_boundary_moves_no_section(tmp_path, grades):
    boards = {
        grade[0]: iter(generate_boards("7x7", 5, "--grade", grade)) for grade in paper.GRADES[1:4]
    }
    files = [
        write_file(
            tmp_path / f"{at}.txt", "\n".join(json.dumps(next(boards[one])) for one in letters)
        )
        for at, letters in enumerate(grades.split())
    ]
    run_command("book", *files, "--order", "given", "-o", tmp_path / "book.pdf")
    contents = PdfReader(tmp_path / "book.pdf").pages[1].extract_text()
    assert re.findall(r"puzzles (\d)–(\d)", contents) == [("1", "4"), ("5", "8")]


def test_clue_length_does_not_change_boards_per_page():
    """Two of these fit with cells of 26.5 pt, which hold one digit of 18 pt but not two."""
    style = Style().to_large_print()
    layout = Layout(style, style.answers, Box(0, 0, 400, 555), lambda *_: (0, 0))
    short = Board.from_rows([[5, 0, 0, 0, 0, 0, 0, 0, 0, 5]] * 10)
    long = Board.from_rows([[10, 0, 0, 0, 0, 0, 0, 0, 0, 0]] * 10)
    pages = [layout.fill_next_page([(1, short), (2, other)]) for other in (short, long)]
    assert list(map(len, pages)) == [1, 1]


def test_manual_series_has_no_repeats_and_correction_changes_two_pages(tmp_path, monkeypatch):
    """As in the manual, but with 16 puzzles to a volume in place of 200."""
    monkeypatch.chdir(tmp_path)
    smaller = {"count 150": "count 12", "count 200": "count 16", "skip 200": "skip 16"}
    smaller |= {"skip 400": "skip 32", "10x10": "7x7", "replace 52": "replace 6"}
    boards, first, rest, large, spare, second = load_shell_blocks("docs/books.md", smaller)
    boards(), first(), rest(), large()

    def read_volume(name):
        with pdfplumber.open(name) as document:
            puzzles, answers = paper.read_puzzles_and_answers(document)
            return puzzles, answers, list(map(paper.extract_text, document.pages))

    volumes = [read_volume(f"{name}.pdf") for name in ("one", "two", "three")]
    assert len({json.dumps(printed.rows) for puzzles, _, _ in volumes for printed in puzzles}) == 48
    assert [printed.rows for printed in read_volume("one-large.pdf")[0]] == [
        printed.rows for printed in volumes[0][0]
    ]
    for name, width, height in [("three", 6, 9), ("one-large", 8.5, 11)]:
        spine = len(PdfReader(f"{name}.pdf").pages) * 0.002252
        box = PdfReader(f"{name}-cover.pdf").pages[0].mediabox
        expected_size = (2 * width + spine + 0.25, height + 0.25)
        assert (box.width / 72, box.height / 72) == pytest.approx(expected_size, abs=0.001)

    for puzzles, _, _ in volumes:
        ratings = [
            shikaku_press.check(Board.from_rows(each.rows)).puzzle.rating for each in puzzles
        ]
        keys = [(paper.GRADES.index(rating.grade), rating.score) for rating in ratings]
        assert keys == sorted(keys)

    spare(), second()
    (puzzles, answers, before), after = volumes[0], read_volume("one.pdf")[2]
    changed = [
        page for page, pair in enumerate(zip(before, after, strict=True), 1) if len(set(pair)) > 1
    ]
    assert changed == [2, puzzles[5].page, answers[5].page]  # page 2 names the edition


def test_replacement_has_same_grade_and_closest_score(book, tmp_path):
    boards = sorted(generate_boards("7x7", 9, "--grade", "medium"), key=lambda each: each["score"])
    used, spares = boards[::4], [*generate_boards("7x7", 2, "--grade", "easy"), *boards]
    source = write_file(tmp_path / "spare.txt", "\n".join(map(json.dumps, spares)))
    with pdfplumber.open(book(used, "--replace", f"3={source}")) as document:
        rows = [printed.rows for printed in paper.read_puzzles_and_answers(document)[0]]
    assert rows[:2] == [board["rows"] for board in used[:2]]
    (replacement,) = (board for board in boards if board["rows"] == rows[2])
    assert replacement not in used
    assert replacement["score"] == boards[7]["score"]
