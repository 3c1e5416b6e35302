"""List the text, paths and images on the pages of a finished PDF, using PDFium.

Lengths are in points, from the lower left corner of the page.
"""

from collections.abc import Iterable, Iterator, Sequence
from ctypes import c_float, c_int, c_uint
from itertools import pairwise, product
from math import hypot, inf
from typing import Any, Literal, NamedTuple

lazy import pypdfium2
lazy import pypdfium2.raw as pdfium

from .geometry import Bounds

ASCENT, DESCENT = 0.88, 0.22  # the extent of a line of text from its baseline, in ems
RECTANGLE_SEGMENT_COUNT = 5  # one move and four lines
MIN_GAP = 0.01  # coordinates that differ by less are the same edge

type Point = tuple[float, float]


class PageObject(NamedTuple):
    """One painted object. The `bounds` of text ignore clipping; those of other kinds apply it."""

    kind: Literal["text", "stroke", "fill", "image", "group"]
    bounds: Bounds
    size: float  # the font size, the thickness of a stroke or fill, or an image's dpi
    is_opaque: bool  # an image's own soft mask is not counted: PDFium does not expose it
    is_font_embedded: bool = True


def read_page_objects(data: bytes, page_indexes: Iterable[int]) -> Iterator[list[PageObject]]:
    """Yield the objects of each of the given pages of the PDF `data`."""
    with pypdfium2.PdfDocument(data) as document:
        for page in map(document.get_page, page_indexes):
            count = pdfium.FPDFPage_CountObjects(page)
            handles = (pdfium.FPDFPage_GetObject(page, index) for index in range(count))
            page_objects = [*_iter_objects(handle) for handle in handles]
            page.close()
            yield page_objects


def _iter_objects(handle: Any) -> Iterator[PageObject]:
    """Yield the object itself or, for an opaque form, the objects that it contains."""
    if pdfium.FPDFPageObj_GetType(handle) != pdfium.FPDF_PAGEOBJ_FORM:
        yield _read_object(handle)
        return
    child_count = pdfium.FPDFFormObj_CountObjects(handle)
    if child_count and pdfium.FPDFPageObj_HasTransparency(handle):
        yield PageObject("group", _read_clipped_bounds(handle), inf, is_opaque=False)
        return
    pdfium.FPDFPageObj_GetMatrix(handle, raw_matrix := pdfium.FS_MATRIX())
    matrix = pypdfium2.PdfMatrix.from_raw(raw_matrix)
    scale = hypot(matrix.c, matrix.d)
    for index in range(child_count):
        for child in _iter_objects(pdfium.FPDFFormObj_GetObject(handle, index)):
            size = child.size / scale if child.kind == "image" else child.size * scale
            yield child._replace(bounds=Bounds(*matrix.on_rect(*child.bounds)), size=size)


def _read_object(handle: Any) -> PageObject:
    object_type = pdfium.FPDFPageObj_GetType(handle)
    is_opaque = not pdfium.FPDFPageObj_HasTransparency(handle)
    pdfium.FPDFPageObj_GetMatrix(handle, matrix := pdfium.FS_MATRIX())
    if object_type == pdfium.FPDF_PAGEOBJ_TEXT:
        return _read_text(handle, matrix, is_opaque)
    bounds = _read_clipped_bounds(handle)
    x_scale, y_scale = hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d)
    match object_type:
        case pdfium.FPDF_PAGEOBJ_PATH:
            pdfium.FPDFPath_GetDrawMode(handle, c_int(), is_stroked := c_int())
            if is_stroked.value:
                pdfium.FPDFPageObj_GetStrokeWidth(handle, width := c_float())
                return PageObject("stroke", bounds, width.value * x_scale, is_opaque)
            return PageObject("fill", bounds, _measure_fill(handle, x_scale, y_scale), is_opaque)
        case pdfium.FPDF_PAGEOBJ_IMAGE:
            pdfium.FPDFImageObj_GetImagePixelSize(handle, columns := c_uint(), rows := c_uint())
            dpi = 72 * min(columns.value / x_scale, rows.value / y_scale)
            return PageObject("image", bounds, dpi, is_opaque)
        case _:  # a shading
            return PageObject("fill", bounds, inf, is_opaque)


def _read_text(handle: Any, matrix: Any, is_opaque: bool) -> PageObject:
    """Bound the text by its origin, its last glyph, `ASCENT` and `DESCENT`.

    PDFium's own bounds are those of the glyph outlines, which would make the result of a margin
    check depend on whether the text has ascenders and descenders.
    """
    pdfium.FPDFTextObj_GetFontSize(handle, font_size := c_float())
    pdfium.FPDFPageObj_GetRotatedBounds(handle, quad := pdfium.FS_QUADPOINTSF())
    a, b, c, d, e, f = matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f
    size = font_size.value
    length = ((quad.x2 - e) * d - (quad.y2 - f) * c) / (a * d - b * c)  # in text space
    corners = product((0, length), (-DESCENT * size, ASCENT * size))
    bounds = Bounds.from_points([(a * x + c * y + e, b * x + d * y + f) for x, y in corners])
    is_embedded = pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(handle)) == 1
    return PageObject("text", bounds, size * hypot(c, d), is_opaque, is_embedded)


def _read_clipped_bounds(handle: Any) -> Bounds:
    sides = c_float(), c_float(), c_float(), c_float()
    pdfium.FPDFPageObj_GetBounds(handle, *sides)
    bounds = Bounds(*(side.value for side in sides))
    clip = pdfium.FPDFPageObj_GetClipPath(handle)
    for path_index in range(pdfium.FPDFClipPath_CountPaths(clip)):
        points = [
            _read_point(pdfium.FPDFClipPath_GetPathSegment(clip, path_index, index))
            for index in range(pdfium.FPDFClipPath_CountPathSegments(clip, path_index))
        ]
        bounds = bounds.intersect(Bounds.from_points(points))
    return bounds


def _measure_fill(handle: Any, x_scale: float, y_scale: float) -> float:
    """Return the thickness of a filled rule, or infinity if the path is another shape.

    A rule is one quadrilateral or, for a CSS border, the gap between two rectangles.
    """
    count = pdfium.FPDFPath_CountSegments(handle)
    if count > 2 * RECTANGLE_SEGMENT_COUNT:
        return inf
    points = [_read_point(pdfium.FPDFPath_GetPathSegment(handle, index)) for index in range(count)]
    halves = points[:RECTANGLE_SEGMENT_COUNT], points[RECTANGLE_SEGMENT_COUNT:]
    if len(set(points)) > 4 and not all(map(_is_rectangle, halves)):
        return inf
    axes = sorted(x * x_scale for x, _ in points), sorted(y * y_scale for _, y in points)
    gaps = (high - low for axis in axes for low, high in pairwise(axis))
    return min((gap for gap in gaps if gap > MIN_GAP), default=inf)


def _is_rectangle(points: Sequence[Point]) -> bool:
    return all(len(set(axis)) <= 2 for axis in zip(*points, strict=True))


def _read_point(segment: Any) -> Point:
    pdfium.FPDFPathSegment_GetPoint(segment, x := c_float(), y := c_float())
    return x.value, y.value
