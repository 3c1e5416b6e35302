import random

import pytest

import oracles
from shikaku_press.puzzle.board import Board


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 2), (1, 5)])
def test_fingerprints_are_equal_only_for_transforms_of_one_board(width, height):
    rng = random.Random(1)
    orbits = {
        oracles.get_transforms(oracles.create_random_rows(rng, width, height)) for _ in range(100)
    }
    fingerprints = [
        {Board.from_rows(rows).compute_fingerprint() for rows in orbit} for orbit in orbits
    ]
    assert {len(orbit_fingerprints) for orbit_fingerprints in fingerprints} == {1}
    assert len(set().union(*fingerprints)) == len(orbits)
