"""From samples that are hard to tell apart to a mean risk, by Le Cam's, Assouad's and Fano's methods.

In each, c is the least that two rival losses add up to, and t bounds the TV between the rivals' laws.
"""

from symlb import *
from symlb.language.spaces import all_of
from symlb.proofs.reductions.integrands import at_least_divided, at_least_less, at_least_shared
from symlb.proofs.reductions.samples import tv_symmetric
from symlb.proofs.testing.cube_reduction import better_reduction
from symlb.proofs.testing.fano import fano
from symlb.proofs.testing.le_cam import le_cam_inequality
from symlb.proofs.testing.optimization_to_testing import first_least, optimization_to_testing
from symlb.theory.counting import sum_at_one_index
from symlb.theory.integrals import at_least_monotone

a, b, c, d, i, j, k, s, t, u, I = reals("a b c d i j k s t u I")  # noqa: E741
A, v, theta = space("A"), variable("v", VECTOR), variable("theta", VECTOR)
x = element("x", A)
P, Q = laws("P Q", on=A)
e, f = function("e", LETTER, REAL), function("f", LETTER, REAL)
mean_of_two = (P.expect(x, e(x)) + Q.expect(x, f(x))) / 2


def rivals(one: Term, other: Term, least: TermLike) -> Term:
    """Two losses that are not negative, and cannot both be small."""
    return And(one >= 0, other >= 0, one + other >= least)


@lemma(
    given=[distribution(P), distribution(Q), c >= 0, ForAll(x, A, rivals(e(x), f(x), c)), TV(P, Q) <= t],
    claim=AtLeast(mean_of_two, c / 2 * (1 - t)),
)
def two_point_risk(proof: Proof) -> None:
    """Le Cam's method: the mean risk over two instances is at least (c/2)·(1 − t)."""
    proof.use(le_cam_inequality(e=Lambda(x, e(x) / 2), f=Lambda(x, f(x) / 2), c=c / 2))


@lemma(
    given=[distribution(P), distribution(Q), ForAll(x, A, e(x) >= 0), ForAll(x, A, f(x) >= 0), AtLeast(mean_of_two, b)],
    claim=AtLeast(P.expect(x, e(x)), b) | AtLeast(Q.expect(x, f(x)), b),
)
def worse_of_two(proof: Proof) -> None:
    """A bound on the mean of two risks holds of one of them, even where they may be infinite."""
    one, other, mean = Lambda(x, P(x) * e(x)), Lambda(x, Q(x) * f(x)), AtLeast(mean_of_two, b).args[1]
    half = Fraction(1, 2)
    proof.use(at_least_divided(f=mean, c=half))
    proof.use(at_least_monotone(g=Lambda(x, mean(x) / half), c=b / half, f=Lambda(x, one(x) + other(x)), b=2 * b))
    shared = proof.use(at_least_shared(f=one, g=other, b=2 * b))
    proof.obtain(c, shared.closed_statement.args[0](c))
    for integrand, share in (one, c), (other, 2 * b - c):
        with proof.suppose(share >= b):
            proof.use(at_least_less(f=integrand, c=share))


test, first_loss, second_loss = function("test", LETTER, REAL), *variables("one other", VECTOR)


@lemma(
    given=[distribution(P), distribution(Q), TV(P, Q) <= t],
    claim=(P.expect(x, indicator(Ne(test(x), 0))) + Q.expect(x, indicator(Ne(test(x), 1)))) / 2 >= (1 - t) / 2,
)
def two_point_error(proof: Proof) -> None:
    """A test that should say 0 under P and 1 under Q has a mean error of at least (1 − t)/2."""
    wrong = P(x) * indicator(Ne(test(x), 0)) + Q(x) * indicator(Ne(test(x), 1))
    proof.sum_over(x, A, wrong >= (P(x) + Q(x) - abs(P(x) - Q(x))) / 2)
    proof.have(Eq(Integral(x, A, (P(x) + Q(x) - abs(P(x) - Q(x))) / 2), 1 - TV(P, Q)), by=TV)


@lemma(
    given=[natural(d), ForAll(j, indices(d), rivals(first_loss(j), second_loss(j), c))],
    claim=rivals(Sum(j, indices(d), first_loss(j)), Sum(j, indices(d), second_loss(j)), d * c),
)
def rivals_add_up(proof: Proof) -> None:
    """Losses that are rivals in each of d coordinates add up to rivals."""
    proof.sum_over(j, indices(d), first_loss(j) + second_loss(j) >= c)


on_cube, loss = function("P", VECTOR, LETTER, REAL), function("loss", VECTOR, LETTER, REAL)
h = function("h", REAL, REAL, LETTER, REAL)
P_v, neighbour = Law(A, on_cube(v)), Law(A, on_cube(flip(j, v)))


@lemma(
    given=[
        natural(d),
        In(s, SIGNS),
        ForAll(v, cube(d), distribution(P_v)),
        ForAll(j, indices(d), ForAll(v, cube(d), Implies(Eq(v(j), s), TV(P_v, neighbour) <= t))),
    ],
    claim=ForAll(v, cube(d), ForAll(j, indices(d), TV(P_v, neighbour) <= t)),
)
def cube_edges(proof: Proof) -> None:
    """TV is symmetric, so it is enough to bound it on each edge of the cube in one direction."""
    forwards = proof.have(ForAll(j, indices(d), ForAll(v, cube(d), Implies(Eq(v(j), s), TV(P_v, neighbour) <= t))))
    with proof.each(v, cube(d)), proof.each(j, indices(d)):
        with proof.suppose(Ne(v(j), s)):
            proof.use(forwards(j, flip(j, v)))
            proof.use(tv_symmetric(P=P_v, Q=neighbour))
            proof.have(TV(P_v, neighbour) <= t)
        proof.have(TV(P_v, neighbour) <= t)


@lemma(
    given=[
        natural(d),
        c >= 0,
        is_space(A),
        ForAll(v, cube(d), distribution(P_v)),
        ForAll(j, indices(d), ForAll(x, A, rivals(h(j, 1, x), h(j, -1, x), c))),
        ForAll(v, cube(d), ForAll(x, A, loss(v, x) >= Sum(j, indices(d), h(j, v(j), x)))),
        ForAll(v, cube(d), ForAll(j, indices(d), TV(P_v, neighbour) <= t)),
    ],
    claim=AtLeast(Mean(v, cube(d), P_v.expect(x, loss(v, x))), d * c / 2 * (1 - t)),
)
def cube_risk(proof: Proof) -> None:
    """Assouad's method: the mean risk over the cube is at least (d·c/2)·(1 − t)."""
    distance = Mean(v, cube(d), TV(P_v, neighbour))
    with proof.each(j, indices(d)):
        proof.have(distance <= t)
    proof.use(better_reduction(P=on_cube, s=Lambda(j, c / 2)))
    proof.calc(Sum(j, indices(d), c / 2 * (1 - distance))).ge(Sum(j, indices(d), c / 2 * (1 - t))).eq(
        d * c / 2 * (1 - t)
    )


many = function("P", REAL, LETTER, REAL)
P_i, hypotheses = Law(A, many(i)), indices(k)


def informed_by(P: Law, Q: Law, information: Term) -> Term:
    return all_of(distribution(P), dominated(P, Q), finite(KL(P, Q)), KL(P, Q) <= information)


informed = [
    natural(k),
    k >= 2,
    distribution(Q),
    ForAll(i, hypotheses, informed_by(P_i, Q, I)),
]
least_error = 1 - (I + log(2)) / log(k)


def error(test: Term) -> Term:
    return Mean(i, hypotheses, P_i.expect(x, indicator(Ne(test(x), i))))


@lemma(given=informed, claim=error(test) >= least_error)
def fano_error(proof: Proof) -> None:
    """Fano's method: among k laws within KL I of one law, a test's mean error is at least 1 − (I + log 2)/log k."""
    information = Mean(i, hypotheses, KL(P_i, Q))
    proof.have(information <= I)
    proof.have(Eq(log(size(hypotheses)), log(k)))
    proof.calc(error(test)).ge(1 - (information + log(2)) / log(k), by=fano(V=hypotheses, P=many, Q=Q, test=test)).ge(
        least_error
    )


part, estimate = function("part", REAL, REAL, REAL), function("estimate", LETTER, VECTOR)


def gap(odd: Term, point: Term) -> Term:
    return Sum(j, hypotheses, part(point(j), If(Eq(j, odd), b, a)))


@lemma(
    given=[*informed, c >= 0, ForAll(t, rivals(part(t, a), part(t, b), c))],
    claim=AtLeast(Mean(i, hypotheses, P_i.expect(x, gap(i, estimate(x)))), c * least_error),
    hints={part: Lambda([t, u], abs(t - u)), c: abs(a - b)},
)
def fano_risk(proof: Proof) -> None:
    """Fano's method for a vector that is b at one unknown coordinate and a elsewhere: any two differ in two places."""
    apart = proof.have(ForAll(t, rivals(part(t, a), part(t, b), c)))
    with proof.each(i, hypotheses), proof.each(theta):
        proof.sum_over(j, hypotheses, part(theta(j), If(Eq(j, i), b, a)) >= 0, by=apart(theta(j)))
    everywhere = Lambda(theta, Eq(0, 0))
    with proof.each([u, i], hypotheses), proof.suppose(Ne(u, i)), proof.each(theta):
        both = part(theta(j), If(Eq(j, u), b, a)) + part(theta(j), If(Eq(j, i), b, a))
        proof.sum_over(j, hypotheses, both >= If(Eq(j, u), c, 0) + If(Eq(j, i), c, 0), by=apart(theta(j)))
        once = tuple(sum_at_one_index(n=k, j=place, f=Lambda(j, c)) for place in (u, i))
        proof.have(Max(gap(u, theta), gap(i, theta)) >= c, by=once)
    nearest = Lambda(x, first_least(k, Lambda(u, gap(u, estimate(x)))))
    reduction = optimization_to_testing(N=k, P=many, gap=Lambda([i, theta], gap(i, theta)), s=c, Theta=everywhere)
    proof.use(reduction)
    proof.have(c * error(nearest) >= c * least_error, by=fano_error(P=many, test=nearest, I=I, Q=Q))


@lemma(
    given=[natural(d), ForAll(j, indices(d), ForAll(t, part(t, theta(j)) >= 0))],
    claim=ForAll(x, A, Sum(j, indices(d), part(estimate(x, j), theta(j))) >= 0),
    hints={part: Lambda([t, u], abs(t - u))},
)
def parts_nonnegative(proof: Proof) -> None:
    """A loss that adds up over the coordinates is not negative if no part is."""
