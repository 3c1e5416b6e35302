"""Choose the Markdown source of each page in one language."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..config.site import CONFIG_FILENAME, LESSON_NAMES, SiteConfig
from ..errors import InputError
from ..i18n.language import is_known_language
from ..theme.environment import Theme
from ..util.files import list_visible_files, read_text

MARKDOWN_SUFFIXES = (".md", ".markdown")


class PageSource(NamedTuple):
    path: str  # of the page, from its language's root
    origin: str  # the file that an error message names
    text: str
    fallback_language: str = ""  # the language of `text`, if the page has no translation


def load_page_sources(directory: Path, config: SiteConfig, theme: Theme) -> list[PageSource]:
    """Return the owner's pages and the bundled lessons, in the language of `config`.

    Raise `InputError` for a translation into an unknown language, or of a page that does not exist.
    """
    codes = config.languages or [config.language]
    files: dict[tuple[str, str], Path] = {}  # by page path and language code
    for stem, file in _list_markdown_files(directory):
        stem, code = _split_language(stem, file, config.languages) or (stem, codes[0])
        if (other_file := files.setdefault((f"{stem}.html", code), file)) != file:
            message = f"{file} and {other_file} both have the output path {stem}.html"
            if file.stem != other_file.stem:
                name = PurePosixPath(stem).name
                message += (
                    f". A page without a language code is in the first language, {code}. "
                    f"If {name}.md is in another language, rename it to {name}.CODE.md"
                )
            raise InputError(message)

    sources = {source.path: source for source in _render_lessons(config.lessons, theme)}
    for (path, code), file in files.items():
        if (path, codes[0]) not in files and path not in sources:
            original = f"{PurePosixPath(path).stem}.md"
            raise InputError(f"{file}: this is a translation of {original}, which does not exist")
        if code == config.language:
            sources[path] = PageSource(path, str(file), read_text(file))
        elif code == codes[0] and (path, config.language) not in files:
            sources[path] = PageSource(path, str(file), read_text(file), fallback_language=code)
    return sorted(sources.values())


def find_files_using_boards(directory: Path, references: Collection[str]) -> list[Path]:
    """Return the Markdown files with a shortcode or a link for one of these SLUG/NAME boards."""
    overlapping_references = re.compile(r"(?<![\w-])(?=([\w-]+/[\w-]+))")
    return [
        file
        for _, file in _list_markdown_files(directory)
        if set(overlapping_references.findall(read_text(file))).intersection(references)
    ]


def _list_markdown_files(directory: Path) -> Iterator[tuple[str, Path]]:
    """Yield each file with its relative path, without the suffix."""
    for name, file in list_visible_files(directory).items():
        if file.suffix.lower() in MARKDOWN_SUFFIXES:
            yield name.removesuffix(file.suffix), file


def _split_language(stem: str, file: Path, codes: Sequence[str]) -> tuple[str, str] | None:
    """Split "rules.de" into "rules" and "de". In a site without `languages`, nothing is split."""
    base, _, code = stem.rpartition(".")
    if base and code in codes:
        return base, code
    if base and codes and is_known_language(code):
        raise InputError(
            f"{file}: {code} is not one of the site's languages: {', '.join(codes)}. "
            f"Add it to languages in {CONFIG_FILENAME}, or remove or rename this file"
        )
    return None


def _render_lessons(names: Sequence[str], theme: Theme) -> Iterator[PageSource]:
    paths = {
        name: "rules" if name == "rules" else f"learn/{name}"
        for name in LESSON_NAMES
        if name in names
    }
    course = [name for name in paths if name != "rules"]
    next_names = dict(pairwise(course))
    for name, path in paths.items():
        template_name = f"lessons/{name}.md"
        text = theme.render_template(template_name, lessons=paths, next=next_names.get(name))
        yield PageSource(f"{path}.html", str(theme.paths[template_name]), text)
