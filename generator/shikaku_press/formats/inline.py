"""Find the links and game IDs within a line, and report text that resembles one but is invalid."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from ..errors import InputError
from ..puzzle.board import Board
from .grid import normalize_symbols
from .lines import ParseResult, capture_input_error
from .puzz_link import parse_editor_link, parse_link
from .tatham import GAME_ID, parse_game_id

# A link or a game ID is within one token: ASCII text up to a space, a bracket or a delimiter.
TOKEN = re.compile(r"[\w!#$%&*+./:=?@\\^{}~-]+", re.ASCII)
LINK = re.compile(
    r"""(?: (?<![\w/-]) (?=shikaku)                 # Shikaku matches anywhere;
          | (?<=[?&])                               # other genres match in a query,
          | ^ (?=\w+/[0-9]+/[0-9]+/[^/]*+/?$) )     # or as a whole token.
        [a-z][a-z0-9_-]*+ / (?:v:[^/]*+/)?          # The genre, a variant,
        [0-9]{1,9} / [0-9]{1,9}                     # the size,
        (?:/[\w+=.-]*+/?|$)                         # and the cells.""",
    re.VERBOSE,
)
# The editor's "duplicate the board" link contains a pzprv3 file.
EDITOR_LINK = re.compile(
    r"(?:https?://[^\s?]{1,300}+)?\?(?:type=\w++&)?(pzprv3[\w%/.+-]*+)", re.ASCII
)
# The body must not be empty. In "1:3x2:2c4a", the list number and size "1:3x2" must not match.
EMBEDDED_GAME_ID = re.compile(rf"(?<![^\W_])(?:{GAME_ID.pattern})(?<=\w)(?!:[0-9a-z])")
SPACE_IN_GAME_ID = re.compile(r"(?<=[0-9]:) (?=[a-z]*+[0-9]++[a-z_]++[0-9])")  # "3x2: 2c4a"
LETTER_AND_CLUE = re.compile("[a-z_][0-9]")
URL = re.compile(r"(?:https?://|www\.)[^/\s]{1,253}+/\S+")
MALFORMED_LINK = re.compile(
    r"(?:puzz\.link|pzv\.jp)/p\b|(?:^|\?)shikaku/[0-9v]|\?shikaku\b|^[0-9]+/[0-9]+/.*[g-z][0-9]",
    re.I,
)
OTHER_EDITOR_LINK = re.compile(r"penpa[^?#]{0,40}[?#]|shikaku\.html\?", re.I)
SHORT_LINK = re.compile(r"\b(?:tinyurl\.com|bit\.ly|t\.co|is\.gd|goo\.gl)/.", re.I)
PROSE = re.compile(
    r""" [^\W\d]\W*\ [^\W\d] | [^\W\x00-\xff]{4}   # Two words, with or without a space,
       | \b(?:source|credits?|from|see|via|site|website)\b | ©  # or an attribution.""",
    re.VERBOSE | re.I,
)
EMBEDDED_JSON = re.compile(r'"rows"\s*:|\[\s*\[\s*[0-9]+\s*,')
UNSUPPORTED_LINK_MESSAGE = (
    "unsupported link: Kanpen, Penpa+ and shortened links cannot be parsed. "
    "Replace it with a puzz.link URL or a game ID or, if it is only a note, put # before it"
)


@lru_cache(maxsize=16)  # the scanner classifies a line before it parses the same line
def find_boards(text: str, *, strict: bool = True) -> list[ParseResult]:
    """Return each distinct board in the line `text`, and an error for each invalid one.

    If `strict` is true, a random seed or a URL outside a sentence is also an error, because it may
    refer to a board. Pass False for labels and comments, which may contain either.
    """
    editor_boards = []
    if "pzprv3" in text:
        editor_boards = [
            capture_input_error(parse_editor_link, each) for each in EDITOR_LINK.findall(text)
        ]
        text = EDITOR_LINK.sub(" ", text)
    text = SPACE_IN_GAME_ID.sub("", normalize_symbols(unquote(text)))
    tokens = TOKEN.findall(text.replace("http", " http"))
    results = [
        each for token in tokens for each in _find_boards_in_token(token, len(tokens) == 1, strict)
    ]
    results += editor_boards
    if EMBEDDED_JSON.search(text):
        results.append(InputError("JSON is read only from the start of a line"))
    if strict and not results and URL.search(text) and not PROSE.search(URL.sub("", text)):
        results.append(InputError(UNSUPPORTED_LINK_MESSAGE))
    return list(dict.fromkeys(results))  # a Markdown link may repeat its URL as text


def _find_boards_in_token(token: str, is_whole_line: bool, strict: bool) -> Iterator[ParseResult]:
    if links := LINK.findall(token):
        yield from (capture_input_error(parse_link, link) for link in links)
    elif OTHER_EDITOR_LINK.search(token) or (strict and SHORT_LINK.search(token)):
        yield InputError(UNSUPPORTED_LINK_MESSAGE)
    elif MALFORMED_LINK.search(token):
        yield InputError("the link contains no board: expected shikaku/WIDTH/HEIGHT/CELLS")
    else:
        for match in EMBEDDED_GAME_ID.finditer(token):
            result = capture_input_error(parse_game_id, match[0])
            if _is_game_id(match, result, is_whole_line and match[0] == token, strict):
                yield result


def _is_game_id(
    match: re.Match[str], result: ParseResult, is_whole_line: bool, strict: bool
) -> bool:
    """Distinguish a game ID from a time of day or a ratio, which have the same syntax."""
    if isinstance(result, Board):
        return is_whole_line or bool(match["height"]) or not match["body"].isdecimal()
    if match["separator"] == ":" and LETTER_AND_CLUE.search(match["body"]):
        return True
    return strict and (is_whole_line or bool(match["height"]))
