"""Select the puzzles of each [[booklets]] table."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, filterfalse, islice

from ..config.booklet import MAX_PUZZLES, BookletConfig
from ..util.progress import format_count
from .model import CollectionEntry, Library

type Position = tuple[str, int]  # a collection's slug, and an index into its entries
type EntryGroups = Sequence[Sequence[CollectionEntry]]  # one group for each collection


def select_positions(
    booklets: Sequence[BookletConfig], board_counts: Mapping[str, int]
) -> Iterator[tuple[BookletConfig, list[list[Position]]]]:
    """Yield each booklet with its positions, in one list for each of its collections.

    `after` is transitive: a booklet excludes the puzzles of the booklets that it names, and those
    that they exclude. `board_counts` has the size of each collection, by slug.
    """
    used_positions: dict[str, set[Position]] = {}  # by booklet slug
    for booklet in booklets:
        excluded = {*used_positions.get(slug, ()) for slug in booklet.after}
        candidates = []
        for slug in dict.fromkeys(booklet.collections):
            positions = ((slug, index) for index in range(board_counts.get(slug, 0)))
            limit = booklet.skip + (booklet.count or MAX_PUZZLES + 1)
            candidates.append(list(islice(filterfalse(excluded.__contains__, positions), limit)))
        groups = booklet.select_boards(candidates)
        used_positions[booklet.slug] = excluded.union(*groups)
        yield booklet, groups


def select_entries(booklets: Sequence[BookletConfig], library: Library) -> dict[str, EntryGroups]:
    """Return the entries of each booklet, by booklet slug."""
    collections = {collection.slug: collection for collection in library.unscheduled}
    board_counts = {slug: collection.count for slug, collection in collections.items()}
    return {
        booklet.slug: [
            [collections[slug].get_entry(index) for slug, index in group] for group in groups
        ]
        for booklet, groups in select_positions(booklets, board_counts)
    }


def describe_shared_puzzles(selections: Mapping[str, EntryGroups]) -> Iterator[str]:
    """Yield a warning for each pair of booklets with a puzzle in common."""
    pages = {slug: {entry.page for entry in chain(*groups)} for slug, groups in selections.items()}
    for first_slug, second_slug in combinations(pages, 2):
        if shared_pages := pages[first_slug] & pages[second_slug]:
            yield (
                f"The booklets {first_slug} and {second_slug} share "
                f"{format_count(len(shared_pages), 'puzzle')}. "
                f'To avoid that, give {second_slug} after = "{first_slug}".'
            )
