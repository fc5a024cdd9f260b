"""TV² is at most the triangular discrimination Δ = ½·∫ (P − Q)²/(P + Q).

At each point t·|a − b| ≤ (a − b)²/(a + b) + t²·(a + b)/4 for every t. Integrate, with t = 2·TV.
"""

from symlb import *

a, b, c, m = reals("a b c m")
A = space("A")
x = element("x", A)
P, Q = laws("P Q", on=A)
triangle = definition("triangle", [a, b], If(Eq(a + b, 0), 0, (a - b) ** 2 / (a + b)))


def discrimination(P: Law, Q: Law) -> Term:
    letter = element("x", P.alphabet)
    return Integral(letter, P.alphabet, triangle(P(letter), Q(letter))) / 2


@lemma(given=[distribution(P), distribution(Q)], claim=TV(P, Q) ** 2 <= discrimination(P, Q))
def tv_triangular(proof: Proof) -> None:
    t = 2 * TV(P, Q)
    proof.sum_over(x, A, t * abs(P(x) - Q(x)) <= triangle(P(x), Q(x)) + t**2 * (P(x) + Q(x)) / 4)
    proof.have(2 * t * TV(P, Q) <= 2 * discrimination(P, Q) + t**2 / 2, by=TV)


@lemma(given=[a >= 0, b >= 0, c >= 0], claim=Eq(triangle(a * c, b * c), triangle(a, b) * c))
def triangle_scales(proof: Proof) -> None:
    """The term of the triangular discrimination is homogeneous."""


heads, tails = triangle(a * (1 + m) / 2, b * (1 - m) / 2), triangle(a * (1 - m) / 2, b * (1 + m) / 2)


@lemma(given=[a >= 0, b >= 0, abs(m) <= 1], claim=heads + tails <= triangle(a, b) + (a + b) * m**2)
def triangle_of_toss(proof: Proof) -> None:
    """A toss with mean m under one law and −m under the other adds at most (a + b)·m² to that term."""
    total, lean = a + b, (a - b) * m
    with proof.suppose(abs(lean) < total):
        spare = lean**2 * (total**2 * (1 - m**2) + 4 * a * b) / (total * (total**2 - lean**2))
        after = [(a - b + side * total * m) ** 2 / (2 * (total + side * lean)) for side in (1, -1)]
        (
            proof.calc(heads + tails)
            .eq(after[0] + after[1], by=[Eq(heads, after[0]), Eq(tails, after[1])])
            .eq((a - b) ** 2 / total + total * m**2 - spare)
            .le((a - b) ** 2 / total + total * m**2, by=spare >= 0)
            .eq(triangle(a, b) + total * m**2)
        )
    with proof.suppose(abs(lean) >= total):
        proof.have(Eq(total, 0) | (Eq(a * b, 0) & Eq(m**2, 1)))
        proof.have(proof.claim)
