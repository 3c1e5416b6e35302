"""The WeasyPrint adapter: offline, reproducible, and with every warning raised as an error."""

import logging
import os
import re
import sys
from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from functools import cache
from io import StringIO
from logging.handlers import BufferingHandler
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self
from unicodedata import east_asian_width

from ..errors import InputError, prefix_errors
from ..theme.environment import Theme
from .geometry import POINTS_PER_PIXEL
from .layout import BoardPicture
from .overflow import validate_page
from .pdf_output import PLAIN, PdfProfile, write_document
lazy from .board_painter import BoardImage, TextPainter
lazy from .page_reuse import layout_with_reuse
lazy from .url_fetchers import THEME_ROOT_URL, FontFetcher, get_fetcher

POSITION_TOLERANCE = 0.01  # in points
FONT_FACES_PATH = "static/fonts/fonts.css"
HOMEBREW_LIBRARIES = (Path("/opt/homebrew/lib"), Path("/usr/local/lib"))


class Anchor(NamedTuple):
    """The first box of an element with an id: its page number from 1, and its bounds in points."""

    page: int
    left: float
    top: float
    width: float
    height: float


class Document:
    """Pages that are laid out but not yet written as PDF."""

    def __init__(self, rendered: Any, profile: PdfProfile) -> None:
        self._rendered = rendered
        self._profile = profile
        self.pages = len(rendered.pages)
        self.anchors: dict[str, Anchor] = {}
        for number, page in enumerate(rendered.pages, 1):
            for name, corners in page.anchors.items():
                left, top, right, bottom = (length * POINTS_PER_PIXEL for length in corners)
                self.anchors.setdefault(name, Anchor(number, left, top, right - left, bottom - top))

    def reset_outline_at(self, anchor_names: Iterable[str]) -> None:
        """Make the first bookmark at or after each of `anchor_names` a top-level bookmark.

        Between two anchors, bookmarks nest by their heading levels.
        """
        anchors = (self.anchors[name] for name in anchor_names)
        starts = sorted((anchor.page, anchor.top - POSITION_TOLERANCE) for anchor in anchors)
        ancestor_levels: dict[int, list[int]] = defaultdict(list)  # by index in `starts`
        for page_number, page in enumerate(self._rendered.pages, 1):
            for index, (level, label, (x, y), state) in enumerate(page.bookmarks):
                levels = ancestor_levels[bisect(starts, (page_number, y * POINTS_PER_PIXEL))]
                levels[bisect_left(levels, level) :] = [level]
                page.bookmarks[index] = len(levels), label, (x, y), state

    def write_pdf(self, default_title: str | None = None) -> bytes:
        """Return the PDF. Raise InputError if any content is outside its page."""
        for page_number, page in enumerate(self._rendered.pages, 1):
            validate_page(page, page_number)
        self._rendered.metadata.title = self._rendered.metadata.title or default_title
        with _raise_warnings():
            return write_document(self._rendered, self._profile)


class PdfRenderer:
    """A context manager that loads a theme's fonts once for several documents."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme

    def __enter__(self) -> Self:
        self._fonts = import_weasyprint().text.fonts.FontConfiguration()
        with prefix_errors(FONT_FACES_PATH), _raise_warnings():
            import_weasyprint().CSS(
                string=self._theme.get_text(FONT_FACES_PATH),
                base_url=THEME_ROOT_URL + FONT_FACES_PATH,
                font_config=self._fonts,
                url_fetcher=FontFetcher(self._theme),
            )
        return self

    def __exit__(self, *_: object) -> None:
        self._fonts.__del__()  # deletes the unpacked fonts; a worker may exit without collecting it

    def layout_html(
        self,
        html: str,
        pictures: Mapping[str, BoardPicture] | None = None,
        profile: PdfProfile = PLAIN,
        on_page: Callable[[], None] = lambda: None,
        reuse_pages: bool = False,
    ) -> Document:
        """Lay out `html`, calling `on_page` for each page. `pictures` has boards by image URL."""
        fetcher = get_fetcher(profile.colour_space)
        # WeasyPrint looks up an image URL in its cache before fetching it.
        painter = TextPainter(self._fonts)
        images = {url: BoardImage(picture, painter) for url, picture in (pictures or {}).items()}

        def layout_source(source: str) -> Any:
            parsed = import_weasyprint().HTML(string=source, url_fetcher=fetcher)
            return parsed.render(self._fonts, cache=images)

        with _raise_warnings(), _report_pages(on_page):
            if reuse_pages:
                return Document(layout_with_reuse(html, layout_source, images, on_page), profile)
            return Document(layout_source(html), profile)


@cache
def import_weasyprint() -> ModuleType:
    """Import WeasyPrint on first use. Raise InputError if Pango cannot be loaded."""
    try:
        with redirect_stdout(StringIO()):  # suppress its own installation advice
            import weasyprint as module
    except OSError:
        raise InputError(describe_missing_pango()) from None
    return module  # type: ignore[no-any-return]


def describe_missing_pango() -> str:
    for directory in HOMEBREW_LIBRARIES:
        if sys.platform == "darwin" and any(directory.glob("libpango-1.0*")):
            return (
                f"PDFs need Pango, which is in {directory} but failed to load. "
                f"Run `export DYLD_FALLBACK_LIBRARY_PATH={directory}`, and try again"
            )
    return (
        "PDFs need Pango. Install libpango-1.0-0, libpangoft2-1.0-0 and libharfbuzz-subset0 with "
        "apt, or pango with Homebrew; or build with --no-pdf"
    )


@contextmanager
def _raise_warnings() -> Iterator[None]:
    """Raise InputError for a WeasyPrint warning, which means that some content was not drawn."""
    log, handler = logging.getLogger("weasyprint"), BufferingHandler(capacity=10**9)
    fetching_error = import_weasyprint().urls.FatalURLFetchingError
    handler.setLevel(logging.WARNING)
    log.addHandler(handler)
    try:
        with _set_source_date():
            yield
    except fetching_error as error:
        raise InputError(
            f"a booklet can use only local files, named as in ![text](picture.png): {error}"
        ) from None
    finally:
        log.removeHandler(handler)
    for record in handler.buffer:
        raise InputError(_describe_warning(record.getMessage()))


def _describe_warning(warning: str) -> str:
    missing_glyph = re.search(r"\.notdef glyph.*U\+([0-9A-F]+)", warning)
    if not missing_glyph:
        return warning
    character = chr(int(missing_glyph[1], 16))
    package = "cjk" if east_asian_width(character) in ("W", "F", "H") else "core"
    return (
        f"no font can draw {character!r} (U+{missing_glyph[1]}). Install one that can, "
        f"such as those of fonts-noto-{package} with apt, or change the text"
    )


@contextmanager
def _report_pages(on_page: Callable[[], None]) -> Iterator[None]:
    """Call `on_page` for each page laid out, which WeasyPrint reports only in its progress log."""

    def filter_record(record: logging.LogRecord) -> bool:
        if record.msg.endswith("Page %d"):
            on_page()
        return False

    log = logging.getLogger("weasyprint.progress")
    log.setLevel(logging.INFO)
    log.addFilter(filter_record)
    try:
        yield
    finally:
        log.removeFilter(filter_record)


@contextmanager
def _set_source_date() -> Iterator[None]:
    """Set SOURCE_DATE_EPOCH, because unpacking a font writes the current time into it."""
    previous_value = os.environ.get("SOURCE_DATE_EPOCH")
    os.environ["SOURCE_DATE_EPOCH"] = "0"
    try:
        yield
    finally:
        del os.environ["SOURCE_DATE_EPOCH"]
        os.environ.update({"SOURCE_DATE_EPOCH": previous_value} if previous_value else {})
