"""The collections that a site publishes. Templates see these attributes: see docs/theme.md."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field

from ..config.collection import DAILY_SLUG
from ..errors import InputError
from ..lockfile.model import LockEntry
from ..puzzle.generation.spec import BoardSpec
from ..puzzle.verdict import Puzzle

PLAY_PAGE_NAME = "play"  # the page that plays any puzzle of a counted collection


@dataclass(frozen=True)
class CollectionEntry:
    """A puzzle and its page. Templates call it `place`."""

    puzzle: Puzzle
    page: str  # its page's output path or, if it has none, that of play.html with a query
    heading: str
    name: str  # the number, date or file slug that identifies it within its collection
    day: datetime.date | None = None

    def is_after(self, date: datetime.date) -> bool:
        """Return whether the entry is scheduled for a day after `date`."""
        return self.day is not None and self.day > date


@dataclass(frozen=True)
class Collection:
    slug: str
    title: str
    description: str
    places: tuple[CollectionEntry, ...]  # the first entries, each of which has its own page
    count: int  # of all entries
    # All the boards as text, unproved. A job that publishes them must include them in its `repr`.
    lock_entries: tuple[LockEntry, ...] = field(repr=False)
    level: str = ""  # the label that distinguishes it from other collections of its size
    recipe: BoardSpec | None = None  # set if all its boards are generated from one specification
    spec_count: int = 0  # how many specifications a counted collection uses in rotation; else 0
    schedule: str = ""
    former_slugs: tuple[str, ...] = ()
    feed_id_base: str = ""
    # Takes the name of an entry without a page. Most builds need few of those, so they are lazy.
    create_entry: Callable[[str], CollectionEntry] | None = field(default=None, repr=False)

    @property
    def directory(self) -> str:
        return get_collection_directory(self.slug)

    @property
    def page(self) -> str:
        return get_page_path(self.slug, "index")

    @property
    def size(self) -> str:
        return f"{self.recipe.width}×{self.recipe.height}" if self.recipe else ""

    @property
    def is_counted(self) -> bool:
        """Whether it is generated and has no schedule. Only those collections have packs."""
        return self.spec_count > 0

    def list_first_rotation(self) -> tuple[CollectionEntry, ...]:
        """List the first entry of each specification of a counted collection."""
        return tuple(map(self.get_entry, range(min(self.spec_count, self.count))))

    def get_entry(self, index: int) -> CollectionEntry:
        """Return the entry at `index`, from 0, whether or not it has a page."""
        if self.create_entry and len(self.places) <= index < self.count:
            return self.create_entry(str(index + 1))
        return self.places[index]


@dataclass(frozen=True)
class Library:
    unscheduled: tuple[Collection, ...]  # the only ones that pages and booklets may refer to
    scheduled: tuple[Collection, ...] = ()

    @property
    def collections(self) -> tuple[Collection, ...]:
        return self.unscheduled + self.scheduled

    @property
    def daily(self) -> Collection | None:
        """The collection that the home page plays."""
        return next((daily for daily in self.scheduled if daily.slug == DAILY_SLUG), None)

    def get_collection(self, slug: str) -> Collection:
        """Return the unscheduled collection `slug`. Raise `InputError` if there is none."""
        for collection in self.unscheduled:
            if collection.slug == slug:
                return collection
        if any(collection.slug == slug for collection in self.scheduled):
            raise InputError(f"{slug} has a schedule, so naming its boards could show them early")
        slugs = ", ".join(collection.slug for collection in self.unscheduled)
        raise InputError(f"there is no collection {slug!r}; the slugs are: {slugs or 'none'}")

    def get_entry(self, reference: str) -> CollectionEntry:
        """Return the entry for a SLUG/NAME `reference`. Raise `InputError` if there is none."""
        slug, _, name = reference.partition("/")
        collection = self.get_collection(slug)
        for entry in collection.places:
            if entry.name == name:
                return entry
        if name in map(str, range(len(collection.places) + 1, collection.count + 1)):
            return collection.get_entry(int(name) - 1)
        first_name = collection.places[0].name
        raise InputError(f"there is no board {reference!r}; the first is {slug}/{first_name}")


def get_collection_directory(slug: str) -> str:
    return slug if slug == DAILY_SLUG else f"puzzles/{slug}"


def get_page_path(slug: str, name: str) -> str:
    return f"{get_collection_directory(slug)}/{name}.html"
