"""Entropy is submodular: H(X, Y, Z) + H(Z) ≤ H(X, Z) + H(Y, Z). All of Shannon's inequalities are sums of this one.

With log v ≤ v − 1, it is enough that the mean of p(x, z)·p(y, z)/(p(x, y, z)·p(z)) is at most 1. Write the two masses
above as sums over outcomes a and b. The outcomes that agree with a on (X, Z) and with b on (Y, Z) lie in one cell of
(X, Y, Z), so their masses add up to at most that of the cell, and there are any only if a and b agree on Z.
"""

from symlb.kernel.sorts import BOOL, REAL
from symlb.kernel.terms import Term
from symlb.kernel.theorems import assume
from symlb.language.information import cell, entropy, separated
from symlb.language.lists import LETTER, ForAll, In, Sum, alphabet
from symlb.language.notation import TRUE, Eq, Implies, Lambda, function, indicator, log, reals, variables
from symlb.tactics.proof import Proof
from symlb.tactics.reasons import Fact
from symlb.theory.sums import sum_swap, term_at_most_sum
from symlb.theory.table import fact

A, p, chosen = alphabet("A"), function("p", LETTER, REAL), function("chosen", LETTER, BOOL)
a, b, x, y, z = variables("a b x y z", LETTER)
r, s, t, u = (function(name, LETTER, LETTER, BOOL) for name in "rstu")
positive, whole = ForAll(x, A, p(x) > 0), Eq(Sum(x, A, p(x)), 1)


def mass(relation: Term, point: Term) -> Term:
    return cell(A, p, relation, point)


def H(relation: Term) -> Term:
    return entropy(A, p, relation)


def reflexive(relation: Term) -> Term:
    return ForAll(x, relation(x, x))


@fact(given=[positive, In(a, A), chosen(a)], claim=Sum(y, A, indicator(chosen(y)) * p(y)) > 0)
def event_has_mass(proof: Proof) -> None:
    proof.use(term_at_most_sum(A=A, a=a, f=Lambda(y, indicator(chosen(y)) * p(y))))
    proof.have(p(a) > 0)


@fact(given=[positive, reflexive(r)], claim=ForAll(x, A, mass(r, x) > 0))
def cell_has_mass(proof: Proof) -> None:
    with proof.each(x, A):
        proof.use(event_has_mass(a=x, chosen=r(x)))
        proof.have(mass(r, x) > 0, by=cell)


@fact(
    given=[positive, ForAll([x, y], Implies(chosen(x), chosen(y), u(x, y)))],
    claim=Sum(x, A, indicator(chosen(x)) * p(x) / mass(u, x)) <= 1,
)
def within_one_cell(proof: Proof) -> None:
    event = Sum(y, A, indicator(chosen(y)) * p(y))
    with proof.each(x, A):
        with proof.suppose(chosen(x)):
            proof.use(event_has_mass(a=x))
            with proof.each(y, A):
                proof.have((p(y) > 0) & Implies(chosen(y), u(x, y)))
                proof.have(indicator(chosen(y)) * p(y) <= indicator(u(x, y)) * p(y))
            proof.have(event <= Sum(y, A, indicator(u(x, y)) * p(y)))
            proof.have(event <= mass(u, x), by=cell)
            proof.have(p(x) / mass(u, x) <= p(x) * (1 / event))
        proof.have(indicator(chosen(x)) * p(x) / mass(u, x) <= indicator(chosen(x)) * p(x) * (1 / event))
    proof.calc(proof.claim.args[0]).le(Sum(x, A, indicator(chosen(x)) * p(x) * (1 / event))).eq(event * (1 / event)).le(
        1
    )


# What holds of the relations of (X, Z), (Y, Z), Z and (X, Y, Z).
fit = [
    ForAll([x, y, a, b], Implies(r(x, a) & s(x, b), r(y, a) & s(y, b), u(x, y))),
    ForAll([x, a, b], Implies(r(x, a) & s(x, b), t(a, b))),
    ForAll([x, a, y], Implies(r(x, a), Eq(indicator(t(x, y)), indicator(t(a, y))))),
]
setting = [positive, whole, *map(reflexive, (r, s, t, u))]


def share(x: Term) -> Term:
    return indicator(r(x, a)) * indicator(s(x, b)) * p(x) * (1 / mass(u, x)) * (1 / mass(t, x))


@fact(
    given=[positive, reflexive(t), *fit, In(a, A)], claim=Sum(x, A, share(x)) <= indicator(t(a, b)) * (1 / mass(t, a))
)
def shares_of_a_pair(proof: Proof) -> None:
    meets, bound = r(x, a) & s(x, b), proof.claim.args[1]
    proof.use(cell_has_mass(r=t))
    proof.have(mass(t, a) > 0)
    proof.have(bound >= 0)
    with proof.each(x, A):
        with proof.suppose(meets):
            proof.use(Fact(assume(fit[1]))(x, a, b))
            with proof.each(y, A):
                proof.use(Fact(assume(fit[2]))(x, a, y))
            proof.have(Eq(mass(t, x), mass(t, a)), by=cell)
        proof.have(Eq(share(x), bound * (indicator(meets) * p(x) / mass(u, x))))
    with proof.each([x, y]), proof.suppose(meets), proof.suppose(r(y, a) & s(y, b)):
        proof.use(Fact(assume(fit[0]))(x, y, a, b))
    proof.use(within_one_cell(chosen=Lambda(x, meets)))
    proof.calc(Sum(x, A, share(x))).eq(Sum(x, A, bound * (indicator(meets) * p(x) / mass(u, x)))).eq(
        bound * Sum(x, A, indicator(meets) * p(x) / mass(u, x))
    ).le(bound)


ratio = mass(r, x) * mass(s, x) * (1 / mass(u, x)) * (1 / mass(t, x))


f, g, weight = (
    function("f", LETTER, LETTER, REAL),
    function("g", LETTER, LETTER, REAL),
    function("weight", LETTER, REAL),
)


@fact(
    claim=Eq(
        Sum(x, A, weight(x) * Sum(a, A, f(x, a)) * Sum(b, A, g(x, b))),
        Sum(a, A, Sum(b, A, Sum(x, A, weight(x) * f(x, a) * g(x, b)))),
    )
)
def sums_multiplied(proof: Proof) -> None:
    term = weight(x) * f(x, a) * g(x, b)
    with proof.each(a):
        inner = proof.use(sum_swap(A=A, B=A, F=Lambda([x, b], term)))
    (
        proof.calc(proof.claim.args[0])
        .eq(Sum(x, A, Sum(a, A, Sum(b, A, term))))
        .eq(Sum(a, A, Sum(x, A, Sum(b, A, term))), by=sum_swap(A=A, B=A, F=Lambda([x, a], Sum(b, A, term))))
        .eq(proof.claim.args[1], by=inner)
    )


@fact(given=[positive, whole, reflexive(t), *fit], claim=Sum(x, A, p(x) * ratio) <= 1)
def mean_ratio(proof: Proof) -> None:
    proof.use(cell_has_mass(r=t))
    scale, one, other = p(x) * (1 / mass(u, x)) * (1 / mass(t, x)), indicator(r(x, a)) * p(a), indicator(s(x, b)) * p(b)
    with proof.each(a, A):
        with proof.each(b, A):
            proof.use(shares_of_a_pair)
            proof.have(p(a) * p(b) > 0)
            proof.have(Sum(x, A, scale * one * other) <= p(a) * (1 / mass(t, a)) * (indicator(t(a, b)) * p(b)))
        (
            proof.calc(Sum(b, A, Sum(x, A, scale * one * other)))
            .le(Sum(b, A, p(a) * (1 / mass(t, a)) * (indicator(t(a, b)) * p(b))))
            .eq(p(a) * (1 / mass(t, a)) * mass(t, a), by=cell)
            .eq(p(a))
        )
    (
        proof.calc(Sum(x, A, p(x) * ratio))
        .eq(Sum(x, A, scale * Sum(a, A, one) * Sum(b, A, other)), by=cell)
        .eq(
            Sum(a, A, Sum(b, A, Sum(x, A, scale * one * other))),
            by=sums_multiplied(weight=Lambda(x, scale), f=Lambda([x, a], one), g=Lambda([x, b], other)),
        )
        .le(Sum(a, A, p(a)))
    )


logs = log(mass(r, x)) + log(mass(s, x)) - log(mass(u, x)) - log(mass(t, x))
m1, m2, m3, m4 = masses = reals("m1 m2 m3 m4")


@fact(
    given=[one > 0 for one in masses],
    claim=Eq(log(m1) + log(m2) - log(m3) - log(m4), log(m1 * m2 * (1 / m3) * (1 / m4))),
)
def four_logs(_: Proof) -> None:
    pass


def gap_is_a_mean(proof: Proof) -> None:
    for relation in r, s, t, u:
        proof.use(cell_has_mass(r=relation))
    with proof.each(x, A):
        proof.use(four_logs(m1=mass(r, x), m2=mass(s, x), m3=mass(u, x), m4=mass(t, x)))
    proof.have(Eq(H(u) + H(t) - H(r) - H(s), Sum(x, A, p(x) * logs)), by=entropy)


@fact(given=[*setting, *fit], claim=H(u) + H(t) <= H(r) + H(s))
def submodularity(proof: Proof) -> None:
    gap_is_a_mean(proof)
    proof.use(mean_ratio)
    with proof.each(x, A):
        proof.have(ratio > 0)
        proof.calc(logs).eq(log(ratio)).le(ratio - 1)
        proof.have(p(x) * logs <= p(x) * ratio - p(x))
    proof.calc(Sum(x, A, p(x) * logs)).le(Sum(x, A, p(x) * ratio - p(x))).le(0)


@fact(given=[*setting, separated(A, p, r, s, t, u)], claim=Eq(H(u) + H(t), H(r) + H(s)))
def no_information(proof: Proof) -> None:
    gap_is_a_mean(proof)
    with proof.each(x, A):
        proof.have(Eq(mass(u, x) * mass(t, x), mass(r, x) * mass(s, x)), by=separated)
        proof.have(Eq(ratio, 1))
        proof.calc(logs).eq(log(ratio)).eq(0)
        proof.have(Eq(p(x) * logs, 0))
    proof.calc(Sum(x, A, p(x) * logs)).eq(Sum(x, A, 0)).eq(0)


@fact(given=[whole], claim=Eq(H(Lambda([x, y], TRUE)), 0))
def entropy_of_nothing(proof: Proof) -> None:
    with proof.each(x):
        proof.have(Eq(mass(Lambda([z, y], TRUE), x), 1), by=cell)
        proof.have(Eq(p(x) * log(mass(Lambda([z, y], TRUE), x)), 0))
    proof.calc(Sum(x, A, p(x) * log(mass(Lambda([z, y], TRUE), x)))).eq(Sum(x, A, 0)).eq(0)
    proof.have(proof.claim, by=entropy)
