"""Entropy, in nats, of random variables on a finite list of outcomes whose masses p are above 0.

Some variables together are a relation on the outcomes: two are `alike` if each variable has one value at both.
"""

from collections.abc import Iterable

from symlb.kernel.sorts import ALPHA, BOOL, REAL
from symlb.kernel.terms import Term, abstract, variable
from symlb.language.lists import ForAll, Sum, alphabet, dummy, point_sort
from symlb.language.notation import TRUE, And, Eq, Lambda, definition, function, indicator, log
from symlb.language.probability import Law

_A, _x, _y, _p = alphabet("A", ALPHA), variable("x", ALPHA), variable("y", ALPHA), function("p", ALPHA, REAL)
_r, _s, _t, _u = (function(name, ALPHA, ALPHA, BOOL) for name in "rstu")

# The chance that the variables have the values that they have at x.
cell = definition("cell", [_A, _p, _r, _x], Sum(_y, _A, indicator(_r(_x, _y)) * _p(_y)))
entropy = definition("entropy", [_A, _p, _r], -Sum(_x, _A, _p(_x) * log(cell(_A, _p, _r, _x))))
# For the relations of (X, Z), (Y, Z), Z and (X, Y, Z): X and Y are independent given Z.
_xz, _yz, _z, _xyz = (cell(_A, _p, relation, _x) for relation in (_r, _s, _t, _u))
separated = definition("separated", [_A, _p, _r, _s, _t, _u], ForAll(_x, _A, Eq(_xyz * _z, _xz * _yz)))


def alike(law: Law, variables: Iterable[Term]) -> Term:
    """The relation of these functions of the outcome. Their order does not matter."""
    functions = sorted(set(variables), key=lambda one: (min(name.name for name in one.free), one.key))
    x = dummy("x", point_sort(law.alphabet), *functions)
    y = dummy("y", x.sort, x, *functions)
    return Lambda([x, y], And(*[Eq(one(x), one(y)) for one in functions]))


def variables_of(relation: Term) -> list[Term] | None:
    """The functions of which this is the relation, if it was made by `alike`."""
    x = dummy("x", relation.sort.args[0], relation)
    y = dummy("y", x.sort, x, relation)
    rest, found = relation(x, y), []
    while rest is not TRUE:
        equation, rest = rest.args if rest.op == "and" else (rest, TRUE)
        if equation.op != "=" or abstract(x, equation.args[0]) is not abstract(y, equation.args[1]):
            return None
        found.append(abstract(x, equation.args[0]))
    return found


def joint_entropy(law: Law, variables: Iterable[Term]) -> Term:
    return entropy(law.alphabet, law.mass, alike(law, variables))


def four_relations(law: Law, one: Iterable[Term], other: Iterable[Term], known: Iterable[Term]) -> list[Term]:
    X, Y, Z = set(one), set(other), set(known)
    return [alike(law, together) for together in (X | Z, Y | Z, Z, X | Y | Z)]
