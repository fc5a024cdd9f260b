"""The first index at which a vector is greatest.

It is found by going through the coordinates in order, and moving on only to one that is strictly greater.
"""

from symlb import *
from symlb.language.lists import iterate
from symlb.logic.recursion import recursion

d, i, j, n = reals("d i j n")
x, y = variables("x y", VECTOR)

argmax = definition("argmax", [x, d], iterate(0, Lambda([i, j], If(x(i) > x(j), i, j)), d))


def leads(index: Term, vector: Term, count: Term) -> Term:
    """No coordinate is greater than this one, and those before it are less."""
    return ForAll(i, indices(count), (vector(i) <= vector(index)) & Implies(i < index, vector(i) < vector(index)))


@lemma(given=[natural(d), d >= 1], claim=In(argmax(x, d), indices(d)) & leads(argmax(x, d), x, d))
def first_maximum(proof: Proof) -> None:
    lead, later = argmax(x, n), argmax(x, n + 1)
    statement = natural(lead) & (Eq(lead, 0) | (lead + 1 <= n)) & leads(lead, x, n)
    proof.have(Eq(argmax(x, 0), 0), by=recursion(argmax(x, 0)))
    with proof.induction(n, statement, base=natural(0)) as every:
        proof.have(Eq(later, If(x(n) > x(lead), n, lead)), by=recursion(later, lead))
        with proof.each(i, indices(n)):
            proof.have(x(i) <= x(lead))
        with proof.suppose(x(n) > x(lead)):
            proof.have(Eq(later, n) & Eq(x(later), x(n)) & natural(later))
        with proof.suppose(x(n) <= x(lead)):
            proof.have(Eq(later, lead) & Eq(x(later), x(lead)) & natural(later))
    proof.use(every(d))


@lemma(
    given=[natural(d), d >= 1, ForAll(i, indices(d), y(i) <= x(i)), Eq(y(argmax(x, d)), x(argmax(x, d)))],
    claim=Eq(argmax(y, d), argmax(x, d)),
)
def maximum_stays(proof: Proof) -> None:
    """Lowering the other coordinates does not move the first maximum."""
    high, low = argmax(x, d), argmax(y, d)
    proof.use(first_maximum)
    proof.use(first_maximum(x=y))
    proof.have((x(low) <= x(high)) & Implies(low < high, x(low) < x(high)))
    proof.have((y(high) <= y(low)) & Implies(high < low, y(high) < y(low)))
    proof.have(y(low) <= x(low))
