"""Select the pupils' names from a class list.

A sheet prints a name and nothing else, because other columns may hold private notes. No pupil is
dropped unnoticed: every skipped line is reported, and an ambiguous list is refused.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from ..errors import InputError
from ..formats.lines import LineError
from ..formats.tables import (
    EMAIL_ADDRESS,
    Header,
    RoleGetter,
    Row,
    create_role_getter,
    find_header,
    normalize_heading,
    read_table,
)
from ..util.text import clean_label

PUPIL_PREFIX = "((pupil|student|child|learner)(['’]?s)? ?)?((legal|preferred) ?)?"
PUPIL_SUFFIX = "( de(l| la) (alumn[oa]|estudiante)| de[sr] (kindes|schülers|schülerin))?"
# Headings in the bundled languages. "other" columns are never printed, but identify the header.
ROLE_PATTERNS = {
    "given": f"{PUPIL_PREFIX}((first|given|christian) ?names?|forenames?|first)"
    f"|vornamen?{PUPIL_SUFFIX}|名",
    "preferred": "preferred name|rufname",
    "family": f"{PUPIL_PREFIX}((last|family) ?names?|surnames?|last)"
    f"|((nach|familien)namen?|(primer )?apellidos?|apellido (1|paterno)){PUPIL_SUFFIX}"
    "|姓|名字|苗字",
    "second_family": "segundo apellido|apellido (2|materno)",
    "full": f"{PUPIL_PREFIX}(full ?)?names?|(name of )?(pupil|student|learner)s?|child"
    f"|(namen?|nombres?( completo| y apellidos)?|apellidos(,| y) nombre){PUPIL_SUFFIX}"
    "|schüler([/*:]?in(nen)?)?|alumn[oa]s?|alumno/a|estudiantes?|(児童|生徒)?氏名"
    "|(児童|生徒)名|名前|なまえ",
    "other": "#|no|nr|n[o°]|number|(student |pupil )?id|class|group|section|year|grade|age|gender"
    "|notes?|comments?|e ?mail|dob|date of birth|klasse|gruppe|clase|grupo|curso"
    "|(出席)?番号|組|性別",
}
NAME_ROLES = frozenset({"given", "preferred", "family", "second_family", "full", "selected"})
CONFLICTING_ROLES = ({"full", "given", "family"}, {"full", "preferred"}, {"given", "preferred"})
get_standard_role = create_role_getter(ROLE_PATTERNS)
SURNAME_HEADINGS = frozenset({"first", "last", "child", "名"})  # also occur in people's names
STATUS_HEADINGS = frozenset({"pupil", "student", "learner", "schüler", "schülerin", "alumno"})
# A title above the list: "Class 4B", "Mrs Ray's pupils", "Klasse 3a", "3.º B", "4年2組", "Today:".
TITLE = re.compile(
    r"\b(class|year|grade|period|room|form|set|group|klasse|gruppe|clase|curso|grado|grupo) ?\d"
    r"|['’]s? class\b|\bclass (list|register)\b|\b(roster|pupils|students|alumn[oa]s)\b"
    r"|^(school|teacher|class|term|schule|klasse|lista de)\b"
    r"|\b(klassen|namens?|schüler)liste\b|^\d+\.?[º°]? ?[a-z]$|\d ?[年組]|名簿"
    r"|[:\N{FULLWIDTH COLON}](\s|$)",
    re.IGNORECASE,
)
LIST_MARKER = re.compile(r"^(#?\d+[.)]|#\d+|[-*•])\s+")  # as in "1. Ada" or "- Ada"
NUMERIC = re.compile(r"[\d\W]*")  # a number, a date, or nothing
SUMMARY = re.compile(
    r"(total|average|points possible|summe|gesamt|合計|平均)(:.*|\s+\d.*)?", re.IGNORECASE
)
FORMULA_ERROR = re.compile(r"#(N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)")
MAX_PREVIEW_LENGTH = 40


@dataclass(frozen=True)
class ClassList:
    names: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # one for each skipped line, and for each repeated name
    groups: tuple[str, ...] = ()  # each pupil's value in the group column, if there is one


def read_class_list(
    path: Path, name_columns: str | None = None, group_column: str | None = None
) -> ClassList:
    """Read one name from each row of a text file or a workbook.

    `name_columns` is the value of `--name-columns`: headings or numbers, separated by commas.
    `group_column` is one heading or number. That column is never part of a name.
    """
    selectors = [] if name_columns is None else [each.strip() for each in name_columns.split(",")]
    if not all(selectors):
        raise InputError(f"invalid --name-columns {name_columns!r}: expected a list such as 2,1")
    selected_headings = {normalize_heading(each) for each in selectors if not each.isdecimal()}
    group_heading = (
        "" if not group_column or group_column.isdecimal() else normalize_heading(group_column)
    )

    def get_role(heading: str) -> str:
        if selected_headings and normalize_heading(heading) in selected_headings:
            return "selected"
        if group_heading and normalize_heading(heading) == group_heading:
            return "group"
        return get_standard_role(heading)

    rows = read_table(path, get_role, NAME_ROLES)
    try:
        names, groups = _select_pupils(rows, get_role, selectors, group_column)
    except LineError as error:
        raise InputError(f"{path}:{error.line_number}: {error}") from None
    if not names:
        raise InputError(f"{path}: there are no names in it; put one on each line")
    return ClassList(tuple(names.values()), tuple(_list_warnings(path, rows, names)), tuple(groups))


def _select_pupils(
    rows: list[Row], get_role: RoleGetter, selectors: list[str], group_column: str | None
) -> tuple[dict[int, str], list[str]]:
    """Return each pupil's name by line number and, with `group_column`, each pupil's group."""
    header = _find_class_header(rows, get_role)
    records = [row for row in rows if not _is_comment(row)]
    if header:
        records = [
            row
            for row in records
            if row.line_number > header.row.line_number and row.fields != header.row.fields
        ]
    else:
        records = records[_count_title_rows(records) :]
    if not records:
        return {}, []
    group_index = None
    if group_column is not None:
        group_index = _find_column("--group-column", group_column.strip(), header, records)
    name_records = [
        Row(
            row.line_number,
            [field * (index != group_index) for index, field in enumerate(row.fields)],
        )
        for row in records
    ]
    if selectors:
        columns = [_find_column("--name-columns", each, header, records) for each in selectors]
    elif header:
        columns = _select_headed_columns(header, name_records)
    else:
        columns = _select_only_text_column(name_records)
        other = find_header(rows[: rows.index(records[0]) + 1], get_role, {"other"})
        if other and _get_item(other.roles, columns[0]) == "other":
            raise _create_column_error("no heading of a name is recognised", other, records)
    if group_index in columns:
        raise _create_column_error("--group-column is also a name column", header, records)
    names = {row.line_number: name for row in records if (name := _format_name(row, columns))}
    if group_index is None:
        return names, []
    groups = {row.line_number: _get_field(row, group_index) for row in records}
    for line_number, name in names.items():
        if not groups[line_number]:
            raise LineError(line_number, f"{name} has no group in the column {group_column!r}")
    return names, [groups[line_number] for line_number in names]


def _find_class_header(rows: list[Row], get_role: RoleGetter) -> Header | None:
    """Find the header, unless it could be a pupil. Raise `LineError` if there are two tables."""
    header = find_header(rows, get_role, NAME_ROLES)
    if not header:
        return None
    header_index = rows.index(header.row)
    rows_above = [row for row in rows[:header_index] if not (_is_comment(row) or _is_title(row))]
    field_count = _count_text_fields(header.row)
    similar_rows = [row for row in rows_above if _count_text_fields(row) >= field_count]
    if _is_possible_record(header, similar_rows, rows[header_index + 1 :]):
        return None
    if similar_rows and field_count > 1:
        raise LineError(
            similar_rows[0].line_number,
            f"this could be a pupil or a title, above the header on line {header.row.line_number}; "
            "move it below the header, or put # before it",
        )
    for row in [*rows_above[:-1], *rows[header_index + 1 :]]:
        other = find_header([row], get_role, NAME_ROLES)
        if other and row.fields != header.row.fields and not _is_possible_record(other, [row], []):
            raise LineError(
                row.line_number,
                f"this is a second header, unlike that on line {header.row.line_number}; "
                "keep one table in the file, or put # before this line",
            )
    return header


def _is_possible_record(header: Header, similar_rows: list[Row], rows_below: list[Row]) -> bool:
    """Return whether the only recognised heading may be a value, as in "James,Last"."""
    if header.recognised_count > 1 or "selected" in header.roles:
        return False
    column = next(index for index, role in enumerate(header.roles) if role)
    value = header.row.fields[column]
    if value.lower() in SURNAME_HEADINGS:
        return bool(similar_rows) or _count_text_fields(header.row) > 1
    is_repeated = any(
        _get_field(row, column) == value and row.fields != header.row.fields for row in rows_below
    )
    return is_repeated or (value.lower() in STATUS_HEADINGS and bool(similar_rows))


def _count_title_rows(rows: list[Row]) -> int:
    """Count the leading rows of a list without a header that are unlike all the later ones.

    They are worded as titles, or lack the number or bullet that each later row has.
    """
    title_count = len(list(takewhile(_is_title, rows)))
    if title_count and title_count < len(rows) and not any(map(_is_title, rows[title_count:])):
        return title_count
    has_markers = [bool(LIST_MARKER.match(row.fields[0])) for row in rows]
    unmarked_count = has_markers.index(True) if any(has_markers) else 0
    is_list = all(has_markers[unmarked_count:]) and len(rows) > max(2 * unmarked_count, 2)
    return unmarked_count if is_list else 0


def _find_column(option: str, selector: str, header: Header | None, records: list[Row]) -> int:
    """Return the index of the one column that `selector`, a value of `option`, identifies."""
    if selector.isdecimal():
        columns = [each for each in range(_count_columns(records)) if str(each + 1) == selector]
    else:
        headings = map(normalize_heading, header.row.fields if header else [])
        columns = [
            index for index, each in enumerate(headings) if each == normalize_heading(selector)
        ]
    if len(columns) != 1:
        problem = f"{option} {selector!r} matches {len(columns)} columns"
        raise _create_column_error(problem, header, records, option)
    return columns[0]


def _select_headed_columns(header: Header, records: list[Row]) -> list[int]:
    """Return the columns with name headings, if together they form exactly one name."""
    text_columns = _find_text_columns(records)
    name_columns = [index for index, role in enumerate(header.roles) if role in NAME_ROLES]
    columns = [index for index in name_columns if index in text_columns] or name_columns
    roles = [header.roles[index] for index in columns]
    if len(set(roles)) < len(roles) or any(each <= set(roles) for each in CONFLICTING_ROLES):
        raise _create_column_error("several columns could hold the pupil's name", header, records)
    has_unrecognised_text = any(not _get_item(header.roles, index) for index in text_columns)
    if not {"full", "given", "preferred"} & set(roles) and has_unrecognised_text:
        raise _create_column_error("no heading of a first name is recognised", header, records)
    if text_columns and text_columns[-1] >= len(header.roles):
        problem = "a row has more fields than the header, so a name may contain the delimiter"
        raise _create_column_error(problem, header, records)
    return columns


def _select_only_text_column(records: list[Row]) -> list[int]:
    text_columns = _find_text_columns(records)
    if len(records) == 1 and len(text_columns) > 2:
        raise LineError(records[0].line_number, "put each name on a line of its own")
    if len(text_columns) > 1:
        problem = f"{len(text_columns)} columns hold text, and no heading of a name is recognised"
        raise _create_column_error(problem, None, records)
    return text_columns or [0]  # some teachers list pupils by number


def _create_column_error(
    problem: str, header: Header | None, records: list[Row], option: str = "--name-columns"
) -> LineError:
    """Create an error that lists the numbered columns, each with its heading or first value."""
    rows = [header.row, *records] if header else records
    values = (
        next(filter(None, (_get_field(row, index) for row in rows)), "")
        for index in range(_count_columns(rows))
    )
    columns = "".join(
        f"\n  {number}: {_format_preview(value)}" for number, value in enumerate(values, 1) if value
    )
    remedy = (
        "Choose the columns to print with --name-columns, by heading or by number, "
        "such as --name-columns 1,2"
        if option == "--name-columns"
        else "Give one heading or number"
    )
    return LineError(rows[0].line_number, f"{problem}. {remedy}. The columns are:{columns}")


def _format_name(row: Row, columns: Sequence[int]) -> str:
    """Join the fields of `row` in `columns`. Return "" if they hold no name."""
    fields = [field for index in columns if (field := _get_field(row, index))]
    for field in fields:
        if FORMULA_ERROR.fullmatch(field) or EMAIL_ADDRESS.fullmatch(field):
            raise LineError(row.line_number, f"{_format_preview(field)} is not a name; enter one")
    if not fields or (SUMMARY.fullmatch(fields[0]) and not any(map(_is_text, fields[1:]))):
        return ""
    name = LIST_MARKER.sub("", " ".join(fields))
    try:
        return clean_label("name", name) if re.search(r"[^\s:=*_-]", name) else ""
    except InputError as error:
        raise LineError(row.line_number, str(error)) from None


def _list_warnings(path: Path, rows: list[Row], names: dict[int, str]) -> Iterator[str]:
    for row in rows:
        if row.line_number not in names:
            content = _format_preview(", ".join(filter(None, row.fields)))
            yield f"{path}:{row.line_number}: skipped {content}"
    for name, count in Counter(names.values()).items():
        if count > 1:
            line_numbers = ", ".join(str(number) for number, each in names.items() if each == name)
            yield f"{path}: {count} pupils are named {name!r} (lines {line_numbers})"


def _find_text_columns(records: list[Row]) -> list[int]:
    return sorted(
        {index for row in records for index, field in enumerate(row.fields) if _is_text(field)}
    )


def _is_text(field: str) -> bool:
    """Return False for a number, a date, an email address, a formula error or a sum's label."""
    patterns = (NUMERIC, EMAIL_ADDRESS, FORMULA_ERROR, SUMMARY)
    return not any(pattern.fullmatch(field) for pattern in patterns)


def _is_comment(row: Row) -> bool:
    """Return whether `row` starts with "#", other than in "#1" or a formula error."""
    first_field = row.fields[0]
    return bool(re.match(r"#(?!\d)", first_field)) and not FORMULA_ERROR.fullmatch(first_field)


def _is_title(row: Row) -> bool:
    return bool(TITLE.search(next(filter(None, row.fields))))


def _count_text_fields(row: Row) -> int:
    return sum(map(_is_text, row.fields))


def _count_columns(rows: list[Row]) -> int:
    return max(len(row.fields) for row in rows)


def _get_field(row: Row, index: int) -> str:
    return _get_item(row.fields, index)


def _get_item(values: list[str], index: int) -> str:
    return values[index] if index < len(values) else ""


def _format_preview(text: str) -> str:
    return repr(text if len(text) <= MAX_PREVIEW_LENGTH else f"{text[:MAX_PREVIEW_LENGTH]}…")
