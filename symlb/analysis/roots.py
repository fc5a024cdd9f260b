"""Roots of any order: their powers, the means that bound them, and sums of up to three square roots."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import add

from symlb.analysis.facts import Root, scalar_facts
from symlb.analysis.laws import deduce_blindly, law
from symlb.kernel.primitives import Eq, implies
from symlb.kernel.ring import ring
from symlb.kernel.terms import Term
from symlb.kernel.theorems import Theorem, assume, modus_ponens, specialize
from symlb.language.notation import And, Or, real, reals
from symlb.logic.arithmetic import deduce
from symlb.logic.rules import close, conjuncts

x, y, z, d, w = reals("x y z d w")


@cache
def _root_law(shape: Term, top: int, order: int) -> Theorem:
    return law([x], implies(x >= 0, (shape >= 0) & Eq(shape**order, x if top == 1 else x**top)), *scalar_facts([shape]))


def root_facts(root: Root) -> list[Theorem]:
    """base ≥ 0 ⊢ root ≥ 0, and base ≥ 0 ⊢ root^order = base^top"""
    shape = root.atom.head(x, *root.atom.args[1:])  # type: ignore[attr-defined]
    general = _root_law(shape, root.top, root.order)
    return conjuncts(modus_ponens(specialize(general, root.base), assume(root.base >= 0)))


@cache
def power_increasing(order: int) -> Theorem:
    """∀x y. y ≥ 0 → x^order ≤ y^order → x ≤ y"""
    return law([x, y], implies(y >= 0, x**order <= y**order, x <= y))


def mean_above(power: Term, guess: Term, order: int) -> Term:
    """The arithmetic mean of power/guess^(order − 1) and order − 1 copies of the guess. It is Newton's step too."""
    if order == 2:
        return (power / guess + guess) / 2
    return (power / guess ** (order - 1) + (order - 1) * guess) / order


def mean_below(power: Term, guess: Term, order: int) -> Term:
    """Their harmonic mean."""
    return order * power * guess / (guess**order + (order - 1) * power)


@cache
def between_means(order: int) -> Theorem:
    """∀x y z w. x, y ≥ 0 → w > 0 → x^order = y^order·z → y·mean_below(z, w) ≤ x ≤ y·mean_above(z, w)"""
    # For t = x/y, both are the tangent to t ↦ t^order, at w or at t.
    t, power = real("t"), z
    below, above = mean_below(power, w, order), mean_above(power, w, order)
    tangent = law([x, w], implies(x >= 0, w >= 0, order * x * w ** (order - 1) <= x**order + (order - 1) * w**order))
    known = [assume(t >= 0), assume(w > 0), assume(Eq(t**order, power))]
    upper = deduce(t <= above, [specialize(tangent, t, w), *known])
    lower = deduce(below <= t, [specialize(tangent, w, t), *known])
    unit = close(
        [t],
        [t >= 0, w > 0, Eq(t**order, power)],
        deduce_blindly((below <= t) & (t <= above), [lower, upper], [below, above]),
    )
    premises = [x >= 0, y >= 0, w > 0, Eq(x**order, y**order * z)]
    given = [*map(assume, premises)]
    ratio = deduce(implies(y > 0, (x / y >= 0) & Eq((x / y) ** order, z) & Eq(x / y * y, x)), [*given[:2], given[3]])
    vanishing = deduce(implies(Eq(y, 0), Eq(x, 0)), given[3:])
    facts = [specialize(unit, x / y), ratio, vanishing, *given[1:3]]
    hidden = [below, above, x / y, Eq((x / y) ** order, z)]
    return close([x, y, z, w], premises, deduce_blindly((y * below <= x) & (x <= y * above), facts, hidden))


def criteria(squares: Sequence[Term], bound: Term) -> list[Term]:
    """√bound is at least the sum of the roots of one, two or three squares, exactly where none of these is negative."""
    excess = bound - reduce(add, squares)
    match squares:
        case [first, second]:
            return [excess, excess**2 - 4 * first * second]
        case [first, second, third]:
            further = excess**2 / 4 - (first * second + second * third + third * first)
            return [excess, further, further**2 - 4 * first * second * third * bound]
    return [excess]


def _sum_of_three() -> Theorem:
    """x, y, z, d ≥ 0 ⊢ what `sum_of_roots` says of three"""
    excess, further, last = criteria([x**2, y**2, z**2], d**2)
    s, v, t = x + y + z, x * y + y * z + z * x, x * y * z
    spread = x * (y - z) ** 2 + y * (z - x) ** 2 + z * (x - y) ** 2
    both = (d + s) * (excess + 2 * v)
    lead = both / 4 - 2 * t
    hidden = [excess, further, last, s, v, t, both, t * d]
    signs = [assume(name >= 0) for name in (x, y, z, d)]
    basic = [deduce(part >= 0, signs) for part in (s, v, t, t * d, d)]
    basic.append(
        deduce_blindly(
            s * v >= 9 * t,
            [ring(s * v - 9 * t, spread), deduce_blindly(spread >= 0, signs[:3], [x - y, y - z, z - x])],
            [s * v, t, spread],
        )
    )

    def step(formula: Term, *facts: Theorem, shown: Sequence[Term] = ()) -> Theorem:
        return deduce_blindly(formula, facts, [part for part in hidden if part not in shown])

    order = step(
        Eq(d > s, excess > 2 * v) & Eq(d < s, excess < 2 * v),
        ring(excess, 2 * v + (d - s) * (d + s)),
        basic[0],
        basic[4],
    )
    outside = step(implies(d > s, both > 4 * (s * v)), order, *basic[:2], shown=[both])
    inside = step(
        implies(d < s, excess >= 0, (both >= 2 * (s * v)) & (s * v > 0)), order, *basic[:2], basic[4], shown=[both]
    )
    leads = step(implies((d > s) | ((d < s) & (excess >= 0)), lead > 0), outside, inside, basic[2], basic[5])
    side = deduce_blindly(
        implies(lead > 0, Eq(d > s, further > 2 * (t * d)) & Eq(d < s, further < 2 * (t * d))),
        [ring(further, 2 * (t * d) + (d - s) * lead)],
        [lead, *hidden],
    )
    squared = ring(last, (further - 2 * (t * d)) * (further + 2 * (t * d)))
    root = step(
        implies(further >= 0, Eq(last > 0, further > 2 * (t * d)) & Eq(last < 0, further < 2 * (t * d))),
        squared,
        basic[3],
    )
    return step(_decides([excess, further, last], s), order, leads, side, root, basic[1], basic[3])


def _decides(tests: Sequence[Term], total: Term) -> Term:
    return implies(And(*[test >= 0 for test in tests]), total <= d) & implies(
        Or(*[test <= 0 for test in tests]), d <= total
    )


@cache
def sum_of_roots(count: int, order: int) -> Theorem:
    """∀ terms d. terms ≥ 0 → d ≥ 0 → (the `criteria` are all ≥ 0 → ∑ terms ≤ d) ∧ (one is ≤ 0 → d ≤ ∑ terms)

    The criteria are those of the terms' powers. Only a single term may have an order other than 2.
    """
    names = [x, y, z][:count]
    premises = [name >= 0 for name in (*names, d)]
    tests = criteria([name**order for name in names], d**order)
    proved = _sum_of_three() if count == 3 else deduce(_decides(tests, reduce(add, names)), map(assume, premises))
    return close([*names, d], premises, proved)
