"""The values that every page shares: `site` in the templates."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass
from functools import cached_property
from hashlib import sha256
from itertools import chain, count
from typing import NamedTuple

from ..config.collection import DAILY_SLUG
from ..config.site import Colours, Link, SiteConfig
from ..i18n.language import Language
from ..library.model import Library, get_collection_directory
from ..util.urls import rewrite_markdown_link
from .routes import Routes

HOME_PATH = "index.html"
FAVICON_PATH = "static/favicon.svg"
LEARN_PATHS = ("learn/index.html", "rules.html")  # in order of preference


class PageLink(NamedTuple):
    title: str
    link: str  # a path from the site's root, or an external URL


class LanguageVersion(NamedTuple):
    code: str
    name: str  # in that language
    routes: Routes
    untranslated_paths: tuple[str, ...]  # of the Markdown pages that show the first language


@dataclass(frozen=True, repr=False)
class SiteContext:
    title: str
    description: str
    base_url: str
    language: str
    logo: str
    icon: str
    footer: str
    colours: Colours
    allowed_hosts: tuple[str, ...]
    navigation: tuple[PageLink, ...]
    footer_links: tuple[PageLink, ...]
    feeds: tuple[PageLink, ...]
    has_feed: bool  # whether feed.xml exists, for the home page's daily puzzle
    beginner_page: str
    learn_page: str
    progress_page: str
    is_offline: bool  # whether the site works without a network
    languages: tuple[LanguageVersion, ...]

    @cached_property
    def _digest(self) -> str:
        return sha256(repr(astuple(self)).encode()).hexdigest()

    def __repr__(self) -> str:
        """Return a short text, because it is part of the cache key of every page."""
        return f"SiteContext({self._digest})"


def create_site_context(
    config: SiteConfig,
    library: Library,
    page_titles: Mapping[str, str],
    language: Language,
    static_paths: Container[str],
    versions: tuple[LanguageVersion, ...],
) -> SiteContext:
    """`page_titles` has the title of each Markdown page, by its output path."""

    def convert_links(links: Iterable[Link]) -> tuple[PageLink, ...]:
        return tuple(
            PageLink(item.title, rewrite_markdown_link(item.link, static_paths)) for item in links
        )

    if config.navigation is None:
        navigation = tuple(_create_default_navigation(config, library, page_titles, language))
    else:
        navigation = convert_links(config.navigation)
    routes = next(version.routes for version in versions if version.code == config.language)
    feeds = (PageLink(each.title, get_feed_path(each.slug)) for each in library.scheduled)
    return SiteContext(
        title=config.title,
        description=config.description,
        base_url=routes.base_url and routes.base_url + routes.prefix,
        language=config.language,
        logo=config.logo,
        icon=config.logo or FAVICON_PATH,
        footer=config.footer,
        colours=config.colours,
        allowed_hosts=tuple(config.allowed_hosts),
        navigation=navigation,
        footer_links=convert_links(config.footer_links),
        feeds=tuple(feeds) if config.base_url else (),
        has_feed=bool(config.base_url and library.daily),
        beginner_page=_find_beginner_page(config, library),
        learn_page=next((path for path in LEARN_PATHS if path in page_titles), ""),
        is_offline=config.offline,
        progress_page=_choose_progress_path(page_titles, static_paths),
        languages=versions,
    )


def get_feed_path(slug: str) -> str:
    return "feed.xml" if slug == DAILY_SLUG else f"{get_collection_directory(slug)}/feed.xml"


def _choose_progress_path(page_paths: Container[str], static_paths: Container[str]) -> str:
    """Return progress.html, or progress-2.html and so on if the owner's files have that path."""
    paths = chain(["progress.html"], (f"progress-{number}.html" for number in count(2)))
    return next(path for path in paths if path not in page_paths and path not in static_paths)


def _create_default_navigation(
    config: SiteConfig, library: Library, page_titles: Mapping[str, str], language: Language
) -> Iterator[PageLink]:
    _ = language.gettext
    if any(collection is not library.daily for collection in library.collections):
        yield PageLink(_("Puzzles"), "puzzles/index.html")
    if library.daily:
        # Translators: in the menu, the archive of daily puzzles.
        yield PageLink(_("Daily"), library.daily.page)
    if any(collection.recipe for collection in library.unscheduled):
        # Translators: in the menu, the page that makes sheets of puzzles to print.
        yield PageLink(_("Sheets"), "sheets.html")
    if config.booklets:
        yield PageLink(_("Downloads"), "downloads.html")
    if config.lessons and LEARN_PATHS[0] in page_titles:
        # Translators: in the menu, the lessons.
        yield PageLink(_("Learn"), LEARN_PATHS[0])
    for path, title in page_titles.items():
        if path != HOME_PATH and "/" not in path:
            yield PageLink(title, path)


def _find_beginner_page(config: SiteConfig, library: Library) -> str:
    """Return the page of `beginner_board` or of the smallest, easiest first board."""
    if config.beginner_board:
        return library.get_entry(config.beginner_board).page
    entries = [collection.places[0] for collection in library.collections]
    entries.sort(key=lambda entry: (len(entry.puzzle.board.cells), entry.puzzle.rating.sort_key))
    return entries[0].page if entries else HOME_PATH
