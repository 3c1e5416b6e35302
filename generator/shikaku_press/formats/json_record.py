"""Convert between boards and JSON records. Each record is one object."""

import re
from typing import Any

from ..errors import InputError
from ..puzzle.board import ANY, MAX_CLUE, Board, BoardMetadata, parse_clue
from ..puzzle.verdict import CheckResult

RECORD_START = re.compile(r"[ \t]*+(?=\{|\[\s*+[\[{])")
INTEGER = re.compile(r"([0-9]+)(?:\.0+)?")


def parse_record(record: object) -> Board:
    """Parse a decoded object or list of rows. Read only the rows, the title and the author."""
    if not isinstance(record, dict):
        record = {"rows": record}
    rows = record.get("rows")
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise InputError('invalid "rows" in the JSON: expected a list of lists of cells')
    title, author = record.get("title") or "", record.get("author") or ""
    if not (isinstance(title, str) and isinstance(author, str)):
        raise InputError('"title" and "author" must be strings')
    board = Board.from_rows([[_parse_cell(value) for value in row] for row in rows])
    return board.with_credit(BoardMetadata(title, author))


def get_json_rows(board: Board) -> list[Any]:
    """Return the rows of `board`, with "?" for each clue of any area."""
    if not board.has_any_area:
        return board.rows
    return [["?" if clue == ANY else clue for clue in row] for row in board.rows]


def create_record(check_result: CheckResult) -> dict[str, Any]:
    """Return the record of a checked board, with the keys that its verdict has."""
    board = check_result.board
    record: dict[str, Any] = {"rows": get_json_rows(board), "verdict": check_result.verdict}
    if puzzle := check_result.puzzle:
        rating = puzzle.rating
        record.update(rooms=puzzle.rooms, grade=rating.grade, score=rating.score)
        record.update(depth=round(rating.depth, 3), techniques=rating.techniques)
    elif check_result.answers:
        record["answers"] = check_result.answers
    metadata = {"title": board.credit.title, "author": board.credit.author}
    return record | {key: text for key, text in metadata.items() if text}


def _parse_cell(value: object) -> int:
    if type(value) is int and 0 <= value <= MAX_CLUE:
        return value
    if value == "?":
        return ANY
    if isinstance(value, int | float | str) and (number := INTEGER.fullmatch(str(value))):
        return parse_clue(number[1])
    raise InputError(f'invalid cell {repr(value)[:20]}: expected 0 to {MAX_CLUE}, or "?"')
