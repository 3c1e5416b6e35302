"""Presets: named combinations of a trim, a style, a binding and a list of parts.

All lengths are in points. The attributes of `Preset`, `Style` and `Binding` are part of the print
templates' interface.
"""

from dataclasses import dataclass, replace

from ..errors import InputError
from .trims import INCH, KDP_TRIMS, MM, PAPERS, TABLET, Trim

LARGE_PRINT_SIZE = 18
KEY_PER_PAGE = 12


@dataclass(frozen=True)
class BoardLayoutOptions:
    """The layout options for the boards on one kind of page."""

    per_page: int
    min_cell: float = 3.9 * MM
    max_cell: float = 20 * MM
    is_top_aligned: bool = False  # boards are in plain rows, with their captions above
    ruled: bool = False  # fills unused width beside a board with ruled lines
    products: bool = False  # labels each room with width × height, if that is legible


ANSWERS = BoardLayoutOptions(per_page=6, max_cell=11 * MM, is_top_aligned=True)


@dataclass(frozen=True)
class Style:
    text: float = 11  # the font size of body text
    small: float = 9.5  # the font size of captions and page numbers
    least_digits: float = 7.2  # the minimum font size of a clue
    line: float = 0.5  # the width of grid lines
    line_colour: str = "#555"
    colour: bool = True
    qr_codes: bool = False
    touch_links: bool = False  # navigation links are buttons that a stylus can hit
    puzzles: BoardLayoutOptions = BoardLayoutOptions(per_page=2)
    answers: BoardLayoutOptions = ANSWERS

    @property
    def is_large_print(self) -> bool:
        return self.small >= LARGE_PRINT_SIZE

    def to_large_print(self) -> Style:
        return replace(
            self,
            text=LARGE_PRINT_SIZE,
            small=LARGE_PRINT_SIZE,
            least_digits=LARGE_PRINT_SIZE,
            line=1,
            line_colour="#000",
            puzzles=replace(self.puzzles, per_page=1, max_cell=24 * MM),
            answers=replace(
                self.answers,
                per_page=min(2, self.answers.per_page),
                max_cell=max(self.answers.max_cell, (18 if self.answers.products else 16) * MM),
            ),
        )


@dataclass(frozen=True)
class Binding:
    """A binding method and its page margins."""

    name: str
    inner: float
    outer: float
    top: float
    bottom: float  # below the line of the page number
    facing: bool = True  # has left-hand and right-hand pages


@dataclass(frozen=True)
class Preset:
    trim: Trim
    style: Style
    binding: Binding
    parts: tuple[str, ...]  # in order; a part without content is omitted

    @property
    def width(self) -> float:
        return self.trim.width

    @property
    def height(self) -> float:
        return self.trim.height

    @property
    def is_paperback(self) -> bool:
        return self.binding.name == PAPERBACK.name


LOOSE = Binding("loose", inner=14 * MM, outer=14 * MM, top=14 * MM, bottom=15.6 * MM, facing=False)
FOLDED = Binding("folded", inner=12 * MM, outer=12 * MM, top=12 * MM, bottom=13.8 * MM)
# A paperback's inner margin is its gutter, which pagination sets from the page count.
PAPERBACK = Binding("paperback", inner=0, outer=0.5 * INCH, top=0.55 * INCH, bottom=0.675 * INCH)
# Printers other than KDP require margins of 0.5 in, which the page number may not enter.
WIDE_MARGIN_PAPERBACK = replace(PAPERBACK, outer=0.55 * INCH, bottom=0.8 * INCH)

SMALL_PAGE = Style(text=10.5, small=9, puzzles=BoardLayoutOptions(per_page=1))
CLASSROOM = Style(
    line=0.75,
    line_colour="#000",
    colour=False,
    puzzles=BoardLayoutOptions(per_page=2, min_cell=10 * MM, ruled=True),
    answers=replace(ANSWERS, per_page=4, max_cell=13 * MM, products=True),
)
FULL_SCREEN = BoardLayoutOptions(per_page=1, is_top_aligned=True)
E_INK = Style(
    line=0.75,
    line_colour="#000",
    colour=False,
    touch_links=True,
    puzzles=FULL_SCREEN,
    answers=FULL_SCREEN,
)

BOOKLET_PARTS = ("title", "front", "rules", "contents", "puzzles", "answers", "back")
FOLDED_PARTS = ("title", "imprint", *BOOKLET_PARTS[1:])
PAPERBACK_PARTS = ("title", "imprint", "front", "contents", "rules", "sections", "answers", "back")
WORKSHEET_PARTS = ("front", "sheets", "answers", "back")


def create_paperback_preset(trim: Trim) -> Preset:
    style = Style() if trim.height >= 10 * INCH else SMALL_PAGE
    return Preset(
        trim,
        replace(style, line=0.75, line_colour="#000", colour=False),
        PAPERBACK,
        PAPERBACK_PARTS,
    )


_BOOKLET = Preset(PAPERS["a4"], Style(qr_codes=True), LOOSE, BOOKLET_PARTS)
PRESETS = {
    "booklet": _BOOKLET,
    **{name: replace(_BOOKLET, trim=paper) for name, paper in PAPERS.items()},
    "large-print": replace(_BOOKLET, style=Style().to_large_print()),
    "worksheet": replace(_BOOKLET, style=CLASSROOM, parts=WORKSHEET_PARTS),
    "folded": replace(_BOOKLET, style=SMALL_PAGE, binding=FOLDED, parts=FOLDED_PARTS),
    "tablet": replace(_BOOKLET, trim=TABLET, style=E_INK),
    **{f"kdp-{name}": create_paperback_preset(trim) for name, trim in KDP_TRIMS.items()},
}


def find_preset(name: str, paper: str | None = None) -> Preset:
    """Return the preset `name` on `paper`. Raise InputError if the preset fixes its page size."""
    preset = PRESETS[name]
    if paper and (preset.trim.name not in PAPERS or (name in PAPERS and name != paper)):
        raise InputError(
            f"the preset {name} has its own page size, so it cannot be on {paper} paper"
        )
    trim = PAPERS[paper] if paper else preset.trim
    if preset.binding == FOLDED:
        trim = Trim(trim.name, trim.height / 2, trim.width)
    return replace(preset, trim=trim)


def derive_key_preset(preset: Preset) -> Preset:
    """Derive the preset of a separate answer key: only answers, in black, on loose pages."""
    answers = preset.style.answers if preset.style.answers.products else ANSWERS
    style = replace(preset.style, colour=False, answers=replace(answers, per_page=KEY_PER_PAGE))
    trim = PAPERS[preset.trim.name] if preset.binding == FOLDED else preset.trim
    return Preset(trim, style, LOOSE, ("key",))
