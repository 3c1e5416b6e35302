"""Boards as SVG, their tints, and the pictures for shared links."""

from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageFont
from resvg_py import svg_to_bytes

import shikaku_press
from shikaku_press.config.site import Palette
from shikaku_press.graphics import digits, svg
from shikaku_press.graphics.link_previews import BoardPreview, SitePreview
from shikaku_press.graphics.tints import assign_tints
from shikaku_press.i18n.language import Language
from shikaku_press.puzzle.board import Board
from support import FOUR_ROOMS, MARKUP_TEXT, write_file

(BOARD,) = shikaku_press.read(FOUR_ROOMS)
PUZZLE = shikaku_press.check(BOARD).puzzle


def render_preview(job):
    return Image.open(BytesIO(job.render())).convert("RGB")


def list_colours(picture):
    return {"#" + bytes(colour).hex() for _, colour in picture.getcolors()}


@pytest.mark.parametrize("face", ["regular", "bold", "italic"])
def test_zero_glyph_has_no_slash(face):
    zero = ImageFont.truetype(digits.FONT_DIRECTORY / f"atkinson-{face}.woff", 100).getmask("0")
    width, height = zero.size
    assert not any(zero.getpixel((width // 2, y)) for y in range(height // 3, 2 * height // 3))
    assert zero.getpixel((width // 2, 3))


def test_advances_match_bundled_font():
    font = TTFont(digits.BOLD_FONT_PATH)
    for letter, advance in digits.ADVANCES.items():
        assert font["hmtx"][font.getBestCmap()[ord(letter)]][0] / 1000 == advance


def test_inner_lines_are_dashed_alike_in_every_cell():
    style = svg.DrawingStyle(cell=50, thin=2, grid_colour="#000", outlined=True)
    data = svg_to_bytes(svg_string=svg.draw_board(PUZZLE, style=style), background="#fff")
    picture = Image.open(BytesIO(data)).convert("L")
    second, third = ([picture.getpixel((x + 50 * n, 50)) < 100 for x in range(50)] for n in (1, 2))
    assert second == third
    assert second[0]
    assert 0.3 < sum(second) / 50 < 0.6


def test_standalone_svg_renders_without_fonts():
    drawing = shikaku_press.draw(PUZZLE)
    picture = Image.open(BytesIO(svg_to_bytes(svg_string=drawing, skip_system_fonts=True)))
    for cell, clue in enumerate(BOARD.cells):
        left, top = 40 * (cell % 4), 40 * (cell // 4)
        middle = picture.convert("L").crop((left + 10, top + 10, left + 33, top + 33))
        assert (middle.getextrema()[0] == 0) == bool(clue)


def test_drawing_is_described_in_the_language_given(tmp_path):
    phrase = "Shikaku board, %(size)s, with the answer"
    write_file(tmp_path / "nl.po", f'msgid "{phrase}"\nmsgstr "<Antwoord> & %(size)s"\n')
    drawing = svg.draw_board(PUZZLE, PUZZLE.rooms, language=Language.load("nl", tmp_path))
    assert ElementTree.fromstring(drawing).get("aria-label") == "<Antwoord> & 4×4"


def test_rooms_that_share_a_wall_differ_in_tint():
    for puzzle in shikaku_press.generate("13x9", 8, seed=1):
        tint_at = assign_tints(puzzle)
        assert tint_at.keys() == puzzle.board.clues.keys()
        rooms = [set(puzzle.board.iter_cells(room)) for room in puzzle.rooms]
        for one, other in combinations(rooms, 2):
            pairs = ((divmod(a, 13), divmod(b, 13)) for a in one for b in other)
            if any(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairs):
                (first,), (second,) = one & tint_at.keys(), other & tint_at.keys()
                assert tint_at[first] != tint_at[second]


def test_preview_shows_the_unsolved_board_in_the_sites_colours():
    picture = render_preview(BoardPreview(BOARD, Palette(paper="#fed", ink="#012", accent="#0a5")))
    assert picture.size == (1200, 630)
    assert {"#ffeedd", "#001122", "#00aa55"} <= list_colours(picture)
    for cell, clue in enumerate(BOARD.cells):
        left, top = 330 + 135 * (cell % 4), 45 + 135 * (cell // 4)
        with_its_walls = picture.crop((left + 5, top + 5, left + 130, top + 130))
        assert ("#001122" in list_colours(with_its_walls)) == bool(clue)
    assert "#001122" not in list_colours(picture.crop((340, 445, 860, 455)))  # a wall of the answer


@pytest.mark.parametrize(("width", "height"), [(1, 1), (64, 1), (1, 64), (64, 64)])
def test_preview_fits_extreme_board_sizes(width, height):
    board = Board(width, height, (width * height, *[0] * (width * height - 1)))
    picture = render_preview(BoardPreview(board, Palette(ink="#012")))
    left, top, right, bottom = picture.point(lambda shade: 255 * (shade == 0)).getbbox()
    assert min(left, top, 1200 - right, 630 - bottom) > 30


@pytest.mark.parametrize("title", ["Go", MARKUP_TEXT, "Long words " * 18, "W" * 200])
def test_sites_title_stays_on_its_half_of_the_preview(title):
    half = render_preview(SitePreview(title, BOARD, Palette())).crop((0, 0, 600, 630))
    left, top, right, bottom = half.convert("L").point(lambda shade: shade < 200).getbbox()
    assert min(left, top, 600 - right, 630 - bottom) > 40
    assert right - left > 100


def test_title_without_glyph_is_omitted_from_preview():
    alone = BoardPreview(BOARD, Palette()).render()
    assert SitePreview("A \U0010fff0", BOARD, Palette()).render() == alone
