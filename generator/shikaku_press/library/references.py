"""Validate the references in site.toml, before any board is generated."""

import datetime
from collections.abc import Iterator, Mapping

from ..config.booklet import MAX_PUZZLES
from ..errors import InputError
from ..lockfile.reconcile import Reconciliation
from ..sources.loading import SiteSources
from ..sources.schedule import get_last_visible_day
from ..util.files import list_visible_files
from .booklets import select_positions


def validate_references(
    sources: SiteSources, reconciliation: Reconciliation, build_date: datetime.date
) -> None:
    """Raise one `InputError` that lists every key that refers to something missing."""
    errors = [
        *_find_site_errors(sources, reconciliation, build_date),
        *_find_booklet_errors(sources, sources.board_counts),
    ]
    if errors:
        raise InputError("\n".join(f"{sources.config_path}: {error}" for error in errors))


def _find_site_errors(
    sources: SiteSources, reconciliation: Reconciliation, build_date: datetime.date
) -> Iterator[str]:
    config, content_directory = sources.config, sources.content_directory
    if config.logo and config.logo not in list_visible_files(content_directory / "static"):
        yield f"logo: there is no {config.logo} in {content_directory / 'static'}"
    slug, _, name = config.beginner_board.partition("/")
    if config.beginner_board and not (
        slug in sources.board_counts
        and (
            name in reconciliation.lockfile[slug].published_entries
            or name in reconciliation.missing_names.get(slug, ())
        )
    ):
        yield f"beginner_board: there is no board {config.beginner_board!r}; write SLUG/NUMBER"
    for collection in config.generated_collections:
        if collection.start and collection.start > get_last_visible_day(build_date):
            yield f"{collection.slug}.start: must not be in the future"
    for slug in sorted(config.puzzles.keys() - {source.slug for source in sources.handmade}):
        yield f"puzzles.{slug}: {content_directory / 'puzzles'} has no such file or directory"


def _find_booklet_errors(sources: SiteSources, board_counts: Mapping[str, int]) -> Iterator[str]:
    earlier_slugs: set[str] = set()
    selections = select_positions(sources.config.booklets, board_counts)
    for number, (booklet, groups) in enumerate(selections, 1):
        key, selected_count = f"booklets[{number}]", sum(map(len, groups))
        if unknown_slugs := [slug for slug in booklet.collections if slug not in board_counts]:
            slugs = ", ".join(board_counts)
            yield f"{key}: there is no collection {unknown_slugs[0]!r}; the slugs are: {slugs}"
        elif unknown_slugs := [slug for slug in booklet.after if slug not in earlier_slugs]:
            yield f"{key}.after: no booklet above this one has the slug {unknown_slugs[0]!r}"
        elif selected_count < (booklet.count or 1):
            prefix = f"count is {booklet.count}, but " if booklet.count else ""
            suffix = " that are left for it" if booklet.after or booklet.skip else ""
            yield f"{key}: {prefix}its collections hold only {selected_count} boards{suffix}"
        elif selected_count > MAX_PUZZLES:
            yield f"{key}: a booklet holds at most {MAX_PUZZLES:,} puzzles; give it a count"
        for file_key, filename in booklet.files.items():
            if not (sources.content_directory / filename).is_file():
                yield f"{key}.{file_key}: there is no {filename} in {sources.content_directory}"
        earlier_slugs.add(booklet.slug)
