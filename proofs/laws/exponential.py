"""The exponential law, with the rate a.

Right of 0 each integrand is a polynomial times an exponential, which has an antiderivative of the same kind.
"""

from symlb import *

a, b, x = reals("a b x")
P, Q = Exponential(a), Exponential(b)


@lemma(given=[a > 0], claim=distribution(P))
def exponential_is_distribution(proof: Proof) -> None:
    """The exponential density has mass 1."""
    proof.have(proof.claim)


@lemma(given=[a > 0], claim=Equals(P.expect(x, x), 1 / a))
def exponential_expectation(proof: Proof) -> None:
    """The mean of the exponential law."""
    proof.have(proof.claim)


@lemma(given=[a > 0], claim=Equals(P.expect(x, (x - 1 / a) ** 2), 1 / a**2))
def exponential_variance(proof: Proof) -> None:
    """The variance of the exponential law."""
    proof.have(proof.claim)


@lemma(given=[a > 0, b > 0], claim=dominated(P, Q) & Equals(KL(P, Q), log(a / b) + b / a - 1))
def exponential_kl(proof: Proof) -> None:
    """KL between two exponential laws."""
    proof.have(proof.claim)


@lemma(given=[a > 0, b > 0], claim=Equals(affinity(P, Q), 2 * sqrt(a * b) / (a + b)))
def exponential_affinity(proof: Proof) -> None:
    """The affinity of two exponential laws."""
    proof.have(proof.claim)


@lemma(given=[a > 0, b > 0, b < 2 * a], claim=dominated(P, Q) & Equals(chi2(P, Q), (a - b) ** 2 / (b * (2 * a - b))))
def exponential_chi2(proof: Proof) -> None:
    """χ² between two exponential laws, which is finite if the second rate is less than twice the first."""
    proof.have(proof.claim)
