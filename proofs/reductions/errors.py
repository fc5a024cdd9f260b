"""What an information of I means for the mean error α of a test between two laws, which is at least (1 − TV)/2."""

from symlb import *
from symlb.analysis.elementary import exp_negative
from symlb.logic.rules import instance

alpha, I = reals("alpha I")  # noqa: E741
setting = [I >= 0, alpha > 0, 2 * alpha <= 1]
exponential, by_chi2 = (1 - sqrt(1 - exp(-I))) / 2, (1 - sqrt(exp(I) - 1) / 2) / 2


@lemma(given=[I >= 0], claim=exponential >= exp(-I) / 4)
def exponential_error(proof: Proof) -> None:
    """A TV of at most √(1 − exp(−I)) leaves a mean error of at least exp(−I)/4."""


@lemma(given=setting, claim=Implies(exponential <= alpha, I >= log(1 / (4 * alpha * (1 - alpha)))))
def exponential_information(proof: Proof) -> None:
    """If the TV is at most √(1 − exp(−I)), a mean error of α needs I ≥ log(1/(4α(1 − α)))."""
    with proof.suppose(exponential <= alpha):
        proof.have(exp(-I) <= 4 * alpha * (1 - alpha))
        proof.have(Eq(exp(-I), 1 / exp(I)), by=instance(exp_negative(), I))
        proof.have(1 / (4 * alpha * (1 - alpha)) <= exp(I))
        proof.calc(log(1 / (4 * alpha * (1 - alpha)))).le(log(exp(I))).eq(I)


@lemma(given=setting, claim=Implies((1 - (1 - exp(-I))) / 2 <= alpha, I >= log(1 / (2 * alpha))))
def overlap_information(proof: Proof) -> None:
    """If the TV is at most 1 − exp(−I), a mean error of α needs I ≥ log(1/(2α))."""
    with proof.suppose((1 - (1 - exp(-I))) / 2 <= alpha):
        proof.have(Eq(exp(-I), 1 / exp(I)), by=instance(exp_negative(), I))
        proof.have(1 / (2 * alpha) <= exp(I))
        proof.calc(log(1 / (2 * alpha))).le(log(exp(I))).eq(I)


@lemma(given=setting, claim=Implies(by_chi2 <= alpha, I >= log(1 + 4 * (1 - 2 * alpha) ** 2)))
def chi2_information(proof: Proof) -> None:
    """If the TV is at most ½·√(exp(I) − 1), a mean error of α needs I ≥ log(1 + 4·(1 − 2α)²)."""
    with proof.suppose(by_chi2 <= alpha):
        proof.have(1 + 4 * (1 - 2 * alpha) ** 2 <= exp(I))
        proof.calc(log(1 + 4 * (1 - 2 * alpha) ** 2)).le(log(exp(I))).eq(I)
