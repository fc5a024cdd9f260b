"""The constant of a bound: tied to the statement by the kernel, and rounded so that the statement stays true."""

from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from typing import Literal

from symlb.derivation.counterexamples import counterexample
from symlb.derivation.lemma import Lemma
from symlb.errors import InputError, NotProved
from symlb.kernel.ring import ring
from symlb.kernel.terms import Term, Var, as_term, subterms
from symlb.kernel.theorems import Theorem
from symlb.language.notation import Eq
from symlb.logic.definedness import obligations
from symlb.logic.formulas import Comparison, comparison, opened
from symlb.numeric.evaluate import Truth, decide, evaluate
from symlb.numeric.reals import middle
from symlb.syntax.printing import plain
from symlb.tactics.background import Background
from symlb.tactics.definitions import numbers_defined_in
from symlb.tactics.search import Search
from symlb.tactics.simplify import Form, Simplifier

DIGITS = 6


@dataclass(frozen=True)
class Constant:
    """The bound is `exact` times `rate`. `side` says whether it bounds from below or from above."""

    exact: Term
    rate: Term
    side: Literal["lower", "upper"]
    decimal: str

    def to_json(self) -> dict[str, str]:
        return {
            "exact": sympy_text(self.exact),
            "decimal": self.decimal,
            "rate": plain(self.rate),
            "side": self.side,
        }

    def __str__(self) -> str:
        return f"{self.exact!r} {'≥' if self.side == 'lower' else '≤'} {self.decimal}"


def sympy_text(term: Term) -> str:
    """A number in SymPy's syntax, which is the plain one once the names that SymPy lacks are opened."""
    opened_up = Simplifier(Background(), numbers_defined_in(term) | {"log2"}, Form.OPENED, None)(term)
    return plain(opened_up).replace("^", "**")


def _last_comparison(claim: Term, in_use: frozenset[Var]) -> Comparison | None:
    while claim.op in ("forall", "exists", "implies", "and", "or"):
        claim = claim.args[1] if len(claim.args) == 2 else opened(claim.args[0], in_use)[1]
    return comparison(claim)


def _likeness(side: Term, exact: Term, rate: Term) -> tuple[bool, ...]:
    """How nearly a side of the claim is written as the constant times the rate. The first answer counts most."""
    try:
        is_same = bool(ring(side, exact * rate, cancel=True))
    except NotProved:
        is_same = False
    parts = list(subterms(side))
    is_closed_form = side.free <= rate.free and all(part.sort.name != "List" for part in parts)
    is_product = not any(part.op in ("+", "-") for part in parts)
    return side in (exact * rate, exact), is_same, is_closed_form, is_product


def constant_of(lemma: Lemma) -> tuple[Constant, list[Theorem]] | None:
    """The declared constant, with the theorems that tie it to the claim."""
    if "constant" not in lemma.options:
        return None
    exact, rate = as_term(lemma.options["constant"]), as_term(lemma.options.get("rate", 1))
    last = _last_comparison(lemma.claim, lemma.derivation.context.in_use | rate.free)
    if exact.free or last is None or last.sign == "=":
        raise InputError("a constant has no variables, and belongs to a claim that ends in an inequality")

    def prove(claim: Term) -> Theorem:
        return lemma.derivation.prove(claim, Search())

    # Where the bound is tight, both sides equal it. Then only the way they are written says which is to be rounded.
    likeness = {True: _likeness(last.large, exact, rate), False: _likeness(last.small, exact, rate)}
    for is_upper in sorted((False, True), key=likeness.__getitem__, reverse=True):
        with suppress(NotProved):
            theorems = [prove(Eq(last.large if is_upper else last.small, exact * rate) & (rate >= 0))]
            break
    else:
        raise NotProved(f"could not prove that a side of the claim is {exact!r} times the rate {rate!r} ≥ 0")
    theorems += [prove(obligation.formula) for obligation in obligations(exact * rate)]
    try:
        lemma.derivation.prove(rate > 0, Search(), light=True)
    except NotProved:
        if counterexample(lemma, lemma.given, rate <= 0) is None:
            raise NotProved(f"the rate {rate!r} seems to be 0 throughout, so any constant would do") from None
    decimal = _rounded(exact, ROUND_CEILING if is_upper else ROUND_FLOOR)
    is_rounded = decide(Eq(exact, Fraction(decimal))) < Truth.LIKELY
    could_be_either = is_rounded and likeness[True] == likeness[False]
    if could_be_either and counterexample(lemma, lemma.given, Eq(last.small, last.large)) is None:
        raise NotProved(
            f"both sides seem to be {exact!r} times {rate!r}, so it is not clear which way to round: "
            "write the side that is the bound, and only that one, as constant * rate"
        )
    theorems.append(prove(exact <= Fraction(decimal) if is_upper else exact >= Fraction(decimal)))
    return Constant(exact, rate, "upper" if is_upper else "lower", f"{decimal:f}"), theorems


def _rounded(exact: Term, rounding: str) -> Decimal:
    value = Fraction(middle(evaluate(exact, bits=256)))
    # Rounding to many digits first keeps a value such as √(1/16) from falling just short of itself.
    close = Context(prec=25, rounding=ROUND_HALF_EVEN).divide(value.numerator, value.denominator)
    digits = Context(prec=DIGITS, rounding=rounding)
    decimal = digits.plus(close)
    if decide(exact <= Fraction(decimal) if rounding == ROUND_CEILING else exact >= Fraction(decimal)) is Truth.FALSE:
        decimal = digits.next_plus(decimal) if rounding == ROUND_CEILING else digits.next_minus(decimal)
    return decimal.normalize()
