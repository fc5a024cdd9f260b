"""Stochastic convex optimisation in R^d: convexity, oracles, adaptive algorithms and their risk.

A vector is a function of its coordinate, and a set of vectors is a function to Bool. An algorithm maps
the answers so far, latest first, to its next query; after the last answer that point is its output.
"""

from dataclasses import dataclass

from symlb.kernel.sorts import ALPHA, BOOL, REAL, arrow, list_of
from symlb.kernel.terms import Term, TermLike, call, variable
from symlb.language.lists import ForAll, Sum, alphabet, cons, dummy, empty, fold, indices, point_sort
from symlb.language.notation import (
    VECTOR,
    And,
    Implies,
    Lambda,
    between,
    definition,
    function,
    reals,
    variables,
)
from symlb.language.probability import Law, distribution
from symlb.language.spaces import AtLeast, AtMost, finite, is_list, space

REGION, OBJECTIVE, ALGORITHM = arrow(VECTOR, BOOL), arrow(VECTOR, REAL), arrow(list_of(VECTOR), VECTOR)

_d, _j, _t, _K = reals("d j t K")
_a, _b, _g, _best = variables("a b g best", VECTOR)
_region, _R, _algorithm = (
    variable("Theta", REGION),
    variable("R", OBJECTIVE),
    variable("algorithm", ALGORITHM),
)
_z, _Z, _w, _past = variable("z", ALPHA), space("Z", ALPHA), alphabet("w", ALPHA), alphabet("past", VECTOR)
_p, _G = function("p", ALPHA, REAL), function("G", VECTOR, ALPHA, VECTOR)
_noise = Law(_Z, _p)

norm1 = definition("norm1", [_d, _a], Sum(_j, indices(_d), abs(_a(_j))))
squared_norm = definition("squared_norm", [_d, _a], Sum(_j, indices(_d), _a(_j) ** 2))

_mix = Lambda(_j, _t * _a(_j) + (1 - _t) * _b(_j))


def _on_segments(statement: Term) -> Term:
    return ForAll([_a, _b], _region, ForAll(_t, Implies(between(0, _t, 1), statement)))


convex_set = definition("convex_set", [_region], _on_segments(_region(_mix)))
convex = definition(
    "convex", [_region, _R], _on_segments(Implies(_region(_mix), _R(_mix) <= _t * _R(_a) + (1 - _t) * _R(_b)))
)
minimiser = definition("minimiser", [_region, _R, _best], _region(_best) & ForAll(_a, _region, _R(_best) <= _R(_a)))

# subgradient(d, Theta, R, a, g): g is a subgradient of R at a, relative to Theta.
_tangent = _R(_a) + Sum(_j, indices(_d), _g(_j) * (_b(_j) - _a(_j)))
subgradient = definition("subgradient", [_d, _region, _R, _a, _g], ForAll(_b, _region, _R(_b) >= _tangent))

# The oracle answers the query a with G(a, z), for a fresh draw z from the noise.
_mean_answer = Lambda(_j, _noise.expect(_z, _G(_a, _z, _j)))
_has_mean = ForAll(_j, indices(_d), finite(_mean_answer(_j)))
unbiased = definition(
    "unbiased",
    [_d, _region, _R, _Z, _p, _G],
    ForAll(_a, _region, _has_mean & subgradient(_d, _region, _R, _a, _mean_answer)),
)
problem = definition(
    "problem",
    [_d, _region, _R, _best, _Z, _p, _G],
    And(
        convex(_region, _R),
        minimiser(_region, _R, _best),
        distribution(_noise),
        unbiased(_d, _region, _R, _Z, _p, _G),
    ),
)

# answers(algorithm, G, w): what the algorithm has been told when the draws were w.
_told = Lambda([_z, _w, _past], cons(_G(_algorithm(_past), _z), _past))
answers = definition("answers", [_algorithm, _G, _w], fold(empty(VECTOR), _told, _w))
risk = definition(
    "risk",
    [_algorithm, _K, _R, _best, _Z, _p, _G],
    (_noise**_K).expect(_w, _R(_algorithm(answers(_algorithm, _G, _w))) - _R(_best)),
)


@dataclass(frozen=True)
class Problem:
    """An objective with a minimiser, and an oracle that answers `oracle(point, z)` for a draw z of the noise.

    The noise is a law on a list or on any space.
    """

    objective: Term
    best: Term
    noise: Law
    oracle: Term

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.objective, self.best, self.noise.alphabet, self.noise.mass, self.oracle

    @property
    def _arguments(self) -> tuple[Term, ...]:
        return self.objective, self.best, self.noise.space, self.noise.mass, self.oracle

    def posed_on(self, dimension: TermLike, region: Term) -> Term:
        """The objective is convex on the region with that minimiser, and the oracle is unbiased there."""
        return call("problem", dimension, region, *self._arguments)

    def gap(self, point: Term) -> Term:
        return self.objective(point) - self.objective(self.best)

    def risk(self, algorithm: Term, queries: TermLike) -> Term:
        """The expected gap of the algorithm's output after that many adaptive queries."""
        return risk(algorithm, queries, *self._arguments)

    def risk_at_most(self, algorithm: Term, queries: TermLike, bound: TermLike) -> Term:
        """That expected gap is finite, and at most the bound."""
        value = self.risk(algorithm, queries)
        return value <= bound if is_list(self.noise.alphabet) else AtMost(value, bound)

    def risk_at_least(self, algorithm: Term, queries: TermLike, bound: TermLike) -> Term:
        """That expected gap, which may be infinite, is at least the bound."""
        if is_list(self.noise.alphabet):
            return self.risk(algorithm, queries) >= bound
        draws = dummy("w", list_of(point_sort(self.noise.alphabet)), algorithm, queries, *self.parts)
        output = algorithm(answers(algorithm, self.oracle, draws))
        return AtLeast((self.noise**queries).expect(draws, self.gap(output)), bound)
