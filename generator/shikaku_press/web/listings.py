"""What scripts know about a collection without loading its boards.

A browser stores progress under each board's own key. The player adds a location: the collection's
ID, and the board's name and title. A page counts solved boards from the stored locations, and
loads a collection's index only for a saved game that has no location.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from ..config.collection import PERIOD_DAYS
from ..i18n.display_names import DisplayNames
from ..i18n.language import Language
from ..library.model import Collection, CollectionEntry
from .packs import PACK_SIZE, get_pack_directory
from .player_data import get_storage_key
from .targets import BuildTarget

# Stands for a puzzle's number in text that a script completes.
NUMBER_PLACEHOLDER = "9876543210"


@dataclass(frozen=True)
class Listing:
    collection: Collection
    language: Language

    @cached_property
    def id(self) -> str:
        """Changes if a name can refer to another board. A generated collection only grows."""
        collection = self.collection
        if collection.is_counted:
            entries = collection.list_first_rotation()
        elif collection.schedule:
            entries = collection.places[:1]
        else:
            entries = collection.places
        boards = [(entry.name, get_storage_key(entry.puzzle)) for entry in entries]
        return sha256(repr(boards).encode()).hexdigest()[:8]

    @property
    def index_path(self) -> str:
        return f"{self.collection.directory}/boards.js"

    @property
    def summary(self) -> dict[str, object]:
        """The collection's item in static/boards.js."""
        collection = self.collection
        boards = (entry.puzzle.board for entry in collection.places)
        return {
            "id": self.id,
            "count": collection.count,
            "isCounted": collection.is_counted,
            "pageCount": len(collection.places),
            "sizes": sorted({f"{board.width}/{board.height}/" for board in boards}),
            "index": self.index_path,
            "schedule": self._summarize_schedule() if collection.schedule else None,
        }

    @property
    def pack_source(self) -> dict[str, object]:
        """The argument of `Shikaku.loadBoard`, except for the `url` that a template adds."""
        return {
            "id": self.id,
            "slug": self.collection.slug,
            "count": self.collection.count,
            "packSize": PACK_SIZE,
            "directory": get_pack_directory(self.collection.slug),
        }

    def create_location(self, entry: CollectionEntry) -> dict[str, object]:
        return {
            "id": self.id,
            "name": entry.name,
            "title": self._format_title(entry),
            "isCounted": self.collection.is_counted,
        }

    def create_index_target(self) -> BuildTarget:
        """List the boards with pages. A game of any other board was saved with its location."""
        rows = tuple(
            (get_storage_key(entry.puzzle), entry.name, self._format_title(entry))
            for entry in self.collection.places
        )
        origin = f"the collection {self.collection.slug}"
        return BuildTarget(self.index_path, origin, IndexJob(self.id, rows))

    def _format_title(self, entry: CollectionEntry) -> str:
        _ = self.language.gettext
        if not entry.day:
            return entry.heading
        return _("%(collection)s: %(name)s", collection=self.collection.title, name=entry.heading)

    def _summarize_schedule(self) -> dict[str, object]:
        """Each board has an index into the distinct `labels`, which compresses well."""
        collection, names = self.collection, DisplayNames(self.language)
        puzzles = (entry.puzzle for entry in collection.places)
        labels = [f"{puzzle.board.size} · {names.grade(puzzle.grade)}" for puzzle in puzzles]
        distinct_labels = list(dict.fromkeys(labels))
        return {
            "name": collection.schedule,
            "firstDay": collection.places[0].name,
            "periodDays": PERIOD_DAYS[collection.schedule],
            "labels": distinct_labels,
            "labelIndexes": [distinct_labels.index(label) for label in labels],
        }


@dataclass(frozen=True)
class IndexJob:
    collection_id: str
    rows: tuple[tuple[str, str, str], ...]  # storage key, name and title

    def render(self) -> bytes:
        index = {key: {"name": name, "title": title} for key, name, title in self.rows}
        text = json.dumps(index, separators=(",", ":"))
        return f'Shikaku.indexes["{self.collection_id}"]={text};\n'.encode()
