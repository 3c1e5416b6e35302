"""The line cursor, result type and exceptions that all format parsers share."""

import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..errors import InputError
from ..puzzle.board import Board

MAX_LINE_LENGTH = 100_000  # characters
MAX_LINES_BETWEEN_BOARDS = 10_000
JSON_DECODER = json.JSONDecoder()
# A line that does not start with indentation, a key or a closing bracket.
END_OF_JSON = re.compile(r'\n(?![ \t"\]}])')

type ParseResult = Board | InputError


class Line(NamedTuple):
    number: int
    text: str


class LineError(InputError):
    """A parse error at a known line number. The caller adds the name of the source."""

    def __init__(self, line_number: int, message: str) -> None:
        super().__init__(message)
        self.line_number = line_number


class AmbiguityError(InputError):
    """Input with several interpretations. `board` is accepted if a lockfile already contains it."""

    def __init__(self, message: str, board: Board) -> None:
        super().__init__(message)
        self.board = board


class LimitError(Exception):
    """A size limit was exceeded at `line_number`. Unlike `InputError`, it ends the scan."""

    def __init__(self, line_number: int, message: str) -> None:
        super().__init__(message)
        self.line_number = line_number


def capture_input_error(parse: Callable[..., Board], *arguments: object) -> ParseResult:
    """Return `parse(*arguments)`, or the `InputError` that it raises."""
    try:
        return parse(*arguments)
    except InputError as error:
        return error


class LineCursor:
    """A position in a text. It is true until all the text is consumed.

    `next_line` is the first unconsumed line, and is empty at the end of the text.
    """

    def __init__(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        # Concatenated files can contain byte-order marks and DOS end-of-file markers.
        self._text = text.replace("\ufeff", "").replace("\x1a", "")
        self.last_board_line_number = 0
        self._set_position(0, 1)

    def __bool__(self) -> bool:
        return self._offset < len(self._text)

    @property
    def max_line_number(self) -> int:
        """The line after which scanning stops, unless another board is found first."""
        return self.last_board_line_number + MAX_LINES_BETWEEN_BOARDS

    def peek_lines(self) -> Iterator[str]:
        """Yield the lines from `next_line` to `max_line_number`, without consuming them."""
        offset = self._offset
        for _ in range(self.next_line.number, self.max_line_number + 1):
            if offset >= len(self._text):
                return
            yield (text := self._get_line(offset))
            offset += len(text) + 1

    def peek_second_line(self) -> str:
        """Return the line after `next_line`, without consuming either."""
        return self._get_line(self._offset + len(self.next_line.text) + 1)

    def match_prefix(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match `pattern` at the start of the unconsumed text."""
        return pattern.match(self._text, self._offset)

    def consume_line(self) -> Line:
        """Return `next_line` and advance. Raise `LimitError` if that line exceeds a limit."""
        line = self.next_line
        if len(line.text) > MAX_LINE_LENGTH:
            message = f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters"
            raise LimitError(line.number, message)
        if line.number > self.max_line_number:
            message = f"no board in {MAX_LINES_BETWEEN_BOARDS:,} lines; scanning stopped"
            raise LimitError(line.number, message)
        self._set_position(self._offset + len(line.text) + 1, line.number + 1)
        return line

    def skip_blank_lines(self) -> None:
        while self and not self.next_line.text.strip():
            self.consume_line()

    def consume_json(self, offset: int) -> object:
        """Decode the JSON value at `offset`, of any length, and advance to its end.

        If it is invalid, advance to the next line that can start a value, and raise `LineError`.
        """
        try:
            value, end_offset = JSON_DECODER.raw_decode(self._text, offset)
        except (ValueError, RecursionError) as error:
            error_line_number = getattr(error, "lineno", self.next_line.number)
            reason = getattr(error, "msg", "too large")
            boundary = END_OF_JSON.search(self._text, offset)
            self._advance_to_offset(boundary.start() if boundary else len(self._text))
            # The decoder detects a truncated record only when it reaches the following one.
            line_number = min(error_line_number, self.next_line.number)
            raise LineError(line_number, f"this is not valid JSON: {reason}") from None
        self._advance_to_offset(end_offset)
        return value

    def _advance_to_offset(self, offset: int) -> None:
        line_count = self._text.count("\n", self._offset, offset)
        self._set_position(offset, self.next_line.number + line_count)

    def _set_position(self, offset: int, line_number: int) -> None:
        self._offset = offset
        self.next_line = Line(line_number, self._get_line(offset))

    def _get_line(self, offset: int) -> str:
        """Return the line at `offset`, truncated to `MAX_LINE_LENGTH` + 1 characters."""
        max_offset = offset + MAX_LINE_LENGTH + 1
        end_offset = self._text.find("\n", offset, max_offset)
        return self._text[offset : end_offset if end_offset >= 0 else max_offset]
