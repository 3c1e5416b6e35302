"""Room quality: shape weights for partitions, room costs for mutations, and board statistics."""

from functools import lru_cache
from math import inf, log
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..rectangle import Rectangle, get_area, is_strip, unpack_rectangle
from .factors import compute_product_weights
from .motifs import LARGE_CELL_COUNT

# The weight of each shape, in either orientation. Small rooms have low weights, because narrow gaps
# force enough of them. Areas with many shapes make the best clues.
SHAPE_WEIGHTS: Final = {
    (1, 2): 3, (1, 3): 14, (1, 4): 26, (1, 5): 14, (1, 6): 22, (1, 7): 8, (1, 8): 10, (1, 9): 4,
    (1, 10): 3, (2, 2): 70, (2, 3): 60, (2, 4): 46, (2, 5): 24, (2, 6): 20, (2, 7): 4, (2, 8): 4,
    (3, 3): 56, (3, 4): 30, (3, 5): 10, (3, 6): 5, (4, 4): 14, (4, 5): 4, (4, 6): 3,
}  # fmt: skip

MAX_TWO_FRACTION: Final = 0.2
MAX_DENSE_TWO_FRACTION: Final = 0.3  # for 100 cells or more, with a mean area under 5
MAX_EQUAL_OPPOSITE_FRACTION: Final = 0.35
MIN_ROOM_COUNT: Final = 4
MAX_PRODUCT_STRIP_FRACTION: Final = 0.25  # on a board with `factors`


@final
@mypyc_attr(acyclic=True)
class RoomStatistics:
    """Counts of a draft's rooms by type.

    A strip is one cell thick. `equal_opposite_count` counts the clues of a symmetric board that
    equal the clue in the opposite cell.
    """

    def __init__(self) -> None:
        self.room_count: i64 = 0
        self.one_count: i64 = 0
        self.two_count: i64 = 0
        self.strip_count: i64 = 0
        self.equal_opposite_count: i64 = 0

    def has_enough_rooms(self, cell_count: i64) -> bool:
        return cell_count < 16 or self.room_count >= MIN_ROOM_COUNT

    def has_few_strips(self) -> bool:
        return self._get_fraction(self.strip_count) <= MAX_PRODUCT_STRIP_FRACTION

    def has_varied_clues(self, cell_count: i64) -> bool:
        """Return whether there are few 2s and few clues that equal their opposite."""
        if cell_count < 25:  # a single 2 or equal pair would exceed the fractions
            return cell_count < 16 or (self.two_count <= 1 and self.equal_opposite_count <= 2)
        is_dense = cell_count >= 100 and cell_count < 5 * self.room_count
        max_two_fraction = MAX_DENSE_TWO_FRACTION if is_dense else MAX_TWO_FRACTION
        return (
            self._get_fraction(self.two_count) <= max_two_fraction
            and self._get_fraction(self.equal_opposite_count) <= MAX_EQUAL_OPPOSITE_FRACTION
        )

    def has_typical_density(self, width: i64, height: i64) -> bool:
        """Return whether the mean area and the fraction of strips are in their usual ranges."""
        cell_count = width * height
        mean_area = float(cell_count) / float(self.room_count)
        if cell_count < 25:
            return True
        if min(width, height) >= 6 and not 0.25 <= self._get_fraction(self.strip_count) <= 0.75:
            return False
        return 5 <= mean_area <= 7.2 if cell_count >= 100 else mean_area <= 6.3

    def _get_fraction(self, room_count: i64) -> float:
        return float(room_count) / float(self.room_count)


def compute_shape_weights(
    board_width: int, board_height: int, areas: tuple[int, ...], factors: tuple[int, ...]
) -> dict[tuple[int, int], int]:
    """Return the weight of each (height, width). Without restrictions, use SHAPE_WEIGHTS."""
    if factors:
        return compute_product_weights(board_width, board_height, factors, areas)
    weights = {}
    for area in areas:
        shapes = list_shapes(area, board_width, board_height)
        for shape in shapes:
            weights[shape] = 1 + 12 * area * min(*shape, 2) // len(shapes)
    if not areas:
        max_area = max(8, board_width + board_height - 2)
        for (short_side, long_side), weight in SHAPE_WEIGHTS.items():
            for height, width in ((short_side, long_side), (long_side, short_side)):
                if height <= board_height and width <= board_width and height * width <= max_area:
                    weights[height, width] = weight
    return weights


def list_shapes(area: int, board_width: int, board_height: int) -> list[tuple[int, int]]:
    """Return each (height, width) of `area` cells that fits on the board."""
    heights = range(1, board_height + 1)
    return [
        (height, area // height)
        for height in heights
        if area % height == 0 and area // height <= board_width
    ]


# Areas with many shapes make the best clues. Other areas cost DEFAULT_AREA_COST.
AREA_COSTS: Final = {
    2: 0.6, 3: 0.4, 4: 0.0, 5: 1.0, 6: 0.0, 7: 1.6, 8: 0.3, 9: 0.4, 10: 0.6, 12: 0.3, 14: 1.4,
    15: 0.7, 16: 0.6, 18: 0.7, 20: 0.7, 21: 1.4, 24: 0.7, 25: 1.0, 28: 1.2, 30: 1.0, 36: 1.0,
}  # fmt: skip
DEFAULT_AREA_COST: Final = 2.5
OVERSIZE_COST: Final = 3.5  # per doubling beyond twice the mean area
LONG_STRIP_COST: Final = 0.3  # per cell beyond the fifth
PRODUCT_STRIP_COST: Final = 3.0
OFF_THEME_COST: Final = 5.0
# Boards in this range tend to exceed the limit on 2s, so a 2 costs more. Denser ones need many 2s.
MIN_DENSE_MEAN_AREA: Final = 3.1
MAX_DENSE_MEAN_AREA: Final = 4.6
DENSE_TWO_COST: Final = 2.0  # per unit of mean area
# Setters use fewer odd clues and fewer 2s on large boards.
LARGE_BOARD_ODD_COST: Final = 1.3
LARGE_BOARD_TWO_COST: Final = 0.6
AREA_ONE_COST: Final = 1000.0  # exceeds any saving, so that mutations never add a room of area 1


@final
@mypyc_attr(acyclic=True)
class RoomCosts:
    """The cost of each room. Adding 1 to a cost makes the room about a third as likely.

    `theme` is a preference. `areas`, factors and given clues are constraints: other rooms cost
    `inf`.
    """

    def __init__(
        self, cell_count: i64, mean_area: float, theme: tuple[int, ...], areas: tuple[int, ...]
    ) -> None:
        self.temperature = 1.0  # the mean cost increase that a mutation may accept
        self._given_clues = vec[i64]([0] * cell_count)
        self._area_costs = _get_area_costs(cell_count, mean_area, theme, areas)
        self._factors = vec[i64]()

    def set_factors(self, factors: tuple[int, ...]) -> None:
        """Require every room to have a side in `factors`, unless that is empty."""
        self._factors = vec[i64](factors)

    def set_given_clues(self, clues: tuple[int, ...]) -> None:
        """Require the positive values in `clues` to remain unchanged."""
        self._given_clues = vec[i64](clues)

    def reduce_one_cost(self) -> None:
        if self._area_costs[1] == AREA_ONE_COST:
            self._area_costs = self._area_costs[:]
            self._area_costs[1] = DEFAULT_AREA_COST

    def get_cost(self, room: Rectangle, clue_cell: i64) -> float:
        area = get_area(room)
        factor_cost = self._get_factor_cost(room) if len(self._factors) else 0.0
        if self._given_clues[clue_cell] > 0:
            return factor_cost if area == self._given_clues[clue_cell] else inf
        excess_length = (area - 5) * i64(is_strip(room) & (area > 5))
        return self._area_costs[area] + LONG_STRIP_COST * float(excess_length) + factor_cost

    def _get_factor_cost(self, room: Rectangle) -> float:
        top, left, bottom, right = unpack_rectangle(room)
        if bottom - top not in self._factors and right - left not in self._factors:
            return inf
        return PRODUCT_STRIP_COST if is_strip(room) else 0.0


@lru_cache(maxsize=1024)
def _get_area_costs(
    cell_count: int, mean_area: float, theme: tuple[int, ...], areas: tuple[int, ...]
) -> vec[float]:
    costs = vec[float]([inf] * (cell_count + 1))
    for area in range(1, cell_count + 1):
        if not areas:
            costs[area] = _compute_area_cost(area, mean_area, theme)
            if area > 1 and cell_count >= LARGE_CELL_COUNT:
                costs[area] += LARGE_BOARD_ODD_COST if area % 2 else 0.0
                costs[area] += LARGE_BOARD_TWO_COST if area == 2 else 0.0
        elif area in areas:
            costs[area] = 0.0
    return costs


def _compute_area_cost(area: int, mean_area: float, theme: tuple[int, ...]) -> float:
    if area == 1:
        return AREA_ONE_COST
    doublings = max(0.0, log(area / mean_area) / log(2.0) - 1)
    theme_cost = OFF_THEME_COST if theme and area not in theme else 0.0
    is_dense_two = area == 2 and MIN_DENSE_MEAN_AREA < mean_area < MAX_DENSE_MEAN_AREA
    two_cost = DENSE_TWO_COST * (MAX_DENSE_MEAN_AREA - mean_area) if is_dense_two else 0.0
    base_cost = AREA_COSTS.get(area, DEFAULT_AREA_COST)
    return base_cost + OVERSIZE_COST * doublings + theme_cost + two_cost
