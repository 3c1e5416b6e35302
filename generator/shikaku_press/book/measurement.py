"""The measurement pass: lay out a sample document to learn the sizes that the templates produce.

The sample has every text part in full, one empty page for each part that holds boards, and each
distinct caption at each possible width. Boards then get exactly the remaining space, however a
theme styles the rest.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

lazy from PIL import ImageFont

from ..errors import InputError
from ..graphics.digits import BOLD_FONT_PATH
from .booklet import Booklet
from .html import HtmlWriter
from .layout import Arrangement, Box, get_max_caption_width, list_arrangements
from .parts import Part
from .pdf_renderer import Anchor, PdfRenderer

WIDTH_TOLERANCE = 0.01  # in points
LATIN_TEXT = re.compile(r"[ -\u017f’]+")
SAMPLE_FONT_SIZE = 100

CaptionKey = tuple[object, ...]


class CaptionSample(NamedTuple):
    """A caption to measure: an item of `trials` in the templates."""

    part: Part
    number: int
    beside: bool
    width: float


@dataclass(frozen=True)
class LayoutMetrics:
    booklet: Booklet
    page_counts: dict[Part, int]  # 0 if the next part starts on the same page
    areas: dict[Part, Box]  # the area for boards, for each part that has them
    captions: dict[tuple[CaptionKey, Arrangement], tuple[float, float]]

    def get_caption_size(
        self, part: Part, number: int, arrangement: Arrangement
    ) -> tuple[float, float]:
        return self.captions[_get_caption_key(self.booklet, part, number), arrangement]


def measure_layout(booklet: Booklet, parts: Sequence[Part], renderer: PdfRenderer) -> LayoutMetrics:
    """Measure `parts`, and repeat the pass if a style sheet has narrowed the pages of boards."""
    widest_names = _find_widest_similar_names(booklet.pupils)
    sample_booklet = replace(booklet, pupils=tuple(widest_names[name] for name in booklet.pupils))
    sheet_by_name = {part.pupil: part for part in parts if part.pupil}
    sample_by_part = {
        part: sheet_by_name[widest_names[part.pupil]] if part.pupil else part for part in parts
    }
    sample_parts = list(dict.fromkeys(sample_by_part.values()))

    binding = booklet.preset.binding
    preset_width = booklet.preset.width - binding.inner - binding.outer
    metrics = _measure_at_width(sample_booklet, parts, sample_parts, renderer, preset_width)
    actual_width = min(area.width for area in metrics.areas.values())
    if actual_width < preset_width - WIDTH_TOLERANCE:
        metrics = _measure_at_width(sample_booklet, parts, sample_parts, renderer, actual_width)
    return replace(
        metrics,
        page_counts={part: metrics.page_counts[sample_by_part[part]] for part in parts},
        areas={part: metrics.areas[sample_by_part[part]] for part in parts if part.numbers},
    )


def _find_widest_similar_names(names: Sequence[str]) -> dict[str, str]:
    """Map each name to the widest one with the same width in whole ems, to be measured for it.

    A name with other than Latin characters may use a taller font, so it maps to itself.
    """
    widest_names = {name: name for name in names}
    if latin_names := list(filter(LATIN_TEXT.fullmatch, names)):
        get_width = ImageFont.truetype(BOLD_FONT_PATH, SAMPLE_FONT_SIZE).getlength
        latin_names.sort(key=get_width, reverse=True)
        for _, group in groupby(latin_names, lambda name: get_width(name) // SAMPLE_FONT_SIZE):
            similar_names = list(group)
            widest_names |= dict.fromkeys(similar_names, similar_names[0])
    return widest_names


def _measure_at_width(
    booklet: Booklet,
    all_parts: Sequence[Part],
    parts: Sequence[Part],
    renderer: PdfRenderer,
    page_width: float,
) -> LayoutMetrics:
    """Measure the pages of `parts`, and the captions of `all_parts`."""
    samples = _create_samples(booklet, all_parts, page_width)
    writer = HtmlWriter(booklet, parts, samples=list(samples.values()))
    anchors = renderer.layout_html(writer.render_html(), writer.pictures).anchors

    def get_anchor(name: str) -> Anchor:
        if name not in anchors:
            raise InputError(f'the templates in print/ must keep the element with id="{name}"')
        return anchors[name]

    starts = [get_anchor(f"part.{index}").page for index in range(len(parts) + 1)]
    areas = {}
    for index, part in enumerate(parts):
        if part.numbers:
            page, heading_end = get_anchor(f"part.{index}"), get_anchor(f"boards.{index}")
            top = heading_end.top - page.top
            areas[part] = Box(0, top, page.width, page.height - top)
    captions = {}
    for index, key in enumerate(samples):
        caption = get_anchor(f"caption.{index}")
        captions[key] = caption.width + _get_width_allowance(booklet), caption.height
    page_counts = {part: starts[index + 1] - starts[index] for index, part in enumerate(parts)}
    return LayoutMetrics(booklet, page_counts, areas, captions)


def _create_samples(
    booklet: Booklet, parts: Sequence[Part], page_width: float
) -> dict[tuple[CaptionKey, Arrangement], CaptionSample]:
    """Return a sample for each caption key and arrangement, using its highest puzzle number."""
    style = booklet.preset.style
    last_by_key = {
        _get_caption_key(booklet, part, number): (part, number)
        for part in parts
        for number in part.numbers
    }
    samples = {}
    for key, (part, number) in last_by_key.items():
        boards = style.answers if part.shows_answers else style.puzzles
        for arrangement in list_arrangements(boards.per_page, boards):
            width = get_max_caption_width(arrangement, page_width, style) - _get_width_allowance(
                booklet
            )
            samples[key, arrangement] = CaptionSample(part, number, arrangement.beside, width)
    return samples


def _get_caption_key(booklet: Booklet, part: Part, number: int) -> CaptionKey:
    """Return the values that determine a caption's text, except for its numbers."""
    if part.shows_answers:
        return part.kind, booklet.pupil(number)
    puzzle = booklet.puzzle(number)
    return part.kind, puzzle.grade, puzzle.credit.title, puzzle.credit.author


def _get_width_allowance(booklet: Booklet) -> float:
    """Return one em, which allows for digits of different widths."""
    return booklet.preset.style.small
