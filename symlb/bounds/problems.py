"""The statement of a bound on a risk, and its proof from a plan.

The library writes the quantifiers. The estimator or policy is a variable, and so arbitrary, and it is a function
of what is seen alone. The claim is that some instance gives it at least the bound. The proof shows this of the mean
over the family, which carries over to a rule that randomises.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from symlb.bounds.argument import Argument, Obligation
from symlb.bounds.families import Member
from symlb.bounds.methods import Method
from symlb.bounds.models import Letters, Parameter, called
from symlb.bounds.plans import Plan
from symlb.bounds.projecting import projected
from symlb.bounds.space import Space, is_scalar, scalar_variables
from symlb.bounds.terms import all_of, bound_variable
from symlb.derivation.lemma import Assumption, Options
from symlb.errors import InputError
from symlb.kernel.sorts import BOOL
from symlb.kernel.terms import Num, Term, Var, as_term
from symlb.kernel.theorems import Theorem, assume, modus_ponens
from symlb.language.lists import Exists, ForAll, In
from symlb.language.notation import TRUE, Eq, Implies, natural
from symlb.logic.rules import conjunct, exists_elim, exists_intro
from symlb.proofs.testing.worst_case import mean_to_worst_case
from symlb.prover.points.balls import precision
from symlb.tactics.reasons import Citable, Fact, Instance

MOST_LISTED = 150  # pairs of an instance and a sample, in the smallest model of the numeric check


@dataclass(frozen=True)
class Settings:
    """What the user asks for, besides the instance."""

    given: Sequence[Term]
    tune: Var | None
    at: Term | None
    route: str | None
    rate: Term | None
    constant: Term | None
    within: Callable[..., object] | None
    using: Sequence[Citable | Instance]


def _said(least: Term, stated: Sequence[Term]) -> bool:
    """Does a given such as k ≥ 8 make k ≥ 3 needless?"""
    match least.op, least.args:
        case ">=", (size, Num(value=floor)):
            ends = [part.args[1] for part in stated if part.op == ">=" and part.args[0] is size]
            return any(isinstance(end, Num) and end.value >= floor for end in ends)
    return False


class Problem(ABC):
    """What all kinds of bound share: the givens, the obligations on the laws, and the information in the sample."""

    fewest_samples = 1

    def __init__(self, method: Method, settings: Settings) -> None:
        self.method, self.settings, self.experiment = method, settings, method.experiment
        # A given about the tuned variable limits its range, so it is something to prove of the choice.
        self._limits = [part for part in settings.given if settings.tune in part.free]
        samples = self.experiment.samples
        sizes = [natural(samples), *[samples >= 1] * self.fewest_samples, *method.sizes]
        stated = [part for part in settings.given if settings.tune not in part.free]
        self.premises = list(
            dict.fromkeys([*[size for size in sizes if size.free and not _said(size, stated)], *stated])
        )

    @cached_property
    def space(self) -> Space:
        return Space(self.premises, self.variables, self.settings.tune)

    def space_given(self, conditions: Sequence[Term]) -> Space:
        return Space([*self.premises, *conditions], self.variables, self.settings.tune) if conditions else self.space

    @property
    def variables(self) -> list[Var]:
        formulas = [obligation.formula for obligation in self.requirements]
        if self.settings.rate is not None:
            formulas.append(self.settings.rate)
        return scalar_variables([*self.premises, *formulas, *self.other_terms])

    @property
    def other_terms(self) -> list[Term]:
        return []

    def within(self, value: Parameter) -> Term:
        assert self.settings.within is not None
        condition = as_term(called(self.settings.within, "`within` is a function of the parameter", *value))
        if condition.sort is not BOOL:
            raise InputError("`within` gives a condition on the parameter, such as between(0, theta, 1)")
        return condition

    @cached_property
    def requirements(self) -> list[Obligation]:
        """The obligations that limit the tuned variable."""
        coordinate, values = self.experiment.coordinate, self.method.values
        name = "the parameters of the law are in range" if coordinate.cited else "the masses are valid"
        found = [Obligation(name, coordinate.conditions(value)) for value in values]
        found += [
            Obligation("the instance is in the class", self.within(value)) for value in values if self.settings.within
        ]
        found += [Obligation(f"the range of {self.settings.tune!r}", limit) for limit in self._limits]
        sizes = [size for size in self.method.sizes if not size.free]
        found += [Obligation("the number of coordinates", size) for size in sizes if size.op != "natural"]
        return [*found, *self.method.obligations]

    def given(self, plan: Plan) -> list[Term | Assumption]:
        choice = [] if plan.choice is None or self.settings.tune is None else [Eq(self.settings.tune, plan.choice)]
        return [*self.premises, *plan.conditions, *choice, *self.experiment.given]

    @property
    def hints(self) -> dict[Var, object]:
        return self.experiment.hints

    @abstractmethod
    def claim(self, plan: Plan) -> Term: ...

    def options(self, plan: Plan) -> Options:
        hints = self.hints
        if hints and self.settings.tune is not None:
            hints[self.settings.tune] = plan.choice
        return {"constant": plan.constant, "rate": plan.rate, "hints": hints}

    @property
    @abstractmethod
    def mean(self) -> Term:
        """The mean over the family of the risk, or of the error."""

    @abstractmethod
    def prove(self, argument: Argument, plan: Plan) -> Theorem: ...

    def begin(self, argument: Argument, plan: Plan) -> None:
        """Take up the givens and the choice, and meet the obligations that no route can help with."""
        for premise in [*self.premises, *plan.conditions]:
            argument.know(assume(premise), is_scalar(premise))
        if (tuned := self.settings.tune) is not None and plan.choice is not None and plan.equation is not None:
            choice = Obligation(f"the choice of {tuned!r}", (tuned > 0) & plan.equation)
            derived = argument.meet(choice, also=[assume(Eq(tuned, plan.choice))])
            argument.know(conjunct(derived, right=False))
            argument.know(conjunct(derived, right=True))
        met = {obligation.formula: argument.meet(obligation, shown=False) for obligation in self.requirements}
        coordinate = self.experiment.coordinate
        for value in self.method.values:
            for claim in (coordinate.valid(value), coordinate.guard(value)):
                argument.prove(claim, Fact(met[coordinate.conditions(value)]))
        argument.state(all_of(map(coordinate.valid, self.method.values)))
        for obligation in self.method.obligations:
            argument.know(argument.state(met[obligation.formula]), scalar=False)

    def prove_information(self, argument: Argument, plan: Plan) -> None:
        """Derive the divergence of a draw, and bound the information in the sample."""
        candidate, special = plan.candidate, plan.candidate.special
        for value in self.method.values if self.experiment.layout else []:
            replace(special, one=value, other=value).prove(argument)
        for comparison in candidate.comparisons:
            argument.state(comparison.prove(argument), *comparison.lemmas)
        for condition in plan.route.limits(candidate.kappa):
            argument.meet(Obligation("the samples overlap", condition), shown=False)
        self.bound_information(argument, plan)

    def bound_information(self, argument: Argument, plan: Plan) -> None:
        cost, tuned = plan.candidate.cost, self.settings.tune
        information, name = self.method.information(cost), "the information in the sample"
        with precision():
            smaller = None if tuned is None else projected(self.method, plan, tuned, self.space_given(plan.conditions))
        if smaller is None:
            argument.meet(Obligation(name, information <= plan.information))
            return
        ranges = [argument.meet(Obligation(f"the range of {tuned!r}", one), shown=False) for one in smaller.ranges]
        argument.meet(Obligation("the information in a draw", cost <= smaller.limit), also=ranges, alone=True)
        any_cost = bound_variable("cost")
        scaled = Implies(any_cost <= smaller.limit, self.method.information(any_cost) <= plan.information)
        argument.state(
            argument.at(argument.meet(Obligation(name, scaled, [any_cost]), shown=False), [cost], premises=1)
        )


class RiskProblem(Problem):
    """A lower bound on an expected loss."""

    @property
    @abstractmethod
    def scale(self) -> Term:
        """The bound on the mean risk is this times the overlap of the samples."""

    @abstractmethod
    def risk(self, member: Member) -> Term: ...

    @abstractmethod
    def prove_mean(self, argument: Argument, plan: Plan) -> Theorem:
        """That the mean risk is at least `scale` times 1 − the plan's distance, up to arithmetic."""

    def prove_separation(self, argument: Argument) -> None:
        """Meet the obligations on the loss."""

    def in_class(self, value: Parameter) -> Term:
        return all_of([self.experiment.coordinate.guard(value), self.within(value) if self.settings.within else TRUE])

    def admits(self, member: Member) -> Term:
        """The instance is in the class over which the worst case is taken."""
        layout = self.experiment.layout
        whole = layout.whole(*member.parameter) if layout else TRUE
        located = TRUE if self.settings.within else self.method.holds(member.parameter)
        return all_of([located, whole, self.experiment.in_each_coordinate(self.in_class, member.parameter)])

    def prove_admits(self, argument: Argument, member: Member) -> Theorem:
        if isinstance(self.experiment.layout, Letters):
            self.experiment.prove_law(argument, member)
        if not self.settings.within:
            self.method.prove_holds(argument, member)
        self.experiment.prove_in_each_coordinate(argument, self.in_class, member)
        return argument.prove(RiskProblem.admits(self, member))

    def witnesses(self, member: Member) -> Sequence[Term]:
        return member.parameter

    def worst_case(self, bound: Term) -> Term:
        names = self.experiment.parameter("theta")
        some = Member(bound_variable("best"), tuple(names), lambda _: [])
        return Exists([part for part in self.witnesses(some) if isinstance(part, Var)], self._defeats(some, bound))

    def _defeats(self, member: Member, bound: Term) -> Term:
        return all_of([self.admits(member), self.risk(member) >= bound])

    @property
    def mean(self) -> Term:
        return self.method.average(self.risk)

    def claim(self, plan: Plan) -> Term:
        return self.worst_case(plan.bound)

    def options(self, plan: Plan) -> Options:
        admitted, index = all_of(map(self.admits, self.method.members)), self.method.index
        named = ForAll(*index, admitted) if index and admitted is not TRUE else admitted
        # Where even the smallest sample has too many values to list, only the steps about one draw can be evaluated.
        checked = all_of([named, self.mean >= plan.bound]) if self._can_be_listed(plan) else self._enough(plan)
        return {**super().options(plan), "checked_on": checked}

    def _can_be_listed(self, plan: Plan) -> bool:
        with precision():
            log_size = self.space_given(plan.conditions).infimum(self.experiment.log_size + self.method.log_size)
        return log_size <= math.log(MOST_LISTED)

    def _enough(self, plan: Plan) -> Term:
        assert plan.overlap is not None
        return (self.scale >= 0) & (self.scale * plan.overlap >= plan.bound)

    def prove(self, argument: Argument, plan: Plan) -> Theorem:
        worst = self._prove_worst_case(argument, self.prove_on_average(argument, plan), plan.bound)
        return argument.state(worst, *[mean_to_worst_case] * bool(self.method.index))

    def prove_on_average(self, argument: Argument, plan: Plan) -> Theorem:
        assert plan.overlap is not None
        self.begin(argument, plan)
        self.prove_separation(argument)
        with argument.on_route():
            self.prove_information(argument, plan)
            reduced = self.prove_mean(argument, plan)
            overlap = argument.meet(Obligation("the samples overlap", 1 - plan.distance >= plan.overlap))
            constant = argument.meet(Obligation("the constant", self._enough(plan)))
        mean = argument.follows(
            self.mean >= plan.bound, reduced, overlap, constant, hiding=[plan.distance, plan.bound, *self.opaque]
        )
        return argument.state(mean)

    @property
    def opaque(self) -> list[Term]:
        """Factors of `scale` whose form does not matter when the bound is put together."""
        return []

    def _prove_worst_case(self, argument: Argument, mean: Theorem, bound: Term) -> Theorem:
        if self.method.index is None:
            return self._one_of_the_members(argument, mean, bound)
        name, instances = self.method.index
        each = self.mean.args[0].args[1]
        some = argument.apply(mean_to_worst_case, V=instances, risk=each, b=bound)
        chosen = assume(some.conclusion.args[0](name))
        with argument.scope([name], [In(name, instances), each(name) >= bound]):
            self._one_of_the_members(argument, assume(each(name) >= bound), bound)
        at_chosen = argument.at(argument.last, [name])
        return exists_elim(some, name, modus_ponens(at_chosen, conjunct(chosen, False), conjunct(chosen, True)))

    def _one_of_the_members(self, argument: Argument, mean: Theorem, bound: Term) -> Theorem:
        claim, options = self.worst_case(bound), []
        for member in self.method.members:
            admitted, hard = self.prove_admits(argument, member), self.risk(member) >= bound
            layers = [claim]
            for witness in self.witnesses(member):
                layers.append(layers[-1].args[0](witness))
            with argument.scope(assumed=[hard]):
                theorem = argument.follows(layers.pop(), admitted, assume(hard), hiding=[hard])
                for layer, witness in reversed(list(zip(layers, self.witnesses(member), strict=True))):
                    theorem = exists_intro(layer, witness, theorem)
                argument.keep(theorem)
            options.append(argument.last)
        return argument.follows(claim, mean, *options, hiding=[bound])
