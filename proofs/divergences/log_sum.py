"""The log-sum inequality: ∫ a·log(a/b) ≥ (∫ a)·log(∫ a/∫ b). So KL is never negative.

The term kl(a, b) = a·log(a/b) lies above each of its tangent planes a·log t + a − t·b. Integrated, the plane
with t = ∫ a/∫ b gives the claim. If ∫ a or ∫ b is 0, the planes with t near 0 or very large do.
"""

from symlb import *

p, q, t = reals("p q t")
A = space("A")
x = element("x", A)
a, b, P, Q = laws("a b P Q", on=A)
total_a, total_b = Integral(x, A, a(x)), Integral(x, A, b(x))
total_kl = Integral(x, A, kl(a(x), b(x)))


@lemma(given=[p >= 0, q >= 0, Implies(Eq(q, 0), Eq(p, 0)), t > 0], claim=kl(p, q) >= p * log(t) + p - t * q)
def kl_tangent(proof: Proof) -> None:
    """The term p·log(p/q) of KL lies above its tangent plane along p = t·q."""
    with proof.suppose(p > 0, q > 0):
        proof.calc(log(t) - log(p / q)).eq(log(t * q / p)).le(t * q / p - 1)
    proof.have(proof.claim, by=kl)


@lemma(
    given=[ForAll(x, A, (a(x) >= 0) & (b(x) >= 0)), dominated(a, b), finite(total_a + total_b + total_kl)],
    claim=Implies(Eq(total_b, 0), Eq(total_a, 0)) & (total_kl >= kl(total_a, total_b)),
)
def log_sum(proof: Proof) -> None:
    proof.have((total_a >= 0) & (total_b >= 0))
    with proof.each(t), proof.suppose(t > 0):
        proof.calc(total_kl).ge(Integral(x, A, a(x) * log(t) + a(x) - t * b(x)), by=kl_tangent)
        plane = proof.have(total_kl >= total_a * log(t) + total_a - t * total_b)
    with proof.suppose(Eq(total_b, 0), total_a > 0):
        proof.use(plane(exp(total_kl / total_a)))
        proof.have(Eq(total_a, 0))
    with proof.suppose(Eq(total_a, 0), total_kl < 0):
        proof.use(plane(-total_kl / (total_b + 1)))
        proof.have(total_kl >= 0)
    with proof.suppose(total_a > 0, total_b > 0):
        proof.use(plane(total_a / total_b))
        proof.have(total_kl >= kl(total_a, total_b))


@lemma(given=[distribution(P), distribution(Q), dominated(P, Q), finite(KL(P, Q))], claim=KL(P, Q) >= 0)
def kl_nonnegative(proof: Proof) -> None:
    """KL is never negative. This is the log-sum inequality when both integrals are 1."""
    proof.calc(KL(P, Q)).ge(kl(Integral(x, A, P(x)), Integral(x, A, Q(x))), by=[KL, log_sum(a=P, b=Q)]).eq(0)
