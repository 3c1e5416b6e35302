"""A draft with fixed clue cells, in which only the walls move.

Every room has a cost. A mutation removes a few adjacent rooms, and searches depth-first for a
different partition of their cells among the same clues, at about the same total cost. A few
mutations of every room turn the initial guillotine partition into low-cost rooms.
"""

from math import log
from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64

from ..rectangle import (
    Rectangle,
    get_area,
    get_top,
    get_top_left_cell,
    pack_rectangle,
    unpack_rectangle,
)
from ..step_counter import StepCounter
from .costs import RoomCosts
from .draft import Draft
from .tiling import SymmetryTable, find_first_column, get_column_mask

ATTEMPTS_PER_ROOM: Final = 3  # before a mutation restores the old rooms
THOROUGH_ATTEMPTS_PER_ROOM: Final = 10  # replaces it while the draft has a room of area 1
MAX_REPAIR_ROUNDS: Final = 3
STEPS_PER_ATTEMPT: Final = 40
EQUAL_OPPOSITE_COST: Final = 1.2


@final
class CluesFirst(Draft):
    def __init__(
        self,
        symmetry_table: SymmetryTable,
        clue_cells: vec[i64],
        costs: RoomCosts,
        random: Random,
        step_counter: StepCounter,
    ) -> None:
        super().__init__(symmetry_table, random, step_counter)
        width = symmetry_table.width
        self.costs: Final = costs
        self._clue_cells: Final = clue_cells
        for clue_cell in clue_cells:
            self.has_clue[clue_cell] = True
        # By row and column boundary: the column of the next clue in that row, or `width`.
        self._next_clue_columns: Final = vec[i64]([width] * (symmetry_table.height * (width + 1)))
        for row in range(symmetry_table.height):
            next_column = width
            for column in range(width - 1, -1, -1):
                next_column = column if self.has_clue[row * width + column] else next_column
                self._next_clue_columns[row * (width + 1) + column] = next_column
        self._opposites: Final = symmetry_table.opposites
        self._equal_opposite_cost = EQUAL_OPPOSITE_COST if symmetry_table.is_symmetric else 0.0
        self._attempts_per_room: i64 = THOROUGH_ATTEMPTS_PER_ROOM
        self._remaining_attempts: i64 = 0
        # A stack of the rooms that each level of `_fill_hole` has yet to try, with their costs.
        self._stack_rooms = vec[i64]([0] * 64)
        self._stack_costs = vec[float]([0.0] * 64)

    def list_clue_cells(self) -> vec[i64]:
        return self._clue_cells

    def create_guillotine_partition(self) -> None:
        """Split the board by straight cuts until each rectangle contains one clue."""
        self._split_rectangle(self.tiling.cell_rooms[0], self._clue_cells)

    def remove_ones(self, round_count: i64) -> None:
        """Mutate the rooms of area 1, and every room in each tenth round, to remove those rooms."""
        for index in range(round_count):
            if not self.compute_statistics().one_count:
                self._attempts_per_room = ATTEMPTS_PER_ROOM
                return
            if index % 10 == 9:
                self.mutate_rooms(min_cost=0.0)
            for clue_cell in self._clue_cells:
                if get_area(self.tiling.cell_rooms[clue_cell]) == 1:
                    self.mutate_near(clue_cell)

    def mutate_rooms(self, min_cost: float) -> None:
        """Mutate around each room that costs at least `min_cost`, unless it has just changed."""
        old_rooms = self.tiling.cell_rooms[:]
        for clue_cell in self._clue_cells:
            room = self.tiling.cell_rooms[clue_cell]
            if room == old_rooms[clue_cell] and self._get_room_cost(room, clue_cell) >= min_cost:
                self.mutate_near(clue_cell)

    def repair_ambiguous_pairs(self) -> None:
        """Mutate the ambiguous pairs until there are none, or MAX_REPAIR_ROUNDS have passed."""
        for _ in range(MAX_REPAIR_ROUNDS):
            rooms = self.find_ambiguous_pairs()
            if not len(rooms):
                return
            for index in range(0, len(rooms), 2):
                room = rooms[index + self.random.randrange(2)]
                self.mutate_near(get_top_left_cell(room, self.tiling.width))

    def mutate_near(self, cell: i64) -> bool:
        """Repartition around `cell`, at most at the old cost plus an exponential random margin."""
        tiling = self.tiling
        reach = 1 + i64(self.random.randrange(4) == 0)
        old_rooms = tiling.remove_adjacent_rooms(tiling.cell_rooms[cell], reach, self.random)
        max_cost = -self.costs.temperature * log(1 - self.random.random())
        area: i64 = 0
        top = tiling.height
        for room in old_rooms:
            top = min(top, get_top(room))
            max_cost += self._get_room_cost(room, self.find_clue_cell(room))
            area += get_area(room)
        self._remaining_attempts = max_attempts = self._attempts_per_room * len(old_rooms)
        if not self._fill_hole(top, area, len(old_rooms), max_cost, False, 0):
            for room in old_rooms:
                tiling.toggle_free(room)
        attempt_count = max_attempts - self._remaining_attempts
        self.step_counter.add_steps(STEPS_PER_ATTEMPT * (len(old_rooms) + attempt_count))
        return True

    def _fill_hole(
        self, row: i64, area: i64, clue_count: i64, max_cost: float, has_changed: bool, start: i64
    ) -> bool:
        """Partition the free cells within `max_cost`. Return False on failure.

        They are `area` cells from `row` down, and contain `clue_count` clues. The first one must be
        a room's top-left corner, so each room there is tried. The old partition counts as a
        failure. The stack is unused from index `start`.
        """
        if not clue_count:
            return has_changed
        tiling = self.tiling
        while not tiling.free_rows[row]:
            row += 1
        column = find_first_column(tiling.free_rows[row])
        old_room = tiling.cell_rooms[row * tiling.width + column]
        min_area = area if clue_count == 1 else i64(1)
        max_area = area - clue_count + 1
        end = self._push_rooms(row, column, min_area, max_area, max_cost, start)
        while end > start and self._remaining_attempts:
            self._remaining_attempts -= 1
            index = start + self.random.randrange(end - start) if end > start + 1 else start
            room, cost = self._stack_rooms[index], self._stack_costs[index]
            end -= 1
            self._stack_rooms[index] = self._stack_rooms[end]
            self._stack_costs[index] = self._stack_costs[end]
            tiling.toggle_free(room)
            is_new = has_changed or room != old_room
            remaining_area = area - get_area(room)
            if self._fill_hole(row, remaining_area, clue_count - 1, max_cost - cost, is_new, end):
                tiling.assign_room(room)
                return True
            tiling.toggle_free(room)
        return False

    def _push_rooms(
        self, top: i64, left: i64, min_area: i64, max_area: i64, max_cost: float, end: i64
    ) -> i64:
        """Push the free rooms with this top-left corner on the stack at `end`. Return its new end.

        A room must include the leftmost clue in its rows, and exclude the second from the left.
        """
        tiling, next_clue_columns = self.tiling, self._next_clue_columns
        width = first_column = second_column = tiling.width
        clue_cell: i64 = 0
        free_columns, left_mask = get_column_mask(left, width), get_column_mask(left, left + 1)
        for row in range(top, tiling.height):
            free_columns &= tiling.free_rows[row]
            if not free_columns & left_mask or second_column == left:
                break
            column = next_clue_columns[row * (width + 1) + left]
            if column < first_column:
                second_column = min(first_column, next_clue_columns[row * (width + 1) + column + 1])
                first_column, clue_cell = column, row * width + column
            else:
                second_column = min(second_column, column)
            for right in range(first_column + 1, second_column + 1):
                mask, area = get_column_mask(left, right), (row + 1 - top) * (right - left)
                if (free_columns & mask != mask) | (area > max_area):
                    break
                if area < min_area:
                    continue
                room = pack_rectangle(top, left, row + 1, right)
                cost = self._get_room_cost(room, clue_cell)
                if cost <= max_cost:
                    if end == len(self._stack_rooms):
                        self._stack_rooms = append(self._stack_rooms, 0)
                        self._stack_costs = append(self._stack_costs, 0.0)
                    self._stack_rooms[end], self._stack_costs[end] = room, cost
                    end += 1
        return end

    def _get_room_cost(self, room: Rectangle, clue_cell: i64) -> float:
        opposite_room = self.tiling.cell_rooms[self._opposites[clue_cell]]
        is_equal = i64(get_area(opposite_room) == get_area(room))
        return self.costs.get_cost(room, clue_cell) + self._equal_opposite_cost * float(is_equal)

    def _split_rectangle(self, rectangle: Rectangle, clue_cells: vec[i64]) -> None:
        """Cut `rectangle` between two random clue cells, and recurse on both parts."""
        if len(clue_cells) == 1:
            self.tiling.assign_room(rectangle)
            return
        width = self.tiling.width
        index = self.random.randrange(len(clue_cells))
        other_index = (index + 1 + self.random.randrange(len(clue_cells) - 1)) % len(clue_cells)
        cell, other_cell = clue_cells[index], clue_cells[other_index]
        rows, columns = cell // width - other_cell // width, cell % width - other_cell % width
        top, left, bottom, right = unpack_rectangle(rectangle)
        row_distance, column_distance = max(rows, -rows), max(columns, -columns)
        is_horizontal = row_distance > column_distance
        if is_horizontal:
            cut = min(cell, other_cell) // width + 1 + self.random.randrange(row_distance)
            first = pack_rectangle(top, left, cut, right)
            second = pack_rectangle(cut, left, bottom, right)
        else:
            cut = min(cell % width, other_cell % width) + 1 + self.random.randrange(column_distance)
            first = pack_rectangle(top, left, bottom, cut)
            second = pack_rectangle(top, cut, bottom, right)
        first_cells = vec[i64](capacity=len(clue_cells))
        second_cells = vec[i64](capacity=len(clue_cells))
        for clue_cell in clue_cells:
            if (clue_cell // width if is_horizontal else clue_cell % width) < cut:
                first_cells = append(first_cells, clue_cell)
            else:
                second_cells = append(second_cells, clue_cell)
        self._split_rectangle(first, first_cells)
        self._split_rectangle(second, second_cells)
