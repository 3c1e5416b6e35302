"""The schema of content/site.toml. docs/settings.md describes each key."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    model_validator,
)

from ..errors import InputError, prefix_errors
from ..i18n.language import LANGUAGE_TAG
from ..util.files import read_text
from ..util.urls import encode_url
from .booklet import BookletConfig
from .collection import DAILY_SLUG, CollectionConfig, CollectionMetadata, apply_daily_defaults
from .translations import select_language
from .validation import (
    NUMBER_AS_TEXT,
    Colour,
    RequiredTitle,
    Slug,
    Text,
    Title,
    TomlTable,
    parse_toml,
    require_choice,
    require_pattern,
    require_predicate,
    validate_table,
)

CONFIG_FILENAME = "site.toml"
LESSON_NAMES = (
    "rules",
    "index",
    "only-fit",
    "shared-cells",
    "sole-reach",
    "squeeze",
    "what-if",
    "onward",
)

BaseUrl = Annotated[
    str,
    require_pattern(
        r"(https?://[^\s/?#\"<>]+(/[^\s?#\"<>]*)?)?", "a URL such as https://example.org/"
    ),
    AfterValidator(lambda url: url and url.rstrip("/") + "/"),
    AfterValidator(lambda url: encode_url(url) and url),  # raises for an invalid host
]
Host = Annotated[
    str,
    require_pattern(
        r"(https?://)?(\*\.)?[\w-]+(\.[\w-]+)*(:\d+)?/?",
        'a host such as "https://stats.example.org"',
    ),
    AfterValidator(
        lambda host: host.rstrip("/") if "://" in host else f"https://{host.rstrip('/')}"
    ),
]
Seed = Annotated[str, NUMBER_AS_TEXT]
LanguageTag = Annotated[str, require_pattern(LANGUAGE_TAG, 'a tag such as "de" or "en-GB"')]


class Palette(TomlTable):
    paper: Colour | None = None
    ink: Colour | None = None
    accent: Colour | None = None


class Colours(Palette):
    dark: Palette = Palette()


Url = Annotated[
    str,
    require_pattern(
        r"(https?://|mailto:)\S+|[^\s:]+", "a page of the site, or an http, https or mailto URL"
    ),
]
Lessons = Annotated[
    list[Annotated[str, require_choice(*LESSON_NAMES)]],
    BeforeValidator(lambda value: list(LESSON_NAMES) * value if isinstance(value, bool) else value),
]


class Link(TomlTable):
    title: Title
    link: Url


class LanguageConfig(TomlTable):
    """The keys that must be valid before the rest of the file can be read in each language."""

    language: LanguageTag = "en"
    languages: Annotated[
        list[LanguageTag],
        require_predicate(lambda codes: len(set(codes)) == len(codes), "a list without duplicates"),
    ] = []


class SiteConfig(LanguageConfig):
    """The settings for one language, `language`."""

    version: Literal[1] = 1
    title: RequiredTitle
    description: Text = ""
    seed: Seed = ""
    base_url: BaseUrl = ""
    clean_urls: bool = False
    offline: bool = True
    lessons: Lessons = []
    authors: dict[Title, Url] = {}
    logo: str = ""
    footer: Text = ""
    footer_links: list[Link] = []
    allowed_hosts: list[Host] = []
    beginner_board: str = ""
    colours: Colours = Colours()
    navigation: list[Link] | None = None
    daily: Annotated[CollectionConfig | None, BeforeValidator(apply_daily_defaults)] = None
    collections: list[CollectionConfig] = []
    puzzles: dict[Slug, CollectionMetadata] = {}
    booklets: list[BookletConfig] = []

    @property
    def generated_collections(self) -> list[CollectionConfig]:
        return [self.daily, *self.collections] if self.daily else self.collections

    @property
    def keys_by_link(self) -> dict[str, str]:
        """The key that contains each link."""
        menus = {"navigation": self.navigation or [], "footer_links": self.footer_links}
        links = {item.link: key for key, items in menus.items() for item in items}
        return links | dict.fromkeys(self.authors.values(), "authors")

    @property
    def former_slugs(self) -> dict[str, str]:
        """The `formerly` value of each renamed collection, by its current slug."""
        tables = {table.slug: table for table in self.generated_collections} | self.puzzles
        return {slug: table.formerly for slug, table in tables.items() if table.formerly}

    @model_validator(mode="after")
    def _validate_slugs(self) -> Self:
        _reject_duplicates("collections", [table.slug for table in self.collections], DAILY_SLUG)
        _reject_duplicates("booklets", [table.slug for table in self.booklets])
        return self


def _reject_duplicates(key: str, slugs: list[str], *reserved_slugs: str) -> None:
    used_slugs = set(reserved_slugs)
    for number, slug in enumerate(slugs, 1):
        if slug in used_slugs:
            raise ValueError(f"{key}[{number}].slug: {slug!r} is already in use")
        used_slugs.add(slug)


def load_site_configs(content_directory: Path, base_url: str | None = None) -> list[SiteConfig]:
    """Return the settings for each language. A `base_url` other than None overrides the file's."""
    filename = str(content_directory / CONFIG_FILENAME)
    table = parse_toml(read_text(content_directory / CONFIG_FILENAME), filename)
    table |= {} if base_url is None else {"base_url": base_url}
    language_keys = {key: table[key] for key in LanguageConfig.model_fields if key in table}
    language_config = validate_table(LanguageConfig, language_keys, filename)
    codes = language_config.languages or [language_config.language]
    with prefix_errors(filename):
        if table.get("language", codes[0]) != codes[0]:
            raise InputError(f"language: must be the first of languages, {codes[0]}, or be removed")
        tables = [select_language(table, code, codes) | {"language": code} for code in codes]
    return [validate_table(SiteConfig, table, filename) for table in tables]
