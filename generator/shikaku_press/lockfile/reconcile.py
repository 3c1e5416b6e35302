"""Reconcile the lockfile with the collections that a site declares.

`reconcile_lockfile` is a pure function: it reads no file and changes none of its arguments. It
applies these stages in order, and each returns new sections:

1. Discard the collections that `--discard` names.
2. Move the sections of renamed collections.
3. Withdraw the boards of collections that are no longer declared.
4. Match each handmade collection's boards to its entries.
5. Match each generated collection's names to its entries, and list those that are missing.
6. Reject duplicate boards.

The cost is linear in the number of entries, apart from the comparison of each new handmade board
with each one that was removed from the same collection.
"""

import datetime
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from textwrap import shorten

from ..errors import InputError, prefix_errors
from ..puzzle.board import Board
from ..sources.loading import SiteSources
from ..sources.schedule import get_last_visible_day
from .generated_sections import reconcile_generated_section
from .handmade_sections import reconcile_handmade_section
from .model import EMPTY_SECTION, Lockfile, LockSection
from .renaming import apply_renames, reject_undeclared_renames


@dataclass(frozen=True)
class LockOverrides:
    """The command-line options that permit a build to change published puzzles."""

    discard: Collection[str] = ()  # collection slugs
    correct: Collection[str] = ()  # handmade boards, each as SLUG/NAME
    recover: bool = False  # whether to add the output's boards that the lockfile lacks


@dataclass(frozen=True)
class Reconciliation:
    lockfile: Lockfile
    missing_names: frozendict[str, tuple[str, ...]]  # of boards to generate, by collection slug
    warnings: tuple[str, ...]

    @property
    def missing_count(self) -> int:
        return sum(map(len, self.missing_names.values()))


def reconcile_lockfile(
    lockfile: Lockfile,
    sources: SiteSources,
    overrides: LockOverrides,
    build_date: datetime.date,
    is_verified: bool = False,
) -> Reconciliation:
    """Raise `InputError` if `sources` would change a published puzzle without an override.

    `is_verified` means that a build wrote `lockfile`, so its boards are valid and distinct.
    """
    _validate_overrides(overrides, lockfile, sources)
    retained = _discard_sections(lockfile, overrides.discard)
    with prefix_errors(sources.config_path):
        retained = apply_renames(retained, sources)
        reject_undeclared_renames(retained, sources)

    sections = {
        slug: _withdraw_entries(section)
        for slug, section in retained.items()
        if slug not in sources.by_slug
    }
    for handmade_source in sources.handmade:
        section = retained.get(handmade_source.slug, EMPTY_SECTION)
        sections[handmade_source.slug] = reconcile_handmade_section(
            section, handmade_source, overrides.correct, build_date
        )
    missing_names = {}
    for source in sources.generated:
        with prefix_errors(sources.config_path, source.slug):
            sections[source.slug], missing_names[source.slug] = reconcile_generated_section(
                retained.get(source.slug, EMPTY_SECTION), source, build_date
            )
        if source.schedule and not sections[source.slug].feed_id_base:
            sections[source.slug] = replace(
                sections[source.slug], feed_id_base=sources.config.base_url
            )
    has_handmade_changes = any(
        sections[own.slug] != lockfile.get(own.slug) for own in sources.handmade
    )
    compared_sections = sections.values() if has_handmade_changes or not is_verified else ()
    _reject_duplicates(_iter_reserved_boards(compared_sections, sources))

    warnings = (
        warning
        for slug, section in sections.items()
        for warning in _describe_changes(
            slug, retained.get(slug, EMPTY_SECTION), section, build_date
        )
    )
    return Reconciliation(frozendict(sections), frozendict(missing_names), tuple(warnings))


def is_lockfile_of_site(lockfile: Lockfile, sources: SiteSources) -> bool:
    """Return whether `sources` declares every section, including one collection with a count.

    Schedules alone are no evidence, because most sites have a collection named "daily".
    """
    counted_slugs = {source.slug for source in sources.generated if not source.schedule}
    return not counted_slugs.isdisjoint(lockfile) and lockfile.keys() <= sources.by_slug.keys()


def _validate_overrides(overrides: LockOverrides, lockfile: Lockfile, sources: SiteSources) -> None:
    known_slugs = {source.slug for source in sources.generated}.union(
        lockfile, *(section.former_slugs for section in lockfile.values())
    )
    for slug in overrides.discard:
        if slug not in known_slugs:
            raise InputError(f"--discard {slug}: there is no such collection")
    for reference in overrides.correct:
        slug, _, name = reference.partition("/")
        section = lockfile.get(slug, EMPTY_SECTION)
        if section.is_generated or name not in section.entries:
            raise InputError(f"--correct {reference}: puzzles.lock has no such handmade board")


def _discard_sections(lockfile: Lockfile, slugs: Collection[str]) -> Lockfile:
    return frozendict(
        (slug, section.with_former_slugs(set(section.former_slugs).difference(slugs)))
        for slug, section in lockfile.items()
        if slug not in slugs
    )


def _withdraw_entries(section: LockSection) -> LockSection:
    return section.with_entries(
        {name: entry.with_status(is_withdrawn=True) for name, entry in section.entries.items()}
    )


def _iter_reserved_boards(sections: Iterable[LockSection], sources: SiteSources) -> Iterator[Board]:
    """Yield the declared handmade boards and all generated ones, as withdrawn ones can return."""
    for section in sections:
        if not section.is_handmade:
            yield from (entry.parse_board() for entry in section.entries.values())
    for source in sources.handmade:
        yield from (handmade.puzzle.board for handmade in source.puzzles)


def _reject_duplicates(boards: Iterable[Board]) -> None:
    origins: dict[int, str] = {}  # by fingerprint
    for board in boards:
        fingerprint = board.compute_fingerprint()
        if fingerprint in origins:
            raise InputError(
                f"{board.credit.origin}: this board is a duplicate, rotation or reflection of the "
                f"board at {origins[fingerprint]}"
            )
        origins[fingerprint] = board.credit.origin


def _describe_changes(
    slug: str, old_section: LockSection, new_section: LockSection, build_date: datetime.date
) -> Iterator[str]:
    withdrawn_names = [
        name
        for name in old_section.published_entries
        if name in new_section.entries and new_section.entries[name].is_withdrawn
    ]
    if withdrawn_names:
        name_list = shorten(", ".join(withdrawn_names[:60]), 60, placeholder=" ...")
        yield f"Kept in puzzles.lock, but no longer published: {slug} ({name_list})."
    if replaced_days := old_section.entries.keys() - new_section.entries.keys():
        yield f"The new settings of {slug} apply from {min(replaced_days)}."
    last_shown_day = new_section.last_shown_day
    if last_shown_day > get_last_visible_day(build_date) and new_section.published_entries:
        yield (
            f"puzzles.lock says that {slug} was shown up to {last_shown_day}, which is after "
            'today, so those days will not change. If a clock was wrong, correct its "shown" line.'
        )
