"""Bounds on a mean that also show it to be finite. A function between 0 and an integrable one is integrable."""

from symlb import *

A, (b, c, n) = alphabet("A"), reals("b c n")
x, w = element("x", A), alphabet("w")
(P,) = laws("P", on=A)
f, g = function("f", LETTER, REAL), function("g", LETTER, REAL)
U, V = function("U", w.sort, REAL), function("V", w.sort, REAL)


@lemma(
    given=[distribution(P), ForAll(x, A, between(0, f(x), g(x))), AtMost(P.expect(x, g(x)), b)],
    claim=AtMost(P.expect(x, f(x)), b),
)
def mean_below(proof: Proof) -> None:
    """A function between 0 and one with a mean of at most b has a mean of at most b."""
    proof.sum_over(x, A, P(x) * f(x) <= P(x) * g(x))


next_mean = P.expect(x, V(cons(x, w)))


@lemma(
    given=[
        natural(n),
        distribution(P),
        ForAll(w, words(A, n + 1), V(w) >= 0),
        ForAll(w, words(A, n), AtMost(next_mean, U(w) + c)),
        AtMost((P**n).expect(w, U(w)), b),
    ],
    claim=AtMost((P ** (n + 1)).expect(w, V(w)), b + c),
)
def one_more_draw(proof: Proof) -> None:
    """If V is not negative, and its mean given the first n draws is at most U + c, then E V ≤ E U + c."""
    with proof.each(w, words(A, n)):
        proof.have(next_mean >= 0)
    proof.use(mean_below(P=P**n, f=Lambda(w, next_mean), g=Lambda(w, U(w) + c), b=b + c))
