"""Small laws of integrals that may be infinite, for the steps in which the integrand is too large to search."""

from symlb import *
from symlb.kernel.theorems import assume
from symlb.language.spaces import at_least
from symlb.logic.rules import unfold
from symlb.theory.integrals import (
    at_least_if_integrable,
    at_least_monotone,
    integrable_if_smaller,
    minorant,
)

A = space("A")
x, (b, c) = element("x", A), reals("b c")
f, g, one = (function(name, LETTER, REAL) for name in ("f", "g", "one"))


@lemma(
    given=[Integrable(x, A, g(x)), ForAll(x, A, Eq(f(x), g(x)))],
    claim=Integrable(x, A, f(x)) & Eq(Integral(x, A, f(x)), Integral(x, A, g(x))),
)
def same_integrand(proof: Proof) -> None:
    """Two functions that agree on the space have one integral."""
    proof.use(integrable_if_smaller)


@lemma(given=[at_least(A, f, c), c >= b], claim=at_least(A, f, b))
def at_least_less(proof: Proof) -> None:
    """A lower bound on an integral may be lowered."""
    proof.use(at_least_monotone(g=f))


@lemma(given=[at_least(A, f, b), c > 0], claim=at_least(A, Lambda(x, f(x) / c), b / c))
def at_least_divided(proof: Proof) -> None:
    """A lower bound on an integral may be scaled."""
    proof.obtain(g, minorant(g, f, b), by=unfold(assume(at_least(A, f, b))))
    proof.use(at_least_if_integrable(f=Lambda(x, g(x) / c), b=b / c))
    proof.use(at_least_monotone(g=Lambda(x, g(x) / c), f=Lambda(x, f(x) / c), c=b / c, b=b / c))


signed = ForAll(x, A, (f(x) >= 0) & (g(x) >= 0))


@lemma(
    given=[signed, at_least(A, Lambda(x, f(x) + g(x)), b)], claim=Exists(c, at_least(A, f, c) & at_least(A, g, b - c))
)
def at_least_shared(proof: Proof) -> None:
    """A lower bound on the integral of a sum is shared between its terms, if neither is negative."""
    added = Lambda(x, f(x) + g(x))
    proof.obtain(one, minorant(one, added, b), by=unfold(assume(at_least(A, added, b))))
    mine = Min(one(x), f(x))
    proof.use(integrable_if_smaller(f=Lambda(x, mine), g=one))
    share = Integral(x, A, mine)
    for part, whole, bound in (mine, f, share), (one(x) - mine, g, b - share):
        proof.use(at_least_if_integrable(f=Lambda(x, part), b=bound))
        proof.use(at_least_monotone(g=Lambda(x, part), f=whole, c=bound, b=bound))
    proof.witness(proof.claim, share)
