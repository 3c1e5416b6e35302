"""Partition a board, or a hole in one, into random rooms of weighted shapes, ignoring clues."""

from functools import cache
from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64

from ..rectangle import Rectangle, get_left, get_top, pack_cell, pack_rectangle, unpack_rectangle
from ..step_counter import StepCounter
from .costs import compute_shape_weights
from .tiling import Tiling

NONE: Final = -1
ATTEMPTS_PER_CELL: Final = 2


@final
class ShapeTable:
    """The permitted room shapes for one board size, and their weights."""

    def __init__(self, width: i64, height: i64, weights: dict[tuple[int, int], int]) -> None:
        self.heights = vec[i64]([shape[0] for shape in weights])
        self.widths = vec[i64]([shape[1] for shape in weights])
        self.weights = vec[i64](weights.values())
        self.max_height: i64 = max([shape[0] for shape in weights])
        self.max_width: i64 = max([shape[1] for shape in weights])
        # Row-major order would leave narrow vertical gaps, and so favour tall rooms. A zigzag along
        # the diagonals treats rows and columns equally.
        self.cell_order = vec[i64]()  # as one-cell rectangles
        for diagonal in range(width + height - 1):
            first, last = max(0, diagonal - width + 1), min(diagonal, height - 1)
            for step in range(last - first + 1):
                row = first + step if diagonal % 2 else last - step
                unit = pack_cell(row * width + diagonal - row, width)
                self.cell_order = append(self.cell_order, unit)
        self.allows_ones = (1, 1) in weights
        # The sizes that guillotine cuts can divide into permitted shapes.
        self.divisible_sizes = set(weights)
        for part_height in range(1, int(height) + 1):
            for part_width in range(1, int(width) + 1):
                if self.list_splits(part_height, part_width):
                    self.divisible_sizes.add((part_height, part_width))

    def list_splits(self, height: int, width: int) -> list[tuple[int, int]]:
        """Return the size of the top or left part for each cut into two divisible parts."""
        sizes = self.divisible_sizes
        return [
            (top, width)
            for top in range(1, height)
            if (top, width) in sizes and (height - top, width) in sizes
        ] + [
            (height, left)
            for left in range(1, width)
            if (height, left) in sizes and (height, width - left) in sizes
        ]


@cache
def get_shape_table(
    width: int, height: int, areas: tuple[int, ...], factors: tuple[int, ...]
) -> ShapeTable:
    return ShapeTable(width, height, compute_shape_weights(width, height, areas, factors))


@final
class Partitioner:
    def __init__(
        self, tiling: Tiling, shapes: ShapeTable, random: Random, step_counter: StepCounter
    ) -> None:
        self.tiling = tiling
        self.shapes = shapes
        self.random = random
        self.step_counter = step_counter
        self._remaining_attempts: i64 = 0
        self._new_rooms = vec[i64]()
        self._free_widths = vec[i64]([0] * (shapes.max_height + 1))

    def partition_rectangle(self, rectangle: Rectangle) -> bool:
        """Partition `rectangle` into rooms. Return False if no partition was found.

        Filling it room by room avoids long straight walls. That can fail if few shapes are
        permitted, and then the rectangle is split into two smaller problems.
        """
        self.tiling.toggle_free(rectangle)
        rooms = self.fill_hole()
        for room in rooms:
            self.tiling.assign_room(room)
        if len(rooms):
            return True
        self.tiling.toggle_free(rectangle)
        self.tiling.assign_room(rectangle)
        top, left, bottom, right = unpack_rectangle(rectangle)
        splits = self.shapes.list_splits(bottom - top, right - left)
        if not splits:
            return (bottom - top, right - left) in self.shapes.divisible_sizes
        part_height, part_width = splits[self.random.randrange(len(splits))]
        first = pack_rectangle(top, left, top + part_height, left + part_width)
        if top + part_height < bottom:
            second = pack_rectangle(top + part_height, left, bottom, right)
        else:
            second = pack_rectangle(top, left + part_width, bottom, right)
        return self.partition_rectangle(first) and self.partition_rectangle(second)

    def fill_hole(self) -> vec[i64]:
        """Cover the free cells with new rectangles and return them, or none on failure."""
        hole = vec[i64](capacity=len(self.shapes.cell_order))
        for unit in self.shapes.cell_order:
            if self.tiling.is_free(get_top(unit), get_left(unit)):
                hole = append(hole, unit)
        self._new_rooms = vec[i64]()
        self._remaining_attempts = max_attempts = ATTEMPTS_PER_CELL * len(hole)
        self._fill_from(hole, 0)
        steps_per_attempt = 30 + len(self.shapes.weights)
        steps = (max_attempts - self._remaining_attempts) * steps_per_attempt
        self.step_counter.add_steps(len(self.shapes.cell_order) + steps)
        return self._new_rooms

    def _fill_from(self, hole: vec[i64], start: i64) -> bool:
        """Try random shapes at the first free cell, which must be a room's top-left corner."""
        tiling, shapes = self.tiling, self.shapes
        for index in range(start, len(hole)):
            top, left = get_top(hole[index]), get_left(hole[index])
            if not tiling.is_free(top, left):
                continue
            weights = self._get_fitting_weights(top, left)
            while self._remaining_attempts > 0:
                shape = choose_weighted_index(weights, self.random)
                if shape == NONE:
                    break
                weights[shape] = 0
                self._remaining_attempts -= 1
                bottom, right = top + shapes.heights[shape], left + shapes.widths[shape]
                rectangle = pack_rectangle(top, left, bottom, right)
                tiling.toggle_free(rectangle)
                is_viable = shapes.allows_ones or not tiling.has_isolated_neighbour(rectangle)
                if is_viable and self._fill_from(hole, index):
                    self._new_rooms = append(self._new_rooms, rectangle)
                    return True
                tiling.toggle_free(rectangle)
            return False
        return True

    def _get_fitting_weights(self, top: i64, left: i64) -> vec[i64]:
        """Return each shape's weight, or 0 if it does not fit at (`top`, `left`)."""
        shapes, tiling, free_widths = self.shapes, self.tiling, self._free_widths
        limit = min(shapes.max_width, tiling.width - left)
        for height in range(1, len(free_widths)):
            row = top + height - 1
            free_width: i64 = 0
            while (
                free_width < limit
                and row < tiling.height
                and tiling.is_free(row, left + free_width)
            ):
                free_width += 1
            free_widths[height] = limit = free_width
        weights, widths, heights = shapes.weights[:], shapes.widths, shapes.heights
        for shape in range(len(weights)):
            if widths[shape] > free_widths[heights[shape]]:
                weights[shape] = 0
        return weights


def choose_weighted_index(weights: vec[i64], random: Random) -> i64:
    """Return a random index in proportion to `weights`, or NONE if all are 0."""
    total: i64 = 0
    for weight in weights:
        total += weight
    if total:
        remainder = random.randrange(total)
        for index in range(len(weights)):
            remainder -= weights[index]
            if remainder < 0:
                return index
    return NONE
