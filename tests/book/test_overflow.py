"""Content outside its page is an error in every kind of PDF. pdfplumber is the oracle."""

from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pdfplumber
import pytest

import shikaku_press
from paper import assert_contents, generate_boards
from shikaku_press.book.cover import Cover
from shikaku_press.config.printers import PrinterSpec
from shikaku_press.config.trims import KDP_TRIMS
from shikaku_press.errors import InputError
from shikaku_press.theme.environment import Theme
from support import write_file

THEME_FILES = ("print/", "static/fonts/")
WIDE_TABLE = "|" + "Unbreakable|" * 14 + "\n|" + "-|" * 14 + "\n"


def write_override(directory, css, name="booklet.css"):
    write_file(directory / "own/print" / name, f'{{% include "bundled/print/{name}" %}}\n{css}')
    return directory / "own"


@pytest.mark.parametrize(
    ("preset", "css"),
    [
        ("a4", "@page { size: 157mm 210mm }"),
        ("worksheet", "@page { size: A4 landscape }"),
        ("folded", "@page { size: A6 }"),
        ("a4", ".answers .board { transform: translateX(-30mm) }"),
        ("a4", ".head { margin-top: -30mm }"),
        ("a4", ".head { margin-right: -30mm }"),
        ("a4", "html { overflow: hidden } .board { margin-left: 150mm }"),
        ("a4", "@page { @bottom-center { padding-top: 40mm } }"),
    ],
)
def test_style_sheet_that_moves_content_off_page_is_rejected(book, tmp_path, preset, css):
    templates = write_override(tmp_path, css)
    book(generate_boards("10x10", 6), "--preset", preset, "--templates", templates, status=2)
    assert "extends outside the page" in book.stderr


def test_answer_key_overflow_is_rejected(book, tmp_path):
    templates = write_override(tmp_path, ".key .board { margin-left: 200mm }")
    book(generate_boards("6x6"), "--key", tmp_path / "key.pdf", "--templates", templates, status=2)
    assert 'page 1 (210 × 297 mm): the image "The answer to puzzle 1" extends' in book.stderr
    assert not (tmp_path / "key.pdf").exists()


def test_markdown_table_wider_than_page_is_rejected(book, tmp_path):
    book(
        generate_boards("6x6"),
        "--front-matter",
        write_file(tmp_path / "front.md", WIDE_TABLE),
        status=2,
    )
    assert 'page 2 (210 × 297 mm): the text "Unbreakable" extends outside the page' in book.stderr


def test_board_over_page_number_is_rejected(book, tmp_path):
    templates = write_override(
        tmp_path, "@page { @bottom-center { transform: translateY(-60mm) } }"
    )
    book(generate_boards("6x6", 2), "--templates", templates, status=2)
    assert 'overlaps the text "3" in the page margin' in book.stderr


def test_decoration_within_css_bleed_is_accepted(book, tmp_path):
    css = "@page { bleed: 3mm } .head { margin-right: -17mm }"
    assert book(generate_boards("6x6"), "--templates", write_override(tmp_path, css))


def test_folded_pages_of_different_sizes_are_rejected(book, tmp_path):
    templates = write_override(tmp_path, "@page :left { size: A4 }")
    book(generate_boards("6x6"), "--preset", "folded", "--templates", templates, status=2)
    assert "page 2: the pages of a folded booklet must have one size" in book.stderr


def test_captions_do_not_overlap_on_narrowed_page(book, tmp_path):
    boards = [board | {"title": "Several more words " * 4} for board in generate_boards("6x6", 6)]
    templates = write_override(tmp_path, "@page { size: 140mm 297mm }")
    with pdfplumber.open(book(boards, "--per-page", 6, "--templates", templates)) as document:
        assert_contents(document, boards)
        for page in document.pages[2:]:
            words = page.extract_words(use_text_flow=True)
            for first, second in combinations(words, 2):
                if abs(first["top"] - second["top"]) < 1:
                    assert first["x1"] <= second["x0"] or second["x1"] <= first["x0"]


def create_cover(theme, puzzles):
    return Cover(theme, PrinterSpec(KDP_TRIMS["6x9"]), 200, tuple(puzzles), "Rooms", ground="#00f")


def test_cover_decoration_off_page_is_rejected(tmp_path):
    templates = write_override(tmp_path, ".badge { left: 13in }", "wrap.css")
    cover = create_cover(Theme.load(templates, prefixes=THEME_FILES), shikaku_press.generate("5x5"))
    with pytest.raises(InputError, match=r"the cover: .* div\.badge extends outside the page"):
        cover.render_pdf()


@pytest.mark.parametrize(
    ("trim", "board"),
    [
        ("6x9", "10x10"),
        ("5x8", "4x4"),
        ("8.25x6", "25x25"),
        ("8.5x8.5", "3x12"),
        ("8.5x11", "1x1:1"),
        ("6x9", "20x2:20s20s"),
    ],
)
def test_cover_pencil_is_inside_trim(trim, board):
    if ":" in board:
        puzzles = [shikaku_press.check(*shikaku_press.read(board)).puzzle]
    else:
        puzzles = shikaku_press.generate(board, seed=1)
    cover = replace(
        create_cover(Theme.load(prefixes=THEME_FILES), puzzles),
        printer=PrinterSpec(KDP_TRIMS[trim]),
    )
    (page,) = pdfplumber.open(BytesIO(cover.render_pdf())).pages
    outlined_shapes = [shape for shape in page.curves if shape["fill"] and shape["stroke"]]
    assert len(outlined_shapes) == 6  # the parts of the pencil
    for shape in outlined_shapes:
        assert page.width - 9 - KDP_TRIMS[trim].width < shape["x0"]
        assert shape["x1"] < page.width - 9
        assert shape["bottom"] < page.height - 9
