"""Validate a command's output paths before any work is done."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import InputError


def validate_output_paths(paths: Iterable[Path], inputs: Iterable[str]) -> None:
    """Raise InputError if any of `paths` cannot be written as a file, or is one of `inputs`."""
    input_identities = set(map(get_file_identity, inputs))
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path} is a directory; name a file")
        if not path.parent.is_dir():
            raise InputError(f"{path}: there is no directory {path.parent}")
        if path.is_file() and get_file_identity(str(path.absolute())) in input_identities:
            raise InputError(f"writing {path} would overwrite an input; choose another name")


def get_file_identity(name: str) -> object:
    """Return a value that is equal for all names of one file, even if the disk ignores case."""
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
        return status.st_dev, status.st_ino
    return os.path.realpath(name).casefold()
