"""The data that the player needs for a puzzle: `player` in the templates."""

from html import escape
from types import SimpleNamespace

from jinja2 import pass_context
from jinja2.runtime import Context

from ..formats.puzz_link import format_link
from ..formats.tatham import format_game_id
from ..graphics.tints import assign_tints
from ..i18n.display_names import DisplayNames
from ..i18n.language import Language
from ..puzzle.board import format_clue
from ..puzzle.deduction.tracer import Inference, trace_inferences
from ..puzzle.verdict import Puzzle

# A board with more candidates gets no hint data. Its hints only check and reveal rooms.
MAX_HINT_CANDIDATES = 50_000


def get_storage_key(puzzle: Puzzle) -> str:
    """Return the end of the puzz.link URL, under which a browser saves the game."""
    return format_link(puzzle.board).partition("shikaku/")[2]


def format_optional_game_id(puzzle: Puzzle) -> str:
    """Return the game ID or, if a "?" clue makes one impossible, an empty string."""
    return "" if puzzle.board.has_any_area else format_game_id(puzzle.board)


def format_embed_snippet(url: str, title: str) -> str:
    """Return the source of an <iframe> that embeds the page at `url`, for visitors to copy."""
    return (
        f'<iframe src="{escape(url)}?embed" title="{escape(title)}" width="480" height="660" '
        'style="max-width: 100%; border: 0" allow="clipboard-write; web-share"></iframe>'
    )


def create_player_data(puzzle: Puzzle) -> dict[str, object]:
    """Return the board as static/player.js reads it. `path` is None if hints cannot deduce."""
    board = puzzle.board
    candidates, inferences = trace_inferences(board)
    can_deduce = 0 < len(candidates) <= MAX_HINT_CANDIDATES
    return {
        "key": get_storage_key(puzzle),
        "width": board.width,
        "height": board.height,
        "clues": {cell: format_clue(clue) for cell, clue in board.clues.items()},
        "tints": assign_tints(puzzle),
        "answer": puzzle.rooms,
        "path": _serialize_inferences(inferences) if can_deduce else None,
    }


@pass_context
def _create_template_data(context: Context, puzzle: Puzzle, _: Language) -> dict[str, object]:
    """Add the page's `location` variable here, since overrides of the player do not pass it."""
    return create_player_data(puzzle) | {"location": context.get("location")}


def describe_clues(puzzle: Puzzle, language: Language) -> str:
    """List each clue with its row and column, for a screen reader."""
    _, board, names = language.gettext, puzzle.board, DisplayNames(language)
    return "; ".join(
        _(
            "%(clue)s at %(cell)s",
            clue=format_clue(clue),
            cell=names.cell(*divmod(cell, board.width)),
        )
        for cell, clue in board.clues.items()
    )


def _serialize_inferences(inferences: list[Inference]) -> list[list[object]]:
    """Return [technique level, cell, eliminated indexes] for each, plus a what-if's chain."""
    return [
        [
            inference.technique_level,
            inference.cell,
            sorted(candidate.index for candidate in inference.eliminated),
            *([_serialize_inferences(inference.chain)] if inference.chain else []),
        ]
        for inference in inferences
    ]


PLAYER_FUNCTIONS = SimpleNamespace(
    key=get_storage_key,
    link=lambda puzzle: format_link(puzzle.board),
    game_id=format_optional_game_id,
    snippet=format_embed_snippet,
    data=_create_template_data,
    clues_in_words=describe_clues,
)
