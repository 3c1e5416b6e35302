"""Game IDs and saved games of Rectangles, in Simon Tatham's Portable Puzzle Collection."""

import re
from functools import lru_cache
from string import ascii_lowercase

from ..errors import InputError
from ..puzzle.board import EMPTY, Board, parse_clue, validate_size
from .lines import LineCursor
from .puzz_link import encode_empty_run

# The separator is ":" before the cells, and "#" before a random seed.
GAME_ID = re.compile(
    r"(?P<width>[0-9]{1,9})(?:x(?P<height>[0-9]{1,9}))?(?:e[0-9.]*+)?a?"
    r"(?P<separator>[:#])(?P<body>\w*+)",
    re.ASCII,
)
SAVED_GAME_START = re.compile("SAVEFILE:")
SAVED_GAME_ENTRY = re.compile(r"([A-Z]+) *:[0-9]+:(.*)")  # key, length and value


def parse_game_id(text: str) -> Board:
    """Parse a complete game ID. Raise `InputError` for any other text, including a seed."""
    if not (match := GAME_ID.fullmatch(text)):
        raise InputError(f"invalid game ID {text[:20]!r}: expected a form such as 3x2:2c4a")
    if match["separator"] == "#":
        raise InputError(
            'a random seed contains no board; choose "Game, Specific" to see the game ID'
        )
    width, height = int(match["width"]), int(match["height"] or match["width"])
    validate_size(width, height)
    cells: list[int] = []
    for token in re.findall("[0-9]+|[^_]", match["body"]):
        cells += _decode_token(token)
    if len(cells) != width * height:
        raise InputError(
            f"the game ID encodes {len(cells)} cells, "
            f"but {width}x{height} requires {width * height}"
        )
    return Board(width, height, tuple(cells))


def parse_saved_game(lines: LineCursor) -> Board:
    """Consume one saved game, and parse the game ID in its CPARAMS and DESC entries."""
    lines.consume_line()
    entries = {}
    while not lines.match_prefix(SAVED_GAME_START) and (
        entry := lines.match_prefix(SAVED_GAME_ENTRY)
    ):
        entries[entry[1]] = entry[2].strip()
        lines.consume_line()
    if (game_name := entries.get("GAME", "")) != "Rectangles":
        raise InputError(f"unsupported saved game {game_name[:30]!r}: expected 'Rectangles'")
    return parse_game_id(f"{entries.get('CPARAMS', '')}:{entries.get('DESC', '')}")


def format_game_id(board: Board) -> str:
    """Format `board` as a game ID. Raise `InputError` if it has a "?" clue."""
    if board.has_any_area:
        raise InputError("the tatham format cannot represent a ? clue; use url, grid or json")
    body, run_length = "", 0
    for clue in board.cells:
        if clue:
            separator = encode_empty_run(run_length, ascii_lowercase) or ("_" if body else "")
            body += separator + str(clue)
        run_length = 0 if clue else run_length + 1
    return f"{board.width}x{board.height}:{body}{encode_empty_run(run_length, ascii_lowercase)}"


@lru_cache(maxsize=1024)
def _decode_token(token: str) -> tuple[int, ...]:
    if token.isdecimal():
        return (parse_clue(token),)
    if token not in ascii_lowercase:
        raise InputError(f"invalid character {token!r} in the game ID: expected 0-9, a-z or _")
    return (EMPTY,) * (ascii_lowercase.index(token) + 1)
