"""Parse and format the lines that accompany boards: comments and labels.

A label is a line such as "title: Spring" or "# author: Ada". It applies to the next board.
"""

import re

from .inline import find_boards

LABEL = re.compile(r"""[#",;\s]*+((?a:title|author|by))"?\s*+[:=,;\t]\s*+(.*)""", re.I)
LABEL_KEYS = {"title": "title", "author": "author", "by": "author"}
QUOTED_VALUE = re.compile(r'"((?:[^"]|"")*+)"[",;\s]*')
# The text after the "#" of a formula error, or of a row whose first clue was mistyped as "#".
INVALID_CELL_SUFFIX = r'(N/A|DIV/0|REF|VALUE|NAME|NUM|NULL)[!?]?"?([,;\t]|$)|[,;][0-9.?,;]*[0-9?]'
COMMENT = re.compile(rf'["\s]*+(#(?!{INVALID_CELL_SUFFIX})|sep=|```)')
LIST_NUMBER = re.compile(r'["\s]*+#[0-9]+\b(?![x:][0-9a-z])')  # "#2", but not "#3x2:2c4a"
MARKDOWN_HEADING = re.compile(r'["\s]*+(##+ |# [0-9]{1,3}[.):]? )')  # "## Title" or "# 2. Title"
URL_TOKEN = re.compile(r"[!#-+\--:<-~]+")  # printable ASCII, except '"', "," and ";"


def is_comment(text: str) -> bool:
    return bool(COMMENT.match(text))


def is_ignored_line(text: str) -> bool:
    """Return whether `text` is blank, or is a comment without a label or a listed board."""
    if not is_comment(text):
        return not text.strip()
    can_list_boards = LIST_NUMBER.match(text) or MARKDOWN_HEADING.match(text)
    return not (parse_label(text) or (can_list_boards and find_boards(text, strict=False)))


def parse_label(text: str) -> tuple[str, str] | None:
    """Return the key ("title" or "author") and the value, or None if `text` is not a label."""
    match = LABEL.fullmatch(unquote_value(text) if text.startswith('"') else text)
    return (LABEL_KEYS[match[1].lower()], unquote_value(match[2])) if match else None


def format_label(key: str, value: str) -> str:
    """Format a label line. Quote `value` if it would otherwise be parsed differently."""
    if unquote_value(value) != value or find_boards(value, strict=False):
        value = '"' + value.replace('"', '""') + '"'
    return f"# {key}: {value}\n"


def is_quoted_label(text: str) -> bool:
    """Return whether `format_label` quoted this line. A link in such a line is not a board."""
    return text.startswith(('# title: "', '# author: "')) and text.endswith('"')


def unquote_value(text: str) -> str:
    """Remove CSV quoting and trailing delimiters from `text`."""
    text = text.strip().rstrip(",;\t ")
    match = QUOTED_VALUE.fullmatch(text)
    return match[1].replace('""', '"') if match else text


def remove_boards(value: str) -> str:
    """Return a label's `value` without the links and game IDs in it."""
    remainder = URL_TOKEN.sub(lambda token: "" if find_boards(token[0]) else token[0], value)
    return unquote_value(remainder.rstrip(" -"))
