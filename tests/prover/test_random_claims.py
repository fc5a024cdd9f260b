"""No verdict on a random claim contradicts the numeric evaluator, which shares no code with the prover."""

from fractions import Fraction
from random import Random

import pytest

from symlb.judge.claims import judge
from symlb.kernel.primitives import implies
from symlb.kernel.terms import call, number, substitute
from symlb.language.notation import And, Ne, integer, reals
from symlb.numeric.evaluate import NoValue, Truth, decide
from symlb.verdicts import Verdict

NAMES = reals("x y")
NUMBERS = [Fraction(text) for text in ("0", "1", "2", "3", "-1", "1/2", "-1/2", "1/3", "10", "1/100")]
UNARY = ["log", "exp", "sqrt", "log", "exp", "sqrt", "abs", "neg", "cosh", "tanh", "floor", "log2"]
BINARY = ["+", "-", "*", "+", "-", "*", "/", "**", "min", "max"]


def random_term(random, names, depth):
    if depth == 0 or random.random() < 0.15:
        return random.choice(names) if random.random() < 0.65 else number(random.choice(NUMBERS))
    if random.random() < 0.4:
        return call(random.choice(UNARY), random_term(random, names, depth - 1))
    return call(random.choice(BINARY), random_term(random, names, depth - 1), random_term(random, names, depth - 1))


def random_claim(random):
    names = NAMES[: random.choice([1, 1, 2])]
    given = []
    for name in names:
        lower = random.choice([0, 0, 1, -1, Fraction(1, 2)])
        given += [call(random.choice(["<", "<", "<="]), lower, name)] * (random.random() < 0.9)
        given += [name <= lower + random.choice([1, 2, Fraction(1, 2)])] * (random.random() < 0.5)
        given += [integer(name)] * (random.random() < 0.15)
    if random.random() < 0.2:
        given.append(call(random.choice(["<=", "="]), names[0], random_term(random, names, 2)))
    left, right = (random_term(random, names, random.choice([2, 3])) for _ in range(2))
    relation = random.choice(["<=", ">=", "<=", ">=", "<", ">", "=", "!="])
    return Ne(left, right) if relation == "!=" else call(relation, left, right), given


def truth(formula, values):
    try:
        return decide(substitute(formula, values))
    except NoValue:
        return None


def check(seed, seconds):
    random = Random(seed)
    claim, given = random_claim(random)
    result = judge(claim, given, seconds)
    assert result.verdict is not Verdict.FAILED, result
    if result.witness:
        values = dict(result.witness.values)
        if result.verdict is Verdict.REFUTED:
            assert truth(And(*given), values) not in (None, Truth.FALSE), result
            assert truth(claim, values) is not Truth.TRUE, result
        else:
            assert any(truth(part, values) in (None, Truth.INCONCLUSIVE) for part in (claim, *given)), result
    if result.verdict is Verdict.PROVED:
        assert result.theorem.conclusion is implies(*given, claim)
        assert not result.theorem.hypotheses
    for _ in range(40 if result.theorem else 0):
        values = {name: number(Fraction(random.randint(-12, 36), random.choice([1, 2, 12]))) for name in NAMES}
        if truth(And(*given), values) is Truth.TRUE:
            assert result.verdict is not Verdict.VACUOUS, (result, values)
            assert truth(claim, values) not in (None, Truth.FALSE), (result, values)
    return result


@pytest.mark.parametrize("batch", range(4))
def test_no_verdict_contradicts_the_evaluator(batch):
    verdicts = {check(seed, seconds=1).verdict for seed in range(25 * batch, 25 * batch + 25)}
    assert {Verdict.PROVED, Verdict.REFUTED, Verdict.UNDEFINED} <= verdicts
