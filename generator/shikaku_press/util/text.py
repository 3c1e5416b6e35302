"""Normalize the titles, names and other short texts that users provide."""

import re
from unicodedata import normalize

from ..errors import InputError

MAX_LABEL_LENGTH = 200
UNPRINTABLE_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def clean_label(key: str, text: str, max_length: int = MAX_LABEL_LENGTH) -> str:
    """Return `text` on one line, in Unicode NFC. `key` names the value in an `InputError`."""
    text = " ".join(normalize("NFC", text).split())
    if match := UNPRINTABLE_CHARACTER.search(text):
        raise InputError(f"the {key} contains {match[0]!a}, which is not printable")
    if len(text) > max_length:
        raise InputError(f"the {key} must be at most {max_length:,} printable characters")
    return text


def convert_name_to_title(name: str) -> str:
    """Convert a slug or a file name, such as "first-steps", to a title, such as "First steps"."""
    return normalize("NFC", re.sub("[-_]", " ", name[0].upper() + name[1:]))
