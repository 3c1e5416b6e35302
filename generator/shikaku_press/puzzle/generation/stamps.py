"""Build a pattern of clue cells by adding stamps and their symmetric images where it is emptiest.

Distances are squared: 1 is adjacent, 2 is diagonally adjacent and 4 leaves one cell between.
"""

from functools import lru_cache
from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ..step_counter import StepCounter
from .motifs import Motif
from .tiling import SymmetryTable

DIAGONAL_DISTANCE: Final = 2
SEPARATE_DISTANCE: Final = 4
MAX_OFFSET: Final = 3  # in rows or columns; more distant clues are ignored
MAX_DISTANCE: Final = (MAX_OFFSET + 1) ** 2
MAX_SAMPLE_SIZE: Final = 10  # anchors compared for each stamp
LATTICE_OFFSET_ATTEMPTS: Final = 6  # the most symmetric offset is used
UNKNOWN: Final = -1


@final
class Stamp:
    """A motif in one orientation, on one symmetry table. Its anchor is its middle clue."""

    def __init__(
        self, motif: Motif, is_mirrored: bool, is_transposed: bool, symmetry_table: SymmetryTable
    ) -> None:
        self._motif = motif
        self._is_mirrored = is_mirrored
        self._is_transposed = is_transposed
        self._symmetry_table: Final = symmetry_table
        points = [
            (row, -column if is_mirrored else column)
            for row, line in enumerate(motif.drawing.split("/"))
            for column, character in enumerate(line)
            if character == "#"
        ]
        if is_transposed:
            points = [(column, row) for row, column in points]
        anchor_row, anchor_column = points[len(points) // 2]
        rows = [row - anchor_row for row, _ in points]
        columns = [column - anchor_column for _, column in points]
        width, height = int(symmetry_table.width), int(symmetry_table.height)
        # The stamp's cells, relative to the anchor.
        self.offsets: Final = vec[i64](
            [row * width + column for row, column in zip(rows, columns, strict=True)]
        )
        # The anchors at which the whole stamp is on the board.
        self.fits: Final = vec[bool]([False] * symmetry_table.cell_count)
        for anchor_row in range(-min(rows), height - max(rows)):
            for anchor_column in range(-min(columns), width - max(columns)):
                self.fits[anchor_row * width + anchor_column] = True
        self._image_distances: Final = vec[i64]([UNKNOWN] * symmetry_table.cell_count)
        self._lattices: dict[int, tuple[int, vec[i64]]] = {}

    def get_image_distance(self, anchor: i64) -> i64:
        """Return the distance from the stamp at `anchor` to its own symmetric images."""
        if self._image_distances[anchor] == UNKNOWN:
            table = self._symmetry_table
            distance: i64 = MAX_DISTANCE
            for offset in self.offsets:
                for image in table.orbits[anchor + offset]:
                    if image - anchor not in self.offsets:
                        for other in self.offsets:
                            distance = min(distance, table.get_distance(anchor + other, image))
            self._image_distances[anchor] = distance
        return self._image_distances[anchor]

    def choose_lattice(self, random: Random) -> vec[i64]:
        """Return the anchors of the motif's lattice, at the most symmetric of a few offsets."""
        best_score, best_anchors = -1, vec[i64]()
        for _ in range(LATTICE_OFFSET_ATTEMPTS):
            offset = random.randrange(self._motif.row_period * self._motif.column_period)
            if offset not in self._lattices:
                self._lattices[offset] = self._create_lattice(offset)
            score, anchors = self._lattices[offset]
            if score > best_score:
                best_score, best_anchors = score, anchors
        return best_anchors

    def _create_lattice(self, offset: i64) -> tuple[int, vec[i64]]:
        """Return a lattice's symmetry score, and its anchors that are first in their orbits."""
        table = self._symmetry_table
        row_period: i64 = self._motif.row_period
        column_period: i64 = self._motif.column_period
        shift: i64 = -self._motif.shift if self._is_mirrored else self._motif.shift
        anchors = vec[i64]()
        is_covered = vec[bool]([False] * table.cell_count)
        for cell in range(table.cell_count):
            row, column = cell // table.width, cell % table.width
            if self._is_transposed:
                row, column = column, row
            phase = (column - row // row_period * shift) % column_period
            if self.fits[cell] and row % row_period * column_period + phase == offset:
                for stamp_offset in self.offsets:
                    is_covered[cell + stamp_offset] = True
                if table.orbits[cell][0] == cell:
                    anchors = append(anchors, cell)
        score: i64 = 0
        for cell in range(table.cell_count):
            for image in table.orbits[cell]:
                score += is_covered[cell] and is_covered[image]
        return score, anchors


@lru_cache(maxsize=2048)
def get_stamp(motif: Motif, orientation: int, symmetry_table: SymmetryTable) -> Stamp:
    """Return a shared stamp, which caches its distances. `orientation` is from 0 to 3."""
    return Stamp(motif, orientation & 1 != 0, orientation & 2 != 0, symmetry_table)


@final
@mypyc_attr(acyclic=True)
class PatternBuilder:
    def __init__(
        self, symmetry_table: SymmetryTable, random: Random, step_counter: StepCounter
    ) -> None:
        self.symmetry_table: Final = symmetry_table
        self.random = random
        self.step_counter = step_counter
        self.clue_count: i64 = 0
        # For each cell, the distance to the nearest clue.
        self._clue_distances: Final = vec[i64]([MAX_DISTANCE] * symmetry_table.cell_count)
        # On a small board, a large sample would nearly always select the same anchor.
        orbit_count = symmetry_table.cell_count // symmetry_table.group_order
        self._sample_size = min(1 + orbit_count // 10, i64(MAX_SAMPLE_SIZE))
        self._edge_clearance: i64 = 3 + random.randrange(8)

    def list_clue_cells(self) -> vec[i64]:
        distances = self._clue_distances
        return vec[i64]([cell for cell in range(len(distances)) if not distances[cell]])

    def add_stamps(
        self, first: Stamp, second: Stamp, anchors: vec[i64], min_distance: i64, target_count: i64
    ) -> None:
        """Add either stamp at `anchors` until there are about `target_count` clues or none fits."""
        open_anchors, open_count = anchors[:], len(anchors)
        while open_count:
            stamp = first if first is second or self.random.randrange(2) else second
            added_count = len(stamp.offsets) * self.symmetry_table.group_order
            if self.clue_count + added_count // 2 > target_count:
                return
            best_anchor: i64 = 0
            best_clearance: i64 = 0
            sample_count: i64 = 0
            while open_count and sample_count < self._sample_size:
                index = self.random.randrange(open_count)
                anchor = open_anchors[index]
                clearance = self.measure_clearance(stamp, anchor)
                if clearance >= min_distance:
                    clearance = min(clearance, stamp.get_image_distance(anchor))
                if clearance < min_distance:
                    open_count -= 1
                    open_anchors[index] = open_anchors[open_count]
                    continue
                sample_count += 1
                if clearance > best_clearance:
                    best_anchor, best_clearance = anchor, clearance
            if sample_count:
                self.add_stamp(stamp, best_anchor)

    def add_stamp(self, stamp: Stamp, anchor: i64) -> None:
        for offset in stamp.offsets:
            for image in self.symmetry_table.orbits[anchor + offset]:
                self._add_clue(image)

    def measure_clearance(self, stamp: Stamp, anchor: i64) -> i64:
        """Return the distance from the stamp at `anchor` to the nearest clue, or 0 off the board.

        An edge cell has neighbours on one side only, so its clearance is capped.
        """
        self.step_counter.step_count += 10
        if not stamp.fits[anchor]:
            return 0
        clearance: i64 = MAX_DISTANCE
        for offset in stamp.offsets:
            cell = anchor + offset
            clearance = min(clearance, self._clue_distances[cell])
            if self.symmetry_table.is_on_edge[cell]:
                clearance = min(clearance, self._edge_clearance)
        return clearance

    def _add_clue(self, cell: i64) -> None:
        width, height = self.symmetry_table.width, self.symmetry_table.height
        row, column, distances = cell // width, cell % width, self._clue_distances
        self.clue_count += distances[cell] != 0
        left, right = max(column - MAX_OFFSET, 0), min(column + MAX_OFFSET + 1, width)
        for other_row in range(max(row - MAX_OFFSET, 0), min(row + MAX_OFFSET + 1, height)):
            row_distance = (other_row - row) * (other_row - row)
            for other_column in range(left, right):
                distance = row_distance + (other_column - column) * (other_column - column)
                other = other_row * width + other_column
                distances[other] = min(distances[other], distance)
