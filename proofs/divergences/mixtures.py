"""TV obeys the triangle inequality, and TV and KL are convex in the pair of laws.

For KL, the tangent plane at the mixtures' own ratio lies below the terms of both pairs.
"""

from symlb import *
from symlb.proofs.divergences.log_sum import kl_tangent

a, b, c, d, t = reals("a b c d t")
A = space("A")
x = element("x", A)
P, Q, R, S = laws("P Q R S", on=A)


def mixed(one: Term, other: Term) -> Term:
    return t * one + (1 - t) * other


PR, QS = Law(A, Lambda(x, mixed(P(x), R(x)))), Law(A, Lambda(x, mixed(Q(x), S(x))))
setting = [between(0, t, 1), *[distribution(one) for one in (P, Q, R, S)]]


@lemma(given=[distribution(one) for one in (P, Q, R)], claim=TV(P, R) <= TV(P, Q) + TV(Q, R))
def tv_triangle(proof: Proof) -> None:
    """TV obeys the triangle inequality."""


@lemma(given=setting, claim=TV(PR, QS) <= mixed(TV(P, Q), TV(R, S)))
def tv_convex(proof: Proof) -> None:
    """The TV between two mixtures with the same weights is at most the mixture of the TVs."""
    proof.sum_over(x, A, abs(PR(x) - QS(x)) <= mixed(abs(P(x) - Q(x)), abs(R(x) - S(x))))


def are_masses(p: Term, q: Term) -> Term:
    return And(p >= 0, q >= 0, Implies(Eq(q, 0), Eq(p, 0)))


@lemma(
    given=[between(0, t, 1), are_masses(a, b), are_masses(c, d)],
    claim=are_masses(mixed(a, c), mixed(b, d)) & (kl(mixed(a, c), mixed(b, d)) <= mixed(kl(a, b), kl(c, d))),
)
def kl_term_convex(proof: Proof) -> None:
    """The term of KL at one point is convex in the two masses."""
    p, q = mixed(a, c), mixed(b, d)
    proof.have(are_masses(p, q))
    with proof.suppose(p > 0):
        planes = [top * log(p / q) + top - p / q * bottom for top, bottom in ((a, b), (c, d))]
        proof.have(t * planes[0] <= t * kl(a, b), by=kl_tangent(p=a, q=b, t=p / q))
        proof.have((1 - t) * planes[1] <= (1 - t) * kl(c, d), by=kl_tangent(p=c, q=d, t=p / q))
        proof.calc(kl(p, q)).eq(p * log(p / q), by=kl).eq(mixed(*planes)).le(mixed(kl(a, b), kl(c, d)))
    with proof.suppose(Eq(p, 0)):
        proof.have(Eq(t * a, 0) & Eq((1 - t) * c, 0))
        proof.have(Eq(kl(p, q), 0) & Eq(t * kl(a, b), 0) & Eq((1 - t) * kl(c, d), 0), by=kl)


@lemma(
    given=[*setting, dominated(P, Q), dominated(R, S), finite(KL(P, Q)), finite(KL(R, S))],
    claim=dominated(PR, QS) & AtMost(KL(PR, QS), mixed(KL(P, Q), KL(R, S))),
)
def kl_convex(proof: Proof) -> None:
    """The KL between two mixtures with the same weights is at most the mixture of the KLs."""
    own, above = kl(PR(x), QS(x)), mixed(kl(P(x), Q(x)), kl(R(x), S(x)))
    with proof.each(x, A):
        proof.use(kl_term_convex(a=P(x), b=Q(x), c=R(x), d=S(x)))
        proof.have(own >= PR(x) - QS(x), by=kl_tangent(p=PR(x), q=QS(x), t=1))
    proof.use(integrable_if_smaller(f=Lambda(x, own), g=Lambda(x, abs(above) + abs(PR(x) - QS(x)))))
    proof.sum_over(x, A, own <= above)
    proof.have(KL(PR, QS) <= mixed(KL(P, Q), KL(R, S)), by=KL)
