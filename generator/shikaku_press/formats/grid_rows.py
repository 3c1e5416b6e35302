"""Classify the lines of a text as grid rows, size lines and separators, and group the rows."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Literal

from ..puzzle.board import MAX_SIDE
from . import json_record, puzz_link
from .grid import SYMBOLS, get_row_format, is_cell, normalize_symbols, parse_size_line, split_row
from .inline import find_boards
from .lines import LimitError, Line, LineCursor
from .metadata import is_comment, is_ignored_line, parse_label
from .tables import split_fields

MAX_ROW_COUNT = 20 * MAX_SIDE  # beyond this, scanning stops
MAX_ROW_LENGTH = 32 * MAX_SIDE  # characters
ONLY_CELLS = re.compile(r"[-0-9.?_,;| \t]+")
# A line is a row, even if a link follows, if it starts with:
ROW_PREFIX = re.compile(
    r""" \ *(?:(?:[0-9]+|[-.?_])\ +){3}                                # three cells,
       | \ *+(?![0-9]+\.?\ +\#) [-0-9.?_,;\ \t]{2,} \ \#(?![0-9])  # or cells and a comment.""",
    re.VERBOSE,
)
WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_\x00-\x7f]")
# A line is a spreadsheet's row, whatever words it contains, if:
SHEET_ROW = re.compile(
    r""" ^"?[0-9.]*"? (?:[,;]|\t(?=.*\t))  # it starts with an empty field or a number,
       | [,;\t] "?[0-9]+"? [,;\t]          # or has a number between fields,
       | [,;\t]{2} "?[0-9]                 # or after an empty one""",
    re.VERBOSE,
)
RULE = re.compile(r"([-=*_~+–—])\1{2,}|\*( \*){2,}")
BORDER = re.compile(r"(?=.*[|+])(?=.*(--|==|:-|\+-))[-=+|: ]+|(?=.*[─━═])[\u2500-\u257f ]+")
NUMBERING = re.compile(r"\(?[1-9][0-9]{0,3}[.):]|[1-9][0-9]{0,2}")
# In a drawing, a corner that is followed by spaces marks an edge with no wall.
OPEN_BORDER = re.compile(r" *\+(?:(?:-+| +)\+)+ *")

# The kinds of line without words: ". 4 .", "---", "+--+--+", "3x2", "2 3" and "1."
type LineKind = Literal["row", "rule", "border", "size", "pair", "number"]


def find_row_groups(lines: LineCursor) -> Iterator[tuple[list[Line], list[Line]]]:
    """Consume lines until one has words. Yield each group's size and number lines, and its rows."""
    heading: list[Line] = []
    for paragraph in _consume_paragraphs(lines):
        for kind, group in groupby(_classify_lines(_split_drawn_cells(paragraph)), itemgetter(0)):
            if kind == "row":
                yield heading, [line for _, line in group]
                heading = []
            elif kind in ("size", "pair", "number"):
                heading += (line for _, line in group)
    # With no rows under it, "1 1" is a board. So is "1", unless it numbers something that follows.
    if heading and _classify_line(heading[-1].text) in (["pair"] if lines else ["pair", "number"]):
        yield heading[:-1], heading[-1:]


def _consume_paragraphs(lines: LineCursor) -> Iterator[list[Line]]:
    """Consume lines without words, in groups that blank lines and comments separate."""
    rows: list[Line] = []
    while lines:
        if is_row(lines, rows[-1].text if rows else ""):
            rows.append(_consume_row(lines))
            if len(rows) > MAX_ROW_COUNT:
                message = f"the grid has over {MAX_ROW_COUNT} rows, but the limit is {MAX_SIDE}"
                raise LimitError(rows[0].number, message)
        elif is_ignored_line(lines.next_line.text):
            lines.consume_line()
            yield rows
            rows = []
        else:
            break
    yield rows


def _consume_row(lines: LineCursor) -> Line:
    line = lines.consume_line()
    if len(line.text) > MAX_ROW_LENGTH:
        raise LimitError(
            line.number, f"the row is longer than the limit of {MAX_ROW_LENGTH} characters"
        )
    return Line(line.number, _strip_comment(line.text)) if "#" in line.text else line


def is_row(lines: LineCursor, previous_row: str = "") -> bool:
    """Return whether the next line is meant as a row, possibly mistyped, and not as prose."""
    text = lines.next_line.text
    if not text.strip():
        return "\t" in text  # it may be a spreadsheet's row of empty cells
    if ONLY_CELLS.fullmatch(text) or ROW_PREFIX.match(text):
        return True
    if lines.match_prefix(json_record.RECORD_START) or lines.match_prefix(puzz_link.PZPRV3_START):
        return False
    if parse_label(text) or find_boards(text, strict=not is_comment(text)):
        return False
    content = normalize_symbols(_strip_comment(text[:MAX_ROW_LENGTH]))
    if not is_comment(text) and _is_mostly_cells(content):
        return True
    return _is_similar_row(text, previous_row) or _is_similar_row(text, lines.peek_second_line())


def _is_mostly_cells(text: str) -> bool:
    """Return whether `text` has no word, starts with three cells, or is over two thirds cells."""
    if not WORD.search(text) or SHEET_ROW.search(text):
        return True
    tokens = split_fields(text, "|") if "|" in text else re.findall(r'[^\s,;"]+', text)
    cells = [is_cell(token) for token in tokens]
    return cells[:3] == [True] * 3 or cells.count(True) > 2 * cells.count(False)


def _is_similar_row(text: str, row: str) -> bool:
    """Return whether `text` is half cells, with the format and the empty-cell symbol of `row`."""
    if max(len(text), len(row)) > MAX_ROW_LENGTH:
        return False
    (delimiter, fields), (row_delimiter, cells) = split_row(text), split_row(row)
    if delimiter != row_delimiter or not all(map(is_cell, cells)):
        return False
    if 2 * sum(map(is_cell, fields)) < len(fields):
        return False
    symbols = {*cells} & {*SYMBOLS, "0"} - {""}
    shared_count = sum(field in symbols for field in fields)
    return shared_count > 0 and len(fields) == len(cells) if delimiter else shared_count > 1


def _strip_comment(text: str) -> str:
    return text if "|" in text or is_comment(text) else text.partition(" #")[0]


def _split_drawn_cells(paragraph: list[Line]) -> list[Line]:
    """In a drawing that omits inner walls, put a bar under each corner of the border above."""
    result = []
    corners: list[int] = []
    for line in paragraph:
        number, text = line
        if "+" in text and OPEN_BORDER.fullmatch(text):
            corners = [index for index, character in enumerate(text) if character == "+"]
            result.append(Line(number, "+--" * (len(corners) - 1) + "+"))
        elif corners and _is_aligned(text, corners):
            characters = ("|" if index in corners else each for index, each in enumerate(text))
            result.append(Line(number, "".join(characters)))
        else:
            result.append(line)
    return result


def _is_aligned(text: str, corners: list[int]) -> bool:
    """Return whether `text` has outer bars under the outer `corners`, and no clue under any."""
    outer_bars = text.find("|"), text.rfind("|")
    return outer_bars == (corners[0], corners[-1]) and all(text[each] in " |" for each in corners)


def _classify_lines(paragraph: list[Line]) -> Iterator[tuple[LineKind, Line]]:
    """Classify lines in context: "---", "2 3" and "12" are rows only among rows of that format."""
    kinds = [(_classify_line(line.text), line) for line in paragraph]
    rows = [line.text for kind, line in kinds if kind == "row"]
    if len(rows) == len(paragraph):
        yield from kinds
        return
    if not rows and sum(kind != "rule" or "\t" in line.text for kind, line in kinds) > 1:
        rows = [line.text for kind, line in kinds if kind in ("pair", "number")]
    row_formats = set(map(get_row_format, rows))
    has_unit_side = any(kind == "size" and 1 in parse_size_line(line.text) for kind, line in kinds)
    if has_unit_side and all(row.strip().isdecimal() for row in rows):
        row_formats.add(("", 1))  # in a single column, "1000" is one clue and not four cells
    for kind, line in kinds:
        has_row_format = get_row_format(line.text) in row_formats
        if kind == "border" and any(delimiter == "|" for delimiter, _ in row_formats):
            continue  # it lies within a drawn grid or a Markdown table
        if kind == "rule":
            has_row_format = has_row_format and _is_empty_row(line.text, "".join(rows))
        elif kind == "number":
            has_row_format = has_row_format or ("", 1) in row_formats  # the board is one cell wide
        yield "row" if has_row_format and kind not in ("size", "border") else kind, line


def _is_empty_row(rule: str, rows: str) -> bool:
    """Return whether `rule` consists of the symbol that `rows` use for an empty cell."""
    symbol = rule.strip()[:1]
    return symbol in SYMBOLS and (symbol in rows or "." not in rows)


def _classify_line(text: str) -> LineKind:
    content = normalize_symbols(text).strip(" ")
    if "." in content[:-1]:
        return "row"
    if not content.strip() or RULE.fullmatch(content):
        return "rule"
    if BORDER.fullmatch(text.strip()):
        return "border"
    if parse_size_line(text):
        return "size" if re.search("[xX×]", content) else "pair"
    return "number" if NUMBERING.fullmatch(content) else "row"
