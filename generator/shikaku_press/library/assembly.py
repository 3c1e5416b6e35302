"""Assemble the library from the complete lockfile and the site's sources."""

from collections import Counter
from dataclasses import replace
from functools import partial

from ..i18n.language import Language
from ..lockfile.model import Lockfile, LockSection, sort_names
from ..puzzle.board import BoardMetadata
from ..sources.generated import GeneratedSource, matches_pattern
from ..sources.handmade import HandmadeSource
from ..sources.loading import SiteSources
from ..sources.schedule import ONE_DAY, get_period_start, parse_day
from . import titles
from .model import PLAY_PAGE_NAME, Collection, CollectionEntry, Library, get_page_path


def build_library(lockfile: Lockfile, sources: SiteSources, language: Language) -> Library:
    """Prove each board that has a page, and give it its path and its heading in `language`."""
    collections = [
        *(
            _build_generated(source, lockfile[source.slug], language)
            for source in sources.generated
        ),
        *(_build_handmade(source, lockfile[source.slug], language) for source in sources.handmade),
    ]
    collections = _disambiguate_levels(collections)
    return Library(
        unscheduled=tuple(collection for collection in collections if not collection.schedule),
        scheduled=tuple(collection for collection in collections if collection.schedule),
    )


def _build_generated(
    source: GeneratedSource, section: LockSection, language: Language
) -> Collection:
    config = source.config
    spec = source.specs[0] if len(source.specs) == 1 and not config.pattern else None
    title = config.title or titles.format_default_title(config, spec, language)
    names = sort_names(section.published_entries)
    page_count = len(names) if source.schedule else config.pages
    create_entry = partial(_create_entry, source, section, title, language)
    return Collection(
        slug=source.slug,
        title=title,
        description=config.description or titles.format_default_description(config, spec, language),
        places=tuple(map(create_entry, names[:page_count])),
        count=len(names),
        lock_entries=tuple(section.entries[name] for name in names),
        create_entry=create_entry,
        level=(
            titles.format_level(spec, language)
            if spec and not spec.has_restricted_areas and not source.schedule
            else ""
        ),
        recipe=spec,
        spec_count=0 if source.schedule else len(source.specs),
        schedule=source.schedule,
        feed_id_base=section.feed_id_base,
        former_slugs=section.former_slugs,
    )


def _create_entry(
    source: GeneratedSource, section: LockSection, title: str, language: Language, name: str
) -> CollectionEntry:
    puzzle, pattern = section.entries[name].prove_board(), source.get_spec(name).pattern
    # A past day may have been generated before its current pattern was added.
    has_pattern = pattern and matches_pattern(puzzle.board, pattern)
    credit = pattern.credit if pattern and has_pattern else BoardMetadata()
    author = credit.author or source.config.author
    puzzle = puzzle.with_credit(BoardMetadata(credit.title, author, f"{source.slug}/{name}"))
    if day := parse_day(name):
        # A weekly collection may have had a daily schedule in the past.
        is_week = (
            source.schedule == "weekly"
            and day == get_period_start("weekly", day)
            and str(day + ONE_DAY) not in section.entries
        )
        heading = titles.format_date_heading(day, is_week, language)
    else:
        heading = credit.title or titles.format_name_heading(title, name, language)
    if day or int(name) <= source.config.pages:
        page = get_page_path(source.slug, name)
    else:
        page = f"{get_page_path(source.slug, PLAY_PAGE_NAME)}?n={name}"
    return CollectionEntry(puzzle, page, heading, name, day)


def _build_handmade(source: HandmadeSource, section: LockSection, language: Language) -> Collection:
    names = {entry.parse_board(): name for name, entry in section.published_entries.items()}
    entries = []
    for handmade in source.puzzles:
        puzzle, name = handmade.puzzle, names[handmade.puzzle.board]
        heading = puzzle.credit.title or titles.format_name_heading(source.title, name, language)
        entries.append(CollectionEntry(puzzle, get_page_path(source.slug, name), heading, name))
    return Collection(
        source.slug,
        source.title,
        source.description,
        tuple(entries),
        count=len(entries),
        lock_entries=tuple(section.entries[entry.name] for entry in entries),
        former_slugs=section.former_slugs,
    )


def _disambiguate_levels(collections: list[Collection]) -> list[Collection]:
    """Use a collection's title as its level if it has none, or if its size and level repeat."""
    counts = Counter((collection.size, collection.level) for collection in collections)
    return [
        collection
        if collection.level and counts[collection.size, collection.level] == 1
        else replace(collection, level=collection.title)
        for collection in collections
    ]
