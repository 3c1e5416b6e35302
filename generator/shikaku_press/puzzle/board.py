"""Boards and rooms, as immutable values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from ..errors import InputError
from .fingerprints import get_fingerprinter

EMPTY: Final = 0
ANY: Final = -1  # the clue "?", whose room may have any area
MAX_SIDE: Final = 64
MAX_CLUE: Final = MAX_SIDE * MAX_SIDE


class Room(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def area(self) -> int:
        return self.height * self.width

    @property
    def product(self) -> str:
        return f"{self.width} × {self.height}"


@dataclass(frozen=True, slots=True)
class BoardMetadata:
    """A board's title, author and source location."""

    title: str = ""
    author: str = ""
    origin: str = field(default="", repr=False)  # file and line, for error messages


@dataclass(frozen=True, slots=True)
class Board:
    """A grid of clues in row-major order. Equality ignores `credit`."""

    width: int
    height: int
    cells: tuple[int, ...]
    credit: BoardMetadata = field(default=BoardMetadata(), compare=False)

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[int]]) -> Board:
        """Create a board. Raise InputError if the size is invalid or the row lengths differ."""
        validate_size(len(rows[0]) if rows else 0, len(rows))
        for row_number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise InputError(
                    f"row {row_number} has {len(row)} cells but row 1 has {len(rows[0])}"
                )
        return cls(len(rows[0]), len(rows), tuple(clue for row in rows for clue in row))

    def with_credit(self, credit: BoardMetadata) -> Board:
        return Board(self.width, self.height, self.cells, credit)

    @property
    def title(self) -> str:
        return self.credit.title

    @property
    def author(self) -> str:
        return self.credit.author

    @property
    def rows(self) -> list[tuple[int, ...]]:
        return [
            self.cells[start : start + self.width]
            for start in range(0, len(self.cells), self.width)
        ]

    @property
    def size(self) -> str:
        return f"{self.width}×{self.height}"

    @property
    def clues(self) -> dict[int, int]:
        """The clues by cell, without the empty cells."""
        return {cell: clue for cell, clue in enumerate(self.cells) if clue}

    @property
    def has_any_area(self) -> bool:
        """Whether the board contains a "?" clue."""
        return ANY in self.cells

    def has_valid_total(self) -> bool:
        return has_valid_total(self.cells)

    def iter_cells(self, room: Room) -> Iterator[int]:
        for row in range(room.top, room.top + room.height):
            start = row * self.width + room.left
            yield from range(start, start + room.width)

    def map_cells_to_rooms(self, rooms: Sequence[Room]) -> list[int]:
        """Return, for each cell, the index of the room that covers it, or -1."""
        room_indexes = [-1] * len(self.cells)
        for index, room in enumerate(rooms):
            for cell in self.iter_cells(room):
                room_indexes[cell] = index
        return room_indexes

    def compute_fingerprint(self) -> int:
        """Return a hash that is equal for all rotations and reflections of the board."""
        return get_fingerprinter(self.width, self.height).hash_board(self.cells)


def has_valid_total(cells: Sequence[int]) -> bool:
    """Return whether the clues in `cells` can sum to `len(cells)`. Each "?" is at least 1."""
    any_count = cells.count(ANY)
    min_total = sum(cells) + any_count * (1 - ANY)
    return min_total <= len(cells) if any_count else min_total == len(cells)


def validate_size(width: int, height: int) -> None:
    """Raise InputError unless `width` and `height` are from 1 to MAX_SIDE."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"invalid size {width}x{height}: each side must be 1 to {MAX_SIDE} cells")


def parse_clue(digits: str) -> int:
    """Convert a string of decimal digits to a clue. Raise InputError if it exceeds MAX_CLUE."""
    digits = digits.lstrip("0") or "0"
    if len(digits) > len(str(MAX_CLUE)) or int(digits) > MAX_CLUE:
        raise InputError(
            f"the clue {digits[:12]} is larger than any board: the maximum is {MAX_CLUE}"
        )
    return int(digits)


def format_position(row: int, column: int) -> str:
    """Name a cell in an English message. The parameters count from 0, and the result from 1."""
    return f"row {row + 1}, column {column + 1}"


def format_clue(clue: int) -> str:
    return "?" if clue == ANY else str(clue)
