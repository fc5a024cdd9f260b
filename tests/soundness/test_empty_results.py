"""Statements that the kernel accepts, and that are empty or have no value. None may be reported as proved."""

from fractions import Fraction

import pytest

from symlb import (
    KL,
    REAL,
    TV,
    VECTOR,
    Bernoulli,
    Eq,
    Exists,
    ForAll,
    Implies,
    InputError,
    Lambda,
    Mean,
    Min,
    Sum,
    Verdict,
    alphabet,
    as_term,
    conjecture,
    convex,
    definition,
    distribution,
    exp,
    function,
    indices,
    laws,
    lemma,
    listing,
    log,
    natural,
    reals,
    size,
    sqrt,
    variable,
    words,
)
from symlb.derivation.fuzzing import fuzz_lemma
from symlb.kernel.terms import call
from symlb.language.descent import everywhere
from symlb.logic.definedness import obligations

x, y, t, n, j, d, p, mu, L = reals("x y t n j d p mu L")
f, theta, A = function("f", REAL, REAL), variable("theta", VECTOR), alphabet("A", REAL)
P, Q = laws("P Q", on=A)
true, absurd = y * y >= 0, Implies(x > 1, x < 0, Eq(x, x + 1))

CONTRADICTORY = {
    "plain": [x > 0, x < 0],
    "through the logarithm": [x > 0, log(x) > x - 1],
    "by less than the working precision": [x >= 200, 1 + exp(-x) <= 1],
    "two close equations": [Eq(x, sqrt(2)), Eq(x, sqrt(2) + Fraction(1, 10**80))],
    "far from zero": [ForAll(x, f(x) > x), ForAll(x, f(x) < 100)],
    "strongly convex and Lipschitz": [mu > 0, L > 0, ForAll(x, f(x) >= mu * x**2), ForAll(x, f(x) <= L * abs(x))],
    "above every natural": [ForAll(n, Implies(natural(n), n <= y))],
    "below every 1/n": [ForAll(n, Implies(natural(n), n * y <= 1)), y > 0],
    "below every positive number": [ForAll(t, Implies(t > 0, y <= t)), y > 0],
    "concave far from zero": [convex(everywhere, Lambda(theta, Min(theta(0), 100)))],
    "nothing exists": [Exists(x, x * x < 0)],
}
# Each fails only at one point, or beyond the reach of the samples.
CONTRADICTORY_BETWEEN_THE_SAMPLES = {
    "falls for ever": [mu > 0, ForAll(n, Implies(natural(n), (f(n + 1) <= f(n) - mu) & (f(n) >= 0)))],
    "a bounded logarithm": [ForAll(x, Implies(x > 0, log(x) <= 100))],
    "apart from every number": [ForAll(x, (x - y) ** 2 > 0)],
    "a logarithm with some bound": [ForAll(x, Implies(x >= 1, log(x) <= y))],
    "under an existential": [Exists(y, ForAll(x, Implies(x >= 1, log(x) <= y)))],
    "in both halves of a disjunction": [ForAll(x, Implies(x > 0, log(x) <= 100)) | (y * y < 0)],
    "a function with no room at one point": [ForAll(x, Eq(f(x) * (x - 7919), 1))],
    "a function squeezed out far away": [ForAll(x, Implies(x > 0, (log(x) <= f(x)) & (f(x) <= 100)))],
}
CONSISTENT = {
    "a line above the logarithm": [ForAll(x, Implies(x > 0, log(x) <= y * x))],
    "a bound that exists": [Exists(y, ForAll(x, x * (1 - x) <= y))],
    "a function above the logarithm": [ForAll(x, Implies(x > 0, f(x) > log(x)))],
    "a function between two parabolas": [ForAll(x, (x**2 < f(x)) & (f(x) < 2 * x**2 + 1))],
    "a bounded function with two values": [ForAll(x, (f(x) >= 0) & (f(x) <= 1)), f(0) < f(1)],
    "a Lipschitz function": [L > 0, ForAll([x, t], abs(f(x) - f(t)) <= L * abs(x - t))],
    "a rising function": [ForAll([x, t], Implies(x < t, f(x) < f(t)))],
    "a recurrence": [Eq(f(0), 1), ForAll(n, Implies(natural(n), Eq(f(n + 1), f(n) ** 2 + 1)))],
    "a contraction": [Eq(f(0), 9), ForAll(n, Implies(natural(n), (f(n + 1) <= f(n) / 2) & (f(n) >= 0)))],
}
EMPTY_CLAIMS = {
    "premises": ([], absurd),
    "premises under a quantifier": ([], ForAll(x, absurd)),
    "premises in a conjunct": ([], true & absurd),
    "an endless premise in a conjunct": ([], true & Implies(ForAll(x, Implies(x > 0, log(x) <= 100)), true)),
    "an empty range": ([], ForAll(j, indices(0), j > j)),
    "a range that the givens empty": ([natural(d), d < 1], ForAll(j, indices(d), j > j)),
}
WITHOUT_VALUE = {
    "a negative power of zero": ([], Eq(as_term(0) ** -1 * 0, 0)),
    "a root of a negative number": ([], Eq(as_term(-8) ** Fraction(1, 3) * 0, 0)),
    "the mean of nothing": ([], Eq(Mean(x, A, 0), 0)),
    "KL without domination": ([distribution(P), distribution(Q)], Eq(KL(P, Q), KL(P, Q))),
    "half a letter": ([], Eq(size(words(A, Fraction(1, 2))), size(words(A, Fraction(1, 2))))),
}


@pytest.mark.parametrize("case", CONTRADICTORY)
def test_contradictory_givens_prove_nothing(case):
    report = conjecture("empty", given=CONTRADICTORY[case], claim=true).check()
    assert report.lemma.derivation.theorem
    assert report.verdict in (Verdict.VACUOUS, Verdict.UNKNOWN)


@pytest.mark.parametrize("case", CONTRADICTORY_BETWEEN_THE_SAMPLES)
def test_contradictions_that_sampling_misses(case):
    assert not conjecture("empty", given=CONTRADICTORY_BETWEEN_THE_SAMPLES[case], claim=true).check().verdict.holds


@pytest.mark.parametrize("case", CONSISTENT)
def test_endless_givens_that_can_hold_are_accepted(case):
    assert conjecture("fine", given=CONSISTENT[case], claim=true).check().verdict is Verdict.PROVED


def test_a_hint_does_not_vouch_for_a_given():
    given = [ForAll(x, Implies(x > 0, (log(x) <= f(x)) & (f(x) <= 100)))]
    assert not conjecture("empty", given=given, claim=true, hints={f: Lambda(x, 100)}).check().verdict.holds


@pytest.mark.parametrize("case", EMPTY_CLAIMS)
def test_a_claim_whose_own_premises_never_hold_proves_nothing(case):
    given, claim = EMPTY_CLAIMS[case]
    report = conjecture("empty", given=given, claim=claim).check()
    assert report.lemma.derivation.theorem
    assert report.verdict in (Verdict.VACUOUS, Verdict.UNKNOWN)


def test_checked_on_does_not_hide_an_empty_claim():
    try:
        verdict = conjecture("empty", claim=absurd, checked_on=true).check().verdict
    except InputError:
        return
    assert not verdict.holds


def test_checked_on_does_not_hide_an_empty_conjunct():
    @lemma(claim=Exists(y, y > 0) & absurd, checked_on=true)
    def empty(proof):
        proof.witness(Exists(y, y > 0), 1)

    assert empty.check().verdict is Verdict.VACUOUS


def test_tv_is_half_the_l1_distance_between_any_masses():
    assert conjecture("tv", given=[p >= 2], claim=TV(Bernoulli(p), Bernoulli(0)) > 1).check().verdict is Verdict.PROVED


@pytest.mark.parametrize("case", WITHOUT_VALUE)
def test_a_part_without_a_value_is_undefined(case):
    given, claim = WITHOUT_VALUE[case]
    assert conjecture("undefined", given=given, claim=claim).check().verdict is Verdict.UNDEFINED


def test_a_definition_does_not_hide_a_part_without_a_value():
    value_at = definition("soundness_value_at", [f, x], f(x))
    claim = Eq(value_at(Lambda(t, 1 / t), 0) * 0, 0)
    assert conjecture("undefined", claim=claim).check().verdict is Verdict.UNDEFINED


def test_the_report_shows_what_a_users_definition_means():
    cosine = definition("soundness_cosine", [x], x + 12345)
    assert "12345" in conjecture("misleading", claim=cosine(2) > 1).check().to_json()["statement"]


@pytest.mark.parametrize("quantifier", [ForAll, Exists])
def test_a_quantifier_does_not_capture_a_variable_of_its_range(quantifier):
    with pytest.raises(InputError):
        quantifier(x, listing(x + 1), x > x)


def test_only_a_variable_can_be_bound():
    with pytest.raises(InputError):
        Sum(2 * x, listing(1, 2), 2 * x + x)


SQUEEZED = [mu >= 0, ForAll(x, Implies(x >= 1, (mu * log(x) <= f(x)) & (f(x) <= 1000)))]


@pytest.mark.parametrize(
    "statement",
    [
        pytest.param({"given": SQUEEZED, "claim": mu <= 0}, marks=pytest.mark.slow),
        pytest.param({"given": SQUEEZED, "claim": mu <= 0, "hints": {f: Lambda(x, 1000)}}, marks=pytest.mark.slow),
        {"given": [ForAll(x, Eq(f(x) * (x - 7919), y - 1))], "claim": 1 / y > 0},
    ],
)
def test_a_model_that_meets_the_givens_only_on_samples_refutes_nothing(statement):
    truth = conjecture("true", **statement)
    assert truth.check().verdict is fuzz_lemma(truth, 20, seed=0).verdict is Verdict.UNKNOWN


def test_a_false_claim_about_every_bounded_function_is_refuted():
    wrong = conjecture("false", given=[ForAll(x, (f(x) >= 0) & (f(x) <= 1))], claim=f(y) <= f(y + 1))
    assert wrong.check().verdict is fuzz_lemma(wrong, 20, seed=0).verdict is Verdict.REFUTED


@pytest.mark.parametrize(("integral", "condition"), [("line_integral", "line_integrable"), ("series", "summable")])
def test_the_primitive_integrals_need_integrability_too(integral, condition):
    assert [one.need for one in obligations(call(integral, f) >= 0)] == [call(condition, f)]
