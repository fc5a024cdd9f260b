"""Φ, erf and erfc are known to the prover: their values, their laws and their tails."""

from fractions import Fraction

import mpmath
import pytest

from symlb import Verdict, prove
from symlb.analysis.enclosures import Intervals
from symlb.language.special import Phi


@pytest.mark.parametrize("point", [0, Fraction(1, 3), -2, 4, Fraction(-81, 10), -30])
def test_an_enclosure_holds_the_value(point):
    intervals = Intervals({})
    lower, upper = intervals.bounds(Phi(point))
    with mpmath.workdps(40):
        value = mpmath.ncdf(mpmath.mpf(point.numerator) / point.denominator)
        assert (
            mpmath.mpf(lower.numerator) / lower.denominator <= value <= mpmath.mpf(upper.numerator) / upper.denominator
        )
    assert upper - lower <= upper / 10**6
    assert not intervals.theorem(Phi(point)).hypotheses


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Phi(1.96) > 0.975", []),
        ("erf(1) < 0.8427008", []),
        ("Phi(-x) = 1 - Phi(x)", []),
        ("erf(x) + erfc(x) = 1", []),
        ("erf(-x) = -erf(x)", []),
        ("Phi(x) < Phi(y)", ["x < y"]),
        ("1 - Phi(x) <= exp(-x^2/2)/2", ["x >= 0"]),
        ("Phi(-x) <= exp(-x^2/2)/(x*sqrt(2*pi))", ["x > 0"]),
        ("1 - Phi(x) >= x/(1 + x^2)*exp(-x^2/2)/sqrt(2*pi)", ["x > 0"]),
        ("erfc(x) <= exp(-x^2)", ["x >= 0"]),
        ("2*Phi(x/2) - 1 <= x/sqrt(2*pi)", ["x >= 0"]),
        ("Phi(x) <= exp(-x^2/2)", ["x <= 0"]),
        (r"$\Phi(-t/\sigma) \le e^{-t^2/(2\sigma^2)}$", ["t > 0", "sigma > 0"]),
        ("Phi*x <= Phi", ["Phi > 0", "x < 1"]),
    ],
)
def test_a_true_claim_is_proved(claim, given):
    assert prove(claim, given=given).verdict is Verdict.PROVED


@pytest.mark.parametrize(
    ("claim", "given"),
    [("Phi(1.95) > 0.975", []), ("1 - Phi(x) <= exp(-x^2/2)/2", []), ("erfc(x) <= exp(-2*x^2)", ["x >= 0"])],
)
def test_a_false_one_is_refuted(claim, given):
    assert prove(claim, given=given).verdict is Verdict.REFUTED
