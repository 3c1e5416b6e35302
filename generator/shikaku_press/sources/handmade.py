"""Handmade collections: one for each file and each subdirectory of content/puzzles/."""

import re
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from ..config.collection import DAILY_SLUG, CollectionMetadata
from ..config.site import SiteConfig
from ..config.validation import MAX_SLUG_LENGTH
from ..errors import InputError, UnprovenError
from ..formats.lines import AmbiguityError, ParseResult
from ..formats.scanner import scan_file
from ..puzzle.board import Board
from ..puzzle.diagnosis_text import prove_board
from ..puzzle.verdict import Puzzle
from ..util.files import list_visible_files
from ..util.text import convert_name_to_title


class HandmadePuzzle(NamedTuple):
    puzzle: Puzzle
    file_slug: str  # names the page of a puzzle in a subdirectory; otherwise empty
    ambiguity: AmbiguityError | None = None  # an error unless the board is already locked


@dataclass(frozen=True)
class HandmadeSource:
    slug: str
    title: str
    description: str
    puzzles: tuple[HandmadePuzzle, ...]


def load_handmade_sources(puzzles_directory: Path, config: SiteConfig) -> list[HandmadeSource]:
    """Read and prove every board. Raise `InputError` for an invalid board or a duplicate slug."""
    sources = []
    used_slugs = {DAILY_SLUG, *(collection.slug for collection in config.collections)}
    for top_name, paths in _group_files(puzzles_directory).items():
        top_path = puzzles_directory / top_name
        name = top_path.stem if "" in paths else top_name
        slug = _create_slug(name, top_path)
        if slug in used_slugs:
            raise InputError(f"{top_path}: another collection has the slug {slug!r}; rename one")
        used_slugs.add(slug)
        metadata = config.puzzles.get(slug, CollectionMetadata())
        puzzles = (
            _prove_result(result, _create_file_slug(subpath, path), metadata.author)
            for subpath, path in paths.items()
            for result in scan_file(path)
        )
        title = metadata.title or convert_name_to_title(name)
        sources.append(HandmadeSource(slug, title, metadata.description, tuple(puzzles)))
    return sources


def _group_files(directory: Path) -> dict[str, dict[str, Path]]:
    """Group files by their first path component, then by the rest of their path."""
    paths = list_visible_files(directory)
    groups: dict[str, dict[str, Path]] = {}
    for name in sorted(paths, key=_create_natural_sort_key):
        top_name, _, subpath = name.partition("/")
        if paths[name].stem.lower() != "readme":
            groups.setdefault(top_name, {})[subpath] = paths[name]
    return groups


def _prove_result(result: ParseResult, file_slug: str, default_author: str) -> HandmadePuzzle:
    """Prove a board, or raise its error. An ambiguity is deferred until the lockfile is known."""
    if isinstance(result, AmbiguityError):
        try:
            puzzle = prove_board(_apply_default_author(result.board, default_author))
        except UnprovenError:
            raise result from None
        return HandmadePuzzle(puzzle, file_slug, result)
    if isinstance(result, InputError):
        raise result
    return HandmadePuzzle(prove_board(_apply_default_author(result, default_author)), file_slug)


def _apply_default_author(board: Board, author: str) -> Board:
    return board.with_credit(replace(board.credit, author=board.credit.author or author))


def _create_file_slug(subpath: str, path: Path) -> str:
    return subpath and _create_slug(str(PurePosixPath(subpath).with_suffix("")), path)


def _create_slug(name: str, path: Path) -> str:
    ascii_name = normalize("NFKD", name).encode("ascii", "ignore").decode()
    if slug := "-".join(re.findall("[a-z0-9]+", ascii_name.lower()))[:MAX_SLUG_LENGTH]:
        return slug
    raise InputError(f"{path}: the name becomes a URL, so it needs a Latin letter or a digit")


def _create_natural_sort_key(name: str) -> list[str]:
    """Return a key that sorts 2.txt before 10.txt."""
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]
