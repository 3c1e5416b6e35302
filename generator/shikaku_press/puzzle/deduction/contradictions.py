"""Locate the contradiction that a person would notice first, for solving paths and diagnoses.

The solver only reports that a contradiction exists, and may make further moves before it finds one.
This module replays the solver's trail, counting the candidates that cover each cell.
"""

from librt.vecs import vec
from mypy_extensions import i64

from ..rectangle import list_cells
from .solver import NONE, SolverState


class ContradictionFinder:
    """Examines the moves that `state` makes after this object is created."""

    def __init__(self, state: SolverState) -> None:
        self._state = state
        self._trail_start = state.trail_length
        self._cover_counts = vec[i64]([0] * len(state.table.clues))
        for candidate in range(len(state.trail)):
            if state.is_active(candidate):
                for cell in self._list_candidate_cells(candidate):
                    self._cover_counts[cell] += 1
        self._initial_cell: i64 = NONE
        for cell in range(len(self._cover_counts)):
            if not self._cover_counts[cell]:
                self._initial_cell = self._choose_cell(self._initial_cell, cell)

    def find_uncovered_cell(self) -> i64:
        """Return a cell that the earliest possible move left without a candidate, or NONE."""
        state, cover_counts = self._state, self._cover_counts[:]
        found = self._initial_cell
        previous_move: i64 = NONE
        for index in range(self._trail_start, state.trail_length):
            candidate = state.trail[index]
            if found != NONE and state.eliminating_moves[candidate] != previous_move:
                break
            previous_move = state.eliminating_moves[candidate]
            for cell in self._list_candidate_cells(candidate):
                cover_counts[cell] -= 1
                if not cover_counts[cell]:
                    found = self._choose_cell(found, cell)
        return found

    def _choose_cell(self, found: i64, cell: i64) -> i64:
        """Prefer a clue cell, where a person sees the contradiction more easily."""
        return cell if found == NONE or self._state.table.clues[cell] else found

    def _list_candidate_cells(self, candidate: i64) -> vec[i64]:
        cells = list_cells(self._state.table.rectangles[candidate], self._state.table.width)
        self._state.step_counter.step_count += len(cells)
        return cells
