"""Models: the law of one observation, as a function of the parameter.

The user describes one coordinate. A layout says how the coordinates of a vector parameter are observed.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, TypeAlias

from symlb.bounds.argument import Argument
from symlb.bounds.cited import Cited
from symlb.bounds.laws import are_masses, masses_of, needs_of
from symlb.bounds.terms import added, all_of, bound_variable, is_zero
from symlb.derivation.lemma import Lemma
from symlb.errors import InputError
from symlb.kernel.terms import Term, TermLike, Var, as_term, substitute
from symlb.kernel.theorems import Theorem
from symlb.language.lists import ForAll, Sum, indices, size
from symlb.language.notation import TRUE, Lambda, log
from symlb.language.probability import Law, distribution, dominated, kl
from symlb.proofs.reductions import coordinates

Parameter: TypeAlias = tuple[Term, ...]
Component: TypeAlias = Callable[..., Law | Cited]


def called(function: Callable[..., object], role: str, *arguments: Term) -> object:
    """What a user's function gives, with a plain message if it takes other arguments."""
    if not callable(function):
        raise InputError(f"{role}, and {function!r} is not a function")
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        count = len(arguments)
        raise InputError(f"{role}, so here it takes {count} argument{'s' * (count != 1)}") from None
    return function(*arguments)


def require_mention(role: str, what: str, names: Sequence[Var], *terms: Term) -> None:
    """A function that drops its argument has most likely tested a symbol with Python's `==` or `in`."""
    if all(term.free.isdisjoint(names) for term in terms):
        raise InputError(
            f"{role} does not depend on {what}. Python's == and if do not see symbols: write If(Eq(a, b), x, y)"
        )


class Coordinate:
    """The user's model of one coordinate, called once, on variables."""

    def __init__(self, component: Component, count: int) -> None:
        self.names: list[Var] = [bound_variable(f"theta{place}") for place in range(count)]
        law = called(component, "the model is a function from the parameter to a law", *self.names)
        self.cited = law if isinstance(law, Cited) else None
        if isinstance(law, Law) and not law.alphabet.free.isdisjoint(self.names):
            raise InputError("the letters of the law depend on the parameter: let only the masses depend on it")
        parts = self.cited.parts if self.cited else masses_of(law).values()
        require_mention("the law", "the parameter", self.names, *parts)
        self._law, self._needs = law, needs_of(law)
        self.is_table = self.cited is None  # otherwise its KL is a formula

    def _at(self, term: Term, value: Parameter) -> Term:
        return substitute(term, dict(zip(self.names, value, strict=True)))

    def law(self, value: Parameter) -> Law:
        if not isinstance(self._law, Law):
            raise InputError("this needs a finite law, and Gaussian and Poisson laws are not")
        return Law(self._law.alphabet, self._at(self._law.mass, value))

    def cited_law(self, value: Parameter) -> Cited:
        if self.cited is None:
            raise InputError("this needs a Gaussian or Poisson law")
        return self.cited.of(*[self._at(part, value) for part in self.cited.parts])

    def kl_formula(self, one: Parameter, other: Parameter) -> Term:
        """The formula takes its form from the model alone, so it is the same for all values."""
        others = tuple(bound_variable(f"other{place}") for place in range(len(other)))
        formula = self.cited_law(tuple(self.names)).kl(self.cited_law(others))
        return substitute(formula, dict(zip([*self.names, *others], [*one, *other], strict=True)))

    def masses(self, value: Parameter) -> list[Term]:
        return list(masses_of(self.law(value)).values())

    def valid(self, value: Parameter) -> Term:
        return self.cited_law(value).valid if self.cited else distribution(self.law(value))

    def guard(self, value: Parameter) -> Term:
        """What a statement has to ask of a parameter for it to give a law."""
        needs = [need for need in self._needs if need.op != "=" or not is_zero(need.args[0] - need.args[1])]
        parts = [self.valid(tuple(self.names)), *needs]
        return all_of(self._at(part, value) for part in parts if not part.free.isdisjoint(self.names))

    def conditions(self, value: Parameter) -> Term:
        """That the law and each of its parts are valid, as a scalar formula."""
        if not self.is_table:
            return self.valid(value)
        return all_of([*[self._at(need, value) for need in self._needs], *are_masses(self.masses(value))])

    def mean(self, value: Parameter) -> Term:
        if self.cited:
            return self.cited_law(value).parts[0]
        return added(letter * mass for letter, mass in masses_of(self.law(value)).items())


class Mass(Coordinate):
    """A coordinate that is the mass of one letter."""

    def __init__(self) -> None:
        self.names, self.cited, self.is_table, self._needs = [bound_variable("theta")], None, False, ()

    def kl_formula(self, one: Parameter, other: Parameter) -> Term:
        return kl(*one, *other) - one[0] + other[0]

    def valid(self, value: Parameter) -> Term:
        return value[0] >= 0


class Layout:
    """How the `dimension` coordinates of a vector parameter are observed. `lifts` carry a divergence over."""

    lifts: ClassVar[Mapping[str, Lemma]] = {}

    def __init__(self, dimension: TermLike, model: Component) -> None:
        self.dimension, self._model = as_term(dimension), model

    @cached_property
    def coordinate(self) -> Coordinate:
        return Coordinate(self._model, 1)

    def masses(self, vector: Term) -> Term:
        """The mass function of each coordinate."""
        index = bound_variable("i")
        return Lambda(index, self.coordinate.law((vector(index),)).mass)

    @property
    def letters(self) -> Term:
        return self.coordinate.law((self.dimension,)).alphabet

    def law(self, vector: Term) -> Law:
        raise NotImplementedError

    def _named(self, one: Term, other: Term) -> dict[str, Term]:
        return {"d": self.dimension, "A": self.letters, "p": self.masses(one), "q": self.masses(other)}

    def prove_law(self, argument: Argument, vector: Term) -> None:
        """From the distributions of all coordinates, go on to what makes a draw one."""
        raise NotImplementedError

    def prove_dominated(self, argument: Argument, one: Term, other: Term) -> None:
        """The same for absolute continuity."""
        raise NotImplementedError

    def lift(self, argument: Argument, divergence: str, one: Term, other: Term) -> Theorem:
        """The divergence of a draw is at most `overall` of the sum over the coordinates."""
        return argument.apply(self.lifts[divergence], **self._named(one, other))

    def log_size(self, each: Term) -> Term:
        """The logarithm of the number of letters of a draw, from that of a coordinate."""
        return log(self.dimension) + each

    def whole(self, vector: Term) -> Term:
        """What the coordinates have to meet together."""
        return TRUE

    def overall(self, total: Term) -> Term:
        """The divergence of a draw, from the sum of those of the coordinates."""
        return total

    def everywhere(self, statement: Callable[[Term], Term]) -> Term:
        index = bound_variable("coordinate")
        return TRUE if statement(index) is TRUE else ForAll(index, indices(self.dimension), statement(index))

    def summed(self, term: Callable[[Term], Term]) -> Term:
        index = bound_variable("coordinate")
        return Sum(index, indices(self.dimension), term(index))


class Product(Layout):
    """Each draw holds all coordinates, independently: `Product(d, Bernoulli)` tosses d coins."""

    lifts: ClassVar[Mapping[str, Lemma]] = {
        "KL": coordinates.all_coordinates_kl,
        "H²": coordinates.all_coordinates_hellinger,
    }

    def law(self, vector: Term) -> Law:
        return coordinates.all_coordinates(self.dimension, self.letters, self.masses(vector))

    def log_size(self, each: Term) -> Term:
        return self.dimension * each

    def _after_each_word(self, argument: Argument, statement: Callable[..., Term], *vectors: Term) -> None:
        index, earlier = bound_variable("i"), bound_variable("earlier", self.letters.sort)
        general = argument.prove(ForAll(index, statement(*[self.coordinate.law((one(index),)) for one in vectors])))
        with argument.scope([earlier]):
            argument.at(general, [size(earlier)])

    def prove_law(self, argument: Argument, vector: Term) -> None:
        self._after_each_word(argument, distribution, vector)

    def prove_dominated(self, argument: Argument, one: Term, other: Term) -> None:
        self._after_each_word(argument, dominated, one, other)
        argument.prove(dominated(self.law(one), self.law(other)))


class OneOf(Layout):
    """Each draw is a uniform coordinate with a letter from its law. `OneOf(k / 2, Coin)` perturbs k equal masses."""

    lifts: ClassVar[Mapping[str, Lemma]] = {
        "KL": coordinates.one_coordinate_kl,
        "H²": coordinates.one_coordinate_hellinger,
        "χ²": coordinates.one_coordinate_chi2,
        "TV": coordinates.one_coordinate_tv,
    }

    def law(self, vector: Term) -> Law:
        return coordinates.one_coordinate(self.dimension, self.letters, self.masses(vector))

    def overall(self, total: Term) -> Term:
        return total / self.dimension

    def prove_law(self, argument: Argument, vector: Term) -> None:
        argument.apply(coordinates.one_coordinate_is_law, **self._named(vector, vector))

    def prove_dominated(self, argument: Argument, one: Term, other: Term) -> None:
        argument.apply(coordinates.one_coordinate_dominated, **self._named(one, other))


class Bandit(Layout):
    """In each round a policy that has seen the past picks one coordinate, an arm, and gets a draw from it."""

    def log_size(self, each: Term) -> Term:
        return each


class Letters(Layout):
    """The parameter is the law itself: a draw is the letter j of 0, ..., k − 1 with the probability θ(j)."""

    lifts: ClassVar[Mapping[str, Lemma]] = {"KL": coordinates.kl_by_letters}

    def __init__(self, count: TermLike) -> None:
        self.dimension, self.coordinate = as_term(count), Mass()

    def _named(self, one: Term, other: Term) -> dict[str, Term]:
        return {"d": self.dimension, "f": one, "g": other}

    def law(self, vector: Term) -> Law:
        return Law(indices(self.dimension), vector)

    def whole(self, vector: Term) -> Term:
        return distribution(self.law(vector))

    def prove_law(self, argument: Argument, vector: Term) -> None:
        if (mass := vector(bound_variable("i"))).op == "if":
            condition, unusual, usual = mass.args
            values = {"c": condition.args[1], "usual": usual, "unusual": unusual}
            argument.apply(coordinates.one_letter_stands_out, d=self.dimension, **values)

    def prove_dominated(self, argument: Argument, one: Term, other: Term) -> None:
        argument.prove(dominated(self.law(one), self.law(other)))
