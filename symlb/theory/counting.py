"""The list indices(n) of the naturals below n."""

from symlb.kernel.sorts import REAL
from symlb.language.lists import Sum, cons, distinct, empty, indices, member, size
from symlb.language.notation import Eq, If, Lambda, function, natural, reals
from symlb.tactics.background import Role
from symlb.tactics.proof import Proof
from symlb.theory.sums import sum_at_one_place
from symlb.theory.table import by_recursion, evident, fact

i, j, m, n = reals("i j m n")
f = function("f", REAL, REAL)

by_recursion("indices_zero", Role.REWRITE, claim=Eq(indices(0), empty(REAL)))
by_recursion(
    "indices_successor",
    Role.LAW,
    Role.TRIGGER,
    given=[natural(n)],
    claim=Eq(indices(n + 1), cons(n, indices(n))),
    smaller=indices(n),
)


def by_induction(proof: Proof) -> None:
    """Prove the claim by induction on n, where the search finds the base and the step."""
    with proof.induction(m, Lambda(n, proof.claim)(m)):
        pass


@fact(Role.TRIGGER, given=[natural(n)], claim=Eq(size(indices(n)), n))
def size_of_indices(proof: Proof) -> None:
    by_induction(proof)


@fact(given=[natural(n)], claim=Eq(member(j, indices(n)), natural(j) & (j + 1 <= n)))
def member_of_indices(proof: Proof) -> None:
    with proof.induction(m, Lambda(n, proof.claim)(m)):
        with proof.suppose(Eq(j, m)):
            proof.have(natural(j))
        with proof.suppose(natural(j)):
            proof.have(Eq(j, m) | (j + 1 <= m) | (m + 1 <= j))


evident(
    "index_range",
    Role.FORWARD,
    given=[natural(n), member(j, indices(n))],
    claim=natural(j) & (j + 1 <= n),
    by=member_of_indices(),
)
is_index = evident(
    "is_index", Role.BACKWARD, given=[natural(n), natural(j), j < n], claim=member(j, indices(n)), by=member_of_indices
)


@fact(Role.BACKWARD, given=[natural(n)], claim=distinct(indices(n)))
def indices_distinct(proof: Proof) -> None:
    with proof.induction(m, distinct(indices(m))):
        proof.use(member_of_indices(j=m, n=m))


@fact(given=[natural(n), member(j, indices(n))], claim=Eq(Sum(i, indices(n), If(Eq(i, j), f(i), 0)), f(j)))
def sum_at_one_index(proof: Proof) -> None:
    proof.use(sum_at_one_place(A=indices(n), a=j, f=f))
