"""Repartition a board with as few wrong rooms as possible, and edit its clues to match the rooms.

The resulting board has at least one answer, which is that partition.
"""

from collections.abc import Iterator
from functools import partial
from math import inf
from random import Random

from ..board import EMPTY, Board, Room
from ..partition_search import PartitionSearch, matches_clue
from ..step_counter import StepCounter
from .changes import COUNT_COST, NEW_ONE_COST, VALUE_COST, compute_edit_cost

MIN_AREA_LIMIT = 36  # rooms may have this area, or twice that of the largest clue
# A room without a clue is cheap if an equal clue is within MOVE_DISTANCE cells of it, because
# removing that clue and adding this one is a single move.
MOVE_DISTANCE = 2
MOVE_TARGET_COST = 0.3
MAX_NOISE = 0.1  # added to the cost of a wrong room, so that repeated searches differ
UNLIKELY_ROOM_COST = 0.6
SWEEP_COUNT = 50
STEPS_PER_SCALING = 15
MIN_TOTAL = 1e-9  # prevents a division by zero
# The search of the whole board has a beam width of BEAM_CELLS divided by the cell count.
BEAM_CELLS = 6_000
MIN_BEAM_WIDTH = 4
WINDOW_BEAM_WIDTH = 30
WINDOW_MARGINS = (2, 4, 3, 5)  # in cells around a wrong room, one for each round of improvement


class Retiler:
    """With `keeps_clue_cells`, only the values of the clues change."""

    def __init__(
        self, board: Board, keeps_clue_cells: bool, random: Random, step_counter: StepCounter
    ) -> None:
        self.board = board
        self.keeps_clue_cells = keeps_clue_cells
        self.random = random
        self.step_counter = step_counter
        max_area = max(MIN_AREA_LIMIT, 2 * max(board.cells))
        self._search = PartitionSearch(board, max_area, step_counter)
        self._cells_by_clue: dict[int, list[int]] = {}
        for cell, clue in board.clues.items():
            self._cells_by_clue.setdefault(clue, []).append(cell)

    def iter_solvable_boards(self) -> Iterator[Board]:
        """Partition the board, then each window around a wrong room. Yield each best board."""
        beam_width = max(MIN_BEAM_WIDTH, min(BEAM_CELLS // len(self.board.cells), 100))
        probabilities = self._estimate_probabilities()

        def get_guided_cost(room: Room, clue_cells: list[int]) -> float:
            unlikelihood = max(0.0, 1 - probabilities.get(room, 0))
            return self._get_room_cost(room, clue_cells) + UNLIKELY_ROOM_COST * unlikelihood

        best_rooms = self._search.find_partition(get_guided_cost, beam_width)
        if not best_rooms:
            return
        best_board = self._create_board(best_rooms)
        best_cost = compute_edit_cost(self.board, best_board, best_rooms)
        yield best_board
        for margin in WINDOW_MARGINS:
            for centre in list(filter(self._is_wrong_room, best_rooms)):
                # Half of the steps are left for making the answer unique.
                if 2 * self.step_counter.step_count > self.step_counter.limit:
                    return
                if centre not in best_rooms:
                    continue
                fixed_rooms = _list_distant_rooms(best_rooms, centre, margin)
                if rooms := self._search.find_partition(
                    self._get_room_cost, WINDOW_BEAM_WIDTH, fixed_rooms
                ):
                    board = self._create_board(rooms)
                    if (cost := compute_edit_cost(self.board, board, rooms)) <= best_cost:
                        best_rooms, best_cost = rooms, cost
                        yield board

    def replace_clue(self, answer: list[Room], room: Room, margin: int) -> Board | None:
        """Repartition `answer` within `margin` cells of `room`, so that its clue changes."""
        (clue_cell,) = self._list_clue_cells(room)
        rooms = self._search.find_partition(
            partial(self._get_replacement_cost, clue_cell),
            WINDOW_BEAM_WIDTH,
            _list_distant_rooms(answer, room, margin),
        )
        return self._create_board(rooms) if rooms else None

    def _estimate_probabilities(self) -> dict[Room, float]:
        """Estimate how likely each candidate is to be a room, by iterative proportional fitting.

        Each sweep scales the candidates that cover each cell so that they total 1. Unlike
        deduction, this continues past a contradiction. It keeps a narrow beam on the right path.
        """
        rooms = self._search.candidate_rooms
        self.step_counter.add_steps(
            STEPS_PER_SCALING * SWEEP_COUNT * sum(room.area for room in rooms)
        )
        covering: list[list[int]] = [[] for _ in self.board.cells]
        for index, room in enumerate(rooms):
            for cell in self.board.iter_cells(room):
                covering[cell].append(index)
        weights = [1.0] * len(rooms)
        for _ in range(SWEEP_COUNT):
            for indexes in covering:
                total = MIN_TOTAL + sum(weights[index] for index in indexes)
                for index in indexes:
                    weights[index] /= total
        return dict(zip(rooms, weights, strict=True))

    def _get_replacement_cost(self, replaced_cell: int, room: Room, clue_cells: list[int]) -> float:
        if replaced_cell in clue_cells and room.area == self.board.cells[replaced_cell]:
            return inf
        return self._get_room_cost(room, clue_cells)

    def _get_room_cost(self, room: Room, clue_cells: list[int]) -> float:
        if self.keeps_clue_cells and len(clue_cells) != 1:
            return inf
        has_match = any(matches_clue(room, self.board.cells[cell]) for cell in clue_cells)
        if has_match and len(clue_cells) == 1:
            return 0
        if clue_cells:
            cost = len(clue_cells) - 1 + (0 if has_match else VALUE_COST)
        else:
            cost = MOVE_TARGET_COST if self._has_equal_clue_nearby(room) else COUNT_COST
        if room.area == 1:
            cost += NEW_ONE_COST
        return cost + MAX_NOISE * self.random.random()

    def _has_equal_clue_nearby(self, room: Room) -> bool:
        return any(
            _are_near(room, Room(*divmod(cell, self.board.width), 1, 1), MOVE_DISTANCE)
            for cell in self._cells_by_clue.get(room.area, ())
        )

    def _is_wrong_room(self, room: Room) -> bool:
        return self._get_room_cost(room, self._list_clue_cells(room)) > 0

    def _list_clue_cells(self, room: Room) -> list[int]:
        return [cell for cell in self.board.iter_cells(room) if self.board.cells[cell]]

    def _create_board(self, rooms: list[Room]) -> Board:
        """Return the board with one correct clue in each of `rooms`, in an old cell if possible."""
        old_cells = self.board.cells
        cells = [EMPTY] * len(old_cells)
        for room in rooms:
            cell = max(self.board.iter_cells(room), key=partial(self._rank_clue_cell, room))
            cells[cell] = old_cells[cell] if matches_clue(room, old_cells[cell]) else room.area
        return Board(self.board.width, self.board.height, tuple(cells))

    def _rank_clue_cell(self, room: Room, cell: int) -> tuple[bool, bool, bool]:
        """Rank a correct clue first, then any clue, then a cell that is opposite a clue."""
        cells = self.board.cells
        return matches_clue(room, cells[cell]), cells[cell] != EMPTY, cells[-1 - cell] != EMPTY


def _list_distant_rooms(rooms: list[Room], centre: Room, margin: int) -> list[Room]:
    return [room for room in rooms if not _are_near(room, centre, margin)]


def _are_near(first: Room, second: Room, margin: int) -> bool:
    """Return whether the rooms overlap after one of them grows by `margin` on every side."""
    return (
        -first.height - margin < first.top - second.top < second.height + margin
        and -first.width - margin < first.left - second.left < second.width + margin
    )
