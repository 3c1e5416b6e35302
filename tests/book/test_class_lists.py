"""A class list yields every pupil's name and nothing else, or an error."""

import json
from pathlib import Path

import pytest

from shikaku_press.book.class_list import read_class_list
from shikaku_press.errors import InputError
from support import write_file

FIXTURE_DIRECTORY = Path(__file__).parent / "class-lists"
EXPECTED_RESULTS = json.loads((FIXTURE_DIRECTORY / "expected.json").read_text())
AMBIGUOUS_FILES = {  # the --name-columns value that resolves each
    "surname-like-heading.csv": "1,2",
    "notes-without-headings.csv": "1",
    "parent-columns.csv": "1,2",
}


def read_names(path, name_columns=None):
    return list(read_class_list(path, name_columns).names)


@pytest.mark.parametrize("name", sorted(EXPECTED_RESULTS.keys() - {"windows-1252.csv"}))
def test_sample_file_yields_expected_names(name):
    names = read_names(FIXTURE_DIRECTORY / name, AMBIGUOUS_FILES.get(name))
    assert names == EXPECTED_RESULTS[name]["names"]


@pytest.mark.parametrize("name", AMBIGUOUS_FILES)
def test_ambiguous_file_is_rejected_with_numbered_columns(name):
    assert EXPECTED_RESULTS[name]["may_refuse"]
    with pytest.raises(InputError, match=r":1: .*--name-columns.*\n  1: '.+'\n  2: '"):
        read_names(FIXTURE_DIRECTORY / name)


def test_windows_1252_is_rejected_with_remedy():
    with pytest.raises(InputError, match=r':2: this is not UTF-8.*workbook.*"CSV UTF-8"'):
        read_names(FIXTURE_DIRECTORY / "windows-1252.csv")


@pytest.mark.parametrize(
    "saved",
    [
        "Ada King\nZoë Ray\n",
        "\ufeff Ada  King \r\n\r\nZoë Ray",
        "Ada King\rZoë Ray\r",
        "Ada King\nZoë Ray\n".encode("utf-16"),
        "# Class 4B\n1. Ada King\n2) Zoë Ray\n",
        "Class 4B\nAda King\nZoë Ray\n",
        "Mrs Lee's class\nYear 4, spring\n\nAda King\nZoë Ray\n",
        "4年2組\nAda King\nZoë Ray\n",
        "3.º B\nAda King\nZoë Ray\n",
        "The Otters\n1. Ada King\n2. Zoë Ray\n",
        'Name\n"Ada King"\n"Zoë Ray"\n',
        "1\tAda King\tada@example.org\n2\tZoë Ray\t2019-03-04\n",
        "Class 4B;;\nVorname;Nachname;Notes\nAda;King;shy\nZoë;Ray;\n",
        "ID,Student Name,Class\n7,Ada King,4B\n9,Zoë Ray,4B\nTotal,,\n",
        'Name,Age\n"Ada\nKing",7\nZoë Ray,8\nTotal,15\n',
    ],
)
def test_common_layout_yields_only_names(tmp_path, saved):
    assert read_names(write_file(tmp_path / "class.csv", saved)) == ["Ada King", "Zoë Ray"]


@pytest.mark.parametrize(
    "names",
    [
        ["1", "2"],
        ["Date Ken", "Ada King"],
        ["Ada", 'Ben "B" Jr', "Cy", "Dev", "Student"],
        ["Group 1", "Group 2", "Group 3"],
        ["Sam 1", "Ada Lister", "Ben"],
    ],
)
def test_plain_list_is_unchanged(tmp_path, names):
    assert read_names(write_file(tmp_path / "class.txt", "\n".join(names))) == names


def test_name_columns_selects_by_heading_or_number_in_order(tmp_path):
    path = write_file(tmp_path / "class.csv", "Nom;Prénom;Santé\nKing;Ada;asthme\n")
    assert read_names(path, "prénom, Nom") == read_names(path, "Prénom,1") == ["Ada King"]


def test_skipped_lines_and_equal_names_are_reported(tmp_path):
    path = write_file(tmp_path / "class.csv", "Name,Age\nSam,7\n\n,8\n# Ben,7\nSam,8\n")
    assert read_class_list(path).warnings == (
        f"{path}:1: skipped 'Name, Age'",
        f"{path}:4: skipped '8'",
        f"{path}:5: skipped '# Ben, 7'",
        f"{path}: 2 pupils are named 'Sam' (lines 2, 6)",
    )


@pytest.mark.parametrize(
    ("text", "name_columns", "message"),
    [
        ("Name\n\n", None, "no names"),
        ('Ada\n"Ben\nCy', None, ":2: a field that starts with a quotation"),
        ("Ada, Ben, Cy", None, ":1: put each name on a line of its own"),
        ("Ada King, dyslexia\nBen Ray", None, "2 columns hold text"),
        ("Name,Preferred name\nAda King,Addie", None, "several columns could hold"),
        ("#,Notes\n1,dyslexia\n2,glasses", None, "no heading of a name is recognised"),
        ("Name,Age\n#REF!,7", None, ":2: '#REF!' is not a name"),
        ("Name,Age\nAda,7", "3", "'3' matches 0 columns"),
        ("Name,Age\nAda,7", "1,", "invalid --name-columns"),
    ],
)
def test_invalid_class_list_is_rejected(tmp_path, text, name_columns, message):
    with pytest.raises(InputError, match=message):
        read_names(write_file(tmp_path / "class.csv", text), name_columns)


def test_group_column_of_list_without_header_is_not_part_of_name(tmp_path):
    path = write_file(tmp_path / "class.csv", "red,Ada King\nblue,Zoë Ray\n")
    class_list = read_class_list(path, group_column="1")
    assert (class_list.names, class_list.groups) == (("Ada King", "Zoë Ray"), ("red", "blue"))
