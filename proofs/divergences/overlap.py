"""The overlap 1 − TV of K independent draws is at least the K-th power of the overlap of one.

The overlap is ∫ min(P, Q), and min(ac, bd) ≥ min(a, b)·min(c, d).
"""

from symlb import *
from symlb.theory.products import LONGER_WORDS

n, K = reals("n K")
A, w = space("A"), alphabet("w")
x = element("x", A)
P, Q = laws("P Q", on=A)


def overlap(P: Law, Q: Law) -> Term:
    letter = element("x", P.alphabet)
    return Integral(letter, P.alphabet, Min(P(letter), Q(letter)))


@lemma(given=[distribution(P), distribution(Q)], claim=Eq(overlap(P, Q), 1 - TV(P, Q)))
def tv_as_overlap(proof: Proof) -> None:
    """The mass that two laws have in common is 1 − TV."""
    proof.sum_over(x, A, Eq(Min(P(x), Q(x)), (P(x) + Q(x) - abs(P(x) - Q(x))) / 2))


@lemma(given=[natural(K), distribution(P), distribution(Q)], claim=1 - TV(P**K, Q**K) >= (1 - TV(P, Q)) ** K)
def tv_tensorization(proof: Proof) -> None:
    common = 1 - TV(P, Q)
    proof.have(Eq(overlap(P, Q), common) & (overlap(P, Q) >= 0), by=tv_as_overlap)
    with proof.induction(n, overlap(P**n, Q**n) >= common**n):
        pasts, p, q = (P**n).alphabet, (P**n)(w), (Q**n)(w)
        proof.use(LONGER_WORDS.sections(F=Lambda(w, Min((P ** (n + 1))(w), (Q ** (n + 1))(w)))))
        (
            proof.calc(overlap(P ** (n + 1), Q ** (n + 1)))
            .eq(Integral(w, pasts, Integral(x, A, Min(p * P(x), q * Q(x)))))
            .ge(Integral(w, pasts, Integral(x, A, Min(p, q) * Min(P(x), Q(x)))))
            .eq(overlap(P**n, Q**n) * common)
            .ge(common ** (n + 1))
        )
    proof.use(tv_as_overlap(P=P**K, Q=Q**K))
