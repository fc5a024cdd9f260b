"""Slips in the minimax bounds themselves.

Two of them claim more than MD, and an algorithm that always outputs 0 does no worse than that on a cube.
"""

from symlb import *
from symlb.derivation.pitfall import Values, at, refuting
from symlb.language.optimisation import risk, unbiased
from symlb.proofs.descent.draws import mean_along, mean_less_penalty, mean_under_ceiling
from symlb.proofs.optimisation.setting import any_problem, cubes, unknowns
from symlb.proofs.testing.separation import point

d, j, delta, D, K, M = reals("d j delta D K M")
Theta, algorithm = cubes.region, cubes.algorithm
theta, past = variable("theta", VECTOR), alphabet("past", VECTOR)
problem = any_problem(space("Z"))
R, optimum, noise, parts = problem.objective, problem.best, problem.noise, unknowns(problem)
z, always_zero = element("z", noise.alphabet), Lambda(past, point(0))
box, in_class, is_algorithm = Lambda([d, D], cubes.cube(D)), cubes.admits(problem), cubes.is_algorithm
on_box = Lambda(Theta, in_class)(box(d, D))
sizes = [natural(d), d >= 1, natural(K), K >= 1, M > 0, D > 0]


@lemma(given=[natural(d), natural(K), M > 0, D > 0, on_box], claim=problem.risk_at_most(always_zero, K, M * D))
def risk_of_centre(proof: Proof) -> None:
    """On the cube [−D, D]^d with E‖g‖₁² ≤ M², always giving the centre has a risk of at most MD."""
    g = problem.oracle(point(0), z)
    mean_answer, fall = Lambda(j, noise.expect(z, g(j))), Lambda(j, point(0)(j) - optimum(j))
    proof.have(In(point(0), box(d, D)))
    tangent = proof.have(subgradient(d, box(d, D), R, point(0), mean_answer), by=unbiased)
    proof.have(problem.gap(point(0)) <= Sum(j, indices(d), mean_answer(j) * fall(j)), by=tangent(optimum))
    drop, length = Lambda(z, Sum(j, indices(d), g(j) * fall(j))), Lambda(z, norm1(d, g) ** 2)
    with proof.each(z, noise.alphabet):
        proof.calc(drop(z)).le(D * norm1(d, g), by=norm1).le(D / M * length(z) / 2 + M * D / 2)
    proof.use(mean_along(P=noise, X=Lambda(z, g), u=fall), by=unbiased)
    proof.use(mean_less_penalty(A=noise.alphabet, P=noise, f=drop, g=length, a=problem.gap(point(0)), b=M**2, c=D / M))
    penalised, least = Lambda(z, drop(z) - D / M * length(z) / 2), problem.gap(point(0)) - D / M * M**2 / 2
    proof.use(mean_under_ceiling(P=noise, f=penalised, a=least, c=M * D / 2))
    proof.have(problem.gap(point(0)) <= M * D)
    proof.have(proof.claim, by=risk)


def some_problem(bound: Term) -> Term:
    """Some problem in the class gives the algorithm a risk of at least the bound."""
    return Exists(parts, in_class & problem.risk_at_least(algorithm, K, bound))


def refute_with_centre(proof: Proof, witness: Values, bound: Term) -> None:
    """No problem in the class gives the centre a risk that reaches the bound, which is more than MD."""
    statement = at(witness, some_problem(bound))
    with refuting(proof, statement):
        for part in parts:
            statement = statement.args[0](part)
            proof.obtain(part, statement)
        proof.use(risk_of_centre(d=witness[d], K=witness[K], M=witness[M], D=witness[D]))
        proof.have(at(witness, problem.risk(algorithm, K) >= bound), by=risk)
        proof.have(at(witness, bound <= M * D))


contains_cube = cubes.contains(cubes.cube(D))
without_radius = delta * M / 2 * (1 - sqrt(K / 2 * 3 * delta**2))
narrow: Values = {
    d: 1,
    K: 6,
    M: 1,
    D: Fraction(1, 100),
    Theta: box(1, Fraction(1, 100)),
    algorithm: always_zero,
    delta: Fraction(1, 6),
}


@pitfall(
    given=[*sizes, Eq(d, 1), delta > 0, 2 * delta <= 1, contains_cube, is_algorithm],
    tempting=some_problem(without_radius),
    witness=narrow,
    fault=Fault.BROKEN_PROOF,
    repair="le_cam_lower_bound",
    # No sample finds a problem in the class. risk_of_centre is checked on problems that are built for it.
    checked_on=without_radius > M * D,
)
def dropped_radius(proof: Proof) -> None:
    """The two-point bound (δMD/2)·(1 − √(3Kδ²/2)) is false without its factor D.

    With M = 1, D = 1/100, K = 6 and δ = 1/6 it would be 1/24. But on [−D, D] the output 0 has a gap of at most 1/100.
    """
    refute_with_centre(proof, narrow, without_radius)


cube_bound = M * D / 4 * sqrt(d / (6 * K))
few_queries: Values = {d: 600, K: 1, M: 1, D: 1, Theta: box(600, 1), algorithm: always_zero}


@pitfall(
    given=[*sizes, contains_cube, is_algorithm],
    tempting=some_problem(cube_bound),
    witness=few_queries,
    fault=Fault.FALSE_STATEMENT,
    repair="minimax_sandwich_cube",
    checked_on=cube_bound > M * D,
)
def sandwich_for_every_k(proof: Proof) -> None:
    """The lower bound (MD/4)·√(d/(6K)) on a cube is false without a condition such as K ≥ d/3.

    With M = D = 1, d = 600 and K = 1 it would be 5/2. But the output 0 has a gap of at most 1.
    """
    refute_with_centre(proof, few_queries, cube_bound)


@pitfall(
    given=[
        natural(d),
        ForAll(theta, Theta, box(d, D, theta)),
        And(convex_set(Theta), convex(Theta, R), minimiser(Theta, R, optimum), In(theta, Theta)),
    ],
    tempting=squared_distance(d, theta, optimum) <= d * D**2,
    witness={
        d: 1,
        D: 1,
        Theta: Lambda(theta, abs(theta(0)) <= 1),
        R: Lambda(theta, theta(0)),
        optimum: point(-1),
        theta: point(1),
    },
    fault=Fault.BROKEN_PROOF,
    repair="sgd_constant_step",
)
def radius_for_diameter(proof: Proof) -> None:
    """Inside [−D, D]^d, a point need not be within D·√d of the minimiser, so SGD's corollary gives 3 and not 3/2.

    The corollary needs the diameter 2D·√d: θ is least at −1 on [−1, 1], and 1 lies at distance 2. The upper bound
    (3/2)·MD·√(d/K) survives, since a constant step from the centre needs only the radius.
    """
