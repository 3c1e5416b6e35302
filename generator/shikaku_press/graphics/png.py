"""Rasterise a board.

resvg takes 0.1 s for a whole board at print resolution. A board has only a dozen distinct cells, so
resvg renders each of those once, and Pillow tiles them.
"""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw
from resvg_py import svg_to_bytes

from ..puzzle.board import EMPTY, Board, Room
from ..puzzle.verdict import Puzzle
from . import svg


def render_png(puzzle: Puzzle, rooms: Sequence[Room], style: svg.DrawingStyle, dpi: int) -> bytes:
    """Return a greyscale PNG whose metadata states `dpi`."""
    render_board_pixels(puzzle.board, rooms, style).save(file := BytesIO(), "PNG", dpi=(dpi, dpi))
    return file.getvalue()


def render_board_pixels(
    board: Board, rooms: Sequence[Room], style: svg.DrawingStyle
) -> Image.Image:
    """Return a black-on-white image. `style` must be outlined, with sizes in whole pixels."""
    cell, thick = int(style.cell), int(style.thick)
    image = Image.new("L", (board.width * cell + thick, board.height * cell + thick))
    for index, clue in enumerate(board.cells):
        row, column = divmod(index, board.width)
        image.paste(
            _render_cell(clue, style), (column * cell + thick // 2, row * cell + thick // 2)
        )
    walls = ImageDraw.Draw(image)
    for room in [*rooms, Room(0, 0, board.height, board.width)]:
        top, left, height, width = (cells * cell for cells in room)
        corners = left, top, left + width + thick - 1, top + height + thick - 1
        walls.rectangle(corners, outline=0, width=thick)
    return image


@lru_cache(maxsize=1024)
def _render_cell(clue: int, style: svg.DrawingStyle) -> Image.Image:
    """Render the centre cell of a 3×3 board, which has half of a dashed line on each side."""
    board = Board(3, 3, (*[EMPTY] * 4, clue, *[EMPTY] * 4))
    layers: list[svg.PathLayer | svg.TextLayer] = [
        svg.draw_clue_shading(board, style),
        svg.draw_grid(3, 3, style),
        *svg.draw_clues(board, style),
    ]
    drawing = svg.render_layers(2 * style.cell, 2 * style.cell, "", layers, style)
    data = svg_to_bytes(svg_string=drawing, skip_system_fonts=True, background="#fff")
    corner = Image.open(BytesIO(data)).convert("L")
    return corner.crop((style.cell, style.cell, corner.width, corner.height))


def convert_svg_to_png(drawing: str, width: int, dpi: int) -> bytes:
    """Return a greyscale PNG `width` pixels wide. Unlike tiling, this suits any cell size."""
    data = svg_to_bytes(
        svg_string=drawing, width=width, dpi=dpi, skip_system_fonts=True, background="#fff"
    )
    Image.open(BytesIO(data)).convert("L").save(file := BytesIO(), "PNG", dpi=(dpi, dpi))
    return file.getvalue()
