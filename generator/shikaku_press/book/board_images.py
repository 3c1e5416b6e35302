"""Render single boards in black on white, as SVG, PNG or PDF files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from ..config.trims import INCH, MM, UNITS
from ..errors import InputError
from ..graphics.svg import FILE_STYLE, DrawingStyle, draw_board
from ..puzzle.board import Board
from ..puzzle.verdict import Puzzle
from .layout import BoardPicture
lazy from ..graphics.png import convert_svg_to_png, render_png
lazy from ..theme.environment import Theme
lazy from .pdf_renderer import PdfRenderer

DPI = 300

# A cell is 30 pt in each format: 40 SVG pixels, or 125 PNG pixels.
SVG_STYLE = replace(FILE_STYLE, grid_colour="#000", tinted=False)
PNG_STYLE = DrawingStyle(125, digits=69, thin=4, thick=10, grid_colour="#000", outlined=True)
PDF_STYLE = DrawingStyle(
    30, digits=16.5, thin=0.75, thick=2.25, margin=1.125, grid_colour="#000", tinted=False
)
CLUE_SHADE = "#d9d9d9"
MIN_CELL_SIZE, MAX_SIDE = 3 * MM, 600 * MM


@dataclass(frozen=True)
class ImageOptions:
    format: str  # "svg", "png" or "pdf"
    answer: bool = False
    width: float | None = None  # the outer width in points, or None for cells of 30 pt
    shade_clues: bool = False


def validate_image_size(board: Board, width: float) -> None:
    """Raise InputError if `board` is illegible or oversized at the outer `width` in points."""
    cell_size = _compute_cell_size(board, width)
    prefix = f"{board.credit.origin}: --width {width / MM:.4g}mm"
    if cell_size < MIN_CELL_SIZE:
        min_width = ceil((board.width * MIN_CELL_SIZE + PDF_STYLE.thick) / MM)
        raise InputError(f"{prefix} is too small: the {board.size} board needs {min_width}mm")
    if max(width, board.height * cell_size) > MAX_SIDE:
        raise InputError(
            f"{prefix} is too large: the {board.size} board would exceed {MAX_SIDE / MM:.0f}mm"
        )


def render_board_images(puzzles: Sequence[Puzzle], options: ImageOptions) -> list[bytes]:
    """Return one file for each puzzle. The PDFs of one call share the loaded fonts."""
    pictures = [
        BoardPicture(
            puzzle, puzzle.rooms if options.answer else [], _create_style(puzzle.board, options)
        )
        for puzzle in puzzles
    ]
    if options.format == "pdf":
        return list(_render_pdfs(pictures))
    if options.format == "svg":
        return [f"{draw_board(*picture)}\n".encode() for picture in pictures]
    if options.width:
        pixel_width = round(options.width / INCH * DPI)
        return [convert_svg_to_png(draw_board(*picture), pixel_width, DPI) for picture in pictures]
    return [render_png(*picture, DPI) for picture in pictures]


def _compute_cell_size(board: Board, width: float) -> float:
    return (width - PDF_STYLE.thick) / board.width


def _create_style(board: Board, options: ImageOptions) -> DrawingStyle:
    style = {"svg": SVG_STYLE, "png": PNG_STYLE, "pdf": PDF_STYLE}[options.format]
    if options.width:
        unit = "pt" if options.format == "pdf" else "mm"
        scale = 1 / UNITS[unit]
        cell = _compute_cell_size(board, options.width) * scale
        style = replace(
            style,
            unit=unit,
            cell=cell,
            digits=cell * PDF_STYLE.digits / PDF_STYLE.cell,
            thin=PDF_STYLE.thin * scale,
            thick=PDF_STYLE.thick * scale,
            margin=PDF_STYLE.margin * scale,
            tinted=False,
        )
    return replace(style, clue_shade=CLUE_SHADE) if options.shade_clues else style


def _render_pdfs(pictures: Sequence[BoardPicture]) -> Iterator[bytes]:
    with PdfRenderer(Theme.load(prefixes="static/fonts/")) as renderer:
        for picture in pictures:
            board, style = picture.puzzle.board, picture.style
            width, height = (
                cells * style.cell + 2 * style.margin for cells in (board.width, board.height)
            )
            html = (
                f"<style>@page {{ size: {width}pt {height}pt; margin: 0 }}"
                "img { position: absolute; top: 0; left: 0 }</style><img src='board:1'>"
            )
            yield renderer.layout_html(html, {"board:1": picture}).write_pdf()
