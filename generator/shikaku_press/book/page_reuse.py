"""Lay out only one page of each design, and copy that layout to the other pages.

Most pages of boards differ from an earlier page only in their boards, their links and a few short
texts. Copying WeasyPrint's box tree and replacing those costs a fifth of laying a page out, and
shares the computed styles, which take most of a page's memory. Pages whose text would wrap
differently go to another round, with new originals. The last round lays out every remaining page,
so the result is always the same as that of a full layout.

This is valid only for the bundled templates, in which a page of boards is well-formed XML and no
style depends on an element's id or position in the document.
"""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

from .page_copy import PageCopier, ReflowError

BOARD_PAGE = re.compile(r'<section class="leaf [^>]*data-page="(\d+)".*?</section>', re.DOTALL)
# The attribute values and texts that a copy can replace.
VARIABLE = re.compile(r'(?<= )(id|href|alt|data-page)="[^"]*"|"board:\d+"|(>)\s*[^<\s][^<]*')
MAX_ROUNDS = 4
FILLER_PAGE = '<section class="leaf plain"></section>'


def layout_with_reuse(
    html: str,
    layout_html: Callable[[str], Any],
    images: Mapping[str, object],
    on_page: Callable[[], None],
) -> Any:
    """Return the same WeasyPrint document as `layout_html(html)`. Call `on_page` for each copy."""
    sources = {int(match[1]): match[0] for match in BOARD_PAGE.finditer(html)}
    copier, pending = PageCopier(images), list(sources)
    pages: dict[int, Any] = {}
    for round_number in range(1, MAX_ROUNDS + 1):
        originals = _find_originals(pending, sources) if round_number < MAX_ROUNDS else {}
        omitted_numbers = (sources.keys() - pending) | originals.keys()
        document, new_pages = _layout_without(html, omitted_numbers, layout_html)
        pages |= new_pages
        for number, original in originals.items():
            with suppress(ReflowError):
                section = ElementTree.fromstring(sources[number])
                pages[number] = copier.copy_page(pages[original], section)
                on_page()
        if not (pending := [number for number in originals if number not in pages]):
            break
    return document.copy([pages[number] for number in sorted(pages)])


def _find_originals(numbers: Iterable[int], sources: Mapping[int, str]) -> dict[int, int]:
    """Map each page number to the first with the same design and side, unless it is that page."""
    first_by_design: dict[tuple[int, str], int] = {}
    originals = {}
    for number in numbers:
        design = number % 2, VARIABLE.sub(r"\1\2", sources[number])
        if first_by_design.setdefault(design, number) != number:
            originals[number] = first_by_design[design]
    return originals


def _layout_without(
    html: str, omitted_numbers: Container[int], layout_html: Callable[[str], Any]
) -> tuple[Any, dict[int, Any]]:
    """Lay out `html` without some pages of boards. Return the document, and its pages by number.

    Every other page keeps its number and its side: a gap of odd length gets one filler page.
    """
    rules = []
    numbers: list[int | None] = []  # for each page up to the last gap; None for a filler
    next_number = 1

    def replace_page(match: re.Match[str]) -> str:
        nonlocal next_number
        number = int(match[1])
        if number not in omitted_numbers:
            return match[0]
        numbers.extend(range(next_number, number))
        next_number = number + 1
        if next_number in omitted_numbers:
            return ""
        needs_filler = len(numbers) % 2 != number % 2
        numbers.extend([None] * needs_filler)
        rules.append(f"@page :nth({len(numbers) + 1}) {{ counter-reset: page {next_number} }}")
        return FILLER_PAGE * needs_filler

    document = layout_html(f"{BOARD_PAGE.sub(replace_page, html)}<style>{''.join(rules)}</style>")
    numbers.extend(range(next_number, next_number + len(document.pages) - len(numbers)))
    pairs = zip(numbers, document.pages, strict=True)
    return document, {number: page for number, page in pairs if number}
