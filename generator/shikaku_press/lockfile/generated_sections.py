"""Reconcile the section of a generated collection."""

import datetime
from dataclasses import replace

from ..errors import InputError
from ..puzzle.generation.spec import BoardSpec
from ..sources.generated import GeneratedSource, matches_pattern
from ..sources.schedule import (
    get_last_visible_day,
    get_period_start,
    list_required_days,
    parse_day,
)
from .model import LockEntry, LockSection


def reconcile_generated_section(
    section: LockSection, source: GeneratedSource, build_date: datetime.date
) -> tuple[LockSection, tuple[str, ...]]:
    """Return the new section, and the names of the boards that it still lacks.

    Raise `InputError` if `source` no longer describes a published board of `section`.
    """
    for error in source.ambiguities:
        boards = (entry.parse_board() for entry in section.entries.values())
        if not any(matches_pattern(board, error.board) for board in boards):
            raise error
    if not has_compatible_names(section, source):
        raise _create_mismatch_error(source, "puzzles.lock has another kind of collection here")
    if source.schedule:
        section, names = _reconcile_days(section, source, build_date)
    else:
        section, names = _reconcile_numbers(section, source)
    return section, tuple(name for name in names if name not in section.entries)


def has_compatible_names(section: LockSection, source: GeneratedSource) -> bool:
    """Return whether `section` has dates for a schedule, or numbers for a count."""
    if not section.entries:
        return True
    has_dates = parse_day(next(iter(section.entries))) is not None
    return not section.is_handmade and has_dates == bool(source.schedule)


def matches_spec(entry: LockEntry, spec: BoardSpec) -> bool:
    """Compare the recorded specification or, for a recovered entry, size, rooms and grade."""
    if entry.spec_text:
        return entry.spec_text == str(spec)
    board = entry.parse_board()
    return (
        (board.width, board.height) == (spec.width, spec.height)
        and (not spec.areas or set(board.clues.values()) <= set(spec.areas))
        and (
            not spec.factors
            or all(
                {room.height, room.width} & {*spec.factors} for room in entry.prove_board().rooms
            )
        )
        and (not spec.grade or spec.grade == entry.prove_board().grade)
    )


def _reconcile_numbers(
    section: LockSection, source: GeneratedSource
) -> tuple[LockSection, list[str]]:
    count = source.config.count or 0
    spec_texts = {spec: str(spec) for spec in source.specs}
    entries = {}
    for name, entry in section.entries.items():
        if int(name) > count:
            entries[name] = entry.with_status(is_withdrawn=True)
            continue
        spec = source.get_spec(name)
        if entry.spec_text != spec_texts[spec] and not matches_spec(entry, spec):
            actual = f"has {entry.spec_text}" if entry.spec_text else "does not match"
            problem = f"the settings require {spec}, but board {name} in puzzles.lock {actual}"
            raise _create_mismatch_error(source, problem)
        entries[name] = entry.with_status(is_withdrawn=False, spec_text=spec_texts[spec])
    return section.with_entries(entries), [str(number) for number in range(1, count + 1)]


def _reconcile_days(
    section: LockSection, source: GeneratedSource, build_date: datetime.date
) -> tuple[LockSection, list[str]]:
    """Keep every day that a visitor can have seen, and each later day that matches `source`."""
    config = source.config
    locked_days = [day for name in section.entries if (day := parse_day(name))]
    required_days = list_required_days(
        source.schedule, locked_days, config.start, build_date, config.days_ahead
    )
    last_visible_day = max(section.last_shown_day, get_last_visible_day(build_date))
    entries = {}
    for day in locked_days:
        name = str(day)
        entry, spec = section.entries[name], source.get_spec(name)
        if day <= last_visible_day:
            entries[name] = entry.with_status(is_withdrawn=False)
        elif day == get_period_start(source.schedule, day) and matches_spec(entry, spec):
            entries[name] = entry.with_status(is_withdrawn=False, spec_text=str(spec))
    last_shown_day = max(day for day in [*locked_days, *required_days] if day <= last_visible_day)
    section = replace(section.with_entries(entries), last_shown_day=last_shown_day)
    return section, [str(day) for day in required_days]


def _create_mismatch_error(source: GeneratedSource, problem: str) -> InputError:
    return InputError(
        f"{problem}. Undo the change, use a new slug, "
        f"or replace the locked boards with: build --discard {source.slug}"
    )
