"""The build of a site. `build_site` lists its steps, and docs/architecture.md explains them."""

import datetime
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten

from .config.site import CONFIG_FILENAME, load_site_configs
from .errors import InputError
from .library.references import validate_references
from .lockfile.generation import generate_missing_entries
from .lockfile.merge import MergeConflictError, read_lockfile
from .lockfile.model import LOCKFILE_NAME, Lockfile
from .lockfile.reconcile import LockOverrides, is_lockfile_of_site, reconcile_lockfile
from .lockfile.recovery import recover_entries
from .lockfile.serialization import compute_lockfile_digest, format_lockfile
from .publish import warnings
from .publish.board_manifest import (
    read_board_manifest,
    read_pack_boards,
    validate_published_puzzles,
)
from .publish.cache import BuildCache
from .publish.feed_ids import recover_feed_id_bases
from .publish.output_directory import OutputDirectory, open_output_directory
from .publish.site_files import SiteStager
from .publish.staging import StagedSite
from .sources.loading import SiteSources
from .sources.schedule import get_build_date, get_last_visible_day
from .util.files import PACKAGE_DIRECTORY, write_file_atomically
from .util.worker_pool import WorkerPool
from .web.assets import validate_script_overrides
from .web.language_site import LanguageSite, load_language_site
from .web.page_sources import find_files_using_boards
from .web.print_sizes import validate_print_sizes


@dataclass(frozen=True)
class BuildOptions:
    base_url: str | None = None  # overrides the value in site.toml
    include_pdfs: bool = True
    worker_count: int | None = None  # None means one for each core
    overrides: LockOverrides = field(default_factory=LockOverrides)


@dataclass(frozen=True)
class BuildSummary:
    puzzle_count: int
    generated_count: int
    pdf_count: int
    file_count: int
    byte_count: int
    written_count: int
    removed_count: int
    warnings: list[str]


@dataclass(frozen=True)
class _Site:
    """The validated inputs of a build."""

    directory: Path
    languages: list[LanguageSite]  # the first one is at the root of the output
    build_date: datetime.date

    @property
    def sources(self) -> SiteSources:
        """The collections in the first language. Every language has the same boards."""
        return self.languages[0].sources

    @property
    def lockfile_path(self) -> Path:
        return self.directory / LOCKFILE_NAME

    @property
    def template_directory(self) -> Path:
        return self.directory / "templates"

    @property
    def is_stock(self) -> bool:
        return self.sources.content_directory != self.directory / "content"


def build_site(site_directory: Path, options: BuildOptions) -> BuildSummary:
    """Build `site_directory`/output. If this raises `InputError`, no file has changed."""
    site = _load_site(site_directory, options.base_url)
    sources, overrides = site.sources, options.overrides
    with open_output_directory(site_directory) as output, WorkerPool(options.worker_count) as pool:
        previous_lockfile = _load_lockfile(site, output, overrides)
        cache = BuildCache(output.work_directory)
        is_verified = cache.lockfile_digest == compute_lockfile_digest(previous_lockfile)
        reconciliation = reconcile_lockfile(
            previous_lockfile, sources, overrides, site.build_date, is_verified
        )
        for language_site in site.languages:
            validate_references(language_site.sources, reconciliation, site.build_date)
        validate_print_sizes(sources)
        lockfile = generate_missing_entries(
            reconciliation, previous_lockfile, sources, site.build_date, pool
        )

        staged_site = StagedSite(output, cache, pool)
        stager = SiteStager(
            staged_site, output, lockfile, previous_lockfile, site.build_date, options.include_pdfs
        )
        stager.stage_site(site.languages)
        validate_published_puzzles(
            output,
            output.find_changed_paths(staged_site.entries),
            lockfile,
            previous_lockfile,
            overrides.discard,
            get_last_visible_day(site.build_date),
        )
        site_warnings = list(_collect_warnings(site, staged_site))

        # The lockfile is written first, so that no board is ever public without a record.
        lockfile_data = format_lockfile(lockfile).encode()
        write_file_atomically(site.lockfile_path, lockfile_data, output.work_directory)
        cache.save_entries(staged_site.entries, compute_lockfile_digest(lockfile))
        removed_count = output.publish_files(staged_site.entries)
    return BuildSummary(
        puzzle_count=sum(len(section.published_entries) for section in lockfile.values()),
        generated_count=reconciliation.missing_count,
        pdf_count=len(stager.declared_pdf_paths) if options.include_pdfs else 0,
        file_count=len(staged_site.entries),
        byte_count=sum(entry.byte_count for entry in staged_site.entries.values()),
        written_count=len(output.staged_files),
        removed_count=removed_count,
        warnings=[*reconciliation.warnings, *stager.warnings, *site_warnings],
    )


def _load_site(directory: Path, base_url: str | None) -> _Site:
    """Load the site in `directory` or, if it has no content directory, the stock site."""
    content_directory = directory / "content"
    if not os.path.lexists(content_directory):
        if (config_path := directory / CONFIG_FILENAME).exists():
            raise InputError(f"{config_path} belongs in content/; build the parent of content/")
        content_directory = PACKAGE_DIRECTORY / "content"
    languages = [
        load_language_site(config, content_directory, directory / "templates")
        for config in load_site_configs(content_directory, base_url)
    ]
    validate_script_overrides(languages[0].theme)
    return _Site(directory, languages, get_build_date())


def _load_lockfile(site: _Site, output: OutputDirectory, overrides: LockOverrides) -> Lockfile:
    try:
        lockfile = read_lockfile(site.lockfile_path)
    except MergeConflictError as error:
        raise InputError(_describe_merge_conflict(site, error.references)) from None
    if site.is_stock and lockfile and not is_lockfile_of_site(lockfile, site.sources):
        raise InputError(
            f"{site.directory / 'content'} is missing, "
            f"and {site.lockfile_path} does not belong to the stock site"
        )
    if overrides.recover:
        manifest = read_board_manifest(output)
        boards = [*manifest.boards, *read_pack_boards(output, output.managed_paths)]
        return recover_feed_id_bases(recover_entries(lockfile, boards, manifest.redirects), output)
    return lockfile


def _describe_merge_conflict(site: _Site, references: list[str]) -> str:
    paths = find_files_using_boards(site.sources.content_directory / "pages", references)
    usage = f" These pages use them: {', '.join(map(str, paths))}." if paths else ""
    return (
        f"{site.lockfile_path}: the sides of the merge conflict have different boards at "
        f"{shorten(', '.join(references), 400, placeholder=' ...')}.{usage} Nothing was changed. "
        "At those lines, keep the side that was published"
    )


def _collect_warnings(site: _Site, staged_site: StagedSite) -> Iterator[str]:
    linked_paths = {*entry.links for entry in staged_site.entries.values()}
    themes = [language_site.theme for language_site in site.languages]
    yield from warnings.describe_host_limits(staged_site.entries)
    yield from warnings.describe_unused_templates(site.template_directory, themes, linked_paths)
    yield from warnings.describe_skipped_files(site.sources.content_directory)
    yield from warnings.describe_unused_authors([each.sources for each in site.languages])
    for theme in themes:
        yield from warnings.describe_catalog_problems(theme.language)
    if site.is_stock:
        content_directory = site.directory / "content"
        yield f"This is the stock site, as there is no {content_directory}. `init` starts your own."
    if not site.lockfile_path.exists():
        yield f"Commit {site.lockfile_path}: it keeps each puzzle at its URL."
