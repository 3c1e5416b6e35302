"""Tables in which each row has a link or a game ID, and may have a title and an author."""

import re
from dataclasses import dataclass

from .grid import is_cell
from .inline import find_boards
from .lines import MAX_LINE_LENGTH, Line, LineCursor, LineError
from .tables import (
    DELIMITERS,
    EMAIL_ADDRESS,
    Header,
    Row,
    create_role_getter,
    find_header,
    parse_rows,
    split_fields,
)

ROLE_PATTERNS = {
    "title": "(puzzle |board )?title|(puzzle|board) name|titel|t[ií]tulo|タイトル|題名",
    "author": "author|by|setter|(set|made|created) by|creator|autor(in|a)?|作者",
    "board": "(puzzle |board |puzz.link )?(url|link)|puzz.link|game id|enlace|リンク",
    "fallback_title": "name|nombre|名前|id|board|puzzle|rätsel|問題|day|date",
}
get_role = create_role_getter(ROLE_PATTERNS)
LETTER = re.compile(r"[^\W\d_]")
UNCLOSED_FIELD = re.compile(r'(?:^|[,;\t])"[^"]*+$')
FIELD_CONTINUATION = re.compile(r'[^"]*+"[,;\t]')


@dataclass(frozen=True)
class BoardTable:
    delimiter: str
    header: Header

    def is_record(self, text: str) -> bool:
        """Return whether the line `text` belongs to this table, and is not a row of a grid."""
        if self.delimiter not in text and not text.startswith('"'):
            return False
        return not _is_grid_row(split_fields(text[:MAX_LINE_LENGTH], self.delimiter))

    def consume_record(self, lines: LineCursor) -> Row:
        """Consume the lines of one record. Raise `LineError` if a quoted field is never closed."""

        def consume_text() -> str | None:
            return lines.consume_line().text if lines else None

        return next(parse_rows(iter(consume_text, None), self.delimiter, lines.next_line.number))

    def get_fields(self, row: Row, role: str) -> list[str]:
        """Return the non-empty fields of `row` in the columns that have `role`."""
        columns = zip(self.header.roles, row.fields, strict=False)
        return [field for column_role, field in columns if field and column_role == role]

    def get_metadata(self, row: Row) -> dict[str, str]:
        """Return the title and the author. A column with an unrecognised heading is never used."""
        title_role = "title" if "title" in self.header.roles else "fallback_title"
        metadata = {}
        for key, role in (("title", title_role), ("author", "author")):
            if values := [field for field in self.get_fields(row, role) if not has_board(field)]:
                metadata[key] = values[0]
        return metadata

    def is_misaligned(self, row: Row) -> bool:
        """Return whether an unquoted delimiter has moved the board out of its column."""
        return (
            len(row.fields) > len(self.header.roles)
            and "board" in self.header.roles
            and not any(map(has_board, self.get_fields(row, "board")))
        )


class TableFinder:
    """Looks ahead for a header, and never examines the same lines twice for one delimiter."""

    def __init__(self, lines: LineCursor) -> None:
        self._lines = lines
        self._last_examined_line = dict.fromkeys(DELIMITERS, 0)

    def find_table(self, min_heading_count: int) -> BoardTable | None:
        """Find the table whose header or title rows start at the next line, and consume them."""
        line = self._lines.next_line
        delimiters = [each for each in DELIMITERS if each in line.text]
        if not delimiters or not LETTER.search(line.text) or find_boards(line.text):
            return None
        for delimiter in delimiters:
            if line.number <= self._last_examined_line[delimiter]:
                continue
            if not any(map(get_role, split_fields(line.text, delimiter))):
                continue
            header = self._find_header(delimiter)
            if header and header.recognised_count >= min_heading_count:
                while self._lines.next_line.number <= header.row.line_number:
                    self._lines.consume_line()
                return BoardTable(delimiter, header)
        return None

    def _find_header(self, delimiter: str) -> Header | None:
        """Find the header among the rows before the first board, unless a grid comes first."""
        leading_rows: list[Row] = []
        try:
            for row in parse_rows(
                self._lines.peek_lines(), delimiter, self._lines.next_line.number
            ):
                self._last_examined_line[delimiter] = row.line_number
                if _is_grid_row(row.fields) or _is_grid_row(" ".join(row.fields).split()):
                    return None
                if len(row.fields) > 1 and any(map(has_board, row.fields)):
                    header = find_header(leading_rows, get_role, ROLE_PATTERNS)
                    return header if header and _is_header_of(header, row) else None
                if any(map(has_board, row.fields)):
                    return None
                leading_rows.append(row)
        except LineError:
            self._last_examined_line[delimiter] = self._lines.max_line_number
        return None


def _is_header_of(header: Header, row: Row) -> bool:
    """Return False if `header` is a line such as "Title,Spring", padded to its sheet's width."""
    if len(header.roles) < 2:
        return False
    if "board" in header.roles or header.recognised_count > 1:
        return True
    columns = zip(header.row.fields, header.roles, row.fields, strict=False)
    return len(row.fields) == len(header.roles) and all(
        heading and role not in ("title", "author")
        for heading, role, field in columns
        if has_board(field)
    )


def _is_grid_row(fields: list[str]) -> bool:
    return len(fields) > 1 and any(fields) and all(map(is_cell, fields))


def has_board(field: str) -> bool:
    return bool(field and find_boards(field, strict=False))


def consume_joined_line(lines: LineCursor) -> Line:
    """Consume the next line, joined with the following one if a quoted field continues there."""
    line = lines.consume_line()
    is_short = len(line.text) + len(lines.next_line.text) < MAX_LINE_LENGTH
    if (
        is_short
        and UNCLOSED_FIELD.search(line.text)
        and FIELD_CONTINUATION.match(lines.next_line.text)
    ):
        return Line(line.number, f"{line.text} {lines.consume_line().text}")
    return line


def find_title_field(text: str) -> str:
    """Find the title in a row without a header: the first field before the board, or ""."""

    def get_board_length(delimiter: str) -> int:
        return sum(map(len, filter(has_board, split_fields(text, delimiter))))

    # A title may contain a delimiter, so use the one that isolates the board best.
    delimiters = "|" if text.lstrip().startswith("|") else [each for each in "\t;," if each in text]
    if not delimiters:
        return ""
    for field in split_fields(text, min(delimiters, key=get_board_length)):
        if has_board(field):
            break
        if field and not EMAIL_ADDRESS.fullmatch(field):
            return field
    return ""
