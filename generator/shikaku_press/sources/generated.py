"""A generated collection, as site.toml declares it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..config.collection import DAYS_PER_WEEK, PERIOD_DAYS, CollectionConfig
from ..formats.lines import AmbiguityError, ParseResult
from ..formats.scanner import raise_first_error, scan_file, scan_text
from ..puzzle.board import Board
from ..puzzle.generation.spec import BoardSpec
from .schedule import parse_day


@dataclass(frozen=True)
class GeneratedSource:
    config: CollectionConfig
    specs: tuple[BoardSpec, ...]  # the collection's boards use these in rotation
    # Patterns with several readings. Each is an error unless a locked board already fills it.
    ambiguities: tuple[AmbiguityError, ...] = ()

    @property
    def slug(self) -> str:
        return self.config.slug

    @property
    def schedule(self) -> str:
        """The name of the schedule, or an empty string for a collection with a count."""
        return self.config.schedule or ""

    def get_spec(self, name: str) -> BoardSpec:
        """Return the specification of the board whose number or date is `name`."""
        day = parse_day(name)
        # Ordinal 1 is a Monday, so seven specifications fall on their weekdays.
        index = (day.toordinal() - 1) // PERIOD_DAYS[self.schedule] if day else int(name) - 1
        return self.specs[index % len(self.specs)]


def load_generated_source(config: CollectionConfig, content_directory: Path) -> GeneratedSource:
    """Read the collection's patterns, if any, and create one cycle of board specifications."""
    results = _scan_patterns(config.pattern, content_directory) if config.pattern else []
    ambiguities = tuple(result for result in results if isinstance(result, AmbiguityError))
    boards = (result.board if isinstance(result, AmbiguityError) else result for result in results)
    patterns: Sequence[Board | None] = list(raise_first_error(boards)) or [None]
    weekday_count = DAYS_PER_WEEK if config.sizes or config.grades else 1
    specs = (
        config.create_spec(index % weekday_count, patterns[index % len(patterns)])
        for index in range(weekday_count * len(patterns))
    )
    return GeneratedSource(config, tuple(specs), ambiguities)


def matches_pattern(board: Board, pattern: Board) -> bool:
    """Return whether `board` has the size and the clue cells of `pattern`."""
    return board.size == pattern.size and board.clues.keys() == pattern.clues.keys()


def _scan_patterns(link_or_path: str, content_directory: Path) -> list[ParseResult]:
    if "shikaku/" in link_or_path and "?" in link_or_path:
        return list(scan_text(link_or_path, "pattern"))
    return list(scan_file(content_directory / link_or_path))
