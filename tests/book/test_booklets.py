"""The layout and content of booklets, by preset and option."""

import re
from io import BytesIO

import pdfplumber
import pytest
from PIL import ImageChops
from pypdf import PdfReader

import oracles
import paper
from paper import A4, LETTER, assert_contents, generate_boards
from shikaku_press.book import pdf_renderer
from shikaku_press.book.layout import BoardPicture, create_drawing_style
from shikaku_press.config.presets import Style
from shikaku_press.formats.tatham import parse_game_id
from shikaku_press.graphics.svg import draw_board
from shikaku_press.puzzle.verdict import Puzzle
from shikaku_press.theme.environment import Theme
from shikaku_press.util.urls import create_data_uri
from support import (
    AMBIGUOUS,
    ANY_AREA,
    FOUR_ROOMS,
    MARKUP_TEXT,
    read_records,
    read_tree,
    run_command,
    write_file,
)


@pytest.mark.parametrize(
    ("options", "size", "smallest_type", "thinnest_line"),
    [
        ("--preset a4", A4, 7, 0.5),
        ("--preset letter --per-page 6", LETTER, 7, 0.5),
        ("--preset large-print", A4, 18, 1),
        ("--large-print --paper letter --per-page 2 --sections", LETTER, 18, 1),
        ("--preset worksheet --paper letter", LETTER, 7, 0.75),
        ("--preset tablet", (446.46, 595.28), 7, 0.75),
        ("--trim 105x148mm", (297.64, 419.53), 7, 0.75),
        ("--preset kdp-6x9", (432, 648), 7, 0.75),
        ("--preset kdp-8.25x6", (594, 432), 7, 0.75),
        ("--preset kdp-7x10 --large-print", (504, 720), 18, 1),
    ],
)
def test_preset_prints_every_board_above_minimum_sizes(
    book, options, size, smallest_type, thinnest_line
):
    boards = generate_boards("11x6", 4) + generate_boards("7x7", 11 if "kdp" in options else 3)
    file = book(boards, *options.split())
    with pdfplumber.open(file) as document:
        assert_contents(document, boards)
        for page in document.pages:
            assert (page.width, page.height) == pytest.approx(size, abs=0.01)
            assert all(char["size"] > smallest_type - 0.01 for char in page.chars)
            assert all(line["linewidth"] > thinnest_line - 0.01 for line in page.lines)
    fonts = PdfReader(file).pages[0]["/Resources"]["/Font"].values()
    for font in fonts:
        descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
        assert "/FontFile2" in descriptor
        assert re.search("Atkinson|Fraunces", descriptor["/FontName"])
    assert fonts


def test_mixed_sizes_are_legible_after_long_front_matter(book, tmp_path):
    boards = (
        generate_boards("5x5", 3)
        + generate_boards("20x20")
        + generate_boards("40x16")
        + read_records("check", "-", stdin=ANY_AREA)
    )
    front = write_file(
        tmp_path / "front.md", "# Preface\n\n## Answers\n\n## Puzzle 1\n\n" + "Some words.\n\n" * 70
    )
    with pdfplumber.open(book(boards, "--per-page", 4, "--front-matter", front)) as document:
        assert_contents(document, boards)
        assert "Preface" in paper.extract_text(document.pages[1])
        assert min(char["size"] for page in document.pages for char in page.chars) >= 7


def test_oversized_board_is_rejected_by_name(book):
    book(
        [*generate_boards("5x5"), generate_boards("24x24")[0] | {"title": "Giant"}],
        "--preset",
        "large-print",
        status=2,
    )
    assert "standard input:2: the 24×24 board (Giant) cannot be printed legibly" in book.stderr


def test_ambiguous_board_is_rejected(book):
    book(read_records("check", FOUR_ROOMS, AMBIGUOUS, status=1), status=1)
    assert "standard input:2: several answers" in book.stderr


def test_worksheet_has_name_line_ruled_lines_and_products(book):
    with pdfplumber.open(book(generate_boards("10x10", 3), "--preset", "worksheet")) as document:
        puzzles, answers = paper.read_puzzles_and_answers(document)
        assert min(printed.cell for printed in puzzles) >= 72 / 2.54
        for printed in puzzles:
            assert re.search(
                "Name Date\nCut each grid", paper.extract_text(document.pages[printed.page - 1])
            )
        lines = [rule for rule in document.pages[0].rects if 100 < rule["width"] < 250]
        beside = [rule for rule in lines if puzzles[0].box[1] < rule["top"] < puzzles[0].box[3]]
        assert len(beside) >= 8
        assert max(rule["x1"] for rule in beside) < puzzles[0].box[0]
        assert puzzles[0].box[2] > A4[0] - 43
    assert len(answers) == 3
    for printed in answers:
        for room in printed.rooms:
            width, height = len({x for _, x in room}), len({y for y, _ in room})
            assert [printed.products[cell] for cell in room & printed.products.keys()] == [
                f"{width}×{height}"
            ]


@pytest.mark.parametrize(("name", "size"), [("a4", A4), ("letter", LETTER)])
def test_folded_booklet_is_imposed(book, name, size):
    with pdfplumber.open(
        book(generate_boards("6x6", 3), "--preset", "folded", "--paper", name)
    ) as document:
        folios = []
        for side in document.pages:
            assert (side.height, side.width) == pytest.approx(size, abs=0.01)
            for left in (0, side.width / 2):
                foot = side.crop((left, side.height - 45, left + side.width / 2, side.height))
                folios.append(foot.extract_text())
        assert (
            "Shikaku"
            in document.pages[0].crop((side.width / 2, 0, side.width, side.height)).extract_text()
        )
    assert folios == ["", "", "", "7", "6", "3", "4", "5"]  # 8 is blank; 1 and 2 bear no number


def test_a4_is_tagged_with_bookmarks_and_links(book):
    reader = PdfReader(book(generate_boards("6x6", 3), "--preset", "a4"))
    assert "/StructTreeRoot" in reader.root_object
    assert "Answers" in str(reader.outline)
    link = reader.pages[2].annotations[0].get_object()
    assert reader.get_destination_page_number(reader.named_destinations[link["/Dest"]]) == 4


def test_special_characters_are_printed_literally(book):
    boards = [generate_boards("6x6")[0] | {"title": "Łódź <i>", "author": "O'Setter"}]
    with pdfplumber.open(book(boards, "--title", MARKUP_TEXT)) as document:
        assert MARKUP_TEXT in paper.extract_text(document.pages[0]).replace("\n", " ")
        assert document.metadata["Title"] == MARKUP_TEXT
        assert "Łódź <i>, by O'Setter" in paper.extract_text(document.pages[2]).replace("\n", " ")


@pytest.mark.parametrize("per_page", [2, 4])
def test_long_credit_does_not_overlap_boards(book, per_page):
    boards = [
        board | {"title": "Many Words " * 18, "author": "W" * 60}
        for board in generate_boards("8x8", 4)
    ]
    with pdfplumber.open(book(boards, "--per-page", per_page, "--title", "Long " * 40)) as document:
        assert_contents(document, boards)


def test_long_worksheet_title_does_not_overlap_boards(book):
    boards = generate_boards("8x8", 2)
    with pdfplumber.open(
        book(boards, "--preset", "worksheet", "--title", "LONG Words " * 18)
    ) as document:
        assert_contents(document, boards)


def test_single_board_fills_page_width(book):
    with pdfplumber.open(book(generate_boards("20x20"), "--preset", "letter")) as document:
        (puzzle,), _ = paper.read_puzzles_and_answers(document)
    assert puzzle.box[2] - puzzle.box[0] > 612 - 2 * 43


def test_board_is_rotated_only_when_needed(book):
    (narrow,), (wide,) = generate_boards("12x6"), generate_boards("21x6")
    file = book([narrow, wide], "--large-print", "--order", "given")
    with pdfplumber.open(file) as document:
        puzzles, answers = paper.read_puzzles_and_answers(document)
    turned = [[wide["rows"][5 - x][y] for x in range(6)] for y in range(21)]
    assert [printed.rows for printed in puzzles + answers] == [narrow["rows"], turned] * 2
    rooms = [oracles.get_cells(room) for room in wide["rooms"]]
    assert answers[1].rooms == {frozenset((x, 5 - y) for y, x in room) for room in rooms}


def test_painted_board_matches_rendered_svg():
    puzzle = Puzzle(parse_game_id("4x4:a6d4d2a4b"))
    pen = create_drawing_style(Style(), 40, tinted=True, products=True)
    svg = create_data_uri("image/svg+xml", draw_board(puzzle, puzzle.rooms, style=pen).encode())
    html = f'<img src="board:0"><img src="{svg}">'
    html += "<style>body { margin: 0 } img { display: block; break-after: page }</style>"
    with pdf_renderer.PdfRenderer(Theme.load()) as renderer:
        data = renderer.layout_html(
            html, {"board:0": BoardPicture(puzzle, puzzle.rooms, pen)}
        ).write_pdf()
    with pdfplumber.open(BytesIO(data)) as document:
        painted, drawn = (page.to_image(100).original for page in document.pages)
    assert len(painted.getcolors()) > 4
    assert max(high for _, high in ImageChops.difference(painted, drawn).getextrema()) < 3


def test_override_with_extra_page_keeps_references_correct(book, tmp_path):
    extra = '{% include "bundled/print/cover.html" %}<section>For {{ booklet.author }}</section>'
    write_file(tmp_path / "own/print/cover.html", extra)
    write_file(
        tmp_path / "own/print/booklet.css",
        '{% include "bundled/print/booklet.css" %}'
        ".head { font-size: 60pt } .caption h3 { font-size: 30pt }",
    )
    boards = generate_boards("7x7", 4)
    file = book(boards, "--templates", tmp_path / "own", "--author", "Ann", "--per-page", 4)
    with pdfplumber.open(file) as document:
        assert_contents(document, boards)
        assert paper.extract_text(document.pages[1]).startswith("For Ann")


def test_override_that_breaks_references_is_rejected(book, tmp_path):
    write_file(
        tmp_path / "own/print/puzzles.html",
        "{% if part.continues %}!<section>!</section>{% endif %}",
    )
    book(generate_boards("7x7", 4), "--templates", tmp_path / "own", status=2)
    assert "would make the page references wrong" in book.stderr


def test_custom_translation_and_accent_are_used(book, tmp_path):
    write_file(tmp_path / "own/languages/eo.po", 'msgid "How to play"\nmsgstr "Kiel <b>ludi"\n')
    file = book(
        generate_boards("5x5"),
        "--templates",
        tmp_path / "own",
        "--language",
        "eo",
        "--accent",
        "#00f",
    )
    assert PdfReader(file).root_object["/Lang"] == "eo"
    with pdfplumber.open(file) as document:
        assert paper.extract_text(document.pages[1]).startswith("Kiel <b>ludi")
        assert document.pages[1].search("Kiel")[0]["chars"][0]["non_stroking_color"] == (0, 0, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o in.pdf", "in.pdf would overwrite an input"),
        ("-o link.pdf", "would overwrite an input"),
        ("-o a.pdf --key in.pdf", "in.pdf would overwrite an input"),
        ("-o a.pdf --preset kdp-6x9 --cover ./in.pdf", "in.pdf would overwrite"),
        ("-o names.pdf --names names.pdf", "would overwrite an input"),
        ("-o a.pdf --key ./a.pdf", "--output and --key are both a.pdf"),
        ("-o a.pdf --cover b.pdf", "cover requires a paperback"),
        ("-o a.pdf --isbn 9780306406158", "--isbn: 9780306406158 has a wrong digit"),
        ("-o a.pdf --trim 6x9", "--trim: expected a width and a height with a unit"),
        ("-o a.pdf --trim 6x9mm", "too small: each side must be from 100"),
        ("-o a.pdf --trim 6x9in --spine 12", "--spine: expected a positive length with a unit"),
        ("-o a.pdf --trim 6x9in --preset folded", "remove the preset folded"),
        ("-o a.pdf --trim 6x9in --paper a4", "cannot be on a4 paper"),
        ("-o a.pdf --pdfx", "pdfx requires a paperback"),
        ("-o a.pdf --preset tablet --names names.pdf", "names requires a worksheet"),
        ("-o a.pdf --replace 2=in.pdf", "numbered from 1 to 1"),
        ("-o a.pdf --replace 1=in.pdf", "no unused 4×4 board of grade beginner"),
        ("-o a.pdf --isbn soon", "--isbn: soon is not an ISBN"),
        ("-o a.pdf --language eo", "no translation for this language"),
        ("-o a.pdf --templates .", "no booklet files found"),
        ("-o a.pdf --count 2", "--count and --skip need 2"),
        ("-o a.pdf --names names.pdf", "at least 2 different boards"),
    ],
)
def test_invalid_option_writes_nothing(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    write_file(tmp_path / "in.pdf", FOUR_ROOMS)
    write_file(tmp_path / "names.pdf", "Ada\nBen\n")
    (tmp_path / "link.pdf").symlink_to("in.pdf")
    before = read_tree(tmp_path)
    assert message in run_command("book", "in.pdf", *options.split(), status=2).stderr
    assert read_tree(tmp_path) == before


def test_tablet_has_stylus_sized_links_at_top_of_each_page(book):
    file = book(generate_boards("6x6", 2), "--preset", "tablet")
    reader = PdfReader(file)
    targets = []
    for page in reader.pages[3:]:
        assert page.mediabox.width / page.mediabox.height == pytest.approx(3 / 4)
        links = [annotation.get_object() for annotation in page.annotations]
        for left, bottom, right, top in (link["/Rect"] for link in links):
            assert min(right - left, top - bottom) >= 72 / 2.54
            assert bottom > 0.75 * page.mediabox.height
        destinations = (reader.named_destinations[link["/Dest"]] for link in links)
        targets.append({reader.get_destination_page_number(each) + 1 for each in destinations})
    assert "Contents" in reader.pages[2].extract_text()
    assert targets == [{3, 6}, {3, 7}, {3, 4}, {3, 5}]
    assert not any(any(inks[:3]) for inks in paper.measure_inks(file.getvalue()))
