"""One algorithm for a whole class: descent from the projection of the origin, with a constant step.

Θ is convex, its projection Π stands for "Θ is closed", and the noise is any law with a second moment.
"""

from symlb import *
from symlb.proofs.descent.draws import mean_below
from symlb.proofs.descent.iterates import run, sgd_is_algorithm
from symlb.proofs.descent.upper_bounds import from_centre, sgd_constant_step
from symlb.proofs.optimisation.setting import Setting, any_problem, balls, cubes, unknowns

(d, K, M, _), Theta = balls.sizes, balls.region
j, m, outer = reals("j m D_outer")
(g, theta), algorithm = variables("g theta", VECTOR), variable("algorithm", ALGORITHM)
origin, problem, z = Lambda(j, 0), any_problem(space("Z")), variable("z", LETTER)


def on_class(setting: Setting, method: Term, value: Term) -> Term:
    """The method has a risk of at most this value on every problem in the class."""
    return ForAll(unknowns(problem), Implies(*setting.conditions(problem), problem.risk_at_most(method, K, value)))


def attained(setting: Setting, value: Term) -> Term:
    """Some algorithm does."""
    return Exists(algorithm, setting.stays_inside(algorithm) & on_class(setting, algorithm, value))


def tuned(radius: Term) -> Term:
    """The algorithm for a region within this distance of the origin."""
    return from_centre(origin, radius).averaging(K + 1)


def prove_attained(proof: Proof, setting: Setting, radius: Term, value: Term, sharp: Lemma) -> None:
    """From `sgd_on_ball` or `sgd_on_cube`, once its bound is known to be at most the value."""
    steady = from_centre(origin, radius)
    proof.have(In(steady.start, Theta), by=projection)
    proof.use(sgd_is_algorithm(theta_1=steady.start, alpha=steady.step, K=K + 1))
    with proof.each(unknowns(problem)), proof.suppose(*setting.conditions(problem)):
        proof.have(problem.risk_at_most(tuned(radius), K, value), by=sharp())
    proof.witness(attained(setting, value), tuned(radius))


sizes = [*run.projects, natural(K), M > 0, outer > 0]


@bound(
    given=[*sizes, balls.lies_in(balls.ball(outer)), *balls.conditions(problem)],
    claim=problem.risk_at_most(tuned(outer), K, M * outer / sqrt(K + 1)),
    constant=1,
    rate=M * outer / sqrt(K + 1),
    hints={K: [2, 1, 3]},
)
def sgd_on_ball(proof: Proof) -> None:
    """If Θ lies in the ball of radius D_outer and E‖g‖₂² ≤ M², descent has a risk of at most M·D_outer/√(K + 1)."""
    with proof.each(theta, Theta):
        proof.calc(squared_distance(d, theta, origin)).eq(squared_norm(d, theta)).le(outer**2)
    proof.use(sgd_constant_step(r=outer, c=origin))


@lemma(given=[natural(d)], claim=squared_norm(d, g) <= norm1(d, g) ** 2)
def squared_norm_below_norm1(proof: Proof) -> None:
    """The Euclidean norm is at most the ℓ₁ norm."""
    with proof.induction(m, (squared_norm(m, g) <= norm1(m, g) ** 2) & (norm1(m, g) >= 0)):
        proof.have(Eq(norm1(m + 1, g), norm1(m, g) + abs(g(m))), by=norm1)
        proof.have(Eq(squared_norm(m + 1, g), squared_norm(m, g) + g(m) ** 2), by=squared_norm)


corner = outer * sqrt(d)


@bound(
    given=[*sizes, d >= 1, cubes.lies_in(cubes.cube(outer)), *cubes.conditions(problem)],
    claim=problem.risk_at_most(tuned(corner), K, M * outer * sqrt(d / (K + 1))),
    constant=1,
    rate=M * outer * sqrt(d / (K + 1)),
    hints={K: [2, 1, 3]},
)
def sgd_on_cube(proof: Proof) -> None:
    """If Θ lies in the cube of half-width D_outer and E‖g‖₁² ≤ M², descent has a risk of at most
    M·D_outer·√(d/(K + 1)).
    """
    proof.have(Eq(corner * M / sqrt(K + 1), M * outer * sqrt(d / (K + 1))))
    with proof.each(theta, Theta):
        (
            proof.calc(squared_distance(d, theta, origin))
            .le(Sum(j, indices(d), outer**2), by=squared_distance)
            .eq(corner**2)
        )
        small, large = (Lambda(z, one.squared_size(d, problem.oracle(theta, z))) for one in (balls, cubes))
        proof.use(mean_below(P=problem.noise, f=small, g=large, b=M**2), by=squared_norm_below_norm1)
    proof.use(sgd_constant_step(r=corner, c=origin))
