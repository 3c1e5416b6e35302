"""Preflight: check the finished PDFs of a paperback against its printer's rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import batched, takewhile
from math import dist, hypot
from typing import Any

lazy from pypdf import PdfReader

from ..config.printers import (
    BLEED,
    MIN_DPI,
    MIN_FONT_SIZE,
    MIN_LINE_WIDTH,
    SPINE_MARGIN,
    PrinterSpec,
)
from ..config.trims import INCH
from ..errors import InputError
from ..util.worker_pool import WorkerPool
from .geometry import Bounds
from .pdf_inspector import PageObject, read_page_objects
lazy from .pdfx import find_pdfx_violations

KDP_MIN_PAGE_COUNT = 24
KDP_MIN_SPINE_TEXT_PAGES = 80
MAX_BLANK_PAGES = 4  # consecutive pages
BARCODE_WIDTH, BARCODE_HEIGHT, BARCODE_MARGIN = 2 * INCH, 1.2 * INCH, 0.25 * INCH
TOLERANCE = 0.005
PAGES_PER_TASK = 400  # enough to repay starting a worker process


@dataclass(frozen=True)
class CoverGeometry:
    """`wrap` in the cover's templates: the boxes of the back, spine, front and barcode."""

    printer: PrinterSpec
    pages: int

    @property
    def sheet(self) -> Bounds:
        return Bounds(0, 0, self.front.right + BLEED, self.front.top + BLEED)

    @property
    def back(self) -> Bounds:
        return self._create_panel(BLEED, self.printer.trim.width)

    @property
    def spine(self) -> Bounds:
        return self._create_panel(self.back.right, self.printer.compute_spine_width(self.pages))

    @property
    def front(self) -> Bounds:
        return self._create_panel(self.spine.right, self.printer.trim.width)

    @property
    def barcode(self) -> Bounds:
        right, bottom = self.back.right - BARCODE_MARGIN, self.back.bottom + BARCODE_MARGIN
        return Bounds(right - BARCODE_WIDTH, bottom, right, bottom + BARCODE_HEIGHT)

    def _create_panel(self, left: float, width: float) -> Bounds:
        return Bounds(left, BLEED, left + width, BLEED + self.printer.trim.height)


def validate_page_count(page_count: int, printer: PrinterSpec) -> None:
    """Raise InputError if the printer is KDP and `page_count` is outside its limits."""
    if not printer.is_kdp:
        return
    max_page_count = printer.trim.max_page_counts[printer.paper_colour]
    if not KDP_MIN_PAGE_COUNT <= page_count <= max_page_count or page_count % 2:
        is_short = page_count < KDP_MIN_PAGE_COUNT
        raise InputError(
            f"invalid page count {page_count}: KDP requires an even count from "
            f"{KDP_MIN_PAGE_COUNT} to {max_page_count} for trim {printer.trim.name} on "
            f"{printer.paper_colour} paper. "
            f"{'Add puzzles or decrease' if is_short else 'Remove puzzles or increase'} per_page"
        )


def validate_interior(data: bytes, printer: PrinterSpec, worker_count: int | None = 1) -> None:
    """Raise InputError for the first rule that the PDF `data` violates."""
    reader, trim = PdfReader(BytesIO(data)), printer.trim
    page_count = len(reader.pages)
    _raise_first_violation(printer, "this book", _find_file_violations(reader, printer, False))
    for number, page in enumerate(reader.pages, 1):
        violations = _find_page_violations(page, trim.width, trim.height)
        _raise_first_violation(printer, f"page {number}", violations)
    tasks = batched(range(page_count), PAGES_PER_TASK, strict=False)
    with WorkerPool(worker_count) as workers:
        results = workers.map(partial(_validate_content, data, printer, page_count), tasks)
        blank_numbers = [*numbers for numbers in results]
    violations = _find_blank_page_violations(blank_numbers, page_count, printer)
    _raise_first_violation(printer, "this book", violations)


def validate_cover(data: bytes, wrap: CoverGeometry, has_barcode: bool = False) -> None:
    """Raise InputError for the first rule that the PDF `data` violates."""
    reader = PdfReader(BytesIO(data))
    (objects,) = read_page_objects(data, [0])
    for violations in (
        ["more than one page"] if len(reader.pages) > 1 else [],
        _find_file_violations(reader, wrap.printer, True),
        _find_page_violations(reader.pages[0], wrap.sheet.right, wrap.sheet.top),
        _find_object_violations(objects),
        _find_cover_violations(objects, wrap, has_barcode),
    ):
        _raise_first_violation(wrap.printer, "the cover", violations)


def _validate_content(
    data: bytes, printer: PrinterSpec, page_count: int, page_indexes: Sequence[int]
) -> list[int]:
    """Validate the objects on some pages of an interior. Return the numbers of the blank pages."""
    trim, margin = printer.trim, printer.page_margin
    gutter = printer.compute_min_gutter(page_count)
    blank_numbers = []
    for index, objects in zip(page_indexes, read_page_objects(data, page_indexes), strict=True):
        left, right = (margin, gutter) if index % 2 else (gutter, margin)
        area = Bounds(left, margin, trim.width - right, trim.height - margin).expand(TOLERANCE)
        violations = list(_find_object_violations(objects))
        if not all(area.contains(item.bounds) for item in objects):
            violations.append("something in its margin")
        _raise_first_violation(printer, f"page {index + 1}", violations)
        if not objects or (len(objects) == 1 and _is_page_number(objects[0])):
            blank_numbers.append(index + 1)
    return blank_numbers


def _raise_first_violation(printer: PrinterSpec, subject: str, violations: Iterable[str]) -> None:
    for violation in violations:
        raise InputError(f"{printer.name} would refuse {subject}: it has {violation}")


def _find_file_violations(reader: PdfReader, printer: PrinterSpec, is_cover: bool) -> Iterator[str]:
    if reader.outline:
        yield "bookmarks"
    if printer.is_pdfx:
        yield from find_pdfx_violations(reader, allows_colour=is_cover)
    elif reader.metadata or reader.xmp_metadata:
        yield "metadata"


def _find_blank_page_violations(
    blank_numbers: Sequence[int], page_count: int, printer: PrinterSpec
) -> Iterator[str]:
    for first, last in zip(blank_numbers, blank_numbers[MAX_BLANK_PAGES:], strict=False):
        if last - first == MAX_BLANK_PAGES:
            yield f"more than {MAX_BLANK_PAGES} blank pages in a row, from page {first}"
    if not printer.is_kdp and page_count not in blank_numbers:
        yield "content on its last page"


def _find_page_violations(page: Any, width: float, height: float) -> Iterator[str]:
    if hypot(page.mediabox.width - width, page.mediabox.height - height) > TOLERANCE:
        yield f"the wrong size, which should be {width / INCH:.3f} × {height / INCH:.3f} in"
    if page.annotations:
        yield "annotations"
    if _has_masked_image(page):
        yield "transparency"


def _find_object_violations(objects: list[PageObject]) -> Iterator[str]:
    for kind, _, size, is_opaque, is_font_embedded in objects:
        if not is_font_embedded:
            yield "a font that is not embedded"
        if not is_opaque:
            yield "transparency"
        if kind == "text" and size < MIN_FONT_SIZE - TOLERANCE:
            yield f"text smaller than {MIN_FONT_SIZE} pt"
        if kind in ("stroke", "fill") and size < MIN_LINE_WIDTH - TOLERANCE:
            yield f"a line thinner than {MIN_LINE_WIDTH} pt"
        if kind == "image" and round(size) < MIN_DPI:
            yield (
                f"an image of {size:.0f} dpi, and the minimum is {MIN_DPI}. "
                f"Save it at {MIN_DPI} dpi, with more pixels to keep its printed size"
            )


def _has_masked_image(page: Any) -> bool:
    """Return whether the pypdf `page` draws an image with a soft mask. Pages share resources."""
    x_objects = page["/Resources"].get("/XObject", {})
    masked_names = [name for name in x_objects if "/SMask" in x_objects[name]]
    return any(f"{name} Do".encode() in page.get_contents().get_data() for name in masked_names)


def _is_page_number(item: PageObject) -> bool:
    return item.kind == "text" and item.bounds.bottom < INCH


def _find_cover_violations(
    objects: list[PageObject], wrap: CoverGeometry, has_barcode: bool
) -> Iterator[str]:
    colour_boxes = [item.bounds for item in objects if item.kind in ("fill", "image")]
    images = [[item.bounds] for item in objects if item.kind == "image"]
    if any(_has_edge_in_bleed(boxes, wrap.sheet) for boxes in [colour_boxes, *images]):
        yield "colour that reaches the trim but does not fill the bleed"
    if has_barcode:  # it is painted last, starting with a white box that fills its area
        objects = list(takewhile(lambda item: dist(item.bounds, wrap.barcode) > 0.1, objects))
    for item in objects:
        is_background = item.kind in ("fill", "image") and item.bounds.contains(wrap.barcode)
        if item.bounds.overlaps(wrap.barcode) and not is_background:
            yield "something in the barcode area"
        if item.kind == "text":
            yield from _find_text_violations(item.bounds, wrap)


def _has_edge_in_bleed(boxes: list[Bounds], sheet: Bounds) -> bool:
    """Return whether the outermost box at some edge ends between the trim and the sheet's edge."""
    gaps = [(box.left, box.bottom, sheet.right - box.right, sheet.top - box.top) for box in boxes]
    return any(0 < min(edge) - TOLERANCE < BLEED for edge in zip(*gaps, strict=True))


def _find_text_violations(text: Bounds, wrap: CoverGeometry) -> Iterator[str]:
    margin = wrap.printer.cover_margin
    safe_areas = [wrap.back.expand(-margin), wrap.front.expand(-margin)]
    if wrap.spine.contains(text):
        safe_areas = [wrap.sheet.expand(-BLEED - margin)]
        if wrap.printer.is_kdp and wrap.pages < KDP_MIN_SPINE_TEXT_PAGES:
            yield f"text on its spine, which needs {KDP_MIN_SPINE_TEXT_PAGES} pages"
        if not wrap.spine.expand(TOLERANCE - SPINE_MARGIN).contains(text):
            yield f"text on its spine within {SPINE_MARGIN / INCH} in of a fold"
    if not any(area.contains(text) for area in safe_areas):
        yield f"text within {margin / INCH} in of an edge or a fold"
