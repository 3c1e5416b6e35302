"""Default titles, descriptions and headings, for collections and puzzles that have none."""

import datetime

from ..config.collection import DAILY_SLUG, CollectionConfig
from ..i18n.display_names import DisplayNames
from ..i18n.language import Language
from ..puzzle.generation.spec import BoardSpec
from ..util.text import convert_name_to_title


def format_level(spec: BoardSpec, language: Language) -> str:
    """Return the name of the grade or, without one, of the clue placement."""
    _, names = language.gettext, DisplayNames(language)
    if spec.grade:
        return names.grade(spec.grade)
    # Translators: a collection whose boards are of several grades.
    return names.placement(spec.placement) if spec.symmetry == "none" else _("Mixed")


def format_default_title(
    config: CollectionConfig, spec: BoardSpec | None, language: Language
) -> str:
    _ = language.gettext
    if config.slug == DAILY_SLUG:
        return _("Daily puzzles")
    if spec is None:
        return convert_name_to_title(config.slug)
    values = {"size": f"{spec.width}×{spec.height}", "level": format_level(spec, language)}
    if config.schedule == "daily":
        return _("Daily %(size)s", **values)
    if config.schedule == "weekly":
        return _("Weekly %(size)s", **values)
    # Translators: a collection's title, such as "10×10 Easy".
    return _("%(size)s %(level)s", **values)


def format_default_description(
    config: CollectionConfig, spec: BoardSpec | None, language: Language
) -> str:
    _, names = language.gettext, DisplayNames(language)
    if config.grades:
        return _(
            "A new board every day: %(first)s on Monday, and %(last)s on Sunday.",
            first=names.grade(config.grades[0]),
            last=names.grade(config.grades[-1]),
        )
    if config.schedule == "weekly":
        return _("A new board every Monday.")
    if config.schedule:
        return _("A new board every day.")
    if not spec or spec.grade or spec.symmetry != "none":
        return ""
    return {
        "corner": _("Every number sits in the top-left corner of its room."),
        "middle": _("Every number sits in the middle of its room, or just above or left of it."),
        "anywhere": _("A number may sit anywhere in its room."),
    }[spec.placement]


def format_date_heading(day: datetime.date, is_week: bool, language: Language) -> str:
    _ = language.gettext
    if is_week:
        return _("Week of %(date)s", date=language.date(day, "long"))
    text = language.date(day)
    return text[0].upper() + text[1:]  # Spanish weekday names are lowercase


def format_name_heading(collection_title: str, name: str, language: Language) -> str:
    _ = language.gettext
    if name.isdecimal():
        return _("%(collection)s, no. %(number)s", collection=collection_title, number=name)
    return _("%(collection)s: %(name)s", collection=collection_title, name=name)
