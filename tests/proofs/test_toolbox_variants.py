"""A false variant of a toolbox result has a counterexample, and the true result's proof does not prove it."""

from fractions import Fraction

import pytest

from symlb import Eq, Lemma, Verdict
from symlb.library.index import find
from symlb.numeric.check import numeric_check
from symlb.proofs.testing.separation import gap_0, gap_1, nu, separated
from symlb.tactics.steps import StepFailed


def scaled(factor):
    """Multiply the right side of the claim's last comparison."""

    def changed(claim):
        *before, last = claim.args
        return claim.head(*before, changed(last) if claim.op in ("and", "implies") else factor * last)

    return lambda result: (result.given, changed(result.claim))


def shifted(amount):
    return lambda result: (result.given, result.claim.head(*result.claim.args[:-1], result.claim.args[-1] + amount))


def without(position):
    return lambda result: ([given for at, given in enumerate(result.given) if at != position], result.claim)


def with_equality(result):
    return result.given, Eq(*result.claim.args)


HALF = Fraction(1, 2)
VARIANTS = {
    "assouad": scaled(3),
    "bernoulli_inequality": with_equality,
    "better_reduction": scaled(2),
    "bretagnolle_huber": scaled(Fraction(1, 8)),
    "bretagnolle_huber_testing": scaled(3),
    "cauchy_schwarz": scaled(HALF),
    "chi2_tensorization": scaled(2),
    "d_opt": lambda result: (result.given, separated(gap_0, gap_1, 2 * nu)),
    "data_processing": scaled(HALF),
    "data_processing_into_space": scaled(HALF),
    "fano": shifted(1),
    "hellinger_below_tv": scaled(HALF),
    "hellinger_tensorization": scaled(2),
    "jensen": without(1),
    "jensen_by_tangent": shifted(1),
    "kl_below_chi2": scaled(HALF),
    "kl_chain_rule": scaled(HALF),
    "kl_nonnegative": shifted(Fraction(1, 100)),
    "kl_tensorization": scaled(HALF),
    "le_cam_inequality": scaled(2),
    "log_sum": scaled(2),
    "markov": scaled(HALF),
    "optimization_to_testing": without(6),
    "pinsker": scaled(HALF),
    "tv_below_chi2": scaled(HALF),
    "tv_below_hellinger": scaled(HALF),
}


def variant(name):
    result = find(name).load()
    return Lemma(f"false_{name}", *VARIANTS[name](result), result.body)


@pytest.mark.parametrize("name", VARIANTS)
def test_the_result_is_proved(name):
    assert find(name).load().check().verdict is Verdict.PROVED


@pytest.mark.parametrize("name", VARIANTS)
def test_the_variant_has_a_counterexample(name):
    false = variant(name)
    assert numeric_check(false.given, false.claim, examples=100).claim_fails


@pytest.mark.slow  # a search takes its time to fail
@pytest.mark.parametrize("name", VARIANTS)
def test_the_proof_does_not_prove_the_variant(name):
    assert isinstance(variant(name).derivation.error, StepFailed)
