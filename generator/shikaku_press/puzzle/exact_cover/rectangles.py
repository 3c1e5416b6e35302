"""The proof's own enumeration of candidates.

`deduction.candidates` has a second enumeration, by a different method. The duplication is
deliberate: a rectangle that one of them omits cannot hide a second answer from both.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..board import ANY, Board, Room


@final
@mypyc_attr(acyclic=True)
class Rectangle:
    """A rectangle of cells. `bottom` and `right` are exclusive."""

    def __init__(self, top: i64, left: i64, bottom: i64, right: i64) -> None:
        self.top = top
        self.left = left
        self.bottom = bottom
        self.right = right

    def get_area(self) -> i64:
        return (self.bottom - self.top) * (self.right - self.left)

    def contains_cell(self, row: i64, column: i64) -> bool:
        return self.top <= row < self.bottom and self.left <= column < self.right

    def overlaps_any(self, others: list[Rectangle]) -> bool:
        for other in others:
            rows = min(self.bottom, other.bottom) - max(self.top, other.top)
            columns = min(self.right, other.right) - max(self.left, other.left)
            if min(rows, columns) > 0:
                return True
        return False

    def to_room(self) -> Room:
        return Room(self.top, self.left, self.bottom - self.top, self.right - self.left)


def list_rectangles(board: Board) -> list[Rectangle]:
    """Return every placement of every shape that has a clue's area and contains only that clue."""
    clues = ClueCounts(board)
    candidates: list[Rectangle] = []
    for row in range(clues.height):
        for column in range(clues.width):
            clue = clues.cells[row * clues.width + column]
            if not clue:
                continue
            min_area, max_area = clues.get_area_range(clue)
            for height in range(1, min(max_area, clues.height) + 1):
                for width in range((min_area + height - 1) // height, max_area // height + 1):
                    if not clues.add_placements(row, column, height, width, candidates):
                        break  # if a shape has no placement, no wider shape has one
    return candidates


@final
@mypyc_attr(acyclic=True)
class ClueCounts:
    """Two-dimensional prefix sums of the clue cells, which count a rectangle's clues in O(1)."""

    def __init__(self, board: Board) -> None:
        self.width: i64 = board.width
        self.height: i64 = board.height
        self.cells = vec[i64](board.cells)
        self.any_count: i64 = 0  # the "?" clues
        self.unclaimed_area: i64 = len(self.cells)  # the area left for them by the numeric clues
        self.prefix_counts: Final = vec[i64]([0] * ((self.height + 1) * (self.width + 1)))
        for row in range(self.height):
            row_count: i64 = 0
            for column in range(self.width):
                clue = self.cells[row * self.width + column]
                row_count += 1 if clue else 0
                self.any_count += 1 if clue == ANY else 0
                self.unclaimed_area -= 0 if clue == ANY else clue
                count = self._get_prefix_count(row, column + 1) + row_count
                self.prefix_counts[(row + 1) * (self.width + 1) + column + 1] = count

    def get_area_range(self, clue: i64) -> tuple[i64, i64]:
        """Return the minimum and maximum area. A single "?" takes all of the unclaimed area."""
        if clue != ANY:
            return clue, clue
        max_area = self.unclaimed_area - (self.any_count - 1)
        return (max_area if self.any_count == 1 else 1), max_area

    def add_placements(
        self, row: i64, column: i64, height: i64, width: i64, rectangles: list[Rectangle]
    ) -> bool:
        """Append each placement of a shape that contains only this clue. Return False if none."""
        previous_count = len(rectangles)
        for top in range(max(0, row - height + 1), min(row, self.height - height) + 1):
            for left in range(max(0, column - width + 1), min(column, self.width - width) + 1):
                if self._count_clues(top, left, top + height, left + width) == 1:
                    rectangles.append(Rectangle(top, left, top + height, left + width))
        return len(rectangles) > previous_count

    def _count_clues(self, top: i64, left: i64, bottom: i64, right: i64) -> i64:
        right_count = self._get_prefix_count(bottom, right) - self._get_prefix_count(top, right)
        left_count = self._get_prefix_count(bottom, left) - self._get_prefix_count(top, left)
        return right_count - left_count

    def _get_prefix_count(self, row: i64, column: i64) -> i64:
        """Return the number of clues that are both above `row` and left of `column`."""
        return self.prefix_counts[row * (self.width + 1) + column]
