"""The translated names of grades, techniques, cells and rooms: `names` in the templates."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..puzzle.board import Room
from .language import Language


@dataclass(frozen=True)
class DisplayNames:
    language: Language

    @property
    def rule(self) -> str:
        _ = self.language.gettext
        return _("Cut the grid into rectangles, each holding one number that equals its area.")

    def grade(self, grade: str) -> str:
        _ = self.language.gettext
        return {
            "beginner": _("Beginner"),
            "easy": _("Easy"),
            "medium": _("Medium"),
            "hard": _("Hard"),
            "expert": _("Expert"),
            "beyond": _("Beyond"),
            "ungraded": _("Ungraded"),
        }[grade]

    def grades(self, grades: Iterable[str]) -> str:
        return self.language.listed([self.grade(grade) for grade in grades])

    def technique(self, technique_level: int) -> str:
        _ = self.language.gettext
        names = [_("Only fit"), _("Shared cells"), _("Sole reach"), _("Squeeze"), _("What if")]
        return names[technique_level - 1]

    def placement(self, placement: str) -> str:
        _ = self.language.gettext
        return {
            "corner": _("Corner clues"),
            "middle": _("Middle clues"),
            "anywhere": _("Clues anywhere"),
        }[placement]

    def paper(self, paper: str) -> str:
        _ = self.language.gettext
        return {
            "a4": _("A4"),
            # Translators: the American paper of 8.5 by 11 inches.
            "letter": _("Letter"),
        }[paper]

    @property
    def cell_message(self) -> str:
        """The unfilled message of `cell`, for scripts."""
        return self.language.get_message("row %(row)s, column %(column)s")

    @property
    def room_message(self) -> str:
        return self.language.get_message("%(width)s × %(height)s from %(first)s to %(last)s")

    def cell(self, row: int, column: int) -> str:
        """`row` and `column` count from 0, and the text counts from 1."""
        return fill_placeholders(self.cell_message, row=row + 1, column=column + 1)

    def room(self, room: Room) -> str:
        first = self.cell(room.top, room.left)
        last = self.cell(room.top + room.height - 1, room.left + room.width - 1)
        return fill_placeholders(
            self.room_message, width=room.width, height=room.height, first=first, last=last
        )


def fill_placeholders(message: str, **values: object) -> str:
    for name, value in values.items():
        message = message.replace(f"%({name})s", str(value))
    return message
