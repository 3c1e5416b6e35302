"""The options of a booklet, from the `book` command or from a [[booklets]] table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator
lazy from stdnum import exceptions, isbn

from ..errors import InputError
from ..util.text import clean_label
from .presets import (
    LOOSE,
    PRESETS,
    WIDE_MARGIN_PAPERBACK,
    Preset,
    create_paperback_preset,
    find_preset,
)
from .printers import PAPER_COLOURS, PrinterSpec
from .trims import MM, PAPERS, parse_length, parse_trim
from .validation import (
    NUMBER_AS_TEXT,
    STRING_AS_LIST,
    Colour,
    Papers,
    RequiredTitle,
    Slug,
    Text,
    Title,
    TomlTable,
    require_choice,
)

MAX_PUZZLES = 5_000
MAX_PER_PAGE = 6
MAX_SPINE_WIDTH = 100 * MM
ORDERS = ("graded", "given")
MARKDOWN_KEYS = ("title_page", "imprint", "front_matter", "back_matter")


def _normalize_isbn(text: str) -> str:
    """Return the ISBN as 13 digits with hyphens. Raise ValueError if it is invalid."""
    if not text:
        return text
    digits = text.upper().removeprefix("ISBN-13").removeprefix("ISBN-10").removeprefix("ISBN")
    try:
        return str(isbn.format(isbn.validate(digits.strip(": "), convert=True)))
    except exceptions.InvalidChecksum:
        raise ValueError(f"{text} has a wrong digit: its check digit does not match") from None
    except exceptions.ValidationError:
        raise ValueError(f"{text} is not an ISBN: expected 13 digits from 978 or 979") from None


def _clean_paragraphs(text: str) -> str:
    lines = (clean_label("text", line, max_length=2000) for line in text.splitlines())
    return "\n".join(lines).strip()


def _validate_trim(text: str) -> str:
    parse_trim(text)
    return text


def _validate_spine(text: str) -> str:
    if parse_length(text) > MAX_SPINE_WIDTH:
        raise ValueError(f"must be at most {MAX_SPINE_WIDTH / MM:.0f}mm, not {text!r}")
    return text


NumberOrText = Annotated[Title, NUMBER_AS_TEXT]


class BookletOptions(TomlTable):
    """`booklet.choices` in the print templates."""

    title: RequiredTitle
    subtitle: Title = ""
    author: Title = ""
    volume: NumberOrText = ""

    preset: Annotated[str, require_choice(*PRESETS)] = "booklet"
    large_print: bool = False
    per_page: Annotated[int, require_choice(*range(1, MAX_PER_PAGE + 1))] | None = None
    accent: Colour | None = None
    ink: Colour | None = None

    count: int | None = Field(default=None, ge=1, le=MAX_PUZZLES)
    skip: int = Field(default=0, ge=0)
    order: Annotated[str, require_choice(*ORDERS)] = "graded"
    sections: bool | None = None
    names: str = ""
    key: bool = False

    publisher: Title = ""
    copyright: NumberOrText = ""
    edition: Title = ""
    isbn: Annotated[NumberOrText, AfterValidator(_normalize_isbn)] = ""
    title_page: str = ""
    imprint: str = ""
    front_matter: str = ""
    back_matter: str = ""

    trim: Annotated[str, AfterValidator(_validate_trim), NUMBER_AS_TEXT] = ""
    spine: Annotated[str, AfterValidator(_validate_spine), NUMBER_AS_TEXT] = ""
    pdfx: bool = False
    paper_colour: Annotated[str, require_choice(*PAPER_COLOURS)] = "white"
    cover: bool = False
    blurb: Annotated[str, Field(max_length=2000), AfterValidator(_clean_paragraphs)] = ""
    cover_picture: str = ""
    cover_colour: Colour | None = None
    cover_ink: Colour | None = None
    cover_paper: Colour | None = None

    @property
    def files(self) -> dict[str, str]:
        """The filenames that are set, by option name."""
        keys = (*MARKDOWN_KEYS, "names", "cover_picture")
        return {key: getattr(self, key) for key in keys if getattr(self, key)}

    @property
    def has_imprint(self) -> bool:
        return any([self.imprint, self.publisher, self.copyright, self.edition, self.isbn])

    @property
    def printer(self) -> PrinterSpec:
        """The requirements for a paperback. KDP's apply unless an option is for another printer."""
        return PrinterSpec(
            parse_trim(self.trim) if self.trim else PRESETS[self.preset].trim,
            self.paper_colour,
            is_kdp=not (self.trim or self.spine or self.pdfx),
            quoted_spine=parse_length(self.spine) if self.spine else None,
            is_pdfx=self.pdfx,
        )

    def select_boards[T](self, sources: Sequence[Sequence[T]]) -> list[list[T]]:
        """Select boards from `sources` in round-robin order, and return one list for each source.

        Skip the first `skip` boards, then select at most `count` (all, if it is None).
        """
        positions = sorted(
            (index, source_index)
            for source_index, source in enumerate(sources)
            for index in range(len(source))
        )
        batches: list[list[T]] = [[] for _ in sources]
        for index, source_index in positions[self.skip :][: self.count]:
            batches[source_index].append(sources[source_index][index])
        return batches

    def resolve_preset(self, paper: str | None) -> Preset:
        """Return the preset on `paper`, modified by the other options."""
        preset = find_preset(self.preset, paper)
        large_print = self.large_print or preset.style.is_large_print
        if self.trim:
            if paper:
                raise InputError(f"trim sets the page size, so it cannot be on {paper} paper")
            preset = create_paperback_preset(self.printer.trim)
        if not self.printer.is_kdp:
            preset = replace(preset, binding=WIDE_MARGIN_PAPERBACK)
        if self.names:
            preset = find_preset("worksheet", preset.trim.name)
        style = preset.style.to_large_print() if large_print else preset.style
        if self.per_page:
            style = replace(style, puzzles=replace(style.puzzles, per_page=self.per_page))
        return replace(preset, style=style, parts=self._select_parts(preset.parts))

    def _select_parts(self, default_parts: tuple[str, ...]) -> tuple[str, ...]:
        has_title = "title" in default_parts or self.title_page
        has_imprint = "imprint" in default_parts or self.has_imprint
        parts = ["title"] if has_title else []
        parts += ["imprint"] if has_imprint else []
        parts += [name for name in default_parts if name not in parts]
        if self.key:
            parts.remove("answers")
        if self.sections is not None:
            board_part = "sections" if self.sections else "puzzles"
            parts = [board_part if name in ("sections", "puzzles") else name for name in parts]
        return tuple(parts)

    @model_validator(mode="after")
    def _validate_preset_options(self) -> Self:
        preset = PRESETS[self.preset]
        if self.trim and self.preset not in ("booklet", "large-print"):
            raise ValueError(f"trim makes a paperback, so remove the preset {self.preset}")
        for key in ("cover", "spine", "pdfx"):
            if getattr(self, key) and not (self.trim or preset.is_paperback):
                raise ValueError(
                    f"{key} requires a paperback; choose a preset such as kdp-6x9, or a trim"
                )
        if self.names and (self.trim or preset.binding != LOOSE or preset.trim.name not in PAPERS):
            conflict = "a trim" if self.trim else f"the preset {self.preset}"
            raise ValueError(f"names requires a worksheet, not {conflict}")
        if self.sections and (self.names or "sheets" in preset.parts):
            raise ValueError("sections cannot be used with worksheets")
        return self


class BookletConfig(BookletOptions):
    slug: Slug
    collections: list[Slug] = Field(min_length=1)
    after: Annotated[list[Slug], STRING_AS_LIST] = []
    audience: Text = ""
    paper: Papers = []

    def list_editions(self) -> dict[str, str | None]:
        """Map the filename stem of each edition to its paper."""
        return {f"{self.slug}-{paper}": paper for paper in self.paper} or {self.slug: None}

    @model_validator(mode="before")
    @classmethod
    def _reject_names(cls, table: object) -> object:
        if isinstance(table, dict) and "names" in table:
            raise ValueError(
                "names is not allowed, because the site would publish the pupils' names. Delete "
                "this [[booklets]] table, and the next build deletes its PDFs. Make the class set "
                "with: shikaku-press book --names FILE"
            )
        return table

    @model_validator(mode="after")
    def _validate_papers(self) -> Self:
        for paper in self.list_editions().values():
            self.resolve_preset(paper)
        return self
