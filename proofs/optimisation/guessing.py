"""Guessing a vertex of the cube, from answers that each point out one wrong sign.

A query θ is answered from the first j at which v_j·θ_j is greatest, and from the sign v_j. On any face of the cube,
one coordinate can make that product greatest, and the answer is then the same on a whole half of the face. So an
answer multiplies the greatest load on a face by at most 1/t, and one that is blank with probability 1 − p by at most
1 − p + p/t. To name v is to make each v_j·θ_j negative, and with no answer that has a load of at most 1.
"""

from typing import NamedTuple

from symlb import *
from symlb.proofs.optimisation.argmax import argmax, first_maximum, maximum_stays
from symlb.proofs.optimisation.faces import (
    Face,
    face,
    freedom,
    load,
    load_by_halves,
    on_every_face,
    on_face,
    whole,
    whole_cube,
)

d, i, j, n, p, s, t, z, B, K = reals("d i j n p s t z B K")
a, m, b, k, v, x, theta = variables("a m b k v x theta", VECTOR)
F = function("F", REAL, REAL, VECTOR, REAL)
sizes = [natural(d), d >= 1, t > 0]


class Hidden(NamedTuple):
    """A vertex of the cube in this dimension, as queries meet it."""

    dimension: Term
    vertex: Term

    def products(self, point: Term) -> Term:
        return Lambda(i, self.vertex(i) * point(i))

    def lead(self, point: Term) -> Term:
        """The first coordinate at which v_j·θ_j is greatest."""
        return argmax(self.products(point), self.dimension)

    def height(self, point: Term) -> Term:
        """The greatest v_j·θ_j."""
        return self.products(point)(self.lead(point))

    def is_named(self, point: Term) -> Term:
        """1 if each v_j·θ_j is negative, and otherwise 0."""
        return indicator(self.height(point) < 0)

    def oracle(self, reply: Term) -> Term:
        """On the draw 1 it answers `reply(θ, j, v_j)` for the leading j, and on any other 0."""
        lead = self.lead(theta)
        return Lambda([theta, z, i], If(Eq(z, 1), reply(theta, lead, self.vertex(lead), i), 0))


hidden = Hidden(d, v)
names = Lambda([theta, v], hidden.is_named(theta))


@lemma(given=sizes, claim=on_every_face(face.load(names(theta)) <= 1))
def load_of_a_guess(proof: Proof) -> None:
    """A point names no vertex on one half of any face, so naming has a load of at most 1."""
    other = Face(b, k)
    with proof.each([b, k], cube(d)), proof.each(j, indices(d)), proof.suppose(~other.is_free(j), b(j) * theta(j) >= 0):
        with proof.each(v, cube(d)):
            met = Hidden(d, other.point(v))
            proof.use(first_maximum(x=met.products(theta)))
            proof.calc(met.height(theta)).ge(met.vertex(j) * theta(j)).ge(0, by=on_face)
        proof.have(other.mean(names(theta)) <= 0)
        missed = proof.have(other.load(names(theta)) <= 0, by=load)
    cut = argmax(m, d)
    with proof.each([a, m], cube(d)):
        proof.use(first_maximum(x=m))
        with proof.suppose(face.is_free(cut)):
            proof.have(face.is_settled(names(theta), 1, cut), by=[missed(*half, cut) for half in face.halves(cut)])
        with proof.suppose(~face.is_free(cut)):
            proof.have(Eq(freedom(d, m), 0), by=freedom)
            proof.have(face.mean(names(theta)) <= 1)
            proof.have(face.load(names(theta)) <= 1, by=load)
    proof.use(load_by_halves(f=names(theta), B=1, cut=Lambda([a, m], cut)))


informed = Lambda(v, F(hidden.lead(theta), v(hidden.lead(theta)), v))
reach = definition("reach", [theta, a, m, i], If(face.is_free(i), abs(theta(i)), a(i) * theta(i)))
top = argmax(x, d)


@lemma(
    given=[
        *sizes,
        ForAll(i, indices(d), reach(theta, *face, i) <= x(i)),
        ~face.is_free(top) & Eq(a(top) * theta(top), x(top)),
    ],
    claim=Eq(face.load(informed), face.load(F(top, a(top)))),
)
def answer_on_a_face(proof: Proof) -> None:
    """If the products v_j·θ_j on a face are at most x, and meet it at its first maximum, they all lead there."""
    vertex = face.point(v)
    with proof.each(v, cube(d)):
        with proof.each(i, indices(d)):
            proof.calc(vertex(i) * theta(i)).le(reach(theta, *face, i), by=[on_face, reach]).le(x(i))
        proof.have(Eq(vertex(top), a(top)), by=on_face)
        proof.use(maximum_stays(y=Hidden(d, vertex).products(theta)))
        proof.have(Eq(vertex(Hidden(d, vertex).lead(theta)), a(top)))
        same = proof.have(Eq(informed(vertex), F(top, a(top), vertex)))
    proof.have(Eq(face.mean(informed), face.mean(F(top, a(top)))), by=same)
    proof.have(proof.claim, by=load)


after_any_answer = ForAll(j, indices(d), ForAll(s, SIGNS, on_every_face(face.load(F(j, s)) <= B)))


@lemma(given=[*sizes, t <= 1, B >= 0, after_any_answer], claim=on_every_face(face.load(informed) <= B / t))
def load_of_an_answer(proof: Proof) -> None:
    """To choose among functions with loads of at most B, by the leading coordinate and its sign, gives at most B/t."""
    chosen, most = proof.have(after_any_answer), reach(theta, *face)
    cut = argmax(most, d)
    with proof.each([a, m], cube(d)):
        proof.have(In(cut, indices(d)), by=first_maximum)
        cases = [(face, ~face.is_free(cut))]
        cases += [(half, face.is_free(cut) & (half.corner(cut) * theta(cut) >= 0)) for half in face.halves(cut)]
        for part, case in cases:
            with proof.suppose(case):
                proof.use(answer_on_a_face(a=part.corner, m=part.mask, x=most), by=reach)
                proof.have(part.load(informed) <= B, by=chosen(cut, part.corner(cut), *part))
        proof.have(face.is_settled(informed, B / t, cut))
    proof.use(load_by_halves(f=informed, B=B / t, cut=Lambda([a, m], cut)))


reply = function("reply", VECTOR, REAL, REAL, VECTOR)
algorithm, past, w = variable("algorithm", ALGORITHM), alphabet("past", VECTOR), alphabet("w", REAL)
payoff = function("payoff", past.sort, VECTOR, REAL)
oracle = hidden.oracle(reply)
told, gain = answers(algorithm, oracle, w), 1 - p + p / t


def expected(value: Term, rounds: TermLike) -> Term:
    """For each vertex, the mean of a function of the answers and the vertex."""
    return Lambda(v, (Bernoulli(p) ** rounds).expect(w, value(told, v)))


def loads_at_most(value: Term, bound: Term) -> Term:
    return ForAll(past, on_every_face(face.load(value(past)) <= bound))


query, rates = algorithm(past), [t <= 1, between(0, p, 1)]
earlier = Lambda([past, v], Bernoulli(p).expect(z, payoff(cons(oracle(query, z), past), v)))


@lemma(given=[*sizes, *rates, B >= 0, loads_at_most(payoff, B)], claim=loads_at_most(earlier, B * gain))
def load_of_a_round(proof: Proof) -> None:
    """One query, whose answer is blank with probability 1 − p, multiplies the greatest load by at most 1 − p + p/t."""
    light = proof.have(loads_at_most(payoff, B))
    heard = Lambda([j, s], payoff(cons(reply(query, j, s), past)))
    on_reply, on_blank = Lambda([F, theta], informed)(heard, query), payoff(cons(Lambda(i, 0), past))
    with proof.each(past):
        after_reply = proof.use(load_of_an_answer(F=heard, theta=query), by=light)
        with proof.each([a, m], cube(d)):
            (
                proof.calc(face.load(earlier(past)))
                .eq(p * face.load(on_reply) + (1 - p) * face.load(on_blank), by=load)
                .le(B * gain, by=[after_reply, light])
            )


def carries(value: Term, bound: Term, rounds: TermLike) -> Term:
    return on_every_face(face.load(expected(value, rounds)) <= bound * gain**rounds)


@lemma(given=[*sizes, *rates, natural(K), B >= 0, loads_at_most(payoff, B)], claim=carries(payoff, B, K))
def load_of_a_run(proof: Proof) -> None:
    """K queries multiply the greatest load by at most (1 − p + p/t)^K. The induction takes off the last one."""
    f, C = function("f", past.sort, VECTOR, REAL), real("C")
    light, f_earlier = (C >= 0) & loads_at_most(f, C), Lambda(payoff, earlier)(f)
    with proof.each([f, C]), proof.suppose(light) as start:
        with proof.each([a, m], cube(d)):
            proof.calc(face.load(expected(f, 0))).eq(face.load(f(empty(VECTOR)))).le(C, by=start)
        proof.have(carries(f, C, 0))
    statement = ForAll([f, C], Implies(light, carries(f, C, n)))
    with proof.induction(n, statement) as every, proof.each([f, C]), proof.suppose(light):
        proof.use(load_of_a_round(payoff=f, B=C))
        before = proof.use(every(f_earlier, C * gain))
        with proof.each([a, m], cube(d)):
            (
                proof.calc(face.load(expected(f, n + 1)))
                .eq(face.load(expected(f_earlier, n)))
                .le(C * gain ** (n + 1), by=before)
            )
        proof.have(carries(f, C, n + 1))
    proof.use(every(K, payoff, B))


@lemma(
    given=[*sizes, *rates, natural(K)],
    claim=Mean(v, cube(d), (Bernoulli(p) ** K).expect(w, names(algorithm(told), v))) <= ((1 + t) / 2) ** d * gain**K,
)
def guessing_bound(proof: Proof) -> None:
    """After K answers, each blank with probability 1 − p, any algorithm names a uniform vertex of the cube with
    probability at most ((1 + t)/2)^d·(1 − p + p/t)^K.
    """
    success = Lambda(past, names(query))
    with proof.each(past):
        proof.use(load_of_a_guess(theta=query))
    in_the_end = proof.use(load_of_a_run(payoff=success, B=1))
    proof.use(whole_cube(f=expected(success, K)))
    proof.use(in_the_end(*whole))
