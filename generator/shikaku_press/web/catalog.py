"""catalog.json, which lists the site's puzzles for other programs."""

import json
from dataclasses import dataclass

from ..formats.json_record import create_record
from ..library.model import CollectionEntry

CATALOG_PATH = "catalog.json"


@dataclass(frozen=True)
class CatalogJob:
    entries: tuple[tuple[str, CollectionEntry], ...]  # each with the slug of its collection

    def render(self) -> bytes:
        records = (
            create_record(entry.puzzle.check_result) | {"page": entry.page, "collection": slug}
            for slug, entry in self.entries
        )
        lines = ",\n".join(json.dumps(record, separators=(",", ":")) for record in records)
        return f"[\n{lines}\n]\n".encode()
