"""Count a board's answers by exact-cover search, stopping at two.

Propagation places each candidate that is the only cover of some cell. It removes each candidate
that overlaps a placed room, or has a corner that no other candidate can meet. When propagation
stops, the remaining cells are split into regions that no candidate connects, so that their search
costs add instead of multiplying. In each region, the search branches on the candidates of the most
constrained cell.

One propagation pass is linear in the number of cells and candidates. Branching is exponential in
the worst case, so a StepCounter bounds it.
"""

from collections.abc import Generator
from typing import Any

from mypy_extensions import i64

from ..board import Board, Room
from ..step_counter import StepCounter
from .rectangles import Rectangle
from .region import Region, create_board_region

Covers = list[list[Rectangle]]
# A coroutine that yields each subproblem's search, and receives that search's result.
Search = Generator[Any, Covers, Covers]


def find_answers(board: Board, step_counter: StepCounter) -> list[list[Room]]:
    """Return up to two answers. Raise StepLimitError if `step_counter` reaches its limit."""
    if not board.has_valid_total():
        return []
    covers = _run_search(_find_covers(create_board_region(board), 2, step_counter))
    return [sorted([candidate.to_room() for candidate in cover]) for cover in covers]


def _find_covers(region: Region, max_count: i64, step_counter: StepCounter) -> Search:
    """Return up to `max_count` covers of `region`. `max_count` is 1 or 2."""
    if not _propagate_constraints(region, step_counter):
        return []
    covers = [region.placed_rooms]
    parts = region.split_components() if len(region.cells) else []
    if not all(part.has_valid_total() for part in parts):
        return []
    for part in parts:
        required_count = max_count if len(covers) == 1 else 1
        part_covers: Covers = []
        for candidate in part.list_branch_candidates():
            step_counter.add_steps(part.estimate_steps())
            part_covers += yield _find_covers(
                part.with_room(candidate), required_count - len(part_covers), step_counter
            )
            if len(part_covers) == required_count:
                break
        if not part_covers:
            return []
        covers = [cover + part_cover for cover in covers for part_cover in part_covers]
    return covers


def _propagate_constraints(region: Region, step_counter: StepCounter) -> bool:
    """Propagate until `region` is covered or stops changing. Return False on a contradiction."""
    previous_count = -1
    while len(region.cells) and len(region.candidates) != previous_count:
        previous_count = len(region.candidates)
        step_counter.add_steps(region.estimate_steps())
        if not region.propagate_once():
            return False
    return True


def _run_search(search: Search) -> Covers:
    """Run `search` on an explicit stack, because its depth can exceed the recursion limit."""
    stack = [search]
    covers: Any = None
    while stack:
        try:
            stack.append(stack[-1].send(covers))
            covers = None
        except StopIteration as stop:
            stack.pop()
            covers = stop.value
    return list(covers)
