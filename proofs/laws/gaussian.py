"""The Gaussian law, with the mean a and the variance v.

Each integrand is a polynomial times the exponential of a quadratic. Completing the square leaves Gauss's integral.
"""

from symlb import *

a, b, v, w, x = reals("a b v w x")
P, Q, R = Gaussian(a, v), Gaussian(b, v), Gaussian(b, w)


@lemma(given=[v > 0], claim=distribution(P))
def gaussian_is_distribution(proof: Proof) -> None:
    """The Gaussian density has mass 1."""
    proof.have(proof.claim)


@lemma(given=[v > 0], claim=Equals(P.expect(x, x), a))
def gaussian_expectation(proof: Proof) -> None:
    """The mean of the Gaussian law."""
    proof.have(proof.claim)


@lemma(given=[v > 0], claim=Equals(P.expect(x, (x - a) ** 2), v))
def gaussian_variance(proof: Proof) -> None:
    """The variance of the Gaussian law."""
    proof.have(proof.claim)


@lemma(given=[v > 0], claim=dominated(P, Q) & Equals(KL(P, Q), (a - b) ** 2 / (2 * v)))
def gaussian_kl(proof: Proof) -> None:
    """KL between two Gaussians of one variance."""
    proof.have(proof.claim)


@lemma(given=[v > 0], claim=Equals(affinity(P, Q), exp(-((a - b) ** 2) / (8 * v))))
def gaussian_affinity(proof: Proof) -> None:
    """The affinity of two Gaussians of one variance."""
    proof.have(proof.claim)


@lemma(given=[v > 0], claim=dominated(P, Q) & Equals(chi2(P, Q), exp((a - b) ** 2 / v) - 1))
def gaussian_chi2(proof: Proof) -> None:
    """χ² between two Gaussians of one variance."""
    proof.have(proof.claim)


@lemma(given=[v > 0, w > 0], claim=dominated(P, R) & Equals(KL(P, R), (log(w / v) + (v + (a - b) ** 2) / w - 1) / 2))
def gaussian_kl_unequal(proof: Proof) -> None:
    """KL between any two Gaussians."""
    proof.have(proof.claim)


@lemma(
    given=[v > 0, w > 0],
    claim=Equals(affinity(P, R), sqrt(2 * sqrt(v * w) / (v + w)) * exp(-((a - b) ** 2) / (4 * (v + w)))),
)
def gaussian_affinity_unequal(proof: Proof) -> None:
    """The affinity of any two Gaussians."""
    proof.have(proof.claim)


@lemma(
    given=[v > 0, v < 2 * w],
    claim=dominated(P, R) & Equals(chi2(P, R), w / sqrt(v * (2 * w - v)) * exp((a - b) ** 2 / (2 * w - v)) - 1),
)
def gaussian_chi2_unequal(proof: Proof) -> None:
    """χ² between two Gaussians, which is finite if the first variance is less than twice the second."""
    proof.have(proof.claim)


@lemma(given=[v > 0, a <= b], claim=Equals(TV(P, Q), 2 * Phi((b - a) / (2 * sqrt(v))) - 1))
def gaussian_tv(proof: Proof) -> None:
    """TV between two Gaussians of one variance, whose densities cross midway."""
    proof.have(proof.claim)
