"""Find the boards in files, workbooks, standard input and arguments, in any mix of formats.

`Scanner` classifies each line in one pass. JSON, pzprv3 and saved games have a recognisable start.
A link or a game ID is a board wherever it occurs. A line of cells is a grid row. A label gives the
title or author of the next board. Any other line is prose, which is that board's default title.

Text that resembles a board but cannot be parsed yields an error with its line number, and the scan
continues after it.
"""

import csv
import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from ..errors import InputError
from ..puzzle.board import Board, BoardMetadata
from ..util.files import decode_text, read_bytes, read_stream_bytes
from ..util.text import MAX_LABEL_LENGTH, clean_label
from . import json_record, puzz_link, tatham
from .board_table import BoardTable, TableFinder, consume_joined_line, find_title_field, has_board
from .grid import is_cell
from .grid_detection import find_grids
from .grid_rows import is_row
from .inline import find_boards
from .lines import (
    AmbiguityError,
    LimitError,
    Line,
    LineCursor,
    LineError,
    ParseResult,
    capture_input_error,
)
from .metadata import (
    MARKDOWN_HEADING,
    is_comment,
    is_ignored_line,
    is_quoted_label,
    parse_label,
    remove_boards,
    unquote_value,
)
from .workbook import IGNORE_SHEET_REMEDY, Sheet, has_workbook_signature, parse_workbook

COLON_LABEL = re.compile(r"[#\s]*+(?:title|author|by)\s*+[:=]", re.I)
HASH_TITLE = re.compile(r"#[^\W\d]")
AMBIGUOUS_HEADING_MESSAGE = (
    "this could be a heading with a board, or a comment; "
    'remove the # to have the board read, or start the line with "# note:"'
)
AMBIGUOUS_TITLE_MESSAGE = (
    "this could be a title that starts with #, or a comment; "
    "remove the # to have the board read, or put a space after it to have the row ignored"
)


def raise_first_error(results: Iterable[ParseResult]) -> Iterator[Board]:
    """Yield the boards, and raise the first error."""
    for result in results:
        if isinstance(result, InputError):
            raise result
        yield result


def scan_sources(sources: Iterable[str]) -> Iterator[ParseResult]:
    """Yield the boards and errors of each source: a path, "-", or text that contains a board."""
    for number, source in enumerate(sources, 1):
        try:
            if source == "-":
                yield from _scan_bytes(_read_standard_input(), "standard input")
            elif _is_board_text(source):
                yield from scan_text(source, f"argument {number}")
            else:
                yield from _scan_bytes(read_bytes(Path(source)), source)
        except InputError as error:
            yield error


def scan_file(path: Path) -> Iterator[ParseResult]:
    """Yield the boards and errors of a file. Raise `InputError` if it is unreadable as a whole."""
    return _scan_bytes(read_bytes(path), str(path))


def scan_text(text: str, name: str, *, is_workbook: bool = False) -> Iterator[ParseResult]:
    """Yield each board in `text`, or the error that explains why it cannot be parsed.

    `name` prefixes each location. `is_workbook` means that `text` is a sheet formatted as CSV.
    """
    is_empty = True
    try:
        for result in Scanner(text, name, is_workbook).scan_lines():
            is_empty = False
            yield result
    except LimitError as error:
        yield InputError(f"{name}:{error.line_number}: {error}")
    else:
        if is_empty:
            remedy = (
                f". If the sheet holds only notes, {IGNORE_SHEET_REMEDY}" if is_workbook else ""
            )
            message = f"no board found; expected a grid, a link, a game ID or JSON{remedy}"
            yield InputError(f"{name}: {message}")


def _scan_bytes(data: bytes, name: str) -> Iterator[ParseResult]:
    if has_workbook_signature(data):
        for sheet in parse_workbook(data, name):
            yield from scan_text(_format_sheet(sheet), sheet.location, is_workbook=True)
    else:
        yield from scan_text(decode_text(data, name), name)


def _format_sheet(sheet: Sheet) -> str:
    """Format `sheet` with one line for each row, so that line numbers are row numbers."""
    rows = [[" ".join(field.split()) for field in row] for row in sheet.rows]
    unlinked_rows = {index for index, _ in sheet.hyperlinks if index < len(rows)}
    unlinked_rows = {index for index in unlinked_rows if not any(map(has_board, rows[index]))}
    for row_index, url in sheet.hyperlinks:
        if row_index in unlinked_rows and has_board(url):
            rows[row_index].append(url)  # the cell's text, such as "Play", hides its link
    if all(len(row) == 1 and not (row[0] and is_cell(row[0])) for row in rows):
        return "\n".join(row[0] for row in rows)  # lines of text, pasted into column A
    text = StringIO()
    field_count = max(2, *map(len, rows))  # so that each line has a delimiter
    csv.writer(text).writerows(row + [""] * (field_count - len(row)) for row in rows)
    return text.getvalue()


def _read_standard_input() -> bytes:
    if sys.stdin is None or sys.stdin.closed:
        raise InputError("standard input is closed; name a file, a link or a game ID instead")
    try:
        return read_stream_bytes(sys.stdin.buffer, "standard input")
    except OSError as error:
        raise InputError(f"standard input cannot be read: {error.strerror}") from None


def _is_board_text(source: str) -> bool:
    """Return whether an argument contains a board itself, and is not a path."""
    if os.path.exists(source):  # noqa: PTH110 - Path.exists raises for a name that is too long
        return False
    return bool("\n" in source or json_record.RECORD_START.match(source) or find_boards(source))


@dataclass
class Preamble:
    """The labels and prose since the previous board, which apply to the next one."""

    labels: dict[str, str] = field(default_factory=dict)
    label_line_number: int = 0
    prose: str = ""  # the first line of the latest paragraph
    last_prose_line_number: int = -1

    def add_prose(self, line: Line) -> None:
        if line.number > self.last_prose_line_number + 1:
            text = unquote_value(line.text)
            self.prose = text if len(text) <= MAX_LABEL_LENGTH else ""
        self.last_prose_line_number = line.number

    def apply_metadata(self, board: Board, location: str) -> Board:
        title = board.credit.title or self.labels.get("title", self.prose)
        author = board.credit.author or self.labels.get("author", "")
        metadata = BoardMetadata(
            clean_label("title", title), clean_label("author", author), location
        )
        return board.with_credit(metadata)


class Scanner:
    """Dispatches each line of one text to the parser of its format."""

    def __init__(self, text: str, name: str, is_workbook: bool) -> None:
        self.lines = LineCursor(text)
        self.name = name
        self.is_workbook = is_workbook
        self.preamble = Preamble()
        self.table_finder = TableFinder(self.lines)
        self.table: BoardTable | None = None

    def scan_lines(self) -> Iterator[ParseResult]:
        lines = self.lines
        while lines:
            line_number, text = lines.next_line
            if start := lines.match_prefix(json_record.RECORD_START):
                yield from self._scan_json(line_number, start.end())
            elif lines.match_prefix(puzz_link.PZPRV3_START):
                yield self._annotate_result(
                    line_number, capture_input_error(puzz_link.parse_pzprv3, lines)
                )
            elif lines.match_prefix(tatham.SAVED_GAME_START):
                yield self._annotate_result(
                    line_number, capture_input_error(tatham.parse_saved_game, lines)
                )
            elif table := self.table_finder.find_table(min_heading_count=2 if self.table else 1):
                self.table, self.preamble = table, Preamble()
            elif self.table and self.table.is_record(text) and not COLON_LABEL.match(text):
                yield from self._scan_record(self.table)
            elif is_row(lines):
                for grid_line_number, result in find_grids(lines, self.is_workbook):
                    self.table = None
                    yield self._annotate_result(grid_line_number, result)
            else:
                yield from self._scan_line(consume_joined_line(lines))
        if self.preamble.labels:
            message = "no board follows this title or author; put it before its board"
            yield self._annotate_result(self.preamble.label_line_number, InputError(message))

    def _scan_json(self, line_number: int, offset: int) -> Iterator[ParseResult]:
        try:
            value = self.lines.consume_json(offset)
        except LineError as error:
            yield self._annotate_result(line_number, error)
            return
        if isinstance(value, list) and isinstance(value[0], dict):
            for number, record in enumerate(value, 1):
                yield self._annotate_result(
                    f" board {number}", capture_input_error(json_record.parse_record, record)
                )
        else:
            yield self._annotate_result(
                line_number, capture_input_error(json_record.parse_record, value)
            )

    def _scan_record(self, table: BoardTable) -> Iterator[ParseResult]:
        """Scan one row of `table`. A row whose board column is empty yields nothing."""
        line_number, first_line = self.lines.next_line
        if is_ignored_line(first_line) and not HASH_TITLE.match(first_line.lstrip('"')):
            self.lines.consume_line()
            return
        try:
            row = table.consume_record(self.lines)
        except LineError as error:
            yield self._annotate_result(line_number, error)
            return
        board_fields = table.get_fields(row, "board")
        results = find_boards(" ".join(row.fields).replace("\n", " "), strict=False) or [
            result for each in board_fields for result in find_boards(each)
        ]
        if is_ignored_line(first_line):
            is_title = table.header.roles[0] in ("title", "fallback_title")
            is_title = is_title and not find_boards(row.fields[0], strict=False)
            results = [InputError(AMBIGUOUS_TITLE_MESSAGE)] if results and is_title else []
        elif MARKDOWN_HEADING.match(first_line):
            results = [InputError(AMBIGUOUS_HEADING_MESSAGE)]
        elif board_fields and not results and (self.is_workbook or "\n" in board_fields[0]):
            message = f"{board_fields[0][:30]!r} is not a link or a game ID; enter one, or clear it"
            results = [InputError(message)]
        elif results and isinstance(results[0], Board) and table.is_misaligned(row):
            message = (
                f"this row has {len(row.fields)} fields but the header has "
                f"{len(table.header.roles)}; quote each field that contains {table.delimiter!r}"
            )
            results = [AmbiguityError(message, results[0])]
        if results:
            self.preamble.labels = table.get_metadata(row) | self.preamble.labels
        for result in results:
            yield self._annotate_result(line_number, result)

    def _scan_line(self, line: Line) -> Iterator[ParseResult]:
        """Scan a line that is not a row: a comment, a label, inline boards or prose."""
        text = line.text
        if is_ignored_line(text):
            return
        label = parse_label(text)
        is_annotation = bool(label) or is_comment(text)
        results = [] if is_quoted_label(text) else find_boards(text, strict=not is_annotation)
        if label:
            key, value = label
            self.preamble.labels[key] = remove_boards(value) if results else value
            self.preamble.label_line_number = line.number
        elif MARKDOWN_HEADING.match(text):
            results = [InputError(AMBIGUOUS_HEADING_MESSAGE)]
        elif not results:
            self.preamble.add_prose(line)
        elif title := find_title_field(text):
            self.preamble.labels.setdefault("title", title)
        for result in results:
            yield self._annotate_result(line.number, result)

    def _annotate_result(self, position: int | str, result: ParseResult) -> ParseResult:
        """Add the source location to `result`, and the preamble's metadata to its board."""
        preamble, self.preamble = self.preamble, Preamble()
        location = (
            f"{self.name}:{result.line_number if isinstance(result, LineError) else position}"
        )
        board = result.board if isinstance(result, AmbiguityError) else result
        if isinstance(board, Board):
            self.lines.last_board_line_number = self.lines.next_line.number
            board = capture_input_error(preamble.apply_metadata, board, location)
        if isinstance(board, InputError):
            return InputError(f"{location}: {board}")
        if isinstance(result, AmbiguityError):
            return AmbiguityError(f"{location}: {result}", board)
        return board
