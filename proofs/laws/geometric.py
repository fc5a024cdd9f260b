"""The geometric law: the number of failures before the first success, which has the chance p.

Each summand is a polynomial times rⁿ, and its partial sums telescope.
"""

from symlb import *

p, q, x = reals("p q x")
P, Q = Geometric(p), Geometric(q)


@lemma(given=[p > 0, p < 1], claim=distribution(P))
def geometric_is_distribution(proof: Proof) -> None:
    """The geometric density has mass 1."""
    proof.have(proof.claim)


@lemma(given=[p > 0, p < 1], claim=Equals(P.expect(x, x), (1 - p) / p))
def geometric_expectation(proof: Proof) -> None:
    """The mean of the geometric law."""
    proof.have(proof.claim)


@lemma(given=[p > 0, p < 1], claim=Equals(P.expect(x, (x - (1 - p) / p) ** 2), (1 - p) / p**2))
def geometric_variance(proof: Proof) -> None:
    """The variance of the geometric law."""
    proof.have(proof.claim)


@lemma(
    given=[p > 0, p < 1, q > 0, q < 1],
    claim=dominated(P, Q) & Equals(KL(P, Q), log(p / q) + (1 - p) / p * log((1 - p) / (1 - q))),
)
def geometric_kl(proof: Proof) -> None:
    """KL between two geometric laws."""
    proof.have(proof.claim)


@lemma(given=[p > 0, p < 1, q > 0, q < 1], claim=Equals(affinity(P, Q), sqrt(p * q) / (1 - sqrt((1 - p) * (1 - q)))))
def geometric_affinity(proof: Proof) -> None:
    """The affinity of two geometric laws."""
    proof.have(proof.claim)


@lemma(
    given=[p > 0, p < 1, q > 0, q < 1, (1 - p) ** 2 < 1 - q],
    claim=dominated(P, Q) & Equals(chi2(P, Q), (p - q) ** 2 / (q * (1 - q - (1 - p) ** 2))),
)
def geometric_chi2(proof: Proof) -> None:
    """χ² between two geometric laws, where it is finite."""
    proof.have(proof.claim)
