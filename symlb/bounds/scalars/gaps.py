"""How the variable that is tuned relates to the gap between the instances, which tuning takes to be small."""

from collections.abc import Sequence
from fractions import Fraction

from symlb.analysis.laws import applications, replaced
from symlb.bounds.scalars.domain import TINY
from symlb.bounds.scalars.monomials import Monomial
from symlb.bounds.scalars.terms import bound_variable
from symlb.errors import InputError
from symlb.kernel.terms import Term, Var, number, substitute
from symlb.language.notation import And, Eq, ceiling

_small = bound_variable("gap")


class Gap:
    """The variable is itself the gap."""

    def __init__(self, tuned: Var) -> None:
        self.tuned = self.small = tuned

    def tuned_at(self, small: Term) -> Term:
        return small

    def at_worst(self, small: Term) -> Term:
        """The value that the variable may have once it is rounded."""
        return self.tuned_at(small)

    def in_small(self, term: Term) -> Term:
        return substitute(term, {self.tuned: self.tuned_at(self.small)})

    @property
    def tiny(self) -> dict[Var, Term]:
        """Values at which the limit of a small gap is studied."""
        return {self.small: number(TINY), self.tuned: self.tuned_at(number(TINY))}

    @property
    def narrow(self) -> list[Term]:
        """A range in which to look for a counterexample to what fails in that limit."""
        return [self.tuned > 0, self.tuned <= Fraction(1, 100)]

    def choice(self, small: Monomial) -> Term:
        return small.term

    def facts(self, small: Monomial) -> Term:
        """What obligations may know of the choice. It has no roots."""
        return (self.tuned > 0) & Eq(*small.balanced(self.tuned))


class PowerGap(Gap):
    """The gap is a power of the variable, whose exponent is a formula."""

    def __init__(self, tuned: Var, power: Term) -> None:
        self.tuned, self.small, self._power = tuned, _small, power

    def tuned_at(self, small: Term) -> Term:
        return small ** (1 / self._power.args[1])

    def in_small(self, term: Term) -> Term:
        if self.tuned in (term := replaced(term, {self._power: self.small})).free:
            raise InputError(
                f"{self.tuned!r} can be tuned if it occurs only in {self._power!r}: tune that power instead"
            )
        return term

    def choice(self, small: Monomial) -> Term:
        return self.tuned_at(small.term)

    def facts(self, small: Monomial) -> Term:
        return And(self.tuned > 0, self._power > 0, Eq(*small.balanced(self._power)))


class CountGap(Gap):
    """The variable is a whole number of coordinates, and the gap is its inverse."""

    def __init__(self, tuned: Var) -> None:
        self.tuned, self.small = tuned, _small

    def tuned_at(self, small: Term) -> Term:
        return 1 / small

    def at_worst(self, small: Term) -> Term:
        return 1 / small + 1

    @property
    def narrow(self) -> list[Term]:
        return [self.tuned >= 100]

    def choice(self, small: Monomial) -> Term:
        return ceiling((small**-1).term)

    def facts(self, small: Monomial) -> Term:
        (large, least), (less, _) = ((small**-1).balanced(count) for count in (self.tuned, self.tuned - 1))
        return And(large >= least, less <= least, self.tuned <= (small**-1).term + 1)


def gap_of(tuned: Var, dimension: Term, values: Sequence[Term]) -> Gap:
    if tuned is dimension:
        return CountGap(tuned)
    if tuned in dimension.free:
        raise InputError(f"to tune the number of coordinates, let it be {tuned!r} itself, and not {dimension!r}")
    powers = [part for part in applications(*values) if part.op == "**" and part.args[0] is tuned and part.args[1].free]
    return PowerGap(tuned, powers[0]) if powers else Gap(tuned)
