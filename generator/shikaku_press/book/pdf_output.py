"""The kinds of PDF file, and the changes that each needs in WeasyPrint's output."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

lazy import pydyf
lazy from weasyprint.pdf.stream import Stream

from ..config.printers import PrinterSpec
from .colour_spaces import ColourSpace, convert_content, convert_shading
lazy from .pdfx import DOCUMENT_DATE, add_output_intent


@dataclass(frozen=True)
class PdfProfile:
    colour_space: ColourSpace = ColourSpace.RGB
    variant: str | None = None  # WeasyPrint's `pdf_variant`
    is_for_printer: bool = False  # removes links, bookmarks and optional metadata

    @classmethod
    def from_printer(cls, printer: PrinterSpec, is_cover: bool) -> PdfProfile:
        cover_space = ColourSpace.CMYK if printer.is_pdfx else ColourSpace.RGB
        variant = PDFX if printer.is_pdfx else None
        return cls(cover_space if is_cover else ColourSpace.GREY, variant, is_for_printer=True)


PDFX = "pdf/x-1a"
PLAIN = PdfProfile()
TAGGED = PdfProfile(variant="pdf/ua-1")


def write_document(document: Any, profile: PdfProfile) -> bytes:
    """Return the PDF of the WeasyPrint `document`."""

    def finish_pdf(_: object, pdf: Any) -> None:
        for item in pdf.objects:
            if isinstance(item, Stream):
                convert_content(item.stream, profile.colour_space)
                # WeasyPrint puts each SVG text in a transparency group, but only to align it.
                if profile.is_for_printer and hasattr(item, "anchor_direction"):
                    del item.extra["Group"]
                elif "Group" in item.extra:
                    item.extra["Group"]["CS"] = profile.colour_space.value
            elif isinstance(item, dict) and "ShadingType" in item:
                convert_shading(item, profile.colour_space)
        if profile.variant == PDFX:
            add_output_intent(pdf)
        elif profile.is_for_printer:
            pdf.info.clear()

    if profile.is_for_printer:
        for page in document.pages:
            page.links, page.bookmarks, page.anchors = [], [], {}
    if profile.variant == PDFX:
        document.metadata.created = document.metadata.modified = DOCUMENT_DATE
    with _patch_pydyf():
        return bytes(document.write_pdf(finisher=finish_pdf, pdf_variant=profile.variant))


@contextmanager
def _patch_pydyf() -> Iterator[None]:
    """Temporarily replace two slow parts of pydyf, which has no options for them.

    `page_references` lists all pages again for every PDF tag, which takes quadratic time. Streams
    are compressed at level 9, which takes several times as long as zlib's default level.
    """
    originals = pydyf.PDF.page_references, pydyf.zlib
    pydyf.PDF.page_references = property(_PageReferences)
    pydyf.zlib = SimpleNamespace(compressobj=lambda level: zlib.compressobj())
    try:
        yield
    finally:
        pydyf.PDF.page_references, pydyf.zlib = originals


class _PageReferences:
    def __init__(self, pdf: Any) -> None:
        self._kids = pdf.pages["Kids"]  # three items for each page: its object number, 0 and "R"

    def __getitem__(self, page_index: int) -> bytes:
        return f"{self._kids[3 * page_index]} 0 R".encode()
