"""The rooms of a times-table board, each of which has a side in `factors`."""

from collections import Counter
from collections.abc import Iterable

MAX_MULTIPLIER = 10  # the other side of a room
# The weight of a shape, by the side that multiplies the factor. Large rooms fit less often, so
# they need as much weight as small ones. Gaps force enough strips.
MULTIPLIER_WEIGHTS = (0, 4, 60, 60, 50, 40, 30, 20, 15, 10, 10)
# A random partition of a larger board nearly always exceeds the limit on strips, so it has none.
MAX_STRIP_CELL_COUNT = 400
MAX_PRODUCT_FRACTION = 0.4


def compute_product_weights(
    board_width: int, board_height: int, factors: tuple[int, ...], areas: tuple[int, ...]
) -> dict[tuple[int, int], int]:
    """Return the weight of each permitted (height, width). Empty `areas` permits any area."""
    min_multiplier = 1 if board_width * board_height <= MAX_STRIP_CELL_COUNT else 2
    return {
        (height, width): MULTIPLIER_WEIGHTS[multiplier]
        for factor in factors
        for multiplier in range(min_multiplier, MAX_MULTIPLIER + 1)
        for height, width in ((factor, multiplier), (multiplier, factor))
        if height <= board_height and width <= board_width
        if not areas or height * width in areas
    }


def compute_mean_product(factors: tuple[int, ...], sparseness: float) -> float:
    """Map `sparseness`, from 0 to 1, to a mean room area for a generated pattern."""
    return round(sum(factors) / len(factors) * (2.2 + sparseness), 1)


def has_varied_products(clues: Iterable[int]) -> bool:
    """Return whether no value occurs more than twice and in over MAX_PRODUCT_FRACTION of clues."""
    counts = Counter(filter(None, clues))
    return max(counts.values()) <= max(2, MAX_PRODUCT_FRACTION * counts.total())
