"""The exceptions for failures that a user can correct."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Invalid input or configuration. The message gives the location and the cause."""

    exit_status = 2


class UnprovenError(InputError):
    """A board that was not proved to have exactly one answer."""

    exit_status = 1


@contextmanager
def prefix_errors(*locations: object) -> Iterator[None]:
    """Prefix the message of an `InputError` with `locations`, keeping its exit status."""
    try:
        yield
    except InputError as error:
        error_type = UnprovenError if isinstance(error, UnprovenError) else InputError
        raise error_type(": ".join(map(str, [*locations, error]))) from None
