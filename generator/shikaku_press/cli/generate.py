"""The `generate` command."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from ..errors import InputError
from ..puzzle.board import Board
from ..puzzle.deduction.grading import GRADES
from ..puzzle.generation.batch import BatchRequest, generate_results
from ..puzzle.generation.failure import GenerationError
from ..puzzle.generation.spec import PLACEMENTS, SYMMETRIES, BoardSpec
from ..util.progress import show_progress
from ..util.worker_pool import WorkerPool
from .board_output import SVG_COUNT_ERROR, format_puzzle, get_board_terminator
from .command import Command
from .options import FORMATS, jobs_option
lazy from ..formats.scanner import raise_first_error, scan_sources


def parse_integers(text: str) -> list[int]:
    values = text.replace(",", " ").split()
    if not values or not all(value.isdecimal() and len(value) < 9 for value in values):
        raise ValueError(f"expected whole numbers such as 4,6,8,12, not {text!r}")
    return [int(value) for value in values]


@click.command(cls=Command)
@click.option("--size", metavar="WxH", help="Width and height, such as 10x10.")
@click.option(
    "--pattern",
    metavar="SOURCE",
    help="In place of a size: a board whose every ? becomes a number.",
)
@click.option("--fill", is_flag=True, help="Keep the pattern's clues, and add others around them.")
@click.option(
    "--count",
    type=click.IntRange(1, 10**9),
    help="How many boards.  [default: 1, or one for each pattern]",
)
@click.option("--grade", type=click.Choice(GRADES), help="Exactly this grade.")
@click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES),
    help="The symmetry of the clue cells.  [default: rotational, if clues may sit anywhere]",
)
@click.option(
    "--placement",
    type=click.Choice(PLACEMENTS),
    default="anywhere",
    help="The position of each clue in its room.",
)
@click.option(
    "--areas", metavar="LIST", type=parse_integers, help="Only these clues, such as 4,6,8,12."
)
@click.option(
    "--factors",
    metavar="LIST",
    type=parse_integers,
    help="Times tables, such as 3,4: every room has one of these sides.",
)
@click.option(
    "--exclude",
    metavar="SOURCE",
    multiple=True,
    help="Exclude these boards, in any rotation or reflection. May be repeated.",
)
@click.option("--seed", help="The same seed gives the same boards.  [default: random]")
@jobs_option
@click.option("--format", "format_", type=FORMATS, default="grid")
def generate(
    pattern: str | None,
    count: int | None,
    exclude: Sequence[str],
    seed: str | None,
    jobs: int | None,
    format_: str,
    **spec_options: Any,
) -> None:
    """Write new boards, each with exactly one answer."""
    patterns = [None] if pattern is None else _read_boards([pattern])
    specs = [
        BoardSpec.from_options(pattern=pattern_board, **spec_options) for pattern_board in patterns
    ]
    excluded_boards = _read_boards(exclude) if exclude else []
    try:
        request = BatchRequest.from_options(specs, count or len(specs), seed, excluded_boards)
        _write_puzzles(request, format_, jobs)
    except GenerationError as error:
        raise InputError(error.format_message("--{} {}", "--{}")) from None


def _write_puzzles(request: BatchRequest, format_: str, jobs: int | None) -> None:
    if format_ == "svg" and request.count > 1:
        raise InputError(SVG_COUNT_ERROR)
    end = get_board_terminator(format_)
    progress = show_progress("Generating boards", 0 if sys.stdout.isatty() else request.count)
    with WorkerPool(jobs) as workers, progress as advance:
        for text in generate_results([request], workers, partial(format_puzzle, format_)):
            sys.stdout.write(text + end)
            advance()


def _read_boards(sources: Sequence[str]) -> list[Board]:
    return list(raise_first_error(scan_sources(sources)))
