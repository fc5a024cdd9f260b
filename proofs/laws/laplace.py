"""The Laplace law, with the mean a and the scale s.

The line is cut at the two means, and each piece is an exponential integral.
"""

from symlb import *

a, b, s, x = reals("a b s x")
P, Q = Laplace(a, s), Laplace(b, s)
gap = abs(a - b) / s


@lemma(given=[s > 0], claim=distribution(P))
def laplace_is_distribution(proof: Proof) -> None:
    """The Laplace density has mass 1."""
    proof.have(proof.claim)


@lemma(given=[s > 0], claim=Equals(P.expect(x, x), a))
def laplace_expectation(proof: Proof) -> None:
    """The mean of the Laplace law."""
    proof.have(proof.claim)


@lemma(given=[s > 0], claim=Equals(P.expect(x, (x - a) ** 2), 2 * s**2))
def laplace_variance(proof: Proof) -> None:
    """The variance of the Laplace law."""
    proof.have(proof.claim)


@lemma(given=[s > 0], claim=dominated(P, Q) & Equals(KL(P, Q), exp(-gap) + gap - 1))
def laplace_kl(proof: Proof) -> None:
    """KL between two Laplace laws of one scale."""
    proof.have(proof.claim)


@lemma(given=[s > 0], claim=Equals(affinity(P, Q), (1 + gap / 2) * exp(-gap / 2)))
def laplace_affinity(proof: Proof) -> None:
    """The affinity of two Laplace laws of one scale."""
    proof.have(proof.claim)


@lemma(given=[s > 0], claim=dominated(P, Q) & Equals(chi2(P, Q), (2 * exp(gap) + exp(-2 * gap)) / 3 - 1))
def laplace_chi2(proof: Proof) -> None:
    """χ² between two Laplace laws of one scale."""
    proof.have(proof.claim)
