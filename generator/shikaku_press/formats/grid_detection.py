"""Determine the shape of each grid: list its interpretations, accept one, and reject several.

A grid does not state its size, so `find_grids` resolves three ambiguities, in this order:

1. Gaps. Blocks of rows with a blank line between them are separate boards, or one board.
2. Margins. Empty rows and columns at the edge of a spreadsheet are cells, or lie outside the board.
3. Missing gaps. One block of rows is one board, or several that were concatenated.

The evidence is a size line, dots in the empty cells, and the clue total, which equals the area.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, product
from typing import NamedTuple

from ..errors import InputError
from ..puzzle.board import EMPTY, MAX_SIDE, Board
from ..puzzle.exact_cover.search import find_answers
from ..puzzle.step_counter import StepCounter, StepLimitError
from ..puzzle.verdict import MAX_PROOF_STEPS
from .grid import (
    Fields,
    get_row_format,
    has_exact_total,
    is_possible_concatenation,
    normalize_symbols,
    parse_grid,
    parse_size_line,
    split_row,
    validate_total,
)
from .grid_rows import find_row_groups
from .lines import AmbiguityError, Line, LineCursor, LineError, ParseResult, capture_input_error

MARGIN_REMEDY = (
    "if no clue is wrong or missing, remove the surplus empty rows and columns, "
    "and put a title between one board and the next"
)


class RowBlock:
    """Consecutive rows, the size lines and numbers above them, and their parse result."""

    def __init__(self, heading: list[Line], rows: list[Line], is_workbook: bool) -> None:
        self.heading, self.rows, self.is_workbook = heading, rows, is_workbook
        self.row_format = get_row_format(rows[0].text)
        self.width, self.height = self.row_format[1], len(rows)
        self.size: list[int] = []
        self.line_number = rows[0].number
        for line in heading:
            if size := parse_size_line(line.text):
                self.size, self.line_number = size, line.number
        self.result = capture_input_error(_parse_block, self)
        self.has_valid_total = isinstance(self.result, Board) and self.result.has_valid_total()
        self.has_exact_total = isinstance(self.result, Board) and has_exact_total(self.result)


def find_grids(lines: LineCursor, is_workbook: bool) -> Iterator[tuple[int, ParseResult]]:
    """Consume consecutive grids. Yield each one's first line number and parse result."""
    blocks = (RowBlock(heading, rows, is_workbook) for heading, rows in find_row_groups(lines))
    grids = chain.from_iterable(map(_resolve_gaps, _group_partial_blocks(blocks)))
    for (previous, grid), (_, following) in pairwise(pairwise(chain([None], grids, [None]))):
        if grid:
            neighbours = filter(None, (previous, following))
            heights = [each.height for each in neighbours if each.width == grid.width]
            yield grid.line_number, _reject_concatenation(grid, heights)


# 1. Gaps


def _group_partial_blocks(blocks: Iterable[RowBlock]) -> Iterator[list[RowBlock]]:
    """Group consecutive blocks that may belong to one board."""
    group: list[RowBlock] = []
    for block in blocks:
        if group and (len(group) > MAX_SIDE or not _can_join_blocks(group[-1], block)):
            yield group
            group = []
        group.append(block)
    yield group


def _can_join_blocks(upper: RowBlock, lower: RowBlock) -> bool:
    """Return whether the gap between two blocks may be an accidental line within one board."""
    width, heights = upper.width, {upper.height, lower.height}
    if lower.heading or upper.row_format != lower.row_format:
        return False
    if upper.size:  # it states whether more rows follow
        return not isinstance(upper.result, Board) and upper.height < max(upper.size)
    if heights == {1}:  # possibly double-spaced
        return True
    if heights == {width}:
        return False
    if (
        upper.has_valid_total
        and lower.has_valid_total
        and (upper.has_exact_total or lower.has_exact_total)
    ):
        return sum(heights) == width > 3  # the upper rows of a square often have a valid total
    return 2 * min(heights) <= width or not (upper.has_valid_total or lower.has_valid_total)


def _resolve_gaps(group: list[RowBlock]) -> list[RowBlock]:
    """Return the blocks of `group` separately or joined, or one block with an error."""
    rows = [row for block in group for row in block.rows]
    if not any(any(split_row(row.text)[1]) for row in rows):
        return []  # only a spreadsheet's empty rows
    is_double_spaced = len(group) == len(rows)
    if len(group) == 1 or (is_double_spaced and all(block.has_exact_total for block in group)):
        return group
    joined = RowBlock(group[0].heading, rows, group[0].is_workbook)
    if is_double_spaced:  # a wider gap may separate two boards
        may_be_separate = len({lower.number - upper.number for upper, lower in pairwise(rows)}) > 1
    else:
        may_be_separate = any(block.has_exact_total for block in group)
    is_ambiguous = may_be_separate or not joined.has_exact_total
    if isinstance(joined.result, Board) and not joined.size and is_ambiguous:
        joined.result = LineError(
            group[0].rows[-1].number + 1,
            "the rows above and below this line could be one board or two; "
            "remove the line, or put a title in its place",
        )
    return [joined]


# 2. Margins


class CellRange(NamedTuple):
    """The rows and columns of a block that a board may occupy."""

    rows: range
    columns: range


def _parse_block(block: RowBlock) -> Board:
    rows, height, size = block.rows, block.height, block.size
    delimiters, row_fields = zip(*(split_row(row.text) for row in rows), strict=True)
    fields = list(row_fields)
    if not any(delimiters) and (sorted(size) == [1, height] if size else ["."] in fields):
        fields = [["".join(row)] for row in fields]  # one column, in which "12" is one clue
    if not size and sorted(parse_size_line(rows[0].text)) == sorted([len(fields[-1]), height - 1]):
        remedy = (
            f"this line could be its size or a row; for a row, put {block.width}x{height} first"
        )
        return validate_total(parse_grid(rows[1:], fields[1:]), remedy)
    if block.is_workbook:
        fields = _strip_trailing_empty_fields(fields)
    grid = parse_grid(rows[: len(fields)], fields)
    if size:
        return _select_by_size(grid, fields, size, block.is_workbook)
    board = _select_by_total(grid, fields, block.is_workbook)
    if not has_exact_total(board) and (remedy := _find_non_board_content(board, block)):
        return validate_total(board, remedy)
    return board


def _select_by_size(grid: Board, fields: Fields, size: list[int], is_workbook: bool) -> Board:
    """Return the one board in `grid` that has `size`, which is tried as width by height first."""
    width, height = size
    if not is_workbook and sorted(size) == sorted([grid.width, grid.height]):
        return grid
    for shape in ((width, height), (height, width)):
        cell_ranges = _list_cell_ranges(grid, fields, [shape], is_workbook)
        if is_workbook and cell_ranges[:1] == [CellRange(range(shape[1]), range(shape[0]))]:
            board = _crop_grid(grid, cell_ranges[0])
            if board.has_any_area or len(cell_ranges) == 1:
                return board
        boards = {_crop_grid(grid, cell_range) for cell_range in cell_ranges}
        if len(boards) > 1:
            boards = set(_filter_solvable(boards)) or boards
        if len(boards) == 1:
            return validate_total(boards.pop(), MARGIN_REMEDY)
        if boards:
            raise InputError(
                f"a {width}x{height} board has {len(boards)} possible positions among these empty "
                "rows and columns; put a dot in each of its empty cells"
            )
    raise InputError(
        f"the size line says {width}x{height} but {grid.height} rows of {grid.width} follow"
    )


def _select_by_total(grid: Board, fields: Fields, is_workbook: bool) -> Board:
    """Return the board in a `grid` that has no size line.

    An empty row at the edge looks exactly like a room whose clue was omitted, so the clue total
    alone never justifies cropping. It does justify extending a workbook's grid, because a workbook
    stores no empty cells after its last value.
    """
    if all(map(all, fields)) and (not is_workbook or len(grid.clues) < len(grid.cells)):
        return grid  # no field is blank, so there is no margin
    used_range = _get_used_range(fields)
    filled_count = sum(bool(field) for row in fields for field in row)
    has_dots = filled_count > len(grid.clues)
    if filled_count == len(used_range.rows) * len(used_range.columns) > len(grid.clues) + 1:
        return validate_total(_crop_grid(grid, used_range), MARGIN_REMEDY)  # dots fill the board
    if grid.has_any_area and is_workbook:
        raise InputError(
            "the size of a grid with a ? clue is unknown, because a workbook does not "
            "store it; put a size line such as 10x10 above the grid, or a dot in each empty cell"
        )
    if has_exact_total(grid) and not is_workbook:
        return grid

    total = 0 if grid.has_any_area else sum(grid.cells)
    shapes = [(width, total // width) for width in range(1, MAX_SIDE + 1) if total % width == 0]
    # Even margins come first: that is the board that an existing lockfile may hold.
    cell_ranges = sorted(
        _list_cell_ranges(grid, fields, shapes, is_workbook),
        key=lambda cell_range: not _has_even_margins(grid, cell_range),
    )
    boards = _filter_solvable(
        dict.fromkeys(_crop_grid(grid, cell_range) for cell_range in cell_ranges)
    )
    if len(boards) == 1 and _is_extension(boards[0], grid):
        return boards[0]
    if boards:
        sizes = " or ".join(dict.fromkeys(f"{each.width}x{each.height}" for each in boards))
        raise AmbiguityError(
            f"the clues total {total} but the grid has {len(grid.cells)} cells; if no clue is "
            f"wrong or missing, put the size line {sizes} above it, put a dot in each empty cell, "
            "or remove the surplus empty rows and columns"
            if total != len(grid.cells)
            else f"the empty rows and columns allow several boards of {sizes}; "
            "put a dot in each empty cell",
            boards[0],
        )
    # Without its empty rows and columns, wherever they are, it may be one board or several.
    heights = range(sum(map(any, fields)), grid.height + 1)
    widths = range(sum(map(any, zip(*fields, strict=True))), grid.width + 1)
    areas = {height * width for height in heights for width in widths} - {len(grid.cells)}
    return validate_total(grid, MARGIN_REMEDY) if areas and (has_dots or total in areas) else grid


def _list_cell_ranges(
    grid: Board, fields: Fields, shapes: Iterable[tuple[int, int]], is_workbook: bool
) -> list[CellRange]:
    """List the ranges of each (width, height) in `shapes` that contain every non-empty field."""

    def list_spans(used: range, length: int, stored_length: int) -> list[range]:
        last_start = used.start if is_workbook else min(used.start, stored_length - length)
        starts = range(max(0, used.stop - length), last_start + 1)
        return [range(start, start + length) for start in starts if 0 < length <= MAX_SIDE]

    used_rows, used_columns = _get_used_range(fields)
    return [
        CellRange(rows, columns)
        for width, height in shapes
        for rows, columns in product(
            list_spans(used_rows, height, grid.height), list_spans(used_columns, width, grid.width)
        )
    ]


def _filter_solvable(boards: Iterable[Board]) -> list[Board]:
    """Return the boards that have an answer, and any that the step limit leaves undecided."""
    step_counter = StepCounter(MAX_PROOF_STEPS)
    remaining_boards, solvable_boards = iter(boards), []
    for board in remaining_boards:
        try:
            if find_answers(board, step_counter):
                solvable_boards.append(board)
        except StepLimitError:
            return [*solvable_boards, board, *remaining_boards]
    return solvable_boards


def _get_used_range(fields: Fields) -> CellRange:
    """Return the smallest range that contains every non-empty field."""
    rows = [index for index, row in enumerate(fields) if any(row)]
    columns = [column for row in fields for column, field in enumerate(row) if field]
    if not rows:
        return CellRange(range(1), range(1))
    return CellRange(range(rows[0], rows[-1] + 1), range(min(columns), max(columns) + 1))


def _strip_trailing_empty_fields(fields: Fields) -> Fields:
    rows, columns = _get_used_range(fields)
    return [row[: columns.stop] for row in fields[: rows.stop]]


def _crop_grid(grid: Board, cell_range: CellRange) -> Board:
    """Return the cells of `grid` in `cell_range`. Cells beyond its last row or column are empty."""
    cells = (
        grid.cells[row * grid.width + column]
        if row < grid.height and column < grid.width
        else EMPTY
        for row, column in product(*cell_range)
    )
    return Board(len(cell_range.columns), len(cell_range.rows), tuple(cells))


def _is_extension(board: Board, grid: Board) -> bool:
    """Return whether `board` is all of `grid`, with any empty rows and columns after it."""
    is_large_enough = board.width >= grid.width and board.height >= grid.height
    cell_range = CellRange(range(board.height), range(board.width))
    return is_large_enough and board == _crop_grid(grid, cell_range)


def _has_even_margins(grid: Board, cell_range: CellRange) -> bool:
    rows, columns = cell_range
    return rows.start == columns.start and grid.height - rows.stop == grid.width - columns.stop


def _find_non_board_content(board: Board, block: RowBlock) -> str:
    """Return a remedy if `block` seems to contain more than a board, or else ""."""
    heading = [normalize_symbols(line.text).strip() for line in block.heading[-2:]]
    if _is_numbering(board.rows[0]) or _is_numbering(board.cells[:: board.width]):
        return "remove the numbers of the rows and columns, or put a size line first"
    if EMPTY not in board.cells and not board.has_valid_total():
        return "no cell is empty, so this seems to be a solution or a table; remove it"
    if EMPTY not in board.cells and len({len(row.text.rstrip()) for row in block.rows}) > 1:
        return "spaces are not cells, so put a dot in each empty cell"
    sides = {str(board.width), str(board.height)}
    if heading and heading[-1].isdecimal() and sides - set(heading):
        return f'if the {heading[-1]} above is a title, put "title:" before it'  # or it is a row
    return ""


def _is_numbering(clues: Sequence[int]) -> bool:
    numbers = [clue for clue in clues if clue]
    return len(numbers) >= max(3, len(clues) - 2) and numbers == list(range(1, len(numbers) + 1))


# 3. Missing gaps


def _reject_concatenation(block: RowBlock, neighbour_heights: list[int]) -> ParseResult:
    """`neighbour_heights` are those of the adjacent grids that have the same width."""
    board = block.result
    if block.size or isinstance(board, InputError):
        return board
    is_padded = block.row_format[0] == " " and block.height == board.height
    line_lengths = [len(row.text) for row in block.rows] if is_padded else []
    if is_possible_concatenation(board, neighbour_heights, line_lengths):
        return AmbiguityError(
            "this could be one board, or several with nothing between them; "
            f"put a blank line between them, or the size line {board.width}x{board.height} first",
            board,
        )
    return board
