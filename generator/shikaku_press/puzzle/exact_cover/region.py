"""The state of the exact-cover search: uncovered cells, and the candidates that remain.

Candidates are counted per cell with difference arrays, in O(1) each whatever their area. This
matters on sparse boards, where a "?" has up to a million candidates and most are large.
"""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from ..board import Board, has_valid_total
from .rectangles import Rectangle, list_rectangles


@final
@mypyc_attr(acyclic=True)
class PaddedGrid:
    """Row-major indexes with a one-cell border, so that every board cell has eight neighbours.

    A vertex of the grid has the index of the cell below it and to its right.
    """

    def __init__(self, width: i64, height: i64) -> None:
        self.stride = width + 2
        self.size = self.stride * (height + 2)
        self._zeros = vec[i64]([0] * self.size)

    def get_index(self, row: i64, column: i64) -> i64:
        return (row + 1) * self.stride + column + 1

    def get_coordinates(self, cell: i64) -> tuple[i64, i64]:
        return cell // self.stride - 1, cell % self.stride - 1

    def create_zeros(self) -> vec[i64]:
        return self._zeros[:]


@final
@mypyc_attr(acyclic=True)
class DifferenceArray:
    """Sums an amount over each rectangle's cells, by two-dimensional prefix sums.

    The amount is added at the top-left and bottom-right vertices, and subtracted at the other two.
    """

    def __init__(self, grid: PaddedGrid) -> None:
        self.grid: Final = grid
        self.positive: Final = grid.create_zeros()
        self.negative: Final = grid.create_zeros()

    def add_rectangle(self, top: i64, left: i64, bottom: i64, right: i64, amount: i64) -> None:
        self.positive[self.grid.get_index(top, left)] += amount
        self.negative[self.grid.get_index(top, right)] += amount
        self.negative[self.grid.get_index(bottom, left)] += amount
        self.positive[self.grid.get_index(bottom, right)] += amount

    def compute_totals(self, cells: vec[i64]) -> vec[i64]:
        """Return the sum at each cell. `cells` must be sorted and include every rectangle."""
        totals = self.grid.create_zeros()
        for cell in cells:
            above = cell - self.grid.stride
            prefix_sum = totals[cell - 1] + totals[above] - totals[above - 1]
            totals[cell] = prefix_sum + self.positive[cell] - self.negative[cell]
        return totals


def create_board_region(board: Board) -> Region:
    width: i64 = board.width
    height: i64 = board.height
    grid = PaddedGrid(width, height)
    board_cells = vec[i64](board.cells)
    clues = grid.create_zeros()
    cells = vec[i64](capacity=len(board_cells))
    for row in range(height):
        for column in range(width):
            cells = append(cells, grid.get_index(row, column))
            clues[grid.get_index(row, column)] = board_cells[row * width + column]
    return Region(grid, clues, grid.create_zeros(), cells, list_rectangles(board))


@final
@mypyc_attr(acyclic=True)
class Region:
    """Uncovered cells. All regions of a board share `grid`, `clues` and `failure_counts`."""

    def __init__(
        self,
        grid: PaddedGrid,
        clues: vec[i64],
        failure_counts: vec[i64],
        cells: vec[i64],
        candidates: list[Rectangle],
    ) -> None:
        self.grid: Final = grid
        self.clues = clues
        self.failure_counts = failure_counts  # contradictions so far at each cell
        self.cells = cells
        self.candidates = candidates
        self.placed_rooms: list[Rectangle] = []

    def estimate_steps(self) -> i64:
        """Return the approximate number of steps in one pass over the region."""
        return self.grid.size + 10 * len(self.cells) + 30 * len(self.candidates)

    def has_valid_total(self) -> bool:
        return has_valid_total([self.clues[cell] for cell in self.cells])

    def propagate_once(self) -> bool:
        """Place forced candidates and remove impossible ones. Return False on a contradiction."""
        corners = DifferenceArray(self.grid)
        indexes = DifferenceArray(self.grid)
        for index in range(i64(len(self.candidates))):
            candidate = self.candidates[index]
            corners.add_rectangle(
                candidate.top, candidate.left, candidate.bottom, candidate.right, 1
            )
            indexes.add_rectangle(
                candidate.top, candidate.left, candidate.bottom, candidate.right, index
            )
        candidate_counts = corners.compute_totals(self.cells)
        # Where a cell has one candidate, the sum is that candidate's index.
        index_sums = indexes.compute_totals(self.cells)
        forced: list[Rectangle] = []
        covered = self.grid.create_zeros()
        for cell in self.cells:
            if covered[cell] or candidate_counts[cell] > 1:
                continue
            if not candidate_counts[cell] or not self._mark_cells(
                self.candidates[index_sums[cell]], covered
            ):
                self.failure_counts[cell] += 1
                return False
            forced.append(self.candidates[index_sums[cell]])
        self.candidates = [
            candidate
            for candidate in self.candidates
            if self._can_meet_corners(candidate, corners, candidate_counts)
        ]
        self._place_rooms(forced, covered)
        return True

    def with_room(self, candidate: Rectangle) -> Region:
        """Return a copy of the region in which `candidate` is placed."""
        region = self._create_subregion(self.cells, self.candidates)
        covered = self.grid.create_zeros()
        region._mark_cells(candidate, covered)
        region._place_rooms([candidate], covered)
        return region

    def list_branch_candidates(self) -> list[Rectangle]:
        """Return the candidates of the cell with the fewest per failure, largest first."""
        candidate_counts = self._count_candidates(0, 0)
        best_cell = self.cells[0]
        for cell in self.cells:
            if candidate_counts[cell] * (1 + self.failure_counts[best_cell]) < candidate_counts[
                best_cell
            ] * (1 + self.failure_counts[cell]):
                best_cell = cell
        row, column = self.grid.get_coordinates(best_cell)
        choices = [
            candidate for candidate in self.candidates if candidate.contains_cell(row, column)
        ]
        return sorted(choices, key=Rectangle.get_area, reverse=True)

    def split_components(self) -> list[Region]:
        """Return the connected components under the candidates, smallest first."""
        joins_right = self._count_candidates(1, 0)
        joins_below = self._count_candidates(0, 1)
        labels = self.grid.create_zeros()  # each cell's component, numbered from 1
        parts: list[Region] = []
        for cell in self.cells:
            if not labels[cell]:
                parts.append(self._create_subregion(vec[i64](), []))
                self._fill_component(cell, len(parts), labels, joins_right, joins_below)
            part = parts[labels[cell] - 1]
            part.cells = append(part.cells, cell)
        for candidate in self.candidates:
            parts[labels[self.grid.get_index(candidate.top, candidate.left)] - 1].candidates.append(
                candidate
            )
        return sorted(parts, key=Region.estimate_steps)

    def _create_subregion(self, cells: vec[i64], candidates: list[Rectangle]) -> Region:
        return Region(self.grid, self.clues, self.failure_counts, cells, candidates)

    def _count_candidates(self, column_offset: i64, row_offset: i64) -> vec[i64]:
        """Count, for each cell, the candidates that cover both it and the cell at this offset."""
        differences = DifferenceArray(self.grid)
        for candidate in self.candidates:
            differences.add_rectangle(
                candidate.top,
                candidate.left,
                candidate.bottom - row_offset,
                candidate.right - column_offset,
                1,
            )
        return differences.compute_totals(self.cells)

    def _can_meet_corners(
        self, candidate: Rectangle, corners: DifferenceArray, candidate_counts: vec[i64]
    ) -> bool:
        """Return whether all four corners of `candidate` can be matched.

        In an answer, each corner of a room meets the mirrored corner of an adjacent room, unless
        the region's outline has the same corner at that vertex.
        """
        top_left = self.grid.get_index(candidate.top, candidate.left)
        top_right = self.grid.get_index(candidate.top, candidate.right)
        bottom_left = self.grid.get_index(candidate.bottom, candidate.left)
        bottom_right = self.grid.get_index(candidate.bottom, candidate.right)
        return (
            (
                corners.negative[top_left] > 0
                or self._get_outline_corner(top_left, candidate_counts) > 0
            )
            and (
                corners.positive[top_right] > 0
                or self._get_outline_corner(top_right, candidate_counts) < 0
            )
            and (
                corners.positive[bottom_left] > 0
                or self._get_outline_corner(bottom_left, candidate_counts) < 0
            )
            and (
                corners.negative[bottom_right] > 0
                or self._get_outline_corner(bottom_right, candidate_counts) > 0
            )
        )

    def _get_outline_corner(self, point: i64, candidate_counts: vec[i64]) -> i64:
        """Return the sign, as in DifferenceArray, of the outline's corner at `point`, or 0."""
        above = point - self.grid.stride
        main_diagonal = min(candidate_counts[above - 1], 1) + min(candidate_counts[point], 1)
        anti_diagonal = min(candidate_counts[point - 1], 1) + min(candidate_counts[above], 1)
        return main_diagonal - anti_diagonal

    def _mark_cells(self, room: Rectangle, covered: vec[i64]) -> bool:
        """Mark the cells of `room` in `covered`. Return False if one was already marked."""
        for row in range(room.top, room.bottom):
            for cell in range(
                self.grid.get_index(row, room.left), self.grid.get_index(row, room.right)
            ):
                if covered[cell]:
                    return False
                covered[cell] = 1
        return True

    def _place_rooms(self, rooms: list[Rectangle], covered: vec[i64]) -> None:
        if rooms:
            self.placed_rooms += rooms
            self.cells = vec[i64]([cell for cell in self.cells if not covered[cell]])
            self.candidates = [
                candidate for candidate in self.candidates if not candidate.overlaps_any(rooms)
            ]

    def _fill_component(
        self,
        start_cell: i64,
        label: i64,
        labels: vec[i64],
        joins_right: vec[i64],
        joins_below: vec[i64],
    ) -> None:
        """Assign `label` to every cell connected to `start_cell`, by flood fill."""
        stride = self.grid.stride
        stack = vec[i64]([start_cell])
        while len(stack):
            stack, cell = pop(stack)
            if labels[cell]:
                continue
            labels[cell] = label
            if joins_right[cell]:
                stack = append(stack, cell + 1)
            if joins_right[cell - 1]:
                stack = append(stack, cell - 1)
            if joins_below[cell]:
                stack = append(stack, cell + stride)
            if joins_below[cell - stride]:
                stack = append(stack, cell - stride)
