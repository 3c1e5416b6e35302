"""play.html, which plays any puzzle of a counted collection from its packs."""

from collections.abc import Callable
from dataclasses import replace

from ..i18n.display_names import DisplayNames
from ..library.model import PLAY_PAGE_NAME, get_page_path
from ..library.titles import format_name_heading
from ..puzzle.deduction.grading import BEYOND, GRADES, UNGRADED
from .listings import NUMBER_PLACEHOLDER, Listing
from .targets import BuildTarget


def create_play_target(listing: Listing, create_page: Callable[..., BuildTarget]) -> BuildTarget:
    """The page holds a prototype player for each specification, with that one's first puzzle.

    static/play.js replaces the puzzle, so the page works with any override of parts/player.html.
    """
    collection, names = listing.collection, DisplayNames(listing.language)
    path = get_page_path(collection.slug, PLAY_PAGE_NAME)
    default_heading = format_name_heading(collection.title, NUMBER_PLACEHOLDER, listing.language)
    entries = (
        replace(
            entry,
            page=f"{path}?n={NUMBER_PLACEHOLDER}",
            heading=entry.puzzle.credit.title or default_heading,
            name=NUMBER_PLACEHOLDER,
        )
        for entry in collection.list_first_rotation()
    )
    return create_page(
        path,
        "play.html",
        f"the collection {collection.slug}",
        prototypes=[(entry, listing.create_location(entry)) for entry in entries],
        number_placeholder=NUMBER_PLACEHOLDER,
        next_page=path,
        parent={"title": collection.title, "page": collection.page},
        source=listing.pack_source,
        grade_names={grade: names.grade(grade) for grade in (*GRADES, BEYOND, UNGRADED)},
        page_count=len(collection.places),
    )
