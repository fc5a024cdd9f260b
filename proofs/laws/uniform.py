"""The uniform law on the interval from a to b.

The line is cut at the ends of the intervals, and each integrand is a polynomial between them.
"""

from symlb import *

a, b, c, d, x = reals("a b c d x")
P, Q = Interval(a, b), Interval(c, d)


@lemma(given=[a < b], claim=distribution(P))
def uniform_is_distribution(proof: Proof) -> None:
    """The uniform density has mass 1."""
    proof.have(proof.claim)


@lemma(given=[a < b], claim=Equals(P.expect(x, x), (a + b) / 2))
def uniform_expectation(proof: Proof) -> None:
    """The mean of the uniform law."""
    proof.have(proof.claim)


@lemma(given=[a < b], claim=Equals(P.expect(x, (x - (a + b) / 2) ** 2), (b - a) ** 2 / 12))
def uniform_variance(proof: Proof) -> None:
    """The variance of the uniform law."""
    proof.have(proof.claim)


@lemma(given=[a < b, c <= a, b <= d], claim=dominated(P, Q) & Equals(KL(P, Q), log((d - c) / (b - a))))
def uniform_kl(proof: Proof) -> None:
    """KL from a uniform law to one on an interval around it. Otherwise it is infinite."""
    proof.have(proof.claim)


@lemma(given=[a < b, c < d], claim=Equals(affinity(P, Q), Max(Min(b, d) - Max(a, c), 0) / sqrt((b - a) * (d - c))))
def uniform_affinity(proof: Proof) -> None:
    """The affinity of two uniform laws, by the length of their overlap."""
    proof.have(proof.claim)


@lemma(given=[a < b, c <= a, b <= d], claim=dominated(P, Q) & Equals(chi2(P, Q), (d - c) / (b - a) - 1))
def uniform_chi2(proof: Proof) -> None:
    """χ² from a uniform law to one on an interval around it. Otherwise it is infinite."""
    proof.have(proof.claim)
