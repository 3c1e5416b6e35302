"""Generate the boards that a reconciled lockfile lacks."""

import datetime
from collections.abc import Sequence

from ..errors import prefix_errors
from ..puzzle.generation.batch import BatchRequest, generate_results
from ..puzzle.generation.selection import DuplicateIndex
from ..puzzle.verdict import Puzzle
from ..sources.generated import GeneratedSource
from ..sources.loading import SiteSources
from ..util.progress import show_progress
from ..util.worker_pool import WorkerPool
from .model import LockEntry, Lockfile, LockSection, format_description
from .reconcile import Reconciliation


def generate_missing_entries(
    reconciliation: Reconciliation,
    previous_lockfile: Lockfile,
    sources: SiteSources,
    build_date: datetime.date,
    worker_pool: WorkerPool,
) -> Lockfile:
    """Return the complete lockfile.

    No new board duplicates one in the reconciled lockfile or, even if it was just discarded, in
    `previous_lockfile`. The order of the collections in site.toml does not affect the result.
    """
    lockfile, missing_names = reconciliation.lockfile, reconciliation.missing_names
    if not reconciliation.missing_count:
        return lockfile
    incomplete_sources = sorted(
        (source for source in sources.generated if missing_names[source.slug]),
        key=lambda source: source.slug,
    )
    all_sections = [*lockfile.values(), *previous_lockfile.values()]
    duplicate_index = _index_boards(all_sections, incomplete_sources)
    site_seed = sources.config.seed or sources.config.title
    requests = [
        request
        for source in incomplete_sources
        for request in _create_requests(
            source,
            missing_names[source.slug],
            lockfile[source.slug],
            duplicate_index.create_branch(),
            f"{site_seed}/{source.slug}",
        )
    ]
    descriptions = generate_results(requests, worker_pool, _describe_puzzle)
    sections = dict(lockfile)
    with show_progress("Generating boards", reconciliation.missing_count) as advance_progress:
        for source in incomplete_sources:
            entries = dict(lockfile[source.slug].entries)
            added_day = None if source.schedule else build_date
            spec_texts = {spec: str(spec) for spec in source.specs}
            for name in missing_names[source.slug]:
                with prefix_errors(sources.config_path, f"{source.slug}/{name}"):
                    entries[name] = LockEntry(
                        next(descriptions), spec_texts[source.get_spec(name)], added_day=added_day
                    )
                advance_progress()
            sections[source.slug] = lockfile[source.slug].with_entries(entries)
    return frozendict(sections)


def _describe_puzzle(puzzle: Puzzle) -> str:
    return format_description(puzzle.board)


def _index_boards(
    sections: Sequence[LockSection], sources: Sequence[GeneratedSource]
) -> DuplicateIndex:
    """Index the boards of `sections` that have a size that `sources` generate."""
    sizes = {frozenset((spec.width, spec.height)) for source in sources for spec in source.specs}
    entries = {
        entry.description: entry for section in sections for entry in section.entries.values()
    }
    duplicate_index = DuplicateIndex()
    for entry in entries.values():
        if entry.sides in sizes:
            duplicate_index.add_board(entry.parse_board())
    return duplicate_index


def _create_requests(
    source: GeneratedSource,
    names: Sequence[str],
    section: LockSection,
    duplicate_index: DuplicateIndex,
    seed: str,
) -> list[BatchRequest]:
    """Give each day of a schedule its own seed, so that the build date does not affect it."""
    for entry in section.entries.values():
        duplicate_index.add_puzzle(entry.prove_board())
    if source.schedule:
        return [
            BatchRequest([source.get_spec(name)], 1, f"{seed}/{name}", duplicate_index)
            for name in names
        ]
    start_index = len(section.entries)
    return [BatchRequest(source.specs, len(names), seed, duplicate_index, start_index=start_index)]
