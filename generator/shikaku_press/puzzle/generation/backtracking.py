"""Find an initial partition for a pattern whose areas are restricted.

Guillotine cuts cannot satisfy such restrictions, so this is a randomized backtracking search. It
assumes a candidate of the most constrained cell, propagates with technique levels 1 to 3, and
refutes the candidate on a contradiction.
"""

from math import exp, inf

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64

from ..deduction.candidates import CandidateTable
from ..deduction.solver import SOLE_REACH, WHAT_IF, SolverState
from ..step_counter import StepCounter
from .costs import RoomCosts
from .partition import choose_weighted_index


class NoRoomsError(Exception):
    """The search proved that no partition fits the pattern."""


def find_rooms(
    table: CandidateTable,
    costs: RoomCosts,
    remaining_backtracks: i64,
    random: Random,
    step_counter: StepCounter,
) -> vec[i64]:
    """Return one room per clue, or none after `remaining_backtracks` contradictions.

    Raise NoRoomsError if there is no partition.
    """
    state = SolverState(table, step_counter)
    for candidate in range(len(table.rectangles)):
        if _get_candidate_cost(table, costs, candidate) == inf:
            state.refute_candidate(candidate, WHAT_IF)
    assumptions: list[tuple[int, int]] = []  # the preceding move count, and the candidate
    while remaining_backtracks:
        state.apply_techniques(SOLE_REACH)
        if state.has_contradiction:
            if not assumptions:
                raise NoRoomsError
            remaining_backtracks -= 1
            move_count, failed_candidate = assumptions.pop()
            state.undo_moves(move_count)
            state.refute_candidate(failed_candidate, WHAT_IF)
        elif state.unsolved_count:
            assumption = _choose_candidate(state, costs, random)
            assumptions.append((state.move_count, assumption))
            state.assume_candidate(assumption)
        else:
            placed = table.list_overlapping(table.bounds, state.active)
            return vec[i64]([table.rectangles[candidate] for candidate in placed])
    return vec[i64]()


def _choose_candidate(state: SolverState, costs: RoomCosts, random: Random) -> i64:
    """Choose a candidate of the cell that has the fewest, with weight exp(-cost)."""
    candidates = vec[i64]()
    for cell in range(len(state.table.clues)):
        covering = state.list_covering(cell)
        if len(covering) > 1 and not 0 < len(candidates) <= len(covering):
            candidates = covering
            if len(candidates) == 2:
                break
    weights = vec[i64]()
    for candidate in candidates:
        cost = _get_candidate_cost(state.table, costs, candidate)
        weights = append(weights, 1 + int(10_000 * exp(-cost)))
    return candidates[choose_weighted_index(weights, random)]


def _get_candidate_cost(table: CandidateTable, costs: RoomCosts, candidate: i64) -> float:
    return costs.get_cost(table.rectangles[candidate], table.clue_cells[candidate])
