"""Taking the sample size out of the bound on the information, so that the prover faces fewer variables.

With δ = c·√(p/n), the claim n·KL ≤ I for all n ≥ 1/p says that KL ≤ I·δ²/(c²·p) for all δ ≤ c·p.
"""

from dataclasses import replace
from fractions import Fraction

from symlb.bounds.goals.task import Task
from symlb.bounds.sampling.proposals import Proposal
from symlb.bounds.scalars.domain import Domain, scalar_variables
from symlb.bounds.scalars.monomials import Monomial, constant, leading
from symlb.bounds.scalars.rounding import safely
from symlb.bounds.scalars.terms import factored
from symlb.kernel.terms import Term, Var
from symlb.prover.points.axes import edges, solve_edges


def _range(largest: Monomial, tuned: Var, names: frozenset[Var], domain: Domain) -> Term | None:
    """That δ is at most `largest`, with the factors in other variables at their greatest."""
    kept = Monomial(powers={base: power for base, power in largest.powers.items() if base.free <= names})
    greatest = domain.supremum(((largest / kept) ** 2).term)
    if not 0 < greatest < 1e6 or domain.vanishes(((kept / largest) ** 2).term):
        return None
    return tuned**2 <= (constant(safely(greatest, 7, up=True)) * kept**2).term


def about_one_draw(task: Task, proposal: Proposal) -> Proposal:
    """The proposal with a bound on the cost of a draw that is free of n, if that seems to be true."""
    size, tuned, cost = task.sampling.count, task.settings.tune, proposal.candidate.greatest
    if tuned is None or proposal.choice is None or not isinstance(size, Var) or tuned not in cost.free:
        return proposal
    if task.gap is None or task.gap.small is not tuned:
        return proposal
    domain = task.domain_given(proposal.conditions)
    choice = leading(proposal.choice, domain)
    if (decay := choice.power(size)) >= 0:
        return proposal
    unit = choice.without(size)
    limit = (
        leading(proposal.information, domain) * (Monomial(powers={tuned: Fraction(1)}) / unit) ** (-1 / decay)
    ).term
    sharers = proposal.candidate.sharers
    cost, own = (cost, limit) if sharers is None else (proposal.candidate.kappa, factored(limit * sharers))
    if size in (names := cost.free | own.free):
        return proposal
    ends = solve_edges([edge for given in domain.given for edge in edges(given, kinks=False)], size)
    floors = [end for end in ends if domain.sign(end) > 0 and not domain.fails(size >= end * Fraction(99, 100))]
    largest = [unit * leading(floor, domain) ** decay for floor in floors]
    ranges = [found for one in largest if (found := _range(one, tuned, names, domain)) is not None]
    kept = [given for given in domain.given if given.free <= names]
    smaller = Domain([*kept, tuned > 0, *ranges], scalar_variables([cost, own]), {})
    return replace(proposal, ranges=ranges, per_draw=limit) if smaller.supremum(cost / own) <= 1 + 1e-12 else proposal
