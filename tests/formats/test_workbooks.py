"""Workbooks as sources of boards, patterns and class lists."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from shikaku_press.book.class_list import read_class_list
from shikaku_press.errors import InputError
from support import FOUR_ROOMS, build_site, read_catalog, read_records, run_command, write_file

INPUT_DIRECTORY = Path(__file__).parent / "inputs"
GRID_CELLS = {"A1": 2, "C2": 4}


def write_workbook(path, sheets, hidden_sheet=None):
    """Write a minimal xlsx file. `sheets` maps each sheet name to its values by cell reference."""
    entries = relationships = ""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for number, (name, cells) in enumerate(sheets.items(), 1):
            state = "hidden" if name == hidden_sheet else "visible"
            entries += f'<sheet name="{name}" state="{state}" r:id="r{number}"/>'
            relationships += (
                f'<Relationship Id="r{number}" Target="worksheets/{number}.xml" Type="/worksheet"/>'
            )
            rows = "".join(
                f'<row><c r="{reference}" t="{"str" if isinstance(value, str) else "n"}">'
                f"<v>{value}</v></c></row>"
                for reference, value in cells.items()
            )
            archive.writestr(
                f"xl/worksheets/{number}.xml",
                f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
            )
        archive.writestr("xl/workbook.xml", f"<workbook><sheets>{entries}</sheets></workbook>")
        archive.writestr(
            "xl/_rels/workbook.xml.rels", f"<Relationships>{relationships}</Relationships>"
        )
        archive.writestr(
            "_rels/.rels",
            '<Relationships><Relationship Id="r1" Target="xl/workbook.xml" '
            'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        )
    return path


def test_every_sheet_is_read_unless_its_name_starts_with_hash(tmp_path):
    sheets = {"One": GRID_CELLS, "#Notes": {"A1": "2x2:4c"}, "Two": {"A1": FOUR_ROOMS}}
    path = write_workbook(tmp_path / "boards.xlsx", sheets)
    assert run_command("convert", path, "--format", "tatham").stdout.split() == [
        "3x2:2d4",
        FOUR_ROOMS,
    ]


def test_xls_workbook_is_read():
    path = INPUT_DIRECTORY / "workbook-grid.xls"
    assert run_command("convert", path, "--format", "tatham").stdout == "3x2:2d4\n"


def test_workbook_becomes_collection(site_directory):
    write_file(
        site_directory / "content/puzzles/own.xlsx",
        (INPUT_DIRECTORY / "workbook-table.xlsx").read_bytes(),
    )
    build_site(site_directory)
    assert read_catalog(site_directory)["puzzles/own/1.html"]["author"] == "Anonymous"


def test_pattern_workbook_requires_size_line(tmp_path):
    cells = {"A2": "?", "B3": "?"}
    path = write_workbook(tmp_path / "pattern.xlsx", {"One": cells})
    assert "put a size line" in run_command("generate", "--pattern", path, status=2).stderr
    write_workbook(path, {"One": {"A1": "3x2"} | cells})
    [record] = read_records("convert", path)
    assert record["rows"] == [["?", 0, 0], [0, "?", 0]]


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"One": {"A1": 2, "XFD1048576": 4}}, "exceeds the limit of 2,000,000 cells"),
        ({"One": {"A1": 2, "C1000000": 4}}, "exceeds the limit of 2,000,000 cells"),
        ({"One": {}}, "has no values"),
        ({"One": GRID_CELLS, "Hidden": GRID_CELLS}, "the sheet 'Hidden' is hidden"),
        ({"One": GRID_CELLS, "Notes": {"A1": "Some words"}}, "[Notes]: no board found"),
    ],
)
def test_invalid_workbook_is_rejected(tmp_path, sheets, message):
    path = write_workbook(tmp_path / "boards.xlsx", sheets, hidden_sheet="Hidden")
    assert message in run_command("check", path, status=2).stderr


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_truncated_workbook_is_rejected(tmp_path, suffix):
    data = (INPUT_DIRECTORY / f"workbook-grid.{suffix}").read_bytes()
    path = write_file(tmp_path / f"boards.{suffix}", data[: len(data) // 4])
    assert f"{path}: the file is damaged" in run_command("check", path, status=2).stderr


def test_class_list_with_two_sheets_is_rejected(tmp_path):
    path = write_workbook(tmp_path / "class.xlsx", {"4A": {"A1": "Ada"}, "4B": {"A1": "Ben"}})
    with pytest.raises(InputError, match=r"2 sheets \('4A', '4B'\)"):
        read_class_list(path)
