"""Jensen's inequality: the mean of a random point of a convex set lies in it, and R(E X) ≤ E R(X) for a convex R.

The points are vectors, of any dimension. One more letter moves the weighted mean along a segment towards its
point, so induction on the alphabet carries convexity from two points to all. On an infinite space there is
no such induction, and the inequality comes from a tangent plane at the mean.
"""

from symlb import *
from symlb.theory.sums import greatest_term, nonempty_support

A, rest = alphabet("A"), alphabet("rest")
d, j, t = reals("d j t")
a, x, y = variables("a x y", LETTER)
(P,) = laws("P", on=A)
Theta, R, X = variable("Theta", REGION), variable("R", OBJECTIVE), function("X", LETTER, VECTOR)
centre, mean = variable("centre", VECTOR), Lambda(j, P.expect(x, X(x, j)))


def weight(letters: Term) -> Term:
    return Sum(x, letters, P(x))


def admissible(letters: Term) -> Term:
    return ForAll(x, letters, (P(x) >= 0) & In(X(x), Theta))


def balances(point: Term, letters: Term) -> Term:
    """The point of Θ is a weighted mean for these letters, and R there is at most the weighted mean of R."""
    return And(
        In(point, Theta),
        ForAll(j, Eq(weight(letters) * point(j), Sum(x, letters, P(x) * X(x, j)))),
        weight(letters) * R(point) <= Sum(x, letters, P(x) * R(X(x))),
    )


def balanced(letters: Term) -> Term:
    return Exists(centre, balances(centre, letters))


@lemma(
    given=[convex_set(Theta), convex(Theta, R), distribution(P), ForAll(x, A, In(X(x), Theta))],
    claim=And(In(mean, Theta), R(mean) <= P.expect(x, R(X(x)))),
)
def jensen(proof: Proof) -> None:
    on_segment, below_chord = proof.have(convex_set(Theta)), proof.have(convex(Theta, R))
    proof.use(nonempty_support(A=A, f=P.mass))
    proof.obtain(a, In(a, A) & ForAll(x, A, P(x) <= P(a)), by=greatest_term(A=A, f=P.mass))
    proof.witness(balanced(empty(LETTER)), X(a))
    longer = cons(y, rest)
    with (
        proof.list_induction(y, rest, Implies(admissible(rest), balanced(rest))) as for_any_weights,
        proof.suppose(admissible(longer)),
    ):
        proof.have(admissible(rest) & (P(y) >= 0) & In(X(y), Theta) & (weight(rest) >= 0))
        share = between(0, t, 1) & Eq(t * weight(longer), P(y))
        proof.witness(Exists(t, share), If(P(y) > 0, P(y) / weight(longer), 0))
        proof.obtain(t, share)
        proof.obtain(centre, balances(centre, rest))
        mix = Lambda(j, t * X(y, j) + (1 - t) * centre(j))
        proof.use(on_segment(X(y), centre, t))
        proof.use(below_chord(X(y), centre, t))
        proof.witness(balanced(longer), mix)
    proof.use(for_any_weights(A))
    proof.obtain(centre, balances(centre, A))
    proof.have(Eq(mean, centre))
    proof.have(proof.claim)


anywhere, g = Law(space("A"), P.mass), variable("g", VECTOR)
expected = Lambda(j, anywhere.expect(x, X(x, j)))


@lemma(
    given=[
        natural(d),
        distribution(anywhere),
        ForAll(x, anywhere.alphabet, In(X(x), Theta)),
        ForAll(j, indices(d), finite(expected(j)) & Eq(centre(j), expected(j))),
        subgradient(d, Theta, R, centre, g),
    ],
    claim=AtLeast(anywhere.expect(x, R(X(x))), R(centre)),
)
def jensen_by_tangent(proof: Proof) -> None:
    """On any space, E R(X) ≥ R(E X) if R has a subgradient at E X: the tangent plane there has the mean R(E X)."""
    rise = Sum(j, indices(d), g(j) * (X(x, j) - centre(j)))
    with proof.each(x, anywhere.alphabet):
        proof.have(R(X(x)) >= R(centre) + rise, by=subgradient)
    with proof.each(j, indices(d)):
        proof.have(Eq(anywhere.expect(x, g(j) * (X(x, j) - centre(j))), 0))
    proof.calc(anywhere.expect(x, rise)).eq(Sum(j, indices(d), anywhere.expect(x, g(j) * (X(x, j) - centre(j))))).eq(0)
    proof.sum_over(x, anywhere.alphabet, P(x) * R(X(x)) >= P(x) * R(centre) + P(x) * rise)
