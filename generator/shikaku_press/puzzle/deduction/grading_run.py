"""Solve a board at increasing technique levels, and record the progress of each."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..step_counter import StepCounter
from .candidates import CandidateTable
from .solver import WHAT_IF, SolverState


@final
class GradingRun:
    """`unsolved_counts[n]` is the number of unsolved clues after level n, or initially for 0."""

    def __init__(self, table: CandidateTable, step_counter: StepCounter) -> None:
        self.state = SolverState(table, step_counter)
        self.technique_level: i64 = 0
        self.unsolved_counts = vec[i64]([self.state.unsolved_count], capacity=WHAT_IF + 1)

    def apply_next_level(self) -> None:
        """Increase `technique_level` by 1, and apply the techniques up to it."""
        self.state.apply_techniques(self.technique_level + 1)
        self.technique_level += 1
        self.unsolved_counts = append(self.unsolved_counts, self.state.unsolved_count)

    def count_moves_by_level(self) -> list[int]:
        """Return the number of moves made at each level, starting with level 1."""
        move_counts = vec[i64]([0] * (WHAT_IF + 1))
        for move in range(self.state.move_count):
            move_counts[self.state.move_levels[move]] += 1
        return list(move_counts[1:])
