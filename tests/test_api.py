from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from shikaku_press import check, draw, explain, generate, make_booklet, read, repair, write
from shikaku_press.puzzle.board import Board
from support import FOUR_ROOMS, read_records, run_command

BOARD = Board.from_rows([[2, 0, 0], [0, 4, 0]])


@pytest.mark.parametrize(
    "choices",
    [
        {"size": 10},
        {"size": (7, 7)},
        {"count": "3"},
        {"count": 1.5},
        {"count": -1},
        {"grade": 3},
        {"grade": []},
        {"symmetry": ["mirror"]},
        {"placement": None},
        {"areas": 6},
        {"factors": "3"},
        {"factors": [1]},
        {"fill": "yes"},
        {"areas": "4,6"},
        {"areas": [4.0, None]},
        {"size": None, "pattern": 5},
        {"size": None, "pattern": []},
        {"size": None, "pattern": [[-1, 0]]},
        {"exclude": None},
        {"exclude": [check(BOARD).puzzle]},
    ],
    ids=str,
)
def test_generate_validates_options_at_call(choices):
    with pytest.raises(ValueError, match=r"must|no boards"):
        generate(**{"size": "7x7"} | choices)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        (read, None),
        (read, b"2 ."),
        (check, "3x2:2c4a"),
        (check, [BOARD]),
        (check, check(BOARD).puzzle),
        (check, Board(2, 2, (4,))),
        (check, Board(2, 1, ("2", 0))),
        (repair, "3x2:2c4a"),
        (draw, BOARD),
        (draw, None),
        (write, "3x2:2c4a"),
        (explain, BOARD),
        (make_booklet, [BOARD]),
        (make_booklet, []),
    ],
)
def test_wrong_type_raises_value_error(name, value):
    with pytest.raises(ValueError, match=r"must be|needs"):
        name(value)


@pytest.mark.parametrize("format_name", ["grid", "url", "tatham", "json"])
def test_write_matches_convert_command(format_name):
    text = "title: Spring\nauthor: Zoë\n3x2:2c4a"
    (board,) = read(text)
    assert (board.title, board.author) == ("Spring", "Zoë")
    expected_text = run_command("convert", "-", "--format", format_name, stdin=text).stdout
    assert write(board, format_name).strip() == expected_text.strip()


def test_rating_and_steps_match_commands():
    (puzzle,) = generate("7x7", grade="hard", seed=1)
    (record,) = read_records("check", write(puzzle, "tatham"))
    assert (puzzle.score, puzzle.techniques) == (record["score"], record["techniques"])
    steps = explain(puzzle, "de")
    output = run_command("explain", write(puzzle, "tatham"), "--language", "de").stdout
    assert all(step.text in output for step in steps)
    assert {step.cells for step in steps} >= set(puzzle.rooms)
    assert {step.technique for step in steps if step.eliminated} == {"squeeze"}


def test_draw_and_make_booklet_return_file_bytes():
    puzzle = check(*read(FOUR_ROOMS)).puzzle
    assert Image.open(BytesIO(draw(puzzle, format="png"))).format == "PNG"
    pages = PdfReader(BytesIO(make_booklet([puzzle], title="Mine", paper="letter"))).pages
    assert ("Mine" in pages[0].extract_text(), pages[0].mediabox.width) == (True, 612)
    with pytest.raises(ValueError, match="titel: unknown key"):
        make_booklet([puzzle], titel="Mine")
