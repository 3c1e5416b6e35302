"""The `explain` command."""

from collections.abc import Iterator

import click

from ..errors import InputError
from ..formats.scanner import scan_sources
from ..i18n.display_names import DisplayNames
from ..i18n.language import Language
from ..i18n.step_text import describe_step, prefix_technique_name
from ..puzzle.board import Board
from ..puzzle.deduction.steps import EliminationStep, Step, find_solving_path, get_placed_rooms
from ..puzzle.diagnosis_text import prove_board
from .board_output import describe_origin, process_boards
from .command import Command
from .terminal import draw_text_board

INDENT = " " * 5  # the width of a step's number


@click.command(cls=Command)
@click.argument("source")
@click.option("--language", "code", metavar="CODE", default="en", help="Such as de, es or ja.")
def explain(source: str, code: str) -> int:
    """Solve a board step by step, in words."""
    language = Language.load(code)
    if not language.has_translations:
        raise InputError(f"--language {code}: there is no translation for this language")
    _, names = language.gettext, DisplayNames(language)

    def print_solving_path(board: Board) -> None:
        puzzle = prove_board(board)
        path = find_solving_path(board)
        print(f"{describe_origin(board)}: {board.size}, {names.grade(puzzle.grade)}")
        print(*draw_text_board(board), sep="\n")
        for number, step in enumerate(path, 1):
            print(f"{number:3}.", f"\n{INDENT}".join(_format_step(board, step, language)))
        if remaining_rooms := sorted(set(puzzle.rooms) - set(get_placed_rooms(path))):
            print(_("The five techniques were followed this far. A search gives the other rooms:"))
            print(*(INDENT + names.room(room) for room in remaining_rooms), sep="\n")
        print(*draw_text_board(board, puzzle.rooms), sep="\n", end="\n\n")

    return process_boards(scan_sources([source]), print_solving_path)[1]


def _format_step(board: Board, step: Step, language: Language) -> Iterator[str]:
    """Yield a step's description, then the eliminated candidates that it does not name."""
    first, *rest = describe_step(board, step, language)
    yield prefix_technique_name(step, first, language)
    yield from rest
    if isinstance(step, EliminationStep) and len(step.eliminated) > 1:
        yield from map(DisplayNames(language).room, step.eliminated)
