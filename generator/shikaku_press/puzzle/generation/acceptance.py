"""The quality criteria for a generated board, as a function of the steps used so far.

A restrictive spec may make the initial criteria unattainable, so they are relaxed one at a time.
Uniqueness, grade, symmetry, areas, and factors with their limit on strips are never relaxed.
"""

from typing import Final, final

from mypy_extensions import i64

from ..deduction.grading import GRADES
from ..deduction.solver import SOLE_REACH, WHAT_IF
from ..step_counter import StepCounter
from .draft import Draft
from .factors import has_varied_products
from .rooms_first import RoomsFirst
from .spec import BoardSpec

MIN_DEPTH: Final = 0.3
TARGET_DEPTHS: Final = {"hard": 0.5, "expert": 0.8}
MINIMAL_DEPTH: Final = 0.0001  # one unsolved clue, the minimum that gives the grade

# Few boards exist below these sizes. Of the 284 symmetric 5x5 expert boards without 1s, all but 15
# have too many 2s or too many clues that equal their opposite.
SMALL_CELL_COUNT: Final = 36
TINY_CELL_COUNT: Final = 16

# The step counts at which criteria are relaxed. The first two are capped by MAX_STRICT_STEPS.
STATISTICS_STEPS_PER_CELL: Final = 40_000
DEPTH_STEPS_PER_CELL: Final = 300_000
MAX_STRICT_STEPS: Final = 40_000_000
FALLBACK_STEPS: Final = 150_000_000
STEPS_PER_EXTRA_ONE: Final = 30_000_000


@final
class AcceptanceCriteria:
    """With `is_relaxed`, the criteria start relaxed, for when the better boards are used up."""

    def __init__(
        self, spec: BoardSpec, step_counter: StepCounter, is_relaxed: bool = False
    ) -> None:
        self.spec = spec
        self.step_counter = step_counter
        self.is_relaxed = is_relaxed
        self.cell_count: i64 = spec.width * spec.height
        self.max_one_count: i64 = self.cell_count if 1 in spec.areas else 0
        self._has_areas = spec.has_restricted_areas
        self._has_factors = bool(spec.factors)
        self._is_constrained = (
            self._has_areas or bool(spec.pattern) or self.cell_count < TINY_CELL_COUNT
        )

    def get_technique_level(self) -> int:
        """Return the highest technique level that the board may require."""
        if self.spec.grade:
            return GRADES.index(self.spec.grade) + 1
        return (
            WHAT_IF
            if self.spec.pattern and self._has_exceeded(DEPTH_STEPS_PER_CELL)
            else SOLE_REACH
        )

    def get_min_depth(self) -> float:
        spec = self.spec
        if not spec.grade:
            return 0.0
        if spec.pattern and self.step_counter.step_count > FALLBACK_STEPS:
            return MINIMAL_DEPTH
        if spec.placement != "anywhere" or self._has_exceeded(DEPTH_STEPS_PER_CELL):
            return MIN_DEPTH
        return TARGET_DEPTHS.get(spec.grade, MIN_DEPTH)

    def should_skip_used_patterns(self) -> bool:
        """Return whether a pattern that an earlier board used should still be skipped."""
        return not self._has_exceeded(STATISTICS_STEPS_PER_CELL)

    def set_forced_one_count(self, forced_count: int) -> None:
        """Allow `forced_count` 1s. Without a grade, allow more as the step count grows."""
        excess_steps = self.step_counter.step_count - FALLBACK_STEPS
        extra_count = (
            0 if self.spec.grade or excess_steps < 0 else 1 + excess_steps // STEPS_PER_EXTRA_ONE
        )
        if 1 not in self.spec.areas:
            self.max_one_count = forced_count + extra_count

    def has_acceptable_rooms(self, draft: Draft) -> bool:
        statistics = draft.compute_statistics()
        if statistics.one_count > self.max_one_count:
            return False
        if self._has_factors and not statistics.has_few_strips():
            return False
        # A random partition has no pattern to justify an unusual density.
        if isinstance(draft, RoomsFirst) and not (
            self._has_areas
            or statistics.has_typical_density(draft.tiling.width, draft.tiling.height)
        ):
            return False
        if self._can_ignore_statistics():
            return True
        if self._has_factors and not has_varied_products(draft.get_clues()):
            return False
        is_exhausted = self.is_relaxed and self.cell_count < SMALL_CELL_COUNT
        return statistics.has_enough_rooms(self.cell_count) and (
            self._has_areas or is_exhausted or statistics.has_varied_clues(self.cell_count)
        )

    def has_acceptable_answer(self, draft: Draft) -> bool:
        """Reject a symmetric answer. With restricted areas, the selector penalizes it instead."""
        return self._has_areas or self._can_ignore_statistics() or not draft.has_symmetric_answer()

    def _can_ignore_statistics(self) -> bool:
        """Return whether the spec is so restrictive that room statistics no longer apply."""
        return self._is_constrained and self._has_exceeded(STATISTICS_STEPS_PER_CELL)

    def _has_exceeded(self, steps_per_cell: i64) -> bool:
        limit = min(steps_per_cell * self.cell_count, MAX_STRICT_STEPS)
        return self.is_relaxed or self.step_counter.step_count > limit
