"""The metrics and glyph outlines of the font for clues."""

from functools import cache

lazy from fontTools.pens.svgPathPen import SVGPathPen
lazy from fontTools.ttLib import TTFont

from ..util.files import PACKAGE_DIRECTORY

FONT_FAMILY = "Atkinson Hyperlegible Next, sans-serif"
FONT_DIRECTORY = PACKAGE_DIRECTORY / "templates" / "static" / "fonts"
BOLD_FONT_PATH = FONT_DIRECTORY / "atkinson-bold.woff"
UNITS_PER_EM = 1000

# In ems. Text is centred with these, because WeasyPrint's `text-anchor` is slow and inexact.
ADVANCES = {
    "0": 0.659, "1": 0.440, "2": 0.579, "3": 0.600, "4": 0.624, "5": 0.607, "6": 0.626,
    "7": 0.537, "8": 0.624, "9": 0.571, "?": 0.547, "×": 0.536, "·": 0.294, " ": 0.312,
}  # fmt: skip
DIGIT_HEIGHT = 0.668
WIDEST_DIGIT = max(ADVANCES.values())


@cache
def load_glyph_outlines() -> dict[str, str]:
    """Return the SVG path data of each character, in font units with the y axis upwards."""
    with TTFont(BOLD_FONT_PATH) as font:
        glyphs, names = font.getGlyphSet(), font.getBestCmap()
        pens = {character: SVGPathPen(glyphs, ntos="{:g}".format) for character in ADVANCES}
        for character, pen in pens.items():
            glyphs[names[ord(character)]].draw(pen)
    return {character: pen.getCommands() for character, pen in pens.items()}
