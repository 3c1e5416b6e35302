"""Calendar arithmetic for collections with a daily or weekly schedule."""

import os
from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta

from ..config.collection import MAX_DAYS, PERIOD_DAYS
from ..errors import InputError

ONE_DAY = timedelta(days=1)
# Some build systems set the clock to 1970 or 1980. No site was built before this date.
MIN_BUILD_DATE = date(2020, 1, 1)
MAX_EPOCH_DIGITS = 11


def get_build_date() -> date:
    """Return the UTC date of SOURCE_DATE_EPOCH or, if it is not set, of the current time."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return datetime.now(UTC).date()
    if not epoch.isdecimal() or len(epoch) > MAX_EPOCH_DIGITS:
        raise InputError(f"SOURCE_DATE_EPOCH must be a number of seconds since 1970, not {epoch!r}")
    return datetime.fromtimestamp(int(epoch), UTC).date()


def get_last_visible_day(build_date: date) -> date:
    """Return the latest local date in any time zone during the UTC day `build_date`."""
    return build_date + ONE_DAY


def get_period_start(schedule: str, day: date) -> date:
    """Return the date of the board that is current on `day`. A week starts on Monday."""
    return day - day.weekday() * ONE_DAY if schedule == "weekly" else day


def parse_day(name: str) -> date | None:
    """Return the date that a board's `name` spells as YYYY-MM-DD, or None for any other name."""
    if len(name) != len("YYYY-MM-DD"):
        return None
    try:
        day = date.fromisoformat(name)
    except ValueError:
        return None
    return day if day.isoformat() == name else None


def list_required_days(
    schedule: str,
    locked_days: Collection[date],
    start: date | None,
    build_date: date,
    days_ahead: int,
) -> list[date]:
    """List the dates from `start`, or the first locked day, to `days_ahead` after `build_date`.

    Raise `InputError` if `build_date` is implausible for `locked_days`.
    """
    valid_days = [day for day in locked_days if day >= MIN_BUILD_DATE]
    visible_days = [day for day in valid_days if day <= get_last_visible_day(build_date)]
    if valid_days and not visible_days:
        raise _create_clock_error(build_date, f"before the first locked board, {min(valid_days)}")
    if build_date < MIN_BUILD_DATE:
        raise _create_clock_error(build_date, f"before {MIN_BUILD_DATE}")
    if visible_days and (build_date - max(visible_days)).days > MAX_DAYS:
        problem = f"over ten years after the last locked board, {max(visible_days)}"
        raise _create_clock_error(build_date, problem)
    # A new site starts yesterday, which is still the local date in western time zones.
    first_day = min(visible_days, default=build_date - ONE_DAY)
    first_day = get_period_start(schedule, min(first_day, start or first_day))
    day_count = (build_date - first_day).days + days_ahead + 1
    return [first_day + offset * ONE_DAY for offset in range(0, day_count, PERIOD_DAYS[schedule])]


def _create_clock_error(build_date: date, problem: str) -> InputError:
    return InputError(
        f"the build date {build_date} is {problem}. Correct the clock or SOURCE_DATE_EPOCH. "
        "If puzzles.lock is wrong instead, build with --discard and this collection's slug"
    )
