"""Mutate a draft by simulated annealing until it is solved at exactly the requested level.

The cost of a draft counts the clues that the requested level leaves unsolved, and the clues that
lower levels solve beyond the permitted number. Each iteration mutates the rooms at conflict cells
and solves the board again. It keeps a change that lowers the cost, and one that raises the cost
with the Metropolis probability. At cost 0 the solver has finished the board, so the answer is
unique. One iteration costs one solve of the whole board.
"""

from math import ceil, inf, log
from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ..deduction.candidates import CandidateTable
from ..deduction.grading_run import GradingRun
from ..deduction.solver import NONE, WHAT_IF, SolverState
from ..rectangle import list_cells
from ..step_counter import StepCounter, StepLimitError
from .acceptance import AcceptanceCriteria
from .clues_first import CluesFirst
from .draft import Draft

# The cost of each clue that the requested level leaves unsolved, or that a lower level solves in
# excess. The lowest levels provide a gradient while the previous level still solves the whole
# board.
UNSOLVED_COST: Final = 3.0
PREVIOUS_LEVEL_COST: Final = 0.6
LOWER_LEVEL_COST: Final = 0.4
TEMPERATURE: Final = 1.0  # a cost increase of this size is accepted with probability 1/e

# A draft is abandoned after this many iterations or steps without a new lowest cost.
STAGNATION_ITERATIONS_PER_CLUE: Final = 6
STAGNATION_STEP_FACTOR: Final = 400  # multiplied by cell_count ** 1.5
MAX_STAGNATION_STEPS: Final = 30_000_000
MAX_DRAFT_STEPS: Final = 120_000_000  # so that slow progress cannot use an attempt's whole limit


@final
@mypyc_attr(acyclic=True)
class Evaluation:
    """A draft's cost, and the solver run that measured it."""

    def __init__(self, grading_run: GradingRun, cost: float, excess_cells: vec[i64]) -> None:
        self.grading_run = grading_run
        self.state = grading_run.state
        self.cost = cost
        self.excess_cells = excess_cells  # the clues solved by the first level that solved too many

    def list_conflict_cells(self, draft: Draft) -> vec[i64]:
        """Return the cells that several clues can cover or, if there are none, `excess_cells`."""
        state = self.state
        if not state.unsolved_count:
            return self.excess_cells
        cells = vec[i64](capacity=len(state.table.clues))
        for clue_cell in draft.list_clue_cells():
            if state.candidate_counts[clue_cell] > 1:
                for cell in list_cells(draft.tiling.cell_rooms[clue_cell], state.table.width):
                    if cell != clue_cell and state.find_sole_clue(cell) == NONE:
                        cells = append(cells, cell)
        return cells


@final
class Annealer:
    def __init__(
        self, draft: Draft, criteria: AcceptanceCriteria, random: Random, step_counter: StepCounter
    ) -> None:
        self.draft = draft
        self.criteria = criteria
        self.random = random
        self.step_counter = step_counter
        self.technique_level: i64 = criteria.get_technique_level()
        self.min_depth = criteria.get_min_depth()
        scale = float(draft.symmetry_table.cell_count) ** 1.5
        self.stagnation_steps: i64 = min(int(STAGNATION_STEP_FACTOR * scale), MAX_STAGNATION_STEPS)

    def anneal_draft(self) -> GradingRun | None:
        """Return the draft's grading run once its cost is 0, or None if the search stagnates.

        The number of mutations per iteration doubles after an accepted change, and halves
        otherwise.
        """
        draft, step_counter = self.draft, self.step_counter
        final_step = step_counter.step_count + MAX_DRAFT_STEPS
        step_limit = step_counter.step_count + self.stagnation_steps
        current = self._evaluate_clues(draft.get_clues(), inf)
        if current is None:
            return None
        best_cost = current.cost
        conflict_cells = vec[i64]()
        mutation_count = 2 * current.state.unsolved_count
        max_iterations = STAGNATION_ITERATIONS_PER_CLUE * current.state.table.clue_count
        iteration_count: i64 = 0
        while current.cost:
            iteration_count += 1
            if iteration_count > max_iterations or step_counter.step_count > step_limit:
                return None
            if not len(conflict_cells):
                conflict_cells = current.list_conflict_cells(draft)
                draft.save_checkpoint()
            mutation_count = max(1, min(mutation_count, 2 * current.state.unsolved_count))
            proposed = self._propose_change(current, conflict_cells, mutation_count)
            if proposed is None:
                draft.restore_checkpoint()
                mutation_count //= 2
                continue
            current, conflict_cells = proposed, vec[i64]()
            mutation_count *= 2
            if current.cost < best_cost:
                best_cost, iteration_count = current.cost, 0
                step_limit = min(final_step, step_counter.step_count + self.stagnation_steps)
        return current.grading_run

    def _propose_change(
        self, current: Evaluation, conflict_cells: vec[i64], mutation_count: i64
    ) -> Evaluation | None:
        """Mutate the draft, and return its evaluation, or None if the change is rejected."""
        draft = self.draft
        self.step_counter.add_steps(100 + len(draft.has_clue))
        is_mutated = vec[bool]([False] * len(draft.has_clue))  # by clue cell
        for _ in range(mutation_count):
            cell = conflict_cells[self.random.randrange(len(conflict_cells))]
            # A second mutation of the same conflict could restore it.
            is_new = mutation_count == 1 or _mark_covering_clues(current.state, cell, is_mutated)
            if is_new and not draft.mutate_near(cell):
                return None
        if isinstance(draft, CluesFirst):
            draft.repair_ambiguous_pairs()
        clues = draft.get_clues()
        if _are_equal(clues, current.state.table.clues):
            return None
        max_cost = current.cost - TEMPERATURE * log(1 - self.random.random())
        # An ambiguous pair leaves two clues unsolved at every level.
        if max_cost < 2 * UNSOLVED_COST and len(draft.find_ambiguous_pairs()):
            return None
        if not self.criteria.has_acceptable_rooms(draft):
            return None
        return self._evaluate_clues(clues, max_cost)

    def _evaluate_clues(self, clues: vec[i64], max_cost: float) -> Evaluation | None:
        """Return None if the cost exceeds `max_cost`, or solving exceeds `stagnation_steps`."""
        solver_counter = StepCounter(self.stagnation_steps)
        evaluation: Evaluation | None
        try:
            table = CandidateTable(self.draft.tiling.width, clues, solver_counter)
            evaluation = self._run_solver(GradingRun(table, solver_counter), max_cost)
        except StepLimitError:
            evaluation = None
        self.step_counter.add_steps(solver_counter.step_count)
        return evaluation

    def _run_solver(self, grading_run: GradingRun, max_cost: float) -> Evaluation | None:
        """Solve up to the requested level. Return None as soon as the cost exceeds `max_cost`."""
        state = grading_run.state
        min_unsolved_count: i64 = ceil(self.min_depth * float(state.table.clue_count))
        cost = 0.0
        excess_cells = vec[i64]()
        while grading_run.technique_level < self.technique_level:
            shortfall = min_unsolved_count - state.unsolved_count
            if shortfall > 0:
                is_previous_level = grading_run.technique_level == self.technique_level - 1
                weight = PREVIOUS_LEVEL_COST if is_previous_level else LOWER_LEVEL_COST
                cost += weight * float(shortfall)
                if cost > max_cost:
                    return None
                if not len(excess_cells):
                    excess_cells = _list_solved_clues(state)
            if grading_run.technique_level + 1 == WHAT_IF:
                _mark_known_rooms(state, self.draft)
            grading_run.apply_next_level()
        cost += UNSOLVED_COST * float(state.unsolved_count)
        return Evaluation(grading_run, cost, excess_cells) if cost <= max_cost else None


def _are_equal(first: vec[i64], second: vec[i64]) -> bool:
    difference: i64 = 0
    for index in range(len(first)):
        difference |= first[index] ^ second[index]
    return not difference


def _mark_known_rooms(state: SolverState, draft: Draft) -> None:
    """Mark the draft's rooms as valid. They form an answer, so they cannot be refuted."""
    table = state.table
    for candidate in range(len(table.rectangles)):
        room = draft.tiling.cell_rooms[table.clue_cells[candidate]]
        state.is_known_valid[candidate] = table.rectangles[candidate] == room


def _mark_covering_clues(state: SolverState, cell: i64, is_marked: vec[bool]) -> bool:
    """Mark the clues that can cover `cell`. Return False instead if one is already marked."""
    candidates, clue_cells = state.list_covering(cell), state.table.clue_cells
    for candidate in candidates:
        if is_marked[clue_cells[candidate]]:
            return False
    for candidate in candidates:
        is_marked[clue_cells[candidate]] = True
    return True


def _list_solved_clues(state: SolverState) -> vec[i64]:
    cells = vec[i64](capacity=state.table.clue_count)
    for cell in range(len(state.candidate_counts)):
        if state.candidate_counts[cell] == 1:
            cells = append(cells, cell)
    return cells
