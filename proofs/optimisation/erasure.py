"""The erasure family: a draw reveals one sign v_j with probability p, and is otherwise blank.

The loss is 0 on a blank and (M/√p)·(D − z·θ_j)₊ on the sign z, so the oracle does not use v and
E‖g‖₁² ≤ M². Neighbours cannot be told apart unless coordinate j is revealed, so every estimator has a mean
gap of at least MD·√p·(1 − p/d)^K. The bounds that follow choose p.
"""

from symlb import *
from symlb.proofs.divergences.overlap import tv_tensorization
from symlb.proofs.optimisation.minimax import HardFamily
from symlb.proofs.optimisation.separable import (
    Coordinate,
    separable_draw,
    separable_in_class,
    separable_mean_gap,
    separable_neighbours,
)
from symlb.proofs.optimisation.setting import Setting, cubes

d, K, M, D = cubes.sizes
a, b, j, p, s, t, z = reals("a b j p s t z")
v = variable("v", VECTOR)


def erasures(p: Term) -> Coordinate:
    """The letter 0 is the blank."""
    mass = If(Eq(z, 0), 1 - p, If(Eq(z, s), p, 0))
    loss, slope = M * sqrt(p) * Max(D - s * t, 0), If(z * t < D, -z * M / sqrt(p), 0)
    return Coordinate(listing(1, -1, 0), Lambda([s, z], mass), Lambda([t, s], loss), Lambda([t, z], slope))


def erasure_family(p: Term, setting: Setting = cubes) -> HardFamily:
    return erasures(p).family(setting)


def bayes_risk(p: Term) -> Term:
    return M * D * sqrt(p) * (1 - p / d) ** K


erasure, family = erasures(p), erasure_family(p)
sizes, contains_cube = [natural(d), d >= 1, M > 0, D > 0, p > 0, p <= 1], cubes.contains(cubes.cube(D))


@lemma(given=[*sizes, contains_cube], claim=family.in_class)
def erasure_family_in_class(proof: Proof) -> None:
    """The erasure family is convex, and its oracle is unbiased with E‖g‖₁² ≤ M²."""
    proof.use(erasure.apply(separable_in_class))


@bound(given=[*sizes, natural(K), contains_cube, family.is_estimator], claim=family.defeats_estimator(bayes_risk(p)))
def erasure_mean_gap(proof: Proof) -> None:
    draw, neighbour = erasure.draw(v), erasure.draw(flip(j, v))
    with proof.each(v, cube(d)):
        proof.use(erasure.apply(separable_draw))
        with proof.each(j, indices(d)):
            distance = erasure.apply(separable_neighbours, F=Lambda([a, b], abs(a - b)), c=0, least=0)
            proof.have(Eq(TV(draw, neighbour), p / d), by=[TV, distance])
            proof.use(erasure.apply(separable_draw, v=flip(j, v)))
            (
                proof.calc(1 - TV(draw**K, neighbour**K))
                .ge((1 - TV(draw, neighbour)) ** K, by=tv_tensorization)
                .eq((1 - p / d) ** K)
            )
    reduction = erasure.apply(separable_mean_gap, apart=M * D * sqrt(p), tau=1 - (1 - p / d) ** K)
    proof.have(family.mean_gap >= bayes_risk(p), by=reduction)
    family.prove_worst_case(proof, bayes_risk(p), erasure_family_in_class())
