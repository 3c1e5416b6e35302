"""The five deduction techniques. Each eliminates candidates, and the lowest level runs first.

The active candidates are a bit set, and the eliminated ones are listed in order on a trail.

Levels 1 to 4 are event-driven, so the board is scanned only once for each. Eliminating a candidate
queues its clue for level 1 or 2. Levels 3 and 4 examine cells: when one of them is needed, it
queues the cells of the candidates that the trail has gained since it last ran. A contradiction at
an empty cell is therefore found only at level 3.

A squeeze needs no trial placement. A candidate leaves a cell uncovered exactly if it does not cover
that cell, but overlaps the intersection of the candidates that do.

Level 5 assumes a candidate, applies levels 1 to 3, and undoes the moves. One round of that costs a
propagation for each undecided candidate.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..board import ANY
from ..rectangle import (
    Rectangle,
    get_area,
    get_top_left_cell,
    intersect_rectangles,
    pack_cell,
)
from ..step_counter import StepCounter
from .candidates import WORD_BITS, CandidateTable, find_lowest_bit
from .cell_queue import CellQueue

ASSUMPTION: Final = 0  # not a technique: the move that starts a what-if
ONLY_FIT: Final = 1
SHARED_CELLS: Final = 2
SOLE_REACH: Final = 3
SQUEEZE: Final = 4
WHAT_IF: Final = 5

NONE: Final = -1
STEPS_PER_WORD: Final = 4  # of a bit set query


@final
@mypyc_attr(acyclic=True)
class SolverState:
    """A partly solved board: the moves so far, and the candidates that they eliminated.

    A move has a technique level, a candidate and a rectangle. The candidate is the one that was
    placed or refuted, or else any candidate of the clue that gains the rectangle.
    """

    def __init__(self, table: CandidateTable, step_counter: StepCounter) -> None:
        cell_count, candidate_count = len(table.clues), len(table.rectangles)
        max_move_count = candidate_count + 2 * table.clue_count
        self.table: Final = table
        self.step_counter: Final = step_counter
        self.active: Final = table.create_full_set()
        self.candidate_counts: Final = vec[i64]([0] * cell_count)  # active candidates, by clue cell
        self.unsolved_count: i64 = 0  # clues with several active candidates
        self.has_contradiction = False
        self.move_count: i64 = 0
        self.move_levels: Final = vec[i64]([0] * max_move_count)
        self.move_candidates: Final = vec[i64]([0] * max_move_count)
        self.move_rectangles: Final = vec[i64]([0] * max_move_count)
        self.trail_length: i64 = 0
        self.trail: Final = vec[i64]([0] * candidate_count)
        # For each candidate, the index of the move that eliminated it, or NONE.
        self.eliminating_moves: Final = vec[i64]([NONE] * candidate_count)
        # The caller may mark the candidates of a known answer, so that they are never assumed.
        self.is_known_valid: Final = vec[bool]([False] * candidate_count)
        self._only_fit_queue: Final = CellQueue(cell_count, table.clue_count)
        self._shared_cells_queue: Final = CellQueue(cell_count, table.clue_count)
        self._cell_queue: Final = CellQueue(cell_count, cell_count)
        # The trail lengths up to which levels 3 and 4 have queued cells. NONE is before any run.
        self._sole_reach_cursor: i64 = NONE
        self._squeeze_cursor: i64 = NONE
        self._squeezed: Final = vec[i64]([0] * table.word_count)
        self._next_refutation: i64 = 0  # levels 4 and 5 take the candidates in rotation
        # Whether placing every clue is sure to cover every cell.
        self._has_exact_total = False
        total: i64 = 0
        for cell in range(cell_count):
            if clue := table.clues[cell]:
                total += cell_count + 1 if clue == ANY else clue
                self.candidate_counts[cell] = table.offsets[cell + 1] - table.offsets[cell]
                self.unsolved_count += self.candidate_counts[cell] > 1
                self._queue_clue(cell)
        self._has_exact_total = total == cell_count

    def apply_techniques(self, technique_level: i64) -> None:
        """Apply the lowest applicable technique up to `technique_level`, until none applies."""
        while not self.has_contradiction:
            self.step_counter.add_steps(1)
            if self._only_fit_queue.has_cells():
                self._apply_only_fit(self._only_fit_queue.pop_cell())
            elif technique_level < SHARED_CELLS or (
                self._has_exact_total and not self.unsolved_count
            ):
                return
            elif self._shared_cells_queue.has_cells():
                self._apply_shared_cells(self._shared_cells_queue.pop_cell())
            elif not (
                (technique_level >= SOLE_REACH and self._apply_next_sole_reach())
                or (technique_level >= SQUEEZE and self._apply_next_squeeze())
                or (technique_level >= WHAT_IF and self._apply_next_what_if())
            ):
                return

    def is_active(self, candidate: i64) -> bool:
        return self.eliminating_moves[candidate] == NONE

    def is_undecided(self, candidate: i64) -> bool:
        """Return whether `candidate` is one of several active candidates of its clue."""
        clue_cell = self.table.clue_cells[candidate]
        return self.is_active(candidate) and self.candidate_counts[clue_cell] > 1

    def list_covering(self, cell: i64) -> vec[i64]:
        """Return the active candidates that cover `cell`."""
        candidates = self.table.list_overlapping(pack_cell(cell, self.table.width), self.active)
        self.step_counter.add_steps(STEPS_PER_WORD + len(candidates))
        return candidates

    def find_sole_clue(self, cell: i64) -> i64:
        """Return the cell of the only clue that can cover `cell`, or NONE if several can.

        If none can, record the contradiction and return NONE.
        """
        table = self.table
        unit = pack_cell(cell, table.width)
        clue_cell: i64 = NONE
        first_word, end_word = table.get_word_range(unit)
        self.step_counter.step_count += STEPS_PER_WORD * (end_word - first_word)
        for word in range(first_word, end_word):
            if bits := self.active[word] & table.get_overlapping(unit, word):
                if clue_cell == NONE:
                    clue_cell = table.clue_cells[word * WORD_BITS + find_lowest_bit(bits)]
                if bits & ~table.get_clue_candidates(clue_cell, word):
                    return NONE
        if clue_cell == NONE:
            self.has_contradiction = True
        return clue_cell

    def add_squeezed(self, cell: i64, candidate_set: vec[i64]) -> None:
        """Add to `candidate_set` the active candidates that would leave `cell` uncovered."""
        table, active = self.table, self.active
        unit = pack_cell(cell, table.width)
        shared = table.bounds
        first_word, end_word = table.get_word_range(unit)
        self.step_counter.step_count += STEPS_PER_WORD * (end_word - first_word)
        for word in range(first_word, end_word):
            bits = active[word] & table.get_overlapping(unit, word)
            while bits:
                self.step_counter.step_count += 1
                rectangle = table.rectangles[word * WORD_BITS + find_lowest_bit(bits)]
                shared = intersect_rectangles(shared, rectangle)
                if shared == unit:
                    return
                bits &= bits - 1
        first_word, end_word = table.get_word_range(shared)
        for word in range(first_word, end_word):
            overlapping = table.get_overlapping(shared, word) & ~table.get_overlapping(unit, word)
            candidate_set[word] |= active[word] & overlapping

    def assume_candidate(self, candidate: i64) -> None:
        """Place `candidate`, without applying any technique. `undo_moves` reverts it."""
        table = self.table
        clue_cell, rectangle = table.clue_cells[candidate], table.rectangles[candidate]
        self.step_counter.step_count += table.offsets[clue_cell + 1] - table.offsets[clue_cell]
        for other in range(table.offsets[clue_cell], table.offsets[clue_cell + 1]):
            if other != candidate and self.is_active(other):
                self._eliminate_candidate(other)
        self._assign_rectangle(clue_cell, rectangle)
        self._record_move(ASSUMPTION, candidate, rectangle)

    def is_refutable(self, candidate: i64) -> bool:
        """Assume `candidate` and apply levels 1 to 3. Return whether that gives a contradiction."""
        self.assume_candidate(candidate)
        self.apply_techniques(SOLE_REACH)
        return self.has_contradiction

    def undo_moves(self, move_count: i64) -> None:
        """Restore the state after `move_count` moves, at which levels 1 to 3 had finished."""
        trail, length = self.trail, self.trail_length
        while length and self.eliminating_moves[trail[length - 1]] >= move_count:
            length -= 1
            candidate = trail[length]
            clue_cell = self.table.clue_cells[candidate]
            self._toggle_active(candidate)
            self.eliminating_moves[candidate] = NONE
            self.candidate_counts[clue_cell] += 1
            self.unsolved_count += self.candidate_counts[clue_cell] == 2
        self.trail_length = self._sole_reach_cursor = length
        self.move_count = move_count
        self.has_contradiction = False
        self._only_fit_queue.clear_cells()
        self._shared_cells_queue.clear_cells()
        self._cell_queue.clear_cells()

    def refute_candidate(self, candidate: i64, technique_level: i64) -> None:
        """Eliminate a candidate that leads to a contradiction, and record the move."""
        self._eliminate_candidate(candidate)
        self._record_move(technique_level, candidate, self.table.rectangles[candidate])

    def _apply_only_fit(self, clue_cell: i64) -> None:
        """Place the only active candidate of a clue."""
        candidate = self.table.offsets[clue_cell]
        while not self.is_active(candidate):
            candidate += 1
        self.step_counter.step_count += candidate - self.table.offsets[clue_cell]
        self._assign_rectangle(clue_cell, self.table.rectangles[candidate])
        self._record_move(ONLY_FIT, candidate, self.table.rectangles[candidate])

    def _apply_shared_cells(self, clue_cell: i64) -> None:
        """Assign to a clue the intersection of its candidates."""
        if self.candidate_counts[clue_cell] == 1:
            return
        table = self.table
        first, end = table.offsets[clue_cell], table.offsets[clue_cell + 1]
        self.step_counter.step_count += end - first
        shared = table.bounds
        for candidate in range(first, end):
            if self.is_active(candidate):
                shared = intersect_rectangles(shared, table.rectangles[candidate])
        if get_area(shared) > 1 and self._assign_rectangle(clue_cell, shared):
            self._record_move(SHARED_CELLS, first, shared)

    def _apply_next_sole_reach(self) -> bool:
        """Find a cell that only one clue can cover, and eliminate its candidates that do not.

        Return False if there is neither such a candidate nor a contradiction.
        """
        table, queue = self.table, self._cell_queue
        self._queue_changed_cells(self._sole_reach_cursor)
        self._sole_reach_cursor = initial_length = self.trail_length
        while queue.has_cells() and not self.has_contradiction:
            cell = queue.pop_cell()
            clue_cell = self.find_sole_clue(cell)
            if clue_cell == NONE or table.clues[cell] or self.candidate_counts[clue_cell] == 1:
                continue
            unit = pack_cell(cell, table.width)
            first, end = table.offsets[clue_cell], table.offsets[clue_cell + 1]
            for word in range(first // WORD_BITS, (end - 1) // WORD_BITS + 1):
                bits = self.active[word] & table.get_clue_candidates(clue_cell, word)
                bits &= ~table.get_overlapping(unit, word)
                while bits:
                    self._eliminate_candidate(word * WORD_BITS + find_lowest_bit(bits))
                    bits &= bits - 1
            if self.trail_length > initial_length:
                self._record_move(SOLE_REACH, first, unit)
                return True
        return self.has_contradiction

    def _apply_next_squeeze(self) -> bool:
        """Refute the next squeezed candidate. Return False if there is none.

        A squeezed candidate stays squeezed, so only the cells that changed are examined again.
        """
        self._queue_changed_cells(self._squeeze_cursor)
        self._squeeze_cursor = self.trail_length
        while self._cell_queue.has_cells():
            self.add_squeezed(self._cell_queue.pop_cell(), self._squeezed)
        word_count = self.table.word_count
        first_word = self._next_refutation // WORD_BITS
        self.step_counter.step_count += word_count
        for offset in range(word_count + 1):
            word = (first_word + offset) % word_count
            bits = self._squeezed[word] & self.active[word]
            if not offset:  # the earlier bits of this word come last
                bits &= i64(-1) << (self._next_refutation - word * WORD_BITS)
            if bits:
                candidate = word * WORD_BITS + find_lowest_bit(bits)
                self._next_refutation = candidate + 1
                self.refute_candidate(candidate, SQUEEZE)
                return True
        return False

    def _apply_next_what_if(self) -> bool:
        """Refute the next candidate whose assumption is contradictory. Return False if none is.

        Rooms that a consistent assumption places are skipped, because assuming one of them would
        derive a subset of the same moves.
        """
        candidate_count, initial_count = len(self.trail), self.move_count
        self.step_counter.add_steps(candidate_count)
        is_consistent = self.is_known_valid[:]
        for index in range(self._next_refutation, self._next_refutation + candidate_count):
            candidate = index if index < candidate_count else index - candidate_count
            if is_consistent[candidate] or not self.is_undecided(candidate):
                continue
            if self.is_refutable(candidate):
                self.undo_moves(initial_count)
                self._next_refutation = candidate + 1
                self.refute_candidate(candidate, WHAT_IF)
                return True
            for move in range(initial_count, self.move_count):
                if self.move_levels[move] == ONLY_FIT:
                    is_consistent[self.move_candidates[move]] = True
            self.undo_moves(initial_count)
        return False

    def _queue_changed_cells(self, cursor: i64) -> None:
        """Queue the cells of the trail's candidates from `cursor` on, or all cells for NONE."""
        table = self.table
        if cursor == NONE:
            self._cell_queue.push_rectangle(table.bounds, table.width)
            return
        for index in range(cursor, self.trail_length):
            rectangle = table.rectangles[self.trail[index]]
            self.step_counter.step_count += get_area(rectangle)
            self._cell_queue.push_rectangle(rectangle, table.width)

    def _assign_rectangle(self, clue_cell: i64, rectangle: Rectangle) -> bool:
        """Eliminate other clues' candidates that overlap `rectangle`. Return False if none does.

        They are eliminated in the reading order of the first cell that they take from it.
        """
        table, trail = self.table, self.trail
        start = end = self.trail_length
        first_word, end_word = table.get_word_range(rectangle)
        self.step_counter.step_count += 2 * STEPS_PER_WORD * (end_word - first_word)
        for word in range(first_word, end_word):
            bits = self.active[word] & table.get_overlapping(rectangle, word)
            bits &= ~table.get_clue_candidates(clue_cell, word)
            while bits:
                candidate = word * WORD_BITS + find_lowest_bit(bits)
                overlap = intersect_rectangles(rectangle, table.rectangles[candidate])
                # The free end of the trail holds sort keys until the loop below replaces them.
                trail[end] = get_top_left_cell(overlap, table.width) << 32 | candidate
                end += 1
                bits &= bits - 1
        _sort_range(trail, start, end)
        for index in range(start, end):
            self._eliminate_candidate(trail[index] & 0xFFFFFFFF)
        return end > start

    def _eliminate_candidate(self, candidate: i64) -> None:
        clue_cell = self.table.clue_cells[candidate]
        self.step_counter.step_count += 8
        self.trail[self.trail_length] = candidate
        self.trail_length += 1
        self._toggle_active(candidate)
        self.eliminating_moves[candidate] = self.move_count
        self.candidate_counts[clue_cell] -= 1
        self.unsolved_count -= self.candidate_counts[clue_cell] == 1
        self._queue_clue(clue_cell)

    def _toggle_active(self, candidate: i64) -> None:
        word = candidate // WORD_BITS
        self.active[word] ^= i64(1) << (candidate - word * WORD_BITS)

    def _queue_clue(self, clue_cell: i64) -> None:
        """Queue a clue whose candidates changed for the technique that could now apply to it."""
        candidate_count = self.candidate_counts[clue_cell]
        if candidate_count > 1:
            self._shared_cells_queue.push_cell(clue_cell)
        elif candidate_count:
            self._only_fit_queue.push_cell(clue_cell)
        else:
            self.has_contradiction = True

    def _record_move(self, technique_level: i64, candidate: i64, rectangle: Rectangle) -> None:
        self.move_levels[self.move_count] = technique_level
        self.move_candidates[self.move_count] = candidate
        self.move_rectangles[self.move_count] = rectangle
        self.move_count += 1


def _sort_range(values: vec[i64], start: i64, end: i64) -> None:
    """Sort `values[start:end]` in place by Shell's method, as the range is usually very short."""
    gap = end - start
    while gap > 1:
        gap = gap >> 2 | 1 if gap > 12 else i64(1)
        for index in range(start + gap, end):
            value, slot = values[index], index
            while slot - gap >= start and values[slot - gap] > value:
                values[slot] = values[slot - gap]
                slot -= gap
            values[slot] = value
