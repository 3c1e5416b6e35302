"""Check that the content of a laid-out page is inside the page and clear of its page number.

The check reads WeasyPrint's box tree, in which a board is one box. In the finished PDF each clue
is an object, so reading that would slow a large book down.

Lengths are in CSS pixels. The y axis points down, so `Bounds.bottom` is the upper edge.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

lazy from weasyprint.formatting_structure import boxes

from ..errors import InputError
from .geometry import UNBOUNDED, Bounds

TOLERANCE = 0.1
MM_PER_PIXEL = 25.4 / 96

type PaintedBox = tuple[Any, Bounds]


def validate_page(page: Any, page_number: int) -> None:
    """Raise InputError if a painted box of the WeasyPrint `page` is outside the page and its CSS
    bleed, or if text or an image overlaps the text of a page margin box."""
    bleed = page.bleed
    page_bounds = Bounds(
        -bleed["left"], -bleed["top"], page.width + bleed["right"], page.height + bleed["bottom"]
    ).expand(TOLERANCE)
    body_boxes: list[PaintedBox] = []
    margin_boxes: list[PaintedBox] = []
    for child in page._page_box.children:
        painted_boxes = margin_boxes if isinstance(child, boxes.MarginBox) else body_boxes
        _collect_painted_boxes(child, None, UNBOUNDED, painted_boxes)
    for problem in _find_problems(body_boxes, margin_boxes, page_bounds):
        raise InputError(
            f"page {page_number} ({page.width * MM_PER_PIXEL:.0f} × "
            f"{page.height * MM_PER_PIXEL:.0f} mm): {problem}. Reduce the size of that content, "
            "or correct the page size, margins or position that a style sheet in print/ sets"
        )


def _find_problems(
    body_boxes: list[PaintedBox], margin_boxes: list[PaintedBox], page_bounds: Bounds
) -> Iterator[str]:
    for box, bounds in body_boxes + margin_boxes:
        if not page_bounds.contains(bounds):
            yield f"{_describe_box(box)} extends outside the page"
    for margin_box, margin_bounds in margin_boxes:
        if isinstance(margin_box, boxes.TextBox):
            for box, bounds in body_boxes:
                if isinstance(box, boxes.TextBox | boxes.ReplacedBox) and bounds.overlaps(
                    margin_bounds
                ):
                    yield (
                        f"{_describe_box(box)} overlaps {_describe_box(margin_box)} "
                        "in the page margin"
                    )


def _collect_painted_boxes(box: Any, matrix: Any, clip: Bounds, result: list[PaintedBox]) -> None:
    """Append `box` and its descendants to `result` if they paint text, an image or a decoration.

    `matrix` is the transform of the ancestors, or None. `clip` is the area that their `overflow`
    leaves visible: it crops images and decorations, which is how artwork bleeds, but never text.
    """
    box = getattr(box, "_box", box)  # an absolutely positioned box is wrapped in a proxy
    if box.transformation_matrix:
        matrix = box.transformation_matrix @ matrix if matrix else box.transformation_matrix
    if isinstance(box, boxes.TextBox):
        if box.text.strip() and box.style["visibility"] == "visible":
            result.append((box, _compute_bounds(box, matrix)))
        return
    if _is_painted(box) and (bounds := _compute_bounds(box, matrix)).overlaps(clip):
        result.append((box, bounds.intersect(clip)))
    if box.style["overflow"] != "visible":
        clip = clip.intersect(_compute_bounds(box, matrix))
    for child in getattr(box, "children", ()):
        _collect_painted_boxes(child, matrix, clip, result)


def _is_painted(box: Any) -> bool:
    has_content = (
        box.background
        or box.border_top_width
        or box.border_right_width
        or box.border_bottom_width
        or box.border_left_width
        or isinstance(box, boxes.ReplacedBox)
    )
    return bool(has_content) and box.style["visibility"] == "visible"


def _compute_bounds(box: Any, matrix: Any) -> Bounds:
    x, y = box.border_box_x(), box.border_box_y()
    right, lower = x + box.border_width(), y + box.border_height()
    if not matrix:
        return Bounds(x, y, right, lower)
    corners = product((x, right), (y, lower))
    return Bounds.from_points(matrix.transform_point(*corner) for corner in corners)


def _describe_box(box: Any) -> str:
    if isinstance(box, boxes.TextBox):
        return f'the text "{box.text.strip()[:50]}"'
    if box.element is None:
        return "a page margin box"
    if alt_text := box.element.get("alt"):
        return f'the image "{alt_text}"'
    class_names = "".join(f".{name}" for name in box.element.get("class", "").split())
    return f"the element {box.element_tag.rpartition('}')[2]}{class_names}"
