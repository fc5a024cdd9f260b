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

A, V, rest = space("A"), alphabet("V", Sort("Index")), alphabet("rest", Sort("Index"))
x, u, v = element("x", A), element("u", V), element("v", V)
b, c, share = reals("b c share")
f, g, one, other = (function(name, LETTER, REAL) for name in ("f", "g", "one", "other"))
F = function("F", v.sort, LETTER, REAL)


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


@lemma(given=[at_least(A, f, b), at_least(A, g, c)], claim=at_least(A, Lambda(x, f(x) + g(x)), b + c))
def at_least_added(proof: Proof) -> None:
    """Lower bounds on two integrals add up."""
    for name, integrand, bound in (one, f, b), (other, g, c):
        proof.obtain(name, minorant(name, integrand, bound), by=unfold(assume(at_least(A, integrand, bound))))
    both = Lambda(x, one(x) + other(x))
    proof.use(at_least_if_integrable(f=both, b=b + c))
    proof.use(at_least_monotone(g=both, f=Lambda(x, f(x) + g(x)), c=b + c, b=b + c))


@lemma(given=[at_least(A, f, b), c > 0], claim=at_least(A, Lambda(x, f(x) / c), b / c))
def at_least_divided(proof: Proof) -> None:
    """A lower bound on an integral may be scaled."""
    proof.obtain(g, minorant(g, f, b), by=unfold(assume(at_least(A, f, b))))
    proof.use(at_least_if_integrable(f=Lambda(x, g(x) / c), b=b / c))
    proof.use(at_least_monotone(g=Lambda(x, g(x) / c), f=Lambda(x, f(x) / c), c=b / c, b=b / c))


def summed(places: Term) -> Term:
    return at_least(A, Lambda(x, Sum(v, places, F(v, x))), size(places) * b)


@lemma(given=[is_space(A), ForAll(v, V, at_least(A, F(v), b))], claim=summed(V))
def at_least_of_sum(proof: Proof) -> None:
    """One lower bound on each of finitely many integrals adds up."""
    proof.use(at_least_if_integrable(f=Lambda(x, 0), b=0))
    every = Lambda(rest, ForAll(v, rest, at_least(A, F(v), b)))
    with (
        proof.list_induction(u, rest, Implies(every(rest), summed(rest))) as shorter,
        proof.suppose(every(cons(u, rest))),
    ):
        proof.use(shorter)
        proof.use(at_least_added(f=F(u), g=summed(rest).args[1], c=size(rest) * b))
        proof.have(summed(cons(u, rest)))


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
