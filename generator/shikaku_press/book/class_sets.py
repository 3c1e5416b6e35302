"""Assign puzzles to pupils, so that no two share a puzzle and the totals of difficulty are close.

Puzzles are assigned in rounds of one for each pupil. A round has a single grade where possible, and
its hardest puzzle goes to the pupil with the lowest total so far.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ..errors import InputError
from ..puzzle.verdict import Puzzle


def assign_puzzles(
    puzzles: Sequence[Puzzle], pupil_count: int, in_order: bool
) -> list[list[Puzzle]]:
    """Return an equal number of distinct puzzles for each pupil, and omit the remainder.

    Raise InputError if there are fewer distinct puzzles than `pupil_count`.
    """
    distinct = list(_index_by_fingerprint(puzzles).values())
    count = len(distinct) // pupil_count
    if not count:
        raise InputError(
            f"{pupil_count} pupils need at least {pupil_count} different boards, "
            f"but there are {len(distinct)}"
        )
    if in_order:
        return [distinct[index * count : (index + 1) * count] for index in range(pupil_count)]
    assignments: list[list[Puzzle]] = [[] for _ in range(pupil_count)]
    for round_ in sorted(_create_rounds(distinct, pupil_count), key=_compute_spread, reverse=True):
        for assignment, puzzle in zip(
            sorted(assignments, key=sum_difficulty), reversed(round_), strict=True
        ):
            assignment.append(puzzle)
    return [sorted(assignment, key=_get_difficulty) for assignment in assignments]


class Group(NamedTuple):
    """An ability group: the indexes of its pupils in the class list, and its puzzles."""

    name: str
    pupil_indexes: list[int]
    puzzles: list[Puzzle]


def assign_to_groups(groups: Sequence[Group], max_count: int, in_order: bool) -> list[list[Puzzle]]:
    """Return the puzzles of each pupil, in the order of the class list.

    All pupils get the same number, so that the length of a sheet reveals no group. It is the
    largest number up to `max_count` that every group can supply without repeating a board of any
    group. Raise InputError if that is 0.
    """
    groups = sorted(groups, key=lambda group: len(group.puzzles) / len(group.pupil_indexes))
    pools = [_index_by_fingerprint(group.puzzles) for group in groups]
    upper_bound = min(max_count, len(pools[0]) // len(groups[0].pupil_indexes))
    for count in range(max(1, upper_bound), 0, -1):
        selections: list[list[Puzzle]] = []
        used: set[int] = set()
        for group, pool in zip(groups, pools, strict=True):
            required_count = count * len(group.pupil_indexes)
            fingerprints = [each for each in pool if each not in used][:required_count]
            if len(fingerprints) < required_count:
                break
            used.update(fingerprints)
            selections.append([pool[fingerprint] for fingerprint in fingerprints])
        else:
            assignments = {}
            for group, puzzles in zip(groups, selections, strict=True):
                batches = assign_puzzles(puzzles, len(group.pupil_indexes), in_order)
                assignments.update(dict(zip(group.pupil_indexes, batches, strict=True)))
            return [assignments[index] for index in sorted(assignments)]
    raise InputError(
        f"the group {group.name!r} needs at least {required_count} different boards, one for each "
        f"pupil, but has {len(fingerprints)} that no other group uses"
    )


def _index_by_fingerprint(puzzles: Sequence[Puzzle]) -> dict[int, Puzzle]:
    """Keep the first of any puzzles that are rotations or reflections of one another."""
    by_fingerprint: dict[int, Puzzle] = {}
    for puzzle in puzzles:
        by_fingerprint.setdefault(puzzle.board.compute_fingerprint(), puzzle)
    return by_fingerprint


def sum_difficulty(puzzles: Sequence[Puzzle]) -> tuple[int, int]:
    """Return the sum of the grade levels and the sum of the scores."""
    grades, scores = zip(*map(_get_difficulty, puzzles), strict=True) if puzzles else ((), ())
    return sum(grades), sum(scores)


def _create_rounds(puzzles: Sequence[Puzzle], pupil_count: int) -> list[list[Puzzle]]:
    """Form complete rounds within each grade, then further rounds from the remainders."""
    rounds: list[list[Puzzle]] = []
    remainder: list[Puzzle] = []
    for _, same_grade in groupby(
        sorted(puzzles, key=_get_difficulty), key=lambda puzzle: puzzle.grade
    ):
        remainder += _take_rounds(list(same_grade), pupil_count, rounds)
    _take_rounds(remainder, pupil_count, rounds)
    return rounds


def _take_rounds(
    sorted_puzzles: list[Puzzle], pupil_count: int, rounds: list[list[Puzzle]]
) -> list[Puzzle]:
    """Append to `rounds` from the most uniform slice of `sorted_puzzles`. Return the rest."""
    surplus = len(sorted_puzzles) % pupil_count
    used_count = len(sorted_puzzles) - surplus
    if not used_count:
        return sorted_puzzles
    start = min(
        range(surplus + 1),
        key=lambda index: _compute_spread(sorted_puzzles[index : index + used_count]),
    )
    rounds += [
        sorted_puzzles[index : index + pupil_count]
        for index in range(start, start + used_count, pupil_count)
    ]
    return sorted_puzzles[:start] + sorted_puzzles[start + used_count :]


def _compute_spread(sorted_puzzles: Sequence[Puzzle]) -> tuple[int, int]:
    (low_grade, low_score), (high_grade, high_score) = map(
        _get_difficulty, (sorted_puzzles[0], sorted_puzzles[-1])
    )
    return high_grade - low_grade, high_score - low_score


def _get_difficulty(puzzle: Puzzle) -> tuple[int, int]:
    return puzzle.rating.sort_key
