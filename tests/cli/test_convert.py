"""The `convert` command's images and output files."""

import os
import pty
import subprocess
from io import BytesIO

import pdfplumber
import pytest
from PIL import Image
from resvg_py import svg_to_bytes

from support import AMBIGUOUS, FOUR_ROOMS, read_tree, run_command, start_command, write_file

WIDE = "5x2:4b6f"
WIDE_CLUES = {(0, 0), (0, 3)}


def render_pixels(data, format_):
    if format_ == "pdf":
        with pdfplumber.open(BytesIO(data)) as document:
            (page,) = document.pages
            return page.to_image(300).original
    if format_ == "svg":
        data = svg_to_bytes(svg_string=data.decode(), zoom=3.125, dpi=96, skip_system_fonts=True)
    return Image.open(BytesIO(data))


@pytest.mark.parametrize("format_", ["svg", "png", "pdf"])
@pytest.mark.parametrize("answer", [[], ["--answer"]])
def test_image_is_monochrome_board_without_margin(format_, answer):
    data = run_command("convert", WIDE, "--format", format_, *answer).stdout_bytes
    red, green, blue = render_pixels(data, format_).convert("RGB").split()
    assert red == green == blue
    assert red.size == pytest.approx((635, 260), abs=2)

    def get_grey_range(x, y, half_width, half_height):
        x, y = 5 + 125 * x, 5 + 125 * y
        return red.crop(
            (x - half_width, y - half_height, x + half_width, y + half_height)
        ).getextrema()

    cells = [(row, column) for row in range(2) for column in range(5)]
    assert {
        (y, x) for y, x in cells if get_grey_range(x + 0.5, y + 0.5, 45, 45) != (255, 255)
    } == WIDE_CLUES
    walls = [x for x in range(1, 5) if get_grey_range(x, 1, 2, 120) == (0, 0)]
    assert walls == ([2] if answer else [])


@pytest.mark.parametrize("format_", ["svg", "png", "pdf"])
@pytest.mark.parametrize(("board", "column_count"), [(FOUR_ROOMS, 4), ("13x2:13l13l", 13)])
def test_width_sets_outer_width_and_keeps_line_weight(format_, board, column_count):
    options = "--format", format_, "--width", "80mm", "--shade-clues"
    data = run_command("convert", board, *options).stdout_bytes
    image = render_pixels(data, format_).convert("L")
    assert image.width == pytest.approx(80 / 25.4 * 300, abs=1)
    cell = image.width / column_count
    frame = image.crop((0, int(0.7 * cell), 20, int(0.7 * cell) + 1))
    assert sum(value < 128 for value in frame.tobytes()) == pytest.approx(2.25 / 72 * 300, abs=1)
    shades = [image.getpixel((x * cell + 14, 14)) for x in range(3)]
    assert shades == ([255, 217, 255] if board == FOUR_ROOMS else [217, 255, 255])


def test_shade_clues_fills_only_clue_cells_of_png():
    data = run_command("convert", FOUR_ROOMS, "--format=png", "--shade-clues").stdout_bytes
    image = render_pixels(data, "png")
    assert [image.getpixel((125 * x + 20, 20)) for x in range(4)] == [255, 217, 255, 255]


def test_png_metadata_states_dpi(tmp_path):
    run_command("convert", WIDE, "--format", "png", "-o", tmp_path / "one.png")
    with Image.open(tmp_path / "one.png") as picture:
        assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)


def test_filenames_are_safe_and_distinct(tmp_path):
    titles = ["../../Up", "Same", "same", "CON", "四角 ?", "***", "é" * 200]
    source = write_file(
        tmp_path / "in.txt", "".join(f"title: {title}\n2 .\n\n" for title in titles)
    )
    run_command("convert", source, "--format", "svg", "--answer", "-o", tmp_path / "new/out")
    names = ["up", "same", "same", "con", "四角", "2x1", "é" * 50]
    expected = {f"new/out/{n:03}-{name}-answer.svg" for n, name in enumerate(names, 1)}
    assert read_tree(tmp_path).keys() == expected | {"in.txt"}


def test_bad_board_keeps_its_number_and_the_rest_are_drawn(tmp_path):
    result = run_command(
        "convert", WIDE, AMBIGUOUS, FOUR_ROOMS, "--format=pdf", "-o", tmp_path, status=1
    )
    assert "several answers" in result.stderr
    assert sorted(read_tree(tmp_path)) == ["001-5x2.pdf", "003-4x4.pdf"]
    with pdfplumber.open(tmp_path / "003-4x4.pdf") as document:
        assert [letter["text"] for letter in document.pages[0].chars] == list("6424")


def test_workers_draw_the_same_files(tmp_path, monkeypatch):
    monkeypatch.setattr("shikaku_press.cli.image_export.BATCH_SIZE", 1)
    for jobs in "12":
        run_command(
            "convert", WIDE, FOUR_ROOMS, "--format=png", "-o", tmp_path / jobs, "--jobs", jobs
        )
    assert read_tree(tmp_path / "1") == read_tree(tmp_path / "2")
    assert len(set(read_tree(tmp_path / "1").values())) == 2


def test_directory_keeps_other_pictures_unless_overwrite_is_given(tmp_path):
    options = "--format=svg", "-o", tmp_path
    run_command("convert", FOUR_ROOMS, WIDE, *options)
    original_files = read_tree(tmp_path)
    run_command("convert", FOUR_ROOMS, WIDE, *options)
    result = run_command("convert", "2x1:2a", "5x2:5d5d", *options, status=2)
    assert "002-5x2.svg exists with different content" in result.stderr
    assert read_tree(tmp_path) == original_files
    run_command("convert", FOUR_ROOMS, "5x2:5d5d", *options, "--overwrite")
    assert read_tree(tmp_path)["002-5x2.svg"] != original_files["002-5x2.svg"]


def test_trailing_slash_creates_directory(tmp_path):
    run_command("convert", WIDE, "--format", "svg", "-o", f"{tmp_path}/out/")
    assert list(read_tree(tmp_path)) == ["out/001-5x2.svg"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([AMBIGUOUS, "--format=svg"], 1, "several answers"),
        ([AMBIGUOUS, "--format=svg", "-o", "out/"], 1, "several answers"),
        (["empty.txt", "--format=svg"], 2, "empty.txt"),
        ([WIDE, WIDE, "--format=svg"], 2, "name a directory"),
        ([WIDE, WIDE, "--format=pdf", "-o", "all.pdf"], 2, "name a directory"),
        ([WIDE, WIDE, "--format=svg", "-o", "empty.txt"], 2, "is a file"),
        ([WIDE, "--format=png", "-o", "one.svg"], 2, "should end in .png"),
        ([WIDE, "--format=svg", "-o", "no/one.svg"], 2, "there is no directory"),
        ([WIDE, "--format=svg", "--width=80"], 2, "length with a unit"),
        (["2x1:2a", WIDE, "--format=svg", "--width=1cm", "-o", "out"], 2, "5×2 board needs 16mm"),
        ([WIDE, "--format=png", "--width=80in", "-o", "a.png"], 2, "too large"),
        ([WIDE, "--format=grid", "--shade-clues"], 2, "are for svg, png and pdf"),
        ([WIDE, "--format=grid", "--answer"], 2, "--answer is for"),
        ([WIDE, "--format=grid", "-o", "."], 2, "is a directory"),
        ([WIDE, "missing.txt", "--format=url", "-o", "empty.txt"], 2, "was not written"),
        (["001-5x2.svg", "--format=svg", "-o", "./001-5x2.svg"], 2, "overwrite an input"),
        (["001-5x2.svg", "--format=svg", "-o", "."], 2, "overwrite an input"),
        (["001-5x2.svg", "--format=grid", "-o", "link"], 2, "overwrite an input"),
    ],
)
def test_invalid_arguments_write_nothing(tmp_path, monkeypatch, arguments, status, cause):
    monkeypatch.chdir(tmp_path)
    write_file(tmp_path / "empty.txt", "")
    (tmp_path / "link").symlink_to(write_file(tmp_path / "001-5x2.svg", WIDE))
    before = read_tree(tmp_path)
    result = run_command("convert", *arguments, status=status)
    assert cause in result.stderr
    assert not result.stdout
    assert read_tree(tmp_path) == before


def test_file_on_standard_input_is_not_overwritten(tmp_path):
    source = write_file(tmp_path / "in.txt", WIDE)
    with source.open() as file:
        errors = start_command(
            "convert", "-", "--format=svg", "-o", source, stdin=file
        ).communicate()[1]
    assert "overwrite an input" in errors
    assert source.read_text() == WIDE


def test_binary_output_to_terminal_is_rejected():
    screen, terminal = pty.openpty()
    process = start_command(
        "convert", WIDE, "--format=png", stdout=terminal, stdin=subprocess.DEVNULL
    )
    assert "name a file with -o" in process.communicate(timeout=60)[1]
    assert process.returncode == 2
    os.close(screen)
    os.close(terminal)


def test_text_format_is_written_to_output_file(tmp_path):
    run_command("convert", WIDE, FOUR_ROOMS, "--format", "tatham", "-o", tmp_path / "ids.txt")
    assert (tmp_path / "ids.txt").read_text().split() == [WIDE, FOUR_ROOMS]
