"""Select new puzzles: retry with further seeds until a board is not a duplicate.

The number of boards that satisfy a spec is unknown, so the selector infers scarcity from the cost
of its retries. It has two reserves of steps, which each puzzle replenishes.

The novelty reserve pays for retries of a board that is new, but repeats a pattern or an answer.
When it is exhausted, the selector accepts the best attempt so far, and from then on any attempt
with no greater penalty. In a long run, each puzzle adds only a fraction of its own cost to this
reserve, so the cost per puzzle does not grow with the length of the run.

The duplicate reserve pays for retries while no attempt is a new board. When it is exhausted, the
selector relaxes the acceptance criteria, and eventually raises SupplyExhaustedError.
"""

from collections.abc import Callable, Set
from hashlib import blake2b
from typing import NamedTuple

from ..board import Board
from ..fingerprints import get_fingerprinter
from ..step_counter import StepCounter, StepLimitError
from ..verdict import Puzzle
from .costs import MIN_ROOM_COUNT
from .generator import BoardGenerator
from .spec import BoardSpec


class PuzzleFingerprints(NamedTuple):
    """A puzzle's hashes, which are invariant under rotation and reflection."""

    board: int
    pattern: int
    answer: int

    @classmethod
    def from_puzzle(cls, puzzle: Puzzle) -> PuzzleFingerprints:
        board = puzzle.board
        fingerprinter = get_fingerprinter(board.width, board.height)
        return cls(
            fingerprinter.hash_board(board.cells),
            fingerprinter.hash_pattern(board.cells),
            fingerprinter.hash_answer(puzzle.rooms),
        )


class DuplicateIndex:
    """Fingerprints of forbidden boards, and of patterns and answers to avoid if possible."""

    def __init__(self) -> None:
        self.boards: set[int] = set()
        self.patterns: set[int] = set()
        self.answers: set[int] = set()

    def add_board(self, board: Board) -> None:
        """Forbid `board`."""
        self.boards.add(board.compute_fingerprint())

    def add_puzzle(self, puzzle: Puzzle) -> None:
        """Forbid the puzzle's board, and avoid its pattern and its answer."""
        self.add_fingerprints(PuzzleFingerprints.from_puzzle(puzzle))

    def add_fingerprints(self, fingerprints: PuzzleFingerprints) -> None:
        self.boards.add(fingerprints.board)
        self.patterns.add(fingerprints.pattern)
        self.answers.add(fingerprints.answer)

    def create_branch(self) -> DuplicateIndex:
        """Return an index that shares `boards` with this one, but not patterns or answers."""
        branch = DuplicateIndex()
        branch.boards = self.boards
        return branch


MAX_ATTEMPT_STEPS = 500_000_000
RESERVE_STEPS = 70_000_000
# Up to LONG_RUN_LENGTH, each puzzle has a full novelty reserve. After that, the reserve is limited
# to LONG_RUN_RESERVE_STEPS, and each puzzle adds NOVELTY_FRACTION of its first attempt's steps.
LONG_RUN_LENGTH = 20
LONG_RUN_RESERVE_STEPS = 20_000_000
NOVELTY_FRACTION = 0.1
MIN_DUPLICATE_STEPS = 5_000_000  # added to the duplicate reserve, or MIN_RETRIES attempts if more
MIN_RETRIES = 4  # before an exhausted reserve has any effect, except on a minor penalty
MAX_EXHAUSTED_RESERVES = 4  # without a new board
SUCCESSES_PER_FAILURE = 10  # required before an attempt that reaches its step limit is retried
STEPS_PER_PROOF = 20_000  # added to the search steps of each attempt


class BoardRequest(NamedTuple):
    """A request for one puzzle. `BoardGenerator` describes the last three fields."""

    spec: BoardSpec
    seed: str
    sparseness: float | None = None
    is_relaxed: bool = False
    used_patterns: Set[int] = frozenset()


class GeneratedPuzzle[T](NamedTuple):
    result: T
    fingerprints: PuzzleFingerprints
    has_few_rooms: bool
    has_symmetric_answer: bool


class AttemptResult[T](NamedTuple):
    generated: GeneratedPuzzle[T] | None  # None if the attempt reached its step limit
    steps: int


class SelectionPenalty(NamedTuple):
    """The defects of a new board, most serious first, so that the smallest tuple is best."""

    has_few_rooms: bool = False
    repeats_answer: bool = False
    repeats_pattern: bool = False
    has_symmetric_answer: bool = False

    @property
    def is_minor(self) -> bool:
        return not (self.has_few_rooms or self.repeats_answer)


class SupplyExhaustedError(Exception):
    """No new board was found: the attempts gave only duplicates, or no board at all."""

    def __init__(self, has_only_duplicates: bool) -> None:
        self.has_only_duplicates = has_only_duplicates


def run_attempt[T](
    request: BoardRequest, convert: Callable[[Puzzle], T], max_steps: int = MAX_ATTEMPT_STEPS
) -> AttemptResult[T]:
    """Generate and prove one board within `max_steps`, and apply `convert` to it."""
    spec, seed, sparseness, is_relaxed, used_patterns = request
    digest = blake2b(f"{spec} seed={seed}".encode(errors="replace"), digest_size=7).digest()
    step_counter = StepCounter(max_steps)
    generator = BoardGenerator(spec, int.from_bytes(digest), step_counter, is_relaxed, sparseness)
    generator.used_patterns = used_patterns
    try:
        puzzle = generator.generate_puzzle()
    except StepLimitError:
        return AttemptResult(None, max_steps)
    has_few_rooms = has_symmetric_answer = False
    if spec.has_restricted_areas and not spec.pattern:  # restricted areas can force either defect
        has_few_rooms = len(puzzle.rooms) < MIN_ROOM_COUNT
        has_symmetric_answer = get_fingerprinter(spec.width, spec.height).is_symmetric(puzzle.rooms)
    generated = GeneratedPuzzle(
        convert(puzzle), PuzzleFingerprints.from_puzzle(puzzle), has_few_rooms, has_symmetric_answer
    )
    return AttemptResult(generated, step_counter.step_count + STEPS_PER_PROOF)


class PuzzleSelector[T]:
    def __init__(
        self, spec: BoardSpec, duplicate_index: DuplicateIndex, convert: Callable[[Puzzle], T]
    ) -> None:
        self.spec = spec
        self.duplicate_index = duplicate_index
        self.convert = convert
        self.max_penalty = SelectionPenalty()  # accepted without a retry
        self.novelty_reserve: float = RESERVE_STEPS
        self.duplicate_reserve = RESERVE_STEPS
        self.exhausted_reserve_count = 0
        self.found_count = 0
        self.failure_count = 0

    def select_puzzle(self, request: BoardRequest, first_attempt: AttemptResult[T] | None) -> T:
        """Return a new puzzle and add it to the index. A worker may supply `first_attempt`."""
        generated, steps = first_attempt or run_attempt(request, self.convert)
        is_long_run = self.found_count >= LONG_RUN_LENGTH
        if is_long_run:
            self.novelty_reserve = min(
                self.novelty_reserve + NOVELTY_FRACTION * steps, LONG_RUN_RESERVE_STEPS
            )
        else:
            self.novelty_reserve = RESERVE_STEPS
        added_steps = max(MIN_DUPLICATE_STEPS, MIN_RETRIES * steps)
        self.duplicate_reserve = min(self.duplicate_reserve + added_steps, RESERVE_STEPS)
        best = self._choose_better(None, generated)
        retry_count = 0
        while not best or (penalty := self._compute_penalty(best)) > self.max_penalty:
            # A board with few rooms is no better than none, until the criteria are relaxed.
            is_usable = best and (self.exhausted_reserve_count or not best.has_few_rooms)
            has_retried = retry_count >= MIN_RETRIES
            if (
                best
                and is_usable
                and self.novelty_reserve < 0
                and (has_retried or penalty.is_minor)
            ):
                self.novelty_reserve = RESERVE_STEPS
                self.max_penalty = penalty
                break
            if not is_usable and self.duplicate_reserve < 0 and has_retried:
                self.duplicate_reserve = RESERVE_STEPS
                self._relax_criteria()
            retry_count += 1
            retry = self._create_retry_request(f"{request.seed}/{retry_count}")
            generated, steps = run_attempt(retry, self.convert)
            if is_usable:
                self.novelty_reserve -= steps
            else:
                self.duplicate_reserve -= steps
            best = self._choose_better(best, generated)
        self.found_count += 1
        self.duplicate_index.add_fingerprints(best.fingerprints)
        return best.result

    def _create_retry_request(self, seed: str) -> BoardRequest:
        used_patterns = set() if self.max_penalty.repeats_pattern else self.duplicate_index.patterns
        return BoardRequest(self.spec, seed, None, self.exhausted_reserve_count > 0, used_patterns)

    def _choose_better(
        self, best: GeneratedPuzzle[T] | None, generated: GeneratedPuzzle[T] | None
    ) -> GeneratedPuzzle[T] | None:
        """Return the new board with the lower penalty, or None if neither is a new board."""
        if generated is None:
            self.failure_count += 1
            if best is None and SUCCESSES_PER_FAILURE * self.failure_count > self.found_count:
                raise SupplyExhaustedError(has_only_duplicates=False)
        if generated is None or generated.fingerprints.board in self.duplicate_index.boards:
            return best
        return generated if best is None else min(best, generated, key=self._compute_penalty)

    def _relax_criteria(self) -> None:
        self.exhausted_reserve_count += 1
        if self.exhausted_reserve_count == MAX_EXHAUSTED_RESERVES:
            raise SupplyExhaustedError(has_only_duplicates=True)

    def _compute_penalty(self, generated: GeneratedPuzzle[T]) -> SelectionPenalty:
        repeats_answer = generated.fingerprints.answer in self.duplicate_index.answers
        repeats_pattern = (
            not self.spec.pattern
            and generated.fingerprints.pattern in self.duplicate_index.patterns
        )
        return SelectionPenalty(
            generated.has_few_rooms, repeats_answer, repeats_pattern, generated.has_symmetric_answer
        )
