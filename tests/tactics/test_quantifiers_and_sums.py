"""Steps that a reader takes without a word: De Morgan's laws, strict comparisons of sums, and swapping sums."""

import pytest

from symlb import *

A, B = alphabet("A"), alphabet("B")
x, y, z = variables("x y z", LETTER)
(P,) = laws("P", on=A)
f, g, G = function("f", LETTER, REAL), function("g", LETTER, REAL), function("G", LETTER, LETTER, REAL)
some_positive, none_positive = Exists(x, A, f(x) > 0), ForAll(x, A, f(x) <= 0)
square = Sum(z, B, G(x, y) * G(x, z))

TRUE = {
    "none, so all fail": ([~some_positive], none_positive),
    "all fail, so none": ([none_positive], ~some_positive),
    "not all, so some": ([~none_positive], some_positive),
    "none, so not this one": ([~some_positive, In(y, A)], f(y) <= 0),
    "a positive mean": ([distribution(P)], P.expect(x, exp(f(x))) > 0),
    "a smaller mean": ([distribution(P), ForAll(x, A, f(x) < g(x))], P.expect(x, f(x)) < P.expect(x, g(x))),
    "a smaller sum": ([size(A) > 0, ForAll(x, A, f(x) < g(x))], Sum(x, A, f(x)) < Sum(x, A, g(x))),
    "a law has a letter": ([distribution(P)], size(A) > 0),
    "a swap around a square": ([], Eq(Sum(x, A, Sum(y, B, square)), Sum(y, B, Sum(x, A, square)))),
    "a swap on one list": ([], Eq(Sum(x, A, Sum(y, A, G(x, y))), Sum(y, A, Sum(x, A, G(x, y))))),
}
FALSE = {
    "not all, so all fail": ([~none_positive], ForAll(x, A, f(x) > 0)),
    "a smaller sum over no letters": ([ForAll(x, A, f(x) < g(x))], Sum(x, A, f(x)) < Sum(x, A, g(x))),
    "a positive mean of squares": ([distribution(P)], P.expect(x, f(x) ** 2) > 0),
}


@pytest.mark.parametrize("name", TRUE)
def test_it_is_found_unasked(name):
    given, claim = TRUE[name]
    assert conjecture("step", given=given, claim=claim).derivation.error is None


@pytest.mark.parametrize("name", FALSE)
def test_its_false_neighbour_is_refuted(name):
    given, claim = FALSE[name]
    assert conjecture("step", given=given, claim=claim).check().verdict is Verdict.REFUTED
