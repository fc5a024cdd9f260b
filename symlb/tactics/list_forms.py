"""What a result about every space says about lists: the same with sums for integrals, and no integrability."""

from functools import cached_property

from symlb.kernel.sorts import REAL
from symlb.kernel.terms import App, Term, Var
from symlb.kernel.theorems import Theorem, assume, discharge, modus_ponens, specialize
from symlb.language.lists import alphabet, dummy, point_sort
from symlb.language.notation import Eq, Lambda
from symlb.language.spaces import is_space_sort, listed, spread, underlying
from symlb.logic.rules import close, congruent, convert, sides, transitive
from symlb.logic.spaces import on_lists
from symlb.tactics.background import Background
from symlb.tactics.context import Context
from symlb.tactics.goal import Goal
from symlb.tactics.reasons import Citable
from symlb.tactics.rule import Rule
from symlb.tactics.search import Search


class ListForm(Citable):
    """It has the name and the variables of the general result, from which the kernel derives it."""

    any_sort = True

    def __init__(self, general: Citable, variables: list[Var], background: Background) -> None:
        self.name, self.names, self._general, self._background = general.name, general.names, general, background
        self.variables = [
            alphabet(name.name, point_sort(name)) if is_space_sort(name.sort) else name for name in variables
        ]
        self._values = [new if new is old else listed(new) for old, new in zip(variables, self.variables, strict=True)]
        self._theorem: Theorem | None = None
        self._rules: dict[frozenset[str], list[Rule]] = {}

    @cached_property
    def _bridge(self) -> Theorem:
        """⊢ the general statement → this one. It does not need the general result to be proved."""
        general = self._general.closed_statement
        instance = specialize(assume(general), *self._values)
        more = {"space_words": self._words, "space_product": self._product, "at_least": self._at_least}
        return discharge(general, close(self.variables, [], convert(on_lists(instance.conclusion, more), instance)))

    def _words(self, term: App) -> Theorem:
        return self._background.law("words_of_list", *map(underlying, term.args))

    def _product(self, term: App) -> Theorem:
        return self._background.law("product_of_lists", *map(underlying, term.args))

    def _at_least(self, term: App) -> Theorem:
        elements, summand, bound = map(underlying, term.args)
        equation = self._background.law("at_least_on_list", elements, bound, summand)
        whole = sides(equation)[1].args[0]
        apart = Search().prove(Goal(Context(self._background), Eq(whole, spread(elements, summand))))
        risk = dummy("risk", REAL, bound)
        return transitive(equation, congruent(Lambda(risk, risk >= bound), apart))

    @property
    def closed_statement(self) -> Term:
        return self._bridge.conclusion.args[1]

    def rules(self, unfolding: frozenset[str] = frozenset()) -> list[Rule]:
        if unfolding not in self._rules:
            self._rules[unfolding] = super().rules(unfolding)
        return self._rules[unfolding]

    def theorem(self) -> Theorem:
        general = self._general.theorem()  # each time, so that it counts as used
        self._theorem = self._theorem or modus_ponens(self._bridge, general)
        return self._theorem
