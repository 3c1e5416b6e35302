"""A draft whose rooms are partitioned first, and whose clues are placed afterwards.

This is the fastest method, and the only one for corner and middle placement. With symmetry, placing
a clue places its whole orbit, which may remove the clues of other rooms. Placement therefore
repeats until every room has a clue.
"""

from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64

from ..rectangle import (
    Rectangle,
    get_area,
    get_top_left_cell,
    list_cells,
    pack_rectangle,
    unpack_rectangle,
)
from ..step_counter import StepCounter
from .draft import NONE, Draft
from .partition import Partitioner, ShapeTable
from .tiling import SymmetryTable

MAX_PLACEMENT_ATTEMPTS: Final = 40  # per mutation
MAX_REPAIR_ATTEMPTS: Final = 4
ROOM_COUNT_CHANGES: Final = (-1, -1, 0, 0, 0, 0, 1)  # merges fail most often


@final
class RoomsFirst(Draft):
    def __init__(
        self,
        symmetry_table: SymmetryTable,
        shapes: ShapeTable,
        placement: str,
        random: Random,
        step_counter: StepCounter,
    ) -> None:
        super().__init__(symmetry_table, random, step_counter)
        self.partitioner = Partitioner(self.tiling, shapes, random, step_counter)
        self.is_corner_placement = placement == "corner"
        self.is_free_placement = placement == "anywhere"
        self.prefers_repartition = True  # if False, most mutations move a clue within its room
        self._rooms_without_clue: list[Rectangle] = []

    def initialize_rooms(self) -> bool:
        """Partition the board and place a clue in each room. Return False on failure."""
        if not self.partitioner.partition_rectangle(self.tiling.cell_rooms[0]):
            return False
        self._rooms_without_clue = list(self.tiling.list_rooms())
        return self._place_missing_clues(5 * MAX_PLACEMENT_ATTEMPTS * len(self._rooms_without_clue))

    def flip_randomly(self) -> None:
        """Reflect the draft at random, because small rooms gather where partitioning ends."""
        width, height = self.tiling.width, self.tiling.height
        flips_rows, flips_columns = self.random.randrange(2), self.random.randrange(2)
        has_clue = vec[bool]([False] * len(self.has_clue))
        for room in self.tiling.list_rooms():
            clue_cell = self.find_clue_cell(room)
            row, column = clue_cell // width, clue_cell % width
            top, left, bottom, right = unpack_rectangle(room)
            if flips_rows:
                row, top, bottom = height - 1 - row, height - bottom, height - top
            if flips_columns:
                column, left, right = width - 1 - column, width - right, width - left
            has_clue[row * width + column] = True
            self.tiling.assign_room(pack_rectangle(top, left, bottom, right))
        self.has_clue = has_clue

    def repair_ambiguous_pairs(self) -> None:
        """Move the clues of each ambiguous pair at random, to try to remove the ambiguity."""
        rooms = self.find_ambiguous_pairs()
        for index in range(0, len(rooms), 2):
            for _ in range(MAX_REPAIR_ATTEMPTS):
                if not self.is_ambiguous_pair(rooms[index], rooms[index + 1]):
                    break
                self._place_clue(self._choose_clue_cell(rooms[index + self.random.randrange(2)]))

    def mutate_near(self, cell: i64) -> bool:
        room = self.tiling.cell_rooms[cell]
        self._rooms_without_clue.clear()
        repartition_probability = 0.85 if self.prefers_repartition else 0.03
        if not self.is_free_placement or self.random.random() < repartition_probability:
            change_index = self.random.randrange(len(ROOM_COUNT_CHANGES))
            self._replace_rooms_near(room, ROOM_COUNT_CHANGES[change_index])
        elif self.symmetry_table.is_symmetric:
            self._clear_room(room)
        else:
            self._place_clue(cell)
        return self._place_missing_clues(MAX_PLACEMENT_ATTEMPTS)

    def _place_missing_clues(self, remaining_attempts: i64) -> bool:
        """Place a clue in each room that has none. Return False if the attempts run out.

        No symmetric placement exists if one side of the board has more rooms than the other, so
        some attempts merge rooms on this side or split them on the opposite side.
        """
        cell_rooms = self.tiling.cell_rooms
        while self._rooms_without_clue and remaining_attempts:
            remaining_attempts -= 1
            room = self._rooms_without_clue.pop()
            is_replaced = cell_rooms[get_top_left_cell(room, self.tiling.width)] != room
            if is_replaced or self.find_clue_cell(room) != NONE:
                continue
            cell = self._choose_clue_cell(room)
            if self._can_place_without_removal(cell) or (
                self._can_place_clue(cell) and self.random.randrange(10)
            ):
                self._place_clue(cell)
                continue
            self._rooms_without_clue.append(room)
            if self.random.randrange(4):
                self._replace_rooms_near(room, -1)
            else:
                self._replace_rooms_near(cell_rooms[self.symmetry_table.opposites[cell]], 1)
        return not self._rooms_without_clue

    def _choose_clue_cell(self, room: Rectangle) -> i64:
        """Return a cell of `room` for its clue, preferably one that removes no other clue."""
        width, area = self.tiling.width, get_area(room)
        top, left, bottom, right = unpack_rectangle(room)
        if self.is_corner_placement:
            return top * width + left
        if not self.is_free_placement:
            return (top + bottom - 1) // 2 * width + (left + right - 1) // 2
        if self.symmetry_table.is_symmetric:
            safe_cells = vec[i64](capacity=area)
            for cell in list_cells(room, width):
                if self._can_place_without_removal(cell):
                    safe_cells = append(safe_cells, cell)
            self.step_counter.add_steps(10 * area)
            if len(safe_cells):
                return safe_cells[self.random.randrange(len(safe_cells))]
        index = self.random.randrange(area)
        return (top + index // (right - left)) * width + left + index % (right - left)

    def _can_place_clue(self, cell: i64) -> bool:
        """Return whether the cells in the orbit of `cell` are all in different rooms."""
        orbit = self.symmetry_table.orbits[cell]
        for later in range(1, len(orbit)):
            for earlier in range(later):
                if self.tiling.cell_rooms[orbit[earlier]] == self.tiling.cell_rooms[orbit[later]]:
                    return False
        return True

    def _can_place_without_removal(self, cell: i64) -> bool:
        for image in self.symmetry_table.orbits[cell]:
            if image != cell and self.find_clue_cell(self.tiling.cell_rooms[image]) != NONE:
                return False
        return self._can_place_clue(cell)

    def _place_clue(self, cell: i64) -> None:
        for image in self.symmetry_table.orbits[cell]:
            self._clear_room(self.tiling.cell_rooms[image])
        for image in self.symmetry_table.orbits[cell]:
            self.has_clue[image] = True

    def _clear_room(self, room: Rectangle) -> None:
        clue_cell = self.find_clue_cell(room)
        if clue_cell != NONE:
            self._remove_clue(clue_cell)

    def _remove_clue(self, clue_cell: i64) -> None:
        for image in self.symmetry_table.orbits[clue_cell]:
            self.has_clue[image] = False
            self._rooms_without_clue.append(self.tiling.cell_rooms[image])

    def _replace_rooms_near(self, room: Rectangle, room_count_change: i64) -> None:
        """Repartition `room` and some neighbours, changing their count by `room_count_change`.

        The change is fixed because splits succeed more often than merges, so rooms would otherwise
        shrink. If two attempts fail, the rooms are unchanged.
        """
        old_rooms = self.tiling.remove_adjacent_rooms(room, 1, self.random)
        for _ in range(2):
            new_rooms = self.partitioner.fill_hole()
            if len(new_rooms) and len(new_rooms) == len(old_rooms) + room_count_change:
                self._replace_rooms(old_rooms, new_rooms)
                return
            for rectangle in new_rooms:
                self.tiling.toggle_free(rectangle)
        for rectangle in old_rooms:
            self.tiling.toggle_free(rectangle)

    def _replace_rooms(self, old_rooms: vec[i64], new_rooms: vec[i64]) -> None:
        """Assign `new_rooms`. Each keeps one of the existing clue cells in it, if it has any."""
        clue_cells = vec[i64]([self.find_clue_cell(room) for room in old_rooms])
        for room in new_rooms:
            self.tiling.assign_room(room)
            self._rooms_without_clue.append(room)
        for clue_cell in clue_cells:
            if clue_cell != NONE and self.has_clue[clue_cell]:
                can_remain = self.is_free_placement and self._is_only_clue(clue_cell)
                if not can_remain:
                    self._remove_clue(clue_cell)

    def _is_only_clue(self, clue_cell: i64) -> bool:
        self.has_clue[clue_cell] = False
        is_only_clue = self.find_clue_cell(self.tiling.cell_rooms[clue_cell]) == NONE
        self.has_clue[clue_cell] = True
        return is_only_clue
