"""Fano's inequality: among N ≥ 2 hypotheses, any test has mean error at least 1 − (mean KL(P_v, Q) + log 2)/log N.

Q is any law that dominates all the P_v. Bound each term of KL by a tangent plane: the one of slope N/2
where the test names v, and of slope ½ elsewhere. At each point the test names at most one hypothesis,
so the slopes have a mean of at most 1.
"""

from fractions import Fraction

from symlb import *
from symlb.proofs.divergences.log_sum import kl_tangent
from symlb.theory.sums import sum_at_one_place, term_at_most_sum

INDEX = Sort("Index")
half = Fraction(1, 2)
c, n, p, q = reals("c n p q")
A, V = space("A"), alphabet("V", INDEX)
x, v = element("x", A), element("v", V)
P, (Q,) = function("P", INDEX, LETTER, REAL), laws("Q", on=A)
test, chance = function("test", LETTER, INDEX), function("chance", LETTER, INDEX, REAL)
P_v, N = Law(A, P(v)), size(V)
setting = [N >= 2, distribution(Q), ForAll(v, V, distribution(P_v) & dominated(P_v, Q) & finite(KL(P_v, Q)))]
least_error = 1 - (Mean(v, V, KL(P_v, Q)) + log(2)) / log(N)


def plane(p: Term, q: Term, named: Term | int, N: Term) -> Term:
    return p * named * log(N) + p * (1 - log(2)) - q * (N * named + 1) / 2


@lemma(
    given=[p >= 0, q >= 0, Implies(Eq(q, 0), Eq(p, 0)), between(0, c, 1), n > 0],
    claim=kl(p, q) >= plane(p, q, c, n),
)
def fano_term(proof: Proof) -> None:
    """Fano's inequality at one point: mix the tangent planes of slope n/2 and ½, with weights c and 1 − c."""
    proof.have(Eq(log(n / 2), log(n) - log(2)))
    proof.have(Eq(log(half), -log(2)))
    proof.calc(kl(p, q)).ge(p * log(n / 2) + p - n / 2 * q, by=kl_tangent).ge(plane(p, q, 1, n))
    proof.calc(kl(p, q)).ge(p * log(half) + p - half * q, by=kl_tangent).ge(plane(p, q, 0, n))


@lemma(
    given=[*setting, ForAll(x, A, ForAll(v, V, chance(x, v) >= 0) & (Sum(v, V, chance(x, v)) <= 1))],
    claim=Mean(v, V, P_v.expect(x, 1 - chance(x, v))) >= least_error,
)
def fano_randomised(proof: Proof) -> None:
    """Fano's inequality for a test that sees x and names v with probability chance(x, v)."""
    named = chance(x, v)
    right, by_luck = P_v.expect(x, named), Q.expect(x, named)
    with proof.each(v, V):
        proof.have(ForAll(x, A, named <= 1), by=term_at_most_sum(A=V, f=chance(x), a=v))
        each_kl = (
            proof.calc(KL(P_v, Q))
            .ge(Integral(x, A, plane(P(v, x), Q(x), named, N)), by=[KL, fano_term])
            .eq(right * log(N) - log(2) + (1 - N * by_luck) / 2)
        )
    proof.calc(Sum(v, V, by_luck)).eq(Q.expect(x, Sum(v, V, named))).le(1)
    (
        proof.calc(Sum(v, V, KL(P_v, Q)))
        .ge(Sum(v, V, right * log(N) - log(2) + (1 - N * by_luck) / 2), by=each_kl)
        .ge(Sum(v, V, right) * log(N) - N * log(2))
    )
    proof.sum_over(v, V, Eq(P_v.expect(x, 1 - named), 1 - right))
    proof.calc(Mean(v, V, P_v.expect(x, 1 - named))).eq(1 - Mean(v, V, right)).ge(least_error)


@lemma(given=[distinct(V), *setting], claim=Mean(v, V, P_v.expect(x, indicator(Ne(test(x), v)))) >= least_error)
def fano(proof: Proof) -> None:
    named = indicator(Eq(v, test(x)))
    with proof.each(x, A):
        proof.have(Sum(v, V, named) <= 1, by=sum_at_one_place(A=V, a=test(x), f=Lambda(v, 1)))
    (
        proof.calc(Mean(v, V, P_v.expect(x, indicator(Ne(test(x), v)))))
        .eq(Mean(v, V, P_v.expect(x, 1 - named)))
        .ge(least_error, by=fano_randomised(V=V, P=P, Q=Q, chance=Lambda([x, v], named)))
    )
