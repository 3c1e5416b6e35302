"""Rasterise a title in any script with resvg, which does not need Pango."""

import textwrap
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import east_asian_width

from fontTools.ttLib import TTFont
from PIL import Image, ImageOps
from resvg_py import svg_to_bytes
from svgwrite import Drawing

from .digits import FONT_DIRECTORY

MAX_FONT_SIZE = 120  # in pixels
LEADING = 1.2
MAX_LINES = 8
MAX_WORD_WIDTH = 13  # in ems
MISSING_CHARACTER = "\U0010fffd"  # a private-use code point that no font covers


def render_title(text: str, width: int, height: int) -> Image.Image | None:
    """Render `text` in black on white, as large as fits `width` × `height` pixels.

    System fonts supply the characters that Fraunces lacks. Return None if no font has one of them.
    """
    if not _can_draw(text):
        return None
    lines = max(_list_wrappings(text), key=lambda lines: _estimate_font_size(lines, width, height))
    mask = _render_lines(lines, LEADING)
    mask = mask.crop(mask.getbbox())
    mask.thumbnail((width, height), Image.Resampling.LANCZOS)
    return ImageOps.invert(mask)


def _can_draw(text: str) -> bool:
    """Compare each character with the missing-glyph box, which resvg draws without a warning."""
    characters = [MISSING_CHARACTER, *set(text)]
    mask, step = _render_lines(characters, 2), 2 * MAX_FONT_SIZE
    missing_glyph, *others = (
        mask.crop(
            (0, MAX_FONT_SIZE // 2 + row * step, mask.width, MAX_FONT_SIZE // 2 + (row + 1) * step)
        )
        for row in range(len(characters))
    )
    return missing_glyph not in others


def _list_wrappings(text: str) -> list[list[str]]:
    """Return the wrappings of `text`, by line count. Only a word over MAX_WORD_WIDTH is split."""
    has_long_word = any(_estimate_width(word) > MAX_WORD_WIDTH for word in text.split())
    return [
        textwrap.wrap(text, length, break_long_words=has_long_word) or [""]
        for length in range(len(text) + 1, len(text) // MAX_LINES, -1)
    ]


def _estimate_font_size(lines: list[str], width: int, height: int) -> float:
    return min(
        MAX_FONT_SIZE, width / max(0.1, *map(_estimate_width, lines)), height / LEADING / len(lines)
    )


def _estimate_width(text: str) -> float:
    """Estimate the width of `text` in ems."""
    return sum(1 if east_asian_width(character) in "WF" else 0.55 for character in text)


def _render_lines(lines: list[str], leading: float) -> Image.Image:
    width = round(MAX_FONT_SIZE * (1.5 * max(map(len, lines)) + 2))
    canvas = Drawing(size=(width, round(MAX_FONT_SIZE * leading * (len(lines) + 1))))
    style = {"font_family": "Fraunces SemiBold", "font_weight": 600, "font_size": MAX_FONT_SIZE}
    for number, line in enumerate(lines, 1):
        centre = width // 2, MAX_FONT_SIZE * leading * number
        canvas.add(canvas.text(line, centre, text_anchor="middle", **style))
    with (
        TemporaryDirectory() as directory,
        TTFont(FONT_DIRECTORY / "fraunces-semibold.woff") as font,
    ):
        font.flavor = None  # resvg does not read WOFF
        font.save(path := str(Path(directory, "title.ttf")))
        data = svg_to_bytes(svg_string=canvas.tostring(), font_files=[path])
    return Image.open(BytesIO(data)).getchannel("A")
