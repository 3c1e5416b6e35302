"""Extract the internal links of pages, and reject those whose target does not exist."""

import posixpath
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from html.parser import HTMLParser
from urllib.parse import unquote

from ..errors import InputError
from ..util.urls import EXTERNAL_URL
from .cache import CacheEntry

MAX_REPORTED_LINKS = 10
ROOT_LINK_ADVICE = (
    ". Links must be relative; in a template such as parts/head.html, use url('NAME')"
)


def extract_links(page_path: str, html: str) -> tuple[list[str], list[str]]:
    """Return a page's internal links, resolved to output paths, and its element ids."""
    parser = _LinkParser(page_path)
    parser.feed(html)
    return sorted(parser.links), sorted(parser.element_ids)


def validate_links(
    entries: Mapping[str, CacheEntry],
    optional_paths: Iterable[str],
    get_origin: Callable[[str], str],
    link_origins: Mapping[str, str],
) -> None:
    """Raise `InputError` for links to a path that is in neither `entries` nor `optional_paths`.

    The message names `link_origins[link]` if it exists, and otherwise `get_origin(page_path)`.
    """
    element_ids: dict[str, list[str]] = {path: [] for path in optional_paths}
    element_ids |= {path: entry.element_ids for path, entry in entries.items()}
    page_paths = {link: path for path, entry in entries.items() for link in entry.links}
    errors = [
        f"{link_origins.get(link) or get_origin(page_path)}: it links to {link}, "
        + _describe_broken_link(link, element_ids)
        for link, page_path in page_paths.items()
        if _is_broken(link, element_ids)
    ]
    if errors:
        raise InputError("\n".join(errors[:MAX_REPORTED_LINKS]))


def _describe_broken_link(link: str, paths: Container[str]) -> str:
    path, _, fragment = link.partition("#")
    if path in paths:
        return f'but {path} has no element with the id "{fragment}"'
    return f"which is not in the site{ROOT_LINK_ADVICE if link.startswith('/') else ''}"


def _is_broken(link: str, element_ids: Mapping[str, Collection[str]]) -> bool:
    """A link from the domain's root is broken, as it fails on file:// and under a subpath."""
    path, _, fragment = link.partition("#")
    if path not in element_ids:
        return True
    return bool(fragment) and path.endswith(".html") and fragment not in element_ids[path]


class _LinkParser(HTMLParser):
    def __init__(self, page_path: str) -> None:
        super().__init__()
        self._page_path = page_path
        self.links: set[str] = set()
        self.element_ids: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and (name == "id" or (tag, name) == ("a", "name")):
                self.element_ids.add(value)
            elif value and name in ("href", "src") and not EXTERNAL_URL.match(value):
                self.links.add(self._resolve_link(value))

    def _resolve_link(self, link: str) -> str:
        url, _, fragment = link.partition("#")
        path = unquote(url.partition("?")[0])
        if posixpath.basename(self._page_path) == "404.html" and path.startswith("/"):
            path = "./" + "../" * self._page_path.count("/") + path[1:]  # it is served at any depth
        if path.endswith("/"):
            path += "index.html"
        directory = posixpath.dirname(self._page_path)
        path = posixpath.normpath(posixpath.join(directory, path)) if path else self._page_path
        return path if fragment in ("", "top") else f"{path}#{unquote(fragment)}"
