"""Laws on the line and on a few atoms, as laws on both side by side. A point has no length, so neither changes."""

from symlb import *
from symlb.proofs.reductions.integrands import same_integrand

a, c, x, kappa = reals("a c x kappa")
L, rest, f = alphabet("L", REAL), alphabet("rest", REAL), function("f", REAL, REAL)
both, (p, q) = beside(LINE, L), variables("p q", VECTOR)


def only_at(atoms: Term, value: Term) -> Term:
    return If(In(x, atoms), value, 0)


def only_off(atoms: Term, value: Term) -> Term:
    return If(In(x, atoms), 0, value)


def has_integral(space: Term, value: Term, total: TermLike) -> Term:
    return Equals(Integral(x, space, value), total)


@lemma(claim=has_integral(LINE, If(Eq(x, a), c, 0), 0))
def point_has_no_length(proof: Proof) -> None:
    """A function that is 0 except at one point has the integral 0."""
    proof.have(has_integral(LINE, If(between(a, x, a), 1, 0), 0))
    proof.use(same_integrand(A=LINE, f=Lambda(x, If(Eq(x, a), c, 0)), g=Lambda(x, c * If(between(a, x, a), 1, 0))))


@lemma(claim=has_integral(LINE, only_at(L, f(x)), 0))
def atoms_have_no_length(proof: Proof) -> None:
    """The same holds of finitely many points."""
    with proof.list_induction(a, rest, has_integral(LINE, only_at(rest, f(x)), 0)):
        added = If(In(a, rest), 0, f(a))
        proof.use(point_has_no_length(c=added))
        parts = If(Eq(x, a), added, 0) + only_at(rest, f(x))
        proof.use(same_integrand(A=LINE, f=Lambda(x, only_at(cons(a, rest), f(x))), g=Lambda(x, parts)))


@lemma(claim=has_integral(both, only_at(L, f(x)), Sum(x, L, f(x))))
def integral_at_atoms(proof: Proof) -> None:
    """What lives on the atoms is added up."""
    proof.use(atoms_have_no_length)
    proof.sum_over(x, L, Eq(only_at(L, f(x)), f(x)))


@lemma(
    given=[Integrable(x, LINE, f(x))],
    claim=has_integral(both, only_off(L, f(x)), Integral(x, LINE, f(x))),
    hints={f: [Interval(0, 1).mass, Interval(-1, 2).mass, Exponential(1).mass]},
)
def integral_off_atoms(proof: Proof) -> None:
    """What lives off the atoms is integrated over the line."""
    proof.use(atoms_have_no_length)
    proof.use(same_integrand(A=LINE, f=Lambda(x, only_off(L, f(x))), g=Lambda(x, f(x) - only_at(L, f(x)))))
    proof.sum_over(x, L, Eq(only_off(L, f(x)), 0))


def lifted(law: Law, atoms: Term) -> Law:
    """A law on these atoms, or on the line, as one on both."""
    point = dummy("x", REAL, law.mass, atoms)
    here, elsewhere = (law(point), 0) if law.alphabet is atoms else (0, law(point))
    return Law(beside(LINE, atoms), Lambda(point, If(In(point, atoms), here, elsewhere)))


def keeps(proof: Proof, P: Law, Q: Law, integral: Lemma, restricted: Term) -> None:
    for law in P, Q:
        proof.use(integral(f=law.mass))
    overlap = Lambda(x, sqrt(P(x) * Q(x)))
    proof.use(integral(f=overlap))
    proof.use(same_integrand(A=both, f=Lambda(x, sqrt(lifted(P, L)(x) * lifted(Q, L)(x))), g=Lambda(x, restricted)))


def alike(P: Law, Q: Law) -> Term:
    return And(distribution(P), distribution(Q), H2(P, Q) <= kappa)


on_atoms, on_line = (Law(L, p), Law(L, q)), (Law(LINE, p), Law(LINE, q))


@lemma(given=[alike(*on_atoms)], claim=alike(*[lifted(law, L) for law in on_atoms]))
def atoms_beside_line(proof: Proof) -> None:
    """Two laws on the atoms keep their mass and their distance."""
    keeps(proof, *on_atoms, integral_at_atoms, only_at(L, sqrt(p(x) * q(x))))


@lemma(
    given=[alike(*on_line)],
    claim=alike(*[lifted(law, L) for law in on_line]),
    hints={p: Interval(0, 1).mass, q: Interval(0, 2).mass, kappa: 1},
)
def line_beside_atoms(proof: Proof) -> None:
    """So do two laws on the line."""
    keeps(proof, *on_line, integral_off_atoms, only_off(L, sqrt(p(x) * q(x))))
