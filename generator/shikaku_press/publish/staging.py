"""Render the build targets that are out of date, and stage their files for publication."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from io import BytesIO
from itertools import batched, chain
from typing import NamedTuple

lazy from pypdf import PdfReader
lazy from pypdf.errors import PdfReadError

from ..book.render import BookletJob
from ..errors import InputError, prefix_errors
from ..util.files import validate_static_file
from ..util.progress import show_progress
from ..util.worker_pool import WorkerPool
from ..web.targets import BuildTarget, StaticFile
from .cache import BuildCache, CacheEntry
from .link_check import extract_links
from .output_directory import OutputDirectory, is_safe_path

TARGETS_PER_BATCH = 24


class StaleTarget(NamedTuple):
    target: BuildTarget
    cache_key: str


class RenderedFile(NamedTuple):
    path: str
    data: bytes
    cache_entry: CacheEntry


class StagedSite:
    """The files of the new site. Each is either staged or already in the output directory."""

    def __init__(self, output: OutputDirectory, cache: BuildCache, worker_pool: WorkerPool) -> None:
        self._output = output
        self._cache = cache
        self._worker_pool = worker_pool
        self.entries: dict[str, CacheEntry] = {}  # by output path
        self._origins: dict[str, str] = {}  # by lowercase path, as some file systems ignore case

    def add_targets(self, targets: Iterable[BuildTarget]) -> None:
        """Add the files of `targets` to the site, and render those that are out of date."""
        stale_targets = []
        for target, cache_key in self._find_stale_targets(targets):
            if isinstance(target.job, StaticFile):
                self._stage_static_file(target.path, target.job, cache_key)
            else:
                stale_targets.append(StaleTarget(target, cache_key))
        batches = self._worker_pool.map(_render_batch, _create_batches(stale_targets))
        with show_progress("Writing pages and PDFs", len(stale_targets)) as advance_progress:
            for files in chain.from_iterable(batches):
                for path, data, cache_entry in files:
                    self._output.stage_bytes(path, data)
                    self.entries[path] = cache_entry
                advance_progress()

    def keep_pdfs(self, paths: Iterable[str]) -> None:
        """Add PDFs of the output directory unchanged, unless another target has their path."""
        for path in paths:
            if path.lower() in self._origins:
                continue
            data, entry = self._output.read_file(path) or b"", self._cache.entries.get(path)
            if not entry or entry.digest != sha256(data).hexdigest():
                entry = _create_cache_entry(path, data, "", _count_pdf_pages(data))
            self.entries[path] = entry

    def get_origin(self, path: str) -> str:
        return self._origins[path.lower()]

    def validate_paths(self) -> None:
        """Raise `InputError` if a path must be both a file and a directory, or is not writable."""
        for path in self._origins:
            directory = path
            while directory := directory.rpartition("/")[0]:
                if directory in self._origins:
                    origin = self._origins[directory]
                    raise InputError(f"{origin}: {directory} is also the directory of {path}")
        self._output.validate_changes(self.entries)

    def _find_stale_targets(self, targets: Iterable[BuildTarget]) -> Iterator[StaleTarget]:
        for target in targets:
            for path in target.paths:
                self._reserve_path(path, target.origin)
            cache_key = sha256(f"{target.path}{target.job!r}".encode()).hexdigest()[:32]
            if all(self._is_current(path, cache_key) for path in target.paths):
                self.entries |= {path: self._cache.entries[path] for path in target.paths}
            else:
                yield StaleTarget(target, cache_key)

    def _reserve_path(self, path: str, origin: str) -> None:
        if not is_safe_path(path):
            raise InputError(f"{origin}: {path!r} is not a valid URL path; rename the file")
        if other_origin := self._origins.get(path.lower()):
            raise InputError(f"{origin} and {other_origin} both have the output path {path}")
        self._origins[path.lower()] = origin

    def _is_current(self, path: str, cache_key: str) -> bool:
        """Return whether the output file is unchanged since a job with `cache_key` wrote it."""
        entry = self._cache.entries.get(path)
        if not entry or entry.key != cache_key:
            return False
        return self._output.compute_digest(path) == entry.digest

    def _stage_static_file(self, path: str, file: StaticFile, cache_key: str) -> None:
        validate_static_file(file.path)
        digest = self._output.stage_copy(path, file.path)
        if digest != file.digest:  # the file was edited during the build
            cache_key = ""
        html = file.path.read_text(errors="replace") if path.endswith(".html") else ""
        byte_count = file.path.stat().st_size
        self.entries[path] = CacheEntry(
            cache_key, digest, byte_count, 0, *extract_links(path, html)
        )


def _create_batches(stale_targets: list[StaleTarget]) -> Iterator[tuple[StaleTarget, ...]]:
    """Yield each booklet first and alone, because it is slow, and then the other targets."""
    other_targets = []
    for stale_target in stale_targets:
        if isinstance(stale_target.target.job, BookletJob):
            yield (stale_target,)
        else:
            other_targets.append(stale_target)
    yield from batched(other_targets, TARGETS_PER_BATCH, strict=False)


def _render_batch(batch: tuple[StaleTarget, ...]) -> list[list[RenderedFile]]:
    return [_render_target(*stale_target) for stale_target in batch]


def _render_target(target: BuildTarget, cache_key: str) -> list[RenderedFile]:
    job = target.job
    assert not isinstance(job, StaticFile)
    with prefix_errors(target.origin):
        files = job.render_pdfs() if isinstance(job, BookletJob) else [(job.render(), 0)]
    return [
        RenderedFile(path, data, _create_cache_entry(path, data, cache_key, page_count))
        for path, (data, page_count) in zip(target.paths, files, strict=True)
    ]


def _create_cache_entry(path: str, data: bytes, cache_key: str, page_count: int) -> CacheEntry:
    html = data.decode(errors="replace") if path.endswith(".html") else ""
    digest = sha256(data).hexdigest()
    return CacheEntry(cache_key, digest, len(data), page_count, *extract_links(path, html))


def _count_pdf_pages(data: bytes) -> int:
    try:
        return len(PdfReader(BytesIO(data)).pages)
    except PdfReadError:  # a damaged file, which the next build with PDFs replaces
        return 0
