"""The base class of `RoomsFirst` and `CluesFirst`, the two kinds of board under construction."""

from typing import Final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64

from ..board import Board
from ..fingerprints import get_fingerprinter
from ..rectangle import Rectangle, get_area, is_strip, unpack_rectangle
from ..step_counter import StepCounter
from .costs import RoomStatistics
from .tiling import SymmetryTable, Tiling

NONE: Final = -1
STEPS_PER_DRAFT: Final = 1_000


class Draft:
    """A partition with one clue cell in each room, whose clue is the area of that room.

    A draft therefore always has an answer. Annealing mutates it until that answer is unique.
    """

    def __init__(
        self, symmetry_table: SymmetryTable, random: Random, step_counter: StepCounter
    ) -> None:
        self.symmetry_table: Final = symmetry_table
        self.random: Final = random
        self.step_counter: Final = step_counter
        step_counter.add_steps(STEPS_PER_DRAFT + symmetry_table.cell_count)
        self.tiling: Final = Tiling(symmetry_table.width, symmetry_table.height)
        self.has_clue = vec[bool]([False] * symmetry_table.cell_count)
        self._saved_rooms = self.tiling.cell_rooms
        self._saved_clues = self.has_clue

    def mutate_near(self, cell: i64) -> bool:
        """Make a small random change around `cell`. Return False if it must be reverted."""
        raise NotImplementedError

    def save_checkpoint(self) -> None:
        self._saved_rooms = self.tiling.cell_rooms[:]
        self._saved_clues = self.has_clue[:]

    def restore_checkpoint(self) -> None:
        """Restore the rooms and clue cells from the last `save_checkpoint`."""
        self.tiling.cell_rooms = self._saved_rooms[:]
        self.has_clue = self._saved_clues[:]

    def find_clue_cell(self, room: Rectangle) -> i64:
        """Return the first clue cell in `room`, or NONE."""
        width, has_clue = self.tiling.width, self.has_clue
        top, left, bottom, right = unpack_rectangle(room)
        for row in range(top, bottom):
            for cell in range(row * width + left, row * width + right):
                if has_clue[cell]:
                    return cell
        return NONE

    def list_clue_cells(self) -> vec[i64]:
        has_clue = self.has_clue
        return vec[i64]([cell for cell in range(len(has_clue)) if has_clue[cell]])

    def get_clues(self) -> vec[i64]:
        """Return each cell's clue, or 0 for an empty cell."""
        clues = vec[i64]([0] * len(self.has_clue))
        for cell in self.list_clue_cells():
            clues[cell] = get_area(self.tiling.cell_rooms[cell])
        return clues

    def to_board(self) -> Board:
        return Board(self.tiling.width, self.tiling.height, tuple(self.get_clues()))

    def compute_statistics(self) -> RoomStatistics:
        statistics, cell_rooms = RoomStatistics(), self.tiling.cell_rooms
        for cell in self.list_clue_cells():
            area = get_area(cell_rooms[cell])
            statistics.room_count += 1
            statistics.one_count += area == 1
            statistics.two_count += area == 2
            statistics.strip_count += is_strip(cell_rooms[cell])
            if self.symmetry_table.is_symmetric:
                opposite_room = cell_rooms[self.symmetry_table.opposites[cell]]
                statistics.equal_opposite_count += area == get_area(opposite_room)
        return statistics

    def find_ambiguous_pairs(self) -> vec[i64]:
        """Return the rooms of each ambiguous pair, as consecutive items.

        A pair is ambiguous if its union is a rectangle with a second valid split. This is the most
        common kind of second answer, and it is much cheaper to find than by solving.
        """
        width, height, cell_rooms = self.tiling.width, self.tiling.height, self.tiling.cell_rooms
        rooms = vec[i64]()
        for cell in self.list_clue_cells():
            room = cell_rooms[cell]
            top, left, bottom, right = unpack_rectangle(room)
            if right < width and self.is_ambiguous_pair(room, cell_rooms[top * width + right]):
                rooms = append(append(rooms, room), cell_rooms[top * width + right])
            if bottom < height and self.is_ambiguous_pair(room, cell_rooms[bottom * width + left]):
                rooms = append(append(rooms, room), cell_rooms[bottom * width + left])
        return rooms

    def is_ambiguous_pair(self, first: Rectangle, second: Rectangle) -> bool:
        """Return whether two rooms form a rectangle that can be split in both directions.

        `second` must be adjacent to `first`, and below it or to its right.
        """
        top, left, first_bottom, first_right = unpack_rectangle(first)
        second_top, second_left, bottom, right = unpack_rectangle(second)
        has_same_rows = (top == second_top) & (bottom == first_bottom)
        if not has_same_rows | ((left == second_left) & (right == first_right)):
            return False
        area, height, width = get_area(first), bottom - top, right - left
        if area % height or area % width:
            return False
        board_width, corner = self.tiling.width, top * self.tiling.width + left
        own, other = self.find_clue_cell(first) - corner, self.find_clue_cell(second) - corner
        if has_same_rows:
            return _can_split_off(area // width, own // board_width, other // board_width, height)
        return _can_split_off(area // height, own % board_width, other % board_width, width)

    def has_symmetric_answer(self) -> bool:
        """Return whether the clue cells are symmetric and the rooms have any symmetry too."""
        if not self.symmetry_table.is_symmetric:
            return False
        rooms = []
        for room in self.tiling.list_rooms():
            top, left, bottom, right = unpack_rectangle(room)
            rooms.append((int(top), int(left), int(bottom - top), int(right - left)))
        return get_fingerprinter(self.tiling.width, self.tiling.height).is_symmetric(rooms)


def _can_split_off(part_length: i64, own_offset: i64, other_offset: i64, length: i64) -> bool:
    """Return whether `part_length` at either end of `length` contains only the first offset."""
    return (
        own_offset < part_length <= other_offset
        or other_offset < length - part_length <= own_offset
    )
