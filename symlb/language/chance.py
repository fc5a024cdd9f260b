"""Random variables: functions on a space that carries one distribution, p."""

from symlb.kernel.sorts import ALPHA, REAL
from symlb.kernel.terms import Term, variable
from symlb.language.lists import ForAll
from symlb.language.notation import Eq, Implies, definition, function
from symlb.language.probability import Law
from symlb.language.spaces import finite, space

_A, _x = space("A", ALPHA), variable("x", ALPHA)
_p, _X, _Y = (function(name, ALPHA, REAL) for name in "pXY")
_f, _g = function("f", REAL, REAL), function("g", REAL, REAL)


def _mean(value: Term) -> Term:
    return Law(_A, _p).expect(_x, value)


_one, _other, _both = _mean(_f(_X(_x))), _mean(_g(_Y(_x))), _mean(_f(_X(_x)) * _g(_Y(_x)))
are_independent = definition(
    "are_independent",
    [_A, _p, _X, _Y],
    ForAll([_f, _g], Implies(finite(_one), finite(_other), finite(_both) & Eq(_both, _one * _other))),
)
# Every probability measure has this property. It takes countable additivity, which the rules of a space leave out.
positive_means = definition(
    "positive_means",
    [_A, _p],
    ForAll(_X, Implies(finite(_mean(_X(_x))), ForAll(_x, _A, _X(_x) > 0), _mean(_X(_x)) > 0)),
)
