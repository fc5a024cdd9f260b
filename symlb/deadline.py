"""The time limit of the work in hand, for code too deep down to be handed a clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

_END = ContextVar("deadline", default=inf)


class Expired(Exception):
    """The time is up. It is no NotProved, so a method that recovers from a failed attempt does not swallow it."""


@contextmanager
def until(end: float) -> Iterator[None]:
    """Stop at this time of the monotonic clock, or at an earlier deadline that is in force."""
    token = _END.set(min(end, _END.get()))
    try:
        yield
    finally:
        _END.reset(token)


def left() -> float:
    """The seconds that remain, of which there are some."""
    if (remaining := _END.get() - monotonic()) <= 0:
        raise Expired
    return remaining
