"""The expected shortfall of the arms pulled in n rounds, or of the one recommended after them."""

from collections.abc import Sequence
from functools import cached_property

from symlb.bounds.goals.risk import Risk
from symlb.bounds.losses import Shortfall
from symlb.bounds.methods.paired import Paired
from symlb.bounds.obligations import Obligation, Obligations
from symlb.bounds.sampling.proposals import Proposal
from symlb.bounds.sampling.samples import Member
from symlb.bounds.scalars.terms import all_of, bound_variable, factored
from symlb.bounds.settings import Settings
from symlb.kernel.terms import Term
from symlb.kernel.theorems import Theorem
from symlb.language.lists import ForAll, In, Sum, indices
from symlb.language.notation import TRUE, Lambda, Min
from symlb.language.spaces import finite
from symlb.proofs.reductions import arms

_round, _arm, _v = bound_variable("round"), bound_variable("arm"), bound_variable("v")


class Regret(Risk):
    method: Paired

    def __init__(self, method: Paired, settings: Settings, cumulative: bool) -> None:
        super().__init__(method, settings, Shortfall(method.sampling, method.sampling.policy))
        self.cumulative = cumulative

    @property
    def _gaps(self) -> tuple[Term, Term]:
        (others,), (challenger,), (leader,) = self.prior.values
        return leader - others, challenger - leader

    @cached_property
    def apart(self) -> Term:
        return self.domain.resolved(Min(*dict.fromkeys(map(factored, self._gaps))))

    @property
    def scale(self) -> Term:
        return self.sampling.count * super().scale if self.cumulative else super().scale

    def _after(self, member: Member, rounds: Term) -> Term:
        seen = self.sampling.letter
        return self.method.sampling.after(member.parameter, rounds).expect(seen, self.loss.at(member, seen))

    def risk(self, member: Member) -> Term:
        rounds = self.sampling.count
        return Sum(_round, indices(rounds), self._after(member, _round)) if self.cumulative else self.loss.risk(member)

    def witnesses(self, member: Member) -> Sequence[Term]:
        return *member.parameter, member.label

    def _is_best(self, member: Member) -> Term:
        (means,), every_arm = member.parameter, indices(self.sampling.dimension)
        return In(member.label, every_arm) & ForAll(_arm, every_arm, means(_arm) <= means(member.label))

    def _is_finite(self, member: Member) -> Term:
        """It is so of any means, since there are finitely many arms. Saying it gives the expectations a value."""
        if not self.cumulative:
            return finite(self.risk(member))
        each = finite(self._after(member, _round))
        return each if each is TRUE else ForAll(_round, indices(self.sampling.count), each)

    def admits(self, member: Member) -> Term:
        return all_of([super().admits(member), self._is_best(member), self._is_finite(member)])

    def prove_admits(self, obligations: Obligations, member: Member) -> Theorem:
        super().prove_admits(obligations, member)
        if self.cumulative and self._is_finite(member) is not TRUE:
            with obligations.proof.each(rounds := obligations.fresh("t"), indices(self.sampling.count)):
                obligations.show(self.method.sampling.prove_law_after(obligations, member, rounds))
                obligations.show(obligations.premise(finite(self._after(member, rounds))))
        return obligations.premise(self.admits(member))

    def prove_separation(self, obligations: Obligations) -> None:
        gaps = all_of([self.apart >= 0, *[gap >= self.apart for gap in self._gaps]])
        obligations.show(obligations.meet(Obligation("separation of the arms", gaps)))

    def prove_mean(self, obligations: Obligations, proposal: Proposal) -> Theorem:
        if not self.cumulative:
            return super().prove_mean(obligations, proposal)
        self.method.prepare(obligations, proposal)
        with obligations.proof.each(rounds := obligations.fresh("t"), indices(self.sampling.count)):
            each = self.method.prove_after(obligations, proposal, self.loss, self.apart, rounds)
        null, other = (Lambda(_round, self._after(member, _round)) for member in self.prior.members(self.sampling, _v))
        regrets = {"null": null, "other": Lambda(_v, other), "b": each.conclusion.args[1]}
        return obligations.step(arms.regret_by_rounds, **self.method.named, **regrets)
