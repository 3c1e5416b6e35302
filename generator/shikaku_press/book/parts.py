"""The parts of a booklet. The template print/KIND.html renders each kind."""

from collections.abc import Iterator
from dataclasses import dataclass

from .booklet import Booklet
from .layout import Figure
from .markdown_parts import MarkdownPart
from .sections import Section


@dataclass(frozen=True)
class Part:
    """`part` in the templates: either pages of boards, or text that flows over pages."""

    kind: str
    numbers: range = range(0)  # the puzzles whose boards it holds
    section: Section | None = None
    matter: MarkdownPart | None = None
    pupil: str = ""
    opens_right: bool = False  # starts on a right-hand page, if the binding has facing pages

    # Set by pagination, which splits a part that holds boards into one part for each page.
    page: int = 0
    figures: tuple[Figure, ...] = ()
    continues: bool = False

    @property
    def shows_answers(self) -> bool:
        return self.kind in ("answers", "key")


def list_parts(booklet: Booklet) -> list[Part]:
    return [part for name in booklet.preset.parts for part in _create_parts(name, booklet)]


def _create_parts(name: str, booklet: Booklet) -> Iterator[Part]:
    match name:
        case "title":
            yield Part("cover", matter=booklet.matter.get("title_page", [None])[0])
        case "imprint":
            yield Part("imprint", matter=booklet.matter.get("imprint", [None])[0])
        case "front" | "back":
            opens_right = True
            for matter in booklet.matter.get(f"{name}_matter", ()):
                is_dedication = matter.is_dedication and "title" in booklet.preset.parts
                kind = "dedication" if is_dedication else "markdown"
                yield Part(kind, matter=matter, opens_right=opens_right)
                opens_right = is_dedication
        case "sections" if booklet.sections:
            for section in booklet.sections:
                yield Part("section", section=section, opens_right=True)
                yield Part("puzzles", section.numbers, section)
        case "sections" | "puzzles":
            yield Part("puzzles", booklet.numbers)
        case "sheets" if booklet.pupils:
            for pupil, numbers in booklet.shares:
                yield Part("sheets", numbers, pupil=pupil)
        case "sheets" | "answers" | "key":
            yield Part(name, booklet.numbers)
        case _:
            yield Part(name)
