"""A limit on the work for one rate. It is counted and not timed, so verdicts are the same on any machine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from checker.kernel import TooLarge

MOST_WORK = 3_000_000  # a unit is about a microsecond
_left: ContextVar[int | None] = ContextVar("work left", default=None)


@contextmanager
def limited() -> Iterator[None]:
    token = _left.set(MOST_WORK)
    try:
        yield
    finally:
        _left.reset(token)


def spend(work: int) -> None:
    """Raises TooLarge and not Undecided, after which the engine would try another way."""
    if (left := _left.get()) is not None:
        if work > left:
            raise TooLarge("the rate reached its limit of work")
        _left.set(left - work)
