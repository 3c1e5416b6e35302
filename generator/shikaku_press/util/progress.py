"""Status messages and progress bars, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress


def print_status(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def format_count(count: int, noun: str) -> str:
    """Return `count` with the singular or the regular English plural of `noun`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@contextmanager
def show_progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each of `total` items. On a terminal, it advances a bar."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as progress_bar:
        yield partial(progress_bar.advance, progress_bar.add_task(label, total=total))
