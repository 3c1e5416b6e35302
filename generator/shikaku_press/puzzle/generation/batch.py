"""Run batch requests on a worker pool. The result does not depend on the number of workers.

Each puzzle has its own seed. Workers make the first attempt at each puzzle in advance, and the
calling process retries duplicates in order.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from zlib import crc32

from ...util.worker_pool import WorkerPool
from ..board import Board
from ..verdict import Puzzle
from .failure import create_generation_error, validate_tiling
from .selection import (
    AttemptResult,
    BoardRequest,
    DuplicateIndex,
    PuzzleSelector,
    SupplyExhaustedError,
    run_attempt,
)
from .spec import BoardSpec

GOLDEN_RATIO = (1 + 5**0.5) / 2
CELLS_PER_TASK = 20_000
SEARCH_COST_FACTOR = 5  # the approximate relative cost of a symmetry, a grade or a pattern


@dataclass(frozen=True)
class BatchRequest:
    """A request for `count` puzzles, numbered from `start_index`, that cycle through `specs`."""

    specs: Sequence[BoardSpec]
    count: int
    seed: str
    duplicate_index: DuplicateIndex = field(default_factory=DuplicateIndex)
    start_index: int = 0

    @classmethod
    def from_options(
        cls, specs: Sequence[BoardSpec], count: int, seed: str | None, exclude: Iterable[Board]
    ) -> BatchRequest:
        """Create a request that excludes the boards in `exclude`. A `seed` of None is random.

        Raise GenerationError if the rooms of a spec cannot tile its size.
        """
        for spec in specs:
            validate_tiling(spec, count)
        duplicate_index = DuplicateIndex()
        for board in exclude:
            duplicate_index.add_board(board)
        seed = os.urandom(8).hex() if seed is None else seed
        # The exclusion count is part of the seed, so that a series can keep one seed without
        # regenerating its earlier volumes.
        return cls(specs, count, f"{seed}/{len(duplicate_index.boards)}", duplicate_index)

    def get_board_request(self, index: int) -> BoardRequest:
        """Return request `index`. Golden-ratio steps spread the sparseness evenly over any run."""
        puzzle_index = self.start_index + index
        sparseness = (self._initial_sparseness + puzzle_index * GOLDEN_RATIO) % 1
        spec = self.specs[puzzle_index % len(self.specs)]
        return BoardRequest(spec, f"{self.seed}/{puzzle_index}", sparseness)

    @cached_property
    def _initial_sparseness(self) -> float:
        return crc32(self.seed.encode(errors="replace")) / 2**32


def generate_puzzles(batches: Sequence[BatchRequest], workers: WorkerPool) -> Iterator[Puzzle]:
    """Yield the puzzles of each batch in order, and add each to the batch's duplicate index."""
    return generate_results(batches, workers, _return_puzzle)


def generate_results[T](
    batches: Sequence[BatchRequest], workers: WorkerPool, convert: Callable[[Puzzle], T]
) -> Iterator[T]:
    """Yield `convert(puzzle)` for each puzzle of `generate_puzzles`, computed by the workers.

    Raise GenerationError if a batch cannot be completed.
    """
    tasks = chain.from_iterable(map(_iter_tasks, batches))
    attempts = chain.from_iterable(workers.map(partial(_run_attempts, convert), tasks))
    selectors: dict[tuple[BoardSpec, DuplicateIndex], PuzzleSelector[T]] = {}
    for batch in batches:
        for index in range(batch.count):
            request = batch.get_board_request(index)
            key = request.spec, batch.duplicate_index
            selector = selectors.get(key) or selectors.setdefault(
                key, PuzzleSelector(*key, convert)
            )
            try:
                yield selector.select_puzzle(request, next(attempts))
            except SupplyExhaustedError as error:
                requested_count = sum(
                    _count_requests(other, request.spec)
                    for other in batches
                    if other.duplicate_index is batch.duplicate_index
                )
                raise create_generation_error(
                    selector, requested_count, error.has_only_duplicates
                ) from None


def _iter_tasks(batch: BatchRequest) -> Iterator[list[BoardRequest]]:
    spec = batch.specs[0]
    is_cheap = spec.symmetry == "none" and not (spec.grade or spec.pattern or spec.factors)
    cost = spec.width * spec.height * (1 if is_cheap else SEARCH_COST_FACTOR)
    task_size = max(1, min(CELLS_PER_TASK // cost, batch.count // 16))
    for start in range(0, batch.count, task_size):
        yield [
            batch.get_board_request(index)
            for index in range(start, min(start + task_size, batch.count))
        ]


def _run_attempts[T](
    convert: Callable[[Puzzle], T], requests: list[BoardRequest]
) -> list[AttemptResult[T] | None]:
    """Attempt each request. A failure takes seconds, so the results after one are None."""
    attempts: list[AttemptResult[T] | None] = [None] * len(requests)
    for index, request in enumerate(requests):
        attempts[index] = result = run_attempt(request, convert)
        if not result.generated:
            break
    return attempts


def _count_requests(batch: BatchRequest, spec: BoardSpec) -> int:
    """Return the number of puzzles in `batch` that use `spec`."""
    spec_count = len(batch.specs)
    return sum(
        len(range(index, batch.count, spec_count))
        for index in range(spec_count)
        if batch.get_board_request(index).spec == spec
    )


def _return_puzzle(puzzle: Puzzle) -> Puzzle:
    return puzzle
