"""Parse xlsx, ods and xls workbooks into sheets of text fields."""

import json
import subprocess
import sys
from io import BytesIO
from typing import NamedTuple

from ..errors import InputError
from ..util.files import MAX_BYTES, MAX_MEGABYTES
from . import workbook_worker
from .workbook_worker import IGNORED_SHEET_PREFIX, MAX_CELL_COUNT

ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods
COMPOUND_FILE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # xls, and an encrypted xlsx
TIMEOUT_SECONDS = 30
IGNORE_SHEET_REMEDY = f"start its name with {IGNORED_SHEET_PREFIX} to have it ignored"
ERROR_MESSAGES = {
    "encrypted": "the workbook is encrypted; save a copy without a password",
    "damaged": "the file is damaged, or is not an xlsx, ods or xls workbook; save it again as xlsx",
    "too_large": (
        f"the workbook exceeds the limit of {MAX_CELL_COUNT:,} cells or {MAX_MEGABYTES} MB "
        "uncompressed; delete any value far from the others (Ctrl+End selects the last cell)"
    ),
}


class Sheet(NamedTuple):
    name: str
    location: str  # for messages: the file name, and the sheet name if there are several sheets
    rows: list[list[str]]  # from cell A1 to the last value
    hyperlinks: list[tuple[int, str]]  # the row index and URL of each


def has_workbook_signature(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, COMPOUND_FILE_SIGNATURE))


def parse_workbook(data: bytes, name: str) -> list[Sheet]:
    """Return each sheet that has a value, unless its name starts with `IGNORED_SHEET_PREFIX`.

    Raise `InputError` if the workbook is damaged, encrypted, too large or empty, or if such a
    sheet is hidden: reading it could publish private data, and skipping it could lose a board.
    """
    if _get_uncompressed_size(data) > MAX_BYTES:
        raise InputError(f"{name}: {ERROR_MESSAGES['too_large']}")
    command = [sys.executable, "-P", workbook_worker.__file__]
    try:
        process = subprocess.run(
            command, input=data, capture_output=True, timeout=TIMEOUT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{name}: the workbook was not parsed in {TIMEOUT_SECONDS} s") from None
    if process.returncode:
        is_aborted = process.returncode < 0 or b"memory allocation" in process.stderr
        raise InputError(f"{name}: {ERROR_MESSAGES['too_large' if is_aborted else 'damaged']}")
    result = json.loads(process.stdout)
    if "error" in result:
        raise InputError(f"{name}: {ERROR_MESSAGES[result['error']]}")
    records = [sheet for sheet in result["sheets"] if any(map(any, sheet["rows"]))]
    if not records:
        raise InputError(f"{name}: the workbook has no values")
    sheets = []
    for record in records:
        if record["is_hidden"]:
            raise InputError(
                f"{name}: the sheet {record['name']!r} is hidden; unhide it, and "
                f"{IGNORE_SHEET_REMEDY} if it must not be read"
            )
        location = f"{name}[{record['name']}]" if len(records) > 1 else name
        sheets.append(Sheet(record["name"], location, record["rows"], record["hyperlinks"]))
    return sheets


def _get_uncompressed_size(data: bytes) -> int:
    """Return the declared size of a zip archive's XML members, or 0 if `data` is no archive."""
    from zipfile import BadZipFile, ZipFile

    try:
        members = ZipFile(BytesIO(data)).infolist()
    except BadZipFile, NotImplementedError, ValueError:
        return 0
    return sum(member.file_size for member in members if member.filename.endswith(".xml"))
