"""Read and write gettext catalogs, and validate the placeholders of their translations."""

import re
from collections.abc import Iterator, Sequence
from gettext import GNUTranslations, NullTranslations, c2py
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from ..errors import InputError
from ..util.files import read_text

VALID_LINE = re.compile(r'|#.*|(msg\w+(\[\d+\])?\s+)?"([^"\\]|\\.)*"')
INVALID_LINE_MESSAGE = "this is not a line of a .po file"
PLACEHOLDER = re.compile(r"%\(\w*\)?\w?")
PERCENT_SIGN = re.compile(r"%(?!\(\w+\)s)%?")


def load_translations(paths: Sequence[Path], locale: Locale) -> NullTranslations:
    """Take each message from the last of `paths` that translates it, or else keep the English."""
    translations = NullTranslations()
    for path in reversed(paths):
        try:
            write_mo(mo_file := BytesIO(), _read_catalog(path, locale))
            translations.add_fallback(GNUTranslations(BytesIO(mo_file.getvalue())))
        except InputError:
            raise
        except ValueError, IndexError:
            raise InputError(
                f"{path}: its header cannot be read; correct or remove its Plural-Forms"
            ) from None
    return translations


def find_unknown_messages(path: Path, template_path: Path, locale: Locale) -> Iterator[Message]:
    """Yield the messages of a catalog that the template lacks, which have no effect."""
    known = {(message.context, message.id) for message in _read_catalog(template_path, locale)}
    return (
        message
        for message in _read_catalog(path, locale)
        if (message.context, message.id) not in known
    )


def create_blank_catalog(template_path: Path, locale: Locale) -> str:
    """Return a .po file with every message of the template and the plural forms of `locale`."""
    catalog = Catalog(locale)
    catalog.update(_read_catalog(template_path, locale), no_fuzzy_matching=True)
    return format_catalog(catalog)


def format_catalog(catalog: Catalog) -> str:
    """Return a .po file. Babel's own header is replaced, because it contains the current time."""
    fields = ["Content-Type: text/plain; charset=utf-8"]
    if catalog.locale:
        fields += [f"Language: {catalog.locale}", f"Plural-Forms: {catalog.plural_forms}"]
    header = 'msgid ""\nmsgstr ""\n' + "".join(f'"{field}\\n"\n' for field in fields)
    file = BytesIO()
    write_po(file, catalog, 0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    return f"{header}\n{file.getvalue().decode()}"


def _read_catalog(path: Path, locale: Locale) -> Catalog:
    lines = read_text(path).split("\n")
    for line_number, line in enumerate(lines, 1):
        if not VALID_LINE.fullmatch(line.strip()):
            raise InputError(
                f'{path}:{line_number}: {INVALID_LINE_MESSAGE}, such as msgstr "Help me"'
            )
    try:
        catalog = read_po(lines, _get_plural_locale(lines, locale), abort_invalid=True)
    except PoFileError as error:
        raise InputError(f"{path}:{error.lineno + 1}: {INVALID_LINE_MESSAGE} here") from None
    catalog.charset = "utf-8"
    for message in catalog:
        if message.id:
            _validate_placeholders(message, path)
            # An empty plural form repeats the previous one.
            forms: list[str] = []
            for form in _list_forms(message.string):
                forms.append(PERCENT_SIGN.sub("%%", form) or "".join(forms[-1:]))
            message.string = tuple(forms) if message.pluralizable else forms[0]
    return catalog


def _get_plural_locale(lines: list[str], locale: Locale) -> Locale:
    """Return the locale whose plural rule applies if the catalog has no Plural-Forms header.

    Two forms mean singular and plural, so they cannot follow a rule whose first form is for zero.
    """
    has_third_form = any(line.lstrip().startswith("msgstr[2]") for line in lines)
    is_singular_first = c2py(Catalog(locale).plural_expr)(1) == 0
    return locale if has_third_form or is_singular_first else Locale("en")


def _validate_placeholders(message: Message, path: Path) -> None:
    known = set(PLACEHOLDER.findall(" ".join(_list_forms(message.id))))
    known |= {"%(num)s"} if message.pluralizable else set()
    for name in PLACEHOLDER.findall(" ".join(_list_forms(message.string))):
        if name not in known:
            raise InputError(
                f"{path}:{message.lineno}: the English message has no placeholder {name}"
            )


def _list_forms(text: str | Sequence[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])
