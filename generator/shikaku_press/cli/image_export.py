"""The image output of `convert`: output paths, filenames and parallel rendering."""

import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import batched, chain, islice
from pathlib import Path

from ..book.board_images import ImageOptions, render_board_images, validate_image_size
from ..errors import InputError
from ..formats.scanner import raise_first_error, scan_sources
from ..puzzle.board import Board
from ..puzzle.diagnosis_text import prove_board
from ..puzzle.verdict import Puzzle
from ..util.files import has_content, write_file_atomically
from ..util.progress import format_count, print_status, show_progress
from ..util.worker_pool import WorkerPool
from .board_output import process_boards
from .options import PICTURE_FORMATS
from .output_paths import validate_output_paths

MAX_IMAGES = 10_000
BATCH_SIZE = 100  # boards in one worker task
MAX_STEM_LENGTH = 50  # characters of a title, which keeps a filename under 255 bytes


def export_images(
    sources: Sequence[str],
    options: ImageOptions,
    output: str | None,
    overwrite: bool,
    jobs: int | None,
) -> int:
    """Write the boards as images, and return the exit status.

    In a directory, an invalid board does not prevent the others from being written.
    """
    format_ = options.format
    if output is None and format_ != "svg" and sys.stdout.isatty():
        raise InputError(f"a {format_.upper()} cannot be shown in a terminal; name a file with -o")
    results = list(islice(scan_sources(sources), MAX_IMAGES + 1))
    if len(results) > MAX_IMAGES:
        raise InputError(f"at most {MAX_IMAGES:,} pictures are made at a time")
    for result in results:
        if options.width and isinstance(result, Board):
            validate_image_size(result, options.width)
    if output and _is_directory(output, len(results)):
        return _write_directory(Path(output), results, sources, options, overwrite, jobs)

    boards = list(raise_first_error(results))
    if len(boards) > 1:
        raise InputError(
            f"a picture holds one board, and there are {len(boards):,}; name a directory with -o"
        )
    if output is not None:
        if _detect_format(output) not in (None, format_):
            raise InputError(f"{output}: the name of a {format_.upper()} should end in .{format_}")
        validate_output_paths([Path(output)], sources)
    (data,) = render_board_images([prove_board(boards[0])], options)
    if output is None:
        sys.stdout.buffer.write(data)
    else:
        write_file_atomically(Path(output), data)
    return 0


def _is_directory(output: str, board_count: int) -> bool:
    is_explicit = output.endswith(("/", os.sep)) or Path(output).is_dir()
    return is_explicit or (board_count > 1 and not _detect_format(output))


def _detect_format(name: str) -> str | None:
    extension = Path(name).suffix.lower().removeprefix(".")
    return extension if extension in PICTURE_FORMATS else None


def _write_directory(
    directory: Path,
    results: Sequence[Board | InputError],
    sources: Sequence[str],
    options: ImageOptions,
    overwrite: bool,
    jobs: int | None,
) -> int:
    if directory.exists() and not directory.is_dir():
        raise InputError(f"{directory} is a file; several pictures need a directory")
    suffix = f"{'-answer' if options.answer else ''}.{options.format}"
    digit_count = max(3, len(str(len(results))))
    puzzles: dict[Path, Puzzle] = {}

    def add_puzzle(number: int, board: Board) -> None:
        puzzles[directory / f"{number:0{digit_count}}-{_create_file_stem(board)}{suffix}"] = (
            prove_board(board)
        )

    status = max(
        process_boards([result], partial(add_puzzle, number))[1]
        for number, result in enumerate(results, 1)
    )
    if not puzzles:
        return status
    directory.mkdir(parents=True, exist_ok=True)
    validate_output_paths(puzzles, sources)
    existing_paths = [] if overwrite else list(filter(Path.exists, puzzles))
    with WorkerPool(jobs) as workers, show_progress("Drawing boards", len(puzzles)) as advance:

        def render_files(paths: Sequence[Path]) -> Iterator[tuple[Path, bytes]]:
            batches = batched((puzzles[path] for path in paths), BATCH_SIZE, strict=False)
            files = workers.map(partial(render_board_images, options=options), batches)
            for path, data in zip(paths, chain.from_iterable(files), strict=True):
                yield path, data
                advance()

        for path, data in render_files(existing_paths):
            if not has_content(path, data):
                raise InputError(
                    f"{path} exists with different content, so nothing was written. "
                    "Choose another directory, or add --overwrite to replace its pictures"
                )
        for path, data in render_files(sorted(puzzles.keys() - existing_paths)):
            write_file_atomically(path, data)
    print_status(f"Wrote {format_count(len(puzzles), 'picture')} in {directory}")
    return status


def _create_file_stem(board: Board) -> str:
    """Return the letters and digits of a board's title, in any script, or else its size."""
    title = unicodedata.normalize("NFC", board.credit.title.lower())
    kept = (
        character if unicodedata.category(character)[0] in "LMN" else " " for character in title
    )
    tokens = "".join(kept)[:MAX_STEM_LENGTH].split()
    return "-".join(tokens) or f"{board.width}x{board.height}"
