"""Format boards for the commands' output, and report the errors of individual boards."""

import sys
from collections.abc import Callable, Iterable

from ..errors import InputError
from ..formats.writer import format_board, format_json
from ..puzzle.board import Board
from ..puzzle.verdict import Puzzle
from ..util.progress import print_status
lazy from ..graphics.svg import FILE_STYLE, draw_board

SVG_COUNT_ERROR = "an SVG holds one board; for several, pipe them to: convert - --format svg -o DIR"


def process_boards(
    results: Iterable[Board | InputError], process: Callable[[Board], None]
) -> tuple[int, int]:
    """Call `process` for each board, and print each error without stopping.

    Return the number of errors and the highest exit status.
    """
    error_count = status = 0
    for board in results:
        try:
            if isinstance(board, InputError):
                raise board
            process(board)
        except InputError as error:
            sys.stdout.flush()
            print_status(f"error: {error}")
            error_count, status = error_count + 1, max(status, error.exit_status)
    return error_count, status


def format_puzzle(format_: str, puzzle: Puzzle) -> str:
    if format_ == "svg":
        return draw_board(puzzle, style=FILE_STYLE)
    return (
        format_json(puzzle.check_result)
        if format_ == "json"
        else format_board(format_, puzzle.board)
    )


def get_board_terminator(format_: str) -> str:
    """Return the text after each board. A blank line separates grids in concatenated files."""
    return "\n\n" if format_ == "grid" else "\n"


def describe_origin(board: Board) -> str:
    credit = board.credit
    return f"{credit.origin} ({credit.title})" if credit.title else credit.origin
