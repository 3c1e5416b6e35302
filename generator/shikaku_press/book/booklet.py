"""A booklet as plain data: the inputs that determine its pages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from ..config.booklet import MARKDOWN_KEYS, MAX_PER_PAGE, MAX_PUZZLES, BookletOptions
from ..config.presets import Preset
from ..errors import InputError
from ..puzzle.board import Board
from ..puzzle.verdict import Puzzle
from ..theme.environment import Theme
from .markdown_parts import MarkdownPart, read_markdown_parts
from .sections import Section, find_given_sections, find_graded_sections

THEME_FILES = ("print/", "static/fonts/")
TOO_MANY_PUZZLES = f"a booklet holds at most {MAX_PUZZLES:,} puzzles"


@dataclass(frozen=True)
class Booklet:
    """`booklet` in the templates. Its puzzles are numbered from 1 in the order of `puzzles`."""

    theme: Theme
    choices: BookletOptions
    preset: Preset
    puzzles: tuple[Puzzle, ...]
    source_starts: tuple[int, ...]  # the first number of each source, in the given order
    urls: tuple[str, ...]  # the URL of each puzzle's QR code, or ""
    matter: Mapping[str, tuple[MarkdownPart, ...]]  # by the option that names the file
    pupils: tuple[str, ...]  # in puzzle order; each pupil has the same number of puzzles
    cover_picture: bytes
    site_url: str = ""
    hides_grades: bool = False

    @classmethod
    def from_batches(
        cls,
        batches: Sequence[Sequence[Puzzle]],
        choices: BookletOptions,
        paper: str | None,
        theme: Theme,
        directory: Path,
        urls: Mapping[Board, str] | None = None,
        pupils: Sequence[str] = (),
        site_url: str = "",
    ) -> Booklet:
        """Create a booklet from one batch of puzzles for each file or collection.

        The files that `choices` names are relative to `directory`. With `pupils`, it is a class
        set with one batch for each pupil. Raise InputError for more than MAX_PUZZLES puzzles.
        """
        puzzles = [puzzle for batch in batches for puzzle in batch]
        if len(puzzles) > MAX_PUZZLES:
            raise InputError(TOO_MANY_PUZZLES)
        if pupils:
            sheet_capacity = min(len(batches[0]), MAX_PER_PAGE)
            choices = choices.model_copy(update={"per_page": choices.per_page or sheet_capacity})
        elif choices.order == "graded":
            puzzles = sorted(puzzles, key=lambda puzzle: puzzle.rating.sort_key)
        preset = choices.resolve_preset(paper)
        paths = {key: directory / name for key, name in choices.files.items()}
        qr_urls = urls if urls and preset.style.qr_codes else {}
        return cls(
            theme,
            choices,
            preset,
            tuple(puzzles),
            source_starts=tuple(accumulate(map(len, batches[:-1]), initial=1)),
            urls=tuple(qr_urls.get(puzzle.board, "") for puzzle in puzzles),
            matter={
                key: read_markdown_parts(paths[key], key) for key in MARKDOWN_KEYS if key in paths
            },
            pupils=tuple(pupils),
            cover_picture=paths["cover_picture"].read_bytes() if choices.cover_picture else b"",
            site_url=site_url,
        )

    def replace_puzzle(self, number: int, candidates: Iterable[Puzzle]) -> Booklet:
        """Replace puzzle `number` and keep every other puzzle at its position.

        The replacement is the unused candidate of the same size and grade with the closest score.
        Raise InputError if there is none, or if `number` is out of range.
        """
        if number not in self.numbers:
            raise InputError(f"the puzzles are numbered from 1 to {len(self.puzzles)}")
        old = self.puzzle(number)
        used = {puzzle.board.compute_fingerprint() for puzzle in self.puzzles}
        matches = [
            puzzle
            for puzzle in candidates
            if (puzzle.board.size, puzzle.grade) == (old.board.size, old.grade)
            and puzzle.board.compute_fingerprint() not in used
        ]
        if not matches:
            raise InputError(
                f"the source has no unused {old.board.size} board of grade {old.grade}"
            )
        puzzles = list(self.puzzles)
        puzzles[number - 1] = min(
            matches, key=lambda puzzle: abs(puzzle.rating.score - old.rating.score)
        )
        return replace(self, puzzles=tuple(puzzles))

    @property
    def title(self) -> str:
        return self.choices.title

    @property
    def subtitle(self) -> str:
        return self.choices.subtitle

    @property
    def author(self) -> str:
        return self.choices.author

    @property
    def volume(self) -> str:
        _, volume = self.theme.language.gettext, self.choices.volume
        return _("Volume %(number)s", number=volume) if volume.isdecimal() else volume

    @property
    def heading(self) -> str:
        """The title, subtitle, volume and author on one line, for pages without a title page."""
        return " · ".join(filter(None, [self.title, self.subtitle, self.volume, self.author]))

    @property
    def numbers(self) -> range:
        return range(1, len(self.puzzles) + 1)

    @property
    def has_any_area(self) -> bool:
        return any(puzzle.board.has_any_area for puzzle in self.puzzles)

    @property
    def sections(self) -> list[Section]:
        grades = [puzzle.grade for puzzle in self.puzzles]
        is_graded = self.choices.order == "graded" and not self.pupils
        return (
            find_graded_sections(grades)
            if is_graded
            else find_given_sections(grades, self.source_starts)
        )

    @property
    def shares(self) -> list[tuple[str, range]]:
        """Each pupil's name, with the numbers of that pupil's puzzles."""
        count = len(self.puzzles) // len(self.pupils)
        return [
            (name, self.numbers[index * count :][:count]) for index, name in enumerate(self.pupils)
        ]

    def pupil(self, number: int) -> str:
        """Return the name of the pupil who has puzzle `number`, or "" outside a class set."""
        index = (number - 1) * len(self.pupils) // len(self.puzzles)
        return self.pupils[index] if self.pupils else ""

    def puzzle(self, number: int) -> Puzzle:
        return self.puzzles[number - 1]

    def url(self, number: int) -> str:
        return self.urls[number - 1]
