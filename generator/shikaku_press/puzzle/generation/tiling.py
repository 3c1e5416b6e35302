"""A mutable partition of a board into rooms, and the symmetry tables of a board size."""

from functools import cache
from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr, u64

from ..rectangle import Rectangle, get_top_left_cell, pack_rectangle, unpack_rectangle
from ..symmetry import SYMMETRY_GROUPS, get_cell_permutation, get_opposite_cells


@final
class SymmetryTable:
    """Lookup tables for one board size and symmetry.

    `orbits[cell]` is the sorted list of the cells that hold a clue whenever `cell` does.
    """

    def __init__(self, width: int, height: int, symmetry: str) -> None:
        self.width: i64 = width
        self.height: i64 = height
        self.cell_count: i64 = width * height
        self.is_symmetric = symmetry != "none"
        permutations = [
            get_cell_permutation(transform, width, height)
            for transform in SYMMETRY_GROUPS[symmetry]
        ]
        self.group_order: i64 = len(permutations)  # the maximum size of an orbit
        orbits = [sorted(set(cells)) for cells in zip(*permutations, strict=True)]
        self.orbits: Final = vec[vec[i64]]([vec[i64](orbit) for orbit in orbits])
        self.opposites: Final = vec[i64](get_opposite_cells(symmetry, width, height))
        self.all_cells = vec[i64](range(width * height))
        self.orbit_representatives = vec[i64](sorted({orbit[0] for orbit in orbits}))
        self.is_on_edge: Final = vec[bool](
            [
                row in (0, height - 1) or column in (0, width - 1)
                for row in range(height)
                for column in range(width)
            ]
        )

    def get_distance(self, cell: i64, other: i64) -> i64:
        """Return the squared distance between two cells."""
        rows = cell // self.width - other // self.width
        columns = cell % self.width - other % self.width
        return rows * rows + columns * columns


@cache
def get_symmetry_table(width: int, height: int, symmetry: str) -> SymmetryTable:
    return SymmetryTable(width, height, symmetry)


ALL_COLUMNS: Final[u64] = 0xFFFFFFFFFFFFFFFF


def get_column_mask(left: i64, right: i64) -> u64:
    """Return the row mask in which the bits from `left` up to `right` are set."""
    return ALL_COLUMNS >> u64(64 - right + left) << u64(left)


@final
@mypyc_attr(acyclic=True)
class Tiling:
    """The room of each cell. Initially the whole board is one room.

    To replace rooms, call `toggle_free` on them, then `toggle_free` and `assign_room` on the new
    ones. Until `assign_room`, the old rooms remain in `cell_rooms`, so toggling them again cancels
    the change.
    """

    def __init__(self, width: i64, height: i64) -> None:
        self.width = width
        self.height = height
        self.cell_rooms = vec[i64]([pack_rectangle(0, 0, height, width)] * (width * height))
        self.free_rows: Final = vec[u64]([0] * height)  # a bit for each column

    def list_rooms(self) -> vec[i64]:
        cell_rooms, width = self.cell_rooms, self.width
        rooms = vec[i64](capacity=len(cell_rooms) // 2)
        for cell in range(len(cell_rooms)):
            if get_top_left_cell(cell_rooms[cell], width) == cell:
                rooms = append(rooms, cell_rooms[cell])
        return rooms

    def is_free(self, row: i64, column: i64) -> bool:
        return self.free_rows[row] >> u64(column) & 1 != 0

    def toggle_free(self, rectangle: Rectangle) -> None:
        """Mark a covered rectangle as free, or a free one as covered."""
        top, left, bottom, right = unpack_rectangle(rectangle)
        mask, free_rows = get_column_mask(left, right), self.free_rows
        for row in range(top, bottom):
            free_rows[row] ^= mask

    def has_isolated_neighbour(self, rectangle: Rectangle) -> bool:
        """Return whether a free cell that shares a side with `rectangle` has no free neighbour."""
        top, left, bottom, right = unpack_rectangle(rectangle)
        free_rows = self.free_rows
        own_columns = get_column_mask(left, right)
        side_columns = get_column_mask(max(0, left - 1), min(self.width, right + 1))
        for row in range(max(0, top - 1), min(self.height, bottom + 1)):
            free = free_rows[row]
            connected = free >> 1 | (free & ALL_COLUMNS >> 1) << 1
            if row:
                connected |= free_rows[row - 1]
            if row + 1 < self.height:
                connected |= free_rows[row + 1]
            free &= side_columns if top <= row < bottom else own_columns
            if free & connected != free:
                return True
        return False

    def assign_room(self, rectangle: Rectangle) -> None:
        top, left, bottom, right = unpack_rectangle(rectangle)
        cell_rooms, width = self.cell_rooms, self.width
        for row in range(top, bottom):
            for cell in range(row * width + left, row * width + right):
                cell_rooms[cell] = rectangle

    def remove_adjacent_rooms(self, room: Rectangle, reach: i64, random: Random) -> vec[i64]:
        """Free and return `room` and the rooms within `reach` cells of some random sides."""
        sides = 1 + random.randrange(15)
        top, left, bottom, right = unpack_rectangle(room)
        top = max(0, top - reach * (sides & 1))
        left = max(0, left - reach * (sides >> 1 & 1))
        bottom = min(self.height, bottom + reach * (sides >> 2 & 1))
        right = min(self.width, right + reach * (sides >> 3 & 1))
        mask = get_column_mask(left, right)
        removed_rooms = vec[i64](capacity=12)
        for row in range(top, bottom):
            while covered := (self.free_rows[row] & mask) ^ mask:
                other = self.cell_rooms[row * self.width + find_first_column(covered)]
                removed_rooms = append(removed_rooms, other)
                self.toggle_free(other)
        return removed_rooms


def find_first_column(mask: u64) -> i64:
    """Return the index of the lowest set bit of a row mask, which must not be 0."""
    return i64(int(mask ^ (mask - 1)).bit_length()) - 1
