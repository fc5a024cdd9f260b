"""Series that telescope, and the exponential series."""

from functools import cache, lru_cache

from symlb.analysis import elementary, limits
from symlb.analysis.counting import factorial_range, factorial_successor, factorial_zero
from symlb.analysis.derivatives import by_rule, derivative_of, monotone
from symlb.analysis.integrals import COUNTING, combined
from symlb.analysis.laws import law, same
from symlb.analysis.limits import rank_of, tends
from symlb.analysis.powers import power_successor
from symlb.kernel.primitives import Eq, implies, universal
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term, TermLike, abstract, as_term, call, number
from symlb.kernel.theorems import Theorem, assume, modus_ponens, specialize
from symlb.language.counting import factorial
from symlb.language.notation import If, Lambda, Max, derivative, exp, floor, function, natural, reals
from symlb.logic.arithmetic import deduce
from symlb.logic.naturals import induct, integer_cases, natural_cases, natural_difference, naturals_apart
from symlb.logic.rules import axiom, close, extensional, transport, unfolded

t, n, z, _m, _a, _b, _x, _y = reals("t n z m a b x y")
_f, _g, _F = (function(name, REAL, REAL) for name in ("f", "g", "F"))
NATURAL = natural()


def partial(terms: Term, count: Term | int | None = None) -> Term:
    """The sum of the first terms, as a function of their number or at one."""
    index, total = reals("#index #total")
    sums = call("iterate", 0, Lambda([index, total], total + terms(index)))
    return sums if count is None else sums(count)


def _first(terms: Term) -> Theorem:
    return axiom("iterate_zero", *partial(terms).args)


def _next(terms: Term, count: Term) -> Theorem:
    return axiom("iterate_successor", *partial(terms).args, count)


def each(formula: Term) -> Term:
    return universal([n], implies(natural(n), formula))


def _by_induction(claim: Term, base: list[Theorem], step: list[Theorem]) -> Theorem:
    at = abstract(n, claim)
    return induct(n, claim, deduce(at(0), base), lambda known: deduce(at(n + 1), [known, assume(natural(n)), *step]))


def _natural_above(height: Term) -> tuple[Term, Theorem]:
    count = floor(abs(height) + 1)
    facts = axiom("floor", abs(height) + 1), specialize(integer_cases(), count), specialize(natural_cases(), -count)
    return count, deduce(natural(count) & (count >= Max(height, 0)), facts)


@cache
def counts_up() -> Theorem:
    """t goes to +∞ on the naturals"""
    return limits.of_identity(NATURAL, 1, None, *_natural_above(_m))


def _rising(steps: Theorem, values: Term) -> Theorem:
    """From ∀n. values(n) ≤ values(n + 1) infer that the values rise with the natural."""
    at = specialize(steps, _x + n)
    moved = same(values, _x + n + 1, _x + (n + 1)), same(natural, _x + n + 1, _x + (n + 1))
    base = [assume(natural(_x)), same(natural, _x, _x + 0), same(values, _x, _x + 0)]
    later = _by_induction(
        natural(_x + n) & (values(_x) <= values(_x + n)), base, [at, axiom("natural_successor", _x + n), *moved]
    )
    facts = specialize(later, _y - _x), specialize(natural_difference(), _y, _x), same(values, _x + (_y - _x), _y)
    return close(
        [_x, _y], [natural(_x)], deduce(implies(natural(_y), _x <= _y, values(_x) <= values(_y)), [*facts, base[0]])
    )


@cache
def telescoping() -> Theorem:
    """∀F f a. (∀n. f(n) = F(n + 1) − F(n) ∧ f(n) ≥ 0) → F tends to a → ∑f = a − F(0)"""
    steps, limit = each(Eq(_f(n), _F(n + 1) - _F(n)) & (_f(n) >= 0)), tends(NATURAL, rank_of(1), _F, _a)
    at = specialize(assume(steps), n)
    rises = _rising(law([n], implies(natural(n), _F(n) <= _F(n + 1)), at), _F)
    top = modus_ponens(specialize(limits.is_extreme(1), NATURAL, rank_of(1), _F, _a), assume(limit), rises)
    sums = specialize(_by_induction(Eq(partial(_f, n), _F(n) - _F(0)), [_first(_f)], [_next(_f, n), at]), n)
    rival = each(partial(_f, n) <= _b)
    bounds = law([n], implies(natural(n), partial(_f, n) <= _a - _F(0)), sums, _bound(top, n))
    shifted = law([n], implies(natural(n), _F(n) <= _b + _F(0)), sums, specialize(assume(rival), n))
    least = deduce(_a - _F(0) <= _b, [shifted, _least(top, _b + _F(0))])
    signed = law([n], implies(natural(n), _f(n) >= 0), at)
    return close(
        [_F, _f, _a], [steps, limit], _summed(signed, _supremum(_f, _a - _F(0), bounds, close([_b], [rival], least)))
    )


@cache
def changed_term() -> Theorem:
    """∀f a m b. ∑f = a → natural(m) → the series with b for its term at m comes to a + b − f(m)"""
    spike, step = Lambda(n, If(Eq(n, _m), 1, 0)), Lambda(n, If(n > _m, 1, 0))
    counted, known = assume(natural(_m)), COUNTING.has_on(NATURAL, _f, _a)
    rises = implies(natural(n), Eq(spike(n), step(n + 1) - step(n)) & (spike(n) >= 0))
    steps = law([n], rises, specialize(naturals_apart(), n, _m), counted)
    settles = limits.settles(NATURAL, step, as_term(1), _m + 1, axiom("natural_successor", _m), counted)
    one = modus_ponens(specialize(telescoping(), step, spike, 1), steps, settles)
    one = deduce(COUNTING.has(spike, 1), [one, counted, specialize(natural_cases(), _m)])
    goal = COUNTING.has_on(NATURAL, Lambda(t, If(Eq(t, _m), _b, _f(t))), _a + _b - _f(_m))
    changed = combined(COUNTING, goal, (1, assume(known)), (_b - _f(_m), one), same(_f, t, _m))
    return close([_f, _a, _m, _b], [known, natural(_m)], changed)


def _part(top: Theorem, index: int) -> Theorem:
    meaning = unfolded(top.conclusion)
    return deduce(meaning.conclusion.args[1].args[index], [top, meaning])


def _bound(top: Theorem, at: Term) -> Theorem:
    return specialize(_part(top, 0), at)


def _least(top: Theorem, rival: Term) -> Theorem:
    return specialize(_part(top, 1), rival)


def _supremum(terms: Term, value: Term, bounds: Theorem, least: Theorem) -> Theorem:
    claim = call("supremum", NATURAL, partial(terms), value)
    return deduce(claim, [unfolded(claim), bounds, least])


def _summed(signed: Theorem, top: Theorem) -> Theorem:
    terms = abstract(n, signed.conclusion.args[0](n).args[1].args[0])
    return modus_ponens(axiom("series", terms, top.conclusion.args[2]), signed, top)


def _term(count: TermLike, at: Term = z) -> Term:
    return at**count / factorial(count)


def _terms(at: Term = z) -> Term:
    return Lambda(n, _term(n, at))


@cache
def _term_steps() -> Theorem:
    """∀z n. natural(n) → (n + 1)·T(n + 1) = z·T(n), for the terms T of the exponential series"""
    facts = [specialize(known(), n) for known in (factorial_range, factorial_successor, natural_cases)]
    facts.append(specialize(power_successor(), z, n))
    return law([z, n], implies(natural(n), Eq((n + 1) * _term(n + 1), z * _term(n))), *facts)


def _first_term(at: Term) -> Theorem:
    return deduce(Eq(_term(0, at), 1), [factorial_zero()])


def _slope(value: Term, slope: TermLike) -> Term:
    return derivative(abstract(z, value), z, slope)


def _as(known: Theorem, value: Term, slope: Term, *facts: Theorem) -> Theorem:
    """A derivative in z, with its function and its slope rewritten by arithmetic from facts that hold for every z."""
    old, _, old_slope = known.conclusion.args
    known = transport(
        extensional(z, deduce(Eq(old(z), value), facts)), abstract(_f, derivative(_f, z, old_slope)), known
    )
    return transport(deduce(Eq(old_slope, slope), facts), abstract(_a, _slope(value, _a)), known)


@cache
def _slopes() -> Theorem:
    """∀n. natural(n) → T(n + 1) has the derivative T(n), and the sum of n + 1 terms that of n"""
    zero, terms, counted = number(0), _terms(), assume(natural(n))

    def steps(count: Term) -> list[Theorem]:
        return [specialize(_term_steps(), z, count), _next(terms, count), specialize(natural_cases(), count)]

    def claim(count: Term) -> Term:
        return _slope(_term(count + 1), _term(count)) & _slope(partial(terms, count + 1), partial(terms, count))

    start = [axiom("natural_zero"), _first_term(z), _first(terms), *steps(zero)]
    of_term = _as(derivative_of(z, z), _term(zero + 1), _term(0), *start)
    of_sum = _as(axiom("derivative_constant", 1, z), partial(terms, zero + 1), partial(terms, 0), *start)

    def step(known: Theorem) -> Theorem:
        term, total = (deduce(part, [known]) for part in known.conclusion.args)
        facts = [counted, axiom("natural_successor", n), *steps(n), *steps(n + 1)]
        longer = by_rule("product", derivative_of(1 / (n + 2) * z, z), term)
        longer = _as(longer, _term(n + 1 + 1), _term(n + 1), *facts)
        added = _as(by_rule("sum", total, term), partial(terms, n + 1 + 1), partial(terms, n + 1), *facts)
        return deduce(claim(n + 1), [longer, added])

    return induct(n, claim(n), deduce(claim(zero), [of_term, of_sum]), step)


@cache
def _remainder() -> Theorem:
    """∀n. natural(n) → ∀z. z ≥ 0 → T(n) ≥ 0 ∧ 0 ≤ exp z − (the sum of n terms) ≤ T(n)·exp z"""
    terms, counted = _terms(), assume(natural(n))

    def holds(count: Term, at: Term) -> Term:
        rest = exp(at) - partial(_terms(at), count)
        return implies(at >= 0, (_term(count, at) >= 0) & ((rest >= 0) & (rest <= _term(count, at) * exp(at))))

    positive, zero = specialize(elementary.exp_positive(), z), number(0)
    base = law([z], holds(zero, z), positive, _first_term(z), _first(terms))
    at_zero = [specialize(_term_steps(), 0, n), specialize(natural_cases(), n)]
    sums_at_zero = _by_induction(
        Eq(partial(_terms(zero), n + 1), 1) & Eq(_term(n + 1, zero), 0),
        [
            axiom("natural_zero"),
            _next(_terms(zero), zero),
            _first(_terms(zero)),
            _first_term(zero),
            specialize(_term_steps(), 0, 0),
        ],
        [axiom("natural_successor", n), _next(_terms(zero), n + 1), specialize(_term_steps(), 0, n + 1), at_zero[1]],
    )

    def step(known: Theorem) -> Theorem:
        slopes = modus_ponens(specialize(_slopes(), n), counted)
        term, total = (deduce(part, [slopes]) for part in slopes.conclusion.args)
        of_exp, minus = derivative_of(exp(z), z), axiom("derivative_constant", -1, z)
        rest = by_rule("sum", of_exp, by_rule("product", minus, total))
        room = by_rule("sum", by_rule("product", term, of_exp), by_rule("product", minus, rest))
        signs = [specialize(known, z), specialize(_term_steps(), z, n), at_zero[1], counted]
        signed = close([z], [], deduce(implies(z >= 0, _term(n + 1) >= 0), signs))
        facts = [specialize(known, z), specialize(signed, z), positive]
        rising = [
            monotone(
                close([z], [zero <= z, z <= _x], gap),
                law([z], implies(zero < z, z < _x, gap.conclusion.args[2] >= 0), *facts),
            )
            for gap in (rest, room)
        ]
        ends = specialize(sums_at_zero, n), elementary.exp_zero(), specialize(signed, _x), counted
        return law([_x], holds(n + 1, _x), *rising, *ends)

    return induct(n, universal([z], holds(n, z)), base, step)


def _falling(degree: int, count: Term) -> Term:
    """count·(count − 1)⋯, with that many factors."""
    return count * _falling(degree - 1, count - 1) if degree else as_term(1)


def poisson_terms(degree: int) -> Term:
    return Lambda(n, _falling(degree, n) * _term(n) if degree else _term(n))


@lru_cache(maxsize=16)
def _poisson(degree: int) -> tuple[Theorem, Theorem]:
    """If z > 0, these terms are not negative, and their partial sums have the supremum z^degree·exp z."""
    terms, given = poisson_terms(degree), assume(z > 0)
    rival, value = each(partial(terms, n) <= _b), z**degree * exp(z)
    if not degree:
        known = [specialize(modus_ponens(specialize(_remainder(), n), assume(natural(n))), z), given]
        signed, bounds = (
            close([n], [natural(n)], deduce(claim, known)) for claim in (terms(n) >= 0, partial(terms, n) <= value)
        )
        return signed, _supremum(terms, value, bounds, close([_b], [rival], _exhausts(rival, signed, bounds)))
    lower, (was_signed, top) = poisson_terms(degree - 1), _poisson(degree - 1)
    shifts = law([n], implies(natural(n), Eq(terms(n + 1), z * lower(n))), specialize(_term_steps(), z, n))
    zero = number(0)
    sums = _by_induction(
        Eq(partial(terms, n + 1), z * partial(lower, n)),
        [axiom("natural_zero"), _next(terms, zero), _first(terms), _first(lower)],
        [axiom("natural_successor", n), _next(terms, n + 1), _next(lower, n), specialize(shifts, n)],
    )
    first = [_first(terms), given, specialize(elementary.exp_positive(), z)]
    signed = _by_induction(terms(n) >= 0, [], [specialize(shifts, n), specialize(was_signed, n), given])
    bounds = _by_induction(partial(terms, n) <= value, first, [specialize(sums, n), _bound(top, n), given])
    facts = specialize(sums, n), specialize(assume(rival), n + 1), axiom("natural_successor", n), given
    least = deduce(
        value <= _b, [law([n], implies(natural(n), partial(lower, n) <= _b / z), *facts), _least(top, _b / z), given]
    )
    return signed, _supremum(terms, value, bounds, close([_b], [rival], least))


def _exhausts(rival: Term, signed: Theorem, bounds: Theorem) -> Theorem:
    """No b below exp z bounds the partial sums, since (n + 1)·T(n + 1) = z·T(n) ≤ z·exp z."""
    terms, given, counted = _terms(), assume(z > 0), assume(natural(n))
    known = [counted, given, axiom("natural_successor", n), specialize(natural_cases(), n)]
    sums_signed = specialize(
        _by_induction(partial(terms, n) >= 0, [_first(terms)], [_next(terms, n), specialize(signed, n)]), n
    )
    small = deduce(terms(n) <= z**0 * exp(z), [*known, sums_signed, _next(terms, n), specialize(bounds, n + 1)])
    later = modus_ponens(specialize(_remainder(), n + 1), deduce(natural(n + 1), known))
    gap = deduce(exp(z) - _b <= terms(n + 1) * exp(z), [*known, specialize(later, z), specialize(assume(rival), n + 1)])
    positive = specialize(elementary.exp_positive(), z)
    rate = deduce(
        (n + 1) * (exp(z) - _b) <= z * exp(z) ** 2, [*known, small, gap, positive, specialize(_term_steps(), z, n)]
    )
    count, is_large = _natural_above(z * exp(z) ** 2 / (exp(z) - _b))
    return deduce(z**0 * exp(z) <= _b, [specialize(close([n], [natural(n)], rate), count), is_large])


@lru_cache(maxsize=16)
def exponential_series(degree: int) -> Theorem:
    """∀z. z > 0 → ∑ n(n − 1)⋯·zⁿ/n! = z^degree·exp z, where that many factors stand in front."""
    return close([z], [z > 0], _summed(*_poisson(degree)))
