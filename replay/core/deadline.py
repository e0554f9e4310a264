"""Lets a caller that cannot wait abandon long work. No result ever depends on the clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time

__all__ = ["TooLate", "require_time", "until"]

_END: ContextVar[float | None] = ContextVar("end", default=None)


class TooLate(Exception):
    """Unlike OverBudget, no search catches it to go on with less."""


@contextmanager
def until(end: float) -> Iterator[None]:
    """Within it, a search or the reading of a table raises TooLate past `end` in `thread_time`."""
    token = _END.set(end)
    try:
        yield
    finally:
        _END.reset(token)


def require_time() -> None:
    if (end := _END.get()) is not None and thread_time() > end:
        raise TooLate
