"""List the build targets of a site, other than its PDFs."""

import datetime
from collections.abc import Container, Iterator
from dataclasses import replace

from markupsafe import Markup

from ..formats.tatham import parse_game_id
from ..graphics.link_previews import BoardPreview, SitePreview
from ..library.model import PLAY_PAGE_NAME, Collection, CollectionEntry, Library, get_page_path
from ..util.urls import rewrite_markdown_link
from .assets import create_asset_targets
from .catalog import CATALOG_PATH, CatalogJob
from .icons import create_icon_targets
from .language_site import LanguageSite
from .listings import Listing
from .markdown_pages import MarkdownPage, collect_lesson_links, collect_next_links, convert_pages
from .offline import create_offline_targets
from .packs import create_pack_targets
from .pdfs import get_worksheet_paths
from .play_page import create_play_target
from .sheets import collect_booklet_numbers, create_sheet_target
from .shortcodes import ShortcodeRenderer
from .site_context import (
    FAVICON_PATH,
    HOME_PATH,
    LEARN_PATHS,
    LanguageVersion,
    create_site_context,
    get_feed_path,
)
from .targets import BuildTarget, StaticFile
from .template_job import TemplateJob

MAX_FEED_ENTRIES = 30
MAX_CARDS = 100  # a counted collection with more puzzles lists them by number
SITE_PREVIEW_PATH = "static/preview.png"
PREVIEW_BOARD_SIDE = 7  # the site's preview shows the board nearest to this size
DEFAULT_PREVIEW_BOARD = parse_game_id("4x4:a6d4d2a4b")  # for a site without boards


class SitePlan:
    """The constructor converts the Markdown pages, and raises `InputError` if one is invalid."""

    def __init__(
        self,
        site: LanguageSite,
        versions: tuple[LanguageVersion, ...],
        library: Library,
        build_date: datetime.date,
    ) -> None:
        self._config = site.config
        self._theme = theme = site.theme
        self._routes = site.routes
        self._static_files = site.static_files
        self._library = library
        self._build_date = build_date
        self._authors = {
            name: rewrite_markdown_link(link, site.static_files)
            for name, link in site.config.authors.items()
        }
        content_directory = site.sources.content_directory
        renderer = ShortcodeRenderer(theme, library, content_directory, site.routes, self._authors)
        pages = convert_pages(site.page_sources, renderer, site.static_files)
        self.markdown_pages = dict(zip(site.page_sources, pages, strict=True))
        self._listings = {each.slug: Listing(each, theme.language) for each in library.collections}
        self._next_links = collect_next_links(pages)
        self._lesson_links = collect_lesson_links(pages)
        page_titles = {page.page: page.title for page in pages}
        self._site_context = create_site_context(
            self._config, library, page_titles, theme.language, site.static_files, versions
        )

    def list_content_targets(self, pdf_paths: Container[str]) -> list[BuildTarget]:
        """List the pages and their assets, except the PDFs at `pdf_paths` and their page."""
        targets = [*self._plan_static_files(), *self._plan_site_pages(), *self._plan_markdown()]
        for collection in self._library.collections:
            targets += self._plan_collection(collection, pdf_paths)
        return targets

    def iter_unindexed_targets(self) -> Iterator[BuildTarget]:
        """Yield the offline files and the redirects, which the sitemap omits."""
        yield from create_offline_targets(
            self._site_context, self._listings.values(), self._list_core_paths(), self.create_page
        )
        for collection in self._library.collections:
            yield from self._plan_redirects(collection)

    def create_page(
        self, path: str, template_name: str, origin: str = "", **context: object
    ) -> BuildTarget:
        context = {"site": self._site_context, "authors": self._authors} | context
        job = TemplateJob(self._theme, template_name, path, context, self._routes)
        return BuildTarget(path, origin or f"the built-in page {path}", job)

    def _plan_static_files(self) -> Iterator[BuildTarget]:
        yield from create_asset_targets(self._theme)
        for output_path, path in self._static_files.items():
            yield BuildTarget(output_path, str(path), StaticFile.from_path(path))
        logo_path = self._static_files.get(self._config.logo, self._theme.paths[FAVICON_PATH])
        yield from create_icon_targets(self._site_context, logo_path.read_bytes())
        yield self.create_page("static/colours.css", "colours.css")

    def _plan_site_pages(self) -> Iterator[BuildTarget]:
        library = self._library
        if all(page.page != HOME_PATH for page in self.markdown_pages.values()):
            yield self._plan_home_page()
        yield self.create_page("404.html", "404.html")
        yield self.create_page(
            "puzzles/index.html",
            "collections.html",
            collections=library.unscheduled,
            schedules=library.scheduled,
            build_day=self._build_date,
        )
        yield self.create_page(
            self._site_context.progress_page,
            "progress.html",
            collections=library.unscheduled,
            schedules=library.scheduled,
        )
        listings = self._listings.values()
        summaries = {listing.collection.page: listing.summary for listing in listings}
        yield self.create_page("static/boards.js", "data/boards.js", summaries=summaries)
        catalog_entries = (
            (collection.slug, entry)
            for collection in library.collections
            for entry in self._list_released_entries(collection)
        )
        yield BuildTarget(CATALOG_PATH, "the catalog", CatalogJob(tuple(catalog_entries)))
        sheet_listings = [
            each for each in listings if each.collection.is_counted and each.collection.recipe
        ]
        if sheet_listings:
            booklet_numbers = collect_booklet_numbers(self._config.booklets, library.unscheduled)
            yield create_sheet_target(sheet_listings, booklet_numbers, self.create_page)
        if self._config.base_url and SITE_PREVIEW_PATH not in self._theme.paths:
            yield self._plan_site_preview()

    def _plan_site_preview(self) -> BuildTarget:
        board = min(
            (collection.places[0].puzzle.board for collection in self._library.collections),
            key=lambda board: sum(
                abs(side - PREVIEW_BOARD_SIDE) for side in (board.width, board.height)
            ),
            default=DEFAULT_PREVIEW_BOARD,
        )
        job = SitePreview(self._config.title, board, self._config.colours)
        return BuildTarget(SITE_PREVIEW_PATH, "the site's link preview", job)

    def _plan_markdown(self) -> Iterator[BuildTarget]:
        for source, page in self.markdown_pages.items():
            code = source.fallback_language
            body = Markup(self._routes.rewrite_shared_links(page.page, page.body, bool(code)))
            if code:
                body = Markup(
                    self._theme.render_template("parts/untranslated.html", body=body, code=code)
                )
            page = replace(page, body=body)
            if page.page == HOME_PATH:
                yield self._plan_home_page(source.origin, page)
            else:
                yield self.create_page(page.page, "page.html", source.origin, prose=page)

    def _plan_home_page(self, origin: str = "", page: MarkdownPage | None = None) -> BuildTarget:
        daily, current_entry, next_path, location = self._library.daily, None, None, None
        if daily:
            current_entry = (self._list_released_entries(daily) or daily.places[:1])[-1]
            next_path = _map_next_paths(daily)[current_entry.page]
            location = self._listings[daily.slug].create_location(current_entry)
        return self.create_page(
            HOME_PATH,
            "home.html",
            origin,
            prose=page,
            collections=self._library.unscheduled,
            schedules=self._library.scheduled,
            daily=daily,
            today=current_entry,
            location=location,
            next_page=next_path,
            build_day=self._build_date,
        )

    def _plan_collection(
        self, collection: Collection, pdf_paths: Container[str]
    ) -> Iterator[BuildTarget]:
        next_paths = _map_next_paths(collection)
        for entry in collection.places:
            yield from self._plan_puzzle(collection, entry, next_paths[entry.page], pdf_paths)
        listing = self._listings[collection.slug]
        yield listing.create_index_target()
        if collection.is_counted:
            yield create_play_target(listing, self.create_page)
            yield from create_pack_targets(collection)
        yield self.create_page(
            collection.page,
            _choose_collection_template(collection),
            f"the collection {collection.slug}",
            collection=collection,
            **({"build_day": self._build_date} if collection.schedule else {}),
        )
        if collection.schedule and self._config.base_url:
            for slug in (collection.slug, *collection.former_slugs):  # subscriptions must survive
                yield self.create_page(
                    get_feed_path(slug),
                    "feed.xml",
                    parent={"title": collection.title, "page": collection.page},
                    days=self._list_released_entries(collection)[::-1][:MAX_FEED_ENTRIES],
                    id_base_url=collection.feed_id_base + self._routes.prefix,
                )

    def _plan_puzzle(
        self,
        collection: Collection,
        entry: CollectionEntry,
        next_path: str,
        pdf_paths: Container[str],
    ) -> Iterator[BuildTarget]:
        origin, path_stem = entry.puzzle.credit.origin, entry.page.removesuffix(".html")
        worksheet_paths = get_worksheet_paths(self._config, collection, entry)
        location = self._listings[collection.slug].create_location(entry)
        yield self.create_page(
            entry.page,
            "puzzle.html",
            origin,
            place=entry,
            location=location,
            next_page=next_path,
            onward=self._next_links.get(entry.page),
            lesson=self._lesson_links.get(entry.page),
            parent={"title": collection.title, "page": collection.page},
            preview=f"{path_stem}.png",
            is_future=entry.is_after(self._build_date),
            worksheets={
                paper: path for paper, path in worksheet_paths.items() if path in pdf_paths
            },
        )
        if self._config.base_url:
            preview = BoardPreview(entry.puzzle.board, self._config.colours)
            yield BuildTarget(f"{path_stem}.png", origin, preview)
        if collection is self._library.daily:
            # The home page loads this script, so its links are relative to that page.
            script = self.create_page(
                HOME_PATH, "data/day.js", today=entry, location=location, next_page=next_path
            )
            yield script._replace(path=f"{path_stem}.js")

    def _plan_redirects(self, collection: Collection) -> Iterator[BuildTarget]:
        """Redirect the URLs of a renamed collection, which links and printed QR codes still use."""
        titles = {"index": collection.title} | {
            each.name: each.heading for each in collection.places
        }
        if collection.is_counted:
            titles[PLAY_PAGE_NAME] = collection.title
        for former_slug in collection.former_slugs:
            for name, title in titles.items():
                yield self.create_page(
                    get_page_path(former_slug, name),
                    "moved.html",
                    title=title,
                    moved_to=get_page_path(collection.slug, name),
                )

    def _list_core_paths(self) -> list[str]:
        """List the pages that work offline after any visit: the entry points and the lessons."""
        paths = [HOME_PATH, "puzzles/index.html", self._site_context.progress_page]
        paths.append("static/summary.js")  # no page links it: the player loads it at a win
        for page in self.markdown_pages.values():
            if page.page.startswith("learn/") or page.page in LEARN_PATHS:
                paths += [page.page, *page.practice_paths]
        return list(dict.fromkeys(paths))

    def _list_released_entries(self, collection: Collection) -> list[CollectionEntry]:
        return [entry for entry in collection.places if not entry.is_after(self._build_date)]


def _choose_collection_template(collection: Collection) -> str:
    if collection.schedule:
        return "archive.html"
    is_large = collection.is_counted and collection.count > min(MAX_CARDS, len(collection.places))
    return "large-collection.html" if is_large else "collection.html"


def _map_next_paths(collection: Collection) -> dict[str, str]:
    """Map each page to its New puzzle link. A schedule links backwards, never to a future day."""
    paths = [entry.page for entry in collection.places]
    if collection.is_counted:
        next_paths = [*paths[1:], get_page_path(collection.slug, PLAY_PAGE_NAME)]
    elif collection.schedule or len(paths) == 1:
        next_paths = [collection.page, *paths[:-1]]
    else:
        next_paths = [*paths[1:], paths[0]]
    return dict(zip(paths, next_paths, strict=True))
