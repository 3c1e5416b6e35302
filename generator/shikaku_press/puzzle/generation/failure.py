"""Explain why a batch could not be completed, and find by trial an option change that works."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import dist, prod
from typing import Any, NamedTuple

from ...errors import InputError
from ..board import ANY, MAX_SIDE, Board, format_position
from ..deduction.candidates import CandidateTable
from ..deduction.grading import GRADES
from ..diagnosis import Contradiction, TotalMismatch, diagnose_result
from ..step_counter import StepCounter, StepLimitError
from ..symmetry import supports_size
from ..verdict import check_board
from .costs import compute_shape_weights
from .partition import ShapeTable
from .selection import (
    MAX_ATTEMPT_STEPS,
    BoardRequest,
    DuplicateIndex,
    PuzzleSelector,
    run_attempt,
)
from .spec import BoardSpec

MAX_TRIAL_STEPS = 50_000_000  # per suggested change
MAX_TRIAL_SIZES = 8


class SuggestedChange(NamedTuple):
    """An option with a new value, or omitted if `value` is None, and the resulting spec."""

    name: str
    value: str | None
    spec: BoardSpec


class GenerationError(InputError):
    """Fewer boards were found than were requested."""

    def __init__(self, reason: str, suggested_change: SuggestedChange | None = None) -> None:
        self.reason = reason
        self.suggested_change = suggested_change
        super().__init__(self.format_message('{} = "{}"', "{}"))

    def format_message(self, value_format: str, name_format: str) -> str:
        """Return the message, with the suggested change in site.toml or command-line syntax."""
        if not self.suggested_change:
            return self.reason
        name, value, _ = self.suggested_change
        change = (
            f"with {value_format.format(name, value)}"
            if value
            else f"without {name_format.format(name)}"
        )
        return f"{self.reason}. It works {change}"


def validate_tiling(spec: BoardSpec, requested_count: int) -> None:
    """Raise GenerationError, with the nearest size that works, if the rooms cannot tile `spec`."""
    if spec.pattern and spec.fill and (cause := _find_fill_error(spec.pattern)):
        raise _create_pattern_error(spec.pattern, cause)
    if reason := spec.find_size_error():
        for change in _iter_nearest_sizes(spec):
            if _can_generate(change.spec, requested_count, DuplicateIndex()):
                raise GenerationError(reason, change)
        raise GenerationError(reason)


def create_generation_error(
    selector: PuzzleSelector[Any], requested_count: int, has_only_duplicates: bool
) -> GenerationError:
    spec = selector.spec
    is_fixed = not (spec.fill or has_only_duplicates)
    if spec.pattern and is_fixed and (cause := _find_pattern_error(spec.pattern)):
        return _create_pattern_error(spec.pattern, cause)
    if has_only_duplicates:
        subject = (
            _format_pattern_name(spec.pattern) + _format_constraints(spec) if spec.pattern else spec
        )
        reason = (
            f"only {selector.found_count} of {requested_count} new boards were found with "
            f"{subject}: the rest were duplicates, counting rotations and reflections"
        )
        advice = f"Decrease count, or use a larger {'pattern' if spec.pattern else 'size'}"
    elif spec.pattern:
        subject = _format_pattern_name(spec.pattern)
        constraints = _format_constraints(spec)
        reason = f"no numbers were found that give {subject} exactly one answer{constraints}"
        advice = f"{'Remove' if spec.fill else 'Add'} or move a few clues, or put ? on more of them"
    else:
        reason = (
            f"the search reached its limit without finding a board with {spec}: such boards "
            "are very rare or do not exist"
        )
        advice = "No single change was found to work: try another size, with fewer options"
    for suggested_change in _iter_suggested_changes(spec, has_only_duplicates):
        if _can_generate(suggested_change.spec, requested_count, selector.duplicate_index):
            return GenerationError(reason, suggested_change)
    return GenerationError(f"{reason}. {advice}")


def _create_pattern_error(pattern: Board, cause: str) -> GenerationError:
    return GenerationError(f"{_format_pattern_name(pattern)} cannot be filled: {cause}")


def _format_pattern_name(pattern: Board) -> str:
    title, origin = pattern.credit.title, pattern.credit.origin
    return "the pattern" + (f' "{title}"' if title else "") + (f" ({origin})" if origin else "")


def _format_constraints(spec: BoardSpec) -> str:
    grade = f" at grade {spec.grade}" if spec.grade else ""
    areas = f" in areas {','.join(map(str, spec.areas))}" if spec.areas else ""
    factors = f" with factors {','.join(map(str, spec.factors))}" if spec.factors else ""
    return grade + areas + factors


def _find_pattern_error(pattern: Board) -> str:
    """Return the reason that `pattern` has no partition at all, or "" if it may have one."""
    if set(pattern.clues.values()) != {ANY}:
        try:
            CandidateTable.from_board(pattern, StepCounter(MAX_ATTEMPT_STEPS))
        except StepLimitError:
            return "its ? clues have too many candidates. Add clues, or make every clue a ?"
    check_result = check_board(pattern)
    if check_result.verdict != "none":
        return ""
    match diagnose_result(check_result):
        case TotalMismatch(total):
            qualifier = "at least " if pattern.has_any_area else ""
            return f"its clues total {qualifier}{total}, but it has {len(pattern.cells)} cells"
        case Contradiction(cell):
            row, column = divmod(cell, pattern.width)
            return f"no room can cover {format_position(row, column)}"
    return "the rooms of its given clues do not fit together"


def _find_fill_error(pattern: Board) -> str:
    """Return the reason that no added clues can give `pattern` a partition, or ""."""
    if (total := sum(map(abs, pattern.cells))) > len(pattern.cells):
        return f"its clues total at least {total}, but it has {len(pattern.cells)} cells"
    # A "?" only blocks other rooms here, and as a 1 it has few candidates to enumerate.
    numbered = replace(pattern, cells=tuple(map(abs, pattern.cells)))
    with suppress(StepLimitError):
        offsets = CandidateTable.from_board(numbered, StepCounter(MAX_ATTEMPT_STEPS)).offsets
        for cell, clue in numbered.clues.items():
            if offsets[cell] == offsets[cell + 1]:
                row, column = divmod(cell, pattern.width)
                return f"no room fits the {clue} at {format_position(row, column)}"
    return ""


def _iter_suggested_changes(
    spec: BoardSpec, has_only_duplicates: bool
) -> Iterator[SuggestedChange]:
    """Yield changes to `spec`, from the smallest to the largest."""
    if spec.symmetry in ("fourfold", "pinwheel"):
        yield SuggestedChange("symmetry", "rotational", replace(spec, symmetry="rotational"))
    if spec.symmetry != "none":
        yield SuggestedChange("symmetry", "none", replace(spec, symmetry="none"))
    if spec.placement != "anywhere":
        yield SuggestedChange("placement", "anywhere", replace(spec, placement="anywhere"))
    if spec.has_restricted_areas and not has_only_duplicates:
        yield from _iter_nearest_sizes(spec)
    yield from islice(_iter_larger_sizes(spec), 2)
    if spec.grade:
        index = GRADES.index(spec.grade)
        nearest_grades = sorted(GRADES, key=lambda other: abs(GRADES.index(other) - index))
        for grade in nearest_grades[1:3]:
            yield SuggestedChange("grade", grade, replace(spec, grade=grade))
        yield SuggestedChange("grade", None, replace(spec, grade=None))
    if spec.areas:
        yield SuggestedChange("areas", None, replace(spec, areas=()))
    if spec.factors:
        yield SuggestedChange("factors", None, replace(spec, factors=()))


def _iter_larger_sizes(spec: BoardSpec) -> Iterator[SuggestedChange]:
    sizes = [
        (min(spec.width + growth, MAX_SIDE), min(spec.height + growth, MAX_SIDE))
        for growth in (1, 3, 2, 4, 6)
    ]
    return _iter_size_changes(spec, sizes)


def _iter_nearest_sizes(spec: BoardSpec) -> Iterator[SuggestedChange]:
    """Yield up to MAX_TRIAL_SIZES other sizes, the nearest first, and of those the largest."""

    def rank_size(size: tuple[int, int]) -> tuple[float, int, int]:
        return dist(size, (spec.width, spec.height)), -prod(size), -size[0]

    # Only sizes that straight cuts can divide into rooms are worth a trial.
    shapes = compute_shape_weights(MAX_SIDE, MAX_SIDE, spec.areas, spec.factors)
    divisible_sizes = ShapeTable(MAX_SIDE, MAX_SIDE, shapes).divisible_sizes if shapes else set()
    other_sizes = divisible_sizes - {(spec.width, spec.height)}
    sizes = sorted((size for size in other_sizes if min(size) > 1), key=rank_size)
    return islice(_iter_size_changes(spec, sizes), MAX_TRIAL_SIZES)


def _iter_size_changes(spec: BoardSpec, sizes: list[tuple[int, int]]) -> Iterator[SuggestedChange]:
    """Yield a change for each (width, height) that the rooms and the symmetry of `spec` allow."""
    for width, height in [] if spec.pattern else sizes:
        resized_spec = replace(spec, width=width, height=height)
        if supports_size(spec.symmetry, width, height) and not resized_spec.find_size_error():
            yield SuggestedChange("size", f"{width}x{height}", resized_spec)


def _can_generate(spec: BoardSpec, requested_count: int, duplicate_index: DuplicateIndex) -> bool:
    """Estimate from a short trial whether `spec` has `requested_count` new boards.

    By the birthday bound, n draws from N boards contain about n² / 2N duplicates.
    """
    boards: set[int] = set()
    attempt_count = step_count = 0
    while len(boards) < requested_count and step_count < MAX_TRIAL_STEPS:
        generated, steps = run_attempt(
            BoardRequest(spec, f"trial/{attempt_count}"), id, MAX_TRIAL_STEPS
        )
        if not generated:
            return False
        if generated.fingerprints.board not in duplicate_index.boards:
            boards.add(generated.fingerprints.board)
        attempt_count += 1
        step_count += steps
    duplicate_count = attempt_count - len(boards)
    return len(boards) >= requested_count or (
        bool(boards) and attempt_count**2 > 4 * requested_count * duplicate_count
    )
