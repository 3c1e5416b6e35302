"""Divide a booklet into sections: consecutive puzzles of one grade."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..puzzle.deduction.grading import BEYOND, GRADES, UNGRADED

GRADE_ORDER = (*GRADES, BEYOND, UNGRADED)
PUZZLES_PER_OUTLIER = 20


class Section(NamedTuple):
    grade: str
    numbers: range

    @property
    def rung(self) -> int:
        """The technique level of its grade, or 0 for a grade without one."""
        return GRADES.index(self.grade) + 1 if self.grade in GRADES else 0


def find_graded_sections(grades: Sequence[str]) -> list[Section]:
    """Return one section for each grade in the sorted `grades`."""
    return _create_sections({grade: grades.index(grade) + 1 for grade in grades}, len(grades))


def find_given_sections(grades: Sequence[str], source_starts: Container[int] = ()) -> list[Section]:
    """Return the sections of puzzles in the given order, or [] if the grades do not ascend.

    One puzzle in PUZZLES_PER_OUTLIER may have another grade, so that replacing a puzzle never adds
    or removes a section. An outlier at a boundary would look like a moved boundary, so a section
    that starts within one puzzle of one of `source_starts` starts there.
    """
    members = defaultdict(list)
    for number in _find_longest_ascending(grades):
        members[grades[number - 1]].append(number)
    numbers_by_grade = {grade: numbers for grade, numbers in members.items() if len(numbers) > 1}
    outlier_count = len(grades) - sum(map(len, numbers_by_grade.values()))
    if not numbers_by_grade or outlier_count > max(1, len(grades) // PUZZLES_PER_OUTLIER):
        return []
    first_numbers = {
        grade: _align_to_source_start(numbers[0], source_starts)
        for grade, numbers in numbers_by_grade.items()
    }
    return _create_sections(first_numbers, len(grades))


def _align_to_source_start(first: int, source_starts: Container[int]) -> int:
    return next(
        (number for number in (first, first - 1, first + 1) if number in source_starts), first
    )


def _find_longest_ascending(grades: Sequence[str]) -> list[int]:
    """Return the puzzle numbers of a longest subsequence with non-decreasing grades."""
    ending_at: list[list[int]] = [[] for _ in GRADE_ORDER]
    for number, grade in enumerate(grades, 1):
        level = GRADE_ORDER.index(grade)
        ending_at[level] = [*max(reversed(ending_at[: level + 1]), key=len), number]
    return max(ending_at, key=len)


def _create_sections(first_numbers: Mapping[str, int], count: int) -> list[Section]:
    boundaries = [1, *list(first_numbers.values())[1:], count + 1]
    spans = zip(first_numbers, pairwise(boundaries), strict=True)
    return [Section(grade, range(first, end)) for grade, (first, end) in spans if first < end]
