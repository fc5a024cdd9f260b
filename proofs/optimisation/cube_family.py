"""The coin family on the cube: R_v(θ) = (Mδ/d)·‖θ − Dv‖₁ for v in {±1}^d.

A draw is a uniform coordinate j and a toss z with mean v_j·δ. The oracle answers as in one dimension, in
coordinate j alone, so it never uses v and its answers have ℓ₁ norm at most M.
"""

from symlb import *
from symlb.proofs.optimisation.coin_family import answer, coin_slope
from symlb.proofs.optimisation.coins import coin, coin_kl, log_odds
from symlb.proofs.optimisation.separable import (
    Coordinate,
    separable_answer,
    separable_draw,
    separable_in_class,
    separable_neighbours,
)
from symlb.proofs.optimisation.setting import cubes

d, _, M, D = cubes.sizes
a, b, delta, j, s, t, u, z = reals("a b delta j s t u z")
v = variable("v", VECTOR)


def tosses(delta: Term) -> Coordinate:
    loss, slope = delta * M * abs(t - s * D), answer(delta, t, z)
    return Coordinate(SIGNS, Lambda(s, coin(s * delta).mass), Lambda([t, s], loss), Lambda([t, z], slope))


toss = tosses(delta)
draw, neighbour = toss.draw(v), toss.draw(flip(j, v))
family = toss.family(cubes.sure)


@lemma(
    given=[natural(d), delta >= 0, delta < 1, In(v, cube(d)), In(j, indices(d))],
    claim=dominated(draw, neighbour) & Eq(KL(draw, neighbour), delta * log_odds(delta) / d),
)
def cube_coins_kl(proof: Proof) -> None:
    """Neighbours on the cube differ in one coin of d, so one draw has 1/d of the KL between opposite coins."""
    proof.use(toss.apply(separable_draw))
    proof.use(toss.apply(separable_draw, v=flip(j, v)))
    at_j = KL(coin(v(j) * delta), coin(-v(j) * delta))
    proof.have(Eq(at_j, delta * log_odds(delta)), by=coin_kl(v=v(j)))
    with proof.each([a, b]), proof.suppose(a > 0, b > 0):
        proof.have(Eq(kl(a / d, b / d), kl(a, b) / d) & Eq(kl(a, a), 0))
    proof.use(toss.apply(separable_neighbours, F=Lambda([a, b], kl(a, b)), c=0, least=(1 - delta) / 2))
    proof.have(Eq(KL(draw, neighbour), at_j / d), by=KL)


@lemma(
    given=[natural(d), d >= 1, M > 0, D > 0, between(0, delta, 1), cubes.contains(cubes.cube(D))],
    claim=ForAll(v, cube(d), family.member(family.problem) & cubes.bounds(family.problem)),
)
def cube_family_in_class(proof: Proof) -> None:
    with proof.each(s, SIGNS), proof.each([t, u]):
        tangent = toss.loss(t, s) + toss.law(s).expect(z, toss.slope(t, z)) * (u - t)
        proof.have(toss.loss(u, s) >= tangent, by=coin_slope(here=t, there=u, v=s))
    proof.use(toss.apply(separable_in_class))
    with proof.each(v, cube(d)):
        proof.have(cubes.sure.bounds(family.problem), by=toss.apply(separable_answer))
