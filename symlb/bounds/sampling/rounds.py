"""A bandit. The policy sees all past rewards, and knows its own past choices since they are functions of these."""

from collections.abc import Iterator

from symlb.bounds.laws.family import Parameter
from symlb.bounds.obligations import Obligations
from symlb.bounds.sampling.layouts import Bandit
from symlb.bounds.sampling.proposals import Candidate, Pair
from symlb.bounds.sampling.routes import Route
from symlb.bounds.sampling.samples import Member, Sampling
from symlb.bounds.scalars.domain import Domain
from symlb.bounds.scalars.terms import bound_variable, factored
from symlb.kernel.sorts import REAL, list_of
from symlb.kernel.terms import Term, Var
from symlb.kernel.theorems import Theorem
from symlb.language.lists import ForAll, In, indices, point_sort
from symlb.language.notation import Lambda, function
from symlb.language.probability import Law
from symlb.proofs.reductions import arms


class Rounds(Sampling):
    def __init__(self, bandit: Bandit, rounds: Term) -> None:
        super().__init__(bandit.family, bandit, rounds)
        self.rewards = self.family.general.law.alphabet
        self.policy = function("policy", list_of(point_sort(self.rewards)), REAL)
        self.others = factored(self.dimension - 1)  # how many arms there are besides one

    @property
    def model(self) -> Term:
        """The density of an arm's rewards, as a function of its mean."""
        mean = bound_variable("mean")
        return Lambda(mean, self.family.law(mean).mass)

    @property
    def test(self) -> Var:
        """The answer of a test is the choice that the policy would make next."""
        return self.policy

    @property
    def given(self) -> list[Term]:
        return [ForAll(self.letter, In(self.policy(self.letter), indices(self.dimension)))]

    def after(self, parameter: Parameter, rounds: Term) -> Law:
        return arms.run(self.rewards, self.model, parameter[0], self.policy, rounds)

    def seen(self, parameter: Parameter) -> Law:
        return self.after(parameter, self.count)

    def prove_law_after(self, obligations: Obligations, member: Member, rounds: Term) -> Theorem:
        mean = bound_variable("mean")
        member.everywhere(obligations, Lambda(mean, self.family.at(mean).valid))
        bandit = {"A": self.rewards, "p": self.model, "policy": self.policy, "means": member.parameter[0]}
        return obligations.use(arms.run_is_law, **bandit, s=rounds)

    def prove_law(self, obligations: Obligations, member: Member) -> Theorem:
        return self.prove_law_after(obligations, member, self.count)

    def candidates(self, route: Route, pair: Pair, rest: Pair | None, domain: Domain) -> Iterator[Candidate]:
        """A round tells of one alternative at most, so its information is shared among them."""
        for form in self.comparisons(pair, route.cost.divergence, domain):
            yield Candidate(
                route,
                pair,
                form,
                None,
                form.bound,
                form.bound / self.others,
                form.simple / self.others,
                sharers=self.others,
            )
