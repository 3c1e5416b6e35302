"""The sheet maker's page, with a description of each collection that it offers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from ..config.booklet import BookletConfig
from ..i18n.display_names import DisplayNames
from ..library.booklets import select_positions
from ..library.model import Collection
from ..library.titles import format_name_heading
from ..puzzle.deduction.grading import GRADES
from .listings import NUMBER_PLACEHOLDER, Listing
from .targets import BuildTarget


def create_sheet_target(
    listings: Sequence[Listing],
    booklet_numbers: dict[str, set[int]],
    create_page: Callable[..., BuildTarget],
) -> BuildTarget:
    """`listings` are those of the counted collections that have one size and no pattern."""
    choices = [_get_choice(listing) for listing in listings]
    choice_counts = Counter(choices)
    descriptions = []
    for listing, choice in zip(listings, choices, strict=True):
        collection = listing.collection
        size, placement, difficulty = choice
        grade = collection.recipe and collection.recipe.grade
        descriptions.append(
            listing.pack_source
            | {
                "formerSlugs": collection.former_slugs,
                "title": collection.title,
                "heading": format_name_heading(
                    collection.title, NUMBER_PLACEHOLDER, listing.language
                ),
                "description": collection.description,
                "size": size,
                "placement": placement,
                "difficulty": difficulty if choice_counts[choice] == 1 else collection.title,
                "gradeIndex": GRADES.index(grade) if grade else None,
                "bookletNumbers": sorted(booklet_numbers.get(collection.slug, ())),
            }
        )
    return create_page(
        "sheets.html",
        "sheet-maker.html",
        collections=tuple(listing.collection for listing in listings),
        sources=descriptions,
        number_placeholder=NUMBER_PLACEHOLDER,
    )


def collect_booklet_numbers(
    booklets: Sequence[BookletConfig], collections: Iterable[Collection]
) -> dict[str, set[int]]:
    """Return the numbers, from 1, of the puzzles that `booklets` contain, by collection slug."""
    board_counts = {collection.slug: collection.count for collection in collections}
    numbers = defaultdict(set)
    for _, groups in select_positions(booklets, board_counts):
        for slug, index in chain(*groups):
            numbers[slug].add(index + 1)
    return numbers


def _get_choice(listing: Listing) -> tuple[str, str, str]:
    """Return the labels of the collection's size, clue placement and difficulty."""
    _, names = listing.language.gettext, DisplayNames(listing.language)
    spec = listing.collection.recipe
    assert spec
    is_standard = spec.placement == "anywhere" and (spec.grade or spec.symmetry != "none")
    return (
        listing.collection.size,
        # Translators: in the sheet maker, the usual placement of clues.
        _("Standard") if is_standard else names.placement(spec.placement),
        names.grade(spec.grade) if spec.grade else _("Mixed"),
    )
