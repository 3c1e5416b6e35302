"""The wrap-around cover. pdfplumber is the oracle."""

from dataclasses import replace
from io import BytesIO
from math import dist

import pdfplumber
import pytest
from PIL import Image

import shikaku_press
from shikaku_press.book import cover_art
from shikaku_press.book.cover import Cover
from shikaku_press.config.printers import PrinterSpec
from shikaku_press.config.trims import KDP_TRIMS
from shikaku_press.errors import InputError
from shikaku_press.theme.environment import Theme
from support import FOUR_ROOMS, MARKUP_TEXT, run_command, write_file

THEME_FILES = ("print/", "static/fonts/")
PUZZLES = tuple(shikaku_press.generate("8x8", 3, seed=1))
COVER = Cover(
    Theme.load(prefixes=THEME_FILES), PrinterSpec(KDP_TRIMS["6x9"]), 200, PUZZLES, "Rooms"
)


def render_cover(**changes):
    (page,) = pdfplumber.open(BytesIO(replace(COVER, **changes).render_pdf())).pages
    return page


def extract_panel_texts(page, trim=6):
    """Return the text of the back, the spine and the front, without spaces."""
    fold = 72 * (trim + 0.125)
    panels = ["", "", ""]
    for letter in page.chars:
        panels[(letter["x0"] > fold) + (letter["x0"] > page.width - fold)] += letter["text"]
    return ["".join(panel.split()) for panel in panels]


def render_pixels(page):
    return page.to_image(40).original.convert("RGB")


def encode_image(size, format_="JPEG", mode="RGB", colour="#00f", **options):
    Image.new(mode, size, colour).save(file := BytesIO(), format_, **options)
    return file.getvalue()


def test_texts_are_printed_literally_on_their_panels():
    blurb = "First <i>part</i>.\n\nSecond part."
    page = render_cover(
        title=MARKUP_TEXT, subtitle="Under", author="O'Setter", volume="Volume 2", blurb=blurb
    )
    assert (page.width, page.height) == pytest.approx((72 * 12.7, 72 * 9.25), abs=0.05)
    back, spine, front = extract_panel_texts(page)
    title = "".join(MARKUP_TEXT.split())
    assert "First<i>part</i>.Secondpart." in back
    assert spine == f"{title}O'SetterVolume2"
    assert front == f"Volume2{title}UnderO'Setter3puzzles"
    barcode = render_pixels(page).crop((40 * 3.875, 40 * 7.675, 40 * 5.875, 40 * 8.875))
    assert len(barcode.getcolors()) == 1


@pytest.mark.parametrize(
    ("trim", "pages"),
    [("5x8", 776), ("7.44x9.69", 24), ("8.25x6", 94), ("8.5x8.5", 78), ("8.27x11.69", 300)],
)
def test_long_texts_fit_each_trim_shape(trim, pages):
    title = "Das große Rechteckrätselbuch für lange Winterabende und Sonntagnachmittage"
    page = render_cover(
        printer=PrinterSpec(KDP_TRIMS[trim], "cream"),
        pages=pages,
        title=title,
        subtitle="Zweihundert Logikrätsel für Anfängerinnen und Fortgeschrittene",
        blurb="Ein Satz für die Rückseite. " * 30,
    )
    width, height = map(float, trim.split("x"))
    expected = 72 * (2 * width + 0.0025 * pages + 0.25), 72 * (height + 0.25)
    assert (page.width, page.height) == pytest.approx(expected, abs=0.01)
    back, spine, front = extract_panel_texts(page, width)
    assert back.count("Rückseite") == 30
    assert spine == ("".join(title.split()) if pages > 80 else "")
    assert front.startswith("".join(title.split()))
    picture = render_pixels(page)
    corners = [(x, y) for x in (0, picture.width - 2) for y in (0, picture.height - 2)]
    assert (255, 255, 255) not in map(picture.getpixel, corners)


def test_large_print_cover_has_label_and_minimum_font_size():
    page = render_cover(large_print=True, blurb="Words. " * 30)
    assert "Largeprint" in extract_panel_texts(page)[2]
    assert min(letter["size"] for letter in page.chars if letter["x0"] < 400) >= 16


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"title": "W" * 60}, "do not fit on the front"),
        ({"title": "Long " * 40}, "do not fit on the spine"),
        ({"blurb": "Words and words. " * 400}, "blurb does not fit"),
        ({"picture": encode_image((1000, 1000))}, "163 dpi.* at least 1838 × 1442"),
        ({"picture": encode_image((1900, 1500))[:900]}, "truncated or in an unsupported format"),
        ({"picture": b"words"}, "truncated or in an unsupported format"),
    ],
)
def test_invalid_text_or_image_is_rejected(changes, cause):
    with pytest.raises(InputError, match=cause):
        replace(COVER, **changes).render_pdf()


def test_custom_colour_and_image_are_used():
    rotation_exif = Image.Exif()
    rotation_exif[0x112] = 6
    picture = encode_image((1442, 1838), exif=rotation_exif)
    page = render_cover(picture=picture, ground="#fe0")
    assert render_pixels(page).getpixel((200, 340)) == (255, 238, 0)
    assert render_pixels(page).getpixel((400, 340)) == pytest.approx((0, 0, 255), abs=3)
    assert max(page.chars[0]["non_stroking_color"]) < 0.3  # dark text on a light background


def test_transparent_image_shows_background():
    picture = encode_image((1900, 1500), "PNG", "RGBA", (0, 0, 255, 0))
    page = render_cover(picture=picture, ground="#400")
    assert render_pixels(page).getpixel((400, 340)) == (68, 0, 0)


def test_volumes_of_a_series_differ_in_colour():
    backgrounds = {replace(COVER, volume=volume).scheme.ground for volume in ("1", "2", "Band 3")}
    assert len(backgrounds) == 3


@pytest.mark.parametrize("size", ["1x1", "2x1", "4x4", "3x12", "10x10", "20x6"])
def test_front_board_is_mirrored_and_mostly_unsolved(size, monkeypatch):
    text = {"1x1": "1x1:1", "2x1": "2x1:2a", "4x4": FOUR_ROOMS}.get(size)
    if text:
        puzzle = shikaku_press.check(*shikaku_press.read(text)).puzzle
    else:
        (puzzle,) = shikaku_press.generate(size, seed=1)
    drawn = []
    monkeypatch.setattr(
        cover_art.svg, "draw_board", lambda *arguments, **_: drawn.append(arguments) or ""
    )
    cover_art.draw_front_board([puzzle], COVER.printer, 350, COVER.scheme)
    ((arguments, rooms),) = drawn
    assert [row[::-1] for row in arguments.board.rows] == puzzle.board.rows
    assert len(rooms) < len(puzzle.rooms) / 2


def contains_point(outline, point):
    """Return whether the convex polygon `outline` contains `point`."""
    corners = [complex(*corner) for corner in outline]
    sides = [(a, b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True) if a != b]
    return len({((complex(*point) - a) / (b - a)).imag > 0 for a, b in sides}) == 1


@pytest.mark.parametrize(("trim", "ones"), [("6x9", 1), ("8.25x6", 1), ("8.5x11", 0)])
def test_badge_and_pencil_cover_no_clue(trim, ones):
    full = shikaku_press.check(*shikaku_press.read("10x8:" + "_".join("1" * 80))).puzzle
    puzzles = (full,) if ones else PUZZLES
    page = render_cover(
        printer=PrinterSpec(KDP_TRIMS[trim]),
        puzzles=puzzles,
        ink="#000",
        ground="#00f",
        paper="#fff",
    )
    shapes = [shape for shape in page.curves if shape["fill"] and shape["x0"] > page.width / 2]

    def find_filled(colour, stroke=False):
        return [s for s in shapes if (s["non_stroking_color"], s["stroke"]) == (colour, stroke)]

    points = [point for digit in find_filled(0) for point in digit["pts"]]
    assert len(points) > 100
    badge = find_filled(1)[-1]
    radius = badge["width"] / 2
    assert radius == pytest.approx(badge["height"] / 2)
    middle = badge["x0"] + radius, badge["top"] + radius
    assert min(dist(point, middle) for point in points) > radius
    (pencil,) = find_filled((0, 0, 1), stroke=True)
    assert not any(contains_point(pencil["pts"], point) for point in points)


def test_japanese_subtitle_breaks_at_punctuation():
    subtitle = "ちょっとむずかしいパズル、じっくりチャレンジコレクション"
    page = render_cover(theme=Theme.load(None, "ja", prefixes=THEME_FILES), subtitle=subtitle)
    front = page.crop((page.width - 432, 0, page.width, page.height)).extract_text()
    assert subtitle.replace("、", "、\n") in front


def test_cover_matches_page_count_and_uses_override(tmp_path):
    write_file(
        tmp_path / "own/print/wrap.html",
        '{% extends "bundled/print/wrap.html" %}{% block back %}{% endblock %}',
    )
    book, cover = tmp_path / "book.pdf", tmp_path / "cover.pdf"
    options = "--preset", "kdp-5x8", "--paper-colour", "cream", "--templates", tmp_path / "own"
    options += "--volume", 3
    result = run_command(
        "book", *[FOUR_ROOMS] * 20, *options, "-o", book, "--cover", cover, "--jobs", 1
    )
    assert "The spine is plain: its text needs 94 pages" in result.stderr
    with pdfplumber.open(book) as interior, pdfplumber.open(cover) as wrap:
        width = 10.25 + 0.0025 * len(interior.pages)
        assert wrap.pages[0].width == pytest.approx(72 * width, abs=0.01)
        assert extract_panel_texts(wrap.pages[0], 5) == ["", "", "Volume3Shikaku20puzzles"]
