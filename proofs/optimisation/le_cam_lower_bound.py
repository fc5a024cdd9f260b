"""In one dimension, every algorithm with K ≥ 1 queries has risk at least MD/(4√(6K)) on some convex problem.

The class has Θ ⊇ [−D, D], an unbiased oracle and E g² ≤ M². The two objectives of the coin family are
δMD-separated and their coins have KL at most 3δ², so Le Cam's method gives (δMD/2)·(1 − δ·√(3K/2)).
"""

from symlb import *
from symlb.language.optimisation import risk
from symlb.proofs.optimisation.choice_of_delta import choice_of_delta, two_point_bound
from symlb.proofs.optimisation.coin_family import coin_family, coin_family_in_class
from symlb.proofs.optimisation.coins import coin, coin_kl, log_odds, log_ratio_bound
from symlb.proofs.optimisation.minimax import HardFamily
from symlb.proofs.optimisation.setting import balls, the_line
from symlb.proofs.testing.two_point import le_cam_method

delta, (d, K, M, D) = real("delta"), balls.sizes
sizes = [natural(K), K >= 1, M > 0, D > 0]
best_delta, value, rate = 1 / sqrt(6 * K), M * D / (4 * sqrt(6 * K)), M * D / sqrt(K)


def by_two_coins(proof: Proof, family: HardFamily, estimate: Term, mean: Term) -> None:
    """The argument, for the mean gap of a function of the tosses."""
    plus, minus = coin(delta), coin(-delta)
    divergence = KL(plus, minus)
    proof.calc(divergence).eq(delta * log_odds(delta), by=coin_kl(v=1)).le(3 * delta**2, by=log_ratio_bound)
    gap = Lambda([family.v, family.sample], family.problem.gap(estimate(family.sample)))
    method = le_cam_method(P=plus, Q=minus, gap_0=gap(1), gap_1=gap(-1), s=delta * M * D)
    (
        proof.calc(mean)
        .ge(delta * M * D / 2 * (1 - sqrt(K * divergence / 2)), by=[risk, method])
        .ge(two_point_bound(delta), by=coin_kl(v=1))
        .ge(value, by=choice_of_delta)
    )


family = coin_family(balls, delta)


@bound(
    given=[*sizes, natural(d), d >= 1, Eq(delta, best_delta), family.has_minimisers, family.is_estimator],
    claim=family.defeats_estimator(value),
    constant=sqrt(6) / 24,
    rate=rate,
)
def le_cam_mean_gap(proof: Proof) -> None:
    """Every function of the K tosses has a mean gap of at least MD/(4√(6K)) over the coin family."""
    proof.have((delta > 0) & (2 * delta <= 1))
    by_two_coins(proof, family, family.estimate, family.mean_gap)
    family.prove_worst_case(proof, value, coin_family_in_class())


on_the_line = family.within(the_line)


@bound(
    given=[*sizes, the_line.contains(the_line.slab(D)), the_line.is_algorithm],
    claim=on_the_line.minimax(value),
    constant=sqrt(6) / 24,
    rate=rate,
    checked_on=coin_family(the_line, best_delta).defeats_algorithm(value),
)
def le_cam_lower_bound(proof: Proof) -> None:
    proof.let(delta, best_delta)
    proof.have((delta > 0) & (2 * delta <= 1))
    proof.have(on_the_line.in_class, by=coin_family_in_class(d=1))
    by_two_coins(proof, on_the_line, on_the_line.output, on_the_line.mean_risk)
    proof.use(on_the_line.worst_member(value))
