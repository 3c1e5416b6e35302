"""Hashes of boards, patterns and answers that are invariant under rotation and reflection.

Each cell has a random key, and the hash of a set of cells is the sum of their keys. The sum is
computed under each transform of the board, and the fingerprint is the minimum.
"""

from collections.abc import Sequence
from functools import cache
from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64

from .symmetry import SYMMETRY_GROUPS, get_cell_permutation

Rooms = Sequence[tuple[int, int, int, int]]  # top, left, height and width

KEY_LIMIT: Final = 2**48  # so that the sum over the largest board fits in an i64


@final
class Fingerprinter:
    def __init__(self, width: int, height: int) -> None:
        random = Random(min(width, height) << 16 | max(width, height))
        keys = [random.randrange(KEY_LIMIT) for _ in range(width * height)]
        # A non-square board is hashed only in the transforms that make it wider than it is tall.
        permutations = [
            get_cell_permutation(transform, width, height)
            for transform in SYMMETRY_GROUPS["eightfold"]
            if width == height or transform.transposes == (height > width)
        ]
        self.width: i64 = width
        self.keys_by_transform = vec[vec[i64]](
            [vec[i64]([keys[cell] for cell in permutation]) for permutation in permutations]
        )

    def hash_board(self, cells: tuple[int, ...]) -> int:
        return self._compute_min_sum(vec[i64](cells), False)

    def hash_pattern(self, cells: tuple[int, ...]) -> int:
        return self._compute_min_sum(vec[i64](cells), True)

    def hash_answer(self, rooms: Rooms) -> int:
        return min(self._hash_each_transform(rooms))

    def is_symmetric(self, rooms: Rooms) -> bool:
        """Return whether two transforms of the answer `rooms` are equal."""
        return len(set(self._hash_each_transform(rooms))) < len(self.keys_by_transform)

    def _hash_each_transform(self, rooms: Rooms) -> list[int]:
        """Hash each room by its four corner keys, mixed so that rooms cannot exchange corners."""
        sums = vec[i64]([0] * len(self.keys_by_transform))
        for top, left, height, width in rooms:
            top_left: i64 = top * self.width + left
            right_offset: i64 = width - 1
            bottom_left: i64 = top_left + (height - 1) * self.width
            for transform in range(len(self.keys_by_transform)):
                keys = self.keys_by_transform[transform]
                corner_sum = (
                    keys[top_left]
                    + keys[top_left + right_offset]
                    + keys[bottom_left]
                    + keys[bottom_left + right_offset]
                )
                sums[transform] += corner_sum ^ corner_sum >> 17
        return list(sums)

    def _compute_min_sum(self, cells: vec[i64], ignore_values: bool) -> i64:
        """Weight each clue cell's key by its clue, or by 1 if `ignore_values` is true."""
        clue_cells = vec[i64](capacity=len(cells))
        for cell in range(len(cells)):
            if cells[cell]:
                clue_cells = append(clue_cells, cell)
        min_sum: i64 = 2**62
        for keys in self.keys_by_transform:
            total: i64 = 0
            for clue_cell in clue_cells:
                total += keys[clue_cell] if ignore_values else cells[clue_cell] * keys[clue_cell]
            min_sum = min(min_sum, total)
        return min_sum


@cache
def get_fingerprinter(width: int, height: int) -> Fingerprinter:
    return Fingerprinter(width, height)
