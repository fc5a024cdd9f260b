"""Hard families on the cube that treat each coordinate alike.

A draw is a uniform coordinate j and a letter z with law q(v_j). The objective is the mean over j of
loss(θ_j, v_j), which vanishes at θ_j = D·v_j, and the oracle answers slope(θ_j, z) in coordinate j alone.
What holds of one coordinate then carries over to the family, whatever the dimension.
"""

from dataclasses import dataclass

from symlb import *
from symlb.proofs.optimisation.convexity import convex_from_subgradients
from symlb.proofs.optimisation.minimax import HardFamily
from symlb.proofs.optimisation.setting import Setting, cubes
from symlb.proofs.testing.cube_reduction import better_reduction
from symlb.tactics.reasons import Instance
from symlb.theory.counting import sum_at_one_index

d, K, M, D = cubes.sizes
a, b, c, i, j, s, t, u, z, apart, least, tau = reals("a b c i j s t u z apart least tau")
v, theta, other = variables("v theta other", VECTOR)
x, Theta = variable("x", pair(j, z).sort), cubes.region
dimension, contains_cube = [natural(d), d >= 1], cubes.contains(cubes.cube(D))


@dataclass(frozen=True)
class Coordinate:
    """One coordinate of a family: `q(sign, letter)`, `loss(point, sign)` and `slope(point, letter)`."""

    Z: Term
    q: Term
    loss: Term
    slope: Term

    def law(self, sign: Term) -> Law:
        return Law(self.Z, self.q(sign))

    def draw(self, vertex: Term) -> Law:
        return Law(product(indices(d), self.Z), Lambda(x, self.q(vertex(first(x)), second(x)) / d))

    def apply(self, result: Lemma, **others: TermLike) -> Instance:
        """A lemma of this file, at this family."""
        own = {"Z": self.Z, "q": self.q, "loss": self.loss, "slope": self.slope}
        return result(**{name: value for name, value in own.items() if name in result.names}, **others)

    def family(self, setting: Setting) -> HardFamily:
        objective = Lambda(theta, Sum(j, indices(d), self.loss(theta(j), v(j))) / d)
        oracle = Lambda([theta, x, j], If(Eq(first(x), j), self.slope(theta(j), second(x)), 0))
        return HardFamily(setting, v, cube(d), Problem(objective, Lambda(j, v(j) * D), self.draw(v), oracle))


one = Coordinate(alphabet("Z", REAL), *(function(name, REAL, REAL, REAL) for name in ("q", "loss", "slope")))
family, neighbour = one.family(cubes), one.draw(flip(j, v))
problem = family.problem
are_laws = ForAll(s, SIGNS, distribution(one.law(s)))
are_losses = ForAll(s, SIGNS, Eq(one.loss(s * D, s), 0) & ForAll(t, one.loss(t, s) >= 0))
F = function("F", REAL, REAL, REAL)
homogeneous = ForAll([a, b], Implies(a >= least, b >= least, Eq(F(a / d, b / d), F(a, b) / d) & Eq(F(a, a), c * a)))

# The numeric check cannot invent a loss with an unbiased slope, so it is offered a linear one, seen with noise.
example: dict[Term, object] = {
    one.Z: SIGNS,
    one.q: Lambda([s, z], (2 + s * z) / 4),
    one.loss: Lambda([t, s], Max(D - s * t, 0)),
    one.slope: Lambda([t, z], If(abs(t) <= D, -2 * z, If(t > 0, 1 - 2 * z, -1 - 2 * z) / 2)),
}


@lemma(given=[*dimension, are_laws, In(v, cube(d))], claim=distribution(problem.noise))
def separable_draw(proof: Proof) -> None:
    """A uniform coordinate, with a letter from that coordinate's law, is a distribution."""
    with proof.each(i, indices(d)):
        proof.have(distribution(one.law(v(i))))
    proof.calc(Sum(x, problem.noise.alphabet, problem.noise(x))).eq(Sum(i, indices(d), 1 / d)).eq(1)


@lemma(
    given=[
        natural(d),
        are_laws,
        In(v, cube(d)),
        In(j, indices(d)),
        ForAll(s, SIGNS, ForAll(z, one.Z, one.q(s, z) >= least)),
        homogeneous,
    ],
    claim=Eq(
        Sum(x, neighbour.alphabet, F(problem.noise(x), neighbour(x))),
        c + (Sum(z, one.Z, F(one.q(v(j), z), one.q(-v(j), z))) - c) / d,
    ),
    hints={least: 0, F: [Lambda([a, b], abs(a - b) + c * a), Lambda([a, b], c * Min(a, b))]},
)
def separable_neighbours(proof: Proof) -> None:
    """Neighbours on the cube differ in one coordinate of d, so a homogeneous divergence shrinks by that factor."""
    scaling = proof.have(homogeneous)
    at_j = Sum(z, one.Z, F(one.q(v(j), z), one.q(-v(j), z)))
    at_i = Sum(z, one.Z, F(one.q(v(i), z), one.q(flip(j, v, i), z)))
    with proof.each(i, indices(d)):
        proof.have(distribution(one.law(v(i))) & distribution(one.law(flip(j, v, i))))
        with proof.suppose(Eq(i, j)):
            proof.have(Eq(at_i, at_j))
        with proof.suppose(~Eq(i, j)):
            proof.calc(at_i).eq(Sum(z, one.Z, c * one.q(v(i), z)), by=scaling(one.q(v(i), z), one.q(v(i), z))).eq(c)
        proof.have(Eq(at_i, c + If(Eq(i, j), at_j - c, 0)))
    (
        proof.calc(Sum(x, neighbour.alphabet, F(problem.noise(x), neighbour(x))))
        .eq(Sum(i, indices(d), at_i / d))
        .eq(Sum(i, indices(d), c + If(Eq(i, j), at_j - c, 0)) / d)
        .eq(c + (at_j - c) / d, by=sum_at_one_index)
    )


@lemma(
    given=[natural(d), In(x, neighbour.alphabet)],
    claim=Eq(norm1(d, problem.oracle(theta, x)), abs(one.slope(theta(first(x)), second(x)))),
)
def separable_answer(proof: Proof) -> None:
    """An answer in one coordinate has the size of that coordinate."""
    length = abs(one.slope(theta(first(x)), second(x)))
    (
        proof.calc(norm1(d, problem.oracle(theta, x)))
        .eq(Sum(j, indices(d), If(Eq(j, first(x)), length, 0)), by=norm1)
        .eq(length, by=sum_at_one_index)
    )


def mean_slope(point: Term, sign: Term) -> Term:
    return one.law(sign).expect(z, one.slope(point, z))


tangents = ForAll(s, SIGNS, ForAll([t, u], one.loss(u, s) >= one.loss(t, s) + mean_slope(t, s) * (u - t)))
moments = ForAll(s, SIGNS, ForAll(t, one.law(s).expect(z, one.slope(t, z) ** 2) <= M**2))


@lemma(
    given=[*dimension, D > 0, contains_cube, are_laws, are_losses, tangents, moments],
    claim=family.in_class,
    hints={**example, M: 2},
)
def separable_in_class(proof: Proof) -> None:
    """If the mean slope is a subgradient with second moment at most M², the whole family is in the class."""
    mean_answer = Lambda(j, problem.noise.expect(x, problem.oracle(theta, x, j)))
    tangent, moment = proof.have(tangents), proof.have(moments)
    with proof.each(v, cube(d)):
        proof.use(separable_draw)
        proof.have(minimiser(Theta, problem.objective, problem.best))
        with proof.each(theta, Theta):
            with proof.each(j, indices(d)):
                (
                    proof.calc(mean_answer(j))
                    .eq(Sum(i, indices(d), If(Eq(i, j), mean_slope(theta(j), v(i)) / d, 0)))
                    .eq(mean_slope(theta(j), v(j)) / d, by=sum_at_one_index)
                )
            with proof.each(other, Theta):
                rise = (one.loss(other(j), v(j)) - one.loss(theta(j), v(j))) / d
                below = mean_answer(j) * (other(j) - theta(j)) <= rise
                proof.sum_over(j, indices(d), below, by=tangent(v(j), theta(j), other(j)))
            proof.have(subgradient(d, Theta, problem.objective, theta, mean_answer))
            (
                proof.calc(problem.noise.expect(x, norm1(d, problem.oracle(theta, x)) ** 2))
                .eq(problem.noise.expect(x, one.slope(theta(first(x)), second(x)) ** 2), by=separable_answer)
                .eq(Sum(j, indices(d), one.law(v(j)).expect(z, one.slope(theta(j), z) ** 2)) / d)
                .le(Sum(j, indices(d), M**2) / d, by=moment)
                .eq(M**2)
            )
        proof.use(convex_from_subgradients(R=problem.objective, g=Lambda(theta, mean_answer)))
        proof.have(family.member(problem))


@lemma(
    given=[
        *dimension,
        natural(K),
        apart >= 0,
        are_laws,
        are_losses,
        ForAll(t, one.loss(t, 1) + one.loss(t, -1) >= 2 * apart),
        ForAll(v, cube(d), ForAll(j, indices(d), TV(problem.noise**K, neighbour**K) <= tau)),
    ],
    claim=family.mean_gap >= apart * (1 - tau),
    hints={one.loss: example[one.loss], apart: D},
)
def separable_mean_gap(proof: Proof) -> None:
    """If the two losses of a point average at least s, the mean gap is at least s·(1 − TV between neighbours)."""
    sample, w, estimate = problem.noise**K, family.sample, family.estimate
    distance = Mean(v, cube(d), TV(sample, neighbour**K))
    with proof.each(v, cube(d)):
        proof.use(separable_draw)
        proof.have(distribution(sample))
        proof.have(Eq(problem.objective(problem.best), 0))
    with proof.each(j, indices(d)):
        proof.have(distance <= tau)
    parts, gap = Lambda([j, s, w], one.loss(estimate(w, j), s) / d), Lambda([v, w], problem.gap(estimate(w)))
    reduction = better_reduction(A=sample.alphabet, P=Lambda(v, sample.mass), loss=gap, h=parts, s=Lambda(j, apart / d))
    (
        proof.calc(family.mean_gap)
        .ge(Sum(j, indices(d), apart / d * (1 - distance)), by=reduction)
        .ge(Sum(j, indices(d), apart / d * (1 - tau)))
        .eq(apart * (1 - tau))
    )
