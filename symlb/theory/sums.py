"""The laws of finite sums. Each is an induction on the list."""

from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term
from symlb.language.lists import LETTER, Exists, ForAll, Sum, combine, cons, distinct, member, prepend, product, size
from symlb.language.notation import Eq, If, Implies, Lambda, function, natural, pair, real
from symlb.logic.naturals import natural_product, natural_sum
from symlb.logic.rules import unfolded
from symlb.tactics.background import Role
from symlb.tactics.proof import Proof
from symlb.theory.lists import JOINED, OTHER, A, B, a, b, both, done, join, nil, rest, tail, x, y, z
from symlb.theory.lists import g as embed
from symlb.theory.table import by_recursion, evident, fact

c, m, n = real("c"), real("m"), real("n")
f, g, h = function("f", LETTER, REAL), function("g", LETTER, REAL), function("h", JOINED, REAL)
F, on_pairs = function("F", LETTER, OTHER, REAL), function("on_pairs", both.sort, REAL)


@fact(Role.BACKWARD, given=[natural(m), natural(n)], claim=natural(m + n))
def natural_add(proof: Proof) -> None:
    proof.have(proof.claim, by=natural_sum())


@fact(Role.BACKWARD, given=[natural(m), natural(n)], claim=natural(m * n))
def natural_multiply(proof: Proof) -> None:
    proof.have(proof.claim, by=natural_product())


by_recursion("sum_nil", Role.REWRITE, claim=Eq(Sum(x, nil, f(x)), 0))
sum_cons = by_recursion(
    "sum_cons", Role.REWRITE, claim=Eq(Sum(x, cons(a, A), f(x)), f(a) + Sum(x, A, f(x))), smaller=Sum(x, A, f(x))
)
evident("size_nil", Role.REWRITE, claim=Eq(size(nil), 0), by=size)
evident("size_cons", Role.REWRITE, claim=Eq(size(cons(a, A)), 1 + size(A)), by=size)


def by_induction(proof: Proof) -> None:
    """Prove the claim by induction on A, where the search finds the base and the step."""
    with proof.list_induction(y, rest, Lambda(A, proof.claim)(rest)):
        pass


@fact(Role.LAW, claim=Eq(Sum(x, A, c * f(x) + g(x)), c * Sum(x, A, f(x)) + Sum(x, A, g(x))))
def sum_linear(proof: Proof) -> None:
    by_induction(proof)


@fact(Role.LAW, claim=Eq(Sum(x, A, c * f(x)), c * Sum(x, A, f(x))))
def sum_scale(proof: Proof) -> None:
    by_induction(proof)


@fact(Role.LAW, claim=Eq(Sum(x, A, c), c * size(A)))
def sum_constant(proof: Proof) -> None:
    by_induction(proof)


@fact(Role.LAW, claim=Eq(Sum(x, A, Sum(b, B, F(x, b))), Sum(b, B, Sum(x, A, F(x, b)))))
def sum_swap(proof: Proof) -> None:
    by_induction(proof)


@fact(Role.LAW, given=[ForAll(x, A, f(x) <= g(x))], claim=Sum(x, A, f(x)) <= Sum(x, A, g(x)))
def sum_monotone(proof: Proof) -> None:
    statement = Implies(ForAll(x, rest, f(x) <= g(x)), Sum(x, rest, f(x)) <= Sum(x, rest, g(x)))
    with proof.list_induction(y, rest, statement):
        pass


evident(
    "sum_nonnegative",
    Role.LAW,
    given=[ForAll(x, A, f(x) >= 0)],
    claim=Sum(x, A, f(x)) >= 0,
    by=sum_monotone(f=Lambda(x, 0), g=f),
)
evident(
    "sum_equal",
    Role.LAW,
    given=[ForAll(x, A, Eq(f(x), g(x)))],
    claim=Eq(Sum(x, A, f(x)), Sum(x, A, g(x))),
    by=[sum_monotone(f=f, g=g), sum_monotone(f=g, g=f)],
)


weight = function("weight", LETTER, REAL)


def below_where_weighed(letters: Term) -> Term:
    return ForAll(x, letters, (f(x) <= g(x)) & Implies(weight(x) > 0, f(x) < g(x)))


@fact(Role.LAW, given=[below_where_weighed(A), Sum(x, A, weight(x)) > 0], claim=Sum(x, A, f(x)) < Sum(x, A, g(x)))
def sum_strict(proof: Proof) -> None:
    small, large = Sum(x, rest, f(x)), Sum(x, rest, g(x))
    compared = (small <= large) & Implies(Sum(x, rest, weight(x)) > 0, small < large)
    with (
        proof.list_induction(y, rest, Implies(below_where_weighed(rest), compared)) as shorter,
        proof.suppose(below_where_weighed(cons(y, rest))) as longer,
    ):
        proof.use(shorter)
        proof.use(longer(y))
        proof.have(Lambda(rest, compared)(cons(y, rest)))


@fact(Role.TRIGGER, claim=size(A) >= 0)
def size_nonnegative(proof: Proof) -> None:
    by_induction(proof)


@fact(Role.REWRITE, claim=Eq(Sum(z, prepend(B, embed, done), h(z)), Sum(b, B, h(embed(b))) + Sum(z, done, h(z))))
def sum_prepend(proof: Proof) -> None:
    with proof.list_induction(b, tail, Lambda(B, proof.claim)(tail)):
        pass


@fact(Role.REWRITE, claim=Eq(Sum(z, combine(A, B, join), h(z)), Sum(a, A, Sum(b, B, h(join(a, b))))))
def sum_combine(proof: Proof) -> None:
    by_induction(proof)


evident(
    "size_combine",
    Role.REWRITE,
    claim=Eq(size(combine(A, B, join)), size(A) * size(B)),
    by=unfolded(size(combine(A, B, join))),
)
evident(
    "sum_product",
    Role.REWRITE,
    claim=Eq(Sum(both, product(A, B), on_pairs(both)), Sum(a, A, Sum(b, B, on_pairs(pair(a, b))))),
    by=product,
)
evident("size_product", Role.REWRITE, claim=Eq(size(product(A, B)), size(A) * size(B)), by=product)


@fact(given=[ForAll(x, A, f(x) >= 0), member(a, A)], claim=f(a) <= Sum(x, A, f(x)))
def term_at_most_sum(proof: Proof) -> None:
    statement = Implies(ForAll(x, rest, f(x) >= 0), member(a, rest), f(a) <= Sum(x, rest, f(x)))
    with proof.list_induction(y, rest, statement), proof.suppose(ForAll(x, cons(y, rest), f(x) >= 0)):
        proof.have(Sum(x, rest, f(x)) >= 0)
        proof.have(Implies(member(a, rest), f(a) <= Sum(x, rest, f(x))))


size_of_inhabited = evident(
    "size_of_inhabited", given=[member(a, A)], claim=size(A) >= 1, by=term_at_most_sum(f=Lambda(x, 1), a=a, A=A)
)


@fact(given=[~Eq(Sum(x, A, f(x)), 0)], claim=size(A) >= 1)
def nonempty_support(proof: Proof) -> None:
    with proof.list_induction(y, rest, Eq(Sum(x, rest, f(x)), 0) | (size(rest) >= 1)):
        pass


@fact(given=[distinct(A)], claim=Eq(Sum(x, A, If(Eq(x, a), f(x), 0)), If(member(a, A), f(a), 0)))
def sum_at_one_place(proof: Proof) -> None:
    with proof.list_induction(y, rest, Implies(distinct(rest), Lambda(A, proof.claim)(rest))):
        pass


@fact(given=[size(A) > 0], claim=Exists(a, A, ForAll(x, A, f(x) <= f(a))))
def greatest_term(proof: Proof) -> None:
    def attained(letters: Term) -> Term:
        return Exists(a, letters, ForAll(x, letters, f(x) <= f(a)))

    with proof.list_induction(y, rest, Implies(size(rest) > 0, attained(rest))):
        with proof.suppose(size(rest) <= 0):
            proof.have(ForAll(x, ~member(x, rest)), by=size_of_inhabited)
            proof.witness(attained(cons(y, rest)), y)
        with proof.suppose(size(rest) > 0):
            proof.obtain(a, member(a, rest) & ForAll(x, rest, f(x) <= f(a)))
            with proof.suppose(f(y) <= f(a)):
                proof.witness(attained(cons(y, rest)), a)
            with proof.suppose(f(y) > f(a)):
                proof.witness(attained(cons(y, rest)), y)
            proof.have(attained(cons(y, rest)))
