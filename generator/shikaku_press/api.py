"""The public Python interface. Each function raises ValueError for invalid input."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from types import UnionType
from typing import Literal, NamedTuple, overload

from .errors import InputError
from .formats.scanner import raise_first_error, scan_text
from .formats.writer import TEXT_FORMATS, format_board, format_json
from .puzzle.board import ANY, MAX_CLUE, Board, Room, validate_size
from .puzzle.deduction.grading import TECHNIQUES
from .puzzle.generation.spec import BoardSpec
from .puzzle.verdict import CheckResult, Puzzle, check_board
lazy from .book.board_images import ImageOptions, render_board_images
lazy from .book.booklet import THEME_FILES, Booklet
lazy from .book.render import BookletJob
lazy from .config.booklet import BookletOptions
lazy from .config.validation import validate_table
lazy from .graphics.svg import FILE_STYLE, draw_board
lazy from .i18n.language import Language
lazy from .i18n.step_text import describe_step
lazy from .puzzle.deduction.steps import AssignmentStep, find_solving_path
lazy from .puzzle.generation.batch import BatchRequest, generate_puzzles
lazy from .puzzle.repair.search import Repair, repair_board
lazy from .theme.environment import Theme
lazy from .util.worker_pool import WorkerPool

PUZZLE_DESCRIPTION = "a puzzle from generate(), or check(board).puzzle"


class SolvingStep(NamedTuple):
    technique: str
    text: str
    cells: Room | None  # the rectangle that the step assigns to a clue
    eliminated: list[Room]  # the rectangles that the step rules out instead


def generate(
    size: str | None = None,
    count: int = 1,
    *,
    grade: str | None = None,
    symmetry: str | None = None,
    placement: str = "anywhere",
    areas: Iterable[int] | None = None,
    factors: Iterable[int] | None = None,
    pattern: Board | str | Iterable[Board] | None = None,
    fill: bool = False,
    exclude: Board | str | Iterable[Board] = (),
    seed: str | int | None = None,
) -> Iterator[Puzzle]:
    """Yield `count` distinct new puzzles. The parameters are the options of the command."""
    _validate_type("size", size, str | None, 'a str such as "10x10"')
    _validate_type("count", count, int, "an int")
    _validate_type("grade", grade, str | None, "a str")
    _validate_type("symmetry", symmetry, str | None, "a str")
    _validate_type("fill", fill, bool, "a bool")
    areas, factors = _validate_integers("areas", areas), _validate_integers("factors", factors)
    if count < 0:
        raise InputError(f"count must not be negative, and is {count}")
    patterns = [None] if pattern is None else _collect_boards("pattern", pattern)
    if not patterns:
        raise InputError("pattern holds no boards")
    specs = [
        BoardSpec.from_options(size, grade, symmetry, placement, areas, board, factors, fill)
        for board in patterns
    ]
    seed_text = None if seed is None else str(seed)
    batch = BatchRequest.from_options(specs, count, seed_text, _collect_boards("exclude", exclude))
    return generate_puzzles([batch], WorkerPool(1))


def read(text: str) -> list[Board]:
    """Return the boards in `text`, which may be in any format that the commands read."""
    _validate_type("text", text, str, "a str")
    return list(raise_first_error(scan_text(text, "text")))


def write(board: Board | Puzzle, format: Literal["grid", "url", "tatham", "json"] = "grid") -> str:
    """Return a board as text, as the `convert` command writes it."""
    _validate_choice("format", format, TEXT_FORMATS)
    board = _validate_board("board", board.board if isinstance(board, Puzzle) else board)
    return format_json(check_board(board)) if format == "json" else format_board(format, board)


def check(board: Board) -> CheckResult:
    """Count the board's answers, up to two."""
    return check_board(_validate_board("board", board))


def repair(board: Board) -> Repair:
    """Return the nearest `puzzle` that the search finds, and the `changes` that lead to it."""
    return repair_board(_validate_board("board", board))


def explain(puzzle: Puzzle, language: str = "en") -> list[SolvingStep]:
    """Return the solving path, as the `explain` command numbers it."""
    _validate_type("puzzle", puzzle, Puzzle, PUZZLE_DESCRIPTION)
    loaded_language = _load_language(language)
    return [
        SolvingStep(
            TECHNIQUES[step.technique_level - 1],
            " ".join(describe_step(puzzle.board, step, loaded_language)),
            step.assigned_rectangle if isinstance(step, AssignmentStep) else None,
            [] if isinstance(step, AssignmentStep) else list(step.eliminated),
        )
        for step in find_solving_path(puzzle.board)
    ]


@overload
def draw(puzzle: Puzzle, answer: bool = False, *, format: Literal["svg"] = "svg") -> str: ...
@overload
def draw(puzzle: Puzzle, answer: bool = False, *, format: Literal["png", "pdf"]) -> bytes: ...
def draw(puzzle: Puzzle, answer: bool = False, *, format: str = "svg") -> str | bytes:
    """Return a puzzle as SVG text, or as the bytes of a PNG or a PDF."""
    _validate_type("puzzle", puzzle, Puzzle, PUZZLE_DESCRIPTION)
    _validate_choice("format", format, ("svg", "png", "pdf"))
    if format == "svg":
        return str(draw_board(puzzle, puzzle.rooms if answer else (), style=FILE_STYLE))
    return render_board_images([puzzle], ImageOptions(format, answer))[0]


def make_booklet(
    puzzles: Iterable[Puzzle], *, paper: str | None = None, language: str = "en", **options: object
) -> bytes:
    """Return a PDF. `options` are the keys of a [[booklets]] table that describe one file."""
    _validate_type("puzzles", puzzles, Iterable, "a list of puzzles")
    puzzles = list(puzzles)
    for puzzle in puzzles:
        _validate_type("each puzzle", puzzle, Puzzle, PUZZLE_DESCRIPTION)
    _validate_choice("paper", paper, (None, "a4", "letter"))
    if unsupported_keys := options.keys() & {"key", "cover", "names"}:
        key = min(unsupported_keys)
        raise InputError(f"{key} is not supported, as it needs other files; use the book command")
    title = _load_language(language).gettext("Shikaku")
    booklet_options = validate_table(BookletOptions, {"title": title} | options, "make_booklet")
    batches = booklet_options.select_boards([puzzles])
    if len(batches[0]) < (required_count := booklet_options.count or 1):
        raise InputError(f"the booklet needs {required_count} puzzles, and has {len(batches[0])}")
    theme = Theme.load(None, language, prefixes=THEME_FILES)
    booklet = Booklet.from_batches(batches, booklet_options, paper, theme, Path())
    return BookletJob(booklet).render_pdfs()[0].data


def _load_language(code: str) -> Language:
    _validate_type("language", code, str, "a str")
    language = Language.load(code)
    if not language.has_translations:
        raise InputError(f"language: there is no translation for {code}")
    return language


def _collect_boards(name: str, value: Board | str | Iterable[Board]) -> list[Board]:
    _validate_type(name, value, Board | Iterable, "a board, a list of boards, or text with boards")
    if isinstance(value, str):
        return read(value)
    boards = [value] if isinstance(value, Board) else value
    return [_validate_board(name, board) for board in boards]


def _validate_board(name: str, board: Board) -> Board:
    """Return `board`, unless it has another type or was constructed with invalid fields."""
    _validate_type(name, board, Board, "a board, such as one from read(), or a puzzle's .board")
    _validate_type("a board's width", board.width, int, "an int")
    _validate_type("a board's height", board.height, int, "an int")
    _validate_type("a board's cells", board.cells, tuple, "a tuple")
    validate_size(board.width, board.height)
    are_clues = all(isinstance(clue, int) and ANY <= clue <= MAX_CLUE for clue in board.cells)
    if len(board.cells) != board.width * board.height or not are_clues:
        raise InputError(f"a board needs an int from {ANY} to {MAX_CLUE} for each cell")
    return board


def _validate_integers(name: str, values: Iterable[int] | None) -> list[int]:
    _validate_type(name, values, Iterable | None, "a list of int")
    integers = list(values or ())
    for value in integers:
        _validate_type(f"each item of {name}", value, int, "an int")
    return integers


def _validate_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def _validate_type(
    name: str, value: object, expected_type: type | UnionType, description: str
) -> None:
    if not isinstance(value, expected_type):
        raise InputError(f"{name} must be {description}, not {type(value).__name__}")
