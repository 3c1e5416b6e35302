"""Generate symmetric patterns of clue cells, before any clue has a value.

A PatternGenerator draws random parameters from the tables in `motifs`: a symmetry, a motif, a
minimum distance between stamps and optionally a figure. Each pattern that it then generates is a
different arrangement with those parameters.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt
from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from ..step_counter import StepCounter
from ..symmetry import contains_subgroup, supports_size
from . import motifs
from .motifs import Metric, Motif
from .stamps import DIAGONAL_DISTANCE, SEPARATE_DISTANCE, PatternBuilder, Stamp, get_stamp
from .tiling import SymmetryTable, get_symmetry_table

# A lattice whose mean area is at least this fraction of the target is used in full.
FULL_LATTICE_RATIO: Final = 0.8
STEPS_PER_PATTERN: Final = 4_000
# A cell at this distance from every clue receives one. Sparse patterns use a larger value.
MIN_VOID_DISTANCE: Final = 8


@final
class PatternGenerator:
    def __init__(
        self, width: int, height: int, symmetry: str, mean_area: float, random: Random
    ) -> None:
        self.random = random
        self.symmetry_table: SymmetryTable = choose_item(
            _list_symmetry_tables(width, height, symmetry), random
        )
        all_motifs, free_motifs = _list_motifs(mean_area, width, height)
        self.motif: Motif = choose_item(all_motifs, random)
        self.is_lattice = self.motif.column_period > 0
        is_full_lattice = _get_lattice_area(self.motif) >= FULL_LATTICE_RATIO * mean_area
        target_count = width * height / mean_area
        self.clue_count: i64 = width * height if is_full_lattice else round(target_count)
        min_fraction = FULL_LATTICE_RATIO if is_full_lattice else 0.9
        self.min_clue_count: i64 = round(target_count * min_fraction)
        is_separate = random.random() < motifs.SEPARATE_PROBABILITY
        self.min_distance: i64 = SEPARATE_DISTANCE if is_separate else DIAGONAL_DISTANCE
        self.motif_fraction: float = choose_item(MOTIF_FRACTIONS, random)
        self.has_figure = not self.is_lattice and random.random() < motifs.FIGURE_PROBABILITY
        self.second_motif = self.motif
        if random.random() < motifs.SECOND_MOTIF_PROBABILITY:
            self.second_motif = choose_item(free_motifs, random)
        self.void_distance: i64 = max(MIN_VOID_DISTANCE, round(1.5 * mean_area))

    def generate_pattern(self, step_counter: StepCounter) -> vec[i64]:
        """Return the clue cells of a new random pattern."""
        table = self.symmetry_table
        step_counter.add_steps(STEPS_PER_PATTERN + 10 * table.cell_count)
        builder = PatternBuilder(table, self.random, step_counter)
        single: Stamp = get_stamp(motifs.SINGLE_CLUE, 0, table)
        if self.has_figure:
            self._draw_figure(builder, single)
        stamp = self._orient_motif(self.motif)
        if self.is_lattice:
            anchors = stamp.choose_lattice(self.random)
            builder.add_stamps(stamp, stamp, anchors, DIAGONAL_DISTANCE, self.clue_count)
        else:
            second_stamp = self._orient_motif(self.second_motif)
            count: i64 = round(self.motif_fraction * float(self.clue_count))
            builder.add_stamps(stamp, second_stamp, table.all_cells, self.min_distance, count)
        # Single clues fill the gaps, and touch other clues only to reach `min_clue_count`.
        count = self.min_clue_count if self.is_lattice else self.clue_count
        anchors = table.orbit_representatives
        builder.add_stamps(single, single, anchors, self.void_distance, table.cell_count)
        builder.add_stamps(single, single, anchors, SEPARATE_DISTANCE, count)
        builder.add_stamps(single, single, anchors, DIAGONAL_DISTANCE, self.min_clue_count)
        return builder.list_clue_cells()

    def choose_theme(self, mean_area: float) -> tuple[int, ...]:
        """Return the preferred areas for a pattern with `mean_area`, or () for no preference."""
        is_regular = self.is_lattice or self.motif_fraction == 1
        probability = motifs.REGULAR_THEME_PROBABILITY if is_regular else motifs.THEME_PROBABILITY
        themes = _list_themes(mean_area)
        return (
            choose_item(themes, self.random)
            if themes and self.random.random() < probability
            else ()
        )

    def is_evenly_spread(self, clue_cells: vec[i64], is_strict: bool) -> bool:
        """Return whether the edge has a typical density and, if `is_strict`, few clues touch."""
        table = self.symmetry_table
        edge_cell_count = table.cell_count - (table.width - 2) * (table.height - 2)
        edge_clue_count: i64 = 0
        adjacent_count: i64 = 0
        for cell in clue_cells:
            edge_clue_count += table.is_on_edge[cell]
            if is_strict:
                adjacent_count += cell + 1 in clue_cells or cell + table.width in clue_cells
        density = float(edge_clue_count * table.cell_count) / float(
            len(clue_cells) * edge_cell_count
        )
        if not is_strict:
            return 0.3 < density < 1.9
        return 0.6 < density < 1.5 and 4 * adjacent_count <= len(clue_cells)

    def _orient_motif(self, motif: Motif) -> Stamp:
        return get_stamp(motif, self.random.randrange(4), self.symmetry_table)

    def _draw_figure(self, builder: PatternBuilder, single: Stamp) -> None:
        """Add a figure, whose diagonal lines are solid and whose straight lines are dotted."""
        width, height = self.symmetry_table.width, self.symmetry_table.height
        metric: Metric
        if self.random.randrange(3):
            metric = choose_item(OUTLINES, self.random)
            value = (0.2 + 0.3 * self.random.random()) * float(min(width, height))
        else:
            metric = choose_item(CROSSES, self.random)
            value = 0.25 + float(self.random.randrange(2))
        for cell in self.symmetry_table.orbit_representatives:
            row_offset = abs(float(cell // width) - float(height - 1) / 2)
            column_offset = abs(float(cell % width) - float(width - 1) / 2)
            is_on_figure = abs(metric(row_offset, column_offset) - value) < 0.5
            if is_on_figure and builder.measure_clearance(single, cell) >= DIAGONAL_DISTANCE:
                builder.add_stamp(single, cell)


def expand_weights[T](weights: Mapping[T, int]) -> list[T]:
    """Return a list in which each key occurs as many times as its weight."""
    return [key for key, weight in weights.items() for _ in range(weight)]


def choose_item[T](items: list[T], random: Random) -> T:
    return items[random.randrange(len(items))]


MEAN_AREAS: Final = expand_weights(motifs.MEAN_AREAS)
LARGE_MEAN_AREAS: Final = [area for area in MEAN_AREAS if area >= motifs.MIN_LARGE_MEAN_AREA]
MOTIF_FRACTIONS: Final = expand_weights(motifs.MOTIF_FRACTIONS)
OUTLINES: Final = expand_weights(motifs.OUTLINES)
CROSSES: Final = expand_weights(motifs.CROSSES)


def compute_mean_area(cell_count: int, areas: tuple[int, ...], sparseness: float) -> float:
    """Map `sparseness`, from 0 to 1, to a mean room area. Small boards get smaller rooms."""
    if areas:
        area_range = min(areas[-1], 3 * areas[0] + 3) - areas[0]
        return round(areas[0] + area_range * 0.6 * sparseness, 1)
    mean_areas = LARGE_MEAN_AREAS if cell_count >= motifs.LARGE_CELL_COUNT else MEAN_AREAS
    mean_area = mean_areas[int(sparseness * len(mean_areas))]
    return (
        mean_area if cell_count >= 100 else 3.9 + max(0.0, mean_area - 4.2) * sqrt(cell_count / 100)
    )


@lru_cache(maxsize=1024)
def _list_themes(mean_area: float) -> list[tuple[int, ...]]:
    return [
        theme
        for theme in expand_weights(motifs.THEMES)
        if 1.25 * theme[0] + 0.4 <= mean_area <= 0.78 * theme[-1]
    ]


@lru_cache(maxsize=64)
def _list_symmetry_tables(width: int, height: int, symmetry: str) -> list[SymmetryTable]:
    return [
        get_symmetry_table(width, height, name)
        for name in expand_weights(motifs.SYMMETRIES)
        if contains_subgroup(name, symmetry) and supports_size(name, width, height)
    ]


@lru_cache(maxsize=1024)
def _list_motifs(mean_area: float, width: int, height: int) -> tuple[list[Motif], list[Motif]]:
    """Return the suitable motifs, and those of them that have no lattice."""
    is_large = width * height >= motifs.LARGE_CELL_COUNT
    suitable: list[Motif] = []
    for motif, weight in motifs.MOTIFS.items():
        if _is_suitable(motif, mean_area, max(width, height)):
            is_favoured = motif.has_touching_clues != is_large
            suitable += [motif] * weight * (motifs.FAVOURED_MOTIF_FACTOR if is_favoured else 1)
    return suitable, [motif for motif in suitable if not motif.column_period]


def _is_suitable(motif: Motif, mean_area: float, side: int) -> bool:
    """A lattice must be dense enough, and only a lattice of single clues may be thinned."""
    if not motif.column_period:
        return 2 * len(motif.drawing.split("/")[0]) <= side + 4
    area = _get_lattice_area(motif)
    can_be_thinned = motif.drawing == "#" and area <= 4
    return area <= mean_area / FULL_LATTICE_RATIO and (
        can_be_thinned or area >= FULL_LATTICE_RATIO * mean_area
    )


def _get_lattice_area(motif: Motif) -> float:
    """Return the mean room area of the motif's full lattice, or 0 if it has no lattice."""
    return motif.column_period * motif.row_period / motif.drawing.count("#")
