"""How often, and with how many changes, `repair` restores spoiled boards."""

import time
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from measure import print_table_header, print_table_row

from shikaku_press import check, generate, repair
from shikaku_press.puzzle.board import EMPTY, Board
from shikaku_press.puzzle.symmetry import detect_symmetry, get_opposite_cells

SIZES = ("7x7", "10x10", "12x12", "14x14", "17x17")
SYMMETRIES = ("rotational", "mirror", "none")
BOARDS_PER_SPEC = 20
DEFECTS = (
    "clue moved",
    "value changed",
    "values swapped",
    "clue removed",
    "clue added",
    "ambiguous move",
    "ambiguous symmetric move",
)
MAX_DEFECT_COUNT = 3
MAX_ATTEMPTS = 2_000


class Outcome(NamedTuple):
    changes_per_defect: float | None  # None if the board was not repaired
    keeps_symmetry: bool | None  # None if the draft has no symmetry
    seconds: float


def add_defect(board: Board, defect: str, random: Random) -> Board:
    """Return `board` with a random instance of `defect`, which may happen to be harmless."""
    cells = list(board.cells)
    cell, other_cell = random.sample(list(board.clues), 2)
    empty_cells = [index for index, clue in enumerate(cells) if clue == EMPTY]
    row, column = divmod(cell, board.width)
    near_cells = [
        index
        for index in empty_cells
        if abs(index // board.width - row) + abs(index % board.width - column) <= 2
    ]
    target_cell = random.choice(near_cells or empty_cells)
    match defect:
        case "clue moved" | "ambiguous move":
            cells[cell], cells[target_cell] = EMPTY, cells[cell]
        case "ambiguous symmetric move":
            symmetry = detect_symmetry(board.clues.keys(), board.width, board.height)
            opposites = get_opposite_cells(symmetry, board.width, board.height)
            for old, new in ((cell, target_cell), (opposites[cell], opposites[target_cell])):
                cells[old], cells[new] = cells[new], cells[old]
        case "value changed":
            cells[cell] = max(2, cells[cell] + random.choice((-3, -2, -1, 1, 2, 3)))
        case "values swapped":
            cells[cell], cells[other_cell] = cells[other_cell], cells[cell]
        case "clue removed":
            cells[cell] = EMPTY
        case "clue added":
            cells[random.choice(empty_cells)] = random.randint(2, 9)
    return Board(board.width, board.height, tuple(cells))


def spoil_board(board: Board, defect: str, defect_count: int, random: Random) -> Board | None:
    """Combine instances of `defect` in different cells, each of which spoils `board` by itself."""
    expected_verdict = "many" if "ambiguous" in defect else "none"
    changed_cells: dict[int, int] = {}
    for _ in range(MAX_ATTEMPTS):
        draft = add_defect(board, defect, random)
        changes = dict(set(enumerate(draft.cells)) - set(enumerate(board.cells)))
        if changed_cells.keys().isdisjoint(changes) and check(draft).verdict == expected_verdict:
            changed_cells |= changes
            defect_count -= 1
        if not defect_count:
            cells = tuple(changed_cells.get(cell, clue) for cell, clue in enumerate(board.cells))
            draft = Board(board.width, board.height, cells)
            return draft if check(draft).verdict == expected_verdict else None
    return None


def measure_repair(draft: Board, defect_count: int) -> Outcome:
    start = time.process_time()
    try:
        result = repair(draft)
    except ValueError:
        return Outcome(None, None, time.process_time() - start)
    seconds = time.process_time() - start
    old_symmetry, new_symmetry = (
        detect_symmetry(board.clues.keys(), board.width, board.height)
        for board in (draft, result.puzzle.board)
    )
    keeps_symmetry = None if old_symmetry == "none" else new_symmetry != "none"
    return Outcome(len(result.changes) / defect_count, keeps_symmetry, seconds)


def print_outcomes(label: str, outcomes: list[Outcome]) -> None:
    ratios = [each.changes_per_defect for each in outcomes if each.changes_per_defect is not None]
    symmetric = [each.keeps_symmetry for each in outcomes if each.keeps_symmetry is not None]
    seconds = [each.seconds for each in outcomes]
    print_table_row(
        label,
        f"{len(ratios)} of {len(outcomes)}",
        f"{median(ratios):.1f}",
        f"{max(ratios):.1f}",
        f"{sum(symmetric)} of {len(symmetric)}" if symmetric else "",
        f"{median(seconds):.2f}",
        f"{max(seconds):.1f}",
    )


def benchmark_repairs(directory: Path) -> None:
    random = Random(0)
    outcomes: dict[str, list[Outcome]] = {defect: [] for defect in DEFECTS}
    puzzles = [
        puzzle
        for size in SIZES
        for symmetry in SYMMETRIES
        for puzzle in generate(size, BOARDS_PER_SPEC, symmetry=symmetry, seed="bench")
    ]
    for index, puzzle in enumerate(puzzles):
        defect, defect_count = DEFECTS[index % len(DEFECTS)], random.randint(1, MAX_DEFECT_COUNT)
        if draft := spoil_board(puzzle.board, defect, defect_count, random):
            outcomes[defect].append(measure_repair(draft, defect_count))
    print_table_header(
        "Defect",
        "Repaired",
        "Changes per defect, median",
        "Maximum",
        "Symmetry kept",
        "CPU s, median",
        "Maximum",
    )
    for defect, defect_outcomes in outcomes.items():
        print_outcomes(defect.capitalize(), defect_outcomes)
    print_outcomes("All", [each for group in outcomes.values() for each in group])
