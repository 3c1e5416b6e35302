"""Draw a step of a solving path: the board's state, overlaid with the step's reasoning.

The CSS classes are the same as in static/hints.js, so board.css colours both. Without CSS, the
layers differ only in line width and dash pattern, and use the style's ink and one grey.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from ..formats.tatham import parse_game_id
from ..i18n.language import ENGLISH, Language
from ..i18n.step_text import describe_step
from ..puzzle.board import Board, Room
from ..puzzle.deduction.solver import SOLE_REACH
from ..puzzle.deduction.steps import (
    AssignmentStep,
    EliminationStep,
    Step,
    find_solving_path,
    get_placed_rooms,
)
from ..puzzle.verdict import Puzzle
from .svg import (
    SCREEN_STYLE,
    DrawingStyle,
    PathLayer,
    TextLayer,
    draw_board,
    format_boxes,
    format_length,
)

# For each technique level, a small board whose first step uses it.
EXAMPLES = (
    "4x4:a6d4d2a4b",
    "5x5:f4f6_3e6b6a",
    "5x5:b3d4a2c5g8b3",
    "5x5:b3b3c4a5e6e4a",
    "5x5:a3a3c4b4c3c4d4a",
)
GREY = "#d9d9d9"
MIN_LINE_WIDTH = 0.75  # in points, as printers require
BADGE_RADIUS = 8  # in fortieths of a cell

Highlights = Mapping[str, Sequence[Room]]  # rectangles by CSS class


class TechniqueExample(NamedTuple):
    svg: Markup
    sentences: list[str]
    columns: int
    rows: int


def create_technique_example(
    technique_level: int, language: Language, style: DrawingStyle
) -> TechniqueExample:
    """Return a diagram and a description of the technique at `technique_level`."""
    puzzle = Puzzle(parse_game_id(EXAMPLES[technique_level - 1]))
    board = puzzle.board
    step = find_solving_path(board)[0]
    svg = draw_step(puzzle, [step], style, language)[-1]
    return TechniqueExample(svg, describe_step(board, step, language), board.width, board.height)


def draw_step(
    puzzle: Puzzle,
    path: Sequence[Step],
    style: DrawingStyle = SCREEN_STYLE,
    language: Language = ENGLISH,
) -> list[Markup]:
    """Draw the last step of `path`: one diagram for each text from `describe_step`."""
    *earlier_steps, step = path
    earlier_marks = _draw_earlier_marks(puzzle.board, earlier_steps, style)
    diagrams = []
    for highlights in _list_highlights(puzzle.board, step):
        shading = [
            PathLayer(name, format_boxes(highlights.get(key, ()), style.cell), {"fill": GREY})
            for name, key in [("gain", "gain"), ("on-trial", "supposed"), ("on-trial", "forced")]
        ]
        overlays = [
            *_draw_outlines(highlights, style),
            *_draw_badges(highlights.get("forced", ()), style),
        ]
        diagrams.append(
            draw_numbered(
                puzzle, get_placed_rooms(path), style, language, earlier_marks + shading, overlays
            )
        )
    return diagrams


def draw_numbered(
    puzzle: Puzzle,
    rooms: Sequence[Room] = (),
    style: DrawingStyle = SCREEN_STYLE,
    language: Language = ENGLISH,
    underlays: Sequence[PathLayer] = (),
    overlays: Sequence[PathLayer | TextLayer] = (),
) -> Markup:
    """Draw a board with row and column numbers in a margin of half a cell."""
    board, offset = puzzle.board, -0.28 * style.cell
    column_labels = [
        (str(index + 1), (index + 0.5) * style.cell, offset) for index in range(board.width)
    ]
    row_labels = [
        (str(index + 1), offset, (index + 0.5) * style.cell) for index in range(board.height)
    ]
    numbers = TextLayer("rulers", column_labels + row_labels, 0.32 * style.cell)
    style = replace(style, margin=style.cell / 2, backdrop=True)
    return draw_board(
        puzzle,
        rooms,
        style=style,
        language=language,
        underlays=underlays,
        overlays=[*overlays, numbers],
    )


def _list_highlights(board: Board, step: Step) -> list[Highlights]:
    target = [Room(*divmod(step.cell, board.width), 1, 1)]
    if isinstance(step, AssignmentStep):
        focus = target if step.technique_level == SOLE_REACH else []
        candidates = () if step.is_room else step.candidates
        return [
            {
                "gain": [step.assigned_rectangle],
                "way": candidates,
                "rival": step.nearby_candidates,
                "spot": focus,
            }
        ]
    assumption: Highlights = {"supposed": step.eliminated}
    diagrams = [assumption] if step.chain else []
    for link in step.chain:
        assumption = {
            "supposed": step.eliminated,
            "forced": [*assumption.get("forced", ()), link.assigned_rectangle],
        }
        diagrams.append({**_list_highlights(board, link)[0], **assumption})
    return [*diagrams, {"way": step.candidates, **assumption, "stranded": target}]


def _draw_earlier_marks(
    board: Board, steps: Sequence[Step], style: DrawingStyle
) -> list[PathLayer]:
    """Draw the marks and eliminated candidates of `steps` that no placed room covers."""
    covered = {cell for room in get_placed_rooms(steps) for cell in board.iter_cells(room)}
    marks = {
        step.clue_cell: step.assigned_rectangle
        for step in steps
        if isinstance(step, AssignmentStep)
    }
    eliminated = [
        rectangle
        for step in steps
        if isinstance(step, EliminationStep)
        for rectangle in step.eliminated
    ]
    eliminated = [
        rectangle for rectangle in eliminated if covered.isdisjoint(board.iter_cells(rectangle))
    ]
    active_marks = [mark for clue_cell, mark in marks.items() if clue_cell not in covered]
    inset, line = style.cell / 5, _create_stroke(style, 1)
    crosses = "".join(_format_cross(rectangle, style) for rectangle in eliminated)
    return [
        PathLayer(
            "pencilled",
            "".join(_format_rounded_box(mark, style, 7, 13) for mark in active_marks),
            line,
        ),
        PathLayer("struck-out", format_boxes(eliminated, style.cell, inset) + crosses, line),
    ]


def _format_cross(box: Room, style: DrawingStyle) -> str:
    """Return the path data of a small × at the top right corner of `box`."""
    unit = style.cell / 40
    x, y = (
        format_length(((box.left + box.width) * 40 - 12) * unit),
        format_length((box.top * 40 + 4) * unit),
    )
    side = format_length(8 * unit)
    return f"M{x} {y}l{side} {side}m0 -{side}l-{side} {side}"


def _draw_outlines(highlights: Highlights, style: DrawingStyle) -> Iterator[PathLayer]:
    """Yield the outlines of `highlights`, with different insets so that they stay distinct."""
    unit = style.cell / 40
    paints = {
        "way": _create_stroke(style, 1.5),
        "rival": _create_stroke(style, 1.8) | {"stroke_dasharray": format_length(2.5 * unit)},
        "supposed": _create_stroke(style, 3)
        | {"stroke_dasharray": f"{format_length(8 * unit)} {format_length(4 * unit)}"},
        "forced": _create_stroke(style, 2.5),
        "spot": _create_stroke(style, 3),
        "stranded": _create_stroke(style, 3),
    }
    for name, paint in paints.items():
        for index, box in enumerate(highlights.get(name, ())):
            inset = (5 if name == "way" else 3) + index % 4 * 2
            radius = 20 - inset if name in ("spot", "stranded") else 4
            yield PathLayer(name, _format_rounded_box(box, style, inset, radius), paint)


def _draw_badges(forced: Sequence[Room], style: DrawingStyle) -> Iterator[PathLayer | TextLayer]:
    """Yield a numbered badge at the top left corner of each of the `forced` rectangles."""
    unit = style.cell / 40
    for order, box in enumerate(forced, 1):
        x, y = (box.left * 40 + 7) * unit, (box.top * 40 + 7) * unit
        radius = format_length(BADGE_RADIUS * unit)
        arc = f"a{radius} {radius} 0 0 0 0 "
        disc = f"M{format_length(x)} {format_length(y - BADGE_RADIUS * unit)}"
        diameter = format_length(2 * BADGE_RADIUS * unit)
        disc += f"{arc}{diameter}{arc}-{diameter}z"
        yield PathLayer("badge", disc, _create_stroke(style, 1) | {"fill": "#fff"})
        yield TextLayer("order", [(str(order), x, y)], 12 * unit)


def _create_stroke(style: DrawingStyle, weight: float) -> dict[str, object]:
    """Return stroke attributes for a line width of `weight` fortieths of a cell."""
    width = max(weight * style.cell / 40, style.thin, MIN_LINE_WIDTH)
    return {"stroke": style.ink, "stroke_width": format_length(width)}


def _format_rounded_box(box: Room, style: DrawingStyle, inset: float, radius: float) -> str:
    """Return the path data of `box` with rounded corners. Lengths are in fortieths of a cell."""
    unit = style.cell / 40
    x, y = (
        format_length((box.left * 40 + inset + radius) * unit),
        format_length((box.top * 40 + inset) * unit),
    )
    width, height = (
        format_length((side * 40 - 2 * (inset + radius)) * unit) for side in (box.width, box.height)
    )
    r = format_length(radius * unit)
    arc = f"a{r} {r} 0 0 1 "
    return (
        f"M{x} {y}h{width}{arc}{r} {r}v{height}{arc}-{r} {r}"
        f"h-{width}{arc}-{r} -{r}v-{height}{arc}{r} -{r}z"
    )
