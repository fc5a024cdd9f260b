"""A reported constant, and its decimal, say only what was proved."""

from fractions import Fraction

import pytest
import sympy

from symlb import Eq, Exists, ForAll, InputError, Sum, between, conjecture, exp, indices, log2, natural, reals, sqrt
from symlb.certificate.constants import Constant, used_both_ways
from symlb.kernel.terms import as_term

x, y = reals("x y")


def reported(**statement):
    try:
        constant = conjecture("constant", **statement).check().constant
    except InputError:
        return None
    return constant and constant.to_json()


def test_a_bound_variable_is_not_taken_for_a_given_one():
    assert reported(given=[Eq(x, 5)], claim=ForAll(y, y <= y * y + Fraction(1, 4)), constant=5) is None


@pytest.mark.parametrize(("given", "rate"), [([], 0), ([Eq(y, 0)], y)])
def test_a_rate_of_zero_justifies_no_constant(given, rate):
    assert reported(given=given, claim=x * x >= 0, constant=100, rate=rate) is None


def test_an_equation_gets_no_rounded_constant():
    constant = reported(claim=Eq(sqrt(2) * x * x, x * x * sqrt(2)), constant=sqrt(2), rate=x * x)
    assert constant is None or constant["decimal"] is None


def test_the_exact_constant_is_a_number_to_sympy():
    constant = reported(given=[x >= 2], claim=x >= log2(3), constant=log2(3))
    assert float(sympy.sympify(constant["exact"])) == pytest.approx(1.5849625)


@pytest.mark.parametrize(
    ("claim", "constant", "decimal"),
    [
        (x + 2 >= sqrt(2), sqrt(2), "1.41421"),
        (x <= sqrt(2), sqrt(2), "1.41422"),
        (x >= -sqrt(2), -sqrt(2), "-1.41422"),
        (x - 3 <= -sqrt(2), -sqrt(2), "-1.41421"),
        (x + 1 >= 1 - exp(-100), 1 - exp(-100), "0.999999"),
    ],
)
def test_the_decimal_keeps_the_bound_true(claim, constant, decimal):
    assert reported(given=[between(0, x, 1)], claim=claim, constant=constant)["decimal"] == decimal


THIRDS, SUM = Fraction(2, 3), Sum(y, indices(x), Fraction(2, 3))


@pytest.mark.parametrize(
    ("claim", "side", "decimal"),
    [
        (SUM <= THIRDS * x, "upper", "0.666667"),
        (SUM >= THIRDS * x, "lower", "0.666666"),
        (SUM <= abs(THIRDS * x), "upper", "0.666667"),
        (2 * x / 3 >= SUM, "upper", "0.666667"),
        (x / 3 + x / 3 <= 2 * x / 3, "upper", "0.666667"),
        (2 * x / 3 <= THIRDS * x, "upper", "0.666667"),
        (abs(THIRDS * x) <= THIRDS * x, "upper", "0.666667"),
    ],
)
def test_a_tight_bound_is_rounded_on_the_side_where_it_is_written(claim, side, decimal):
    constant = reported(given=[natural(x)], claim=claim, constant=THIRDS, rate=x)
    assert (constant["side"], constant["decimal"]) == (side, decimal)


def test_no_decimal_is_given_where_either_side_could_be_the_bound():
    report = conjecture("both", given=[natural(x)], claim=x * THIRDS <= 2 * x / 3, constant=THIRDS, rate=x).check()
    assert report.constant is None
    assert "which way to round" in report.message


@pytest.mark.parametrize(
    "first", [THIRDS * x <= y, y >= 2 * x / 3, Eq(y, THIRDS * x), THIRDS * x - 1 <= y, -y <= 1 - THIRDS * x]
)
def test_no_decimal_is_given_for_a_constant_that_bounds_both_ways(first):
    claim = first & (y / 2 <= THIRDS * x)
    report = conjecture("both", given=[x >= 1, Eq(3 * y, 2 * x)], claim=claim, constant=THIRDS, rate=x).check()
    assert report.constant is None
    assert "a bound of its own" in report.message


@pytest.mark.parametrize(
    ("first", "constant", "decimal"),
    [
        (y / 3 <= THIRDS * x, THIRDS, "0.666667"),
        (x / 3 <= y, THIRDS, "0.666667"),
        (x >= THIRDS, THIRDS, "0.666667"),
        (x / 2 <= y, Fraction(1, 2), "0.5"),
    ],
)
def test_a_conjunction_keeps_a_decimal_that_is_safe_throughout(first, constant, decimal):
    claim = first & (y / 2 <= constant * x)
    assert reported(given=[x >= 1, Eq(3 * y, 2 * x)], claim=claim, constant=constant, rate=x)["decimal"] == decimal


def test_the_place_of_a_hard_parameter_is_no_use_of_the_constant():
    constant = Constant(as_term(THIRDS), as_term(1), "lower", "0.666666")
    assert not used_both_ways(Exists(y, (abs(y) <= THIRDS) & (y * y + 1 >= THIRDS)), constant)
    assert used_both_ways(Exists(y, (y <= THIRDS) & (y >= THIRDS)), constant)
