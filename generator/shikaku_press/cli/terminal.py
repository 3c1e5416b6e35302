"""Draw boards in plain text."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from ..puzzle.board import Board, Room, format_clue

JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # indexed by the walls that meet: up 1, right 2, down 4, left 8
MAX_JOINED_WIDTH = 100  # the maximum total width of two adjacent drawings, in characters


def draw_text_board(
    board: Board, rooms: Sequence[Room] = (), marked: Collection[int] = ()
) -> list[str]:
    """Return the lines of a text drawing, with the walls of `rooms` and * on `marked` cells."""
    width, room_indexes = board.width, board.map_cells_to_rooms(rooms)
    texts = {clue: format_clue(clue) if clue else "·" for clue in set(board.cells)}
    cell_width = max(2, *map(len, texts.values()))
    cells = [texts[clue].rjust(cell_width) + " " for clue in board.cells]
    for cell in marked:
        cells[cell] = cells[cell][:-1] + "*"
    outside: list[int | None] = [None] * (width + 2)
    rows = [
        [None, *room_indexes[index : index + width], None]
        for index in range(0, len(room_indexes), width)
    ]
    lines = []
    for row, (above, below) in enumerate(pairwise([outside, *rows, outside])):
        border = middle = ""
        for column in range(width + 1):  # the walls that meet at each cell's top left corner
            up, down = above[column] != above[column + 1], below[column] != below[column + 1]
            left, right = above[column] != below[column], above[column + 1] != below[column + 1]
            border += JOINTS[up + 2 * right + 4 * down + 8 * left]
            border += ("─" if right else " ") * (cell_width + 1)
            middle += "│" if down else " "
            if below[column + 1] is not None:
                middle += cells[row * width + column]
        lines += [border.rstrip(), middle]
    return lines[:-1]


def join_drawings(left: list[str], right: list[str]) -> list[str]:
    """Join two drawings horizontally, or vertically if they exceed MAX_JOINED_WIDTH."""
    if 2 * len(left[0]) > MAX_JOINED_WIDTH:
        return left + right
    return [
        f"{left_line}   {right_line}" for left_line, right_line in zip(left, right, strict=True)
    ]
