"""Steps about any space: what is found unasked, what is refused and why, and that lists see none of it."""

import pytest

from symlb import *
from symlb.language.spaces import spread
from symlb.library.index import find
from symlb.proofs.divergences.pinsker import pinsker
from symlb.proofs.divergences.tensorization import kl_tensorization
from symlb.proofs.testing.le_cam import le_cam_inequality
from symlb.tactics.steps import StepFailed

A, B, V = space("A"), space("B"), alphabet("V")
x, y, v = variables("x y v", LETTER)
c, n, t = reals("c n t")
P, Q, R = laws("P Q R", on=A)
f, g, F = function("f", LETTER, REAL), function("g", LETTER, REAL), function("F", LETTER, LETTER, REAL)
law, two = distribution(P), [distribution(P), distribution(Q)]
mean, square = P.expect(x, f(x)), P.expect(x, f(x) ** 2)
one_order, other_order = Integral(x, A, Integral(y, B, F(x, y))), Integral(y, B, Integral(x, A, F(x, y)))


def each(statement):
    return ForAll(x, A, statement)


FOUND = {
    "a bounded function": ([law, each(between(0, f(x), c))], AtMost(mean, c)),
    "a capped loss": ([law, c > 0, each(f(x) >= 0)], finite(P.expect(x, Min(f(x), c)))),
    "the exponential of a bounded function": ([law, each(abs(f(x)) <= c)], finite(P.expect(x, exp(t * f(x))))),
    "a mean from a second moment": ([law, finite(square)], finite(mean)),
    "a fixed divisor": ([law, c > 0, finite(mean)], finite(P.expect(x, f(x) / c))),
    "linearity": ([law, finite(square), finite(mean)], Eq(P.expect(x, (f(x) - c) ** 2), square - 2 * c * mean + c**2)),
    "domination": ([law, each(between(0, f(x), g(x))), finite(P.expect(x, g(x)))], mean <= P.expect(x, g(x))),
    "a mean that may be infinite": ([law, each(f(x) >= c)], AtLeast(mean, c)),
    "a finite sum": (
        [law, ForAll(v, V, finite(P.expect(x, F(v, x))))],
        Eq(P.expect(x, Sum(v, V, F(v, x))), Sum(v, V, P.expect(x, F(v, x)))),
    ),
    "a mixture": ([*two, between(0, t, 1)], distribution(Law(A, Lambda(x, t * P(x) + (1 - t) * Q(x))))),
    "the triangle inequality": ([*two, distribution(R)], TV(P, Q) <= TV(P, R) + TV(R, Q)),
    "independent draws": ([law, natural(n)], distribution(P**n)),
    "spaces built of others": (
        [is_space(A), natural(n)],
        is_space(product(words(A, n), beside(LINE, listing(0)))) & is_space(NATURALS),
    ),
}


@pytest.mark.parametrize("name", FOUND)
def test_it_is_found_unasked(name):
    given, claim = FOUND[name]
    assert conjecture("step", given=given, claim=claim).derivation.error is None


def hint_for(given, claim, by=None):
    def body(proof):
        proof.have(claim, by)

    error = Lemma("step", given, claim, body).derivation.error
    assert isinstance(error, StepFailed)
    return error.hint


def test_an_integral_is_not_split_into_parts_that_may_be_infinite():
    whole = Integral(x, A, f(x) + g(x))
    hint = hint_for([finite(whole)], Eq(whole, Integral(x, A, f(x)) + Integral(x, A, g(x))))
    assert "f(x) is integrable over x∈A" in hint
    assert "integrable_if_smaller" in hint


def test_a_mean_that_may_be_infinite_is_not_a_number():
    assert "AtLeast" in hint_for([law, each(f(x) >= 1)], mean >= 1)


def test_a_function_that_is_bounded_on_one_side_is_not_integrable():
    assert "integrable" in hint_for([law, each(f(x) <= c)], finite(mean))


def test_two_integrals_are_not_swapped():
    assert "swaps two integrals" in hint_for([finite(one_order), finite(other_order)], Eq(one_order, other_order))


def test_a_divergence_that_may_be_infinite_names_the_lemma_to_use():
    given = [*two, dominated(P, Q), natural(n)]
    assert "finite(KL" in hint_for(given, TV(P, Q) ** 2 <= KL(P, Q) / 2, pinsker)
    assert "kl_tensorization" in hint_for(
        [*given, finite(KL(P, Q))], TV(P**n, Q**n) ** 2 <= KL(P**n, Q**n) / 2, pinsker
    )


@pytest.mark.parametrize("value", [KL(P, Q), chi2(P, Q), mean], ids=repr)
def test_the_value_of_an_integral_that_may_be_infinite_is_not_used(value):
    report = conjecture("cancels", given=[*two, dominated(P, Q)], claim=value - value <= 0).check()
    assert not report.verdict.holds
    assert "< ∞" in report.message or "is integrable" in report.message


def test_a_risk_is_gathered_into_one_integral():
    risk = Mean(v, V, Law(A, F(v)).expect(x, f(x))) + c * mean
    assert spread(*AtLeast(risk, t).args[:2]) is risk
    with pytest.raises(InputError, match="over one space"):
        AtLeast(mean * square, t)


def test_a_risk_is_not_shown_as_infinity_less_infinity():
    assert repr(AtLeast(Integral(t, LINE, t) + Integral(t, LINE, -t), 0)) == "∫_{x∈ℝ} (x + (−x)) ≥ 0"


def test_the_parts_of_a_pair_are_in_their_spaces():
    (point,) = variables("point", pair(t, t).sort)

    @lemma(given=[In(point, product(LINE, NATURALS))], claim=natural(second(point)))
    def counted(proof): ...

    assert counted.theorem()


def test_a_density_inside_another_keeps_its_own_variable():
    nested = Density(lambda outer: Density(lambda inner: outer + inner)(t))
    assert nested(c) is c + t


def test_on_a_list_a_general_lemma_has_sums_and_no_integrability():
    letters = alphabet("A")
    p, q = laws("P Q", on=letters)
    e, K = function("e", LETTER, REAL), real("K")
    given = [distribution(p), distribution(q)]
    rivals = ForAll(x, letters, And(e(x) >= 0, f(x) >= 0, e(x) + f(x) >= c))
    finite_forms = {
        pinsker: ([*given, dominated(p, q)], TV(p, q) ** 2 <= KL(p, q) / 2),
        kl_tensorization: ([natural(K), *given, dominated(p, q)], Eq(KL(p**K, q**K), K * KL(p, q))),
        le_cam_inequality: ([*given, rivals], p.expect(x, e(x)) + q.expect(x, f(x)) >= c * (1 - TV(p, q))),
    }
    for general, (premises, claim) in finite_forms.items():
        stated = conjecture("finite", given=premises, claim=claim)
        assert general.on_lists().theorem().conclusion is stated.closed_statement


@pytest.mark.parametrize("name", ["assouad", "fano", "data_processing", "kl_chain_rule", "log_sum", "le_cam_method"])
def test_no_list_form_shows_a_space(name):
    general = find(name).load()
    assert "∫" in repr(general.statement) or "∞" in repr(general.statement)
    assert not any(word in repr(general.on_lists().closed_statement) for word in ("∫", "∞", "integrable", "space"))


def test_a_lemma_applies_to_a_list_and_to_a_space_in_one_proof():
    coin, other = Bernoulli(Fraction(1, 2)), Bernoulli(Fraction(1, 3))
    claims = [TV(one, another) ** 2 <= KL(one, another) / 2 for one, another in ((P, Q), (coin, other))]

    @lemma(given=[*two, dominated(P, Q), finite(KL(P, Q))], claim=And(*claims))
    def both(proof):
        for claim in claims:
            proof.have(claim, by=pinsker)

    assert both.check().verdict is Verdict.PROVED
    assert both.uses == [pinsker]
