"""A statement about every space is tested on lists, and on step functions of the line."""

import pytest

from symlb import *
from symlb.numeric.check import numeric_check

A, B = space("A"), space("B", REAL)
x, y, n = element("x", A), element("y", B), real("n")
w, z = element("w", words(A, n)), element("z", product(A, B))
P, Q = laws("P Q", on=A)
(R,) = laws("R", on=B)
f = function("f", LETTER, REAL)
both = [distribution(P), distribution(Q)]
signed = ForAll(x, A, f(x) >= 0)


@pytest.mark.parametrize(
    ("given", "claim"),
    [
        ([*both, dominated(P, Q), finite(KL(P, Q))], TV(P, Q) ** 2 <= KL(P, Q) / 2),
        ([*both, natural(n)], Eq(affinity(P**n, Q**n), affinity(P, Q) ** n)),
        ([distribution(P), distribution(R)], Eq(Integral(z, product(A, B), P(first(z)) * R(second(z))), 1)),
        ([distribution(P)], Eq(Integral(x, beside(A, A), P(x)), 2)),
        ([distribution(P), signed], AtLeast(Integral(x, A, P(x) + f(x)), 1)),
        ([signed, Integrable(x, A, f(x))], Integral(x, A, f(x)) >= 0),
    ],
)
def test_a_true_statement_passes(given, claim):
    assert numeric_check(given, claim).passed


@pytest.mark.parametrize(
    ("given", "claim", "shown"),
    [
        ([*both, dominated(P, Q), finite(KL(P, Q))], TV(P, Q) ** 2 <= KL(P, Q) / 4, "A = "),
        ([*both, natural(n)], TV(P**n, Q**n) <= TV(P, Q), "A = "),
        ([distribution(P)], ForAll(x, A, P(x) <= 1), "the intervals"),
        ([signed], Integrable(x, A, f(x)), "of length ∞"),
        ([distribution(P)], AtLeast(Integral(x, A, P(x) + f(x)), 1), "A = "),
    ],
)
def test_a_false_one_fails_and_what_holds_only_of_lists_fails_on_the_line(given, claim, shown):
    report = numeric_check(given, claim, examples=60)
    assert report.claim_fails
    assert shown in report.message


def test_with_many_draws_the_steps_about_one_are_still_tested():
    a = real("a")
    P, Q = Gaussian(a), Gaussian(0)
    given, claim = [natural(n), n >= 10], KL(P**n, Q**n) <= n * a**2 / 2
    report = numeric_check(given, claim, [KL(P, Q) <= a**2 / 2])
    assert report.passed and not report.models and not report.unchecked_steps
    assert numeric_check(given, claim, [KL(P, Q) <= a**2 / 3]).step == 0
    assert not numeric_check([*given, n <= 9], claim).passed


@pytest.mark.slow
def test_a_long_check_evaluates_two_draws():
    a = real("a")
    P = Exponential(a) ** 2
    word = element("w", P.alphabet)
    assert numeric_check([a >= 1, a <= 2], Eq(P.expect(word, 1), 2), examples=100).claim_fails


def test_rounding_in_a_tiny_divergence_is_no_counterexample():
    a, t = reals("a t")
    mixture = Law(LINE, Lambda(t, (Gaussian(a)(t) + Gaussian(-a)(t)) / 2))
    given = [a > 0, a < Fraction(1, 10**5)]
    assert numeric_check(given, Eq(chi2(mixture, Gaussian(0)), cosh(a**2) - 1)).passed
