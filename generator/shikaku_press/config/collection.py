"""The tables of site.toml that declare collections."""

import datetime
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from ..puzzle.board import Board
from ..puzzle.deduction.grading import GRADES
from ..puzzle.generation.spec import PLACEMENTS, SYMMETRIES, BoardSpec, parse_size
from .validation import Papers, Slug, Text, Title, TomlTable, require_choice, require_predicate
lazy from ..puzzle.generation.failure import validate_tiling

MAX_COUNT = 100_000
MAX_PAGES = 10_000
MAX_DAYS = 3660
DAYS_PER_WEEK = 7
PERIOD_DAYS = frozendict(daily=1, weekly=DAYS_PER_WEEK)
DAILY_SLUG = "daily"  # of the collection that the home page plays
DEFAULT_DAILY_GRADES = ["beginner", "easy", "easy", "medium", "medium", "hard", "expert"]
EXCLUSIVE_KEYS = (
    ("count", "schedule"),
    ("pages", "schedule"),
    ("size", "sizes"),
    ("grade", "grades"),
)
SCHEDULES_BY_KEY = frozendict(  # for the keys that are valid only with a schedule
    days_ahead=("daily", "weekly"),
    grades=("daily",),
    sizes=("daily",),
    start=("daily", "weekly"),
    worksheet=("weekly",),
)

Size = Annotated[str, AfterValidator(lambda size: "{}x{}".format(*parse_size(size)))]
Grade = Annotated[str, require_choice(*GRADES)]
ONE_PER_WEEKDAY = require_predicate(
    lambda values: len(values) == DAYS_PER_WEEK, "a list of seven, from Monday to Sunday"
)


class CollectionMetadata(TomlTable):
    """The keys that every collection accepts, and the only keys of [puzzles.SLUG]."""

    title: Title = ""
    description: Text = ""
    author: Title = ""
    formerly: Slug | None = None


class CollectionConfig(CollectionMetadata):
    """A generated collection, with either a `count` or a `schedule`."""

    slug: Slug
    count: int | None = Field(None, ge=1, le=MAX_COUNT)
    pages: int = Field(MAX_PAGES, ge=1, le=MAX_PAGES)  # later puzzles have no page of their own
    schedule: Annotated[str, require_choice(*PERIOD_DAYS)] | None = None
    size: Size | None = None
    sizes: Annotated[list[Size], ONE_PER_WEEKDAY] | None = None
    grade: Grade | None = None
    grades: Annotated[list[Grade], ONE_PER_WEEKDAY] | None = None
    symmetry: Annotated[str, require_choice(*SYMMETRIES)] | None = None
    placement: Annotated[str, require_choice(*PLACEMENTS)] = "anywhere"
    areas: list[int] = []
    factors: list[int] = []
    pattern: str = ""
    days_ahead: int = Field(90, ge=1, le=MAX_DAYS)
    start: Annotated[datetime.date, Field(ge=datetime.date(2000, 1, 1))] | None = None
    worksheet: Papers = []

    def create_spec(self, weekday: int = 0, pattern: Board | None = None) -> BoardSpec:
        """Return the board specification for `weekday`, where 0 is Monday."""
        size = self.sizes[weekday] if self.sizes else self.size
        grade = self.grades[weekday] if self.grades else self.grade
        return BoardSpec.from_options(
            size, grade, self.symmetry, self.placement, self.areas, pattern, self.factors
        )

    @model_validator(mode="after")
    def _validate_key_combination(self) -> Self:
        keys = self.model_fields_set
        for first_key, second_key in EXCLUSIVE_KEYS:
            if {first_key, second_key} <= keys:
                raise ValueError(f"give {first_key} or {second_key}, and not both")
        if not keys & {"count", "schedule"}:
            raise ValueError("give a count, or a schedule")
        if not (self.size or self.sizes or self.pattern):
            raise ValueError("give a size, or a pattern")
        for key, schedules in SCHEDULES_BY_KEY.items():
            if key in keys and self.schedule not in schedules:
                raise ValueError(f"{key} requires a {' or '.join(schedules)} schedule")
        if not self.pattern:
            for weekday in range(DAYS_PER_WEEK if self.sizes else 1):
                spec = self.create_spec(weekday)  # raises for invalid options
                if spec.has_restricted_areas:
                    validate_tiling(spec, self.count or 1)
        return self


def apply_daily_defaults(table: object) -> object:
    """Convert the [daily] table to a [[collections]] table with a fixed slug and schedule."""
    if not isinstance(table, dict):
        return table
    fixed_values = {"slug": DAILY_SLUG, "schedule": "daily"}
    if invalid_keys := table.keys() & {*fixed_values, "count", "pages"}:
        raise ValueError(f"{min(invalid_keys)} is a key of [[collections]], and not of [daily]")
    default_size = {} if table.keys() & {"sizes", "pattern"} else {"size": "10x10"}
    default_grades = {} if "grade" in table else {"grades": DEFAULT_DAILY_GRADES}
    return default_size | default_grades | table | fixed_values
