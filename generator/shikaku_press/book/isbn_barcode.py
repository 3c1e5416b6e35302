"""Draw the EAN-13 barcode of an ISBN. Lengths are in points."""

import re

from barcode import EAN13

from ..config.trims import MM
from ..graphics.svg import DrawingStyle, PathLayer, TextLayer, render_layers

MODULE_WIDTH = 0.96  # 0.339 mm, or 4 dots at 300 dpi. The nominal width is 0.33 mm
TOP_MARGIN, BOTTOM_MARGIN = 3 * MM, 6.5 * MM
GUARD_EXTENSION = 5 * MODULE_WIDTH
FONT_SIZE = 9
# The centre of each digit, in modules: one before the bars, and six in each half.
DIGIT_POSITIONS = (-4.5, *(start + 7 * index for start in (6.5, 53.5) for index in range(6)))


def draw_isbn_barcode(isbn: str, width: float, height: float) -> str:
    """Return an SVG of `width` × `height`: black bars and digits, centred on white."""
    digits = isbn.replace("-", "")
    (modules,) = EAN13(digits, guardbar=True).build()  # "0" is a space, "1" a bar, "G" a guard bar
    left = round((width - len(modules) * MODULE_WIDTH) / 2)
    layers: list[PathLayer | TextLayer] = [
        PathLayer("background", f"M0 0H{width}V{height}H0z", {"fill": "#fff"})
    ]
    for bar in re.finditer("1+|G+", modules):
        start, end = (left + position * MODULE_WIDTH for position in bar.span())
        bottom = height - BOTTOM_MARGIN + (GUARD_EXTENSION if "G" in bar[0] else 0)
        outline = f"M{start} {TOP_MARGIN}H{end}V{bottom}H{start}z"
        layers.append(PathLayer("bar", outline, {"fill": "#000"}))
    texts = [
        (digit, left + position * MODULE_WIDTH, height - BOTTOM_MARGIN + 0.6 * FONT_SIZE)
        for digit, position in zip(digits, DIGIT_POSITIONS, strict=True)
    ]
    layers.append(TextLayer("digits", texts, FONT_SIZE))
    return render_layers(width, height, isbn, layers, DrawingStyle(unit="pt", outlined=True))
