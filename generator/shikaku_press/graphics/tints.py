"""Assign a tint to each room, for drawings and for the player."""

from ..puzzle.verdict import Puzzle

TINTS = ("#f6d9c4", "#cfe3d4", "#d3e0f2", "#f5e7b4", "#e5d7ee", "#f4cfd4", "#c9e6e8", "#e2e0cc")
COMMON_TINTS = 5  # the others are reserved for rooms with many neighbours


def assign_tints(puzzle: Puzzle) -> dict[int, int]:
    """Map each clue cell to an index in TINTS, so that adjacent rooms of the answer differ.

    This is greedy graph colouring. Each room starts its search at a different tint, so that the
    common tints are used about equally.
    """
    board = puzzle.board
    room_indexes = board.map_cells_to_rooms(puzzle.rooms)
    horizontal_pairs = (pair for pair in enumerate(room_indexes[1:]) if (pair[0] + 1) % board.width)
    vertical_pairs = enumerate(room_indexes[board.width :])
    neighbours: list[set[int]] = [set() for _ in puzzle.rooms]
    for cell, other in (*horizontal_pairs, *vertical_pairs):
        neighbours[room_indexes[cell]].add(other)
        neighbours[other].add(room_indexes[cell])

    tint_by_room: dict[int, int] = {}
    for room, others in enumerate(neighbours):
        used = {tint_by_room.get(other) for other in others}
        preferred = [(room + offset) % COMMON_TINTS for offset in range(COMMON_TINTS)]
        tint_by_room[room] = next(
            (tint for tint in [*preferred, *range(len(TINTS))] if tint not in used), 0
        )
    return {cell: tint_by_room[room_indexes[cell]] for cell in board.clues}
