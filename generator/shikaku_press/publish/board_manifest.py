"""The record of the boards in the output, which guards against a lost or outdated lockfile."""

import datetime
import json
import re
from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..formats.json_record import parse_record
from ..formats.puzz_link import format_link_body, parse_link_body
from ..library.model import Library, get_page_path
from ..lockfile.model import Lockfile, find_locked_board
from ..lockfile.recovery import PublishedBoard
from ..puzzle.board import Board, BoardMetadata
from ..sources.schedule import parse_day
from ..web.catalog import CATALOG_PATH
from ..web.packs import PACK_PATH, parse_pack
from ..web.targets import BuildTarget, BytesJob
from .output_directory import OutputDirectory

MANIFEST_PATH = ".shikaku-press-boards.json"
PUZZLE_PAGE = re.compile(r"(?:puzzles/|(?=daily/))([a-z0-9-]+)/([a-z0-9-]+)\.html")
PARSE_ERRORS = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


@dataclass(frozen=True)
class BoardManifest:
    boards: list[PublishedBoard]
    redirects: dict[str, str]  # the current slug of each former slug
    is_complete: bool  # False if read from catalog.json, which omits future days


def create_manifest_target(library: Library) -> BuildTarget:
    boards = {
        entry.page: format_link_body(entry.puzzle.board)
        for collection in library.collections
        for entry in collection.places
    }
    redirects = {
        former_slug: collection.slug
        for collection in library.collections
        for former_slug in collection.former_slugs
    }
    text = json.dumps({"boards": boards, "redirects": redirects}, indent=0, sort_keys=True)
    return BuildTarget(MANIFEST_PATH, "the board manifest", BytesJob(text.encode()))


def read_board_manifest(output: OutputDirectory) -> BoardManifest:
    """Read the manifest or, if it is missing or invalid, the boards of catalog.json."""
    with suppress(*PARSE_ERRORS):
        manifest = json.loads(output.read_file(MANIFEST_PATH) or b"")
        boards = [
            _create_published_board(page_path, parse_link_body(body), output.root)
            for page_path, body in manifest["boards"].items()
        ]
        return BoardManifest(boards, dict(manifest["redirects"]), is_complete=True)
    return BoardManifest(_read_catalog_boards(output), {}, is_complete=False)


def read_pack_boards(output: OutputDirectory, paths: Iterable[str]) -> Iterator[PublishedBoard]:
    """Yield the boards of each valid pack among the output's `paths`."""
    for path in sorted(filter(PACK_PATH.fullmatch, paths)):
        with suppress(InputError):
            slug, first_number, boards = parse_pack(output.read_file(path) or b"")
            credit = BoardMetadata(origin=f"{output.root}/{path}")
            for number, board in enumerate(boards, first_number):
                yield PublishedBoard(slug, str(number), board.with_credit(credit))


def validate_published_puzzles(
    output: OutputDirectory,
    changed_paths: Collection[str],
    lockfile: Lockfile,
    previous_lockfile: Lockfile,
    discarded_slugs: Container[str],
    last_visible_day: datetime.date,
) -> None:
    """Raise `InputError` if the build would change or remove a puzzle unknown to the lockfile.

    Reconciliation has already approved every change to a board of `previous_lockfile`.
    """
    changed_pages = set(filter(PUZZLE_PAGE.match, output.managed_paths.intersection(changed_paths)))
    pack_boards = list(read_pack_boards(output, changed_paths))
    if not (changed_pages or pack_boards):
        return
    # The previous build listed these pages, so they were visible even if the clock was set back.
    listed_boards = {(slug, name) for slug, name, _ in _read_catalog_boards(output)}

    def is_protected(slug: str, name: str) -> bool:
        day = parse_day(name)
        is_visible = not day or day <= last_visible_day or (slug, name) in listed_boards
        is_changed = get_page_path(slug, name) in changed_pages
        return is_changed and is_visible and slug not in discarded_slugs

    manifest = read_board_manifest(output)
    protected_boards = {
        *(published for published in manifest.boards if is_protected(*published[:2])),
        *(published for published in pack_boards if published.slug not in discarded_slugs),
    }
    lost_boards = [
        published
        for published in protected_boards
        if not _is_published(published, lockfile)
        and published.board != find_locked_board(previous_lockfile, published.slug, published.name)
    ]
    if lost_boards:
        raise _create_loss_error(lost_boards, previous_lockfile, output.root)
    if manifest.is_complete:
        return
    for slug, section in lockfile.items():
        for name in section.published_entries:
            path = output.root / get_page_path(slug, name)
            if (
                is_protected(slug, name)
                and (slug, name) not in listed_boards
                and not find_locked_board(previous_lockfile, slug, name)
                and path.exists()
            ):
                raise InputError(
                    f"{path}: this build would replace the page, and neither puzzles.lock nor the "
                    "output records its board. Nothing was changed. Restore puzzles.lock from "
                    "git, or delete the page to accept a new puzzle there"
                )


def _is_published(published: PublishedBoard, lockfile: Lockfile) -> bool:
    slug, name, board = published
    is_locked = find_locked_board(lockfile, slug, name) == board
    return is_locked and not lockfile[slug].entries[name].is_withdrawn


def _create_loss_error(
    lost_boards: list[PublishedBoard], previous_lockfile: Lockfile, output_root: Path
) -> InputError:
    for slug, name in sorted(published[:2] for published in lost_boards):
        if find_locked_board(previous_lockfile, slug, name):
            return InputError(
                f"{output_root} and puzzles.lock have different puzzles at "
                f"{get_page_path(slug, name)}. Nothing was changed. If the site was last published "
                "from elsewhere, this output is out of date: delete it. If this output is the one "
                "that was published, restore its puzzles.lock from git"
            )
    first_path = min(get_page_path(slug, name) for slug, name, _ in lost_boards)
    return InputError(
        f"this build would change or drop {len(lost_boards):,} of the puzzles in {output_root}, "
        f"such as {first_path}, and puzzles.lock has no record of them. Nothing was changed. "
        "Restore puzzles.lock from git, or build with --recover to record them from the output. "
        "If the output was never published, delete it"
    )


def _read_catalog_boards(output: OutputDirectory) -> list[PublishedBoard]:
    with suppress(*PARSE_ERRORS):
        return [
            _create_published_board(record["page"], parse_record(record), output.root)
            for record in json.loads(output.read_file(CATALOG_PATH) or b"")
        ]
    return []


def _create_published_board(page_path: str, board: Board, output_root: Path) -> PublishedBoard:
    match = PUZZLE_PAGE.fullmatch(page_path)
    if not match:
        raise ValueError(f"invalid puzzle page {page_path!r}")
    board = board.with_credit(BoardMetadata(origin=f"{output_root}/{page_path}"))
    return PublishedBoard(match[1], match[2], board)
