"""The boards of the bundled lessons.

Sites publish these boards at fixed URLs, so a board here can be added but never changed or moved.
"""

from collections.abc import Iterator, Mapping

from ..config.collection import CollectionMetadata
from ..formats.tatham import parse_game_id
from ..i18n.display_names import DisplayNames
from ..i18n.language import Language
from ..puzzle.board import BoardMetadata
from ..puzzle.verdict import Puzzle
from .handmade import HandmadePuzzle, HandmadeSource

# One board for each technique, in the order of the techniques.
EXAMPLE_BOARDS = (
    "6x6:3e3c6c3f4c9c6e2",
    "6x6:6a6b4i3d6i6b3a2",
    "6x6:6d3c8b6j2b3c4d4",
    "6x6:6a4f3f8b2f6f3a4",
    "6x6:5d4a4g8d6g3a4d2",
)
PRACTICE_BOARDS = (
    "6x6:8b6g4c3d6c4g3b2",
    "6x6:a8a4g2b6f6b4g3a3a",
    "6x6:8a3h4c3d4c2h4a8",
    "6x6:b3b6a8g4d3g5a4b3b",
    "6x6:c4a2b5c6j3c6b6a4c",
)


def create_lesson_sources(
    language: Language, metadata_by_slug: Mapping[str, CollectionMetadata]
) -> Iterator[HandmadeSource]:
    """Yield the three collections. A title or description in `metadata_by_slug` takes priority."""
    _, get_technique_name = language.gettext, DisplayNames(language).technique

    def create_source(
        slug: str, title: str, description: str, titles: dict[str, str]
    ) -> HandmadeSource:
        metadata = metadata_by_slug.get(slug, CollectionMetadata())
        boards = (
            parse_game_id(game_id).with_credit(
                BoardMetadata(board_title, "", f"the lessons: {slug}")
            )
            for game_id, board_title in titles.items()
        )
        puzzles = tuple(HandmadePuzzle(Puzzle(board), "") for board in boards)
        return HandmadeSource(
            slug, metadata.title or title, metadata.description or description, puzzles
        )

    first_steps = {
        "4x4:a6d4d2a4b": _("Four rooms"),
        "4x4:a6e3a3c4b": _("Two strips of three"),
        "4x4:b4a6h2_4a": _("Round the edge"),
        "4x4:b3d3d8b2": _("Half the board"),
        "4x4:d6f4_4a2a": _("Side by side"),
        "4x4:a6e3a3d4a": _("A second look"),
        "4x4:b4_4_6h2b": _("A crowded top row"),
    }
    examples = {
        game_id: _("%(technique)s, worked", technique=get_technique_name(level))
        for level, game_id in enumerate(EXAMPLE_BOARDS, 1)
    }
    practice = {
        game_id: get_technique_name(level) for level, game_id in enumerate(PRACTICE_BOARDS, 1)
    }
    yield create_source(
        "first-steps", _("First steps"), _("Seven small boards for a first try."), first_steps
    )
    yield create_source("lessons", _("Worked examples"), _("The boards of the lessons."), examples)
    yield create_source("practice", _("Practice"), _("One board for each technique."), practice)
