"""A language: its translated messages, and its formats for dates, numbers and lists.

Messages are written in English where they are used, and looked up in gettext catalogs. Each is
plain text with placeholders such as %(clue)s. The count of a plural message is %(num)s.
"""

import datetime
import re
from dataclasses import dataclass, field
from functools import lru_cache
from gettext import NullTranslations
from hashlib import sha256
from pathlib import Path

lazy from babel import Locale, localedata
lazy from babel.core import get_global
lazy from babel.dates import format_date
lazy from babel.lists import format_list
lazy from babel.numbers import format_decimal

from ..errors import InputError
from ..util.files import PACKAGE_DIRECTORY, read_text
lazy from .catalog import load_translations

LANGUAGE_TAG = r"[a-z]{2,3}(-[A-Za-z0-9]+)*"
BUNDLED_CATALOG_DIRECTORY = PACKAGE_DIRECTORY / "templates" / "languages"
MESSAGE_TEMPLATE_PATH = BUNDLED_CATALOG_DIRECTORY / "messages.pot"
MAX_SAMPLE_COUNT = 120  # the counts up to this one reach every integer plural form


@dataclass(frozen=True)
class Language:
    """Its `repr` depends on the content of its catalogs, so it can be a cache key.

    Templates use `code`, `date`, `number` and `listed`.
    """

    code: str = "en"
    digest: str = ""
    catalog_paths: tuple[Path, ...] = field(default=(), repr=False)  # in ascending priority

    @classmethod
    def load(cls, code: str, override_directory: Path | None = None) -> Language:
        """Find the bundled catalogs and their overrides. "de-AT" falls back to "de"."""
        if not re.fullmatch(LANGUAGE_TAG, code):
            raise InputError(f'a language is a tag such as "de" or "en-GB", not {code!r:.40}')
        paths = (
            directory / f"{name}.po"
            for directory in filter(None, [BUNDLED_CATALOG_DIRECTORY, override_directory])
            for name in dict.fromkeys([code.partition("-")[0], code])
        )
        catalog_paths = tuple(filter(Path.exists, paths))
        digest = sha256("".join(map(read_text, catalog_paths)).encode()).hexdigest()
        return cls(code, digest, catalog_paths)

    @property
    def has_translations(self) -> bool:
        """False for a language other than English that has no catalog."""
        return bool(self.catalog_paths) or self.code.partition("-")[0] == "en"

    @property
    def locale(self) -> Locale:
        return _find_locale(self.code)

    @property
    def native_name(self) -> str:
        """The language's name in that language, such as "Deutsch"."""
        if not is_known_language(self.code):
            return self.code
        name = str(self.locale.display_name if "-" in self.code else self.locale.language_name)
        return name[0].upper() + name[1:]

    @property
    def territory_code(self) -> str:
        """The locale in Open Graph's format, such as "de_DE"."""
        locale = self.locale
        likely_locale = get_global("likely_subtags").get(locale.language, "")
        return f"{locale.language}_{locale.territory or likely_locale.rpartition('_')[2]}"

    @property
    def translations(self) -> NullTranslations:
        return _get_translations(self)

    def gettext(self, message: str, /, **values: object) -> str:
        return self.translations.gettext(message) % values

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        message = self.translations.ngettext(singular, plural, count)
        return message % ({"num": self.number(count)} | values)

    def get_message(self, message: str) -> str:
        """Return a translation with its placeholders unfilled, for a script."""
        return self.translations.gettext(message).replace("%%", "%")

    def get_plural_messages(self, singular: str, plural: str) -> dict[str, str]:
        """Return each unfilled plural form, by its category in `Intl.PluralRules`."""
        sample_counts = {
            self.locale.plural_form(count): count for count in range(MAX_SAMPLE_COUNT, -1, -1)
        }
        sample_counts.setdefault("other", 5)
        return {
            category: self.translations.ngettext(singular, plural, count).replace("%%", "%")
            for category, count in sample_counts.items()
        }

    def date(self, day: datetime.date, form: str = "full") -> str:
        """Format `day`. `form` is full, long, medium, short or a Unicode date pattern."""
        return format_date(day, form, self.locale)

    def number(self, number: float) -> str:
        return format_decimal(number, locale=self.locale)

    def listed(self, items: list[str]) -> str:
        """Format `items` as in "a, b and c"."""
        return format_list(items, locale=self.locale)


ENGLISH = Language()


def is_known_language(code: str) -> bool:
    return bool(re.fullmatch(LANGUAGE_TAG, code)) and localedata.exists(code.partition("-")[0])


@lru_cache
def _find_locale(code: str) -> Locale:
    """Return the nearest locale that Babel has. Plain "en" is British English."""
    names = ["en_GB" if code == "en" else code.replace("-", "_"), code.partition("-")[0], "en_GB"]
    return Locale.parse(next(filter(localedata.exists, names)))


@lru_cache
def _get_translations(language: Language) -> NullTranslations:
    if not language.catalog_paths:
        return NullTranslations()
    return load_translations(language.catalog_paths, language.locale)
