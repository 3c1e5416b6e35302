"""The `convert` command."""

import sys
from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from typing import TextIO

import click

from ..config.trims import parse_length
from ..errors import InputError
from ..formats.scanner import scan_sources
from ..formats.writer import TEXT_FORMATS, format_board, format_json
from ..puzzle import verdict
from ..puzzle.board import Board
from ..puzzle.diagnosis_text import describe_defect
from ..util.files import write_file_atomically
from ..util.progress import print_status
from .board_output import process_boards
from .command import Command
from .options import PICTURE_FORMATS, jobs_option, sources_argument
from .output_paths import validate_output_paths
lazy from ..book.board_images import ImageOptions
lazy from .image_export import export_images


@click.command(cls=Command)
@sources_argument
@click.option(
    "--format", "format_", type=click.Choice(TEXT_FORMATS + PICTURE_FORMATS), required=True
)
@click.option("--answer", is_flag=True, help="In a picture, draw the rooms too.")
@click.option(
    "--width", metavar="LENGTH", type=parse_length, help="A picture's outer width, such as 80mm."
)
@click.option("--shade-clues", is_flag=True, help="In a picture, put grey behind the clues.")
@click.option("--output", "-o", metavar="PATH", help="A file, or a directory for several pictures.")
@click.option(
    "--overwrite", is_flag=True, help="Replace pictures in the directory that have other content."
)
@jobs_option
def convert(
    sources: tuple[str, ...],
    format_: str,
    answer: bool,
    width: float | None,
    shade_clues: bool,
    output: str | None,
    overwrite: bool,
    jobs: int | None,
) -> int:
    """Write the same boards in another format, or as pictures."""
    if output == "-":
        output = None
    if format_ in PICTURE_FORMATS:
        return export_images(
            sources, ImageOptions(format_, answer, width, shade_clues), output, overwrite, jobs
        )
    if answer:
        raise InputError("--answer is for svg, png and pdf; --format json always has the answer")
    if width or shade_clues:
        raise InputError("--width and --shade-clues are for svg, png and pdf")
    if output is None:
        return process_boards(
            scan_sources(sources), lambda board: _print_board(board, format_, sys.stdout)
        )[1]
    return _write_text(sources, format_, Path(output))


def _write_text(sources: Sequence[str], format_: str, path: Path) -> int:
    """Write all boards to `path`, or nothing if any fails, so that no file is left partial."""
    validate_output_paths([path], sources)
    text = StringIO()
    status = process_boards(
        scan_sources(sources), lambda board: _print_board(board, format_, text)
    )[1]
    if status:
        print_status(f"{path} was not written")
    else:
        write_file_atomically(path, text.getvalue().encode())
    return status


def _print_board(board: Board, format_: str, file: TextIO) -> None:
    if format_ == "json":
        print(format_json(verdict.check_board(board)), file=file)
        return
    try:
        text = format_board(format_, board)
    except InputError as error:
        raise InputError(f"{board.credit.origin}: {error}") from None
    print(text, end="\n\n" if format_ == "grid" else "\n", file=file)
    if not board.has_valid_total():
        defect = describe_defect(verdict.check_board(board))
        print_status(f"warning: {board.credit.origin}: {defect}")
