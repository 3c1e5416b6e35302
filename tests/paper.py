"""Generate boards for booklets, and read them back from a PDF's drawing operators."""

import re
import shlex
import subprocess
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

import oracles
from support import ROOT, read_records, run_command

A4, LETTER = (595.28, 841.89), (612, 792)
GRADES = ["beginner", "easy", "medium", "hard", "expert"]


def generate_boards(size, count=1, *options):
    return read_records(
        "generate", "--size", size, "--count", count, "--seed", "b", "--jobs", 1, *options
    )


@dataclass
class PrintedBoard:
    page: int
    cell: float
    box: tuple
    rows: list
    rooms: set
    products: dict


def extract_text(page):
    return page.extract_text().replace("\xa0", " ")


def read_boards(page):
    """Return the boards on `page` in reading order. A frame is a rectangle around grid lines."""
    outlines = [shape for shape in page.rects + page.curves if shape["stroke"]]
    page_boards = []
    for frame in outlines:
        lines = [line for line in page.lines if is_inside(line, frame)]
        horizontal = [line for line in lines if abs(line["width"] - frame["width"]) < 0.05]
        vertical = [line for line in lines if abs(line["height"] - frame["height"]) < 0.05]
        if horizontal and vertical:
            walls = [shape for shape in outlines if shape is not frame and is_inside(shape, frame)]
            page_boards.append(
                read_board(page, frame, walls, len(vertical) + 1, len(horizontal) + 1)
            )

    def get_reading_key(board):
        """Treat boards that overlap vertically as one row."""
        left, top, _, bottom = board.box
        beside = (
            other.box[1] for other in page_boards if other.box[1] < bottom and other.box[3] > top
        )
        return min(beside), left

    return sorted(page_boards, key=get_reading_key)


def read_board(page, frame, walls, width, height):
    cell = frame["width"] / width
    assert abs(cell - frame["height"] / height) < 0.01

    def locate_cell(char):
        baseline = page.height - char["matrix"][5]
        middle = (char["x0"] + char["x1"]) / 2
        return int((baseline - frame["top"]) // cell), int((middle - frame["x0"]) // cell)

    rows, products = [[0] * width for _ in range(height)], {}
    chars = [char for char in page.chars if frame["x0"] < char["x0"] < frame["x1"]]
    for (y, x), characters in groupby(chars, key=locate_cell):
        characters = list(characters)
        word = "".join(char["text"] for char in characters)
        if 0 <= y < height:
            centre = (characters[0]["x0"] + characters[-1]["x1"]) / 2
            assert abs(centre - frame["x0"] - (x + 0.5) * cell) < 0.1, "not centred"
            if "×" in word or "·" in word:
                products[y, x] = word
            else:
                rows[y][x] = word if word == "?" else int(word)
    rooms = set()
    for wall in walls:
        sides = (
            wall["top"] - frame["top"],
            wall["x0"] - frame["x0"],
            wall["height"],
            wall["width"],
        )
        assert all(abs(side / cell - round(side / cell)) < 0.01 for side in sides)
        rooms.add(oracles.get_cells([round(side / cell) for side in sides]))
    box = (frame["x0"], frame["top"], frame["x1"], frame["bottom"])
    return PrintedBoard(page.page_number, cell, box, rows, rooms, products)


def is_inside(shape, frame):
    starts = all(shape[side] > frame[side] - 0.05 for side in ("x0", "top"))
    return starts and all(shape[side] < frame[side] + 0.05 for side in ("x1", "bottom"))


def read_puzzles_and_answers(document):
    """Return the boards on the puzzle pages and the boards on the answer pages."""
    puzzles, answers = [], []
    for page in document.pages:
        if "Answer on page" in extract_text(page):
            puzzles += read_boards(page)
        elif re.search(r"Puzzle \d+, page", extract_text(page)):
            answers += read_boards(page)
    return puzzles, answers


def assert_contents(document, boards, order="graded"):
    """Assert that every clue, wall and page reference is correct, and the order of the boards."""
    if order == "graded":
        boards = sorted(boards, key=lambda board: (GRADES.index(board["grade"]), board["score"]))
    puzzles, answers = read_puzzles_and_answers(document)
    assert [printed.rows for printed in puzzles] == [board["rows"] for board in boards]
    assert [printed.rows for printed in answers] == [board["rows"] for board in boards]
    assert not any(printed.rooms for printed in puzzles)
    assert [printed.rooms for printed in answers] == [
        set(map(oracles.get_cells, b["rooms"])) for b in boards
    ]
    full_text = "\n".join(map(extract_text, document.pages))
    assert re.findall(r"Answer on page (\d+)", full_text) == [
        str(printed.page) for printed in answers
    ]
    assert re.findall(r"Puzzle (\d+), page (\d+)", full_text) == [
        (str(number), str(printed.page)) for number, printed in enumerate(puzzles, 1)
    ]
    for printed in puzzles + answers:
        assert extract_text(document.pages[printed.page - 1]).endswith(f"\n{printed.page}")
    if "Contents" in full_text:
        sections = re.findall(r"(\w+), puzzles? (\d+)\S* (\d+)", full_text)
        assert len(sections) == len({board["grade"] for board in boards}) or order == "given"
        for grade, first, page in sections:
            assert boards[int(first) - 1]["grade"] == grade.lower()
            opening = extract_text(document.pages[int(page) - 1])
            assert puzzles[int(first) - 1].page == int(page) or opening.startswith(
                f"{grade}\nPuzzle"
            )
        assert f"Answers {answers[0].page}\n" in full_text
    return puzzles, answers


def load_shell_blocks(page, changes):
    """Return a function for each `shell` block of the manual's `page`, which runs it in-process."""

    def run_block(block):
        for line in block.replace("\\\n", " ").splitlines():
            command, _, file = line.partition(" > ")
            output = run_command(*shlex.split(command)[1:], "--jobs", 1).stdout
            if file:
                Path(file).write_text(output)
        return output

    markdown = (ROOT / page).read_text()
    for old, new in changes.items():
        assert old in markdown
        markdown = markdown.replace(old, new)
    blocks = re.findall(r"^```shell\n(.*?)^```", markdown, re.S | re.M)
    return [partial(run_block, block) for block in blocks]


def measure_inks(data):
    """Return Ghostscript's coverage of cyan, magenta, yellow and black for each page of a PDF."""
    command = ["gs", "-q", "-o", "-", "-sDEVICE=ink_cov", "-"]
    output = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    pages = [[float(value) for value in line.split()[:4]] for line in output.splitlines()]
    assert any(black for *_, black in pages)
    return pages
