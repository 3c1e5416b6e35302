"""Rotations and reflections of a board, and the symmetry groups that they form."""

from collections.abc import Set
from functools import cache
from typing import NamedTuple


class Transform(NamedTuple):
    """A vertical flip, a horizontal flip and a transposition, each optional, in that order."""

    flips_rows: bool = False
    flips_columns: bool = False
    transposes: bool = False


IDENTITY = Transform()
HORIZONTAL_FLIP = Transform(flips_columns=True)
VERTICAL_FLIP = Transform(flips_rows=True)
HALF_TURN = Transform(flips_rows=True, flips_columns=True)
QUARTER_TURNS = (
    Transform(flips_rows=True, transposes=True),
    Transform(flips_columns=True, transposes=True),
)
DIAGONAL_FLIPS = (
    Transform(transposes=True),
    Transform(flips_rows=True, flips_columns=True, transposes=True),
)

# The transforms that map the clue cells onto themselves. Only generated patterns use the last two
# groups: users cannot request them.
SYMMETRY_GROUPS = {
    "none": (IDENTITY,),
    "rotational": (IDENTITY, HALF_TURN),
    "mirror": (IDENTITY, HORIZONTAL_FLIP),
    "fourfold": (IDENTITY, HALF_TURN, HORIZONTAL_FLIP, VERTICAL_FLIP),
    "pinwheel": (IDENTITY, HALF_TURN, *QUARTER_TURNS),
    "diagonal": (IDENTITY, HALF_TURN, *DIAGONAL_FLIPS),
    "eightfold": (
        IDENTITY,
        HALF_TURN,
        HORIZONTAL_FLIP,
        VERTICAL_FLIP,
        *QUARTER_TURNS,
        *DIAGONAL_FLIPS,
    ),
}


def supports_size(symmetry: str, width: int, height: int) -> bool:
    return width == height or not any(
        transform.transposes for transform in SYMMETRY_GROUPS[symmetry]
    )


def contains_subgroup(symmetry: str, subgroup: str) -> bool:
    return set(SYMMETRY_GROUPS[symmetry]) >= set(SYMMETRY_GROUPS[subgroup])


def detect_symmetry(cells: Set[int], width: int, height: int) -> str:
    """Return "rotational" or "mirror" if `cells` have that symmetry, or else "none"."""
    for symmetry in ("rotational", "mirror"):
        opposite_cells = get_opposite_cells(symmetry, width, height)
        if all(opposite_cells[cell] in cells for cell in cells):
            return symmetry
    return "none"


def find_symmetries(cells: Set[int], width: int, height: int) -> list[str]:
    """Return the symmetries that `cells` have, from the largest group down to "none"."""
    symmetries = [
        symmetry
        for symmetry in SYMMETRY_GROUPS
        if supports_size(symmetry, width, height)
        and all(cells >= set(list_orbit(cell, symmetry, width, height)) for cell in cells)
    ]
    return sorted(symmetries, key=lambda symmetry: -len(SYMMETRY_GROUPS[symmetry]))


def list_orbit(cell: int, symmetry: str, width: int, height: int) -> list[int]:
    """Return the image of `cell` under each transform of `symmetry`, which may repeat a cell."""
    transforms = SYMMETRY_GROUPS[symmetry]
    return [get_cell_permutation(transform, width, height)[cell] for transform in transforms]


@cache
def get_cell_permutation(transform: Transform, width: int, height: int) -> list[int]:
    """Return, for each cell, its index after `transform`."""
    rows = range(height)[:: -1 if transform.flips_rows else 1]
    columns = range(width)[:: -1 if transform.flips_columns else 1]
    if transform.transposes:
        return [column * height + row for row in rows for column in columns]
    return [row * width + column for row in rows for column in columns]


def get_opposite_cells(symmetry: str, width: int, height: int) -> list[int]:
    """Return each cell's horizontal flip for mirror symmetry, and its half turn otherwise."""
    return get_cell_permutation(
        HORIZONTAL_FLIP if symmetry == "mirror" else HALF_TURN, width, height
    )
