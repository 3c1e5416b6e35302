"""Parse and format puzz.link URLs, and parse the pzprv3 files that its editor saves.

The body of a URL, such as "3/2/2i4g", consists of the width, the height and the encoded cells.

The lines of a pzprv3 file are "pzprv3", the genre, the height, the width, the rows and the player's
walls. Optional sections follow: trials, which repeat the rows and walls, and JSON metadata.
"""

import re
from functools import lru_cache
from urllib.parse import unquote

from ..errors import InputError
from ..puzzle.board import ANY, EMPTY, Board, BoardMetadata, parse_clue, validate_size
from .lines import LimitError, LineCursor, LineError

GENRES = ("shikaku", "shikaku_edit", "shikaku_play")
LINK_BODY = re.compile(r"([0-9]{1,9})/([0-9]{1,9})(?:/(.*))?")
# Group 1 is a valid token. Group 2 is the start of any invalid text.
CELL_TOKEN = re.compile(r"([g-z]|[1-9a-f.]|-[0-9a-f]{2}|\+[0-9a-f]{3}|=000)|(.{1,8})")
RUN_LETTERS = "ghijklmnopqrstuvwxyz"  # 1 to 20 empty cells
SPECIAL_CLUES = {".": ANY, "=000": 4096}
PZPRV3_START = re.compile(r"[ \t]*pzprv3")
PZPRV3_SECTION = re.compile(r"[ \t]*(?:TrialData\([0-9]+\)|(?P<json>info|history):\s*)")


def parse_link_body(text: str) -> Board:
    """Parse a body that encodes every cell. Raise `InputError` for any other text."""
    width, height, cells = _decode_body(text)
    if len(cells) != width * height:
        raise InputError(
            f"the link encodes {len(cells)} cells, but {width}x{height} requires {width * height}"
        )
    return Board(width, height, tuple(cells))


def parse_link(query: str) -> Board:
    """Parse the text after the "?" of a URL.

    `query` may omit trailing empty cells, or end with the full stop of a sentence.
    """
    genre, _, body = query.partition("/")
    _validate_genre(genre)
    if body.startswith("v:"):
        raise InputError(f"the link is for a variant of the rules ({body.partition('/')[0][:20]})")
    width, height, cells = _decode_body(body.removesuffix("/"))
    area = width * height
    total = sum(clue for clue in cells if clue != ANY)
    # A trailing dot is a "?" clue if the board can contain one. Otherwise it is punctuation.
    dot_count = len(body) - len(body.rstrip("."))
    is_ellipsis = len(cells) < area and cells.count(ANY) == dot_count >= 3
    if dot_count and (total == area or is_ellipsis):
        del cells[-dot_count:]
    elif dot_count and len(cells) == area + 1:
        del cells[-1]
    if len(cells) > area:
        raise InputError(f"the link encodes more than the {area} cells of a {width}x{height} board")
    board = Board(width, height, (*cells, *[EMPTY] * (area - len(cells))))
    if len(cells) < area and total < area and not board.has_valid_total():
        raise InputError(
            f"the link appears to be truncated: it ends after {len(cells)} cells, "
            f"and the clues total {total} but the grid has {area} cells"
        )
    return board


def format_link(board: Board) -> str:
    body = format_link_body(board)
    suffix = "/" if body.endswith(".") else ""  # chat applications remove a trailing dot
    return f"https://puzz.link/p?shikaku/{body}{suffix}"


def format_link_body(board: Board) -> str:
    body = f"{board.width}/{board.height}/"
    run_length = 0
    for clue in board.cells:
        if clue:
            body += encode_empty_run(run_length, RUN_LETTERS) + _encode_clue(clue)
        run_length = 0 if clue else run_length + 1
    return body + encode_empty_run(run_length, RUN_LETTERS)


@lru_cache(maxsize=8192)
def encode_empty_run(run_length: int, letters: str) -> str:
    """Encode `run_length` empty cells. `letters[index]` represents `index + 1` cells."""
    quotient, remainder = divmod(run_length, len(letters))
    return letters[-1] * quotient + (letters[remainder - 1] if remainder else "")


def _validate_genre(genre: str) -> None:
    if genre not in GENRES:
        raise InputError(f"unsupported genre {genre[:30]!r}: expected 'shikaku'")


def _decode_body(text: str) -> tuple[int, int, list[int]]:
    """Return the width, the height and the cells. The cell count is not validated."""
    if not (match := LINK_BODY.fullmatch(text)):
        raise InputError(
            f"invalid link body {text[:20]!r}: expected WIDTH/HEIGHT/CELLS, such as 3/2/2i4g"
        )
    width, height = int(match[1]), int(match[2])
    validate_size(width, height)
    cells: list[int] = []
    for token, invalid_text in CELL_TOKEN.findall(match[3] or ""):
        if invalid_text:
            raise InputError(f"the link is invalid or truncated at {invalid_text!r}")
        cells += _decode_token(token)
    return width, height, cells


@lru_cache(maxsize=8192)
def _decode_token(token: str) -> tuple[int, ...]:
    if token in RUN_LETTERS:
        return (EMPTY,) * (RUN_LETTERS.index(token) + 1)
    return (SPECIAL_CLUES.get(token) or int(token.lstrip("-+"), 16),)


@lru_cache(maxsize=8192)
def _encode_clue(clue: int) -> str:
    for token, special_clue in SPECIAL_CLUES.items():
        if clue == special_clue:
            return token
    return f"{clue:x}" if clue < 16 else f"-{clue:x}" if clue < 256 else f"+{clue:x}"


def parse_pzprv3(lines: LineCursor) -> Board:
    """Consume and parse one pzprv3 file. Raise `InputError` if it is invalid."""
    lines.consume_line()
    try:
        return _parse_pzprv3_sections(lines)
    except InputError:
        # Discard the remaining lines of the file, which would otherwise be parsed as grids.
        while lines.next_line.text.strip() and not lines.match_prefix(PZPRV3_START):
            lines.consume_line()
        raise


def parse_editor_link(query: str) -> Board:
    """Parse a pzprv3 file that is percent-encoded in a URL, with "/" for each line ending."""
    try:
        return parse_pzprv3(LineCursor(unquote(query.replace("/", "\n"))))
    except (InputError, LimitError) as error:
        raise InputError(f"the editor link is invalid: {error}") from None


def _parse_pzprv3_sections(lines: LineCursor) -> Board:
    _validate_genre(" ".join(_consume_tokens(lines)))
    dimensions = _consume_tokens(lines) + _consume_tokens(lines)
    if not re.fullmatch("[0-9]{1,9} [0-9]{1,9}", " ".join(dimensions)):
        raise InputError(
            "invalid pzprv3 file: expected the height on line 3 and the width on line 4"
        )
    height, width = map(int, dimensions)
    validate_size(width, height)
    board = _parse_pzprv3_grid(lines, width, height)
    while section := lines.match_prefix(PZPRV3_SECTION):
        if section["json"]:
            match lines.consume_json(section.end()):
                case {"metadata": {"author": str(author)}}:
                    board = board.with_credit(BoardMetadata(author=author))
            lines.skip_blank_lines()
        else:
            lines.consume_line()
            _parse_pzprv3_grid(lines, width, height)
    return board


def _parse_pzprv3_grid(lines: LineCursor, width: int, height: int) -> Board:
    """Parse the rows, and discard any lines of vertical and horizontal walls after them."""
    rows = []
    for _ in range(height):
        tokens = _consume_tokens(lines)
        line_number = lines.next_line.number - 1
        if len(tokens) != width:
            raise LineError(
                line_number, f"invalid pzprv3 file: expected {height} rows of {width} cells"
            )
        rows.append([_parse_pzprv3_cell(token, line_number) for token in tokens])
    lines.skip_blank_lines()
    for wall_count in [width - 1] * height + [width] * (height - 1):
        walls = lines.next_line.text.split()
        if wall_count and len(walls) == wall_count and set(walls) <= {"0", "1", "2", "-1"}:
            lines.consume_line()
            lines.skip_blank_lines()
    return Board.from_rows(rows)


def _consume_tokens(lines: LineCursor) -> list[str]:
    """Consume the next non-blank line, and split it at whitespace."""
    lines.skip_blank_lines()
    return lines.consume_line().text.split()


def _parse_pzprv3_cell(token: str, line_number: int) -> int:
    if not re.fullmatch(r"[.-]|[0-9]+", token):
        raise LineError(
            line_number, f"invalid pzprv3 cell {token[:12]!r}: expected an integer, '.' or '-'"
        )
    return EMPTY if token == "." else ANY if token == "-" else parse_clue(token)
