"""The divergences between two laws, and what the law of a draw has to say about them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from symlb.bounds.obligations import Obligation, Obligations
from symlb.bounds.scalars.domain import Domain
from symlb.bounds.scalars.terms import is_zero
from symlb.derivation.lemma import Lemma
from symlb.kernel.terms import Term, Var, substitute
from symlb.kernel.theorems import Theorem
from symlb.language.notation import TRUE, exp
from symlb.language.probability import H2, KL, TV, Law, chi2, distribution, dominated
from symlb.language.spaces import finite
from symlb.logic.rules import conjuncts
from symlb.proofs.reductions import samples


@dataclass(frozen=True)
class Divergence:
    """That it is at most κ means `between(P, Q) ≤ limit(κ)`."""

    name: str
    between: Callable[[Law, Law], Term]
    may_be_infinite: bool = False
    limit: Callable[[Term], Term] = lambda kappa: kappa


RELATIVE_ENTROPY = Divergence("KL", KL, may_be_infinite=True)
CHI_SQUARED = Divergence("χ²", chi2, may_be_infinite=True)
VARIATION = Divergence("TV", TV)
HELLINGER = Divergence("H²", H2)
BHATTACHARYYA = Divergence("H²", H2, limit=lambda kappa: 1 - exp(-kappa))  # minus the log of the affinity


@dataclass(frozen=True)
class Comparison:
    """A closed form above a divergence. `simple` is a rational function with the same leading part.

    A form that is harder to reason about has a `handicap`: the share of the constant that it has to gain, in one
    variable and in several. If the divergence is infinite, `blocked` is the obligation that fails.
    """

    bound: Term
    simple: Term
    prove: Callable[[Obligations], Theorem]
    lemmas: Sequence[Lemma] = ()
    handicap: tuple[float, float] = (0.0, 0.0)
    is_exact: bool = False
    blocked: Obligation | None = None


class Draw(ABC):
    """One kind of law. The two that are compared are always of one kind, since they come from one model."""

    law: Law
    fault = "the parameters of the law are in range"

    @abstractmethod
    def at(self, values: Mapping[Var, Term]) -> Draw:
        """The law with values in the place of its parameters."""

    def supposing(self, conditions: Sequence[Term], names: Sequence[Var]) -> Draw:
        """The law as a model with these parameters, whose closed forms may use the conditions."""
        return self

    @property
    def obstacles(self) -> Mapping[str, str]:
        """Why it has no closed form of a divergence, by that divergence's name."""
        return {}

    def _law_at(self, values: Mapping[Var, Term]) -> Law:
        return Law(self.law.alphabet, substitute(self.law.mass, values))

    def agrees(self, other: Draw) -> bool:
        return self.law.mass is other.law.mass

    @property
    @abstractmethod
    def needs(self) -> list[Term]:
        """The scalar conditions under which it is a law, and so is each of its parts."""

    @abstractmethod
    def comparisons(self, other: Draw, divergence: Divergence, domain: Domain) -> list[Comparison]:
        """The closed forms of the divergence to the other law, which may be none."""

    @abstractmethod
    def prove_valid(self, obligations: Obligations) -> Theorem:
        """`valid`, once the needs are met."""

    @property
    @abstractmethod
    def mean(self) -> Term: ...

    @property
    def guards(self) -> list[Term]:
        """What a statement asks of a parameter for it to give a law."""
        return [need for need in self.needs if need.op != "=" or not is_zero(need.args[0] - need.args[1])]

    @property
    def valid(self) -> Term:
        return distribution(self.law)

    def divergence(self, other: Draw, divergence: Divergence) -> Term:
        return divergence.between(self.law, other.law)

    def has_value(self, other: Draw, divergence: Divergence) -> list[Term]:
        """What the divergence needs, besides two laws. A comparison's proof shows it."""
        needs = [dominated(self.law, other.law), finite(self.divergence(other, divergence))]
        return [need for need in needs if divergence.may_be_infinite and need is not TRUE]

    def prove_same(self, obligations: Obligations, divergence: Divergence) -> Theorem:
        """That the law has no divergence from itself."""
        found = obligations.use(samples.no_divergence_from_itself, A=self.law.alphabet, P=self.law.mass)
        for condition in self.has_value(self, divergence):
            obligations.premise(condition)
        return next(fact for fact in conjuncts(found) if fact.conclusion.args[0] is self.divergence(self, divergence))
