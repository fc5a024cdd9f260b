"""χ² bounds both KL and TV: KL ≤ log(1 + χ²) ≤ χ², and 4·TV² ≤ χ².

Each is a bound at one point with a free multiplier t, integrated and taken at the best t.
"""

from symlb import *
from symlb.proofs.divergences.log_sum import kl_tangent

p, q, t = reals("p q t")
A = space("A")
x = element("x", A)
P, Q = laws("P Q", on=A)
setting = [distribution(P), distribution(Q), dominated(P, Q), finite(chi2(P, Q))]


def term(p: Term, q: Term) -> Term:
    """What one point adds to χ²."""
    return If(Eq(p, q), 0, (p - q) ** 2 / q)


@lemma(given=setting, claim=finite(KL(P, Q)) & between(KL(P, Q), log(1 + chi2(P, Q)), chi2(P, Q)))
def kl_below_chi2(proof: Proof) -> None:
    """KL ≤ log(1 + χ²) ≤ χ². Bound log(p/q) by its tangent at t = 1 + χ², and integrate."""
    proof.have(chi2(P, Q) >= 0)
    with proof.each([p, q, t]), proof.suppose(p >= 0, q >= 0, Implies(Eq(q, 0), Eq(p, 0)), t > 0):
        with proof.suppose(p > 0, q > 0):
            proof.calc(log(p / q) - log(t)).eq(log(p / (q * t))).le(p / (q * t) - 1)
        tangent = proof.have(kl(p, q) <= p * log(t) - p + (term(p, q) + 2 * p - q) / t, by=kl)
    with proof.each(x, A):
        proof.use(kl_tangent(p=P(x), q=Q(x), t=1))
        proof.use(tangent(P(x), Q(x), 1))
    proof.have(finite(KL(P, Q)))
    best = 1 + chi2(P, Q)
    (
        proof.calc(KL(P, Q))
        .le(
            Integral(x, A, P(x) * log(best) - P(x) + (term(P(x), Q(x)) + 2 * P(x) - Q(x)) / best),
            by=[KL, tangent(P(x), Q(x), best)],
        )
        .eq(log(best) - 1 + (Integral(x, A, term(P(x), Q(x))) + 1) / best)
        .eq(log(best), by=Eq(Integral(x, A, term(P(x), Q(x))), chi2(P, Q)))
    )
    proof.have(log(best) <= chi2(P, Q))


@lemma(given=setting, claim=4 * TV(P, Q) ** 2 <= chi2(P, Q))
def tv_below_chi2(proof: Proof) -> None:
    """4·TV² ≤ χ². Integrate 2t·|p − q| ≤ (p − q)²/q + t²·q, and take t = 2·TV."""
    with proof.each(t):
        summed = proof.sum_over(x, A, 2 * t * abs(P(x) - Q(x)) <= term(P(x), Q(x)) + t**2 * Q(x))
    proof.have(proof.claim, by=[summed(2 * TV(P, Q)), TV, chi2])
