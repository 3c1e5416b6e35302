"""Resolve the texts of site.toml that are tables by language, such as `{ en = "…", de = "…" }`."""

from collections.abc import Sequence
from typing import Any

from ..errors import InputError

TRANSLATABLE_KEYS = frozenset(
    {"title", "description", "author", "footer", "link", "logo"}
    | {"subtitle", "audience", "blurb", "volume", "publisher", "copyright", "edition"}
    | {"title_page", "imprint", "front_matter", "back_matter"}
)
TABLES_WITH_FREE_KEYS = ("puzzles", "authors")  # their keys are slugs and names


def select_language(value: Any, code: str, codes: Sequence[str], key_path: str = "") -> Any:
    """Return the TOML `value` with each table by language replaced by its text for `code`.

    The text for `codes[0]` is the fallback. Raise `InputError` if a table lacks that language, or
    has one that is not in `codes`.
    """
    if isinstance(value, list):
        return [
            select_language(item, code, codes, f"{key_path}[{number}]")
            for number, item in enumerate(value, 1)
        ]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, item in value.items():
        item_path = f"{key_path}.{key}".removeprefix(".")
        is_text = key in TRANSLATABLE_KEYS and key_path not in TABLES_WITH_FREE_KEYS
        if is_text and isinstance(item, dict):
            _validate_codes(item, codes, item_path)
            table[key] = item.get(code, item[codes[0]])
        else:
            table[key] = select_language(item, code, codes, item_path)
    return table


def _validate_codes(texts: dict[str, object], codes: Sequence[str], key_path: str) -> None:
    if codes[0] not in texts:
        raise InputError(f"{key_path}: there is no text for the first language, {codes[0]}")
    if unknown_codes := texts.keys() - set(codes):
        raise InputError(
            f"{key_path}.{min(unknown_codes)}: unknown language; "
            f"the site's languages are {', '.join(codes)}"
        )
