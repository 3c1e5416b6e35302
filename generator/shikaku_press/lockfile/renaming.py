"""Move the section of a renamed collection, and detect a rename that was not declared."""

from ..errors import InputError
from ..sources.generated import GeneratedSource
from ..sources.loading import SiteSources, Source
from .generated_sections import has_compatible_names, matches_spec
from .model import EMPTY_SECTION, Lockfile, LockSection


def apply_renames(lockfile: Lockfile, sources: SiteSources) -> Lockfile:
    """Move each section that a `formerly` key names, and record the former slug."""
    sections, declared_slugs = dict(lockfile), sources.by_slug.keys()
    for slug, former_slug in sources.config.former_slugs.items():
        if former_slug in declared_slugs:
            raise InputError(f"{slug}: formerly names {former_slug}, which is still in the site")
        if former_slug in sections and slug in sections:
            raise InputError(
                f"{slug}: formerly names {former_slug}, but puzzles.lock has boards under both. "
                f"To keep those of {former_slug}, build with --discard {slug}"
            )
        section = sections.pop(former_slug, None) or sections.get(slug, EMPTY_SECTION)
        sections[slug] = section.with_former_slugs({*section.former_slugs, former_slug} - {slug})
    for slug, section in sections.items():
        if reused_slug := min(declared_slugs & section.former_slugs, default=None):
            raise InputError(
                f"{reused_slug}: its URLs redirect to {slug}, which had that slug. To undo the "
                f'rename, add formerly = "{slug}". To reuse the URLs for other puzzles, build '
                f"with --discard {reused_slug}"
            )
    return frozendict(sections)


def reject_undeclared_renames(lockfile: Lockfile, sources: SiteSources) -> None:
    """Raise `InputError` if a new collection could take over the boards of a removed one."""
    new_sources = [
        source
        for slug, source in sources.by_slug.items()
        if not lockfile.get(slug, EMPTY_SECTION).entries
    ]
    for removed_slug in sorted(lockfile.keys() - sources.by_slug.keys()):
        for source in new_sources:
            if _can_adopt_section(source, lockfile[removed_slug]):
                raise InputError(
                    f"{removed_slug} seems to have been renamed {source.slug}, which would remove "
                    f'its published puzzles. To move them, add formerly = "{removed_slug}" to the '
                    f"table of {source.slug}. To drop them, build with --discard {removed_slug}"
                )


def _can_adopt_section(source: Source, section: LockSection) -> bool:
    entries = section.published_entries.values()
    if isinstance(source, GeneratedSource):
        return has_compatible_names(section, source) and any(
            matches_spec(entry, spec) for entry in entries for spec in source.specs
        )
    boards = {handmade.puzzle.board for handmade in source.puzzles}
    return not section.is_generated and any(entry.parse_board() in boards for entry in entries)
