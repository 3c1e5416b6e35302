"""The immutable contents of puzzles.lock, which records the board of every published URL.

A board that leaves the site stays in the lockfile, marked as withdrawn. It can then return
unchanged, and no other board gets its URL.
"""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..errors import InputError, UnprovenError
from ..formats.puzz_link import format_link_body, parse_link_body
from ..formats.tatham import format_game_id, parse_game_id
from ..puzzle.board import Board, BoardMetadata
from ..puzzle.diagnosis_text import prove_board
from ..puzzle.verdict import Puzzle

LOCKFILE_NAME = "puzzles.lock"
HANDMADE = "hand-made"  # the `spec_text` of a board that was not generated
SIZE_PREFIX = re.compile("([0-9]{1,9})(?:[x/]([0-9]{1,9}))?")
REPAIR_ADVICE = "The lockfile was not changed: correct it, or restore it from git"


@dataclass(frozen=True, slots=True)
class LockEntry:
    """One board, kept as text so that a build parses and proves only the boards that it uses."""

    description: str  # a game ID or, for a board with a "?" clue, the body of a puzz.link URL
    spec_text: str  # `str(BoardSpec)` or HANDMADE; empty for a board recovered from the output
    is_withdrawn: bool = False
    origin: str = field(default="", compare=False, repr=False)  # for error messages
    added_day: datetime.date | None = field(
        default=None, repr=False
    )  # None if unknown or scheduled

    @classmethod
    def from_board(
        cls, board: Board, spec_text: str, added_day: datetime.date | None = None
    ) -> LockEntry:
        return cls(format_description(board), spec_text, False, board.credit.origin, added_day)

    @property
    def sides(self) -> frozenset[int]:
        """The width and the height as a set, which every rotation of the board shares."""
        match = SIZE_PREFIX.match(self.description)
        return frozenset(int(side) for side in match.groups() if side) if match else frozenset()

    def parse_board(self) -> Board:
        """Return the board. Raise `InputError` if the description is invalid."""
        parse_description = parse_link_body if "/" in self.description else parse_game_id
        try:
            board = parse_description(self.description)
        except InputError as error:
            raise InputError(f"{self.origin}: {error}. {REPAIR_ADVICE}") from None
        return board.with_credit(BoardMetadata(origin=self.origin))

    def prove_board(self) -> Puzzle:
        """Return the puzzle. Raise `UnprovenError` unless the board has exactly one answer."""
        try:
            return prove_board(self.parse_board())
        except UnprovenError as error:
            raise UnprovenError(f"{error} {REPAIR_ADVICE}") from None

    def with_status(self, is_withdrawn: bool, spec_text: str | None = None) -> LockEntry:
        """Return this entry with `is_withdrawn` and, unless it is None, `spec_text`."""
        spec_text = self.spec_text if spec_text is None else spec_text
        if (spec_text, is_withdrawn) == (self.spec_text, self.is_withdrawn):
            return self
        return replace(self, spec_text=spec_text, is_withdrawn=is_withdrawn)


@dataclass(frozen=True)
class LockSection:
    """The boards of one collection, each under its name: a number, a date or a file's slug."""

    entries: frozendict[str, LockEntry] = field(default_factory=frozendict)
    last_shown_day: datetime.date = datetime.date.min  # that any visitor can have seen
    former_slugs: tuple[str, ...] = ()  # whose URLs redirect to this collection
    feed_id_base: str = ""  # the first base_url of a schedule, from which its Atom ids start

    @property
    def published_entries(self) -> dict[str, LockEntry]:
        return {name: entry for name, entry in self.entries.items() if not entry.is_withdrawn}

    @property
    def is_handmade(self) -> bool:
        return any(entry.spec_text == HANDMADE for entry in self.entries.values())

    @property
    def is_generated(self) -> bool:
        """A recovered section is neither generated nor handmade until it is reconciled."""
        return any(entry.spec_text not in ("", HANDMADE) for entry in self.entries.values())

    def with_entries(self, entries: dict[str, LockEntry]) -> LockSection:
        return replace(self, entries=frozendict(entries))

    def with_former_slugs(self, slugs: Iterable[str]) -> LockSection:
        return replace(self, former_slugs=tuple(sorted(set(slugs))))


type Lockfile = frozendict[str, LockSection]  # by collection slug

EMPTY_SECTION = LockSection()


def format_description(board: Board) -> str:
    return format_link_body(board) if board.has_any_area else format_game_id(board)


def find_locked_board(lockfile: Lockfile, slug: str, name: str) -> Board | None:
    entry = lockfile.get(slug, EMPTY_SECTION).entries.get(name)
    return entry.parse_board() if entry else None


def sort_names(names: Iterable[str]) -> list[str]:
    """Sort board names so that 9 precedes 10."""
    return sorted(names, key=lambda name: (len(name), name))
