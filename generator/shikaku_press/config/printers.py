"""The requirements of a paperback's printer. All lengths are in points."""

from dataclasses import dataclass

from .trims import INCH, Trim

SPINE_PER_PAGE = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH, "groundwood": 0.00235 * INCH}
PAPER_COLOURS = tuple(SPINE_PER_PAGE)
GUTTERS = {  # KDP's minimum inner margin, by the maximum page count
    150: 0.375 * INCH,
    300: 0.5 * INCH,
    500: 0.625 * INCH,
    700: 0.75 * INCH,
    828: 0.875 * INCH,
}
BLEED = 0.125 * INCH
SPINE_MARGIN = 0.0625 * INCH
MIN_FONT_SIZE = 7
MIN_LINE_WIDTH = 0.75
MIN_DPI = 300
MAX_INK_COVERAGE = 2.4  # the sum of cyan, magenta, yellow and black, each from 0 to 1


@dataclass(frozen=True)
class PrinterSpec:
    """The rules of Kindle Direct Publishing or, unless `is_kdp`, the stricter ones of others."""

    trim: Trim
    paper_colour: str = "white"
    is_kdp: bool = True
    quoted_spine: float | None = None
    is_pdfx: bool = False

    @property
    def name(self) -> str:
        return "KDP" if self.is_kdp else "a printer"

    @property
    def page_margin(self) -> float:
        return (0.25 if self.is_kdp else 0.5) * INCH

    @property
    def cover_margin(self) -> float:
        return (0.125 if self.is_kdp else 0.25) * INCH

    def compute_spine_width(self, page_count: int) -> float:
        return self.quoted_spine or page_count * SPINE_PER_PAGE[self.paper_colour]

    def compute_min_gutter(self, page_count: int) -> float:
        gutters = (gutter for limit, gutter in GUTTERS.items() if page_count <= limit)
        return max(self.page_margin, next(gutters, max(GUTTERS.values())))
