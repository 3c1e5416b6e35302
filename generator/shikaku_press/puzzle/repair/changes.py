"""The changes that turn a draft into another board of the same size, and their cost."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from ..board import EMPTY, Board, Room

# A cost of 1 is one changed clue. The fractions only order repairs with equally many changes.
MOVE_COST = 1.0  # within the clue's room
LONG_MOVE_COST = 1.1
VALUE_COST = 1.15
COUNT_COST = 1.3  # to add or remove a clue
NEW_ONE_COST = 1.2  # additional, because setters avoid the clue 1


class ClueChange(NamedTuple):
    """One clue's (row, column) and value, before and after. They are None if it does not exist."""

    old_cell: tuple[int, int] | None
    old_clue: int | None
    new_cell: tuple[int, int] | None
    new_clue: int | None


def list_changes(draft: Board, board: Board) -> list[ClueChange]:
    """Return the moves, value changes, removals and additions that turn `draft` into `board`."""
    removed, added = {}, {}
    for cell, (old_clue, new_clue) in enumerate(zip(draft.cells, board.cells, strict=True)):
        if old_clue != new_clue:
            if old_clue != EMPTY:
                removed[divmod(cell, draft.width)] = old_clue
            if new_clue != EMPTY:
                added[divmod(cell, draft.width)] = new_clue
    changes = [
        ClueChange(cell, removed.pop(cell), cell, added.pop(cell))
        for cell in removed.keys() & added.keys()
    ]
    moves = [(old, new) for old in removed for new in added if removed[old] == added[new]]
    for old, new in sorted(moves, key=lambda move: dist(*move)):
        if old in removed and new in added:
            changes.append(ClueChange(old, removed.pop(old), new, added.pop(new)))
    changes += [ClueChange(cell, clue, None, None) for cell, clue in removed.items()]
    changes += [ClueChange(None, None, cell, clue) for cell, clue in added.items()]
    return sorted(changes, key=lambda change: change.old_cell or change.new_cell or ())


def compute_edit_cost(draft: Board, board: Board, rooms: Sequence[Room]) -> float:
    """Return the cost of the changes from `draft` to `board`, of which `rooms` is an answer."""
    cost = 0.0
    for old_cell, old_clue, new_cell, new_clue in list_changes(draft, board):
        if old_cell is None or new_cell is None:
            cost += COUNT_COST
        elif old_cell == new_cell:
            cost += VALUE_COST
        elif any(
            _contains_cell(room, old_cell) and _contains_cell(room, new_cell) for room in rooms
        ):
            cost += MOVE_COST
        else:
            cost += LONG_MOVE_COST
        if new_clue == 1 != old_clue:
            cost += NEW_ONE_COST
    return cost


def _contains_cell(room: Room, cell: tuple[int, int]) -> bool:
    return 0 <= cell[0] - room.top < room.height and 0 <= cell[1] - room.left < room.width
