"""From a problem to a lemma: the plans are tried from the best down, until the kernel accepts one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from symlb.bounds.argument import Argument, Unmet
from symlb.bounds.plans import Plan
from symlb.bounds.problems import Problem, RiskProblem
from symlb.bounds.sample_size import Testing
from symlb.bounds.sizing import size_plans
from symlb.bounds.slack import too_good
from symlb.bounds.space import NoRoom
from symlb.bounds.tuning import risk_plans, scaled
from symlb.derivation.failures import explained, located
from symlb.derivation.lemma import Lemma
from symlb.errors import InputError, NotProved, SymlbError
from symlb.kernel.terms import Term
from symlb.kernel.theorems import Theorem, assume
from symlb.language.notation import FALSE
from symlb.prover.ordering import in_order
from symlb.prover.points.balls import precision, value_of
from symlb.prover.search import establish
from symlb.syntax.printing import pretty
from symlb.tactics.proof import Proof
from symlb.tactics.steps import Place
from symlb.verdicts import Verdict

MOST_ATTEMPTS = 4


@dataclass(frozen=True)
class Outcome:
    """If there is a `failure`, the lemma states what could not be proved."""

    lemma: Lemma
    problem: Problem | None = None
    plans: Sequence[Plan] = ()
    plan: Plan | None = None
    failure: tuple[Verdict, str] | None = None

    def success(self) -> tuple[Problem, Plan]:
        if self.problem is None or self.plan is None:
            raise InputError(f"there is no certified bound: {self.failure[1] if self.failure else ''}")
        return self.problem, self.plan

    def by_route(self) -> dict[str, Plan]:
        """For each route, the best plan that the kernel accepts."""
        problem, _ = self.success()
        found: dict[str, Plan] = {}
        for plan in self.plans:
            if plan.route.name not in found and attempt(plan.route.name, problem, plan).derivation.error is None:
                found[plan.route.name] = plan
        return found


class Refusal(SymlbError):
    """No plan gives what was asked for."""

    def __init__(self, verdict: Verdict, *lines: str) -> None:
        super().__init__(lines[0])
        self.verdict, self.lines = verdict, lines


def attempt(name: str, problem: Problem, plan: Plan) -> Lemma:
    """The lemma that a plan promises. Its derivation says whether the promise holds."""

    def body(proof: Proof) -> Theorem:
        return problem.prove(Argument(proof, problem.settings.using), plan)

    return Lemma(name, problem.given(plan), problem.claim(plan), body, "bound", **problem.options(plan))


def on_average(name: str, problem: Problem, plan: Plan) -> Lemma:
    """The bound on the mean risk over the family. That of a test is one already."""
    if not isinstance(problem, RiskProblem):
        return attempt(name, problem, plan)

    def body(proof: Proof) -> Theorem:
        return problem.prove_on_average(Argument(proof, problem.settings.using), plan)

    return Lemma(name, problem.given(plan), problem.mean >= plan.bound, body, "bound", **Problem.options(problem, plan))


def _whatever_the_names(problem: Problem, plan: Plan) -> Plan:
    """Tuning sorts by name, and renaming a variable must not change the statement or its fingerprint."""
    written = partial(in_order, sources=[*problem.premises, problem.mean])
    choice = plan.choice if plan.choice in (None, problem.settings.at) else written(plan.choice)
    return replace(plan, bound=written(plan.bound), choice=choice, conditions=tuple(map(written, plan.conditions)))


def _plans(problem: Problem) -> list[Plan]:
    with precision():
        if isinstance(problem, RiskProblem):
            found = risk_plans(problem)
        else:
            assert isinstance(problem, Testing)
            found = size_plans(problem)
    if not found:
        rate = problem.settings.rate
        raise Refusal(
            Verdict.UNKNOWN,
            "no route gives a positive constant" + ("" if rate is None else f" at the rate {rate!r}"),
            "hint: somewhere in the range that `given` allows, the instances are too easy to tell apart"
            + ("" if rate is None else ", or the rate is too large: leave it out to see the one that symlb finds"),
        )
    return sorted(found, key=lambda plan: -plan.merit)


def _at_stated_constant(problem: Problem, plans: Sequence[Plan], stated: Term) -> list[Plan]:
    with precision():
        value = float(value_of(stated))
        enough = [plan for plan in plans if plan.value >= value * (1 - 1e-12)]
        if not enough:
            verdict, lines = too_good(problem, plans[0], stated)
            raise Refusal(verdict, *lines)
        return [replace(plan, constant=stated, bound=scaled(stated, plan.rate, problem)) for plan in enough]


def _first_certified(name: str, problem: Problem) -> Outcome:
    plans, stated = _plans(problem), problem.settings.constant
    errors: list[Exception] = []
    for plan in (plans if stated is None else _at_stated_constant(problem, plans, stated))[:MOST_ATTEMPTS]:
        lemma = attempt(name, problem, _whatever_the_names(problem, plan))
        if (error := lemma.derivation.error) is None:
            return Outcome(lemma, problem, plans, plan)
        errors.append(error)
        if not isinstance(error, Unmet) or not error.is_about_the_route:
            raise error
    raise errors[0]


def certified(name: str, place: Place, build: Callable[[], Problem]) -> Outcome:
    problem = None
    try:
        problem = build()
        return _first_certified(name, problem)
    except Exception as error:
        return _failed(name, place, problem, error)


def _failed(name: str, place: Place, problem: Problem | None, error: Exception) -> Outcome:
    def body(_: Proof) -> None:
        raise error

    given, claim = (error.given, error.obligation.formula) if isinstance(error, Unmet) else ([], FALSE)
    lemma = Lemma(name, given, claim, body, "bound")
    lemma.place, _ = place, lemma.derivation
    if isinstance(error, Unmet):
        shown, obligation = pretty(claim, among=given), error.obligation.name
        if error.point:
            failure = Verdict.FAILED, located(place, f"an obligation fails: {obligation}", shown, error.point)
        else:
            hint = "hint: prove this as a lemma, and pass it in `using=`"
            supposing = f"given {', '.join(pretty(part, among=[claim]) for part in given)}"
            failure = (
                Verdict.UNKNOWN,
                located(place, f"could not prove an obligation: {obligation}", shown, supposing, hint),
            )
    elif isinstance(error, Refusal):
        failure = error.verdict, located(place, *error.lines)
    elif isinstance(error, NoRoom) and problem and _contradictory(problem):
        failure = Verdict.VACUOUS, located(place, "the givens contradict each other, so a bound would say nothing")
    else:
        failure = explained(lemma, error)
    return Outcome(lemma, problem, failure=failure)


def _contradictory(problem: Problem) -> bool:
    try:
        establish(FALSE, [assume(premise) for premise in problem.premises], seconds=2)
    except NotProved:
        return False
    return True
