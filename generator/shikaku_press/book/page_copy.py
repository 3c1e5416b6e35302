"""Copy a page that WeasyPrint has laid out, with other texts, links and boards.

Lengths are in CSS pixels.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.document import Page
from weasyprint.formatting_structure import boxes
from weasyprint.text.ffi import FROM_UNITS, pango
from weasyprint.text.line_break import Layout, line_size
from weasyprint.urls import get_link

WHITESPACE = re.compile(r"[ \t\n]+")
# The fraction of a line's unused width that is on its left.
ALIGNMENT_RATIOS = {"start": 0, "left": 0, "justify": 0, "center": 0.5, "right": 1}


class ReflowError(Exception):
    """A new text could change a line break or the height of a line."""


class _ShapedText(Layout):  # type: ignore[misc]
    """One line of text that stays shaped. WeasyPrint would shape it again each time it is drawn."""

    def __init__(self, text: str, style: Any, justification_spacing: float = 0) -> None:
        super().__init__(style, justification_spacing)
        pango.pango_layout_set_single_paragraph_mode(self.layout, True)  # as for drawing
        self.set_text(text, justify=True)
        self.width, self.height = line_size(self.get_first_line()[0], style)
        self.baseline = pango.pango_layout_get_baseline(self.layout) * FROM_UNITS

    def deactivate(self) -> None:
        pass

    def reactivate(self, style: Any) -> None:
        pass


class PageCopier:
    def __init__(self, images: Mapping[str, object]) -> None:
        self._images = images  # by URL
        self._shaped_texts: dict[tuple[str, int], _ShapedText] = {}  # by text and style
        self._elements: dict[Element, Element] = {}  # the new element for each original one
        self._texts: dict[tuple[Element | None, str], str] = {}  # by original element and text

    def copy_page(self, page: Any, section: Element) -> Any:
        """Return a copy of `page` that shows `section`, which has the same tags as the original.

        Raise ReflowError if the new texts need a new layout.
        """
        original = next(
            box.element for box in page._page_box.descendants() if box.element_tag == "section"
        )
        self._elements = dict(zip(original.iter(), section.iter(), strict=True))
        self._texts = {
            (old, old_text): new_text
            for old, new in self._elements.items()
            for old_text, new_text in zip(_iter_texts(old), _iter_texts(new), strict=True)
            if old_text != new_text
        }
        page_box = page._page_box.copy()
        page_box.children = [
            self._copy_footer(child, original.attrib["data-page"], section.attrib["data-page"])
            if isinstance(child, boxes.MarginBox)
            else self._copy_box(child)[0]
            for child in page_box.children
        ]
        if self._texts:  # a text changes before its last line
            raise ReflowError
        result = Page(page_box)
        ids = {old.get("id"): new.get("id") for old, new in self._elements.items()}
        result.anchors = {ids[name]: corners for name, corners in result.anchors.items()}
        return result

    def _copy_footer(self, box: Any, old_number: str, new_number: str) -> Any:
        for child in box.descendants():
            if isinstance(child, boxes.TextBox):
                self._texts[None, child.text] = child.text.removesuffix(old_number) + new_number
        return self._copy_box(box)[0]

    def _copy_box(self, original: Any) -> tuple[Any, float]:
        """Return a deep copy of `original`, and how much wider than the original it is."""
        box = getattr(original, "_box", original).copy()  # unwrap an absolutely positioned box
        old_element = box.element
        element = box.element = self._elements.get(old_element, old_element)
        if isinstance(box, boxes.TextBox):
            old_text = box.text.strip(" ")
            new_text = self._pop_new_line(old_element, old_text)
            return box, self._replace_text(box, box.text.replace(old_text, new_text))
        if box.link:
            box.link = get_link(element.get("href"), None)
        if box.bookmark_label:
            box.bookmark_label = WHITESPACE.sub(" ", "".join(element.itertext())).strip(" ")
        if isinstance(box, boxes.ReplacedBox):
            box.replacement = self._images.get(element.attrib["src"], box.replacement)
        copies = [self._copy_box(child) for child in box.children]
        box.children = [child for child, _ in copies]
        growths = [growth for _, growth in copies]
        if not any(growths):
            return box, 0
        if isinstance(box, boxes.InlineBox | boxes.LineBox):
            return box, _move_inline_children(box, growths)
        if any(growths[:-1]):
            raise ReflowError
        return box, _align_last_line(box, growths[-1])

    def _pop_new_line(self, element: Element | None, line: str) -> str:
        """Return the replacement for `line`, if it is the last line of a text that changes."""
        for (owner, old_text), new_text in self._texts.items():
            if owner is element and line and f" {old_text}".endswith(f" {line}"):
                earlier_lines = old_text.removesuffix(line)
                if new_text.startswith(earlier_lines):
                    del self._texts[owner, old_text]
                    return new_text.removeprefix(earlier_lines)
        return line

    def _replace_text(self, box: Any, text: str) -> float:
        """Put `text` in the text `box`, and return the growth of its width."""
        if box.justification_spacing:  # a stretched space, which `_move_inline_children` adjusts
            return 0
        is_changed = text != box.text
        text = text if is_changed else box.pango_layout.text
        key = text, id(box.style)
        if key not in self._shaped_texts:
            self._shaped_texts[key] = _ShapedText(text, box.style)
        shaped = box.pango_layout = self._shaped_texts[key]
        if not is_changed:
            return 0
        if shaped.height != box.height or shaped.baseline + box.margin_top != box.baseline:
            raise ReflowError
        growth: float = shaped.width - box.width
        box.text, box.width = text, shaped.width
        return growth


def _iter_texts(element: Element) -> Iterator[str]:
    """Yield the texts directly inside `element`, with whitespace collapsed."""
    for text in (element.text, *(child.tail for child in element)):
        yield WHITESPACE.sub(" ", text or "").strip(" ")


def _move_inline_children(box: Any, growths: list[float]) -> float:
    """Move each child by the growth of those before it, and return the growth of `box`."""
    total = 0.0
    for child, growth in zip(box.children, growths, strict=True):
        child.translate(dx=total)
        total += growth
    space = box.children[1] if len(box.children) > 2 else None
    if space and getattr(space, "justification_spacing", 0):
        # A justified caption has two items, and the space between them absorbs their growth.
        if total > space.justification_spacing:
            raise ReflowError
        space.pango_layout = _ShapedText(
            space.text, space.style, space.justification_spacing - total
        )
        space.width -= total
        for child in box.children[2:]:
            child.translate(dx=-total)
        return 0
    box.width += total
    return total


def _align_last_line(block: Any, growth: float) -> float:
    """Realign the last line of `block` after its `growth`, and return the growth of `block`."""
    *earlier_lines, line = block.children
    if isinstance(block, boxes.InlineBlockBox) and block.style["width"] == "auto":
        if earlier_lines:
            raise ReflowError
        block.width += growth
        return growth
    if earlier_lines:
        first_box = line.children[0]
        if len(line.children) > 1 or not isinstance(first_box, boxes.TextBox):
            raise ReflowError
        first_word = _ShapedText(" " + first_box.text.partition(" ")[0], first_box.style)
        if earlier_lines[-1].width + first_word.width <= block.width:  # it would move up a line
            raise ReflowError
    alignment = line.style["text_align_all"]
    if line.width > block.width or alignment not in ALIGNMENT_RATIOS:
        raise ReflowError
    line.translate(dx=-growth * ALIGNMENT_RATIOS[alignment])
    return 0
