"""Parse and format one grid: each line is a row, and each field is a cell."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate, batched
from unicodedata import normalize

from ..errors import InputError
from ..puzzle.board import (
    ANY,
    EMPTY,
    MAX_SIDE,
    Board,
    format_clue,
    has_valid_total,
    parse_clue,
    validate_size,
)
from ..puzzle.verdict import check_board
from .lines import Line, LineError
from .tables import split_fields

SYMBOLS = {"?": ANY} | dict.fromkeys(["", ".", "-", "--", "_", "–", "—", "·", "・"], EMPTY)
NUMBER = re.compile(r"([0-9]+)(?:\.0+|,00?)?")
SIZE = re.compile(r'[" ,;]*+([1-9][0-9]{0,3})"? ?[x×] ?"?([1-9][0-9]{0,3})[" ,;:]*+', re.I)
NUMBER_PAIR = re.compile(r'[" ]*+([1-9][0-9]{0,3})"? ?[,; ] ?"?([1-9][0-9]{0,3})[" ,;:]*+')
INNER_SPACE = re.compile(r"\S +\S")
BOX_DRAWING_BARS = str.maketrans("│┃║", "|||")
MIN_PART_HEIGHT = 3  # a part with fewer rows is often a complete puzzle by coincidence

type Fields = list[list[str]]  # the cells of each row, as text


def parse_grid(lines: list[Line], fields: Fields) -> Board:
    """Parse `fields` as a board with exactly these rows. `lines` locate any error."""
    width = len(fields[0])
    cells: list[int] = []
    for line, row in zip(lines, fields, strict=True):
        try:
            cells += map(_parse_cell, row)
        except InputError as error:
            remedy = '; or, if this is a title, put "title:" before it' if line is lines[0] else ""
            raise LineError(line.number, f"{error}{remedy}") from None
        if len(row) != width:
            raise LineError(
                line.number,
                f"this row has {len(row)} cells but the first has {width}; "
                "correct it or, if another board starts here, put a blank line before it",
            )
    if len(fields) > MAX_SIDE:
        raise InputError(
            f"the grid has {len(fields)} rows, but a side must be 1 to {MAX_SIDE} cells; "
            "if it is several boards, put a blank line between them"
        )
    validate_size(width, len(fields))
    return Board(width, len(fields), tuple(cells))


def format_grid(board: Board) -> str:
    """Format the rows, after a size line if they would be ambiguous without one."""
    width, cells = board.width, board.cells
    texts = {clue: format_clue(clue) if clue else "." for clue in set(cells)}
    field_width = max(map(len, texts.values()))
    padded = {clue: text.rjust(field_width) for clue, text in texts.items()}
    text = " ".join([padded[clue] for clue in cells])
    step = width * (field_width + 1)
    rows = [text[start : start + step - 1] for start in range(0, len(text), step)]
    if width <= 2 or not has_exact_total(board) or is_possible_concatenation(board):
        rows.insert(0, f"{width}x{board.height}")
    return "\n".join(rows)


def has_exact_total(board: Board) -> bool:
    """Return whether the clues total the area. That is never known if a clue is "?"."""
    return sum(board.cells) == len(board.cells) and not board.has_any_area


def validate_total(board: Board, remedy: str) -> Board:
    """Return `board` if its clues total its area. Otherwise raise `InputError` with `remedy`."""
    if board.has_any_area:
        raise InputError(f"the size of a grid with a ? clue is unknown; {remedy}")
    if (total := sum(board.cells)) != (area := len(board.cells)):
        raise InputError(f"the clues total {total} but the grid has {area} cells; {remedy}")
    return board


def is_possible_concatenation(
    board: Board, neighbour_heights: Collection[int] = (), line_lengths: Sequence[int] = ()
) -> bool:
    """Return whether the rows of `board` may be several boards with no gap between them.

    Concatenated boards are indistinguishable from one board with a full-width wall, so the caller
    rejects such a grid and never splits it. The result is true in two cases:

    1. `board` is not square, and divides into equal blocks that each have a valid clue total.
    2. `board` divides into puzzles that each have evidence of being separate. Symmetry is one kind
       of evidence. Shape is the other: `board` is not square, the part's height is in
       `neighbour_heights`, or its `line_lengths` differ. A symmetric `board` requires both kinds.
    """
    is_square = board.width == board.height
    if not is_square and _has_equal_blocks(board):
        return True
    is_symmetric = _is_symmetric(board)
    part_heights = range(MIN_PART_HEIGHT, board.height - MIN_PART_HEIGHT + 1)
    may_have_shape_evidence = not is_square or (
        neighbour_heights
        and (len(set(line_lengths)) > 1 or any(each in part_heights for each in neighbour_heights))
    )
    if (is_symmetric and not may_have_shape_evidence) or not has_exact_total(board):
        return False
    rows = board.rows

    def is_separate_puzzle(top: int, bottom: int) -> bool:
        if bottom - top not in part_heights:
            return False
        part = Board.from_rows(rows[top:bottom])
        has_own_padding = len(set(line_lengths[top:bottom])) == 1 < len(set(line_lengths))
        has_likely_shape = not is_square or part.height in neighbour_heights or has_own_padding
        evidence_count = has_likely_shape + _is_symmetric(part)
        return evidence_count > is_symmetric and check_board(part).verdict == "one"

    boundaries = [0]
    for bottom, excess in enumerate(accumulate(sum(row) - len(row) for row in rows), 1):
        if not excess and any(is_separate_puzzle(top, bottom) for top in boundaries):
            boundaries.append(bottom)
    return board.height in boundaries


def _has_equal_blocks(board: Board) -> bool:
    """Return whether the rows divide into equal blocks that each have a valid clue total.

    Almost any total is valid with a "?" clue, so a block must then be at least as tall as wide.
    """
    min_height = max(2, board.width) if board.has_any_area else 2
    return any(
        all(map(has_valid_total, batched(board.cells, height * board.width, strict=True)))
        for height in range(min_height, board.height // 2 + 1)
        if board.height % height == 0
    )


def _is_symmetric(board: Board) -> bool:
    pattern = list(map(bool, board.cells))
    return pattern == pattern[::-1]


def parse_size_line(text: str) -> list[int]:
    """Return the two sides in the order written, or [] if `text` is not a size line."""
    text = " ".join(normalize_symbols(text).replace("\t", ",").split())
    size = SIZE.fullmatch(text) or NUMBER_PAIR.fullmatch(text)
    return list(map(int, size.groups())) if size else []


def normalize_symbols(text: str) -> str:
    """Replace full-width characters and box-drawing bars with their ASCII equivalents."""
    return text if text.isascii() else normalize("NFKC", text).translate(BOX_DRAWING_BARS)


def split_row(text: str) -> tuple[str, list[str]]:
    """Return a row's delimiter and fields. Without a delimiter, each character is a field."""
    text = normalize_symbols(text)
    for delimiter in "|;," if "\t" not in text or INNER_SPACE.search(text) else "|\t;,":
        if delimiter in text:
            return delimiter, split_fields(text, delimiter)
    tokens = text.split()
    return ("", list(tokens[0])) if len(tokens) == 1 else (" ", tokens)


def get_row_format(text: str) -> tuple[str, int]:
    """Return a row's delimiter and field count."""
    delimiter, fields = split_row(text)
    return delimiter, len(fields)


def is_cell(field: str) -> bool:
    return field in SYMBOLS or bool(NUMBER.fullmatch(field))


@lru_cache(maxsize=1024)
def _parse_cell(field: str) -> int:
    if field in SYMBOLS:
        return SYMBOLS[field]
    if number := NUMBER.fullmatch(field):
        return parse_clue(number[1])
    raise InputError(f"invalid cell {field[:12]!r}: expected an integer, '?' or '.'")
