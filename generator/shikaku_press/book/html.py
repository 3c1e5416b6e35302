"""Render the parts of a booklet as HTML, using the templates in print/."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import override

from markupsafe import Markup
lazy import segno

from ..errors import InputError
from ..formats.scanner import raise_first_error, scan_text
from ..graphics.colours import darken_for_white
from ..graphics.step_diagrams import create_technique_example
from ..graphics.svg import DrawingStyle
from ..i18n.display_names import DisplayNames
from ..i18n.language import Language
from ..i18n.step_text import describe_technique
from ..puzzle.board import Room
from ..puzzle.diagnosis_text import prove_board
from ..puzzle.verdict import Puzzle
from ..util.urls import create_data_uri
from .booklet import Booklet
from .layout import WORKING_LINE, BoardPicture, Box, Figure, create_drawing_style
from .parts import Part

PALE_GRID_COLOUR = "#888"  # the grid under an answer or a diagram, which keeps the walls distinct
PRODUCT_SIGNS = ("×", "·")


class _NamesWithoutGrades(DisplayNames):
    """Replaces `names` for ability groups, so that no template can print a grade."""

    @override
    def grade(self, grade: str) -> str:
        return ""


class HtmlWriter:
    """Renders `parts` as one document. With `samples`, it renders the measurement pass instead."""

    def __init__(
        self, booklet: Booklet, parts: Sequence[Part], samples: Sequence[object] = ()
    ) -> None:
        self.pictures: dict[str, BoardPicture] = {}  # by their URLs in the HTML
        self._booklet = booklet
        self._parts = parts
        self._samples = samples
        self._product_sign = _get_product_sign(booklet.theme.language)

    def render_html(self) -> str:
        booklet, preset = self._booklet, self._booklet.preset
        kinds = [part.kind for part in self._parts]
        context: dict[str, object] = {
            "booklet": booklet,
            "preset": preset,
            "style": preset.style,
            "binding": preset.binding,
            "parts": self._parts,
            "run": self._parts,
            "places": _assign_box_classes(self._parts),
            "trials": self._samples,
            "sections": booklet.sections,
            "puzzle_page": self._map_page_numbers(answers=False),
            "answer_page": self._map_page_numbers(answers=True),
            "pen": lambda cell: create_drawing_style(
                preset.style, cell, tinted=preset.style.colour
            ),
            "working_line": WORKING_LINE,
            "on_white": darken_for_white,
            "tip": self._create_tip,
            "sample": _parse_sample,
            "picture": self._register_picture,
            "picture_of": self._register_figure,
            "qr_code": _create_qr_code,
            "product_sign": self._product_sign,
            "css_string": _format_css_string,
            "contents_id": f"part.{kinds.index('contents')}" if "contents" in kinds else "",
        }
        if booklet.hides_grades:
            context["names"] = _NamesWithoutGrades(booklet.theme.language)
        # These styles are appended, so that they also apply to a site's copy of booklet.html.
        render = booklet.theme.render_template
        extra_css = render("print/extras.css", **context)
        return f"{render('print/booklet.html', **context)}<style>{extra_css}</style>"

    def _map_page_numbers(self, answers: bool) -> dict[int, int]:
        """Map puzzle numbers to pages. Before pagination, each maps to the widest page number."""
        widest_number = int("8" * len(str(2 * len(self._booklet.puzzles) + 50)))
        pages = {
            figure.number: part.page
            for part in self._parts
            if part.shows_answers == answers
            for figure in part.figures
        }
        return defaultdict(lambda: widest_number, pages)

    def _create_tip(self, technique_level: int, style: DrawingStyle) -> dict[str, object]:
        """Return the texts and the diagram that demonstrate the technique at `technique_level`."""
        language = self._booklet.theme.language
        technique_example = create_technique_example(
            technique_level, language, replace(style, grid_colour=PALE_GRID_COLOUR, tinted=False)
        )
        return {
            "idea": describe_technique(technique_level, language),
            "picture": create_data_uri("image/svg+xml", technique_example.svg.encode()),
            "words": _join_sentences(technique_example.sentences),
        }

    def _register_picture(self, puzzle: Puzzle, rooms: Sequence[Room], style: DrawingStyle) -> str:
        url = f"board:{len(self.pictures)}"
        self.pictures[url] = BoardPicture(puzzle, rooms, style)
        return url

    def _register_figure(self, part: Part, figure: Figure) -> str:
        puzzle, style = self._booklet.puzzle(figure.number), self._booklet.preset.style
        if not part.shows_answers:
            return self._register_picture(puzzle, (), create_drawing_style(style, figure.cell))
        drawing_style = create_drawing_style(style, figure.cell, products=style.answers.products)
        drawing_style = replace(
            drawing_style, grid_colour=PALE_GRID_COLOUR, product_sign=self._product_sign
        )
        return self._register_picture(puzzle, puzzle.rooms, drawing_style)


def _get_product_sign(language: Language) -> str:
    _ = language.gettext
    # Translators: the multiplication sign that primary schools use, which must be × or ·
    sign = _("×")
    if sign not in PRODUCT_SIGNS:
        raise InputError(f'the translation of "×" must be × or ·, not {sign!r}')
    return sign


def _join_sentences(sentences: Sequence[str]) -> str:
    """Join `sentences`, with no line break within "row 4" or "2 × 3" and no space after "。"."""
    return re.sub(r" (?=[\d×])", "\N{NO-BREAK SPACE}", " ".join(sentences)).replace("。 ", "。")


def _assign_box_classes(parts: Sequence[Part]) -> dict[Box, str]:
    """Assign a CSS class to each distinct box, because WeasyPrint parses a class only once."""
    figures = [figure for part in parts for figure in part.figures]
    boxes = (
        box for figure in figures for box in (figure.caption, figure.board, figure.working) if box
    )
    return {box: f"at-{index}" for index, box in enumerate(dict.fromkeys(boxes))}


def _parse_sample(text: str) -> Puzzle:
    """Parse and prove a board that a template contains as `text`."""
    return prove_board(next(raise_first_error(scan_text(text, "the sample board"))))


def _create_qr_code(url: str) -> str:
    return segno.make_qr(url, mask=2).svg_data_uri(border=0, omitsize=True)


def _format_css_string(text: str) -> Markup:
    """Quote `text` for a style sheet in a <style> element."""
    return Markup('"{}"').format(
        re.sub(r"[^\w/:.-]", lambda match: f"\\{ord(match[0]):06x} ", text)
    )
