"""Rectangles packed into native integers, so that the solver and the generator allocate none.

From the highest byte to the lowest, a rectangle holds `top`, `left`, `bottom` and `right`. The last
two are exclusive. The exact-cover proof does not use this module.
"""

from librt.vecs import append, vec
from mypy_extensions import i64

from .board import Room

Rectangle = i64


def pack_rectangle(top: i64, left: i64, bottom: i64, right: i64) -> Rectangle:
    return top << 24 | left << 16 | bottom << 8 | right


def pack_cell(cell: i64, board_width: i64) -> Rectangle:
    """Return the rectangle that consists of `cell` alone."""
    row = cell // board_width
    column = cell - row * board_width
    return pack_rectangle(row, column, row + 1, column + 1)


def unpack_rectangle(rectangle: Rectangle) -> tuple[i64, i64, i64, i64]:
    """Return `top`, `left`, `bottom` and `right`."""
    return get_top(rectangle), get_left(rectangle), get_bottom(rectangle), rectangle & 255


def get_top(rectangle: Rectangle) -> i64:
    return rectangle >> 24 & 255


def get_left(rectangle: Rectangle) -> i64:
    return rectangle >> 16 & 255


def get_bottom(rectangle: Rectangle) -> i64:
    return rectangle >> 8 & 255


def get_area(rectangle: Rectangle) -> i64:
    top, left, bottom, right = unpack_rectangle(rectangle)
    return (bottom - top) * (right - left)


def is_strip(rectangle: Rectangle) -> bool:
    """Return whether `rectangle` is one cell thick."""
    top, left, bottom, right = unpack_rectangle(rectangle)
    return min(bottom - top, right - left) == 1


def get_top_left_cell(rectangle: Rectangle, board_width: i64) -> i64:
    return get_top(rectangle) * board_width + get_left(rectangle)


def intersect_rectangles(first: Rectangle, second: Rectangle) -> Rectangle:
    """Return the intersection of two rectangles, which must overlap."""
    return (
        max(first & 0xFF000000, second & 0xFF000000)
        | max(first & 0xFF0000, second & 0xFF0000)
        | min(first & 0xFF00, second & 0xFF00)
        | min(first & 0xFF, second & 0xFF)
    )


def list_cells(rectangle: Rectangle, board_width: i64) -> vec[i64]:
    top, left, bottom, right = unpack_rectangle(rectangle)
    cells = vec[i64](capacity=(bottom - top) * (right - left))
    for row in range(top, bottom):
        for cell in range(row * board_width + left, row * board_width + right):
            cells = append(cells, cell)
    return cells


def to_room(rectangle: Rectangle) -> Room:
    top, left, bottom, right = unpack_rectangle(rectangle)
    return Room(top, left, bottom - top, right - left)
