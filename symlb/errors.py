"""The errors that symlb raises on purpose. Their messages are written for users."""

import sys


class SymlbError(Exception):
    """The root of the family."""


class InputError(SymlbError):
    """A formula, file or argument cannot be read. The message says where, why and what to write."""


class KernelError(SymlbError):
    """A rule of the kernel was applied where it does not fit."""


class SortError(KernelError, InputError):
    """A term would be ill-formed, such as a number used as a condition."""


class SolverError(SymlbError):
    """The solver is missing, died, or answered with something that is not an answer."""


class NotProved(SymlbError):
    """An oracle or a tactic did not establish its goal. That says nothing about the goal's truth."""


class Countermodel(NotProved):
    """The solver found values for the atoms that break the goal; the real functions may not take them."""


class OutOfTime(NotProved):
    """The solver was killed at its deadline, or the search used up its time."""


def explanation(error: Exception) -> str:
    """What to tell a user of any error. Under `python -X dev`, one that symlb did not foresee is raised again."""
    if isinstance(error, SymlbError):
        return str(error)
    if isinstance(error, MemoryError):
        return "symlb ran out of memory"
    if sys.flags.dev_mode:
        raise error
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    return f"an internal error in symlb ({cause[:300]}); `python -X dev -m symlb` shows where"
