"""Build targets: the path of each output file, and the job that determines its content."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from ..book.render import BookletJob
from ..util.files import compute_file_digest


class Job(Protocol):
    """Immutable data that determines one file. Its complete `repr` is the cache key."""

    def render(self) -> bytes: ...


@dataclass(frozen=True)
class BytesJob:
    data: bytes

    def render(self) -> bytes:
        return self.data


@dataclass(frozen=True)
class StaticFile:
    """A file that is published unchanged. It is streamed, so it may have any size."""

    path: Path = field(repr=False)
    digest: str

    @classmethod
    def from_path(cls, path: Path) -> StaticFile:
        return cls(path, compute_file_digest(path))


class BuildTarget(NamedTuple):
    path: str  # relative to the output directory
    origin: str  # the input that an error message names
    job: Job | StaticFile | BookletJob
    extra_paths: tuple[str, ...] = ()  # of a BookletJob's PDFs after the first, in its order

    @property
    def paths(self) -> tuple[str, ...]:
        return self.path, *self.extra_paths
