"""Draw boards and charts as SVG, for screen and print.

Each element has a class for a page's CSS, and presentation attributes for use without CSS. A board
is a list of path and text layers, which a booklet paints without SVG. Boards share most of their
path fragments, so those are cached.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup
from svgwrite import Drawing

from ..i18n.language import ENGLISH, Language
from ..puzzle.board import Board, Room, format_clue
from ..puzzle.verdict import Puzzle
from .digits import (
    ADVANCES,
    DIGIT_HEIGHT,
    FONT_FAMILY,
    UNITS_PER_EM,
    WIDEST_DIGIT,
    load_glyph_outlines,
)
from .tints import TINTS, assign_tints

MAX_CLUE_WIDTH = 0.86  # the maximum width of a clue, relative to its cell
DASH_RATIO = 0.45  # the inked fraction of a dashed line

Text = tuple[str, float, float]  # the text and its centre


@dataclass(frozen=True)
class DrawingStyle:
    """The sizes and colours of a drawing. Lengths are in `unit`, or in pixels if it is empty."""

    cell: float = 40
    digits: float = 22
    min_font_size: float = 0  # the minimum font size of any label
    thin: float = 1
    thick: float = 3
    margin: float = 0
    unit: str = ""
    grid_colour: str = "#777"
    ink: str = "#000"  # of walls and clues
    tinted: bool = True
    backdrop: bool = False
    outlined: bool = False  # draws digits as paths, which need no font
    products: float = 0  # the font size of each room's "3 × 4", or 0 for none
    product_sign: str = "×"
    clue_shade: str = ""  # the fill colour of the cells that have clues, or "" for none


SCREEN_STYLE = DrawingStyle()  # inline in a page, whose CSS lets the frame overflow
FILE_STYLE = DrawingStyle(margin=1.5, backdrop=True, outlined=True)


class PathLayer(NamedTuple):
    """One path. It is unfilled unless `paint` has a "fill"."""

    name: str  # the CSS class
    outline: str
    paint: Mapping[str, object]


class TextLayer(NamedTuple):
    """Short texts of one font size, limited to the characters in ADVANCES."""

    name: str
    texts: list[Text]
    size: float

    def list_characters(self) -> list[tuple[str, str, str]]:
        """Return each character with the x and y of its origin."""
        return [
            character for text in self.texts for character in _locate_characters(*text, self.size)
        ]


def draw_board(
    puzzle: Puzzle,
    rooms: Sequence[Room] = (),
    style: DrawingStyle = SCREEN_STYLE,
    language: Language = ENGLISH,
    underlays: Sequence[PathLayer] = (),
    overlays: Sequence[PathLayer | TextLayer] = (),
) -> Markup:
    """Draw `puzzle` with the walls of `rooms`, `underlays` below its grid and `overlays` on top."""
    board = puzzle.board
    description = _describe_board(
        board.size, len(puzzle.rooms), len(rooms) == len(puzzle.rooms), language
    )
    layers = [*create_board_layers(puzzle, rooms, style, underlays), *overlays]
    return render_layers(
        board.width * style.cell, board.height * style.cell, description, layers, style
    )


def create_board_layers(
    puzzle: Puzzle, rooms: Sequence[Room], style: DrawingStyle, underlays: Sequence[PathLayer] = ()
) -> list[PathLayer | TextLayer]:
    board = puzzle.board
    frame = format_boxes([Room(0, 0, board.height, board.width)], style.cell)
    wall = {"stroke": style.ink, "stroke_width": style.thick}
    products = [_locate_product(board, room, style) for room in rooms] if style.products else []
    return [
        PathLayer("backdrop", frame if style.backdrop else "", {"fill": "#fff"}),
        *(_draw_tints(puzzle, rooms, style) if style.tinted and rooms else ()),
        draw_clue_shading(board, style),
        *underlays,
        draw_grid(board.width, board.height, style),
        PathLayer("walls", format_boxes(rooms, style.cell), wall),
        PathLayer("frame", frame, wall),
        *draw_clues(board, style),
        TextLayer("products", products, style.products),
    ]


def render_layers(
    width: float,
    height: float,
    description: str,
    layers: Iterable[PathLayer | TextLayer],
    style: DrawingStyle,
) -> Markup:
    canvas = _create_canvas(width, height, description, style)
    for layer in layers:
        if isinstance(layer, PathLayer):
            _add_path(canvas, layer.name, layer.outline, **layer.paint)
        elif layer.texts:
            _add_text(canvas, layer._replace(size=max(layer.size, style.min_font_size)), style)
    return Markup(canvas.tostring())


def count_dashes_per_cell(style: DrawingStyle) -> int:
    """Return fewer dashes for small cells, so that a dash stays longer than it is wide."""
    return max(2, min(6, round(style.cell / style.thin / 6)))


def compute_clue_size(text: str, style: DrawingStyle) -> float:
    """Return the font size of a clue, reduced if `text` would exceed its cell."""
    return min(style.digits, MAX_CLUE_WIDTH * style.cell / (WIDEST_DIGIT * len(text)))


def draw_bar_chart(title: str, groups: Mapping[str, Mapping[str, float]]) -> Markup:
    """Draw groups of percentages as labelled bars, with a CSS class for each series."""
    row, left, scale = 24, 136, 2.6
    canvas = _create_canvas(
        450, sum(len(bars) + 0.6 for bars in groups.values()) * row, title, SCREEN_STYLE
    )
    y = 0.0
    for group, bars in groups.items():
        canvas.add(canvas.text(group, insert=(0, format_length(y + 15)), class_="group"))
        for series, (name, percent) in enumerate(bars.items()):
            end = left + percent * scale
            canvas.add(
                canvas.text(name, insert=(left - 8, format_length(y + 15)), text_anchor="end")
            )
            bar = f"M{left} {format_length(y)}H{format_length(end)}v20H{left}z"
            _add_path(canvas, f"bar bar-{series}", bar, fill="#888")
            canvas.add(
                canvas.text(f"{percent:g}%", insert=(format_length(end + 6), format_length(y + 15)))
            )
            y += row
        y += 0.6 * row
    return Markup(canvas.tostring())


@lru_cache
def _describe_board(size: str, count: int, is_solved: bool, language: Language) -> str:
    if is_solved:
        return language.gettext("Shikaku board, %(size)s, with the answer", size=size)
    return language.ngettext(
        "Shikaku board, %(size)s, with %(num)s clue",
        "Shikaku board, %(size)s, with %(num)s clues",
        count,
        size=size,
    )


def _create_canvas(width: float, height: float, description: str, style: DrawingStyle) -> Drawing:
    edge = format_length(-style.margin or 0)
    size = [format_length(side + 2 * style.margin) for side in (width, height)]
    return Drawing(
        size=[side + style.unit for side in size],
        viewBox=" ".join([edge, edge, *size]),
        debug=False,  # validation would reject aria-* attributes
        role="img",
        aria_label=description,
    )


def _add_path(canvas: Drawing, name: str, outline: str, **paint: object) -> None:
    if outline:
        canvas.add(canvas.path(outline, class_=name, **({"fill": "none"} | paint)))


def format_boxes(rooms: Iterable[Room], cell: float, inset: float = 0) -> str:
    """Return path data that outlines each of `rooms`."""
    return "".join(_format_box(room, cell, inset) for room in rooms)


@lru_cache(maxsize=8192)
def _format_box(room: Room, cell: float, inset: float) -> str:
    left, right = (
        format_length(room.left * cell + inset),
        format_length((room.left + room.width) * cell - inset),
    )
    top, bottom = (
        format_length(room.top * cell + inset),
        format_length((room.top + room.height) * cell - inset),
    )
    return f"M{left} {top}H{right}V{bottom}H{left}z"


@lru_cache
def draw_grid(columns: int, rows: int, style: DrawingStyle) -> PathLayer:
    """Draw the grid, with dashes aligned to form a small cross at each cell corner."""
    vertical = [
        f"M{format_length(x * style.cell)} 0V{format_length(rows * style.cell)}"
        for x in range(1, columns)
    ]
    horizontal = [
        f"M0 {format_length(y * style.cell)}H{format_length(columns * style.cell)}"
        for y in range(1, rows)
    ]
    period = style.cell / count_dashes_per_cell(style)
    dash = round(DASH_RATIO * period, 2)
    paint = {
        "stroke": style.grid_colour,
        "stroke_width": style.thin,
        "stroke_dasharray": f"{dash:g} {period - dash:.5g}",
        "stroke_dashoffset": format_length(dash / 2),
    }
    return PathLayer("lines", "".join(vertical + horizontal), paint)


def draw_clue_shading(board: Board, style: DrawingStyle) -> PathLayer:
    cells = board.clues if style.clue_shade else ()
    outline = format_boxes((Room(*divmod(cell, board.width), 1, 1) for cell in cells), style.cell)
    return PathLayer("clue-shading", outline, {"fill": style.clue_shade})


def draw_clues(board: Board, style: DrawingStyle) -> list[TextLayer]:
    by_size = defaultdict(list)
    for cell, clue in board.clues.items():
        text = format_clue(clue)
        row, column = divmod(cell, board.width)
        centre = (column + 0.5) * style.cell, (row + 0.5) * style.cell
        by_size[compute_clue_size(text, style)].append((text, *centre))
    return [TextLayer("clues", texts, size) for size, texts in by_size.items()]


def _draw_tints(puzzle: Puzzle, rooms: Sequence[Room], style: DrawingStyle) -> Iterator[PathLayer]:
    """Fill each room with its clue's tint, and stroke its edge so that CSS can drop the fill."""
    tint_by_cell = assign_tints(puzzle)
    groups = defaultdict(list)
    for room in rooms:
        clue_cell = next(cell for cell in puzzle.board.iter_cells(room) if cell in tint_by_cell)
        groups[tint_by_cell[clue_cell]].append(room)
    inset = style.cell / 16
    for tint, group in groups.items():
        paint = {"fill": TINTS[tint], "stroke": TINTS[tint], "stroke_width": 2 * inset}
        yield PathLayer(f"tint tint-{tint}", format_boxes(group, style.cell, inset), paint)


def _locate_product(board: Board, room: Room, style: DrawingStyle) -> Text:
    """Position a room's product in the empty cell nearest its centre, or below the clue of a 1."""
    centre = complex(room.left + room.width / 2, room.top + room.height / 2)
    empty_cells = [
        divmod(cell, board.width) for cell in board.iter_cells(room) if not board.cells[cell]
    ]
    positions = [complex(column + 0.5, row + 0.5) for row, column in empty_cells] or [
        centre + 0.33j
    ]
    position = min(positions, key=lambda position: abs(position - centre)) * style.cell
    return f"{room.width} {style.product_sign} {room.height}", position.real, position.imag


def _add_text(canvas: Drawing, layer: TextLayer, style: DrawingStyle) -> None:
    """Add `layer` as one text element, or as one path for each character if outlined."""
    name, _, size = layer
    origins = layer.list_characters()
    characters, xs, ys = zip(*origins, strict=True)
    if style.outlined:
        group = canvas.add(canvas.g(class_=name, fill=style.ink))
        scale = f"{size / UNITS_PER_EM:.4g}"
        for character, x, y in origins:
            if outline := load_glyph_outlines()[character]:
                group.add(canvas.path(outline, transform=f"matrix({scale} 0 0 -{scale} {x} {y})"))
    else:
        font = {
            "font_family": FONT_FAMILY,
            "font_size": format_length(size),
            "font_weight": 700,
            "fill": style.ink,
        }
        coordinates = {"x": [" ".join(xs)], "y": [" ".join(ys)]}
        canvas.add(canvas.text("".join(characters), class_=name, **coordinates, **font))


@lru_cache(maxsize=8192)
def _locate_characters(text: str, x: float, y: float, size: float) -> list[tuple[str, str, str]]:
    advances = [ADVANCES[character] * size for character in text]
    lefts = accumulate(advances, initial=x - sum(advances) / 2)
    baseline = format_length(y + DIGIT_HEIGHT * size / 2)
    return [
        (character, format_length(left), baseline)
        for character, left in zip(text, lefts, strict=False)
    ]


def format_length(length: float) -> str:
    return f"{round(length, 2):g}"
