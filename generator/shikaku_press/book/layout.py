"""Position boards on a page, each as large as the page allows. Lengths are in points.

A page takes as many of the next boards as keep the minimum cell size. They are tried in one, two
and three columns, with captions above or beside them, and the arrangement with the largest cells is
used. CSS could do this, but WeasyPrint resolves page references in quadratic time.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from ..config.presets import BoardLayoutOptions, Style
from ..config.trims import MM
from ..graphics.digits import WIDEST_DIGIT
from ..graphics.svg import MAX_CLUE_WIDTH, DrawingStyle
from ..puzzle.board import Board, Room, format_clue
from ..puzzle.verdict import Puzzle

GAP = 7 * MM
MAX_COLUMNS = 3
BESIDE_WIDTH = 10.5  # the width of a caption beside its board, in ems
WORKING_LINE = 9 * MM  # the distance between ruled lines
MAX_MARGIN = 1.4  # half of the maximum wall width
CLUE_RATIO = 0.56  # the default font size of a clue, relative to the cell
MAX_CLUE_RATIO = 0.7
PRODUCT_RATIO = 0.28  # the default font size of a product, relative to the cell
MAX_PRODUCT_RATIO = 0.36  # keeps "12 × 1" within one cell


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class BoardPicture(NamedTuple):
    """A board to paint, with the walls of `rooms`."""

    puzzle: Puzzle
    rooms: Sequence[Room]
    style: DrawingStyle


class Arrangement(NamedTuple):
    columns: int
    beside: bool  # each caption is to the left of its board, instead of above it


@dataclass(frozen=True, slots=True)
class Figure:
    """The boxes of one board and its caption, relative to the page's content area."""

    number: int
    cell: float
    board: Box
    caption: Box
    beside: bool
    working: Box | None = None  # the area for ruled lines, below a caption that is beside


@dataclass(frozen=True)
class Layout:
    style: Style
    boards: BoardLayoutOptions
    area: Box  # the content area below the page's heading
    get_caption_size: Callable[[int, Arrangement], tuple[float, float]]  # by puzzle number

    def fill_next_page(self, queue: Sequence[tuple[int, Board]]) -> list[Figure]:
        """Lay out the longest prefix of `queue` that fits on a page. The result may be empty."""
        for count in range(min(len(queue), self.boards.per_page), 0, -1):
            candidates = [
                self._fill_page(queue[:count], arrangement)
                for arrangement in list_arrangements(count, self.boards)
            ]
            if best := max(candidates, key=_score_page):
                return best
        return []

    @property
    def top_space_ratio(self) -> float:
        """The fraction of a slot's unused height that goes above its figure."""
        return 0 if self.boards.is_top_aligned else 1 / 3

    def compute_min_cell(self, board: Board, is_alone: bool = True) -> float:
        """Return the minimum cell size for `board`.

        Boards that share a page always reserve space for two digits, so that replacing a board with
        another of its size never changes the pagination. They also reserve space for products.
        """
        digit_count = max(len(format_clue(max(board.cells))), 1 if is_alone else 2)
        font_ratio = min(MAX_CLUE_RATIO, MAX_CLUE_WIDTH / (WIDEST_DIGIT * digit_count))
        if self.boards.products and not is_alone:
            font_ratio = min(font_ratio, MAX_PRODUCT_RATIO)
        return max(self.boards.min_cell, self.style.least_digits / font_ratio)

    def _fill_page(
        self, boards: Sequence[tuple[int, Board]], arrangement: Arrangement
    ) -> list[Figure]:
        """Lay out all `boards` on one page. Return [] if any cell would be below its minimum."""
        figures = []
        slots = self._iter_slots([board for _, board in boards], arrangement.columns)
        for (number, board), slot in zip(boards, slots, strict=False):
            arrange = (
                self._align_beside_caption if arrangement.beside else self._align_below_caption
            )
            figure = arrange(number, board, slot, *self.get_caption_size(number, arrangement))
            if figure.cell < self.compute_min_cell(board, is_alone=len(boards) == 1):
                return []
            figures.append(figure)
        return figures

    def _iter_slots(self, boards: Sequence[Board], columns: int) -> Iterator[Box]:
        """Yield a box for each board. In one column, heights are proportional to rows + 2."""
        if columns == 1:
            weights = [board.height + 2 for board in boards]
        else:
            weights = [1] * ceil(len(boards) / columns)
        unit = (self.area.height - GAP * (len(weights) - 1)) / sum(weights)
        tops = accumulate((weight * unit + GAP for weight in weights), initial=self.area.top)
        width = compute_column_width(self.area.width, columns)
        for top, weight in zip(tops, weights, strict=False):
            for column in range(columns):
                yield Box(self.area.left + column * (width + GAP), top, width, weight * unit)

    def _align_below_caption(
        self, number: int, board: Board, slot: Box, caption_width: float, caption_height: float
    ) -> Figure:
        cell, width, height = self._fit_board(board, slot.width, slot.height - caption_height)
        caption_width = max(caption_width, width)
        left = slot.left + (slot.width - caption_width) / 2
        top = slot.top + (slot.height - caption_height - height) * self.top_space_ratio
        board_box = Box(left, top + caption_height, width, height)
        return Figure(
            number, cell, board_box, Box(left, top, caption_width, caption_height), beside=False
        )

    def _align_beside_caption(
        self, number: int, board: Board, slot: Box, _: float, caption_height: float
    ) -> Figure:
        caption_width = BESIDE_WIDTH * self.style.small
        available_width = slot.width - caption_width if caption_height <= slot.height else 0
        cell, width, height = self._fit_board(board, available_width, slot.height)
        top = slot.top + (slot.height - max(caption_height, height)) * self.top_space_ratio
        left = slot.left + (slot.width - caption_width - width) / 2
        working = None
        if self.boards.ruled:
            left, caption_width = slot.left, slot.width - width
            ruled_height = (height - caption_height) // WORKING_LINE * WORKING_LINE
            working = (
                Box(left, top + height - ruled_height, caption_width - GAP, ruled_height)
                if ruled_height > 0
                else None
            )
        board_box = Box(left + caption_width, top, width, height)
        caption = Box(left, top, caption_width, max(caption_height, height))
        return Figure(number, cell, board_box, caption, beside=True, working=working)

    def _fit_board(self, board: Board, width: float, height: float) -> tuple[float, float, float]:
        """Return the largest cell size that fits `width` × `height`, and the drawing's size."""
        margins = 2 * MAX_MARGIN
        cell = min((width - margins) / board.width, (height - margins) / board.height)
        cell = int(100 * min(cell, self.boards.max_cell)) / 100
        wall = _compute_wall_width(self.style, cell)
        return cell, board.width * cell + wall, board.height * cell + wall


def list_arrangements(count: int, boards: BoardLayoutOptions) -> list[Arrangement]:
    """Return the arrangements to try for `count` boards, in order of preference."""
    above = [Arrangement(columns, False) for columns in range(1, min(count, MAX_COLUMNS) + 1)]
    return above if boards.is_top_aligned else [*above, Arrangement(1, beside=True)]


def get_max_caption_width(arrangement: Arrangement, page_width: float, style: Style) -> float:
    if arrangement.beside:
        return BESIDE_WIDTH * style.small
    return compute_column_width(page_width, arrangement.columns)


def compute_column_width(page_width: float, columns: int) -> float:
    return (page_width + GAP) / columns - GAP


def create_drawing_style(
    style: Style, cell: float, tinted: bool = False, products: bool = False
) -> DrawingStyle:
    wall = _compute_wall_width(style, cell)
    product_size = max(style.least_digits, PRODUCT_RATIO * cell)
    return DrawingStyle(
        cell,
        digits=max(style.least_digits, CLUE_RATIO * cell),
        min_font_size=style.least_digits,
        thin=style.line,
        thick=wall,
        margin=wall / 2,
        unit="pt",
        grid_colour=style.line_colour,
        tinted=tinted,
        products=product_size if products and product_size <= MAX_PRODUCT_RATIO * cell else 0,
    )


def _compute_wall_width(style: Style, cell: float) -> float:
    return round(min(2 * MAX_MARGIN, max(1.3 + style.line, cell / 11)), 2)


def _score_page(page: Sequence[Figure]) -> list[float]:
    """Return a sort key that compares the smallest cell first."""
    return sorted(figure.cell for figure in page)
