"""Add the boards of a previous build's output to a lockfile that lacks them."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ..puzzle.board import Board
from ..sources.schedule import parse_day
from .model import EMPTY_SECTION, HANDMADE, LockEntry, Lockfile


class PublishedBoard(NamedTuple):
    slug: str
    name: str
    board: Board


def recover_entries(
    lockfile: Lockfile, published_boards: Iterable[PublishedBoard], redirects: Mapping[str, str]
) -> Lockfile:
    """Return `lockfile` with the missing boards and former slugs. Existing entries take priority.

    `redirects` maps each former slug to the current one.
    """
    entries_by_slug = {slug: dict(section.entries) for slug, section in lockfile.items()}
    for slug, name, board in published_boards:
        entries_by_slug.setdefault(slug, {}).setdefault(name, LockEntry.from_board(board, ""))
    sections = {}
    for slug, entries in entries_by_slug.items():
        if not _are_generated_names(entries):
            for name, entry in entries.items():
                entries[name] = entry.with_status(entry.is_withdrawn, HANDMADE)
        section = lockfile.get(slug, EMPTY_SECTION).with_entries(entries)
        former_slugs = (former for former, current in redirects.items() if current == slug)
        sections[slug] = section.with_former_slugs([*section.former_slugs, *former_slugs])
    return frozendict(sections)


def _are_generated_names(names: Collection[str]) -> bool:
    """Return whether `names` are all dates, or are the consecutive numbers from 1."""
    return all(map(parse_day, names)) or set(names) == set(map(str, range(1, len(names) + 1)))
