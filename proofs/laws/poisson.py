"""The Poisson law, with the mean a.

Each summand is a polynomial times rⁿ/n!, so the exponential series gives its sum.
"""

from symlb import *

a, b, x = reals("a b x")
P, Q = Poisson(a), Poisson(b)


@lemma(given=[a > 0], claim=distribution(P))
def poisson_is_distribution(proof: Proof) -> None:
    """The Poisson density has mass 1."""
    proof.have(proof.claim)


@lemma(given=[a > 0], claim=Equals(P.expect(x, x), a))
def poisson_expectation(proof: Proof) -> None:
    """The mean of the Poisson law."""
    proof.have(proof.claim)


@lemma(given=[a > 0], claim=Equals(P.expect(x, (x - a) ** 2), a))
def poisson_variance(proof: Proof) -> None:
    """The variance of the Poisson law."""
    proof.have(proof.claim)


@lemma(given=[a > 0, b > 0], claim=dominated(P, Q) & Equals(KL(P, Q), a * log(a / b) - a + b))
def poisson_kl(proof: Proof) -> None:
    """KL between two Poisson laws."""
    proof.have(proof.claim)


@lemma(given=[a > 0, b > 0], claim=Equals(affinity(P, Q), exp(-((sqrt(a) - sqrt(b)) ** 2) / 2)))
def poisson_affinity(proof: Proof) -> None:
    """The affinity of two Poisson laws."""
    proof.have(proof.claim)


@lemma(given=[a > 0, b > 0], claim=dominated(P, Q) & Equals(chi2(P, Q), exp((a - b) ** 2 / b) - 1))
def poisson_chi2(proof: Proof) -> None:
    """χ² between two Poisson laws."""
    proof.have(proof.claim)
