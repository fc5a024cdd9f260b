"""The routes from a divergence between single draws to the TV between samples of n draws.

In each, the divergence of one draw is at most κ, and I bounds the information in the whole sample.
"""

from symlb import *
from symlb.analysis.elementary import exp_negative, exp_sum
from symlb.logic.rules import instance
from symlb.proofs.divergences.bretagnolle_huber import bretagnolle_huber
from symlb.proofs.divergences.chi_squared import chi2_tensorization, tv_below_chi2
from symlb.proofs.divergences.hellinger import hellinger_tensorization, tv_below_hellinger
from symlb.proofs.divergences.overlap import tv_as_overlap, tv_tensorization
from symlb.proofs.divergences.pinsker import pinsker
from symlb.proofs.divergences.tensorization import kl_tensorization
from symlb.proofs.inequalities.bernoulli import bernoulli_inequality

m, n, r, kappa, I = reals("m n r kappa I")  # noqa: E741
A = alphabet("A")
x = element("x", A)
P, Q = laws("P Q", on=A)
two_laws = [distribution(P), distribution(Q)]
sample = [natural(n), *two_laws]
apart, rho = TV(P**n, Q**n), affinity(P, Q)


@lemma(given=[], claim=Eq(TV(P, Q), TV(Q, P)))
def tv_symmetric(proof: Proof) -> None:
    """TV is symmetric, so a route may take its divergence in either direction."""


@lemma(given=[distribution(P)], claim=And(KL(P, P) <= 0, chi2(P, P) <= 0, TV(P, P) <= 0, H2(P, P) <= 0))
def no_divergence_from_itself(proof: Proof) -> None:
    """Each divergence between a law and itself vanishes."""
    proof.sum_over(x, A, Eq(kl(P(x), P(x)), 0), by=kl)
    proof.sum_over(x, A, Eq(sqrt(P(x) * P(x)), P(x)))


@lemma(given=[*sample, dominated(P, Q), KL(P, Q) <= kappa, n * kappa <= I], claim=KL(P**n, Q**n) <= I)
def sample_kl(proof: Proof) -> None:
    """The KL between samples of n draws is at most n·κ."""
    proof.use(kl_tensorization(K=n))


@lemma(given=[*two_laws, dominated(P, Q), I >= 0, KL(P, Q) <= I], claim=TV(P, Q) <= sqrt(I / 2))
def pinsker_route(proof: Proof) -> None:
    """If KL is at most I, then TV is at most √(I/2)."""
    proof.use(pinsker)


@lemma(given=[*two_laws, dominated(P, Q), I >= 0, KL(P, Q) <= I], claim=TV(P, Q) <= sqrt(1 - exp(-I)))
def bretagnolle_huber_route(proof: Proof) -> None:
    """If KL is at most I, then TV is at most √(1 − exp(−I))."""
    proof.calc(TV(P, Q) ** 2).le(1 - exp(-KL(P, Q)), by=bretagnolle_huber).le(1 - exp(-I))


@lemma(given=[natural(n), r >= 0], claim=r**n <= exp(n * (r - 1)))
def power_below_exp(proof: Proof) -> None:
    """rⁿ ≤ exp(n·(r − 1)), since r ≤ exp(r − 1)."""
    proof.have(r <= exp(r - 1))
    with proof.induction(m, between(0, r**m, exp(m * (r - 1)))):
        proof.calc(r ** (m + 1)).eq(r**m * r).le(exp(m * (r - 1)) * exp(r - 1)).eq(
            exp(m * (r - 1) + (r - 1)), by=instance(exp_sum(), m * (r - 1), r - 1)
        )


@lemma(given=sample, claim=apart**2 <= 1 - (rho**2) ** n)
def sample_affinity(proof: Proof) -> None:
    """The squared TV between samples of n draws is at most 1 − ρ²ⁿ."""
    with proof.each(r), proof.induction(m, Eq((r**m) ** 2, (r**2) ** m)) as squares:
        pass
    proof.use(hellinger_tensorization(K=n))
    proof.use(squares(rho, n))
    proof.use(tv_below_hellinger(P=P**n, Q=Q**n))


@lemma(given=[*sample, H2(P, Q) <= kappa, kappa <= 1, I >= 0, n * (kappa * (2 - kappa)) <= I], claim=apart <= sqrt(I))
def hellinger_route(proof: Proof) -> None:
    """If n·(1 − ρ²) is at most I, the TV between samples is at most √I, by Bernoulli's inequality."""
    proof.have(1 - rho**2 <= kappa * (2 - kappa))
    (
        proof.calc(apart**2)
        .le(1 - (rho**2) ** n, by=sample_affinity)
        .eq(1 - (1 + (rho**2 - 1)) ** n)
        .le(n * (1 - rho**2), by=bernoulli_inequality(x=rho**2 - 1))
        .le(I)
    )


@lemma(
    given=[*sample, H2(P, Q) <= kappa, kappa < 1, I >= 0, n * (1 / (1 - kappa) ** 2 - 1) <= I],
    claim=apart <= sqrt(1 - exp(-I)),
)
def bhattacharyya_route(proof: Proof) -> None:
    """If n·(1/ρ² − 1) is at most I, then ρ²ⁿ ≥ exp(−I), and the TV between samples is at most √(1 − exp(−I))."""
    with proof.each(r), proof.suppose(r > 0), proof.induction(m, Eq(r**m * (1 / r) ** m, 1)) as inverses:
        pass
    proof.have((rho**2 > 0) & (1 / rho**2 <= 1 / (1 - kappa) ** 2))
    proof.calc((1 / rho**2) ** n).le(exp(n * (1 / rho**2 - 1)), by=power_below_exp(r=1 / rho**2)).le(exp(I))
    proof.use(inverses(rho**2, n))
    proof.have(Eq(exp(-I), 1 / exp(I)), by=instance(exp_negative(), I))
    proof.calc(apart**2).le(1 - (rho**2) ** n, by=sample_affinity).le(1 - exp(-I))


@lemma(given=[*sample, TV(P, Q) <= kappa, n * kappa <= I], claim=apart <= I)
def tv_route(proof: Proof) -> None:
    """The TV between samples of n draws is at most n times that between single draws."""
    proof.use(tv_as_overlap)
    proof.sum_over(x, A, Min(P(x), Q(x)) >= 0)
    (
        proof.calc(1 - apart)
        .ge((1 - TV(P, Q)) ** n, by=tv_tensorization)
        .eq((1 + -TV(P, Q)) ** n)
        .ge(1 - n * TV(P, Q), by=bernoulli_inequality(x=-TV(P, Q)))
    )


@lemma(
    given=[*sample, dominated(P, Q), chi2(P, Q) <= kappa, I >= 0, n * kappa <= I], claim=apart <= sqrt(exp(I) - 1) / 2
)
def chi2_route(proof: Proof) -> None:
    """If n·χ² is at most I, the TV between samples is at most ½·√(exp(I) − 1)."""
    proof.have(chi2(P, Q) >= 0)
    (
        proof.calc(4 * apart**2)
        .le(chi2(P**n, Q**n), by=tv_below_chi2)
        .eq((1 + chi2(P, Q)) ** n - 1, by=chi2_tensorization)
        .le(exp(n * (1 + chi2(P, Q) - 1)) - 1, by=power_below_exp(r=1 + chi2(P, Q)))
        .le(exp(I) - 1)
    )
