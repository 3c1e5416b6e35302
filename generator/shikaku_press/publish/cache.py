"""The build cache, which records how each file of the output directory was rendered.

The output directory holds the cached files themselves. The cache is valid only for the program
that wrote it, and a cache that is invalid for any reason is empty.
"""

import json
import secrets
import sys
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import NamedTuple

from ..util.files import write_file_atomically


class CacheEntry(NamedTuple):
    key: str  # a digest of the job that rendered the file
    digest: str  # of the file's content
    byte_count: int
    page_count: int  # 0 unless the file is a PDF
    links: list[str]  # the output paths, with any fragment, that an HTML file refers to
    element_ids: list[str]


class BuildCache:
    def __init__(self, work_directory: Path) -> None:
        self._path = work_directory / "cache.json"
        self._program_digest = _compute_program_digest()
        self.entries: dict[str, CacheEntry] = {}  # by output path
        self.lockfile_digest = ""  # of the lockfile that the previous build wrote
        with suppress(OSError):
            checksum, _, payload = self._path.read_bytes().partition(b"\n")
            if checksum == self._compute_checksum(payload):
                self.lockfile_digest, rows = json.loads(payload)
                self.entries = {path: CacheEntry(*row) for path, row in rows.items()}

    def save_entries(self, entries: dict[str, CacheEntry], lockfile_digest: str) -> None:
        if (entries, lockfile_digest) != (self.entries, self.lockfile_digest):
            payload = json.dumps([lockfile_digest, entries], sort_keys=True).encode()
            with suppress(OSError):  # the next build then has a cache miss
                write_file_atomically(self._path, self._compute_checksum(payload) + b"\n" + payload)

    def _compute_checksum(self, payload: bytes) -> bytes:
        """Return a digest that differs if the cache is corrupt or another program wrote it."""
        return sha256(self._program_digest.encode() + payload).hexdigest().encode()


def _read_code_timestamps() -> dict[Path, int]:
    """Return the modification time of each of this package's source files and compiled modules."""
    paths = sorted(Path(__file__).parents[1].rglob("*.*"))
    suffixes = (".py", *EXTENSION_SUFFIXES)
    return {path: path.stat().st_mtime_ns for path in paths if path.suffix in suffixes}


CODE_TIMESTAMPS_AT_IMPORT = _read_code_timestamps()


def _compute_program_digest() -> str:
    """Return a digest of this package's code and of the version of every installed library.

    If the code on disk is no longer the code that is running, as can happen in `serve`, return a
    random value, so that no later build reuses this one's files.
    """
    if _read_code_timestamps() != CODE_TIMESTAMPS_AT_IMPORT:
        return secrets.token_hex()
    code = b"".join(path.read_bytes() for path in CODE_TIMESTAMPS_AT_IMPORT)
    libraries = sorted(
        path.name for directory in sys.path for path in Path(directory).glob("*.dist-info")
    )
    return sha256(code + repr(libraries).encode()).hexdigest()
