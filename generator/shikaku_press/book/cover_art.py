"""The colour scheme and the artwork of a cover."""

from cmath import rect
from collections.abc import Iterator, Sequence
from itertools import cycle, product
from math import ceil, radians
from typing import NamedTuple

from PIL import Image, ImageOps

from ..config.printers import BLEED, MIN_DPI, MIN_LINE_WIDTH, PrinterSpec
from ..config.trims import INCH
from ..errors import InputError
from ..graphics import svg
from ..graphics.colours import INK, choose_legible_colour, mix_colours
from ..graphics.tints import assign_tints
from ..puzzle.board import Board, Room
from ..puzzle.verdict import Puzzle
from ..util.urls import create_data_uri
from .geometry import Bounds
from .images import encode_data_uri, load_image

BACKGROUND_COLOURS = (
    "#16407c",
    "#b5301c",
    "#0b6158",
    "#5c2a78",
    "#a01d52",
    "#2b2f3a",
)  # the default for each volume
BRIGHT_COLOURS = (
    "#ffc72e",
    "#ff8d68",
    "#6fd6b4",
    "#7dbdf7",
    "#f9a9c9",
    "#c3aaf2",
    "#c4e06b",
    "#ffe3a3",
)
TINT_RATIOS = (0.3, 0.8, 0.45, 1, 0.6, 0.2, 0.7, 0.9)
CREAM = "#fffaf0"
VISIBLE_COLUMNS, VISIBLE_ROWS = 9, 6  # approximate extent of the front's board
PENCIL_SLANTS = (14, 24, 34, 6, 0)  # in degrees, in order of preference
PENCIL_LENGTHS = (5.2, 4.6, 4, 3.4, 2.8, 2.2)  # in cells, in order of preference
PENCIL_RADIUS = 0.052  # as a fraction of its length
BOARD_ANGLE = 6  # in degrees, clockwise about the board's top left corner
CLUE_EXTENT = complex(0.43, 0.22)  # from the centre of its cell, in cells
STRIPE_LENGTHS = (3, 1, 2, 4, 1, 3, 2, 2, 1, 4, 2)  # the lengths of the stripe's rooms, in cells
EXAMPLE_ROWS = ((0, 6, 0, 0), (0, 0, 4, 0), (0, 0, 0, 2), (0, 4, 0, 0))


class ColourScheme(NamedTuple):
    """`colours` in the cover's templates. `ground` is the background colour."""

    ground: str
    lettering: str  # the text colour on `ground`
    shadow: str
    paper: str
    ink: str  # the text colour on `paper` and on each of `rooms`
    rooms: Sequence[str]


def create_colour_scheme(
    volume: int, background: str | None, paper: str | None, ink: str | None
) -> ColourScheme:
    """Create a scheme from the given colours, with a default background for each `volume`.

    Rooms have bright colours on a dark background. On a light background, or if `paper` or `ink` is
    given, they are tints of the background.
    """
    background = background or BACKGROUND_COLOURS[(volume - 1) % len(BACKGROUND_COLOURS)]
    is_dark = choose_legible_colour(background, CREAM) == CREAM
    has_bright_rooms = is_dark and not paper and not ink
    paper = paper or CREAM
    ink = choose_legible_colour(paper, ink or INK)
    max_ratio = 1 if choose_legible_colour(background, ink) == ink else 0.45
    rooms = (
        BRIGHT_COLOURS
        if has_bright_rooms
        else [mix_colours(paper, background, max_ratio * ratio) for ratio in TINT_RATIOS]
    )
    return ColourScheme(
        background,
        choose_legible_colour(background, paper, ink),
        mix_colours(background, "#000", 0.35),
        paper,
        ink,
        rooms,
    )


class Pencil(NamedTuple):
    """A pencil that is drawing the right wall of `room`, or lies idle if `room` is None.

    Lengths are in cells. Points are x + yj from the board's top left corner, with y downwards.
    """

    room: Room | None
    point: complex
    slant: int
    length: float

    @property
    def corners(self) -> list[complex]:
        heading, radius = rect(1, radians(self.slant)), PENCIL_RADIUS * self.length
        offsets = product((0, self.length), (-radius, radius))
        return [self.point + complex(*offset) * heading for offset in offsets]

    def covers_clue(self, clue_centre: complex) -> bool:
        """Return whether the pencil overlaps a clue centred at `clue_centre`."""
        heading = rect(1, radians(self.slant))
        offset = (clue_centre - self.point) / heading  # along the pencil, and to its side
        clue_extent = CLUE_EXTENT.real * heading.imag + CLUE_EXTENT.imag * heading.real
        is_alongside = 0 < offset.real < self.length + CLUE_EXTENT.real
        return is_alongside and abs(offset.imag) < PENCIL_RADIUS * self.length + clue_extent


class BoardArt(NamedTuple):
    """`pictures.board` in the cover's templates: a partly solved board. Lengths are in points."""

    address: str
    width: float
    height: float
    left: float  # from the top left corner of the front's picture area
    top: float
    angle: int
    pencil_point: tuple[float, float]
    pencil_length: float
    pencil_slant: int


def draw_front_board(
    puzzles: Sequence[Puzzle], printer: PrinterSpec, height: float, colours: ColourScheme
) -> BoardArt:
    """Draw one of `puzzles` for the front's picture area, whose `height` includes the bleed.

    The board may extend past the trim, but the pencil never does. The picture reveals no answer:
    the board is mirrored, and fewer than half of its rooms are drawn.
    """
    trim = printer.trim
    source_board = max(puzzles, key=_rank_cover_candidate).board
    puzzle = Puzzle(Board.from_rows([row[::-1] for row in source_board.rows]))
    board, width = puzzle.board, trim.width + BLEED
    cell_size = min(width / min(max(board.width, 4), VISIBLE_COLUMNS), height / VISIBLE_ROWS)
    style = _create_drawing_style(cell_size, colours)
    board_width = board.width * cell_size + style.thick
    left = max(trim.width / 7, (trim.width - board_width) / 2)
    top = 0.03 * min(trim.width, trim.height / 1.3)
    safe_area = Bounds(0, 0, trim.width, height - BLEED).expand(-printer.cover_margin)
    rotation = rect(1, radians(BOARD_ANGLE))

    def is_inside_trim(pencil: Pencil) -> bool:
        corners = (
            corner * cell_size + complex(style.margin, style.margin) for corner in pencil.corners
        )
        points = (complex(left, top) + corner * rotation for corner in corners)
        return safe_area.contains(Bounds.from_points((point.real, point.imag) for point in points))

    columns, rows = width / cell_size, height / cell_size
    drawn_rooms = _select_drawn_rooms(puzzle, columns, rows)
    pencils = _rank_pencils(puzzle, drawn_rooms, target=complex(0.4 * columns, 0.55 * rows))
    pencil = next(filter(is_inside_trim, pencils))
    x, y = pencil.point.real * cell_size, pencil.point.imag * cell_size
    strokes = []
    if room := pencil.room:
        outline = "M{} {}H{}V{}".format(
            *map(svg.format_length, (room.left * cell_size, room.top * cell_size, x, y))
        )
        strokes.append(
            svg.PathLayer("walls", outline, {"stroke": style.ink, "stroke_width": style.thick})
        )
    return BoardArt(
        _draw_coloured_board(puzzle, drawn_rooms, style, colours, *strokes),
        width=board_width,
        height=board.height * cell_size + style.thick,
        left=left,
        top=top,
        angle=BOARD_ANGLE,
        pencil_point=(x + style.margin, y + style.margin),
        pencil_length=pencil.length * cell_size,
        pencil_slant=pencil.slant,
    )


def draw_example_boards(colours: ColourScheme) -> list[str]:
    """Return the data URIs of a small example board and of its answer."""
    puzzle = Puzzle(Board.from_rows(EXAMPLE_ROWS))
    style = _create_drawing_style(
        13, colours
    )  # the smallest displayed size, so lines only get thicker
    return [_draw_coloured_board(puzzle, rooms, style, colours) for rooms in ((), puzzle.rooms)]


def draw_stripe(width: float, height: float, colours: ColourScheme) -> str:
    """Return the data URI of a row of coloured rooms, `width` × `height` points in size."""
    layers, left = [], 0
    for length, colour in zip(cycle(STRIPE_LENGTHS), cycle(colours.rooms[:5])):
        if left * height > width:
            break
        outline = svg.format_boxes([Room(0, left, 1, length + 1)], height)  # overlap, to avoid gaps
        layers.append(svg.PathLayer("room", outline, {"fill": colour}))
        left += length
    return _encode_svg(svg.render_layers(width, height, "", layers, svg.DrawingStyle(unit="pt")))


def crop_cover_image(data: bytes, width: float, height: float, background_colour: str) -> str:
    """Return a data URI of the image `data`, cropped to fill `width` × `height` points."""
    image = load_image(data, "the cover's picture", background_colour)
    dpi = INCH * min(image.width / width, image.height / height)
    if dpi < MIN_DPI:
        min_width, min_height = (ceil(side / INCH * MIN_DPI) for side in (width, height))
        raise InputError(
            f"the cover's picture is {image.width} × {image.height} pixels, which would print at "
            f"{int(dpi)} dpi. For {MIN_DPI} dpi it needs at least {min_width} × {min_height}"
        )
    pixels_per_point = min(dpi, 2 * MIN_DPI) / INCH
    size = round(width * pixels_per_point), round(height * pixels_per_point)
    return encode_data_uri(ImageOps.fit(image, size, Image.Resampling.LANCZOS), image.format)


def _rank_cover_candidate(puzzle: Puzzle) -> tuple[int, int]:
    """Return a sort key that prefers large boards with many clues in the visible corner."""
    corner = [row[-VISIBLE_COLUMNS + 1 :] for row in puzzle.board.rows[:VISIBLE_ROWS]]
    cells = [clue for row in corner for clue in row]
    return len(cells), sum(clue > 1 for clue in cells) + len(set(cells))


def _select_drawn_rooms(puzzle: Puzzle, columns: float, rows: float) -> list[Room]:
    """Return the visible rooms above a slanted line, limited to less than half of all rooms."""

    def compute_depth(room: Room) -> float:
        return (room.top + room.height / 2) / rows + 0.3 * room.left / columns

    upper_rooms = [
        room for room in puzzle.rooms if room.left < columns and compute_depth(room) < 0.62
    ]
    return sorted(upper_rooms, key=compute_depth)[: (len(puzzle.rooms) - 1) // 2]


def _rank_pencils(puzzle: Puzzle, drawn_rooms: list[Room], target: complex) -> Iterator[Pencil]:
    """Yield the pencils that hide no clue, best first: long, slanted and close to `target`.

    The last ones lie idle along a grid line, for a board with no unfinished wall in view.
    """
    board = puzzle.board
    clues = [divmod(cell, board.width) for cell in board.clues]
    clue_centres = [complex(column + 0.5, row + 0.5) for row, column in clues]
    room_indexes = board.map_cells_to_rooms(drawn_rooms)
    pencils = [
        Pencil(room, complex(room.left + room.width, row + row_offset), slant, length)
        for room in puzzle.rooms
        if room not in drawn_rooms and room.left + room.width < 2 * target.real
        for row in range(room.top, min(room.top + room.height, ceil(2 * target.imag)))
        for row_offset, slant, length in product((0.6, 1), PENCIL_SLANTS, PENCIL_LENGTHS)
    ]

    def compute_cost(pencil: Pencil) -> float:
        row, column = ceil(pencil.point.imag) - 1, int(pencil.point.real)
        is_existing_wall = column == board.width or room_indexes[row * board.width + column] >= 0
        return (
            abs(pencil.point - target)
            + PENCIL_SLANTS.index(pencil.slant) / 3
            + 2 * is_existing_wall
            + 3 * (pencil.point.imag > target.imag + 1)
        )

    for pencil in sorted(pencils, key=lambda pencil: (-pencil.length, compute_cost(pencil))):
        if not any(map(pencil.covers_clue, clue_centres)):
            yield pencil
    for length in PENCIL_LENGTHS:
        yield Pencil(None, complex(0.5, min(board.height, 3)), 0, length)


def _create_drawing_style(cell_size: float, colours: ColourScheme) -> svg.DrawingStyle:
    return svg.DrawingStyle(
        cell_size,
        digits=0.66 * cell_size,
        thin=max(MIN_LINE_WIDTH, cell_size / 45),
        thick=cell_size / 11,
        margin=cell_size / 22,
        unit="pt",
        grid_colour=mix_colours(colours.ink, colours.paper, 0.4),
        ink=colours.ink,
        tinted=False,
        outlined=True,  # as text, a cropped clue would fail the margin check
    )


def _draw_coloured_board(
    puzzle: Puzzle,
    rooms: Sequence[Room],
    style: svg.DrawingStyle,
    colours: ColourScheme,
    *overlays: svg.PathLayer,
) -> str:
    board = puzzle.board
    room_indexes = board.map_cells_to_rooms(rooms)
    fills = {Room(0, 0, board.height, board.width): colours.paper}
    for cell, tint in assign_tints(puzzle).items():
        if room_indexes[cell] >= 0:
            fills[rooms[room_indexes[cell]]] = colours.rooms[tint]
    underlays = [
        svg.PathLayer("room", svg.format_boxes([room], style.cell), {"fill": colour})
        for room, colour in fills.items()
    ]
    return _encode_svg(
        svg.draw_board(puzzle, rooms, style=style, underlays=underlays, overlays=overlays)
    )


def _encode_svg(svg_text: str) -> str:
    return create_data_uri("image/svg+xml", svg_text.encode())
