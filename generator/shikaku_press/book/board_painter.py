"""Paint boards directly into WeasyPrint's PDF content streams.

WeasyPrint's SVG renderer shapes every digit of every clue separately, which takes a third of a
book's time. A board has only straight lines and a dozen distinct characters, so each board is
passed as an image object that writes its own PDF operators, and each character is shaped once.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import Any

from PIL.ImageColor import getrgb
from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.draw.text import draw_first_line
from weasyprint.matrix import Matrix
from weasyprint.svg.text import Style, TextBox
from weasyprint.text.line_break import split_first_line

from ..graphics.digits import FONT_FAMILY
from ..graphics.svg import PathLayer, Text, TextLayer, create_board_layers
from .geometry import POINTS_PER_PIXEL
from .layout import BoardPicture

SUBPATH = re.compile(r"M[^M]+")
PATH_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")


class TextPainter:
    """Caches the shaped characters of one document."""

    def __init__(self, fonts: Any) -> None:
        self._fonts = fonts
        self._glyph_operators: dict[tuple[str, float], str] = {}
        self._text_operators: dict[tuple[Text, float], str] = {}

    def paint_text(self, layer: TextLayer, stream: Any) -> bytes:
        """Return the operators of `layer`. Boards of one size repeat their texts and positions."""
        operators, size = [], round(layer.size, 2)
        for text in layer.texts:
            if (key := (text, layer.size)) not in self._text_operators:
                characters = layer._replace(texts=[text]).list_characters()
                self._text_operators[key] = "\n".join(
                    f"1 0 0 -1 {x} {y} Tm {self._get_glyph(character, size, stream)}"
                    for character, x, y in characters
                )
            operators.append(self._text_operators[key])
        return "\n".join(["BT", *operators, "ET"]).encode()

    def _get_glyph(self, character: str, size: float, stream: Any) -> str:
        if (character, size) not in self._glyph_operators:
            self._glyph_operators[character, size] = self._render_glyph(character, size, stream)
        return self._glyph_operators[character, size]

    def _render_glyph(self, character: str, size: float, stream: Any) -> str:
        """Return the operators that show `character`, and add its glyph to the embedded font."""
        style = Style(INITIAL_VALUES)
        style.font_config = self._fonts
        style.update(font_family=FONT_FAMILY.split(", "), font_weight=700, font_size=size)
        layout = split_first_line(character, style, None, inf, 0)[0]
        layout.reactivate(style)
        scratch_stream = stream.clone()
        draw_first_line(scratch_stream, TextBox(layout, style), "none", "none", Matrix())
        return b" ".join(scratch_stream.stream[1:]).decode()  # omit the text matrix


class BoardImage:
    """A board that implements WeasyPrint's image interface."""

    def __init__(self, picture: BoardPicture, painter: TextPainter) -> None:
        self._picture = picture
        self._painter = painter
        board, style = picture.puzzle.board, picture.style
        self._width = board.width * style.cell + 2 * style.margin
        self._height = board.height * style.cell + 2 * style.margin

    def get_intrinsic_size(self, *_: object) -> tuple[float, float, float]:
        width, height = self._width / POINTS_PER_PIXEL, self._height / POINTS_PER_PIXEL
        return width, height, width / height

    def draw(self, stream: Any, width: float, height: float, _: object) -> None:
        style = self._picture.style
        scale = min(width / self._width, height / self._height)
        stream.transform(a=scale, d=scale, e=style.margin * scale, f=style.margin * scale)
        # Each colour operator is an item of its own, where `convert_content` can find it.
        for layer in create_board_layers(*self._picture):
            if isinstance(layer, TextLayer):
                if layer.texts:
                    text = self._painter.paint_text(layer, stream)
                    stream.stream += [_format_colour(style.ink, "rg"), text]
            elif layer.outline:
                stream.stream += _paint_path(layer)


def _paint_path(layer: PathLayer) -> Iterator[bytes]:
    paint, operators = layer.paint, []
    if "fill" in paint:
        yield _format_colour(paint["fill"], "rg")
    if "stroke" in paint:
        yield _format_colour(paint["stroke"], "RG")
        dashes = f"[{paint.get('stroke_dasharray', '')}] {paint.get('stroke_dashoffset', 0)} d"
        operators += [f"{paint['stroke_width']:.3f} w", dashes]
    operators += map(_convert_subpath, SUBPATH.findall(layer.outline))
    operators.append("S" if "fill" not in paint else "B" if "stroke" in paint else "f")
    yield "\n".join(operators).encode()


@lru_cache(maxsize=8192)
def _convert_subpath(outline: str) -> str:
    operators = []
    for command, numbers in PATH_COMMAND.findall(outline):
        match command:
            case "M":
                x, y = numbers.split()
                operators.append(f"{x} {y} m")
            case "H":
                x = numbers
                operators.append(f"{x} {y} l")
            case "V":
                y = numbers
                operators.append(f"{x} {y} l")
            case other:
                assert other == "z", f"unsupported path command {other!r}"
                operators.append("h")
    return " ".join(operators)


@lru_cache
def _format_colour(colour: str, operator: str) -> bytes:
    return " ".join([*(f"{channel / 255:.3g}" for channel in getrgb(colour)), operator]).encode()
