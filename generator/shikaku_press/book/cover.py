"""The wrap-around cover of a paperback: the back, the spine and the front on one page."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..config.printers import BLEED, MIN_FONT_SIZE, SPINE_MARGIN, PrinterSpec
from ..config.trims import Trim
from ..errors import InputError
from ..puzzle.deduction.grading import GRADES
from ..puzzle.verdict import Puzzle
from ..theme.environment import Theme
from ..util.urls import create_data_uri
from . import cover_art, preflight
from .pdf_inspector import ASCENT, DESCENT
from .pdf_output import PdfProfile
from .pdf_renderer import Document, PdfRenderer
lazy from .isbn_barcode import draw_isbn_barcode

TEMPLATE = "print/wrap.html"
PICTURE_HEIGHT_RATIO = 0.52  # of the trim height
SCALE_STEPS = 31  # font size steps from a text's minimum to its maximum
MIN_TEXT_SPINE = MIN_FONT_SIZE * (ASCENT + DESCENT) + 2 * SPINE_MARGIN
OVERFLOW_MESSAGES = {
    "front": "the title, subtitle, author and volume do not fit on the front of the cover",
    "spine": "the title, author and volume do not fit on the spine",
    "back": "the blurb does not fit on the back of the cover",
    "badge": "the puzzle count does not fit on the cover",
}


@dataclass(frozen=True)
class Cover:
    """`cover` in the templates: the inputs that determine a cover's PDF."""

    theme: Theme
    printer: PrinterSpec
    pages: int
    puzzles: tuple[Puzzle, ...]
    title: str
    subtitle: str = ""
    author: str = ""
    volume: str = ""  # formatted, such as "Volume 2"
    blurb: str = ""
    large_print: bool = False
    ground: str | None = None
    paper: str | None = None
    ink: str | None = None
    picture: bytes = b""
    isbn: str = ""

    def render_pdf(self) -> bytes:
        """Return the PDF. Raise InputError if a text does not fit or the preflight fails."""
        render_html = partial(self.theme.render_template, TEMPLATE, **self._create_context())
        pictures, barcode_html = self._create_pictures(), self._render_barcode()
        with PdfRenderer(self.theme) as renderer:
            scale = _find_text_scales(
                lambda scale: renderer.layout_html(render_html(scale=scale, pictures=None))
            )
            html = render_html(scale=scale, pictures=pictures) + barcode_html
            profile = PdfProfile.from_printer(self.printer, is_cover=True)
            document = renderer.layout_html(html, profile=profile)
            try:
                data = document.write_pdf(default_title=self.title)
            except InputError as error:
                raise InputError(f"the cover: {error}") from None
        preflight.validate_cover(data, self.wrap, has_barcode=bool(barcode_html))
        return data

    @property
    def trim(self) -> Trim:
        return self.printer.trim

    @property
    def wrap(self) -> preflight.CoverGeometry:
        return preflight.CoverGeometry(self.printer, self.pages)

    @property
    def largest_spine_type(self) -> float:
        """The maximum font size on the spine in points, or 0 if the spine is too narrow."""
        width = self.printer.compute_spine_width(self.pages)
        return (width - 2 * SPINE_MARGIN) / (ASCENT + DESCENT) if width >= MIN_TEXT_SPINE else 0

    @property
    def scheme(self) -> cover_art.ColourScheme:
        digits = re.search("[0-9]{1,4}", self.volume)
        return cover_art.create_colour_scheme(
            int(digits[0]) if digits else 1, self.ground, self.paper, self.ink
        )

    @property
    def _picture_size(self) -> tuple[float, float]:
        return (
            self.trim.width + BLEED,
            PICTURE_HEIGHT_RATIO * self.trim.height + BLEED,
        )

    def _render_barcode(self) -> str:
        """Return HTML to append to the cover, or "" without an ISBN. KDP prints its own."""
        if self.printer.is_kdp or not self.isbn:
            return ""
        area = self.wrap.barcode
        svg = draw_isbn_barcode(self.isbn, area.right - area.left, area.top - area.bottom)
        return self.theme.render_template(
            "print/barcode.html", wrap=self.wrap, url=create_data_uri("image/svg+xml", svg.encode())
        )

    def _create_context(self) -> dict[str, object]:
        boards = sorted(
            (puzzle.board for puzzle in self.puzzles), key=lambda board: len(board.cells)
        )
        grades = {puzzle.grade for puzzle in self.puzzles}
        return {
            "cover": self,
            "wrap": self.wrap,
            "colours": self.scheme,
            "picture_height": self._picture_size[1],
            "paragraphs": [text for text in re.split(r"\n\s*\n", self.blurb) if text.strip()],
            "sizes": list(dict.fromkeys(board.size for board in boards)),
            "grades": [grade for grade in GRADES if grade in grades],
        }

    def _create_pictures(self) -> dict[str, object]:
        colours, (width, height) = self.scheme, self._picture_size
        custom_image = self.picture and cover_art.crop_cover_image(
            self.picture, width, height, colours.ground
        )
        return {
            "own": custom_image,
            "board": None
            if custom_image
            else cover_art.draw_front_board(self.puzzles, self.printer, height, colours),
            "example": cover_art.draw_example_boards(colours),
            "stripe": partial(cover_art.draw_stripe, colours=colours),
        }


def _find_text_scales(layout_html: Callable[[dict[str, float]], Document]) -> dict[str, float]:
    """Return, for each text, the largest scale from 0 to 1 at which it fits its container.

    The binary searches for all texts share each layout, so it takes log2(SCALE_STEPS) layouts.
    """
    fitting = dict.fromkeys(OVERFLOW_MESSAGES, -1)
    too_large = dict.fromkeys(OVERFLOW_MESSAGES, SCALE_STEPS + 1)
    while any(too_large[name] - fitting[name] > 1 for name in OVERFLOW_MESSAGES):
        steps = {name: (fitting[name] + too_large[name] + 1) // 2 for name in OVERFLOW_MESSAGES}
        document = layout_html({name: step / SCALE_STEPS for name, step in steps.items()})
        for name, step in steps.items():
            if step < too_large[name]:
                (fitting if _is_text_fitting(document, name) else too_large)[name] = step
    for name, step in fitting.items():
        if step < 0:
            raise InputError(
                f"{OVERFLOW_MESSAGES[name]} at the minimum font size. Shorten the text"
            )
    return {name: step / SCALE_STEPS for name, step in fitting.items()}


def _is_text_fitting(document: Document, name: str) -> bool:
    """Return whether the element `name` fits `name`-place, or the template omits it."""
    text, container = document.anchors.get(name), document.anchors.get(f"{name}-place")
    if not text or not container:
        return True
    sides = (text.width, container.width), (text.height, container.height)
    return all(abs(side) <= abs(limit) + 0.01 for side, limit in sides)  # negative if rotated
