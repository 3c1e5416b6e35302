"""The sitemap and robots.txt, which cover every language of a site."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import batched

from ..library.model import Library
from .markdown_pages import MarkdownPage
from .page_sources import PageSource
from .site_context import HOME_PATH
from .targets import BuildTarget, BytesJob

MAX_SITEMAP_URLS = 50_000  # the limit of the sitemap protocol
SITEMAP_PATH = "sitemap.xml"
ROBOTS_PATH = "robots.txt"

type PageDates = Mapping[str, datetime.date | None]  # when each page last changed, if known


def collect_page_dates(
    paths: Iterable[str],
    markdown_pages: Mapping[PageSource, MarkdownPage],
    library: Library,
    build_date: datetime.date,
) -> PageDates:
    """Return the indexable pages among one language's `paths`, each with its last change.

    A date comes from the lockfile or from front matter, and never from the clock.
    """
    dates: dict[str, datetime.date | None] = {
        path: None for path in paths if path.endswith(".html") and path != "404.html"
    }
    for source, page in markdown_pages.items():
        dates[page.page] = page.updated
        if source.fallback_language:
            del dates[page.page]
    for collection in library.collections:
        for entry, lock_entry in zip(collection.places, collection.lock_entries, strict=False):
            dates[entry.page] = entry.day or lock_entry.added_day
            if entry.is_after(build_date):
                del dates[entry.page]
        days = [dates.get(entry.page) for entry in collection.places]
        days.append(collection.lock_entries[-1].added_day)
        dates[collection.page] = max(filter(None, days), default=None)
    if library.daily and HOME_PATH in dates:
        dates[HOME_PATH] = dates[library.daily.page]
    return dates


def create_sitemap_targets(
    page_dates: PageDates, create_page: Callable[..., BuildTarget]
) -> Iterator[BuildTarget]:
    """Yield one sitemap or, for more than `MAX_SITEMAP_URLS` pages, several and their index."""
    batches = list(batched(sorted(page_dates), MAX_SITEMAP_URLS, strict=False))
    paths = [f"sitemap-{number}.xml" for number in range(1, len(batches) + 1)]
    if len(batches) > 1:
        yield create_page(SITEMAP_PATH, "sitemap-index.xml", sitemaps=paths)
    for path, pages in zip(paths if len(batches) > 1 else [SITEMAP_PATH], batches, strict=True):
        last_modified = {page: page_dates[page] for page in pages}
        yield create_page(path, "sitemap.xml", pages=pages, last_modified=last_modified)


def create_robots_target(base_url: str) -> BuildTarget:
    text = "User-agent: *\nAllow: /\n" + (
        f"Sitemap: {base_url}{SITEMAP_PATH}\n" if base_url else ""
    )
    return BuildTarget(ROBOTS_PATH, ROBOTS_PATH, BytesJob(text.encode()))
