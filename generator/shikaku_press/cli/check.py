"""The `check` command."""

from collections import Counter
from typing import Any

import click

from ..formats.json_record import create_record, get_json_rows
from ..formats.puzz_link import format_link
from ..formats.scanner import scan_sources
from ..formats.writer import encode_json
from ..puzzle import verdict
from ..puzzle.board import Board, Room
from ..puzzle.deduction.grading import BEYOND, UNGRADED, Rating
from ..puzzle.diagnosis import ClueMove, diagnose_result
from ..puzzle.diagnosis_text import describe_diagnosis
from ..puzzle.verdict import VERDICT_DESCRIPTIONS, CheckResult
from ..util.progress import format_count, print_status
from .board_output import describe_origin, process_boards
from .command import Command
from .options import sources_argument
from .terminal import draw_text_board, join_drawings

GRADE_NOTES = {
    BEYOND: " The five techniques do not finish it.",
    UNGRADED: " Grading reached its limit.",
}


@click.command(cls=Command)
@sources_argument
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text")
def check(sources: tuple[str, ...], format_: str) -> int:
    """Give each board's verdict, grade and answer."""
    verdicts: Counter[str] = Counter()

    def print_result(board: Board) -> None:
        result = verdict.check_board(board)
        verdicts[result.verdict] += 1
        print(
            encode_json(_create_json_record(result))
            if format_ == "json"
            else _format_report(result)
        )

    error_count, status = process_boards(scan_sources(sources), print_result)
    if verdicts.total() + error_count > 1:
        print_summary = print_status if format_ == "json" else print
        print_summary(_format_summary(verdicts, error_count))
    return status or int(verdicts["one"] < verdicts.total())


def _create_json_record(result: CheckResult) -> dict[str, Any]:
    record = create_record(result)
    if result.verdict == "many" and isinstance(move := diagnose_result(result), ClueMove):
        record["cure"] = {
            "from": divmod(move.source_cell, result.board.width),
            "to": divmod(move.target_cell, result.board.width),
            "rows": get_json_rows(move.board),
            "url": format_link(move.board),
        }
    return record


def _format_report(result: CheckResult) -> str:
    board = result.board
    lines = [f"{describe_origin(board)}: {board.size}, {VERDICT_DESCRIPTIONS[result.verdict]}"]
    if puzzle := result.puzzle:
        lines += [*draw_text_board(board, puzzle.rooms), _format_rating(puzzle.rating)]
    else:
        diagnosis = diagnose_result(result)
        lines += (
            _draw_two_answers(board, *result.answers) if result.answers else draw_text_board(board)
        )
        lines.append(describe_diagnosis(board, diagnosis))
        if isinstance(diagnosis, ClueMove):
            lines.append(f"With that move: {format_link(diagnosis.board)}")
        elif result.verdict != "undecided":
            lines.append("`shikaku-press repair` finds the nearest board with exactly one answer.")
    return "\n".join(lines) + "\n"


def _format_rating(rating: Rating) -> str:
    return (
        f"Grade: {rating.grade} (score {rating.score}, depth {rating.depth:.2f}). "
        f"Techniques: {', '.join(rating.techniques) or 'none'}.{GRADE_NOTES.get(rating.grade, '')}"
    )


def _draw_two_answers(board: Board, first: list[Room], second: list[Room]) -> list[str]:
    differing_cells = {cell for room in set(first) - set(second) for cell in board.iter_cells(room)}
    drawings = join_drawings(
        draw_text_board(board, first, differing_cells),
        draw_text_board(board, second, differing_cells),
    )
    return ["Two of its answers, which differ where marked *:", *drawings]


def _format_summary(verdicts: Counter[str], error_count: int) -> str:
    counts = [
        f"{verdicts[key]:,} with {VERDICT_DESCRIPTIONS[key]}" for key in ("one", "many", "none")
    ]
    counts += [f"{verdicts['undecided']:,} undecided", f"{error_count:,} unreadable"]
    return f"{format_count(verdicts.total() + error_count, 'board')}: {', '.join(counts)}"
