"""Write a board in any of the text formats."""

import json

from ..puzzle.board import Board
from ..puzzle.verdict import CheckResult
from .grid import format_grid
from .json_record import create_record
from .metadata import format_label
from .puzz_link import format_link
from .tatham import format_game_id

TEXT_FORMATS = ("grid", "url", "tatham", "json")

encode_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def format_board(format_: str, board: Board) -> str:
    """Format `board` as "grid", "url" or "tatham". Only a grid can carry its title and author."""
    if format_ != "grid":
        return format_link(board) if format_ == "url" else format_game_id(board)
    metadata = {"title": board.credit.title, "author": board.credit.author}
    labels = "".join(format_label(key, value) for key, value in metadata.items() if value)
    return labels + format_grid(board)


def format_json(result: CheckResult) -> str:
    return encode_json(create_record(result))
