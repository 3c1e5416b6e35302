"""The output directory. New files are staged, and move in only when the whole site is valid.

A file list in the directory names the managed files: those that a build wrote. No other file is
replaced or removed. Paths given as `str` are relative to the output directory.
"""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from ..errors import InputError
from ..util.files import compute_file_digest, has_content, read_text, write_file_atomically
from ..util.progress import print_status

WORK_DIRECTORY_NAME = ".shikaku-press"
FILE_LIST_NAME = ".shikaku-press-files"
FILE_LIST_HEADER = "# The files that Shikaku Press wrote here, and so may replace or remove."
# An output directory without a file list may contain only these.
ALLOWED_UNMANAGED_NAMES = frozenset(
    {".git", ".gitignore", ".gitkeep", ".nojekyll", ".DS_Store", "CNAME", WORK_DIRECTORY_NAME}
)
FILE_MODE, DIRECTORY_MODE = 0o644, 0o755  # readable by a web server, whatever the umask


@contextmanager
def open_output_directory(site_directory: Path) -> Iterator[OutputDirectory]:
    """Yield the site's output directory, after waiting for any other build of the site to end."""
    work_directory = site_directory / WORK_DIRECTORY_NAME
    work_directory.mkdir(exist_ok=True)
    mutex = FileLock(work_directory / "build.lock")
    try:
        mutex.acquire(timeout=1)
    except Timeout:
        print_status("Waiting for another build of this site to finish")
        mutex.acquire()
    try:
        write_file_atomically(work_directory / ".gitignore", b"*\n")
        output = OutputDirectory(site_directory / "output", work_directory)
        try:
            yield output
        finally:
            shutil.rmtree(output.staging_directory, ignore_errors=True)
    finally:
        mutex.release()


class OutputDirectory:
    def __init__(self, root: Path, work_directory: Path) -> None:
        self.root = root
        self.work_directory = work_directory
        self.managed_paths = self._read_file_list()
        self.staged_files: dict[str, Path] = {}  # by output path
        # A rename is atomic only within one file system.
        is_mounted = root.exists() and root.stat().st_dev != work_directory.stat().st_dev
        self.staging_directory = (
            root / WORK_DIRECTORY_NAME if is_mounted else work_directory / "stage"
        )
        shutil.rmtree(self.staging_directory, ignore_errors=True)
        self.staging_directory.mkdir()

    def read_file(self, path: str) -> bytes | None:
        """Return the content of a managed file, or None if it is not managed or is unreadable."""
        if path in self.managed_paths:
            with suppress(OSError):
                return (self.root / path).read_bytes()
        return None

    def compute_digest(self, path: str) -> str | None:
        """Return the digest of a managed file, or None if it is not managed or is unreadable."""
        if path in self.managed_paths:
            with suppress(OSError):
                return compute_file_digest(f"{self.root}/{path}")
        return None

    def stage_copy(self, path: str, source_path: Path) -> str:
        """Stage a copy of `source_path`, unless the output has it. Return the copy's digest."""
        staged_path = self.staging_directory / str(len(self.staged_files))
        shutil.copyfile(source_path, staged_path)
        digest = compute_file_digest(staged_path)
        if digest != self.compute_digest(path):
            self.staged_files[path] = staged_path
            staged_path.chmod(FILE_MODE)
        return digest

    def stage_bytes(self, path: str, data: bytes) -> None:
        """Stage `data`, unless the output already has it at `path`."""
        if not (path in self.managed_paths and has_content(self.root / path, data)):
            staged_path = self.staging_directory / str(len(self.staged_files))
            self.staged_files[path] = staged_path
            staged_path.write_bytes(data)
            staged_path.chmod(FILE_MODE)

    def find_changed_paths(self, site_paths: Collection[str]) -> set[str]:
        """Return the paths that `publish_files(site_paths)` would write or remove."""
        return {*self.staged_files, *self.managed_paths.difference(site_paths)}

    def validate_changes(self, site_paths: Collection[str]) -> None:
        """Raise `InputError` if publishing `site_paths` would fail or alter an unmanaged file."""
        for path in self.staged_files:
            if self._has_unmanaged_file(self.root / path):
                raise InputError(
                    f"{self.root / path}: no build wrote this, so it will not be replaced; move it"
                )
        for path in _collect_directories({*site_paths, *self.managed_paths}):
            directory = self.root / path
            if directory.is_symlink() or (directory.is_file() and path not in self.managed_paths):
                raise InputError(f"{directory}: the site needs a real directory here; move this")
        for path in ["", *sorted(_collect_directories(self.find_changed_paths(site_paths)))]:
            directory = self.root / path
            if directory.is_dir() and not os.access(directory, os.W_OK | os.X_OK):
                raise InputError(f"{directory}: this directory is read-only; nothing was changed")

    def publish_files(self, site_paths: Collection[str]) -> int:
        """Move the staged files in, remove the other managed files, and return how many those are.

        The file list always includes every file that a build wrote, so the next build can
        complete an interrupted one.
        """
        removed_paths = self.managed_paths - set(site_paths)
        directories = _collect_directories(site_paths)
        _create_directory(self.root)
        self._write_file_list({*site_paths, *removed_paths})
        for path in sorted(directories):
            if path in removed_paths and (self.root / path).is_file():
                (self.root / path).unlink()
            _create_directory(self.root / path)
        # Pages move last, so that the files they load are already there.
        for path in sorted(self.staged_files, key=lambda path: path.endswith(".html")):
            if (self.root / path).is_dir():  # validated to contain only removed files
                shutil.rmtree(self.root / path)
            _move_file(self.staged_files[path], self.root / path)
        for path in removed_paths:
            if (self.root / path).is_file():
                (self.root / path).unlink()
        for path in sorted(_collect_directories(removed_paths) - directories, reverse=True):
            with suppress(OSError):  # it still contains an unmanaged file
                (self.root / path).rmdir()
        self._write_file_list(site_paths)
        return len(removed_paths)

    def _has_unmanaged_file(self, path: Path) -> bool:
        descendants = [path] if path.is_symlink() or path.is_file() else path.rglob("*")
        files = (file for file in descendants if file.is_symlink() or not file.is_dir())
        return any(
            file.relative_to(self.root).as_posix() not in self.managed_paths for file in files
        )

    def _read_file_list(self) -> set[str]:
        list_path = self.root / FILE_LIST_NAME
        if not list_path.exists():
            names = {path.name for path in self.root.iterdir()} if self.root.exists() else set()
            if unexpected_names := names - ALLOWED_UNMANAGED_NAMES:
                raise InputError(
                    f"{self.root}: this directory contains files that no build wrote, such as "
                    f"{min(unexpected_names)}. Move them, or build in another directory"
                )
            return set()
        paths = set(read_text(list_path).splitlines()) - {FILE_LIST_HEADER}
        for path in paths:
            if not is_safe_path(path):
                raise InputError(f"{list_path}: {path!r} is not an output path; remove that line")
        return paths

    def _write_file_list(self, paths: Collection[str]) -> None:
        text = "\n".join([FILE_LIST_HEADER, *sorted(paths), ""])
        write_file_atomically(self.root / FILE_LIST_NAME, text.encode(), self.staging_directory)
        (self.root / FILE_LIST_NAME).chmod(FILE_MODE)


def is_safe_path(path: str) -> bool:
    """Return whether `path` stays in the output directory on any system, and is valid in a URL."""
    components = set(path.lower().split("/"))
    return (
        path.isprintable()
        and not set("\\:?#%") & set(path)
        and not components & {"", ".", "..", ".git", FILE_LIST_NAME}
    )


def _collect_directories(paths: Collection[str]) -> set[str]:
    """Return every ancestor of `paths`, except the output directory itself."""
    parents = {path.rpartition("/")[0] for path in paths}
    ancestors = {str(ancestor) for parent in parents for ancestor in PurePosixPath(parent).parents}
    return (parents | ancestors) - {"", "."}


def _move_file(staged_path: Path, destination: Path) -> None:
    try:
        staged_path.replace(destination)
    except OSError as error:  # report the destination, and not the staged file
        raise OSError(error.errno, error.strerror, str(destination)) from None


def _create_directory(path: Path) -> None:
    if not path.is_dir():
        path.mkdir()
        path.chmod(DIRECTORY_MODE)
