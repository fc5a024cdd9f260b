"""Interval arithmetic with proofs. The bounds are cheap, and their theorem is made only when it is asked for."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, floor, isqrt

from symlb.analysis import elementary, gaussian
from symlb.analysis.laws import deduce_blindly
from symlb.errors import NotProved
from symlb.kernel.enclose import enclose
from symlb.kernel.smtlib import literal_exponent
from symlb.kernel.terms import Num, Term, Var, call
from symlb.kernel.theorems import Theorem, assume, specialize
from symlb.language.notation import between
from symlb.logic.arithmetic import Schedule
from symlb.logic.formulas import atoms
from symlb.logic.rules import axiom

Interval = tuple[Fraction, Fraction]

_SMALLEST_EXP_ARGUMENT = -3000  # below this, exp is bounded by 0 and by its value here
_PHI_BITS = 64
_LARGEST_BITS = 200_000
_SCHEDULE: Schedule = (("cells", 2_000_000), ("linear", 300_000))


def _rounded(value: Fraction, bits: int, upwards: bool) -> Fraction:
    top, bottom = abs(value.numerator).bit_length(), value.denominator.bit_length()
    if abs(top - bottom) > _LARGEST_BITS:
        raise NotProved("the numbers are too large")
    if min(top, bottom) <= bits:
        return value
    unit = Fraction(2) ** (top - bottom - bits)
    return (ceil if upwards else floor)(value / unit) * unit


def _ends(theorem: Theorem) -> Interval:
    above, below = theorem.conclusion.args
    return above.args[0].value, below.args[1].value  # type: ignore[attr-defined]


def _is_linear(term: Term) -> bool:
    scaled = term.op == "*" and Num in map(type, term.args)
    return scaled or term.op in ("+", "-", "neg") or (term.op == "/" and type(term.args[1]) is Num)


def _summands(term: Term) -> list[Term]:
    return [part for arg in term.args for part in _summands(arg)] if _is_linear(term) else [term]


class Intervals:
    """Bounds on terms while each variable stays in its interval of `box`.

    >>> from symlb.language.notation import log
    >>> lower, upper = Intervals({}).bounds(log(3) - 1)
    >>> 0.0986 < lower < upper < 0.0987
    True
    """

    def __init__(self, box: Mapping[Var, Interval], bits: int = 64) -> None:
        self._bits = bits
        self._bounds: dict[Term, Interval] = {name: ends for name, ends in box.items()}  # noqa: C416
        self._theorems: dict[Term, Theorem] = {}

    def bounds(self, term: Term) -> Interval:
        """Raises NotProved where a part may have no value, or is not made of arithmetic, exp, log, sqrt and Φ."""
        if term not in self._bounds:
            lower, upper = self._compute(term)
            if type(term) is not Num:
                lower, upper = _rounded(lower, self._bits, False), _rounded(upper, self._bits, True)
            self._bounds[term] = lower, upper
        return self._bounds[term]

    def _compute(self, term: Term) -> Interval:
        if isinstance(term, Num):
            return term.value, term.value
        if term.op == "pi":
            return _ends(enclose(term, self._bits))
        if term.op not in ("+", "-", "*", "/", "neg", "abs", "min", "max", "**", "exp", "log", "sqrt", "Phi"):
            raise NotProved(f"{term!r} has no bounds")
        (a, b), (c, d) = self.bounds(term.args[0]), self.bounds(term.args[-1])
        match term.op:
            case "+":
                return a + c, b + d
            case "-":
                return a - d, b - c
            case "neg":
                return -b, -a
            case "abs":
                return max(a, -b, Fraction(0)), max(-a, b)
            case "min":
                return min(a, c), min(b, d)
            case "max":
                return max(a, c), max(b, d)
            case "*" | "/" if term.op == "*" or c > 0 or d < 0:
                corners = [left * right if term.op == "*" else left / right for left in (a, b) for right in (c, d)]
                return min(corners), max(corners)
            case "**" if (exponent := literal_exponent(term)) is not None:
                return self._power(a, b, exponent)
            case "sqrt" if a >= 0:
                return self._root(a, 0), self._root(b, 1)
            case "Phi":
                (_, least, _), (_, _, most) = self._around_phi(term)
                return self._finer.bounds(least)[0], self._finer.bounds(most)[1]
            case "exp" | "log" if term.op == "exp" or a > 0:
                below, above = self._at_ends(term)
                return _ends(below)[0] if below else Fraction(0), _ends(above)[1]
        raise NotProved(f"{term!r} has no bounds")

    def _power(self, lower: Fraction, upper: Fraction, exponent: int) -> Interval:
        if exponent * max(abs(end.numerator).bit_length() + end.denominator.bit_length() for end in (lower, upper)) > (
            5 * _LARGEST_BITS
        ):
            raise NotProved("the numbers are too large")
        values = [lower**exponent, upper**exponent, *([Fraction(0) ** exponent] if lower < 0 < upper else [])]
        return min(values), max(values)

    def _root(self, value: Fraction, upwards: int) -> Fraction:
        square = value.numerator * value.denominator << 2 * self._bits
        root = isqrt(square)
        return Fraction(root + (upwards if root * root != square else 0), value.denominator << self._bits)

    @cached_property
    def _finer(self) -> "Intervals":
        return Intervals({}, self._bits + 40)

    def _around_phi(self, term: Term) -> list[tuple[Fraction, Term, Term]]:
        """A point at or beyond each end of the argument's interval, with closed forms on either side of Φ there."""
        lower, upper = self.bounds(term.args[0])
        points = _rounded(lower, _PHI_BITS, False), _rounded(upper, _PHI_BITS, True)
        return [(point, *gaussian.forms_around(point, min(self._bits, _PHI_BITS))) for point in points]

    def _phi_facts(self, term: Term, seconds: Callable[[], float]) -> list[Theorem]:
        facts = []
        for side, (point, *forms) in enumerate(self._around_phi(term)):
            value, end = call("Phi", point), self._finer.bounds(forms[side])[side]
            known = [
                gaussian.is_between_forms(point, min(self._bits, _PHI_BITS)),
                self._finer.theorem(forms[side], seconds),
            ]
            facts.append(deduce_blindly(value <= end if side else value >= end, known, forms))
            facts.append(specialize(gaussian.phi_increasing(), *term.args, point))
        return facts

    def _at_ends(self, term: Term) -> tuple[Theorem | None, Theorem]:
        """The oracle's bounds on exp or log at the two ends of its argument's interval."""
        lower, upper = self.bounds(term.args[0])
        above = enclose(call(str(term.op), max(upper, Fraction(_SMALLEST_EXP_ARGUMENT))), self._bits)
        if lower < _SMALLEST_EXP_ARGUMENT:
            return None, above
        return above if lower == upper else enclose(call(str(term.op), lower), self._bits), above

    def theorem(self, term: Term, seconds: Callable[[], float] = lambda: 10) -> Theorem:
        """⊢ lower ≤ term ∧ term ≤ upper, with the same as a hypothesis for each variable.

        `seconds` gives the time that is left, before each call to the solver.
        """
        if term not in self._theorems:
            lower, upper = self.bounds(term)
            claim = between(lower, term, upper)
            self._theorems[term] = assume(claim) if isinstance(term, Var) else self._prove(term, claim, seconds)
        return self._theorems[term]

    def _prove(self, term: Term, claim: Term, seconds: Callable[[], float]) -> Theorem:
        facts: list[Theorem] = []
        parts = list(term.args)
        if term.op == "pi":
            facts.append(enclose(term, self._bits))
        elif term.op == "sqrt":
            facts.append(axiom("sqrt", *term.args))
        elif term.op == "Phi":
            facts += self._phi_facts(term, seconds)
        elif term.op in ("exp", "log"):
            facts += self._monotone_facts(term)
        elif len(inner := atoms(term)) <= 1:
            parts = inner
        elif _is_linear(term):
            parts = _summands(term)
        parts = [part for part in parts if type(part) is not Num]
        facts += [self.theorem(part, seconds) for part in parts]
        hidden = [part for part in parts if atoms(part) != [part]]
        return deduce_blindly(claim, facts, hidden, _SCHEDULE, seconds())

    def _monotone_facts(self, term: Term) -> list[Theorem]:
        increasing = elementary.exp_increasing if term.op == "exp" else elementary.log_increasing
        below, above = self._at_ends(term)
        facts = [above, below or specialize(elementary.exp_positive(), *term.args)]
        ends = [bound.conclusion.args[1].args[0] for bound in (below, above) if bound]
        return facts + [specialize(increasing(), *term.args, *end.args) for end in ends if end is not term]


@lru_cache(maxsize=256)
def enclosure(constant: Term, bits: int = 64) -> Theorem:
    """⊢ lower ≤ constant ∧ constant ≤ upper, for a number with no variable in it."""
    return Intervals({}, bits).theorem(constant)
