"""Le Cam's, Assouad's and Fano's methods: from a family and a separated loss to a bound on the mean risk."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar

from symlb.bounds.argument import Argument, Case, Obligation
from symlb.bounds.experiments import CitedExperiment, Experiment
from symlb.bounds.families import Member, Rivals
from symlb.bounds.models import Coordinate, Layout, Letters, Parameter
from symlb.bounds.plans import Candidate, Plan
from symlb.bounds.routes import ROUTES, Route, fano
from symlb.bounds.terms import bound_variable
from symlb.kernel.terms import Term, Var, number
from symlb.kernel.theorems import Theorem
from symlb.language.lists import Exists, ForAll, In, Mean, cube, flip, indices, listing
from symlb.language.notation import TRUE, VECTOR, And, Eq, If, Lambda, Ne, Or, log, natural
from symlb.language.probability import KL, distribution, dominated
from symlb.logic.rules import exists_intro
from symlb.proofs.reductions import risks

if TYPE_CHECKING:
    from symlb.bounds.losses import Loss

Pair = tuple[Parameter, Parameter]
_j, _sign, _place = bound_variable("j"), bound_variable("sign"), bound_variable("place")


class Method(ABC):
    """The family has the `members` for each `index` in a list, or just once if there is no index."""

    fewest_coordinates: ClassVar[int] = 1
    experiment: Experiment
    values: Sequence[Parameter]  # those that one coordinate takes. A loss has to separate the first two
    members: Sequence[Member]
    index: tuple[Var, Term] | None = None

    def observe(self, coordinate: Coordinate, layout: Layout | None, samples: Term, labels: Term) -> None:
        self.experiment = (CitedExperiment if coordinate.cited else Experiment)(coordinate, layout, samples, labels)
        self.dimension = layout.dimension if layout else number(1)

    @property
    def sizes(self) -> list[Term]:
        """What the number of coordinates has to be."""
        return [natural(self.dimension), self.dimension >= self.fewest_coordinates]

    @property
    def routes(self) -> Sequence[Route]:
        return [route for route in ROUTES if self.experiment.allows(route.divergence)]

    @property
    def directions(self) -> list[tuple[Pair, Pair | None]]:
        """The ways to compare two rivals: at their special coordinate, and at the rest if they differ there."""
        one, other = self.values
        return [((one, other), None), ((other, one), None)]

    @property
    def budget(self) -> Term:
        """The scale on which information begins to tell."""
        return number(1)

    @property
    def log_size(self) -> Term:
        """The logarithm of the number of instances."""
        return log(self.dimension) if self.index else number(0)

    def per_draw(self, cost: Term) -> Term:
        """What a draw tells about one pair of rivals."""
        return cost

    def information(self, cost: Term) -> Term:
        return self.experiment.samples * self.per_draw(cost)

    @property
    def obligations(self) -> list[Obligation]:
        return []

    def average(self, risk: Callable[[Member], Term]) -> Term:
        risks = [risk(member) for member in self.members]
        mean = risks[0] if len(risks) == 1 else (risks[0] + risks[1]) / 2
        return Mean(*self.index, mean) if self.index else mean

    def share(self, apart: Term) -> Term:
        """The mean risk if nothing can be learned, when rival losses add up to `apart`."""
        return apart / 2

    def price(self, apart: Term) -> Term:
        """The least loss that goes with a mistake of the test that picks the least loss."""
        return apart / 2

    def _agrees(self, parameter: Parameter, member: Member) -> Term:
        if self.experiment.layout is None:
            return And(*map(Eq, parameter, member.parameter))
        return self.experiment.layout.everywhere(lambda index: Eq(parameter[0](index), member.parameter[0](index)))

    def holds(self, parameter: Parameter) -> Term:
        """That the parameter is one of the family."""
        if self.index is None:
            return Or(*[self._agrees(parameter, member) for member in self.members])
        return Exists(_place, indices(self.dimension), self._agrees(parameter, self._at(_place)))

    def _at(self, place: Term) -> Member:
        assert self.index is not None
        return self.members[-1]._replace(parameter=(Lambda(self.index[0], self.members[-1].parameter[0])(place),))

    def prove_holds(self, argument: Argument, member: Member) -> Theorem:
        claim = self.holds(member.parameter)
        if claim.op == "exists":
            return argument.keep(exists_intro(claim, member.label, argument.prove(claim.args[0](member.label))))
        argument.prove(self._agrees(member.parameter, member))
        return argument.prove(claim)

    @abstractmethod
    def prove(self, argument: Argument, plan: Plan, loss: Loss) -> Theorem:
        """That the mean risk is at least `share` times 1 − the plan's distance."""


def everywhere(value: Parameter, label: Term, layout: Layout | None) -> Member:
    """The instance with one value in all coordinates."""
    return Member(label, (Lambda(_j, value[0]),) if layout else value, lambda _: [Case(TRUE, value)])


class LeCam(Method):
    def __init__(self, values: Pair, coordinate: Coordinate, layout: Layout | None, samples: Term) -> None:
        self.values = values
        self.members = [everywhere(value, number(label), layout) for label, value in enumerate(values)]
        self.observe(coordinate, layout, samples, listing(0, 1))

    @property
    def directions(self) -> list[tuple[Pair, Pair | None]]:
        return [(pair, pair if self.experiment.layout else None) for pair, _ in super().directions]

    def prove(self, argument: Argument, plan: Plan, loss: Loss) -> Theorem:
        experiment, special = self.experiment, plan.candidate.special
        one, other = self.members if special.one == self.values[0] else reversed(self.members)
        for member in self.members:
            experiment.prove_law(argument, member)
        cases = [Case(TRUE, (special.one[0], special.other[0], special.bound))]
        close = experiment.prove_tv(argument, plan, Rivals(one.parameter, other.parameter, number(0), lambda _: cases))
        argument.state(close, plan.route.lemma)
        P, Q, seen = experiment.seen(one.parameter), experiment.seen(other.parameter), experiment.letter
        e, f = loss.at(one, seen), loss.at(other, seen)
        with argument.each(seen, P.alphabet):
            loss.prove_rivals(argument, risks.rivals(e, f, loss.apart), seen)
        laws = {"A": P.alphabet, "P": P.mass, "Q": Q.mass, "e": Lambda(seen, e), "f": Lambda(seen, f)}
        found = argument.apply(risks.two_point_risk, **laws, c=loss.apart, t=plan.distance)
        return argument.state(found, risks.two_point_risk)


class Assouad(Method):
    index: tuple[Var, Term]

    def __init__(self, values: Pair, layout: Layout, samples: Term) -> None:
        self.values, self._vertex = values, bound_variable("v", VECTOR)
        self.index, self.members = (self._vertex, cube(layout.dimension)), [self._member(self._vertex)]
        self.observe(layout.coordinate, layout, samples, cube(layout.dimension))

    def _value(self, sign: Term) -> Term:
        (one,), (other,) = self.values
        return sign if one is number(1) and other is number(-1) else If(Eq(sign, 1), one, other)

    def _member(self, vertex: Term) -> Member:
        def cases(index: Term) -> list[Case]:
            return [Case(Eq(vertex(index), 1), self.values[0]), Case(Ne(vertex(index), 1), self.values[1])]

        return Member(vertex, (Lambda(_j, self._value(vertex(_j))),), cases)

    def holds(self, parameter: Parameter) -> Term:
        return ForAll(_j, indices(self.dimension), Or(*[Eq(parameter[0](_j), value) for (value,) in self.values]))

    def _rivals(self, candidate: Candidate) -> Rivals:
        special, (here,) = candidate.special, self.members

        def cases(index: Term) -> list[Case]:
            same = [
                Case(Ne(index, _j) & case.condition, (*case.values, *case.values, number(0)))
                for case in here.cases(index)
            ]
            return [Case(Eq(index, _j), (*special.one, *special.other, special.bound)), *same]

        return Rivals(here.parameter, self._neighbour.parameter, _j, cases)

    @property
    def _neighbour(self) -> Member:
        index = bound_variable("index")
        vector = Lambda(index, self._value(flip(_j, self._vertex, index)))
        return self._member(flip(_j, self._vertex))._replace(parameter=(vector,))

    @property
    def log_size(self) -> Term:
        return self.dimension * log(2)

    def share(self, apart: Term) -> Term:
        return self.dimension * apart / 2

    def prove_edges(self, argument: Argument, plan: Plan) -> dict[str, Term]:
        """Bound the TV on each edge of the cube, and give the family as the lemmas about the cube name it."""
        experiment, (here,), vertices = self.experiment, self.members, cube(self.dimension)
        sign = number(1 if plan.candidate.special.one == self.values[0] else -1)
        with argument.each(self._vertex, vertices):
            experiment.prove_law(argument, here)
        edge = [In(self._vertex, vertices), Eq(self._vertex(_j), sign)]
        with argument.each(_j, indices(self.dimension)), argument.scope([self._vertex], edge):
            experiment.prove_law(argument, here)
            experiment.prove_law(argument, self._neighbour)
            experiment.prove_tv(argument, plan, self._rivals(plan.candidate))
        law = experiment.seen(here.parameter)
        family = {"d": self.dimension, "A": law.alphabet, "P": Lambda(self._vertex, law.mass), "t": plan.distance}
        argument.state(argument.apply(risks.cube_edges, **family, s=sign), plan.route.lemma)
        return family

    def prove(self, argument: Argument, plan: Plan, loss: Loss) -> Theorem:
        family, seen = self.prove_edges(argument, plan), self.experiment.letter
        part = Lambda([_j, _sign, seen], loss.part(_j, _sign, self._value(_sign), seen))
        with argument.each(_j, indices(self.dimension)), argument.each(seen, family["A"]):
            loss.prove_rivals(argument, risks.rivals(part(_j, 1, seen), part(_j, -1, seen), loss.apart), seen, _j)
        whole = Lambda([self._vertex, seen], loss.at(self.members[0], seen))
        return argument.state(
            argument.apply(risks.cube_risk, **family, c=loss.apart, h=part, loss=whole), risks.cube_risk
        )


class Fano(Method):
    fewest_coordinates = 3

    def __init__(self, usual: Term, odd: Term, reference: Term, layout: Layout, samples: Term) -> None:
        self._odd_place, self._usual, self._odd, self._reference = bound_variable("v"), usual, odd, reference
        self.values = list(dict.fromkeys([(usual,), (odd,), (reference,)]))

        def cases(index: Term) -> list[Case]:
            return [Case(Eq(index, self._odd_place), (odd,)), Case(Ne(index, self._odd_place), (usual,))]

        self.index = self._odd_place, indices(layout.dimension)
        self.members = [Member(self._odd_place, (Lambda(_j, If(Eq(_j, self._odd_place), odd, usual)),), cases)]
        self.observe(layout.coordinate, layout, samples, indices(layout.dimension))

    @property
    def routes(self) -> Sequence[Route]:
        return [fano(self.dimension)]

    @property
    def directions(self) -> list[tuple[Pair, Pair | None]]:
        rest = None if self._usual is self._reference else ((self._usual,), (self._reference,))
        return [(((self._odd,), (self._reference,)), rest)]

    @property
    def obligations(self) -> list[Obligation]:
        if not isinstance(self.experiment.layout, Letters):
            return []
        totals = self._odd + (self.dimension - 1) * self._usual, self.dimension * self._reference
        return [Obligation("the masses are valid", Eq(total, 1)) for total in totals]

    @property
    def budget(self) -> Term:
        return log(self.dimension)

    def share(self, apart: Term) -> Term:
        return apart

    def price(self, apart: Term) -> Term:
        return apart

    def prove(self, argument: Argument, plan: Plan, loss: Loss) -> Theorem:
        experiment, (member,), candidate = self.experiment, self.members, plan.candidate
        centre = everywhere((self._reference,), number(0), experiment.layout)
        P, Q = experiment.seen(member.parameter), experiment.seen(centre.parameter)

        def cases(index: Term) -> list[Case]:
            bounds = zip(member.cases(index), (candidate.special.bound, candidate.elsewhere), strict=True)
            return [Case(case.condition, (*case.values, self._reference, bound)) for case, bound in bounds]

        experiment.prove_law(argument, centre)
        with argument.each(self._odd_place, indices(self.dimension)):
            experiment.prove_law(argument, member)
            experiment.prove_kl(argument, plan, Rivals(member.parameter, centre.parameter, self._odd_place, cases))
            argument.prove(And(distribution(P), dominated(P, Q), KL(P, Q) <= plan.information))
        argument.state(argument.last, plan.route.lemma)
        lemma, values = loss.for_fano()
        family = {"k": self.dimension, "A": P.alphabet, "P": Lambda(self._odd_place, P.mass), "Q": Q.mass}
        found = argument.apply(lemma, **family, **values, I=plan.information, a=self._usual, b=self._odd)
        return argument.state(found, lemma)
