"""The bounds on SGD apply to noise with no bound, and on a list they ask for no integrability."""

import pytest

from symlb import *
from symlb.proofs.convex.projection import clipping_is_projection
from symlb.proofs.descent.attained import sgd_on_ball
from symlb.proofs.descent.upper_bounds import sgd_constant_step, sgd_upper_bound

j, k, z, K = reals("j k z K")
theta = variable("theta", VECTOR)
interval = Lambda(theta, ForAll(j, indices(1), abs(theta(j)) <= 1))
descent = sgd(clip(1), clip(1, Lambda(j, 0)), Lambda(k, 1 / (2 * sqrt(K + 1))), K + 1)


def on_the_interval(noise):
    """R(θ) = θ on [−1, 1], with the draw itself for an answer. The class asks for mean 1 and E z² ≤ 4."""
    problem = Problem(Lambda(theta, theta(0)), Lambda(j, -1), noise, Lambda([theta, z, j], z))

    def body(proof):
        proof.use(clipping_is_projection(d=1, D=1))
        proof.have(Equals(noise.expect(z, z), 1))
        proof.have(AtMost(noise.expect(z, z**2), 4))
        proof.sum_over(z, noise.alphabet, Eq(noise(z) * z**2, noise(z) * squared_norm(1, Lambda(j, z))))
        proof.have(problem.posed_on(1, interval))
        parts = {"R": problem.objective, "theta_star": problem.best, "P": noise, "G": problem.oracle}
        proof.use(sgd_on_ball(d=1, Theta=interval, Pi=clip(1), M=2, D_outer=1, **parts))

    return Lemma("noisy", [natural(K)], problem.risk_at_most(descent, K, 2 / sqrt(K + 1)), body)


@pytest.mark.parametrize(
    "noise",
    [Table({3: Fraction(1, 3), 0: Fraction(2, 3)}), pytest.param(Gaussian(1, variance=3), marks=pytest.mark.slow)],
    ids=["two draws", "Gaussian"],
)
def test_the_bound_applies_to_a_problem_with_this_noise(noise):
    report = on_the_interval(noise).check()
    assert report.verdict is Verdict.PROVED, report.message


@pytest.mark.parametrize("result", [sgd_upper_bound, sgd_constant_step], ids=lambda result: result.name)
def test_on_a_list_the_statement_has_no_integral(result):
    assert "integrable" in repr(result.claim)
    finite_form = repr(result.on_lists().theorem().conclusion)
    assert "integrable" not in finite_form
    assert "∫" not in finite_form
