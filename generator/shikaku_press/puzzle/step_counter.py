"""A limit on work. It counts steps instead of time, so results do not depend on the machine."""

from typing import final

from mypy_extensions import i64


class StepLimitError(Exception):
    """A StepCounter exceeded its limit."""


@final
class StepCounter:
    """Counts steps, each of which is about one read of a cell or a candidate."""

    def __init__(self, limit: i64) -> None:
        self.limit = limit
        self.step_count: i64 = 0

    def add_steps(self, steps: i64) -> None:
        """Add `steps` to `step_count`. Raise StepLimitError if the total exceeds `limit`."""
        self.step_count += steps
        if self.step_count > self.limit:
            raise StepLimitError
