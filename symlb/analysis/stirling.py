"""Stirling's formula, with the first two terms of its remainder as bounds.

For n ≥ 1, log n! = (n + 1/2)·log n − n + log √(2π) + r(n), where 1/(12n) − 1/(360n³) < r(n) < 1/(12n).
Each bound's distance from r(n) is monotone in n, and Wallis's bounds show that r(n) tends to 0.
"""

from functools import cache

from symlb.analysis import elementary
from symlb.analysis.approximants import approximants
from symlb.analysis.counting import factorial_range
from symlb.analysis.gaussian import HALF
from symlb.analysis.integers import induction_from, natural_means
from symlb.analysis.laws import deduce_blindly
from symlb.analysis.wallis import log_factorial_step, wallis
from symlb.kernel.primitives import Eq, implies
from symlb.kernel.terms import Term, abstract, call
from symlb.kernel.theorems import Theorem, assume, modus_ponens, specialize
from symlb.language.counting import factorial
from symlb.language.notation import Max, exp, floor, integer, log, natural, reals
from symlb.language.special import ROOT
from symlb.logic.arithmetic import deduce
from symlb.logic.naturals import natural_numeral, natural_product
from symlb.logic.rules import axiom, close

n, m = reals("n m")


def _leading(count: Term) -> Term:
    return (count + HALF) * log(count) - count + log(ROOT)


def _remainder(count: Term) -> Term:
    return log(factorial(count)) - _leading(count)


def _above(count: Term) -> Term:
    return 1 / (12 * count)


def _below(count: Term) -> Term:
    return _above(count) - 1 / (360 * count**3)


def _hidden(*counts: Term) -> list[Term]:
    return [part(count) for count in counts for part in (_remainder, _above, _below)]


def _nearer(first: Term, second: Term, relation: str) -> Term:
    """The remainder is nearer to both of its bounds at the second number, if it lies between them."""
    fall = _remainder(first) - _remainder(second)
    return call(relation, _below(first) - _below(second), fall) & call(relation, fall, _above(first) - _above(second))


@cache
def _one_step() -> Theorem:
    ratio, sign = (n + 1) / n, assume(n >= 1)
    fall = (n + HALF) * log(ratio) - 1
    facts = [
        specialize(log_factorial_step(), n),
        specialize(elementary.log_quotient(), n + 1, n),
        sign,
        assume(natural(n)),
    ]
    known = [deduce(Eq(_remainder(n) - _remainder(n + 1), fall), facts)]
    for order, from_below, bound in ((5, False, _above), (6, True, _below)):
        [pade] = [one for one in approximants("log") if one.order == order and one.right == (1 if from_below else -1)]
        near = pade.theorem(ratio, from_below, [deduce(need, [sign]) for need in pade.needs(ratio, from_below)])
        relation, value = ">" if from_below else "<", pade.at(ratio)
        rational = deduce(call(relation, (n + HALF) * value - 1, bound(n) - bound(n + 1)), [sign])
        known.append(
            deduce_blindly(
                call(relation, fall, bound(n) - bound(n + 1)), [near, rational, sign], [value, *_hidden(n, n + 1)]
            )
        )
    return close([n], [natural(n), n >= 1], deduce_blindly(_nearer(n, n + 1, "<"), known, [fall, *_hidden(n, n + 1)]))


@cache
def _onwards() -> Theorem:
    """∀n. integer(n) → n ≥ 1 → ∀m. integer(m) → m ≥ n → it is nearer at m"""
    claim = abstract(m, _nearer(n, m, "<="))
    facts = [
        assume(claim(m)),
        specialize(_one_step(), m),
        specialize(natural_means(), m),
        *map(assume, (integer(m), m >= n, n >= 1)),
    ]
    step = close([m], [integer(m), m >= n, claim(m)], deduce_blindly(claim(m + 1), facts, _hidden(n, m, m + 1)))
    rule = modus_ponens(
        specialize(induction_from(), claim, n), assume(integer(n)), deduce_blindly(claim(n), [], _hidden(n)), step
    )
    return close([n], [integer(n), n >= 1], rule)


def _from(first: Term, second: Term) -> Theorem:
    """⊢ both are integers → 1 ≤ first ≤ second → it is nearer at the second"""
    general = modus_ponens(specialize(_onwards(), first), assume(integer(first)), assume(first >= 1))
    return close([], [integer(first), first >= 1], specialize(general, second))


@cache
def _vanishing() -> Theorem:
    """∀m. integer(m) → m ≥ 1 → r(m) is within 2/m of both its bounds"""
    sign, odd = assume(m >= 1), 2 * m + 1
    whole = [specialize(natural_means(), count) for count in (m, 2 * m)]
    whole += [specialize(natural_product(), 2, m), natural_numeral(2), assume(integer(m)), sign]
    gaps = []
    for high, low in ((odd, 2 * m), (2 * m + 3, odd)):
        facts = [
            specialize(elementary.log_between(), high / low),
            specialize(elementary.log_quotient(), high, low),
            sign,
        ]
        gaps.append(deduce((log(high) - log(low) >= 0) & (log(high) - log(low) <= 1 / m), facts))
    doubled = deduce(Eq(log(2 * m), log(2) + log(m)), [axiom("log_product", 2, m), sign])
    bounded = modus_ponens(specialize(wallis(), m), deduce(natural(m), whole), sign)
    twice = deduce_blindly(abs(2 * _remainder(m) - _remainder(2 * m)) <= 1 / m, [bounded, doubled, *gaps], [1 / m])
    small = [
        deduce((0 <= _below(count)) & (_below(count) <= _above(count)) & (_above(count) <= 1 / m / 2), [sign])
        for count in (m, 2 * m)
    ]
    claim = (_remainder(m) - _above(m) <= 2 * (1 / m)) & (_below(m) - _remainder(m) <= 2 * (1 / m))
    facts = [twice, *small, _from(m, 2 * m), deduce(integer(2 * m), whole), *whole[-2:]]
    return close([m], [integer(m), m >= 1], deduce_blindly(claim, facts, [1 / m, *_hidden(m, 2 * m)]))


@cache
def stirling() -> Theorem:
    """∀n. natural(n) → n ≥ 1 → 1/(12n) − 1/(360n³) < r(n) < 1/(12n)"""
    excess = Max(_remainder(m) - _above(m), _below(m) - _remainder(m))
    far = floor(m + 1 + 3 / excess)
    facts = [
        axiom("floor", *far.args),
        _from(m, far),
        specialize(_vanishing(), far),
        *map(assume, (integer(m), m >= 1)),
    ]
    weak = close([m], [integer(m), m >= 1], deduce_blindly(excess <= 0, facts, _hidden(m, far)))
    facts = [
        specialize(weak, n + 1),
        specialize(_one_step(), n),
        axiom("natural_successor", n),
        specialize(natural_means(), n + 1),
    ]
    claim = implies(natural(n), n >= 1, (_below(n) < _remainder(n)) & (_remainder(n) < _above(n)))
    return close([n], [], deduce_blindly(claim, facts, _hidden(n, n + 1)))


def stirling_value(count: Term, from_below: bool, is_close: bool) -> Term:
    """A bound on count!. The one from below is simpler if it need not be close."""
    if from_below:
        return exp(_leading(count) + _below(count) if is_close else _leading(count))
    return exp(_leading(count) + _above(count))


@cache
def _bound(from_below: bool, is_close: bool) -> Theorem:
    value = stirling_value(n, from_below, is_close)
    facts = [specialize(stirling(), n), specialize(factorial_range(), n), deduce(implies(n >= 1, _below(n) >= 0))]
    facts.append(specialize(elementary.log_against_exp(), factorial(n), *value.args))
    claim = implies(natural(n), n >= 1, call(">" if from_below else "<", factorial(n), value))
    return close([n], [], deduce_blindly(claim, facts, [_leading(n), _above(n), _below(n)]))


def stirling_bound(count: Term, from_below: bool, is_close: bool) -> Theorem:
    """natural(count), count ≥ 1 ⊢ count! is strictly on its side of `stirling_value`"""
    return modus_ponens(specialize(_bound(from_below, is_close), count), assume(natural(count)), assume(count >= 1))
