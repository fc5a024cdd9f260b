"""One draw from each of two spaces: KL adds, the affinity and 1 + χ² multiply, and TV is at most the sum.

At a pair of points each integrand is a product g(x)·k(y), or a sum of two, and the integral of such a product is
the product of the integrals.
"""

from symlb import *
from symlb.proofs.divergences.chi_squared import chi2_of_products, square, term
from symlb.proofs.divergences.tensorization import kl_of_products
from symlb.theory.products import PAIRS

A, B = space("A"), space("B", Sort("Other"))
(P, Q), (R, S) = laws("P Q", on=A), laws("R S", on=B)
PR, QS, pairs = independent(P, R), independent(Q, S), product(A, B)
x, y, z = element("x", A), element("y", B), element("z", pairs)
four_laws = [distribution(one) for one in (P, Q, R, S)]
continuous = [dominated(P, Q), dominated(R, S)]


def separated(proof: Proof, left: Term, right: Term) -> Term:
    """The product of a function of x and one of y, as a function of the pair z, with its integral."""
    g, k = Lambda(x, left), Lambda(y, right)
    both = g(first(z)) * k(second(z))
    proof.use(PAIRS.separable(A=A, B=B, F=Lambda(z, both), g=g, k=k))
    return both


@lemma(given=[distribution(P), distribution(R)], claim=distribution(PR))
def product_is_distribution(proof: Proof) -> None:
    """Two independent draws have a distribution."""
    separated(proof, P(x), R(y))


@lemma(given=continuous, claim=dominated(PR, QS))
def product_is_dominated(proof: Proof) -> None:
    """Two independent draws keep absolute continuity."""


def are_laws(proof: Proof) -> None:
    proof.use(product_is_distribution(P=P, R=R))
    proof.use(product_is_distribution(P=Q, R=S))


@lemma(
    given=[*four_laws, *continuous, finite(KL(P, Q)), finite(KL(R, S))], claim=Equals(KL(PR, QS), KL(P, Q) + KL(R, S))
)
def product_kl(proof: Proof) -> None:
    """KL adds over two independent draws."""
    are_laws(proof)
    proof.use(product_is_dominated)
    parts = separated(proof, kl(P(x), Q(x)), R(y)) + separated(proof, P(x), kl(R(y), S(y)))
    proof.sum_over(z, pairs, Eq(kl(PR(z), QS(z)), parts), by=kl_of_products)
    proof.have(Eq(KL(PR, QS), KL(P, Q) + KL(R, S)), by=KL)


@lemma(given=four_laws, claim=Eq(affinity(PR, QS), affinity(P, Q) * affinity(R, S)))
def product_affinity(proof: Proof) -> None:
    """The affinity multiplies over two independent draws."""
    are_laws(proof)
    proof.sum_over(z, pairs, Eq(sqrt(PR(z) * QS(z)), separated(proof, sqrt(P(x) * Q(x)), sqrt(R(y) * S(y)))))
    proof.have(proof.claim, by=affinity)


@lemma(
    given=[*four_laws, *continuous, finite(chi2(P, Q)), finite(chi2(R, S))],
    claim=Equals(1 + chi2(PR, QS), (1 + chi2(P, Q)) * (1 + chi2(R, S))),
)
def product_chi2(proof: Proof) -> None:
    """1 + χ² multiplies over two independent draws."""
    are_laws(proof)
    proof.use(product_is_dominated)
    left, right = square(P(x), Q(x)), square(R(y), S(y))
    proof.have(Eq(Integral(x, A, left), 1 + chi2(P, Q)) & Eq(Integral(y, B, right), 1 + chi2(R, S)), by=chi2)
    with proof.each(x, A), proof.each(y, B):
        proof.use(chi2_of_products(a=P(x), b=Q(x), c=R(y), d=S(y)))
    whole = square(PR(z), QS(z))
    proof.use(PAIRS.separable(A=A, B=B, F=Lambda(z, whole), g=Lambda(x, left), k=Lambda(y, right)))
    proof.sum_over(z, pairs, Eq(term(PR(z), QS(z)), whole - 2 * PR(z) + QS(z)))
    proof.calc(1 + chi2(PR, QS)).eq(Integral(z, pairs, whole), by=chi2).eq((1 + chi2(P, Q)) * (1 + chi2(R, S)))


@lemma(given=four_laws, claim=TV(PR, QS) <= TV(P, Q) + TV(R, S))
def product_tv(proof: Proof) -> None:
    """The TV between pairs of independent draws is at most the sum of the two: change one draw at a time."""
    are_laws(proof)
    parts = separated(proof, abs(P(x) - Q(x)), R(y)) + separated(proof, Q(x), abs(R(y) - S(y)))
    proof.sum_over(z, pairs, abs(PR(z) - QS(z)) <= parts)
    proof.have(proof.claim, by=TV)
