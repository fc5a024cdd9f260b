"""`best` says only what it has shown, with significant digits at any scale."""

import pytest

from symlb.errors import InputError
from symlb.queries import beyond
from symlb.queries.api import best

AMPLE = 120


@pytest.mark.parametrize(
    ("claim", "given", "integers", "answer"),
    [
        ("log((1 + x)/(1 - x)) <= c*x", ["0 <= x <= 1/2"], [], ("least", "2.197225", "2.197224", "2*log(3)")),
        ("x*(1 - x) <= c", [], [], ("least", "0.25", "0.2499999", "1/4")),
        ("x*(1 - x) < c", [], [], ("least", "0.2500001", "0.25", None)),
        ("exp(x) <= 1 + x + x^2", ["x <= c"], [], ("greatest", "1.793282", "1.793283", None)),
        ("2*exp(-c/50) <= 1/20", [], ["c"], ("least", "185", "184", "185")),
        ("(c - 5)*(c - 7)*(c - 1/3) <= 0", [], [], ("greatest", "7", "7.000001", "7")),
        ("(c - 123)^2 <= 1/100", [], [], ("greatest", "123.1", "123.1001", "1231/10")),
        ("sqrt(c - x) >= 0", ["0 <= x <= 2"], [], ("least", "2", "1.999999", "2")),
        ("x^2 >= 4", ["c <= x <= c + 1/100", "c > 0"], [], ("least", "2", "1.999999", "2")),
        ("exp(-x) <= c", ["x >= 100"], [], ("least", "3.720076e-44", "3.720075e-44", "exp(-100)")),
        ("c <= exp(-x)", ["0 <= x <= 1000"], [], ("greatest", "5.075958e-435", "5.075959e-435", "exp(-1000)")),
        ("exp(x) <= c", ["x <= 100"], [], ("least", "2.688118e+43", "2.688117e+43", "exp(100)")),
        ("c <= exp(-x)", ["x >= 0"], [], ("greatest", "0", "1e-30", "0")),
        ("c*exp(-c/200) <= 2", ["c >= 1"], ["c"], ("from", "1295", "1294", "1295")),
        ("2^c >= c^2", ["c >= 0"], ["c"], ("from", "4", "3", "4")),
    ],
)
def test_best(claim, given, integers, answer):
    found = best(claim, "c", given, integers, timeout=AMPLE)
    assert found
    assert (found.side, found.proved, found.refuted, found.exact) == answer


def test_best_without_a_threshold_is_unknown():
    found = best("x <= c", "c", timeout=AMPLE)
    assert (found.verdict, found.proved) == ("unknown", None)


def test_best_needs_its_parameter():
    with pytest.raises(InputError, match="not a variable"):
        best("x <= 1", "c")


@pytest.mark.parametrize(
    ("claim", "given", "holds", "fails"),
    [
        ("x*(1 - x) <= c", [], "c >= 0.25", "c <= 0.2499999"),
        ("x^2 <= 4", ["0 <= x <= c"], "c <= 2", "c >= 2.000001"),
        ("x^2 + c*x + 1 >= 0", [], None, "c >= 2.000001"),
        ("c^2 >= 4", [], "c >= 2", None),
    ],
)
def test_a_whole_side_is_reported_only_if_it_is_proved(claim, given, holds, fails):
    answer = best(claim, "c", given, timeout=AMPLE).to_json()
    assert (answer["verdict"], answer["holds"], answer["fails"]) == ("proved", holds, fails)


def test_a_value_from_which_the_claim_holds_is_not_called_the_least():
    said = repr(best("n*exp(-n/200) <= 2", "n", "n >= 1", "n", timeout=AMPLE))
    assert "holds for every n ≥ 1295" in said
    assert "also holds at n = 1" in said
    assert "least" not in said


def test_two_neighbours_alone_are_no_best_value(monkeypatch):
    for side in "holds", "fails":
        monkeypatch.setattr(beyond.Parametric, side, lambda *_: beyond.Side())
    found = best("x*(1 - x) <= c", "c", timeout=AMPLE)
    assert (found.verdict, found.side, found.proved) == ("unknown", None, "0.25")


def test_a_number_too_small_for_digits_is_not_taken_for_zero():
    found = best("c <= exp(-x)", "c", "0 <= x <= 10000", timeout=AMPLE)
    assert (found.verdict, found.exact) == ("unknown", None)
