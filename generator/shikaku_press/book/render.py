"""Render the PDFs of a booklet: its interior, its answer key and its cover."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from itertools import chain, dropwhile
from typing import NamedTuple

from ..config.presets import FOLDED, derive_key_preset
from ..errors import InputError
from . import preflight
from .booklet import Booklet
from .html import HtmlWriter
from .imposition import impose_pages
from .pagination import Pagination, paginate_booklet
from .parts import Part
from .pdf_output import PLAIN, TAGGED, PdfProfile
from .pdf_renderer import Document, PdfRenderer
lazy from .cover import Cover

STYLING_TAG = re.compile(r"<(style|link)\b", re.IGNORECASE)

Advance = Callable[[], None]
Progress = Callable[[int], AbstractContextManager[Advance]]  # takes the page count


class RenderedPdf(NamedTuple):
    data: bytes
    pages: int


def _skip_progress(page_count: int) -> AbstractContextManager[Advance]:
    return nullcontext(lambda: None)


@dataclass(frozen=True)
class BookletJob:
    """The job for all PDFs of `booklet`, which share one pagination."""

    booklet: Booklet

    def render_pdfs(
        self, worker_count: int | None = 1, progress: Progress = _skip_progress
    ) -> list[RenderedPdf]:
        """Return the interior, then the key if `choices.key`, then the cover if `choices.cover`.

        A paperback's preflight uses `worker_count` processes, or one for each core if it is None.
        """
        interior, pagination = _render_interior(self.booklet, worker_count, progress)
        pdfs = [interior]
        if self.booklet.choices.key:
            pdfs.append(_render_answer_key(pagination))
        if self.booklet.choices.cover:
            pdfs.append(_render_cover(pagination))
        return pdfs


def _render_interior(
    booklet: Booklet, worker_count: int | None, progress: Progress
) -> tuple[RenderedPdf, Pagination]:
    """Return the interior and its pagination, from which the key and the cover are derived."""
    preset, printer = booklet.preset, booklet.choices.printer
    profile = PLAIN if preset.binding == FOLDED else TAGGED
    with PdfRenderer(booklet.theme) as renderer:
        pagination = paginate_booklet(booklet, renderer)
        if preset.is_paperback:
            preflight.validate_page_count(pagination.pages, printer)
            profile = PdfProfile.from_printer(printer, is_cover=False)
        with progress(pagination.pages) as advance:
            data = _layout_pages(pagination, renderer, profile, advance).write_pdf()
    if preset.is_paperback:
        preflight.validate_interior(data, printer, worker_count)
    if preset.binding == FOLDED:
        return RenderedPdf(*impose_pages(data)), pagination
    return RenderedPdf(data, pagination.pages), pagination


def _render_answer_key(pagination: Pagination) -> RenderedPdf:
    """Render the answers as a separate document, with boards rotated as in the interior."""
    key_booklet = replace(pagination.booklet, preset=derive_key_preset(pagination.booklet.preset))
    return _render_interior(key_booklet, 1, _skip_progress)[0]


def _render_cover(pagination: Pagination) -> RenderedPdf:
    booklet, choices = pagination.booklet, pagination.booklet.choices
    cover = Cover(
        theme=booklet.theme,
        printer=choices.printer,
        pages=pagination.pages,
        puzzles=booklet.puzzles,
        title=choices.title,
        subtitle=choices.subtitle,
        author=choices.author,
        volume=booklet.volume,
        blurb=choices.blurb,
        large_print=booklet.preset.style.is_large_print,
        ground=choices.cover_colour or choices.accent,
        paper=choices.cover_paper,
        ink=choices.cover_ink or choices.ink,
        picture=booklet.cover_picture,
        isbn=choices.isbn,
    )
    return RenderedPdf(cover.render_pdf(), 1)


def _layout_pages(
    pagination: Pagination, renderer: PdfRenderer, profile: PdfProfile, advance: Advance
) -> Document:
    writer = HtmlWriter(pagination.booklet, pagination.parts)
    document = renderer.layout_html(
        writer.render_html(),
        writer.pictures,
        profile,
        advance,
        _can_reuse_pages(pagination.booklet),
    )
    _validate_references(pagination, document)
    document.reset_outline_at(_list_outline_roots(pagination.parts))
    return document


def _can_reuse_pages(booklet: Booklet) -> bool:
    """Return False if an override or a Markdown part could style any page differently."""
    paths = booklet.theme.paths
    has_overrides = any(
        name.startswith("print/") and path != paths.get(f"bundled/{name}")
        for name, path in paths.items()
    )
    parts = chain(*booklet.matter.values())
    return not has_overrides and not any(STYLING_TAG.search(part.html) for part in parts)


def _list_outline_roots(parts: Sequence[Part]) -> list[str]:
    """Return the ids of the parts that start at the top level of the PDF outline.

    These are the first Markdown part and the parts after it, so that no Markdown heading contains
    another part. A section's puzzles stay under its opening page, and pupils under the title.
    """
    return [
        f"part.{index}"
        for index, part in dropwhile(lambda item: not item[1].matter, enumerate(parts))
        if not (part.continues or (part.section and part.numbers))
        and not (part.pupil and part.numbers[0] > 1)
    ]


def _validate_references(pagination: Pagination, document: Document) -> None:
    """Raise InputError unless the page numbers from pagination match the laid-out `document`."""
    expected = {}
    for index, part in enumerate(pagination.parts):
        if not part.continues:
            expected[f"part.{index}"] = part.page
        name = "answer" if part.shows_answers else "puzzle"
        expected |= {f"{name}.{figure.number}": part.page for figure in part.figures}
    for name, page in expected.items():
        anchor = document.anchors.get(name)
        if not anchor or anchor.page != page:
            location = f"on page {anchor.page}" if anchor else "missing"
            raise _create_reference_error(
                f'the element with id="{name}" is {location}, but expected on page {page}'
            )
    if document.pages != pagination.pages:
        raise _create_reference_error(
            f"expected {pagination.pages} pages, but there are {document.pages}"
        )


def _create_reference_error(problem: str) -> InputError:
    return InputError(
        f"the templates in print/ would make the page references wrong: {problem}. Add pages as "
        "front or back matter, or in a text template such as print/cover.html"
    )
