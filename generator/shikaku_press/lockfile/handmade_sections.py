"""Reconcile the section of a handmade collection.

An entry is identified by its clues, so a board keeps its name wherever it moves within its file.
A new board gets a name that no entry of the section has had.
"""

import datetime
from collections.abc import Collection, Container
from itertools import count

from ..errors import InputError
from ..puzzle.board import Board
from ..sources.handmade import HandmadePuzzle, HandmadeSource
from .model import HANDMADE, LockEntry, LockSection

# A new board with at least this similarity to a removed one is taken for an edit of it.
MIN_EDIT_SIMILARITY = 0.5


def reconcile_handmade_section(
    section: LockSection,
    source: HandmadeSource,
    corrections: Container[str],
    build_date: datetime.date,
) -> LockSection:
    """Add the new boards of `source`, and withdraw the entries that it no longer has.

    Raise `InputError` if a new board resembles a removed one, unless `corrections` contains the
    SLUG/NAME of the removed one.
    """
    if section.is_generated:
        raise InputError(
            f"puzzles.lock has generated boards under the slug {source.slug}. Rename the file, "
            f"or replace those boards with: build --discard {source.slug}"
        )
    locked_boards = {name: entry.parse_board() for name, entry in section.entries.items()}
    declared_boards = {handmade.puzzle.board for handmade in source.puzzles}
    new_boards = declared_boards.difference(locked_boards.values())
    additions = [handmade for handmade in source.puzzles if handmade.puzzle.board in new_boards]
    for addition in additions:
        if addition.ambiguity:
            raise addition.ambiguity

    entries = {}
    for name, entry in section.entries.items():
        board, reference = locked_boards[name], f"{source.slug}/{name}"
        is_removed = board not in declared_boards
        entries[name] = entry.with_status(is_removed, HANDMADE)
        if is_removed and not entry.is_withdrawn and additions:
            nearest = max(additions, key=lambda other: _compute_similarity(other, name, board))
            if reference in corrections:
                entries[name] = LockEntry.from_board(nearest.puzzle.board, HANDMADE, build_date)
                additions.remove(nearest)
            elif _compute_similarity(nearest, name, board) >= MIN_EDIT_SIMILARITY:
                raise _create_edit_error(nearest, reference)
    for addition in additions:
        name = _find_unused_name(addition.file_slug, entries)
        entries[name] = LockEntry.from_board(addition.puzzle.board, HANDMADE, build_date)
    return section.with_entries(entries)


def _compute_similarity(addition: HandmadePuzzle, locked_name: str, locked_board: Board) -> float:
    """Return the fraction of shared clues. An equal file name always counts as an edit."""
    board = addition.puzzle.board
    shared_clues = board.clues.items() & locked_board.clues.items()
    clue_count = max(len(board.clues), len(locked_board.clues))
    similarity = len(shared_clues) / clue_count if board.size == locked_board.size else 0
    return max(similarity, MIN_EDIT_SIMILARITY) if addition.file_slug == locked_name else similarity


def _find_unused_name(file_slug: str, used_names: Collection[str]) -> str:
    """Return the next number or, with a `file_slug`, the first unused of SLUG, SLUG-2, SLUG-3."""
    if not file_slug:
        return str(max((int(name) for name in used_names if name.isdecimal()), default=0) + 1)
    names = (file_slug if number == 1 else f"{file_slug}-{number}" for number in count(1))
    return next(name for name in names if name not in used_names)


def _create_edit_error(addition: HandmadePuzzle, reference: str) -> InputError:
    return InputError(
        f"{addition.puzzle.credit.origin}: this looks like a change to the published board "
        f"{reference}. To replace that board, build with --correct {reference}. If this is a new "
        "puzzle, build once with neither board, and then add it"
    )
