"""Many hypotheses, all within some KL of one reference."""

from collections.abc import Sequence

from symlb.bounds.losses import Loss, Mistakes, ParameterLoss
from symlb.bounds.methods.method import Method
from symlb.bounds.obligations import Obligation, Obligations
from symlb.bounds.priors.odd_one_out import OddOneOut
from symlb.bounds.priors.prior import at_each_coordinate, coordinate, throughout
from symlb.bounds.sampling.layouts import Letters
from symlb.bounds.sampling.proposals import Pair, Proposal
from symlb.bounds.sampling.routes import Route, fano
from symlb.bounds.sampling.samples import Coordinates
from symlb.bounds.scalars.terms import bound_variable
from symlb.errors import InputError
from symlb.kernel.terms import Term
from symlb.kernel.theorems import Theorem
from symlb.language.notation import Eq, If, Lambda, log
from symlb.proofs.reductions import risks

_a, _bound = bound_variable("a"), bound_variable("bound")


class Fano(Method[OddOneOut]):
    def routes(self, loss: Loss) -> Sequence[Route]:
        if not isinstance(loss, Mistakes | ParameterLoss):
            raise InputError("TV can be the loss for TwoPoints and Cube")
        return [fano(self.dimension)]

    @property
    def directions(self) -> list[tuple[Pair, Pair | None]]:
        usual, odd, reference = self.prior.values
        return [((odd, reference), None if usual == reference else (usual, reference))]

    @property
    def obligations(self) -> list[Obligation]:
        (usual,), (odd,), (reference,) = self.prior.values
        totals = odd + (self.dimension - 1) * usual, self.dimension * reference
        is_law = isinstance(self.sampling.layout, Letters)
        return [Obligation("the masses are valid", Eq(total, 1)) for total in totals if is_law]

    @property
    def budget(self) -> Term:
        return log(self.dimension)

    def scale(self, apart: Term) -> Term:
        return apart

    def error(self, overlap: Term) -> Term:
        return overlap

    def prove(self, obligations: Obligations, proposal: Proposal, loss: Loss, apart: Term) -> Theorem:
        sampling, candidate, (usual, odd, reference) = self.sampling, proposal.candidate, self.prior.values
        centre = throughout(reference, 0, sampling)
        Q = sampling.seen(centre.parameter)
        proposal.prove_information(obligations, sampling.count)
        sampling.family.at(*reference).prove_same(obligations, candidate.route.cost.divergence)
        sampling.prove_law(obligations, centre)
        with self.each_place(obligations) as place:
            (member,) = self.prior.members(sampling, place)

            def everywhere(obligations: Obligations, relation: Term) -> Theorem:
                bounds = Lambda(coordinate, If(Eq(coordinate, place), candidate.special.bound, candidate.elsewhere))
                to_centre = Lambda([_a, _bound], relation(_a, *reference, _bound))
                return at_each_coordinate(obligations, to_centre, member.parameter[0], bounds)

            sampling.prove_close(obligations, proposal, member, centre, Coordinates(place, everywhere))
            P = sampling.seen(member.parameter)
            with obligations.unlisted():
                obligations.show(obligations.premise(risks.informed_by(P, Q, proposal.information)))
        family = {
            "k": self.dimension,
            "A": P.alphabet,
            "P": Lambda(place, P.mass),
            "Q": Q.mass,
            "I": proposal.information,
        }
        if isinstance(loss, Mistakes):
            return obligations.step(risks.fano_error, **family, test=loss.test)
        assert isinstance(loss, ParameterLoss)
        losses = {"part": loss.function, "estimate": loss.estimator, "a": usual[0], "b": odd[0], "c": apart}
        return obligations.step(risks.fano_risk, **family, **losses)
