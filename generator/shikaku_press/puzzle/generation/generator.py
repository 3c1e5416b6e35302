"""Generate one board from one seed: create drafts and anneal each until one succeeds.

Drafts come from the user's pattern, from generated patterns, or from a random partition. Each
source yields None for a draft that was rejected before annealing.
"""

from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import count, repeat
from typing import Final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from ..board import ANY, EMPTY, Board
from ..deduction.candidates import CandidateTable
from ..deduction.grading import compute_rating
from ..fingerprints import get_fingerprinter
from ..step_counter import StepCounter, StepLimitError
from ..symmetry import detect_symmetry
from ..verdict import Puzzle
from .acceptance import AcceptanceCriteria
from .annealing import Annealer
from .backtracking import NoRoomsError, find_rooms
from .clues_first import CluesFirst
from .costs import RoomCosts
from .draft import Draft
from .factors import compute_mean_product
from .filling import PatternFiller
from .partition import get_shape_table
from .patterns import PatternGenerator, compute_mean_area
from .rooms_first import RoomsFirst
from .spec import BoardSpec
from .tiling import get_symmetry_table

MIN_PATTERN_CLUES: Final = 8
MIN_PATTERN_SIDE: Final = 6  # generated patterns may not fit a shorter side
PATTERNS_PER_GENERATOR: Final = 2
GENERATORS_PER_DENSITY: Final = 16  # so that densities with a low success rate still occur
# Where patterns may not fit, partition drafts are tried as well after PATTERN_ONLY_STEPS, for
# PARTITION_STEPS at a time.
PATTERN_ONLY_STEPS: Final = 4_000_000
PARTITION_STEPS: Final = 400_000
FORCED_ONES_SAMPLE_SIZE: Final = 12  # drafts whose minimum number of 1s is taken as forced
MAX_BACKTRACKS: Final = 50  # in the search for an initial partition
MAX_BACKTRACKING_AREA: Final = 16  # a larger mean area gives too many candidates
# A new draft has one round of mutations for each of these minimum room costs.
REFINEMENT_COSTS: Final = [0.0, 0.9, 2.0]
STATISTICS_REPAIR_COST: Final = 0.5  # includes the 2s and the equal opposite clues
# The values of RoomCosts.temperature during annealing. Higher ones accept costlier rooms.
ANNEALING_TEMPERATURE: Final = 2.0
EXPERT_TEMPERATURE: Final = 4.0


class BoardGenerator:
    """Generates a board for `spec`.

    `is_relaxed` is passed to AcceptanceCriteria. `sparseness`, from 0 to 1, sets the density of the
    first patterns. Patterns whose fingerprints are in `used_patterns` are skipped at first.
    """

    def __init__(
        self,
        spec: BoardSpec,
        seed: int,
        step_counter: StepCounter,
        is_relaxed: bool = False,
        sparseness: float | None = None,
    ) -> None:
        self.spec = spec
        self.random = Random(seed)
        self.step_counter = step_counter
        self.criteria = AcceptanceCriteria(spec, step_counter, is_relaxed)
        self.sparseness = sparseness
        self.used_patterns: Set[int] = frozenset()
        self.symmetry_table = get_symmetry_table(spec.width, spec.height, spec.symmetry)
        self.cell_count = spec.width * spec.height

    def generate_puzzle(self) -> Puzzle:
        """Return a proved puzzle. Raise StepLimitError if none is found."""
        criteria, pattern = self.criteria, self.spec.pattern
        for draft in filter(None, self._iter_drafts()):
            grading_run = Annealer(draft, criteria, self.random, self.step_counter).anneal_draft()
            if grading_run and criteria.has_acceptable_answer(draft):
                board = draft.to_board()
                puzzle = Puzzle(board.with_credit(pattern.credit) if pattern else board)
                puzzle.rating = compute_rating(grading_run)  # reuse the annealer's last solve
                return puzzle
        raise StepLimitError

    def create_partition_draft(self) -> RoomsFirst | None:
        """Return a random partition with its clues, or None if it fails the acceptance criteria."""
        spec = self.spec
        shapes = get_shape_table(spec.width, spec.height, spec.areas, spec.factors)
        draft = RoomsFirst(
            self.symmetry_table, shapes, spec.placement, self.random, self.step_counter
        )
        is_acceptable = draft.initialize_rooms() and self.criteria.has_acceptable_rooms(draft)
        return draft if is_acceptable else None

    def _iter_drafts(self) -> Iterator[Draft | None]:
        spec = self.spec
        if spec.pattern:
            return self._iter_user_pattern_drafts(spec.pattern)
        has_few_clues = spec.areas and self.cell_count < MIN_PATTERN_CLUES * spec.areas[0]
        # Partitions spread the products best, but rarely allow clue orbits of four cells.
        prefers_partition = spec.factors and self.symmetry_table.group_order <= 2
        return (
            self._iter_partition_drafts()
            if spec.symmetry == "none" or prefers_partition or has_few_clues
            else self._iter_pattern_drafts()
        )

    def _iter_partition_drafts(self) -> Iterator[Draft | None]:
        while True:
            draft = self.create_partition_draft()
            if draft and self.spec.placement == "anywhere":
                draft.flip_randomly()
                if not (self.spec.grade or self.symmetry_table.is_symmetric):
                    # Only uniqueness is required, and moving clues achieves it most cheaply.
                    draft.repair_ambiguous_pairs()
                    draft.prefers_repartition = False
            yield draft

    def _iter_pattern_drafts(self) -> Iterator[Draft | None]:
        spec, sparseness = self.spec, self.sparseness
        may_not_fit = spec.has_restricted_areas or min(spec.width, spec.height) < MIN_PATTERN_SIDE
        partition_drafts = self._iter_partition_drafts()
        for index in count(1):
            if sparseness is None or index % GENERATORS_PER_DENSITY == 0:
                sparseness = self.random.random()
            # Very sparse boards rarely need a what-if, so experts use a narrower range.
            scale = 0.8 if spec.grade == "expert" else 1.0
            scaled_sparseness = 0.5 + scale * (sparseness - 0.5)
            mean_area = (
                compute_mean_product(spec.factors, scaled_sparseness)
                if spec.factors
                else compute_mean_area(self.cell_count, spec.areas, scaled_sparseness)
            )
            pattern_generator = PatternGenerator(
                spec.width, spec.height, spec.symmetry, mean_area, self.random
            )
            for _ in range(PATTERNS_PER_GENERATOR):
                with suppress(NoRoomsError):
                    yield self._create_pattern_draft(pattern_generator)
            if may_not_fit and (
                self.criteria.is_relaxed or self.step_counter.step_count > PATTERN_ONLY_STEPS
            ):
                step_limit = self.step_counter.step_count + PARTITION_STEPS
                while self.step_counter.step_count < step_limit:
                    yield next(partition_drafts)

    def _create_pattern_draft(self, pattern_generator: PatternGenerator) -> Draft | None:
        areas, factors = self.spec.areas, self.spec.factors
        clue_cells = pattern_generator.generate_pattern(self.step_counter)
        # An uneven pattern nearly always has an easy first move, which an expert must not have.
        if len(clue_cells) < 2 or not pattern_generator.is_evenly_spread(
            clue_cells, is_strict=self.spec.grade == "expert"
        ):
            return None
        mean_area = round(self.cell_count / len(clue_cells), 1)
        if areas and not areas[0] <= mean_area <= min(areas[-1], MAX_BACKTRACKING_AREA):
            return None
        width, height = self.symmetry_table.width, self.symmetry_table.height
        pattern = vec[i64]([EMPTY] * self.cell_count)
        for clue_cell in clue_cells:
            pattern[clue_cell] = ANY
        if self.used_patterns and self.criteria.should_skip_used_patterns():
            fingerprint = get_fingerprinter(width, height).hash_pattern(tuple(pattern))
            if fingerprint in self.used_patterns:
                return None
        theme = () if factors else pattern_generator.choose_theme(mean_area)
        costs = RoomCosts(self.cell_count, mean_area, theme, areas)
        if factors:
            costs.set_factors(factors)
        draft = CluesFirst(self.symmetry_table, clue_cells, costs, self.random, self.step_counter)
        table = CandidateTable(width, pattern, self.step_counter) if areas or factors else None
        if not self._create_initial_partition(draft, table, MAX_BACKTRACKS):
            return None
        draft.remove_ones(round_count=8 + self.cell_count // 50)
        return self._refine_draft(draft)

    def _iter_user_pattern_drafts(self, pattern: Board) -> Iterator[Draft | None]:
        """Yield drafts of the user's `pattern`. The iterator ends only if no partition fits."""
        patterns: Iterator[Board]
        if self.spec.fill and sum(map(abs, pattern.cells)) <= self.cell_count:
            seed = self.random.randrange(1 << 30)
            patterns = PatternFiller(self.spec, pattern, seed, self.step_counter).iter_patterns()
        elif pattern.has_valid_total():
            patterns = repeat(pattern)
        else:
            return
        min_one_count = self.cell_count
        draft_count = 0
        for index, full_pattern in enumerate(patterns, 1):
            try:
                draft = self._create_user_pattern_draft(full_pattern, MAX_BACKTRACKS * index)
            except NoRoomsError:
                if not self.spec.fill:
                    return
                continue
            if draft is None:
                continue
            draft.remove_ones(round_count=60)
            min_one_count = min(min_one_count, draft.compute_statistics().one_count)
            draft_count += 1
            if draft_count >= FORCED_ONES_SAMPLE_SIZE:
                self.criteria.set_forced_one_count(forced_count=min_one_count)
            if self.criteria.max_one_count > min_one_count:
                draft.costs.reduce_one_cost()
            yield self._refine_draft(draft)

    def _create_user_pattern_draft(self, pattern: Board, max_backtracks: int) -> CluesFirst | None:
        """Partition `pattern`, or return None. Raise NoRoomsError if no partition exists."""
        spec, clues = self.spec, pattern.clues
        if not pattern.has_valid_total():
            raise NoRoomsError
        size = pattern.width, pattern.height
        symmetry_table = get_symmetry_table(*size, detect_symmetry(clues.keys(), *size))
        is_unrestricted = not spec.has_restricted_areas and set(clues.values()) == {ANY}
        table = None if is_unrestricted else CandidateTable.from_board(pattern, self.step_counter)
        costs = RoomCosts(self.cell_count, self.cell_count / len(clues), (), spec.areas)
        costs.set_given_clues(pattern.cells)
        costs.set_factors(spec.factors)
        draft = CluesFirst(symmetry_table, vec[i64](clues), costs, self.random, self.step_counter)
        return draft if self._create_initial_partition(draft, table, max_backtracks) else None

    def _create_initial_partition(
        self, draft: CluesFirst, table: CandidateTable | None, max_backtracks: int
    ) -> bool:
        """Partition `draft` by backtracking over `table`, or by guillotine cuts if it is None."""
        if table is None:
            draft.create_guillotine_partition()
            return True
        rooms = find_rooms(table, draft.costs, max_backtracks, self.random, self.step_counter)
        for room in rooms:
            draft.tiling.assign_room(room)
        return len(rooms) > 0

    def _refine_draft(self, draft: CluesFirst) -> Draft | None:
        if draft.compute_statistics().one_count > self.criteria.max_one_count:
            return None
        for min_cost in REFINEMENT_COSTS:
            draft.mutate_rooms(min_cost)
        for _ in range(5):
            if self.criteria.has_acceptable_rooms(draft):
                is_expert = self.spec.grade == "expert"
                draft.costs.temperature = EXPERT_TEMPERATURE if is_expert else ANNEALING_TEMPERATURE
                return draft
            draft.mutate_rooms(STATISTICS_REPAIR_COST)
        return None
