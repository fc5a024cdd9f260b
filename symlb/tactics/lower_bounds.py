"""Lower bounds on an integral that may be infinite. Each comes from an integrable function below the integrand."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from symlb.errors import InputError
from symlb.kernel.terms import Term
from symlb.kernel.theorems import Theorem, modus_ponens
from symlb.language.notation import Lambda
from symlb.language.spaces import AtLeast, has_integral
from symlb.logic.formulas import opened
from symlb.tactics.goal import Goal, Solve, conclusion


def _minorants(goal: Goal) -> Iterator[Term]:
    """Functions whose integral may reach the bound: its own integrand, this one, or the bound times a density."""
    space, function, bound = goal.claim.args
    with suppress(InputError):
        if has_integral(bound) and (gathered := AtLeast(bound, bound)).args[0] is space:
            yield gathered.args[1]
    yield function
    point, value = opened(function, goal.claim.free)
    if value.op == "*":
        yield Lambda(point, value.args[0] * bound)


def lower_bound(goal: Goal, known: Iterable[Theorem], solve: Solve) -> Theorem | None:
    """Prove a goal `at_least(S, f, b)`, from one about a smaller function that is known or is integrable."""
    (space, function, bound), law = goal.claim.args, goal.context.background.law
    if not goal.context.background.has("at_least_monotone"):
        return None
    facts = [fact for fact in known if fact.conclusion.op == "at_least" and fact.conclusion.args[0] is space]
    reached = (conclusion(law("at_least_if_integrable", space, bound, one), goal, solve) for one in _minorants(goal))
    for fact in filter(None, chain(facts, reached)):
        _, smaller, its_bound = fact.conclusion.args
        weakened = modus_ponens(law("at_least_monotone", space, bound, its_bound, function, smaller), fact)
        if theorem := fact if fact.conclusion is goal.claim else conclusion(weakened, goal, solve):
            return theorem
    return None
