"""Assign page numbers to the parts of a booklet, and a position to each board.

One measurement pass through WeasyPrint gives the page count of each text part and the size of each
distinct heading and caption. Pages of boards are then filled greedily, in order, without
WeasyPrint: each takes the longest prefix of the remaining boards that fits. That costs O(per_page)
trial layouts for each page, so it is linear in the number of boards, and all page references are
known before the pages are rendered. A paperback's gutter depends on its page count, so it is
paginated again for each wider gutter that it needs, at most five times.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..config.trims import INCH, MM
from ..errors import InputError
from ..puzzle.board import Board
from ..puzzle.verdict import Puzzle
from .booklet import Booklet
from .layout import Layout
from .measurement import LayoutMetrics, measure_layout
from .parts import Part, list_parts
from .pdf_renderer import PdfRenderer

GUTTER_ALLOWANCE = 0.25 * INCH  # added to the minimum, so that a pencil can reach the inner cells


@dataclass(frozen=True)
class Pagination:
    booklet: Booklet  # as printed: with its final gutter, and with any boards rotated
    parts: tuple[Part, ...]
    pages: int


def paginate_booklet(booklet: Booklet, renderer: PdfRenderer) -> Pagination:
    preset, printer = booklet.preset, booklet.choices.printer
    if not preset.is_paperback:
        return _paginate_parts(booklet, renderer)
    # A wider gutter can add pages, so use the narrowest that is valid for its own page count.
    page_count = len(booklet.puzzles) // preset.style.puzzles.per_page
    if "answers" in preset.parts:
        page_count += len(booklet.puzzles) // preset.style.answers.per_page
    gutter = 0.0
    while gutter < printer.compute_min_gutter(page_count):
        gutter = printer.compute_min_gutter(page_count)
        binding = replace(preset.binding, inner=gutter + GUTTER_ALLOWANCE)
        bound_booklet = replace(booklet, preset=replace(preset, binding=binding))
        pagination = _paginate_parts(bound_booklet, renderer)
        # The count must be even, and printers other than KDP need the last page blank.
        page_count = pagination.pages + (pagination.pages % 2 or (0 if printer.is_kdp else 2))
    blanks = [Part("blank", page=page) for page in range(pagination.pages + 1, page_count + 1)]
    return replace(pagination, parts=(*pagination.parts, *blanks), pages=page_count)


def _paginate_parts(booklet: Booklet, renderer: PdfRenderer) -> Pagination:
    parts = list_parts(booklet)
    metrics = measure_layout(booklet, parts, renderer)
    booklet = _rotate_oversized_boards(booklet, parts, metrics)
    paginated_parts: list[Part] = []
    page = 1
    for part in parts:
        if part.opens_right and booklet.preset.binding.facing and page % 2 == 0:
            paginated_parts.append(Part("blank", page=page))
            page += 1
        for page_part in _split_into_pages(part, booklet, metrics) if part.numbers else [part]:
            paginated_parts.append(replace(page_part, page=page))
            page += metrics.page_counts[part]
    return Pagination(booklet, tuple(paginated_parts), page - 1)


def _rotate_oversized_boards(
    booklet: Booklet, parts: Sequence[Part], metrics: LayoutMetrics
) -> Booklet:
    """Rotate by 90° each board that fits on a page only when rotated."""
    puzzles = list(booklet.puzzles)
    for part in parts:
        if part.numbers and not part.shows_answers:
            layout = _create_layout(part, booklet, metrics)
            for number in part.numbers:
                board = booklet.puzzle(number).board
                if not layout.fill_next_page([(number, board)]):
                    rotated = _rotate_board(board)
                    if layout.fill_next_page([(number, rotated)]):
                        puzzles[number - 1] = Puzzle(rotated)
    return replace(booklet, puzzles=tuple(puzzles))


def _rotate_board(board: Board) -> Board:
    columns = zip(*reversed(board.rows), strict=True)
    return Board.from_rows(list(columns)).with_credit(board.credit)


def _split_into_pages(part: Part, booklet: Booklet, metrics: LayoutMetrics) -> Iterator[Part]:
    layout = _create_layout(part, booklet, metrics)
    queue = [(number, booklet.puzzle(number).board) for number in part.numbers]
    while queue:
        figures = layout.fill_next_page(queue)
        if not figures:
            raise _create_size_error(booklet, queue[0][0], layout)
        yield replace(part, figures=tuple(figures), continues=len(queue) < len(part.numbers))
        del queue[: len(figures)]


def _create_layout(part: Part, booklet: Booklet, metrics: LayoutMetrics) -> Layout:
    style = booklet.preset.style
    boards = style.answers if part.shows_answers else style.puzzles
    return Layout(style, boards, metrics.areas[part], partial(metrics.get_caption_size, part))


def _create_size_error(booklet: Booklet, number: int, layout: Layout) -> InputError:
    board = booklet.puzzle(number).board
    title = f" ({board.credit.title})" if board.credit.title else ""
    choices = booklet.choices
    pages = f"the trim {choices.trim}" if choices.trim else f"the preset {choices.preset}"
    return InputError(
        f"{board.credit.origin}: the {board.size} board{title} cannot be printed legibly "
        f"with {pages}, which requires cells of at least "
        f"{layout.compute_min_cell(board) / MM:.1f} mm. Remove the board, or choose larger pages"
    )
