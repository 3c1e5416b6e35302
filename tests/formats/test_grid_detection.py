"""No input format causes a board to be cropped, split or merged with another."""

from dataclasses import replace
from itertools import product

import pytest

from shikaku_press import read
from shikaku_press.errors import InputError
from shikaku_press.formats.grid import format_grid
from shikaku_press.formats.puzz_link import format_link
from shikaku_press.formats.scanner import scan_text
from shikaku_press.formats.tatham import format_game_id, parse_game_id
from shikaku_press.puzzle.board import ANY, Board
from support import run_command


def scan_nonempty(text):
    """Scan `text`, and fail if it yields neither a board nor an error."""
    results = list(scan_text(text, "f"))
    assert results, text
    return results


def format_rows(board, delimiter=" ", empty=".", any_area="?"):
    symbols = {0: empty, ANY: any_area}
    return [delimiter.join(symbols.get(clue, str(clue)) for clue in row) for row in board.rows]


def create_grid_formatter(delimiter, empty, prefix="", end="\n"):
    return lambda board: prefix.format(board=board) + end.join(format_rows(board, delimiter, empty))


def create_extra_line_formatter(line, delimiter=" ", empty="."):
    def format_board(board):
        first, *others = format_rows(board, delimiter, empty)
        return "\n".join([first, line, *others])

    return format_board


def create_margin_formatter(empty, has_size_line):
    def format_board(board):
        empty_row = "," * (board.width + 1)
        size = [f"{board.width}x{board.height}{empty_row}"] if has_size_line else []
        return "\n".join(
            [*size, empty_row, *(f",{row}," for row in format_rows(board, ",", empty)), empty_row]
        )

    return format_board


def format_drawing(board):
    border = "+---" * board.width + "+"
    return "".join(f"{border}\n| {row} |\n" for row in format_rows(board, " | ", " ")) + border


def format_markdown(board):
    first, *others = (f"|{row}|" for row in format_rows(board, "|", " "))
    return "\n".join([first, "|:-:" * board.width + "|", *others])


def format_pzprv3(board):
    walls = ["0 " * (board.width - 1)] * board.height + ["0 " * board.width] * (board.height - 1)
    header_lines = ["pzprv3", "shikaku", str(board.height), str(board.width)]
    return "\n".join([*header_lines, *format_rows(board, any_area="-"), *walls])


def format_saved_game(board):
    size, cells = format_game_id(board).split(":")
    return f"SAVEFILE:1:S\nGAME    :10:Rectangles\nCPARAMS :3:{size}\nDESC    :9:{cells}"


# Formats whose dimensions do not depend on the clue total.
EXPLICIT_FORMATTERS = {
    "written": format_grid,
    "link": format_link,
    "short link": lambda board: format_link(board).rstrip("ghijklmnopqrstuvwxyz"),
    "json": lambda board: str([list(row) for row in board.rows]).replace("-1", '"?"'),
    "pzprv3": format_pzprv3,
    "drawn": format_drawing,
    "markdown": format_markdown,
    "spaces": create_grid_formatter(" ", "."),
    "dashes": create_grid_formatter(" ", "-"),
    "zeros": create_grid_formatter(" ", "0"),
    "no spaces": create_grid_formatter("", "."),
    "no spaces, dashes": create_grid_formatter("", "-"),
    "no spaces, zeros": create_grid_formatter("", "0"),
    "no spaces, titled": create_grid_formatter("", ".", "# title: Heart\n"),
    "commas": create_grid_formatter(",", ""),
    "commas, dots": create_grid_formatter(", ", "."),
    "commas, titled": create_grid_formatter(",", "", "Heart,,,\n"),
    "semicolons": create_grid_formatter(";", "", "sep=;\n", "\r\n"),
    "tabs": create_grid_formatter("\t", ""),
    "size": create_grid_formatter(" ", ".", "{board.width}x{board.height}\n"),
    "two sides": create_grid_formatter(" ", "-", "{board.height} {board.width}\n"),
    "two lines": create_grid_formatter(" ", "-", "{board.height}\n{board.width}\n"),
    "numbered": create_grid_formatter(" ", ".", "12.\n"),
}
INFERRED_FORMATTERS = {
    "game ID": format_game_id,
    "saved game": format_saved_game,
    "bare number": create_grid_formatter(" ", ".", "12\n"),
    "double-spaced": create_grid_formatter(" ", ".", end="\n\n"),
    "extra blank": create_extra_line_formatter(""),
    "extra comment": create_extra_line_formatter("# note"),
    "extra blank in a sheet": create_extra_line_formatter("", ",", ""),
    "margins, dots": create_margin_formatter(".", has_size_line=False),
    "margins, size": create_margin_formatter("0", has_size_line=True),
    "size in a sheet": lambda board: create_grid_formatter(
        ",", "", f"{board.height},{board.width}{',' * (board.width - 2)}\n"
    )(board),
}
FORMATTERS = EXPLICIT_FORMATTERS | INFERRED_FORMATTERS
# These include empty edge rows and columns, clues that equal a dimension, and a tall board.
BOARDS = [
    parse_game_id(text)
    for text in [
        "3x2:2c4a",
        "4x4:a6d4d2a4b",
        "5x3:4f6f5",
        "5x5:i4e8d5b8a",
        "4x6:e3_6e4b3f4_4",
        "7x7:3b3f8a2e6k8e6a3f3b7",
    ]
]
HEART = ".......\n.??.??.\n?..?..?\n?.....?\n.?...?.\n..?.?..\n...?...\n......."
CLUES = {".": 0, "?": ANY, "4": 4}
PATTERNS = [
    Board.from_rows([[CLUES[symbol] for symbol in row] for row in text.split()])
    for text in [HEART, HEART.replace("?", "4", 2), "....... .?.?.?. .......", "???? ?..? ????"]
]


def generate_clue_mutations(board):
    """Yield `board` with one clue removed, or changed to a value that suggests another size."""
    for cell, clue in board.clues.items():
        others = {*range(10), ANY, clue + board.width, clue + board.height}
        for other in others - {clue}:
            yield replace(board, cells=(*board.cells[:cell], other, *board.cells[cell + 1 :]))


@pytest.mark.parametrize("format_name", FORMATTERS)
def test_changed_clue_preserves_dimensions(format_name):
    for board in BOARDS:
        assert read(FORMATTERS[format_name](board)) == [board]
        for mutated_board in generate_clue_mutations(board):
            if not (mutated_board.has_any_area and format_name in ("game ID", "saved game")):
                for result in scan_nonempty(text := FORMATTERS[format_name](mutated_board)):
                    assert isinstance(result, InputError) or result == mutated_board, text


@pytest.mark.parametrize(
    "format_name", ["spaces", "dashes", "zeros", "no spaces", "commas, dots", "drawn"]
)
@pytest.mark.parametrize("typo", ["xx", "#", "l", ""])
def test_mistyped_clue_preserves_dimensions(format_name, typo):
    for board in BOARDS[1:]:
        for cell in board.clues:
            marked_board = replace(
                board, cells=(*board.cells[:cell], 999, *board.cells[cell + 1 :])
            )
            for result in scan_nonempty(
                text := FORMATTERS[format_name](marked_board).replace("999", typo)
            ):
                assert isinstance(result, InputError) or result.size == board.size, text


@pytest.mark.parametrize("format_name", EXPLICIT_FORMATTERS)
def test_pattern_round_trips_in_explicit_format(format_name):
    for pattern in PATTERNS:
        assert read(FORMATTERS[format_name](pattern)) == [pattern]


@pytest.mark.parametrize(
    "format_name", sorted(INFERRED_FORMATTERS.keys() - {"game ID", "saved game"})
)
def test_ambiguous_pattern_is_never_cropped(format_name):
    for pattern in PATTERNS:
        for result in scan_nonempty(text := FORMATTERS[format_name](pattern)):
            assert isinstance(result, InputError) or result == pattern, text


@pytest.mark.parametrize("gap", ["", "---", "-------", "# next", "2.", "Next", "7x8", "+-----+"])
@pytest.mark.parametrize("format_name", ["spaces", "no spaces"])
def test_separated_patterns_are_not_merged(format_name, gap):
    first, second = PATTERNS[:2]
    assert read(f"{FORMATTERS[format_name](first)}\n{gap}\n{FORMATTERS[format_name](second)}") == [
        first,
        second,
    ]


def test_two_double_spaced_boards_are_rejected():
    text = "\n\n\n".join([FORMATTERS["double-spaced"](BOARDS[1])] * 2)
    with pytest.raises(InputError, match="could be one board or two"):
        read(text)


def format_padded_grid(game_id):
    board = parse_game_id(game_id)
    field_width = len(str(max(board.cells)))
    return "\n".join(
        " ".join(f"{clue or '.':>{field_width}}" for clue in row) for row in board.rows
    )


def format_version_1_output(*runs):
    """Version 1 wrote a blank line between the boards of a run, but not after the last one."""
    return "".join("\n\n".join(map(format_padded_grid, run_command)) + "\n" for run_command in runs)


SYMMETRIC = [
    "7x7:4e2c8c4d3i6d6c9c4e3",
    "7x7:4a4a3h4j8j3h9a6a8",
]
ASYMMETRIC = [
    "7x7:b8d2d4b3d4_3d9j9d4c3b",
    "7x7:e6d8_4_6b4d3a4k4b6g4c",
    "7x7:a6d3e4b9j4_4c6d9i2_2a",
]
PADDED = "7x7:b10g2_6a4g5e8g2a4_5g3b"


@pytest.mark.parametrize(
    "runs",
    [
        [SYMMETRIC[:1], SYMMETRIC[1:]],
        [SYMMETRIC[:1], SYMMETRIC[1:]] * 6,
        [ASYMMETRIC[:2], ASYMMETRIC[1:]],
        [ASYMMETRIC[:1], ASYMMETRIC[1:]],
        [ASYMMETRIC[:1], [PADDED]],
        [["4x4:a6d4d2a4b"], ["5x3:4f6f5"], ["2x2:4c"], ["3x2:2c4a"]],
        [["6x4:4b6p8b6"], ["6x4:e2c6d8c8e"]],
        [["6x4:b5e6b4a3d4d2", "6x4:e6f4_8b4d2b"], ["6x4:2d6a4d6g6c"]],
    ],
)
def test_concatenated_version_1_output_is_rejected(runs):
    with pytest.raises(InputError, match=r"text:[0-9]+: .*put a blank line"):
        read(format_version_1_output(*runs))
    boards = [parse_game_id(game_id) for run_command in runs for game_id in run_command]
    assert read("\n\n".join(map(format_grid, boards))) == boards


def format_with_margins(board, top, left, bottom, right):
    empty_row = "," * (left + board.width + right - 1)
    lines = ["," * left + row + "," * right for row in format_rows(board, ",", "")]
    return "\n".join([empty_row] * top + lines + [empty_row] * bottom)


@pytest.mark.parametrize(
    "margins", [(1, 1, 0, 0), (0, 0, 2, 2), (2, 2, 1, 1), (1, 0, 0, 0), (0, 0, 0, 1), (2, 1, 0, 0)]
)
def test_empty_margins_require_size_line(margins):
    board = parse_game_id("7x7:3b3f8a2e6k8e6a3f3b7")
    text = format_with_margins(board, *margins)
    with pytest.raises(InputError, match=r"size line 7x7 .* remove the surplus empty rows"):
        read(text)
    assert read(f"7x7\n{text}") == [board]
    top, left, bottom, right = margins
    sheet_size = f"{left + 7 + right}×{top + 7 + bottom}"
    for mutated_board in generate_clue_mutations(board):
        for result in scan_nonempty(text := format_with_margins(mutated_board, *margins)):
            assert isinstance(result, InputError) or result.size == sheet_size, text


def test_even_margins_with_wrong_total_are_rejected():
    """This is 4x4 with a margin above and to the left, or 5x5 with one clue wrong or missing."""
    text = ",,,,\n,6,,6,\n,,,,\n,,,,\n,4,,,"
    with pytest.raises(InputError, match="the clues total 16 but the grid has 25 cells"):
        read(text)


def test_divisible_tall_grid_requires_size_line():
    text = format_version_1_output(ASYMMETRIC[:1], ASYMMETRIC[1:2])
    for heading in ("", "title: Tall"):
        with pytest.raises(InputError, match="text:2: this could be one board, or several"):
            read(f"{heading}\n{text}")
    [tall] = read(f"7x14\n{text}")
    assert tall.size == "7×14"
    assert read(format_grid(tall)) == [tall]


def test_concatenated_generate_output_stays_separate():
    for size, symmetry in product(["6x4", "4x8"], ["none", "rotational"]):
        options = ["--size", size, "--symmetry", symmetry, "--jobs", 1]
        first, second = (
            run_command("generate", *options, "--seed", seed).stdout for seed in (1, 2)
        )
        assert len(read(first + second)) == 2
        assert read(first + second) == read(first) + read(second)
