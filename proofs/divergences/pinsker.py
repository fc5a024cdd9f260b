"""Pinsker's inequality: TV(P, Q)² ≤ KL(P, Q)/2.

The term f = a·log(a/b) − a + b is at least (a − b)²/w, with w = (2a + 4b)/3. So t·|a − b| ≤ f + t²·w/4
for every t. Integrated, this reads 2t·TV ≤ KL + t²/2, and t = 2·TV gives the claim.
"""

from symlb import *

a, b, r, t = reals("a b r t")
A = space("A")
x = element("x", A)
P, Q = laws("P Q", on=A)


@lemma(
    given=[a >= 0, b >= 0, Implies(Eq(b, 0), Eq(a, 0))],
    claim=t * abs(a - b) <= kl(a, b) - a + b + t**2 * (a + 2 * b) / 6,
)
def pinsker_term(proof: Proof) -> None:
    """Pinsker's inequality at one point, for any multiplier t."""
    with proof.each(r), proof.suppose(r > 0):
        log_bound = proof.have(log(r) >= (r - 1) * (5 * r + 1) / (2 * r * (r + 2)))
    with proof.suppose(a > 0, b > 0):
        proof.have(3 * (a - b) ** 2 <= (2 * a + 4 * b) * (kl(a, b) - a + b), by=[kl, log_bound(a / b)])
        proof.have(proof.claim)
    proof.have(proof.claim, by=kl)


@lemma(given=[distribution(P), distribution(Q), dominated(P, Q), finite(KL(P, Q))], claim=TV(P, Q) ** 2 <= KL(P, Q) / 2)
def pinsker(proof: Proof) -> None:
    t, p, q = 2 * TV(P, Q), P(x), Q(x)
    proof.sum_over(x, A, t * abs(p - q) <= kl(p, q) - p + q + t**2 * (p + 2 * q) / 6, by=pinsker_term)
    proof.have(2 * t * TV(P, Q) <= KL(P, Q) + t**2 / 2, by=[TV, KL])
