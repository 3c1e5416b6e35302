"""Warnings about a site's files that do not stop the build."""

import os
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

from ..i18n.language import BUNDLED_CATALOG_DIRECTORY, MESSAGE_TEMPLATE_PATH, Language
from ..sources.loading import SiteSources
from ..theme.environment import BUNDLED_TEMPLATE_DIRECTORY, Theme
from ..util.files import is_backup, is_ignored, is_visible, list_visible_files
from ..web.page_sources import MARKDOWN_SUFFIXES
from .cache import CacheEntry
lazy from ..i18n.catalog import find_unknown_messages

CLOUDFLARE_MAX_FILES = 20_000
CLOUDFLARE_MAX_FILE_BYTES = 25 * 2**20
GITHUB_MAX_BYTES = 10**9
WARNING_FRACTION = 0.8  # of a host's limit


def describe_host_limits(entries: Mapping[str, CacheEntry]) -> Iterator[str]:
    """Warn when the site approaches the limits of a free host."""
    advice = "To make it smaller, lower `pages` in your largest collections."
    byte_count = sum(entry.byte_count for entry in entries.values())
    if len(entries) > WARNING_FRACTION * CLOUDFLARE_MAX_FILES:
        yield (
            f"The site has {len(entries):,} files, and Cloudflare Pages allows "
            f"{CLOUDFLARE_MAX_FILES:,} on its free plan. {advice}"
        )
    if byte_count > WARNING_FRACTION * GITHUB_MAX_BYTES:
        yield f"The site takes {byte_count / 10**6:,.0f} MB, and GitHub Pages allows 1 GB. {advice}"
    for path, entry in entries.items():
        if entry.byte_count > CLOUDFLARE_MAX_FILE_BYTES:
            yield f"{path} is larger than the 25 MiB that Cloudflare Pages allows for one file."


def describe_unused_templates(
    template_directory: Path, themes: Sequence[Theme], linked_paths: Container[str]
) -> Iterator[str]:
    """Name each file that overrides nothing and that nothing refers to. It is likely misplaced."""
    theme, catalog_paths = themes[0], {*each.language.catalog_paths for each in themes}
    for name, path in list_visible_files(template_directory).items():
        is_override = (BUNDLED_TEMPLATE_DIRECTORY / name).exists()
        if is_override or name in linked_paths or path in catalog_paths:
            continue
        # A style sheet refers to a file by a relative path, and a template by its quoted name.
        pattern = re.escape(path.name) if name.startswith("static/") else f"[\"']{re.escape(name)}"
        other_contents = (data for other, data in theme.contents.items() if other != name)
        if not any(re.search(pattern.encode(), data) for data in other_contents):
            yield f"{path} overrides no template, and nothing uses it."


def describe_skipped_files(content_directory: Path) -> Iterator[str]:
    """Name each file of static/, pages/ and puzzles/ that the build does not publish."""
    for directory_name in ("static", "pages", "puzzles"):
        for parent, directories, files in os.walk(
            content_directory / directory_name, followlinks=True
        ):
            for name in sorted([*directories, *files]):
                path = Path(parent, name)
                if is_ignored(name):
                    continue
                if is_backup(name):
                    yield f"{path} is a backup or a temporary copy, so it is not published."
                elif not is_visible(name):
                    yield f"{path} is hidden, so it is not published."
                elif (
                    directory_name == "pages"
                    and name in files
                    and path.suffix.lower() not in MARKDOWN_SUFFIXES
                ):
                    yield (
                        f"{path} is not Markdown, so it is not published. "
                        f"Rename it to .md, or move it to {content_directory / 'static'}."
                    )
            directories[:] = filter(is_visible, directories)


def describe_unused_authors(sources_by_language: Sequence[SiteSources]) -> Iterator[str]:
    """Name each key of `authors` that no collection credits. It is likely misspelled."""
    credited_names = {*_iter_authors(sources) for sources in sources_by_language}
    sources = sources_by_language[0]
    for name in sources.config.authors:
        if name not in credited_names:
            yield f"{sources.config_path}: authors: no collection has a puzzle by {name!r}."


def _iter_authors(sources: SiteSources) -> Iterator[str]:
    for generated in sources.generated:
        yield generated.config.author
        yield from (spec.pattern.credit.author for spec in generated.specs if spec.pattern)
    for handmade in sources.handmade:
        yield from (each.puzzle.credit.author for each in handmade.puzzles)


def describe_catalog_problems(language: Language) -> Iterator[str]:
    for path in language.catalog_paths:
        if path.parent != BUNDLED_CATALOG_DIRECTORY:
            for message in find_unknown_messages(path, MESSAGE_TEMPLATE_PATH, language.locale):
                yield f"{path}:{message.lineno}: messages.pot has no such message."
    if not language.has_translations:
        code = language.code
        yield f"There are no translations for {code}: add templates/languages/{code}.po."
