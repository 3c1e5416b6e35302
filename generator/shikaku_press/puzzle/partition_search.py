"""Find a low-cost partition of a board whose clues may be incomplete or wrong, by beam search.

The first uncovered cell in reading order must be a room's top-left corner, so a partial partition
is extended by each room there. Partial partitions with the same first uncovered cell form a layer,
of which only the best few are extended. The result is therefore not always the cheapest.

The priority of a partial partition is its cost, plus an estimate of the cost to come: 1 for each
uncovered clue whose candidates are all blocked, and more if the uncovered clues do not total the
uncovered area. Sets of cells and of candidates are bit sets.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import nsmallest
from itertools import accumulate
from math import inf
from operator import itemgetter, or_
from typing import NamedTuple

from .board import ANY, Board, Room
from .deduction.candidates import CandidateTable
from .rectangle import to_room
from .step_counter import StepCounter

MAX_ROOM_CLUES = 2
IMBALANCE_COST = 0.4
STEPS_PER_ROOM = 500
STEPS_PER_EXTENSION = 60

# The cost of a room that contains these clue cells: about 1 for each wrong clue, or inf to forbid.
CostFunction = Callable[[Room, list[int]], float]
# A linked list of rooms, which partial partitions share.
type RoomChain = tuple[Room, RoomChain] | None
# The priority, the cost, the covered cells, the unblocked candidates, the number of uncovered
# clues, the uncovered area minus their total, and the rooms. A plain tuple is the fastest.
type Partial = tuple[float, float, int, int, int, int, RoomChain]


class Placement(NamedTuple):
    room: Room
    cost: float
    cells: int
    disjoint_candidates: int
    clue_count: int
    excess_area: int  # the room's area minus the total of its clues


class PartitionSearch:
    """A search among rooms of at most `max_area` cells and MAX_ROOM_CLUES clues."""

    def __init__(self, board: Board, max_area: int, step_counter: StepCounter) -> None:
        self.board = board
        self.max_area = max_area
        self.step_counter = step_counter
        self._has_any_area = board.has_any_area
        table = CandidateTable.from_board(board, step_counter)
        step_counter.add_steps(STEPS_PER_ROOM * len(table.rectangles))
        self.candidate_rooms, offsets = list(map(to_room, table.rectangles)), list(table.offsets)
        # Each clue has a bit for each candidate, and then a carry bit. Adding all the candidates to
        # a set of them sets the carry bit of each clue that has a candidate in the set.
        self._carry_bits, self._candidates, bit = 0, 0, 1
        line_count = max(board.width, board.height) + 1
        tops, lefts, bottoms, rights = ([0] * line_count for _ in range(4))
        for clue_cell in board.clues:
            for room in self.candidate_rooms[offsets[clue_cell] : offsets[clue_cell + 1]]:
                tops[room.top] |= bit
                lefts[room.left] |= bit
                bottoms[room.top + room.height] |= bit
                rights[room.left + room.width] |= bit
                self._candidates |= bit
                bit <<= 1
            self._carry_bits |= bit
            bit <<= 1
        # By grid line, the candidates that are entirely on one side of it.
        self._above: list[int] = list(accumulate(bottoms, or_))
        self._left: list[int] = list(accumulate(rights, or_))
        self._below: list[int] = list(accumulate(tops[::-1], or_))[::-1]
        self._right: list[int] = list(accumulate(lefts[::-1], or_))[::-1]
        # By height, the first cell of each of that many rows.
        row_starts = (1 << row * board.width for row in range(board.height))
        self._columns: list[int] = list(accumulate(row_starts, or_, initial=0))

    def find_partition(
        self, get_cost: CostFunction, beam_width: int, fixed_rooms: Sequence[Room] = ()
    ) -> list[Room]:
        """Return a partition that includes `fixed_rooms`, or [] if the search finds none."""
        cell_count = len(self.board.cells)
        initial = self._create_initial_partial(fixed_rooms)
        fixed_cells = initial[2]
        layers: dict[int, dict[int, Partial]] = {_find_uncovered_cell(fixed_cells): {0: initial}}
        while layers and (cell := min(layers)) < cell_count:
            partials = nsmallest(beam_width, layers.pop(cell).values(), key=itemgetter(0))
            placements = list(self._iter_placements(cell, fixed_cells, get_cost))
            self.step_counter.add_steps(
                (STEPS_PER_EXTENSION + cell_count // 20) * len(partials) * len(placements)
            )
            for partial in partials:
                self._extend_partial(partial, placements, layers)
        if not layers:
            return []
        rooms, chain = list(fixed_rooms), layers[cell_count].popitem()[1][-1]
        while chain:
            room, chain = chain
            rooms.append(room)
        return rooms

    def _create_initial_partial(self, fixed_rooms: Sequence[Room]) -> Partial:
        covered, candidates = 0, self._candidates
        for room in fixed_rooms:
            covered |= self._get_cells(room)
            candidates &= self._get_disjoint_candidates(room)
        clues = [clue for cell, clue in self.board.clues.items() if not covered >> cell & 1]
        area = len(self.board.cells) - covered.bit_count()
        self.step_counter.add_steps(STEPS_PER_ROOM * len(fixed_rooms))
        return 0, 0, covered, candidates, len(clues), self._get_excess(area, sum(clues)), None

    def _extend_partial(
        self, partial: Partial, placements: list[Placement], layers: dict[int, dict[int, Partial]]
    ) -> None:
        """Add each extension to its layer, unless a cheaper one covers the same cells."""
        _, old_cost, old_cells, old_candidates, old_count, old_excess, chain = partial
        all_candidates, carry_bits = self._candidates, self._carry_bits
        for room, room_cost, cells, disjoint_candidates, clue_count, excess_area in placements:
            if old_cells & cells:
                continue
            covered, cost = old_cells | cells, old_cost + room_cost
            layer = layers.setdefault(_find_uncovered_cell(covered), {})
            if covered in layer and layer[covered][1] <= cost:
                continue
            candidates = old_candidates & disjoint_candidates
            count, excess = old_count - clue_count, old_excess - excess_area
            blocked_count = count - ((candidates + all_candidates) & carry_bits).bit_count()
            priority = cost + ((blocked_count or 1) + IMBALANCE_COST if excess else blocked_count)
            layer[covered] = priority, cost, covered, candidates, count, excess, (room, chain)

    def _iter_placements(
        self, cell: int, fixed_cells: int, get_cost: CostFunction
    ) -> Iterator[Placement]:
        """Yield the permitted rooms whose top-left corner is `cell`."""
        board = self.board
        top, left = divmod(cell, board.width)
        column_clues: list[list[int]] = [[] for _ in range(board.width - left)]
        max_width = board.width - left
        for height in range(1, board.height - top + 1):
            clue_cells: list[int] = []
            max_width = min(max_width, self.max_area // height)
            self.step_counter.add_steps(STEPS_PER_ROOM * max_width)
            for offset in range(max_width):
                corner = cell + (height - 1) * board.width + offset
                if board.cells[corner]:
                    column_clues[offset].append(corner)
                clue_cells = clue_cells + column_clues[offset]
                if len(clue_cells) > MAX_ROOM_CLUES or fixed_cells >> corner & 1:
                    max_width = offset
                    break
                room = Room(top, left, height, offset + 1)
                if (cost := get_cost(room, clue_cells)) < inf:
                    total = sum(board.cells[clue_cell] for clue_cell in clue_cells)
                    yield Placement(
                        room,
                        cost,
                        self._get_cells(room),
                        self._get_disjoint_candidates(room),
                        len(clue_cells),
                        self._get_excess(room.area, total),
                    )

    def _get_excess(self, area: int, clue_total: int) -> int:
        """Return `area` minus `clue_total`, or 0 if a "?" makes the totals unknown."""
        return 0 if self._has_any_area else area - clue_total

    def _get_cells(self, room: Room) -> int:
        row_cells = (1 << room.width) - 1
        return self._columns[room.height] * row_cells << room.top * self.board.width + room.left

    def _get_disjoint_candidates(self, room: Room) -> int:
        top, left, height, width = room
        rows = self._above[top] | self._below[top + height]
        return rows | self._left[left] | self._right[left + width]


def matches_clue(room: Room, clue: int) -> bool:
    return clue in (ANY, room.area)


def _find_uncovered_cell(covered: int) -> int:
    return (covered ^ (covered + 1)).bit_length() - 1
