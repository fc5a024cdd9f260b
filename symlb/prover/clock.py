"""The time limit."""

from contextlib import AbstractContextManager
from time import monotonic

from symlb import deadline
from symlb.deadline import Expired as Expired
from symlb.errors import OutOfTime


class Clock:
    """Every loop of the search calls `check`, and every solver call is given at most `left()`."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = monotonic() + seconds

    def left(self) -> float:
        """The seconds that remain, of which there are some."""
        remaining = self._end - monotonic()
        if remaining <= 0:
            raise Expired
        return remaining

    def check(self) -> None:
        self.left()

    def enforced(self) -> AbstractContextManager[None]:
        """Within this context the limit also binds work that has no clock, such as proving a law on first use."""
        return deadline.until(self._end)

    def share(self, fraction: float) -> "Clock":
        """A clock that runs out after this fraction of the remaining time."""
        return Clock(fraction * self.left())

    def failure(self) -> OutOfTime:
        return OutOfTime(f"no proof was found within {self.seconds:.3g} s")
