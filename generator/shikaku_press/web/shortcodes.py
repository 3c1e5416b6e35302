"""Render the shortcodes of Markdown pages, such as [[board first-steps/1]]."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ..errors import InputError
from ..graphics.step_diagrams import draw_numbered, draw_step
from ..graphics.svg import draw_bar_chart
from ..i18n.display_names import DisplayNames
from ..i18n.language import Language
from ..i18n.step_text import describe_step
from ..library.model import Library
from ..puzzle.deduction.grading import TECHNIQUES
from ..puzzle.deduction.steps import Step, find_solving_path
from ..puzzle.generation.placement_study import StudyResult
from ..puzzle.verdict import Puzzle
from ..theme.environment import Theme
from ..util.files import read_text
from ..util.urls import rewrite_markdown_link
from .markdown_pages import ShortcodeResult
from .routes import Routes
from .template_job import TemplateJob

USAGE = (
    "write board, answer, play, lesson, controls or practice and then COLLECTION/NUMBER; "
    "or step COLLECTION/NUMBER and then a step's number or technique; or study FILE"
)


@dataclass(frozen=True)
class ShortcodeRenderer:
    """A `ShortcodeHandler` that renders parts/insert.html and parts/lesson.html."""

    theme: Theme
    library: Library
    content_directory: Path
    routes: Routes
    authors: Mapping[str, str]

    def __call__(self, page_path: str, tokens: list[str]) -> ShortcodeResult:
        def render_html(template_name: str = "parts/insert.html", /, **context: object) -> str:
            context = {"kind": tokens[0], "authors": self.authors} | context
            job = TemplateJob(self.theme, template_name, page_path, context, self.routes)
            return job.render_markup().strip()

        language = self.theme.language
        match tokens:
            case ["board" | "answer" as kind, reference]:
                entry = self.library.get_entry(reference)
                rooms = entry.puzzle.rooms if kind == "answer" else []
                svg = draw_numbered(entry.puzzle, rooms, language=language)
                return ShortcodeResult(render_html(place=entry, picture=svg))
            case ["controls" | "play" as kind, reference]:
                html = render_html(place=self.library.get_entry(reference))
                return ShortcodeResult(html, has_player=kind == "play")
            case ["lesson", reference, *next_links] if len(next_links) <= 1:
                entry, link = self.library.get_entry(reference), "".join(next_links)
                next_url = link and rewrite_markdown_link(link, ())
                html = render_html("parts/lesson.html", place=entry, next_link=next_url)
                return ShortcodeResult(
                    html, has_player=True, practice_path=entry.page, next_link=link
                )
            case ["practice", reference, *next_links] if len(next_links) <= 1:
                entry = self.library.get_entry(reference)
                html = render_html(place=entry)
                return ShortcodeResult(
                    html, practice_path=entry.page, next_link="".join(next_links)
                )
            case ["step", reference, *selector_tokens] if selector_tokens:
                puzzle = self.library.get_entry(reference).puzzle
                context = _create_step_context(puzzle, " ".join(selector_tokens), language)
                return ShortcodeResult(render_html(**context))
            case ["study", filename]:
                context = _create_study_context(self.content_directory / filename, language)
                return ShortcodeResult(render_html(**context))
        raise InputError(USAGE)


def _create_step_context(puzzle: Puzzle, selector: str, language: Language) -> dict[str, object]:
    steps = find_solving_path(puzzle.board)
    steps = steps[: _find_step_number(steps, selector)]
    diagrams = draw_step(puzzle, steps, language=language)
    captions = describe_step(puzzle.board, steps[-1], language)
    frames = list(zip(diagrams, captions, strict=True))
    return {"puzzle": puzzle, "rung": steps[-1].technique_level, "frames": frames}


def _find_step_number(steps: list[Step], selector: str) -> int:
    """Return the number, from 1, of the first step with `selector` as its number or technique."""
    for number, step in enumerate(steps, 1):
        if selector.replace("-", " ") in (str(number), TECHNIQUES[step.technique_level - 1]):
            return number
    levels = sorted({step.technique_level for step in steps})
    techniques = ", ".join(TECHNIQUES[level - 1] for level in levels)
    raise InputError(f"this board has steps 1 to {len(steps)}, and uses {techniques}")


def _create_study_context(path: Path, language: Language) -> dict[str, object]:
    _, names = language.gettext, DisplayNames(language)
    unique_percentages: dict[str, dict[str, float]] = {}  # by size, then by placement
    grade_counts: dict[str, dict[str, int]] = {}  # by grade, then by placement
    try:
        results = TypeAdapter(list[StudyResult]).validate_json(read_text(path))
        sample_size = results[0]["boards"]
        for result in results:
            size, placement = result["size"].replace("x", "×"), names.placement(result["placement"])
            percentage = 100 * sum(result["grades"].values()) / result["boards"]
            unique_percentages.setdefault(size, {})[placement] = percentage
            for grade, count in result["grades"].items():
                counts = grade_counts.setdefault(names.grade(grade), {})
                counts[placement] = counts.get(placement, 0) + count
    except ValidationError, LookupError, ZeroDivisionError:
        raise InputError(f"{path} does not hold the results of a placement study") from None
    chart_title = _("Bar chart of the next table: boards with exactly one answer")
    return {
        "unique": unique_percentages,
        "grades": grade_counts,
        "chart": draw_bar_chart(chart_title, unique_percentages),
        "sample": sample_size,
    }
