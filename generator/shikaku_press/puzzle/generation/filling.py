"""Add "?" clues to a user's pattern, for `fill`.

A random partition gives each of the pattern's clues a room, and covers the other cells with new
rooms. Each new room then receives a clue. The result is an ordinary pattern, whose walls can move.
"""

from collections.abc import Iterator
from functools import partial
from math import inf, log
from random import Random

from ..board import ANY, Board, Room
from ..partition_search import PartitionSearch
from ..step_counter import StepCounter
from ..symmetry import find_symmetries, list_orbit
from .costs import compute_shape_weights
from .spec import BoardSpec

BEAM_WIDTH = 6  # doubled after each failure, up to MAX_BEAM_WIDTH
MAX_BEAM_WIDTH = 200
PATTERNS_PER_PARTITION = 4
MAX_PATTERN_SYMMETRY_STEPS = 100_000_000  # after these, only a requested symmetry is kept
STEPS_PER_CELL = 1_000  # of each pattern
# The costs of a room without a number, where 1 is the cost of a given clue without a candidate.
SHAPE_COST = 0.002  # per cell, and per unit of the logarithm of the shape's weight
TYPICAL_WEIGHT = 60
MAX_NOISE = 0.01  # per cell
UNUSUAL_SHAPE_COST = 0.1
ONE_COST = 0.5


class PatternFiller:
    def __init__(
        self, spec: BoardSpec, pattern: Board, seed: int, step_counter: StepCounter
    ) -> None:
        self.spec = spec
        images = [
            image
            for cell in pattern.clues
            for image in list_orbit(cell, spec.symmetry, spec.width, spec.height)
        ]
        self.pattern = _add_any_clues(pattern, images)
        self.random = Random(seed)
        self.step_counter = step_counter
        self._weights = compute_shape_weights(spec.width, spec.height, spec.areas, spec.factors)

    def iter_patterns(self) -> Iterator[Board]:
        """Yield random patterns that include every clue of the user's, until the step limit."""
        spec, pattern = self.spec, self.pattern
        max_area = max(*pattern.cells, 1, *(height * width for height, width in self._weights))
        search = PartitionSearch(pattern, max_area, self.step_counter)
        own_symmetry = find_symmetries(pattern.clues.keys(), spec.width, spec.height)[0]
        beam_width = BEAM_WIDTH
        while True:
            rooms = search.find_partition(self._get_room_cost, beam_width)
            if not rooms:
                beam_width = min(2 * beam_width, MAX_BEAM_WIDTH)
                continue
            is_early = self.step_counter.step_count < MAX_PATTERN_SYMMETRY_STEPS
            symmetry = own_symmetry if spec.symmetry == "none" and is_early else spec.symmetry
            for _ in range(PATTERNS_PER_PARTITION):
                yield self._add_clues(rooms, symmetry)

    def _get_room_cost(self, room: Room, clue_cells: list[int]) -> float:
        if len(clue_cells) > 1:
            return inf
        factors = self.spec.factors
        if factors and room.height not in factors and room.width not in factors:
            return inf
        clue = self.pattern.cells[clue_cells[0]] if clue_cells else ANY
        if clue not in (ANY, room.area):
            return inf
        cost = MAX_NOISE * room.area * (self.random.random() - 0.5)
        if clue != ANY:
            return cost
        if weight := self._weights.get((room.height, room.width)):
            return cost - SHAPE_COST * room.area * log(weight / TYPICAL_WEIGHT)
        if self.spec.has_restricted_areas:
            return inf
        return ONE_COST if room.area == 1 else UNUSUAL_SHAPE_COST + MAX_NOISE * room.area

    def _add_clues(self, rooms: list[Room], symmetry: str) -> Board:
        """Return the pattern with a "?" in each room that has no clue, as far as `symmetry` allows.

        A clue's symmetric images may share a room with other clues, which then divide that room.
        """
        pattern = self.pattern
        self.step_counter.add_steps(STEPS_PER_CELL * len(pattern.cells))
        get_orbit = partial(
            list_orbit, symmetry=symmetry, width=pattern.width, height=pattern.height
        )
        room_indexes = pattern.map_cells_to_rooms(rooms)
        clues = pattern.clues
        new_cells: list[int] = []
        numbered_rooms = {room_indexes[cell] for cell, clue in clues.items() if clue != ANY}
        occupied_rooms = {room_indexes[cell] for cell in clues}

        def count_conflicts(cell: int) -> float:
            """Count the images of `cell` in occupied rooms. A room with a number cannot divide."""
            indexes = [room_indexes[image] for image in set(get_orbit(cell))]
            if not numbered_rooms.isdisjoint(indexes):
                return inf
            return len(indexes) - len(set(indexes) - occupied_rooms)

        for index in self.random.sample(range(len(rooms)), len(rooms)):
            if index not in occupied_rooms:
                cells = list(pattern.iter_cells(rooms[index]))
                self.random.shuffle(cells)
                cell = min(cells, key=count_conflicts)
                if count_conflicts(cell) <= self.random.randrange(len(get_orbit(cell))):
                    new_cells += get_orbit(cell)
                    occupied_rooms.update(room_indexes[image] for image in get_orbit(cell))
        return _add_any_clues(pattern, new_cells)


def _add_any_clues(pattern: Board, new_cells: list[int]) -> Board:
    """Return `pattern` with a "?" in each of `new_cells` that is empty."""
    cells = list(pattern.cells)
    for cell in new_cells:
        cells[cell] = cells[cell] or ANY
    return Board(pattern.width, pattern.height, tuple(cells))
