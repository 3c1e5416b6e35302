"""Scan text in each format, and round-trip boards through each codec."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shikaku_press import check, read
from shikaku_press.errors import InputError
from shikaku_press.formats.grid import format_grid
from shikaku_press.formats.json_record import create_record
from shikaku_press.formats.metadata import format_label
from shikaku_press.formats.puzz_link import format_link, format_link_body, parse_link_body
from shikaku_press.formats.scanner import scan_text
from shikaku_press.formats.tatham import format_game_id, parse_game_id
from shikaku_press.puzzle.board import Board, BoardMetadata
from shikaku_press.puzzle.verdict import CheckResult

BOARD = Board(3, 2, (2, 0, 0, 0, 4, 0))
VALID_TEXTS = [
    "2 . .\n. 4 .",
    "2..\n.4.\n",
    "200\n040",
    "  2  -  --\n  _  04  0  \n",
    "\ufeff2 . .\r\n. 4 .\r\n\r\n",
    "2 . .\r. 4 .\r",
    "2 . .\n\n. 4 .\n",
    "2\xa0.\xa0.\n.\xa04\xa0.",
    "２ ． ．\n． ４ ．",  # noqa: RUF001
    "2,,\n,4,",
    "2;;\n;4;",
    "2\t\t\n\t4\t",
    '"2","",""\n"","4.0",""',
    "2, ., .\n., 4, .",
    "sep=;\n2;0;0;\n0;4;0;",
    "My board,,\n,,\nMarch,,\n2,,\n,4,\n",
    "2 3\n2 . .\n. 4 .",
    "3 2\n\n2 . .\n. 4 .",
    "3x2\n2..\n.4.",
    "Puzzle 12\n# a note\n2 . .\n# another\n. 4 .",
    "```\n2 . .\n. 4 .\n```",
    "https://puzz.link/p?shikaku/3/2/2i4g",
    "http://pzv.jp/p.html?shikaku_edit/3/2/2i4",
    "shikaku_play/3/2/2i4g/",
    "https://puzz.link/p?type=player&shikaku/3/2/2i4g&fbclid=abc",
    "https://puzz.link/p?shikaku%2F3%2F2%2F2i4g%22",
    "Try https://puzz.link/p?shikaku/3/2/2i4g.",
    "pzprv3\nshikaku\n2\n3\n2 . . \n. 4 . \n1 0 \n1 0 \n0 0 0\n",
    "┌─┬─┬─┐\n│2│ │ │\n├─┼─┼─┤\n│ │4│ │\n└─┴─┴─┘",
    "Spring\n======\n(1)\n2 . .\n. 4 .\n***",
    "See https://example.org\n# seed 3x2#123\n2 . .\n. 4 .",
    '<a href="https://puzz.link/p?shikaku/3/2/2i4g">puzz.link/p?shikaku/3/2/2i4g</a>',
    "1:3x2:2c4a",
    "-  #2 3x2:2c4a",
    "2 . .\n. 4 . # after shikaku/2/2/4i",
    "2,, # after 2x2:4c\n,4,",
    "作者のサイト https://example.org/zoe\n2 . .\n. 4 .",
    "Set by Zoë, https://example.org/zoe\n2 . .\n. 4 .\nSource: www.example.org/a?b=1",
    "# After shikaku/2/2/4i\n# 2x2:4c\n2 . .\n. 4 .\n#https://puzz.link/p?shikaku/2/2/4i",
    "120\n3x2:2c4a",
    "#2 is next\n3x2,,\n,,\n2,,\n,4,\n,,",
    'Some words\n{\n "rows": [[2,0,0],\n [0,4,0]]\n}\nMore words',
    "3x2,,\n2,,\n,4,\n,,",
    "3x2:2c4a",
    "3x2e0.5a:2c4a",
    "3x2: 2c4a",
    "- Easy one: 3x2:2c4a # at 10:30",
    "https://example.org/js/rect.html#3x2%3A2c4a",
    "Monday 10:30am\n2 . .  # first row\n. 4 . #last",
    "3x2: a first board\n2 . .\n. 4 .",
    '"3x2:2c4a",,',
    '{"rows": [[2,0,0],[0,4,0]], "verdict": "many", "later": 1}',
    '{\n "rows": [\n  [2, 0, 0],\n  [0, 4.0, 0]\n ]\n}',
    '[\n{"rows": [[2,0,0],[0,4,0]]}\n]',
]
EXPECTED_ERRORS = {
    "2 . .\n. 4": "text:2: this row has 2 cells but the first has 3",
    "# note\n2 . .\n. x .": "text:3: invalid cell 'x'",
    "2,,\n,four,": "text:2: invalid cell 'four'",
    "#REF!,0,0\n0,4,0": "text:1: invalid cell '#REF!'",
    "2 . .\n. -4 .": "text:2: invalid cell '-4'",
    "4x4\n2 . .\n. 4 .": "size line says 4x4 but 2 rows of 3 follow",
    "2 2\n? .\n. ?": "could be its size or a row",
    ",\n2,\n,\n": "surplus empty rows",
    "9" * 2000 + " .": "larger than any board",
    ". " * 65: "invalid size 65x1: each side must be 1 to 64",
    "1\n" * 5000: "rows, but the limit is 64",
    "1" * 200_000: "longer than the limit",
    "shikaku/3/2/2g": "truncated",
    "shikaku/3/2/2i-1": "invalid or truncated at '-1'",
    "shikaku/3/2/2i4z": "more than the 6 cells",
    "shikaku/99999/99999/z": "1 to 64",
    "https://puzz.link/p?nurikabe/3/2/2i4g": "nurikabe",
    "https://puzz.link/p?shikaku/v:/3/2/2i4g": "variant",
    "https://puzz.link/p?shikaku": "contains no board",
    "pzprv3\nshikaku\n2\n3\n2 . .\n": "2 rows of 3 cells",
    "3x2:2c4a\nshikaku/3x2/2i4g": "text:2: the link contains no board",
    "1," + "\u2177" * 40_000: "the row is longer than the limit",
    "1" + " " * 90_000 + "z\n2 .": "the row is longer than the limit",
    "2027/01/05\n2 . .\n. 4 .": 'put "title:" before it',
    "pzprv3\nnurikabe\n1\n2\n2 .\n": "text:1: unsupported genre 'nurikabe'",
    "pzprv3\nshikaku\n1\n2\n2 x\n": "text:5: invalid pzprv3 cell 'x'",
    "SAVEFILE:1:S\nGAME    :5:Range\n": "unsupported saved game 'Range'",
    "3x2,,\n2,,\n,,\n,,4": "the size line says 3x2 but 3 rows of 3 follow",
    "Title,Author,Link\nA, b,Zoë,3x2:2c4a": "text:2: this row has 4 fields but the header has 3",
    "4 . . .\n\n. 6 . .\n. . . .\n. . 6 .": "text:2: the rows above and below this line",
    "3 . .\nxx . 3": "text:2: invalid cell 'xx'",
    "xx . 3\n3 . .": "text:1: invalid cell 'xx'",
    "# . 3\n3 . .": "text:1: invalid cell '#'",
    "#,,3\n3,,": "text:1: invalid cell '#'",
    "  ?   ?\n?       ?": "spaces are not cells",
    "4\n\t\t6": "if the 4 above is a title",
    "1,,,3\n2,4,,\n3,,5,": "remove the numbers of the rows",
    "2 . .\n\n. 5 .": "text:2: the rows above and below this line could be one board or two",
    "3x2:2c4a\n# 2. shikaku/2/2/4i": "text:2: this could be a heading with a board",
    "3x2:2c4a\nThe next is at https://tinyurl.com/abc": "text:2: unsupported link",
    "3x2:2c4a\nhttps://example.org/s/abc": "text:2: unsupported link",
    "3x2:2c4a\n## Second 2x2:4c": "text:2: this could be a heading with a board",
    "3x2:2c4a\nNext: https://example.org/s/abc": "text:2: unsupported link",
    "3x2:2c4a https://example.org/penpa-edit/#p=abc": "text:1: unsupported link",
    "3x2:2c4a\n7/7/ham26g4m5k8m2g45m3h": "text:2: the link contains no board",
    "3x2:2c4a\nboard = [[2, 0], [2, 0]]": "text:2: JSON is read only from the start",
    "Title: Spring 3x2:2c4": "encodes 5 cells",
    "puzz.link/p?shikaku/7/7/3h3l8g…": "truncated",
    '{\n "rows": [\n  [2 0]\n ]\n}': "text:3: this is not valid JSON",
    '{"rows": [[1]\n{"rows": [[1]]}': "text:1: this is not valid JSON",
    "2\t\t\n\t4": "text:2: this row has 2 cells",
    "2 . .\n. 4 . check this row": "text:2: invalid cell 'check'",
    "2 . .\n. 4 .\nauthor: Zoë": "text:3: no board follows this title or author",
    "words\n" * 20_000: "no board in 10,000 lines",
    "2 . .\n. 4 . shikaku/2/2/4i": "text:2: invalid cell 'shikaku/2/2/'",
    "7x7#123": "Game, Specific",
    "3x2:2c4": "encodes 5 cells, but 3x2 requires 6",
    '{"rows": [[2, true]]}': "invalid cell True",
    '{"rows": [[2], [1, 1]]}': "row 2 has 2 cells",
    '{"rows": [[1]], "title": "\\u0000"}': "printable",
    '{"rows": ': "not valid JSON",
    "[" * 90_000: "not valid JSON",
    "": "no board found",
}


@pytest.mark.parametrize("text", VALID_TEXTS)
def test_valid_text_yields_same_board(text):
    assert read(text) == [BOARD]


@pytest.mark.parametrize(
    ("text", "message"), EXPECTED_ERRORS.items(), ids=range(len(EXPECTED_ERRORS))
)
def test_invalid_text_reports_cause(text, message):
    with pytest.raises(InputError) as error:
        read(text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (",,\n,6,", [(0, 0, 0), (0, 6, 0)]),
        ("\t\t\n\t6\t", [(0, 0, 0), (0, 6, 0)]),
        ("2 2\n. .", [(2, 2), (0, 0)]),
        ("2 2\n2 .\n2 .", [(2, 0), (2, 0)]),
        ("1x2\n   1\n1000", [(1,), (1000,)]),
        ("2:4c", [(4, 0), (0, 0)]),
        ("pzprv3\nshikaku\n1\n2\n- .\n", [(-1, 0)]),
        ("shikaku/2/1/g./", [(0, -1)]),
        ("shikaku/16/16/%2B100", [(256, *[0] * 15), *[(0,) * 16] * 15]),
    ],
)
def test_edge_case_yields_expected_rows(text, rows):
    assert [board.rows for board in read(text)] == [rows]


def test_scan_of_mixed_formats_continues_after_error():
    text = "Title: First\nAuthor: Setter\n2 . .\n. 4 .\n\n3x2:bad!\n\n1 1 1\n\nThird\n3x2:2c4a\n"
    first, error, second, third = scan_text(text, "f")
    assert (first, first.credit) == (BOARD, BoardMetadata("First", "Setter", "f:3"))
    assert str(error).startswith("f:6: ")
    assert (second, second.credit) == (Board(3, 1, (1, 1, 1)), BoardMetadata(origin="f:8"))
    assert (third, third.credit) == (BOARD, BoardMetadata("Third", "", "f:11"))


@pytest.mark.parametrize(
    "text",
    [
        "# One\n2 . .\n. 4 .\n# Two\n2 . .\n. 4 .\n",
        "pzprv3\nshikaku\n2\n3\n2 . .\n. 4 .\n0 0\n0 0\n0 0 0\nhistory:{\n}\n" * 2,
    ],
)
def test_consecutive_boards_stay_separate(text):
    assert read(text) == [BOARD, BOARD]


def test_title_defaults_to_preceding_paragraph_or_field():
    text = (
        "My set\n\nOne\nset in May\n1 1 1\nMonday,3x2:2c4a\n3x2:2c4a 2x2:4c\nTuesday;shikaku/2/2/4i"
    )
    assert [result.credit.title for result in scan_text(text, "f")] == [
        "One",
        "Monday",
        "",
        "",
        "Tuesday",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "url,Author,Title\n3x2:2c4a,Zoë,Spring",
        "My set,,\nBy month,,\n,,\nDraft,,\nAuthor,Title,Link\nAl,Later,\nZoë,Spring,3x2:2c4a",
        "#;by;name;link\n1;Zoë;Spring;3x2:2c4a",
        "| Title | Setter | Link |\n|---|---|---|\n| Spring | Zoë | shikaku/3/2/2i4g |",
        "Title,Spring\nAuthor,Zoë\n3x2:2c4a,",
        '"title: Spring",,\n"by: Zoë",,\n2,,\n,4,',
        "by: Zoë\ntitle: Spring - shikaku/3/2/2i4g",
    ],
)
def test_metadata_is_read_from_columns_or_labels(text):
    [board] = read(text)
    assert (board, board.credit.title, board.credit.author) == (BOARD, "Spring", "Zoë")


@pytest.mark.parametrize(
    ("record", "title"),
    [("A; b,", "A; b"), ("A\tb,", "A b"), ('"An\nb",', "An b"), ("A, b, c;", "A, b, c")],
)
def test_table_title_keeps_delimiters(record, title):
    [board] = read(f"title{record[-1]}url\n{record}3x2:2c4a")
    assert board.credit.title == title


@pytest.mark.parametrize("title", ["After 2x2:4c", '"Quoted"', "Ends,", "7x7#1", "# 1", "2 . ."])
def test_formatted_title_round_trips(title):
    [board] = read(format_label("title", title) + format_grid(BOARD))
    assert board.credit.title == title


@pytest.mark.parametrize(
    ("codec", "text"),
    [
        *((parse_game_id, text) for text in ["3x2:2c4", " 3x2:2c4a", "3x2:2c4a.", "3x2:2C4a", ""]),
        *((parse_link_body, text) for text in ["3/2/2i4", "3/2/2i4g.", "3/2/2i4g/", "3/2", ""]),
    ],
)
def test_strict_codec_rejects_incomplete_or_padded_text(codec, text):
    with pytest.raises(InputError, match=r"invalid|requires"):
        codec(text)


def test_formatters_encode_long_runs_and_large_clues():
    board = Board(30, 2, (16, 2, *[0] * 57, 300))
    assert format_link(board) == "https://puzz.link/p?shikaku/30/2/-102zzw+12c"
    assert format_game_id(board) == "30x2:16_2zze300"
    assert format_link(Board(2, 1, (0, -1))).endswith("/2/1/g./")
    with pytest.raises(InputError, match=r"cannot represent a \?"):
        format_game_id(Board(2, 1, (0, -1)))


@st.composite
def draw_board(draw):
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    clue = st.one_of(st.just(0), st.just(0), st.integers(-1, 20), st.integers(1, 4096))
    return Board(width, height, tuple(draw(clue) for _ in range(width * height)))


@settings(max_examples=300)
@given(draw_board())
def test_board_round_trips_in_every_format(board):
    texts = [
        format_grid(board),
        format_link(board),
        json.dumps(create_record(CheckResult(board, "", []))),
    ]
    if -1 not in board.cells:
        texts.append(format_game_id(board))
    for text in texts:
        assert read(text) == [board], text
    assert parse_link_body(format_link_body(board)) == board


@settings(max_examples=1500)
@given(
    st.sampled_from(VALID_TEXTS),
    st.lists(
        st.tuples(
            st.integers(0, 60),
            st.integers(0, 3),
            st.text('09.?-,;\t\n"x#:/{[\0²', max_size=4) | st.text(max_size=3),
        ),
        max_size=4,
    ),
)
def test_mutated_text_yields_boards_or_located_errors(text, edits):
    for index, length, replacement in edits:
        text = text[:index] + replacement + text[index + length :]
    results = list(scan_text(text, "f"))
    assert results
    for result in results:
        if isinstance(result, Board):
            assert check(result).verdict in ("one", "many", "none")
        else:
            assert str(result).startswith("f:")
