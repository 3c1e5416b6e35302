"""The `repair` command."""

import click

from ..errors import InputError, prefix_errors
from ..formats.json_record import create_record
from ..formats.scanner import scan_sources
from ..formats.writer import encode_json
from ..puzzle.board import ANY, Board, format_clue, format_position
from ..puzzle.repair.changes import ClueChange
from ..puzzle.repair.search import Repair, repair_board
from ..util.progress import format_count, print_status
from .board_output import (
    SVG_COUNT_ERROR,
    describe_origin,
    format_puzzle,
    get_board_terminator,
    process_boards,
)
from .command import Command
from .options import FORMATS, sources_argument


@click.command(cls=Command)
@sources_argument
@click.option("--format", "format_", type=FORMATS, default="grid")
def repair(sources: tuple[str, ...], format_: str) -> int:
    """Change a few clues, so that each board has one answer."""
    drafts = list(scan_sources(sources))
    if format_ == "svg" and len(drafts) > 1:
        raise InputError(SVG_COUNT_ERROR)

    def print_repair(draft: Board) -> None:
        with prefix_errors(describe_origin(draft)):
            result = repair_board(draft)
        count_text = format_count(len(result.changes), "change")
        print_status(f"{describe_origin(draft)}: {count_text}, grade {result.puzzle.grade}")
        for change in result.changes:
            print_status(f"  {_describe_change(change)}")
        print(_format_repair(format_, result), end=get_board_terminator(format_), flush=True)

    return process_boards(drafts, print_repair)[1]


def _format_repair(format_: str, result: Repair) -> str:
    if format_ != "json":
        return format_puzzle(format_, result.puzzle)
    changes = [
        {key: "?" if value == ANY else value for key, value in change._asdict().items()}
        for change in result.changes
    ]
    return encode_json(create_record(result.puzzle.check_result) | {"changes": changes})


def _describe_change(change: ClueChange) -> str:
    old_cell, old_clue, new_cell, new_clue = change
    if old_clue is None:
        return f"Added the {new_clue} at {_describe_cell(new_cell)}."
    subject = f"the {format_clue(old_clue)} at {_describe_cell(old_cell)}"
    if new_clue is None:
        return f"Removed {subject}."
    if old_cell == new_cell:
        return f"Changed {subject} to {format_clue(new_clue)}."
    return f"Moved {subject} to {_describe_cell(new_cell)}."


def _describe_cell(cell: tuple[int, int] | None) -> str:
    assert cell
    return format_position(*cell)
