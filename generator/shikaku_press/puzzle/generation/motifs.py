"""The tables from which pattern parameters are drawn. Each maps a choice to its relative weight."""

from collections.abc import Callable
from itertools import combinations
from math import dist, hypot
from typing import NamedTuple


class Motif(NamedTuple):
    """A group of clue cells that is repeated. In `drawing`, "#" is a clue and "/" ends a row.

    If the periods are set, the copies lie on a lattice in which each row is offset by `shift`
    columns from the previous one. Otherwise each copy goes where the board is emptiest. A pattern
    may transpose or mirror the motif.
    """

    drawing: str
    column_period: int = 0
    row_period: int = 0
    shift: int = 0

    @property
    def has_touching_clues(self) -> bool:
        """Whether two clues of the drawing or of its lattice are adjacent, even diagonally."""
        points = [
            (row, column)
            for row, line in enumerate(self.drawing.split("/"))
            for column, character in enumerate(line)
            if character == "#"
        ]
        is_diagonal_lattice = self.row_period == self.shift == 1
        return is_diagonal_lattice or any(dist(*pair) < 2 for pair in combinations(points, 2))


MOTIFS = {
    # Diagonal runs
    Motif("#./.#"): 9,
    Motif("#../.#./..#"): 11,
    Motif("#.../.#../..#./...#"): 5,
    Motif("#..../.#.../..#../...#./....#"): 3,
    # Dotted lines
    Motif("#.#"): 7,
    Motif("#.#.#"): 5,
    Motif("#.#.#.#"): 2,
    Motif("#..#"): 4,
    Motif("#..#..#"): 3,
    # Knight's moves
    Motif("#../..#"): 8,
    Motif("#..../..#../....#"): 4,
    # Pairs and bars
    Motif("##"): 10,
    Motif("###"): 2,
    Motif("##../..##"): 3,
    Motif("##/../##"): 1,
    # Small figures
    Motif("#.#/.#."): 4,
    Motif("#...#/.#.#./..#.."): 2,
    Motif(".#./#.#/.#."): 2,
    Motif("#.#/.../#.#"): 3,
    Motif("##/##"): 2,
    Motif("#./##"): 2,
    # Lattices of single clues
    Motif("#", 2, 2): 2,
    Motif("#", 3, 2): 2,
    Motif("#", 3, 3): 3,
    Motif("#", 2, 2, 1): 2,
    Motif("#", 2, 3, 1): 2,
    Motif("#", 3, 2, 1): 2,
    Motif("#", 4, 2, 2): 2,
    Motif("#", 2, 1, 1): 5,
    Motif("#", 4, 1, 2): 2,
    Motif("#", 5, 1, 2): 3,
    Motif("#", 7, 1, 2): 2,
    Motif("#", 8, 1, 3): 1,
    # Stripes
    Motif("#", 4, 1, 1): 2,
    Motif("#", 5, 1, 1): 2,
    Motif("#", 6, 1, 1): 1,
    # Lattices of motifs
    Motif("##", 4, 3, 2): 2,
    Motif("##", 6, 2, 3): 2,
    Motif("##", 5, 2, 2): 1,
    Motif("#./.#", 4, 3, 2): 2,
    Motif("#./.#", 3, 4): 1,
    Motif("#./.#", 5, 2, 3): 1,
    Motif("#../.#./..#", 4, 4): 2,
    Motif("#../.#./..#", 3, 5, 1): 1,
    Motif("#.#/.#.", 6, 3, 3): 1,
    Motif(".#./#.#/.#.", 5, 5): 1,
}
# Setters favour motifs whose clues touch on smaller boards, and spaced motifs on large ones. The
# weight of a favoured motif is multiplied by this factor.
FAVOURED_MOTIF_FACTOR = 3
LARGE_CELL_COUNT = 260
SINGLE_CLUE = Motif("#")  # fills the gaps that a motif leaves

# A figure is drawn once, around the centre, before the motif. It consists of the cells at which a
# metric of the row and column distances from the centre has one value.
Metric = Callable[[float, float], float]
OUTLINES: dict[Metric, int] = {  # the value is a random radius
    hypot: 4,  # a ring
    lambda rows, columns: rows + columns: 5,  # a diamond
    max: 3,  # a frame
}
CROSSES: dict[Metric, int] = {  # the value is close to 0
    min: 2,  # upright
    lambda rows, columns: abs(rows - columns): 3,  # diagonal
}

FIGURE_PROBABILITY = 0.2  # for motifs without a lattice
SECOND_MOTIF_PROBABILITY = 0.25
SEPARATE_PROBABILITY = 0.75  # that copies of a motif do not touch, even diagonally

# The fraction of the clues that belong to a motif without a lattice. Single clues supply the rest.
MOTIF_FRACTIONS = {0.3: 2, 0.5: 1, 0.7: 1, 1.0: 5}

# Cells per clue on boards of 100 cells or more, in ascending order.
MEAN_AREAS = {
    3.3: 4, 3.6: 3, 3.8: 3, 4.1: 5, 4.4: 6, 4.7: 6, 5.0: 6, 5.3: 6, 5.6: 6, 5.9: 6, 6.3: 6,
    6.7: 5, 7.2: 4, 7.8: 4, 8.5: 3, 9.3: 2, 10.5: 2, 12.0: 2, 14.0: 2,
}  # fmt: skip
MIN_LARGE_MEAN_AREA = 4.1  # setters avoid denser patterns on large boards

THEME_PROBABILITY = 0.3
REGULAR_THEME_PROBABILITY = 0.6  # for a lattice, or a pattern that is all motif

# A theme is a set of preferred areas. It is used only if the mean area is well within its range.
THEMES = {
    (2, 3, 4): 3,
    tuple(range(2, 41, 2)): 3,
    tuple(range(3, 40, 3)): 2,
    tuple(range(4, 41, 4)): 1,
    (3, 5, 7, 9, 15, 21): 1,
    (2, 3, 4, 6): 5,
    (2, 3, 4, 5, 6): 4,
    (2, 3, 4, 6, 8): 4,
    (2, 4, 6, 8): 3,
    (2, 4, 8, 16): 1,
    (3, 4, 6, 8): 3,
    (3, 4, 5, 6): 3,
    (3, 6, 9, 12): 2,
    (4, 6, 9, 12): 2,
    (4, 6, 8, 10, 12): 3,
    (6, 8, 9, 10, 12, 15): 3,
    (3, 5, 6, 9, 10): 2,
    (5, 10, 15, 20): 1,
}

# A pattern may use any group that contains the requested symmetry.
SYMMETRIES = {
    "rotational": 17,
    "mirror": 12,
    "fourfold": 7,
    "pinwheel": 4,
    "diagonal": 2,
    "eightfold": 3,
}
