"""The results on convexity and descent are proved, and false variants of them are rejected."""

from fractions import Fraction

import pytest

from symlb import ForAll, Implies, Lambda, Lemma, Verdict, between, minimiser, subgradient
from symlb.kernel.terms import abstract
from symlb.language.descent import along, clip, projection
from symlb.library.index import entries, find
from symlb.numeric.check import numeric_check
from symlb.proofs.convex import absolute_value, logistic, subgradients
from symlb.proofs.convex.projection import D, d, j, solid_cube
from symlb.proofs.descent import sandwich
from symlb.tactics.steps import StepFailed

NAMES = [entry.name for entry in entries() if entry.module.split(".")[-2] in ("convex", "descent")]


def replaced(old, new):
    return lambda claim: abstract(old, claim)(new)


def scaled(factor):
    def change(claim):
        if claim.op == "and":
            return claim.args[0] & change(claim.args[1])
        return claim.head(claim.args[0], factor * claim.args[1])

    return change


def for_every_subgradient(_):
    Theta, R, optimum, g, theta = (getattr(subgradients, name) for name in ("Theta", "R", "optimum", "g", "theta"))
    rises = ForAll(theta, Theta, along(d, g, optimum, theta) >= 0)
    return ForAll(g, Implies(minimiser(Theta, R, optimum), subgradient(d, Theta, R, optimum, g), rises))


slope, gradient = absolute_value.g(0), logistic.gradient(logistic.theta)
VARIANTS = {
    "subgradients_convex": replaced(
        subgradients.at_theta, Lambda(subgradients.g, ~subgradients.at_theta(subgradients.g))
    ),
    "first_order_optimality": for_every_subgradient,
    "absolute_value_subgradients": replaced(between(-1, slope, 1), between(-2, slope, 2)),
    "logistic_loss": replaced(gradient, Lambda(j, -gradient(j))),
    "projection_nonexpansive": scaled(Fraction(1, 2)),
    "clipping_is_projection": lambda _: projection(d, solid_cube, clip(D / 2)),
    "sgd_pathwise": lambda claim: claim.args[0] <= claim.args[1] / 4,
    "sgd_upper_bound": scaled(Fraction(1, 4)),
    "sgd_decreasing_steps": scaled(Fraction(1, 4)),
    "sgd_constant_step": scaled(Fraction(1, 2)),
    "ball_lower_bound": replaced(sandwich.ball_low, 10 * sandwich.ball_low),
    "minimax_sandwich": replaced(sandwich.ball_high, sandwich.ball_high / 100),
    "minimax_sandwich_cube": replaced(sandwich.cube_high, sandwich.cube_high / 100),
}


def variant(name):
    result, change = find(name).load(), VARIANTS[name]
    options = {"hints": result.options.get("hints", {})}
    if "checked_on" in result.options:
        options["checked_on"] = change(result.options["checked_on"])
    return Lemma(f"false_{name}", result.given, change(result.claim), result.body, **options)


@pytest.mark.parametrize("name", NAMES)
def test_the_result_is_proved(name):
    report = find(name).load().check()
    assert report.verdict is Verdict.PROVED, report.message


@pytest.mark.parametrize("name", VARIANTS)
def test_the_proof_does_not_prove_the_variant(name):
    assert isinstance(variant(name).derivation.error, StepFailed)


# Sampling cannot confirm that a mixture is a subgradient, which a counterexample to that variant needs.
@pytest.mark.parametrize("name", [name for name in VARIANTS if name != "subgradients_convex"])
def test_the_variant_has_a_counterexample(name):
    false = variant(name)
    claim = false.options.get("checked_on", false.claim)
    assert numeric_check(false.given, claim, examples=100, hints=false.options["hints"]).claim_fails
