"""Stochastic convex optimisation, for a family that treats each coordinate alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from symlb.bounds.argument import Argument, Obligation, Unmet
from symlb.bounds.families import Member
from symlb.bounds.methods import Assouad
from symlb.bounds.models import called, require_mention
from symlb.bounds.plans import Plan
from symlb.bounds.problems import RiskProblem, Settings
from symlb.bounds.separation import least_total
from symlb.bounds.terms import bound_variable, factored
from symlb.derivation.lemma import Assumption
from symlb.errors import InputError
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term, TermLike, abstract, as_term, number, substitute
from symlb.kernel.theorems import Theorem, assume
from symlb.language.notation import Eq, Lambda, real
from symlb.language.optimisation import answers
from symlb.logic.rules import extensional, sides, symmetric, transport
from symlb.proofs.optimisation import minimax, separable
from symlb.theory.descent import risk_as_sum

_point, _there, _sign, _letter = (bound_variable(name) for name in ("theta", "other", "v", "z"))


class Optimisation(RiskProblem):
    """The statement is that of the library's own bounds: the class has Θ ⊇ [−D, D]^d and E‖g‖₁² ≤ M²."""

    method: Assouad

    def __init__(
        self,
        method: Assouad,
        settings: Settings,
        objective: Callable[..., object],
        oracle: Callable[..., object],
        radius: Term,
        moment: Term,
    ) -> None:
        super().__init__(method, settings)
        law = method.experiment.coordinate.law((_sign,))
        if law.alphabet.sort.args[0] is not REAL:
            raise InputError("the letters of an oracle's draw are numbers: give it as a Table")
        value = as_term(called(objective, "the objective is a function of a point and the hidden sign", _point, _sign))
        require_mention("the objective", "the hidden sign", [_sign], value)
        role = "the oracle does not use the hidden instance: it is a function of a point and a draw"
        self.objective, self._slope = (
            Lambda([_point, _sign], value),
            Lambda([_point, _letter], as_term(called(oracle, role, _point, _letter))),
        )
        self._radius, self._moment = radius, moment
        own = separable.one
        self._values: dict[Any, Term] = {
            own.Z: law.alphabet,
            own.q: Lambda(_sign, law.mass),
            own.loss: self.objective,
            own.slope: self._slope,
            separable.d: method.dimension,
            separable.D: radius,
            separable.M: moment,
            minimax.K: method.experiment.samples,
        }

    def _here(self, term: Term, **more: Term) -> Term:
        """A term about the library's general family, for this one."""
        return substitute(term, {**self._values, **{name: more[name.name] for name in term.free if name.name in more}})

    @property
    def other_terms(self) -> list[Term]:
        return [self.objective, self._slope, self._radius, self._moment]

    @cached_property
    def apart(self) -> Term:
        """The least mean of the two objectives."""
        total, (place,) = least_total(self.objective(_point, 1), self.objective(_point, -1), [_point], self.space)
        if self.space.sign(total) <= 0:
            obligation = Obligation("separation", self.objective(_point, 1) + self.objective(_point, -1) > 0, [_point])
            raise Unmet(obligation, self.premises, f"the point {factored(place)!r} minimises both objectives")
        return factored(total / 2)

    @property
    def scale(self) -> Term:
        return self.apart

    def given(self, plan: Plan) -> list[Term | Assumption]:
        return [*super().given(plan), self._here(separable.contains_cube), minimax.is_algorithm]

    def risk(self, member: Member) -> Term:
        return self._here(separable.problem.risk(minimax.algorithm, minimax.K), v=member.label)

    def admits(self, member: Member) -> Term:
        return self._here(separable.family.member(separable.problem), v=member.label)

    def prove_admits(self, argument: Argument, member: Member) -> Theorem:
        return argument.at(argument.prove(self._here(separable.family.in_class)), [member.label], premises=1)

    def witnesses(self, member: Member) -> Sequence[Term]:
        return [self._here(part, v=member.label) for part in separable.problem.parts]

    def worst_case(self, bound: Term) -> Term:
        return self._here(separable.family.minimax(real("bound")), bound=bound)

    def _obligations(self, sign: int) -> list[Obligation]:
        def at(term: Term) -> Term:
            return self._here(term, s=number(sign), t=_point, u=_there)

        own, s, t, u = separable.one, separable.s, separable.t, separable.u
        tangent = own.loss(u, s) >= own.loss(t, s) + separable.mean_slope(t, s) * (u - t)
        moment = own.law(s).expect(_letter, own.slope(t, _letter) ** 2) <= separable.M**2
        lowest = "the objective has its minimum of 0 at the radius times the sign"
        return [
            Obligation(lowest, at(Eq(own.loss(s * separable.D, s), 0))),
            Obligation(lowest, at(own.loss(t, s) >= 0), [_point]),
            Obligation("the oracle is unbiased: its mean is a subgradient", at(tangent), [_point, _there]),
            Obligation("the bound on the oracle's second moment", at(moment), [_point]),
        ]

    def _named(self, **more: TermLike) -> dict[str, TermLike]:
        return {**{name.name: value for name, value in self._values.items()}, "Theta": minimax.Theta, **more}

    def prove_separation(self, argument: Argument) -> None:
        argument.meet(Obligation("the radius is positive", self._radius > 0), shown=False)
        for sign in (1, -1):
            for obligation in self._obligations(sign):
                argument.meet(obligation, shown=False)
        for statement in (separable.are_losses, separable.tangents, separable.moments):
            argument.state(self._here(statement))
        argument.keep(assume(self._here(separable.contains_cube)))
        argument.state(argument.apply(separable.separable_in_class, **self._named()), separable.separable_in_class)
        total = self.objective(_point, 1) + self.objective(_point, -1)
        argument.meet(Obligation("separation", total >= 2 * self.apart, [_point]))
        argument.meet(Obligation("separation", self.apart >= 0), shown=False)

    def prove_mean(self, argument: Argument, plan: Plan) -> Theorem:
        self.method.prove_edges(argument, plan)
        draws, oracle = self.experiment.letter, self._here(separable.problem.oracle)
        output = Lambda(draws, minimax.algorithm(answers(minimax.algorithm, oracle, draws)))
        values = self._named(apart=self.apart, tau=plan.distance, estimate=output)
        gap = argument.apply(separable.separable_mean_gap, **values)
        (member,), (vertex, _) = self.method.members, self.method.index
        risk = extensional(vertex, risk_as_sum(self.risk(member)))
        total = transport(symmetric(risk), abstract(sides(risk)[1], gap.conclusion), gap)
        return argument.state(total, separable.separable_mean_gap)
