"""Describe the steps of a solving path in sentences.

static/hints.js uses the same messages. With its placeholders filled and its technique's name, an
English message has at most 40 words.
"""

from ..puzzle.board import Board, format_clue
from ..puzzle.deduction.solver import SOLE_REACH
from ..puzzle.deduction.steps import AssignmentStep, EliminationStep, Step
from .display_names import DisplayNames, fill_placeholders
from .language import Language


def get_step_messages(language: Language) -> dict[str, str]:
    get_message = language.get_message
    return {
        # Translators: A clue and its place, such as "6 at row 1, column 2". In the sentences of
        # hints this is %(clue)s, and %(room)s is "3 × 2 from row 1, column 1 to row 2, column 3".
        "whyClue": get_message("%(clue)s at %(cell)s"),
        # Translators: A technique's name, and a sentence that uses it.
        "whyNamed": get_message("%(technique)s: %(reason)s"),
        "whyFit": get_message("The %(clue)s fits only one way: %(room)s."),
        "whyShared": get_message(
            "Every way to draw the %(clue)s covers the %(room)s. Mark those cells."
        ),
        "whyReachShared": get_message(
            "Only the %(clue)s can reach %(cell)s, and to get there it covers the %(room)s."
        ),
        "whyReachFit": get_message(
            "Only the %(clue)s can reach %(cell)s, and only one way: %(room)s."
        ),
        # Translators: This sentence and the next are the %(need)s of others.
        "whyCover": get_message("Something must cover %(cell)s."),
        "whyPlace": get_message("The %(clue)s must fit somewhere."),
        "whySqueeze": get_message(
            "%(need)s The %(room)s would make that impossible, so rule it out."
        ),
        "whySqueezes": get_message(
            "%(need)s Each of these shapes would make that impossible, so rule them out."
        ),
        "whySuppose": get_message("Suppose the %(clue)s were %(room)s."),
        "whyThenFit": get_message("Then the %(clue)s would fit only one way: %(room)s."),
        "whyThenShared": get_message(
            "Then every way to draw the %(clue)s would cover the %(room)s."
        ),
        "whyThenReachShared": get_message(
            "Then only the %(clue)s could reach %(cell)s, and to get there it would cover the "
            "%(room)s."
        ),
        "whyThenReachFit": get_message(
            "Then only the %(clue)s could reach %(cell)s, and only one way: %(room)s."
        ),
        "whyDeadEnd": get_message(
            "%(need)s That is now impossible, so rule out the supposed shape."
        ),
    }


def describe_technique(technique_level: int, language: Language) -> str:
    """Summarize a technique in one sentence."""
    _ = language.gettext
    return [
        _("When a number fits only one way, draw it."),
        _("Cells that every way of drawing a number covers are its own."),
        _("A cell that only one number can reach is its own."),
        _("A shape is wrong if it leaves a neighbour no space, or a cell out of reach."),
        _("Suppose a room, follow what it forces, and rule it out if you meet a dead end."),
    ][technique_level - 1]


def describe_step(board: Board, step: Step, language: Language) -> list[str]:
    """Return one text or, for a what-if, the supposition, each consequence and the conclusion."""
    describer = _StepDescriber(board, language)
    if isinstance(step, AssignmentStep):
        return [describer.describe_assignment(step, "why")]
    return describer.describe_elimination(step)


def prefix_technique_name(step: Step, text: str, language: Language) -> str:
    technique = DisplayNames(language).technique(step.technique_level)
    message = get_step_messages(language)["whyNamed"]
    return fill_placeholders(message, technique=technique, reason=text)


class _StepDescriber:
    def __init__(self, board: Board, language: Language) -> None:
        self._board = board
        self._names = DisplayNames(language)
        self._messages = get_step_messages(language)

    def describe_assignment(self, step: AssignmentStep, key_prefix: str) -> str:
        technique = "Reach" if step.technique_level == SOLE_REACH else ""
        return self._format_message(
            key_prefix + technique + ("Fit" if step.is_room else "Shared"),
            clue=self._describe_clue(step.clue_cell),
            cell=self._describe_cell(step.cell),
            room=self._names.room(step.assigned_rectangle),
        )

    def describe_elimination(self, step: EliminationStep) -> list[str]:
        if self._board.cells[step.cell]:
            requirement = self._format_message("whyPlace", clue=self._describe_clue(step.cell))
        else:
            requirement = self._format_message("whyCover", cell=self._describe_cell(step.cell))
        room = self._names.room(step.eliminated[0])
        if not step.chain:
            key = "whySqueeze" if len(step.eliminated) == 1 else "whySqueezes"
            return [self._format_message(key, need=requirement, room=room)]
        return [
            self._format_message("whySuppose", clue=self._describe_clue(step.clue_cell), room=room),
            *(self.describe_assignment(consequence, "whyThen") for consequence in step.chain),
            self._format_message("whyDeadEnd", need=requirement),
        ]

    def _describe_clue(self, cell: int) -> str:
        clue = format_clue(self._board.cells[cell])
        return self._format_message("whyClue", clue=clue, cell=self._describe_cell(cell))

    def _describe_cell(self, cell: int) -> str:
        return self._names.cell(*divmod(cell, self._board.width))

    def _format_message(self, key: str, **values: str) -> str:
        return fill_placeholders(self._messages[key], **values)
