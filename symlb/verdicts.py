"""Verdicts and the exit codes that go with them."""

from collections.abc import Iterable
from enum import StrEnum


class Verdict(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    VACUOUS = "vacuous"
    FAILED = "failed"
    ERROR = "error"
    UNKNOWN = "unknown"

    @property
    def holds(self) -> bool:
        return self is Verdict.PROVED

    @property
    def exit_code(self) -> int:
        return 0 if self.holds else {Verdict.ERROR: 2, Verdict.UNKNOWN: 3}.get(self, 1)


def exit_code(verdicts: Iterable[Verdict]) -> int:
    """The first of 2, 1, 3, 0 that occurs. A run that checked nothing gives 2."""
    codes = {verdict.exit_code for verdict in verdicts}
    return next((code for code in (2, 1, 3, 0) if code in codes), 2)
