"""Read CSV, TSV and workbook sheets into rows, and find the header row among them.

Class lists and board tables both use this module. Each supplies its own vocabulary of headings.
"""

import csv
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ..errors import InputError
from ..util.files import decode_text, read_bytes
from .lines import LineError
from .workbook import IGNORE_SHEET_REMEDY, has_workbook_signature, parse_workbook

DELIMITERS = "\t;,|"  # in order of precedence
MAX_HEADING_LENGTH = 60
EMAIL_ADDRESS = re.compile(r"[^\s@]++@\S+")

type RoleGetter = Callable[[str], str]  # maps a heading to its column's role, or to ""


class Row(NamedTuple):
    line_number: int
    fields: list[str]


class Header(NamedTuple):
    row: Row
    roles: list[str]  # for each column; "" if its heading is not recognised

    @property
    def recognised_count(self) -> int:
        return sum(map(bool, self.roles))


@lru_cache(maxsize=1024)
def normalize_heading(text: str) -> str:
    """Return `text` in lower case, with single spaces and without decoration such as ":"."""
    heading = re.sub(r"[\s_-]+", " ", normalize("NFKC", text).lower())
    return heading.strip(" #*:.") or heading.strip()


def create_role_getter(patterns: Mapping[str, str]) -> RoleGetter:
    """Return a function that gives the first role whose pattern matches a whole heading."""
    regex = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in patterns.items()))

    def get_role(heading: str) -> str:
        match = len(heading) <= MAX_HEADING_LENGTH and regex.fullmatch(normalize_heading(heading))
        return (match.lastgroup or "") if match else ""

    return get_role


def find_header(
    rows: Iterable[Row], get_role: RoleGetter, required_roles: Container[str]
) -> Header | None:
    """Find the first row with the most recognised headings, under any number of title rows.

    At least one heading must have a role in `required_roles`.
    """
    headers = (Header(row, list(map(get_role, row.fields))) for row in rows)
    candidates = (each for each in headers if any(role in required_roles for role in each.roles))
    return max(candidates, key=lambda header: header.recognised_count, default=None)


def parse_rows(lines: Iterable[str], delimiter: str, first_line_number: int = 1) -> Iterator[Row]:
    """Parse lines without line endings lazily. A quoted field may span several lines.

    Raise `LineError` for a quoted field that is never closed.
    """
    is_exhausted = False

    def iterate_lines() -> Iterator[str]:
        nonlocal is_exhausted
        yield from (f"{line}\n" for line in lines)
        is_exhausted = True

    reader = csv.reader(iterate_lines(), delimiter=delimiter, skipinitialspace=True)
    line_number = first_line_number
    try:
        for fields in reader:
            if is_exhausted:
                raise csv.Error
            yield Row(line_number, [field.strip() for field in fields])
            line_number = first_line_number + reader.line_num
    except csv.Error:
        message = "a field that starts with a quotation mark must end with one"
        raise LineError(
            line_number, f"{message}, within {csv.field_size_limit():,} characters"
        ) from None


def split_fields(text: str, delimiter: str) -> list[str]:
    """Split one line. The outer borders of a Markdown table row delimit no fields."""
    fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    fields = [field.strip() for field in fields]
    return fields[1:-1] if delimiter == "|" and fields[:1] == fields[-1:] == [""] else fields


def read_table(path: Path, get_role: RoleGetter, required_roles: Container[str]) -> list[Row]:
    """Read the non-empty rows of a text file, or of a workbook that has one sheet.

    `get_role` and `required_roles` identify the header, which determines a text file's delimiter.
    """
    data = read_bytes(path)
    if has_workbook_signature(data):
        sheets = parse_workbook(data, str(path))
        if len(sheets) > 1:
            names = ", ".join(repr(sheet.name) for sheet in sheets)
            raise InputError(
                f"{path}: the workbook has {len(sheets)} sheets ({names}), but one is expected. "
                f"Delete each other sheet, or {IGNORE_SHEET_REMEDY}"
            )
        rows = [
            Row(line_number, [field.strip() for field in fields])
            for line_number, fields in enumerate(sheets[0].rows, 1)
        ]
    else:
        lines = decode_text(data, str(path)).split("\n")
        lines = ["" if line.lstrip('"').startswith("sep=") else line for line in lines]
        try:
            rows = list(parse_rows(lines, _detect_delimiter(lines, get_role, required_roles)))
        except LineError as error:
            raise InputError(f"{path}:{error.line_number}: {error}") from None
    return [row for row in rows if any(row.fields)]


def _detect_delimiter(
    lines: list[str], get_role: RoleGetter, required_roles: Container[str]
) -> str:
    """Return the delimiter that gives the best header or, failing that, splits the most lines."""

    def get_rank(delimiter: str) -> tuple[int, int]:
        rows = [
            Row(line_number, fields)
            for line_number, line in enumerate(lines, 1)
            if len(fields := split_fields(line[: csv.field_size_limit()], delimiter)) > 1
        ]
        header = find_header(rows, get_role, required_roles)
        record_count = sum(not row.fields[0].startswith("#") for row in rows)
        return header.recognised_count if header else 0, record_count

    return max(DELIMITERS, key=get_rank)
