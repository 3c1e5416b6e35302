"""Tell a setter what is wrong with a board. These are the commands' own messages, so English."""

from ..errors import UnprovenError
from .board import Board, format_clue, format_position
from .diagnosis import (
    ClueMove,
    Contradiction,
    Diagnosis,
    TotalMismatch,
    Unexplained,
    diagnose_result,
)
from .verdict import VERDICT_DESCRIPTIONS, CheckResult, Puzzle, check_board

UNEXPLAINED = {
    Unexplained.NO_FIT: "Every clue has options, but no choice of them fits together.",
    Unexplained.NO_CLUE_MOVE: "No move of a single clue within its room leaves exactly one answer.",
    Unexplained.STEP_LIMIT: "The search for a cause or a clue move reached its limit.",
    Unexplained.UNDECIDED: (
        "It may have any number of answers. More or smaller clues would make it easier to decide."
    ),
}


def prove_board(board: Board) -> Puzzle:
    """The board as a puzzle, or an error that says where it came from and what is wrong."""
    result = check_board(board)
    if result.puzzle is None:
        verdict_text = VERDICT_DESCRIPTIONS[result.verdict]
        raise UnprovenError(f"{board.credit.origin}: {verdict_text}. {describe_defect(result)}")
    return result.puzzle


def describe_defect(result: CheckResult) -> str:
    """The most useful sentence about a board without exactly one answer."""
    return describe_diagnosis(result.board, diagnose_result(result))


def describe_diagnosis(board: Board, diagnosis: Diagnosis) -> str:
    match diagnosis:
        case TotalMismatch(total):
            least = "at least " if board.has_any_area else ""
            return f"The clues total {least}{total} but the grid has {len(board.cells)} cells."
        case Contradiction(cell, after_forced_moves=True):
            return f"The moves that are forced leave {_describe_contradiction(board, cell)}."
        case Contradiction(cell):
            return f"There is {_describe_contradiction(board, cell)}."
        case ClueMove(clue, cell):
            move = f"the {_describe_clue(board, clue)} to {_describe_cell(board, cell)}"
            return f"Moving {move} leaves exactly one answer."
        case _:
            return UNEXPLAINED[diagnosis]


def _describe_contradiction(board: Board, cell: int) -> str:
    if board.cells[cell]:
        return f"no room for the {_describe_clue(board, cell)}"
    return f"no way to cover {_describe_cell(board, cell)}"


def _describe_clue(board: Board, cell: int) -> str:
    """A clue's value, and its place if the board has another like it."""
    clue = board.cells[cell]
    if board.cells.count(clue) == 1:
        return format_clue(clue)
    return f"{format_clue(clue)} at {_describe_cell(board, cell)}"


def _describe_cell(board: Board, cell: int) -> str:
    return format_position(*divmod(cell, board.width))
