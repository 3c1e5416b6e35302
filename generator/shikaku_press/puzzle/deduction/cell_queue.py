"""The work queue of the deduction solver."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..rectangle import Rectangle, unpack_rectangle


@final
@mypyc_attr(acyclic=True)
class CellQueue:
    """A first-in, first-out queue that holds each cell at most once.

    It is a ring buffer with an unused slot, so the back equals the front only when it is empty.
    """

    def __init__(self, cell_count: i64, capacity: i64) -> None:
        self._buffer: Final = vec[i64]([0] * (capacity + 1))
        self._is_queued: Final = vec[bool]([False] * cell_count)
        self._front: i64 = 0
        self._back: i64 = 0

    def has_cells(self) -> bool:
        return self._front != self._back

    def push_cell(self, cell: i64) -> None:
        if not self._is_queued[cell]:
            self._is_queued[cell] = True
            self._buffer[self._back] = cell
            self._back = self._back + 1 if self._back + 1 < len(self._buffer) else i64(0)

    def push_rectangle(self, rectangle: Rectangle, board_width: i64) -> None:
        top, left, bottom, right = unpack_rectangle(rectangle)
        for row in range(top, bottom):
            for cell in range(row * board_width + left, row * board_width + right):
                self.push_cell(cell)

    def pop_cell(self) -> i64:
        cell = self._buffer[self._front]
        self._is_queued[cell] = False
        self._front = self._front + 1 if self._front + 1 < len(self._buffer) else i64(0)
        return cell

    def clear_cells(self) -> None:
        while self.has_cells():
            self.pop_cell()
