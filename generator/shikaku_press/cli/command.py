"""The base class of commands, which converts exceptions to a message and an exit status."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import click

from ..errors import InputError
from ..util.progress import print_status

# The statuses that a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
BROKEN_PIPE = 141


class Command(click.Command):
    """A command whose callback may return an exit status."""

    def invoke(self, ctx: click.Context) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        with handle_exceptions(), _enable_keyboard_interrupt():
            status = super().invoke(ctx)
            sys.stdout.flush()
        ctx.exit(status or 0)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with handle_exceptions():  # --help is written here
            return super().parse_args(ctx, args)


@contextmanager
def handle_exceptions() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        sys.exit(BROKEN_PIPE)
    except InputError as error:
        _fail_with_message(str(error), error.exit_status)
    except OSError as error:
        _fail_with_message(f"{error.filename or 'writing'}: {error.strerror}")


def _fail_with_message(message: str, status: int = InputError.exit_status) -> NoReturn:
    with suppress(OSError):
        print_status(f"error: {message}")
    sys.exit(status)


@contextmanager
def _enable_keyboard_interrupt() -> Iterator[None]:
    """Make Ctrl-C raise KeyboardInterrupt, so that the command can clean up before exiting."""
    if signal.getsignal(signal.SIGINT) is not signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
