"""Drops the case of kl at 0, and that of an odd root below 0, where the givens plainly rule it out."""

from collections.abc import Sequence
from fractions import Fraction

from symlb.kernel.terms import Num, Term, call, number, subterms

_FLIPPED = {">": "<", ">=": "<="}


def _is_partial(condition: Term, kept: Term) -> bool:
    """Whether dropping the condition might drop a part that has no value."""
    return all(part is not condition.args[0] for part in subterms(kept))


class Signs:
    def __init__(self, given: Sequence[Term]) -> None:
        self._below = [
            (one.args[1], _FLIPPED[one.op], one.args[0]) if one.op in _FLIPPED else (one.args[0], one.op, one.args[1])
            for one in given
            if one.op in ("<", "<=", *_FLIPPED)
        ]

    def _is_positive(self, term: Term, strictly: bool) -> bool:
        if isinstance(term, Num):
            return term.value > 0 or (term.value == 0 and not strictly)
        if term.op in ("+", "*", "/") and all(self._is_positive(part, strictly) for part in term.args):
            return True
        gaps: list[tuple[Fraction, str | None]] = []  # by how much the givens put it above 0
        for small, sign, large in self._below:
            if large is term and isinstance(small, Num):
                gaps.append((small.value, sign))
            elif term.op == "-" and small is term.args[1] and isinstance(large, Num) and isinstance(term.args[0], Num):
                gaps.append((term.args[0].value - large.value, sign))
        return any(gap > 0 or (gap == 0 and (sign == "<" or not strictly)) for gap, sign in gaps)

    def without_cases(self, term: Term) -> Term:
        """The same value wherever the givens hold."""
        if not any(part.op == "if" for part in subterms(term)):
            return term
        parts = [self.without_cases(part) for part in term.args]
        if term.op == "if" and parts[0].op in ("=", "<") and parts[0].args[1] is number(0):
            is_ruled_out = self._is_positive(parts[0].args[0], strictly=parts[0].op == "=")
            return parts[2] if is_ruled_out and not _is_partial(parts[0], parts[2]) else call("if", *parts)
        return call(term.op, *parts) if term.op and term.args else term
