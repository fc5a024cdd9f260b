"""The vectors whose first d coordinates come from a list."""

from symlb.kernel.sorts import BOOL, REAL
from symlb.kernel.terms import Term
from symlb.language.lists import ForAll, In, Sum, alphabet, combine, indices, lattice, listing, size, update
from symlb.language.notation import VECTOR, Eq, Implies, Lambda, function, natural, reals, variables
from symlb.tactics.background import Role
from symlb.tactics.proof import Proof
from symlb.theory.table import by_recursion, fact

d, j, m, n, s, u = reals("d j m n s u")
U, (v, w, point) = alphabet("U", REAL), variables("v w point", VECTOR)
f, g, holds = function("f", VECTOR, REAL), function("g", VECTOR, REAL), function("holds", VECTOR, BOOL)

widened = combine(lattice(U, n), U, Lambda([v, s], update(v, n, s)))
by_recursion("lattice_zero", Role.REWRITE, claim=Eq(lattice(U, 0), listing(Lambda(j, 0))))
by_recursion(
    "lattice_successor", Role.TRIGGER, given=[natural(n)], claim=Eq(lattice(U, n + 1), widened), smaller=lattice(U, n)
)


@fact(
    Role.BACKWARD,
    given=[natural(n), ForAll(w, lattice(U, n), ForAll(s, U, holds(update(w, n, s))))],
    claim=ForAll(v, lattice(U, n + 1), holds(v)),
)
def all_wider_points(proof: Proof) -> None:
    proof.have(ForAll(v, widened, holds(v)))


@fact(Role.FORWARD, given=[natural(d), In(point, lattice(U, d))], claim=ForAll(j, indices(d), In(point(j), U)))
def coordinates_are_listed(proof: Proof) -> None:
    with (
        proof.induction(m, ForAll(v, lattice(U, m), ForAll(j, indices(m), In(v(j), U)))) as listed,
        proof.each(w, lattice(U, m)),
        proof.each(s, U),
        proof.each(j, indices(m + 1)),
    ):
        with proof.suppose(Eq(j, m)):
            proof.have(In(update(w, m, s, j), U), by=Eq(update(w, m, s, j), s))
        with proof.suppose(In(j, indices(m))):
            proof.use(listed(w, j))
            proof.have(In(update(w, m, s, j), U), by=Eq(update(w, m, s, j), w(j)))
        proof.have(In(update(w, m, s, j), U))
    proof.use(listed(d, point))


@fact(Role.TRIGGER, given=[natural(d), size(U) > 0], claim=size(lattice(U, d)) > 0)
def lattice_is_inhabited(proof: Proof) -> None:
    with proof.induction(m, size(lattice(U, m)) > 0):
        pass


def redrawn(function: Term, dimension: Term) -> Term:
    """Drawing coordinate j afresh keeps the sum, but for the number of draws."""
    points = lattice(U, dimension)
    return Eq(Sum(v, points, Sum(u, U, function(update(v, j, u)))), size(U) * Sum(v, points, function(v)))


@fact(given=[natural(d), In(j, indices(d))], claim=redrawn(f, d))
def sum_redrawn(proof: Proof) -> None:
    with proof.induction(m, ForAll(g, Implies(In(j, indices(m)), redrawn(g, m)))) as invariant, proof.each(g):
        points, line = lattice(U, m), Lambda(w, Sum(s, U, g(update(w, m, s))))
        twice = Sum(w, points, Sum(s, U, Sum(u, U, g(update(update(w, m, s), j, u)))))
        with proof.suppose(Eq(j, m)):
            later = proof.have(ForAll([w, s, u], Eq(update(update(w, m, s), j, u), update(w, m, u))))
            proof.calc(twice).eq(Sum(w, points, Sum(s, U, line(w))), by=later).eq(size(U) * Sum(w, points, line(w)))
        with proof.suppose(In(j, indices(m))):
            commute = proof.have(ForAll([w, s, u], Eq(update(update(w, m, s), j, u), update(update(w, j, u), m, s))))
            (
                proof.calc(twice)
                .eq(Sum(w, points, Sum(s, U, Sum(u, U, g(update(update(w, j, u), m, s))))), by=commute)
                .eq(Sum(w, points, Sum(u, U, line(update(w, j, u)))))
                .eq(size(U) * Sum(w, points, line(w)), by=invariant(line))
            )
        proof.have(Implies(In(j, indices(m + 1)), redrawn(g, m + 1)))
    proof.use(invariant(d, f))
