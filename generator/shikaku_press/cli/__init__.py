"""The command-line interface and the process entry point."""

import gc
import os
import signal
import sys

lazy from .main import main


def start(*command: str) -> None:
    """Run the command line. `command`, if given, is inserted before the process's arguments."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # until a command needs to clean up
    _replace_closed_streams()
    gc.set_threshold(100_000)  # most objects are long-lived, so frequent collection is wasted
    try:
        main([*command, *sys.argv[1:]], prog_name="shikaku-press")
    finally:
        _drop_unwritable_output()
        gc.freeze()  # skip the collection at interpreter exit


def _replace_closed_streams() -> None:
    """Make closed stdin read as empty, closed stderr discard, and closed stdout fail on write."""
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_RDONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", encoding="utf-8")


def _drop_unwritable_output() -> None:
    """Redirect a stream that cannot be flushed, or the flush at exit would change the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
