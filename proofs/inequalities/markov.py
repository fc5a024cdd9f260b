"""Markov's inequality: a quantity X ≥ 0 reaches t > 0 with probability at most E X/t.

The indicator of X ≥ t is at most X/t at every point.
"""

from symlb import *

A = space("A")
x, t = element("x", A), real("t")
(P,) = laws("P", on=A)
X = function("X", LETTER, REAL)


@lemma(
    given=[distribution(P), ForAll(x, A, X(x) >= 0), t > 0, finite(P.expect(x, X(x)))],
    claim=P.expect(x, indicator(X(x) >= t)) <= P.expect(x, X(x)) / t,
)
def markov(proof: Proof) -> None:
    proof.sum_over(x, A, t * P(x) * indicator(X(x) >= t) <= P(x) * X(x))
