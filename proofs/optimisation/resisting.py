"""With fewer queries than dimensions, an algorithm that does not randomise learns too little, even with no noise.

The max family is played by an adversary. It fixes a sign of the hidden vertex only when it must, and then so that the
answer points it out. So a query costs it one free coordinate at most, and one that is still free after K queries gives
the output a product v_j·θ_j ≥ 0. On the cube and on the ball this meets the upper bound exactly.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from symlb import *
from symlb.language.optimisation import risk
from symlb.proofs.optimisation.argmax import argmax, first_maximum, height, lead, maximum_stays
from symlb.proofs.optimisation.faces import Face, freedom, whole, whole_cube
from symlb.proofs.optimisation.guessing import Hidden, reach
from symlb.proofs.optimisation.max_family import max_family, max_family_floor, max_family_in_class, max_family_radius
from symlb.proofs.optimisation.setting import Setting, balls, cubes
from symlb.tactics.reasons import Reasons
from symlb.theory.counting import sum_at_one_index

(d, K, M, D), algorithm = cubes.sizes, cubes.algorithm
i, k, n = reals("i k n")
a, m, v, theta = variables("a m v theta", VECTOR)
past, w = alphabet("past", VECTOR), alphabet("w", REAL)
face, always = Face(a, m), as_term(1)


def lies_on(vertex: Term, one: Face) -> Term:
    return ForAll(i, indices(k), one.is_free(i) | Eq(vertex(i), one.corner(i)))


cut = argmax(reach(theta, *face), k)  # the coordinate that can give the greatest product on the face
turns = face.is_free(cut) & (a(cut) * theta(cut) < 0)
kept_corner = definition("kept_corner", [k, theta, a, m, i], If(turns & Eq(i, cut), -a(cut), a(i)))
kept_mask = definition("kept_mask", [k, theta, a, m, i], If(Eq(i, cut), -1, m(i)))
left, hidden = Face(kept_corner(k, theta, *face), kept_mask(k, theta, *face)), Hidden(k, v)


@lemma(
    given=[natural(k), k >= 1, In(a, cube(k))],
    claim=In(left.corner, cube(k)) & (freedom(k, left.mask) >= freedom(k, m) - 1),
)
def adversary_moves(proof: Proof) -> None:
    """To answer a query, the adversary gives up one free coordinate at most."""
    proof.have(In(cut, indices(k)), by=first_maximum)
    (
        proof.calc(freedom(k, m))
        .le(Sum(i, indices(k), indicator(left.is_free(i)) + indicator(Eq(i, cut))), by=[freedom, kept_mask])
        .eq(freedom(k, left.mask) + 1, by=[freedom, sum_at_one_index(n=k, j=cut, f=Lambda(i, 1))])
    )
    for case, corner in (turns, flip(cut, a)), (~turns, a):
        with proof.suppose(case):
            proof.have(In(left.corner, cube(k)), by=[kept_corner, In(corner, cube(k)), Eq(left.corner, corner)])


@lemma(
    given=[natural(k), k >= 1, In(v, cube(k)), lies_on(v, left)],
    claim=And(
        lies_on(v, face),
        Eq(hidden.lead(theta), cut) & Eq(v(cut), left.corner(cut)),
        Implies(freedom(k, m) > 0, hidden.height(theta) >= 0),
    ),
    hints={m: Lambda(i, If(Eq(i, 1), -1, 1))},  # a random mask seldom has a free coordinate
)
def adversary_answers(proof: Proof) -> None:
    """All the vertices that the adversary keeps give one answer. While a coordinate was free, none of them is named."""
    most, kept = reach(theta, *face), proof.have(lies_on(v, left))
    proof.have(In(cut, indices(k)), by=first_maximum)
    proof.have(Eq(v(cut), left.corner(cut)), by=[kept(cut), kept_mask])
    proof.have(Eq(v(cut) * theta(cut), most(cut)), by=[reach, kept_corner])
    with proof.each(i, indices(k)):
        proof.have(face.is_free(i) | Eq(v(i), a(i)), by=[kept(i), kept_corner, kept_mask])
        proof.have(v(i) * theta(i) <= most(i), by=reach)
    proof.have(Eq(hidden.lead(theta), cut), by=[lead, maximum_stays(x=most, y=hidden.products(theta), d=k)])
    proof.have(Eq(hidden.height(theta), most(cut)), by=height)
    with proof.suppose(most(cut) < 0):
        with proof.each(i, indices(k)):
            proof.have(most(i) < 0, by=first_maximum(x=most, d=k))
            proof.have(~face.is_free(i), by=reach)
        proof.have(freedom(k, m) <= 0, by=freedom)


problem, query = max_family(cubes, k, always).problem, algorithm(past)
after = Face(*[Lambda(theta, part)(query) for part in left])
payoff, r = function("payoff", past.sort, VECTOR, REAL), real("r")


def expected(value: Term, rounds: TermLike) -> Term:
    """For each vertex, the mean of a function of the answers and the vertex."""
    return Lambda(v, (problem.noise**rounds).expect(w, value(answers(algorithm, problem.oracle, w), v)))


def wins_at(vertex: Term, one: Face, value: Term) -> Term:
    return And(In(vertex, cube(k)), lies_on(vertex, one), value(vertex) >= M * D)


def wins(value: Term, spent: TermLike) -> Term:
    """On each face with more than that many free coordinates, some vertex gives a value of at least MD."""
    return ForAll(a, cube(k), ForAll(m, Implies(freedom(k, m) > spent, Exists(v, wins_at(v, face, value)))))


@contextmanager
def winning(proof: Proof, value: Term, spent: TermLike, vertex: Term = v) -> Iterator[None]:
    """A block that finds the vertex for `wins`, on any face."""
    with proof.each(a, cube(k)), proof.each(m), proof.suppose(freedom(k, m) > spent):
        yield
        proof.witness(Exists(v, wins_at(v, face, value)), vertex)


@lemma(given=[natural(k), natural(K), K < k, M > 0, D > 0], claim=Exists(v, cube(k), cubes.risk(problem) >= M * D))
def resisting_oracle(proof: Proof) -> None:
    """With K < k queries and no blanks, every algorithm has a gap of at least MD on some member of the max family.

    The induction takes off the last query, which costs the adversary one free coordinate.
    """
    proof.have(k >= 1)
    earlier = Lambda([past, v], payoff(cons(problem.oracle(query, 1), past), v))
    answer = Lambda(v, problem.oracle(query, 1))(after.corner)
    in_the_end = ForAll(past, wins(payoff(past), r))

    def after_rounds(rounds: TermLike) -> Term:
        return ForAll([payoff, r], Implies(in_the_end, wins(expected(payoff, rounds), r + rounds)))

    with proof.each([payoff, r]), proof.suppose(in_the_end) as ends, winning(proof, expected(payoff, 0), r + 0):
        proof.obtain(v, wins_at(v, face, payoff(empty(VECTOR))), by=ends(empty(VECTOR), a, m))
    with proof.induction(n, after_rounds(n)) as every, proof.each([payoff, r]), proof.suppose(in_the_end) as ends:
        with proof.each(past), winning(proof, earlier(past), r + 1):
            proof.use(adversary_moves(theta=query))
            proof.obtain(v, wins_at(v, after, payoff(cons(answer, past))), by=ends(cons(answer, past), *after))
            proof.use(adversary_answers(theta=query))
            proof.use(adversary_answers(theta=query, v=after.corner))
            proof.have(Eq(earlier(past, v), payoff(cons(answer, past), v)), by=Eq(problem.oracle(query, 1), answer))
        before = proof.use(every(earlier, r + 1))
        with winning(proof, expected(payoff, n + 1), r + (n + 1)):
            proof.obtain(v, wins_at(v, face, expected(earlier, n)), by=before(a, m))
            proof.have(Eq(expected(payoff, n + 1)(v), expected(earlier, n)(v)))
    gap = Lambda([past, v], problem.gap(query))
    with proof.each(past), winning(proof, gap(past), 0, after.corner):
        proof.use(adversary_moves(theta=query))
        proof.use(adversary_answers(theta=query, v=after.corner))
        proof.use(max_family_floor(v=after.corner))
    proof.have(In(whole.corner, cube(k)), by=whole_cube(d=k, t=1))
    proof.have(Eq(freedom(k, whole.mask), k), by=freedom)
    proof.obtain(v, wins_at(v, whole, expected(gap, K)), by=proof.use(every(K, gap, 0))(*whole))
    proof.witness(proof.claim, v, by=risk)


def by_resisting(proof: Proof, setting: Setting, k: Term, value: Term, inside: Reasons = None) -> None:
    family = max_family(setting, k, always)
    hard = In(v, family.instances) & (setting.risk(family.problem) >= M * setting.D)
    proof.obtain(v, hard, by=resisting_oracle(k=k, D=setting.D))
    proof.have(In(family.problem.best, setting.region), by=inside)
    proof.use(max_family_in_class(k=k, p=always, D=setting.D))
    proof.witness(family.minimax(value), *family.problem.parts)


sizes = [natural(d), natural(K), K < d, M > 0, D > 0]
on_cube = max_family(cubes, d, always)


@bound(
    given=[*sizes, cubes.contains(cubes.cube(D))],
    claim=on_cube.minimax(M * D),
    constant=1,
    rate=M * D,
    checked_on=on_cube.defeats_algorithm(M * D),
)
def resisting_lower_bound(proof: Proof) -> None:
    """With K < d queries on the cube, every algorithm that does not randomise has risk at least MD on some convex
    problem. That is the risk of asking nothing.
    """
    by_resisting(proof, cubes, d, M * D)


on_ball, exact = max_family(replace(balls, D=D / sqrt(K + 1)), K + 1, always), M * D / sqrt(K + 1)


@bound(
    given=[*sizes, balls.contains(balls.ball(D))],
    claim=on_ball.minimax(exact),
    constant=1,
    rate=exact,
    checked_on=on_ball.defeats_algorithm(exact),
)
def resisting_lower_bound_ball(proof: Proof) -> None:
    """With K < d queries on the ball, every algorithm that does not randomise has risk at least MD/√(K + 1) on some
    convex problem. That is the risk of `sgd_on_ball`.
    """
    by_resisting(proof, on_ball.setting, K + 1, exact, max_family_radius(k=K + 1, D=on_ball.setting.D))
