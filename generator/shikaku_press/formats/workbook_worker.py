"""The child process that parses a workbook: bytes on standard input, JSON on standard output.

calamine allocates up to 100 million cells at once, and aborts the process if that fails.
So it runs here, under a memory limit. This script imports nothing from the package.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO
from typing import Any

MAX_MEMORY_BYTES = 2**30
MAX_CELL_COUNT = 2_000_000  # in all sheets, from A1 to the last value of each
IGNORED_SHEET_PREFIX = "#"


def parse_sheets(data: bytes) -> list[dict[str, Any]]:
    """Return the name, visibility, rows and hyperlinks of each worksheet that has a value."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    is_xlsx = data.startswith(b"PK") and b"xl/workbook.xml" in data
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets = []
    cell_count = 0
    for metadata in workbook.sheets_metadata:
        is_ignored = metadata.name.startswith(IGNORED_SHEET_PREFIX)
        if is_ignored or metadata.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(
            metadata.name, load_merged_cells=False, load_hyperlinks=is_xlsx
        )
        if sheet.end is None:
            continue
        cell_count += (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if cell_count > MAX_CELL_COUNT:
            raise MemoryError
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        hyperlinks = sheet.hyperlinks if is_xlsx else []
        sheets.append(
            {
                "name": metadata.name,
                "is_hidden": metadata.visible != SheetVisibleEnum.Visible,
                "rows": [[format_value(value) for value in row] for row in rows],
                "hyperlinks": [(link.range[0][0], format_url(link)) for link in hyperlinks],
            }
        )
    return sheets


def format_url(link: Any) -> str:
    """Excel stores the fragment of a URL separately, and a game ID may be in it."""
    return "#".join(filter(None, [link.target, link.location]))


def format_value(value: object) -> str:
    """Format a cell as a CSV export does: 4.0 as "4", and an error as its code, such as "#REF!"."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(getattr(value, "value", value))


def main() -> None:
    from python_calamine import CalamineError, PasswordError

    with suppress(ImportError, ValueError):  # not every platform has this limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        print(json.dumps({"sheets": parse_sheets(sys.stdin.buffer.read())}))
    except PasswordError:
        print(json.dumps({"error": "encrypted"}))
    except MemoryError:
        print(json.dumps({"error": "too_large"}))
    except CalamineError as error:  # its own cell limit has no exception class
        print(json.dumps({"error": "too_large" if "limit exceeded" in str(error) else "damaged"}))


if __name__ == "__main__":
    main()
