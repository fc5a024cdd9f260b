"""The sign of a term by its form, however large it is. The solver sees only the leaves."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, reduce
from operator import add

from symlb.analysis.facts import scalar_facts
from symlb.analysis.laws import law
from symlb.kernel.primitives import implies
from symlb.kernel.smtlib import literal_exponent
from symlb.kernel.terms import Num, Term, call, variable
from symlb.kernel.theorems import Theorem, assume, modus_ponens, specialize
from symlb.language.notation import And, reals
from symlb.logic.arithmetic import deduce
from symlb.logic.rules import close

_LONGEST_RUN = 16
_x, _y = reals("x y")


@cache
def _rule(shape: Term, relations: tuple[str, ...], result: str) -> Theorem:
    """∀x y. the signs of the first so many of x and y → the sign of the shape"""
    premises = [call(relation, name, 0) for name, relation in zip((_x, _y), relations, strict=False)]
    return law([_x, _y], implies(*premises, call(result, shape, 0)), *scalar_facts([shape]))


def _applied(term: Term, result: str, *parts: Theorem) -> Theorem:
    is_literal = literal_exponent(term) is not None
    shape = _x ** term.args[1] if is_literal else call(str(term.op), *(_x, _y)[: len(term.args)])
    rule = _rule(shape, tuple(str(part.conclusion.op) for part in parts), result)
    return modus_ponens(specialize(rule, term.args[0], term.args[-1]), *parts)


def _subtracts(term: Term) -> bool:
    return term.op in ("-", "neg") or (term.op == "+" and any(map(_subtracts, term.args)))


class Signs:
    """`known` proves a sign that the form does not show, or gives None.

    >>> Signs(lambda formula: assume(formula) if formula is (_x > 0) else None).of(_x / (_x + _y**2))
    x > 0 ⊢ x/(x + y²) > 0
    """

    def __init__(self, known: Callable[[Term], Theorem | None]) -> None:
        self._known = known
        self._found: dict[Term, Theorem | None] = {}

    def of(self, term: Term) -> Theorem | None:
        """⊢ term > 0, or else ⊢ term ≥ 0"""
        if term not in self._found:
            formed = self._by_form(term)
            strict = formed if formed and formed.conclusion.op == ">" else self._known(term > 0)
            self._found[term] = strict or formed or self._known(term >= 0)
        return self._found[term]

    def weak(self, term: Term) -> Theorem | None:
        """⊢ term ≥ 0"""
        signed = self.of(term)
        if signed and signed.conclusion.op == ">":
            return modus_ponens(specialize(_rule(_x, (">",), ">="), term, term), signed)
        return signed

    def _by_form(self, term: Term) -> Theorem | None:
        if isinstance(term, Num):
            return None if term.value < 0 else deduce(term > 0 if term.value else term >= 0)
        if term.op == "exp":
            return _applied(term, ">")
        if term.op not in ("+", "*", "/", "**", "sqrt") or _subtracts(term):
            return None
        parts = []
        for arg in term.args[:1] if term.op == "**" else term.args:
            if not (part := self.of(arg)):
                return _applied(term, ">=") if term.op == "**" and literal_exponent(term) in range(0, 5000, 2) else None
            parts.append(part)
        strict = [part.conclusion.op == ">" for part in parts]
        if not strict[-1] and (term.op == "/" or (term.op == "**" and not _is_positive_number(term.args[1]))):
            return None
        return _applied(term, ">" if (any if term.op == "+" else all)(strict) else ">=", *parts)


def _is_positive_number(term: Term) -> bool:
    return isinstance(term, Num) and term.value > 0


def from_facts(facts: Sequence[Theorem]) -> Signs:
    return Signs({fact.conclusion: fact for fact in facts}.get)


def square(term: Term) -> Theorem:
    """⊢ term² ≥ 0"""
    return _applied(term**2, ">=")


@cache
def _combination_law(count: int) -> Theorem:
    scales, parts = ([variable(f"{letter}{index}") for index in range(count)] for letter in "cm")
    scaled = And(*[scale >= 0 for scale in scales])
    facts = [*[deduce(scale >= 0, [assume(scaled)]) for scale in scales], *[assume(part >= 0) for part in parts]]
    whole = from_facts(facts).of(reduce(add, [scale * part for scale, part in zip(scales, parts, strict=True)]))
    assert whole
    return close([*scales, *parts], [scaled, *[part >= 0 for part in parts]], whole)


def combination(parts: Sequence[tuple[Fraction, Theorem]]) -> Theorem:
    """From theorems t ≥ 0, each with a number c that is not negative, infer ∑ c·t ≥ 0."""
    if not parts:
        return deduce(call(">=", 0, 0))
    if len(parts) > _LONGEST_RUN:  # keeps the term shallow
        halves = combination(parts[: len(parts) // 2]), combination(parts[len(parts) // 2 :])
        return _applied(halves[0].conclusion.args[0] + halves[1].conclusion.args[0], ">=", *halves)
    scales, signs = zip(*parts, strict=True)
    rule = specialize(_combination_law(len(parts)), *scales, *[sign.conclusion.args[0] for sign in signs])
    return modus_ponens(rule, deduce(rule.conclusion.args[0]), *signs)
