"""Read, list and write files."""

import os
import re
import shutil
import stat
from fnmatch import fnmatchcase
from importlib.resources import files
from pathlib import Path
from typing import BinaryIO
lazy import hashlib
lazy import mimetypes

import webencodings

from ..errors import InputError

PACKAGE_DIRECTORY = Path(str(files("shikaku_press")))
PUBLISHED_HIDDEN_NAMES = (
    ".well-known",
    ".htaccess",
    ".nojekyll",
    ".domains",
)
IGNORED_FILE_PATTERNS = (
    "*~",
    "~$*",
    ".#*",
    "#*#",
    ".*.sw?",
    ".~lock.*",
    "._*",
    ".git*",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
)
BACKUP_FILE_PATTERNS = (  # matched against the lowercase name
    *(f"*.{suffix}" for suffix in ("bak", "backup", "old", "orig", "rej", "save", "tmp", "temp")),
    *(f"*.{suffix}" for suffix in ("bak[0-9]", "bak.*", "sw[op]", "crdownload")),
    *(f"*_{side}_[0-9][0-9][0-9]*.*" for side in ("backup", "local", "remote")),  # git mergetool
    "*conflicted copy*",
    "*.sync-conflict-*",
)
MAX_MEGABYTES = 64
MAX_BYTES = MAX_MEGABYTES * 2**20
CHUNK_BYTES = 2**18
# A line of "=" or "|" is valid Markdown, so only the outer markers identify a conflict.
CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)
ENCODING_REMEDY = 'Save it as UTF-8. For a spreadsheet, give the workbook or save as "CSV UTF-8"'


def read_bytes(path: Path) -> bytes:
    """Read a file of at most `MAX_BYTES`. Raise `InputError` if it is larger or unreadable."""
    try:
        _validate_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            return read_stream_bytes(file, str(path))
    except OSError as error:
        raise InputError(f"{str(path)[:200]}: {error.strerror}") from None


def read_stream_bytes(file: BinaryIO, name: str) -> bytes:
    """Read a stream of at most `MAX_BYTES`. `name` identifies it in the error message."""
    data = bytearray()
    while chunk := file.read(CHUNK_BYTES):
        data += chunk
        _validate_size(len(data), name)
    return bytes(data)


def read_text(path: Path, *, allow_conflict_markers: bool = False) -> str:
    return decode_text(read_bytes(path), str(path), allow_conflict_markers=allow_conflict_markers)


def decode_text(data: bytes, name: str, *, allow_conflict_markers: bool = False) -> str:
    """Decode UTF-8, or the encoding of a byte-order mark, and convert line endings to LF.

    Raise `InputError`, with `name` and the line number, for an invalid byte sequence, a NUL
    character or a merge conflict marker.
    """
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line_number = len(data[: error.start + 1].splitlines())
        raise InputError(
            f"{name}:{line_number}: this is not UTF-8 text. {ENCODING_REMEDY}"
        ) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (index := text.find("\0")) >= 0:
        raise InputError(
            f"{name}:{_get_line_number(text, index)}: this is not UTF-8 text, because it contains "
            f"a NUL byte. {ENCODING_REMEDY}"
        )
    if not allow_conflict_markers:
        validate_no_conflict_markers(text, name)
    return text


def validate_no_conflict_markers(text: str, name: str) -> None:
    has_marker_text = "<" * 7 in text or ">" * 7 in text  # much faster than the regex
    if has_marker_text and (marker := CONFLICT_MARKER.search(text)):
        raise InputError(
            f"{name}:{_get_line_number(text, marker.start())}: this is a merge conflict marker. "
            "Resolve the conflict, and delete the <<<<<<<, ======= and >>>>>>> lines"
        )


def validate_static_file(path: Path) -> None:
    """Raise `InputError` if a text file that is published unchanged has conflict markers."""
    if is_text_file(path) and path.stat().st_size <= MAX_BYTES:
        validate_no_conflict_markers(path.read_text("latin-1"), str(path))


def is_text_file(path: Path) -> bool:
    media_type = mimetypes.guess_file_type(path)[0] or ""
    return not path.suffix or media_type.startswith("text/") or media_type.endswith(("xml", "json"))


def compute_file_digest(path: Path | str) -> str:
    """Return the SHA-256 digest of a file of any size, in constant memory."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path per file slows a rebuild)
        digest = hashlib.sha256()
        while chunk := file.read(CHUNK_BYTES):
            digest.update(chunk)
    return digest.hexdigest()


def _get_line_number(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def _validate_size(byte_count: int, name: str) -> None:
    if byte_count > MAX_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_MEGABYTES} MB")


def list_visible_files(directory: Path) -> dict[str, Path]:
    """Return the files below `directory` by relative POSIX path, except hidden files and backups.

    A missing directory has no files. Raise `InputError` for an unreadable one, an unprintable
    name or a broken symbolic link.
    """
    paths = {}
    for parent, directory_names, filenames in os.walk(
        directory, followlinks=True, onerror=_raise_if_directory_exists
    ):
        directory_names[:] = filter(is_visible, directory_names)
        for path in (Path(parent, name) for name in filter(is_visible, filenames)):
            name = path.relative_to(directory).as_posix()
            if not " ".join(name.split()).isprintable():
                raise InputError(f"{directory}: the name {name!a} is not printable; rename it")
            if not path.is_file():
                raise InputError(f"{path}: this is a broken symbolic link or a special file")
            paths[name] = path
    return dict(sorted(paths.items()))


def is_visible(name: str) -> bool:
    return name in PUBLISHED_HIDDEN_NAMES or not (
        name.startswith(".") or is_ignored(name) or is_backup(name)
    )


def is_backup(name: str) -> bool:
    """Return whether an editor, a merge tool or a sync client named this file as a copy."""
    return any(fnmatchcase(name.lower(), pattern) for pattern in BACKUP_FILE_PATTERNS)


def is_ignored(name: str) -> bool:
    """Return whether an editor, git or a file manager created this file for its own use."""
    return any(fnmatchcase(name, pattern) for pattern in IGNORED_FILE_PATTERNS)


def _raise_if_directory_exists(error: OSError) -> None:
    if os.path.lexists(error.filename):
        raise InputError(f"{error.filename}: {error.strerror}")


def write_file_atomically(path: Path, data: bytes, temporary_directory: Path | None = None) -> None:
    """Replace `path` by renaming a file in `temporary_directory`, on the same file system."""
    if path.exists() and not stat.S_ISREG(path.stat().st_mode):
        path.write_bytes(data)  # a pipe or a device, which must not be replaced
        return
    if has_content(path, data):
        return
    path = path.resolve()
    temporary_path = (temporary_directory or path.parent) / f".{path.name[:50]}.{os.getpid()}.tmp"
    try:
        with temporary_path.open("wb") as file:
            if path.exists():  # before the data is written, so that a private file stays private
                shutil.copymode(path, temporary_path)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


def has_content(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data
