"""Finite lists, sums and quantifiers over them, words, and the cube.

A list may repeat an element, and a sum then counts it each time.
"""

from collections.abc import Sequence
from functools import reduce

from symlb.errors import InputError
from symlb.kernel.primitives import universal
from symlb.kernel.sorts import ALPHA, BETA, GAMMA, REAL, Sort, list_of
from symlb.kernel.terms import Term, TermLike, Var, as_term, call, constant, variable
from symlb.language.notation import (
    FALSE,
    TRUE,
    VECTOR,
    And,
    Eq,
    If,
    Implies,
    Lambda,
    Named,
    definition,
    fresh,
    function,
    pair,
    reals,
    variables,
)

LETTER = Sort("Letter")  # stands for any sort, so a result about letters holds for numbers, pairs and words
cons, fold, iterate = Named("cons"), Named("fold"), Named("iterate")


def alphabet(name: str, sort: Sort = LETTER) -> Var:
    """A variable finite list, of any length."""
    return variable(name, list_of(sort))


def empty(sort: Sort) -> Term:
    """The empty list with elements of that sort."""
    return constant("nil", list_of(sort))


def listing(*elements: TermLike) -> Term:
    """The list of these elements, of which there is at least one."""
    return reduce(lambda rest, one: cons(one, rest), reversed(elements), empty(as_term(elements[0]).sort))


def elements_of(term: Term) -> list[Term] | None:
    """The elements of a list that is written out, or None."""
    found = []
    while term.op == "cons":
        found.append(term.args[0])
        term = term.args[1]
    return found if term.op == "nil" else None


def point_sort(domain: Term) -> Sort:
    """The sort of the members of a list, a set or a space. A space is a pair that starts with its set of points."""
    holder = domain.sort.args[0] if domain.sort.name == "Pair" else domain.sort
    if not holder.args:
        raise InputError(f"{domain!r} is not a list, a set or a space")
    return holder.args[0]


def element(name: str, domain: Term) -> Var:
    """A variable of the right sort to range over a list, a set or a space."""
    return variable(name, point_sort(domain))


_x, _y = variables("x y", ALPHA)
_b, _f, _join = variable("b", BETA), function("f", ALPHA, REAL), function("join", ALPHA, BETA, GAMMA)
_A, _rest, _B, _tail = (
    alphabet("A", ALPHA),
    alphabet("rest", ALPHA),
    alphabet("B", BETA),
    alphabet("tail", BETA),
)
_done, _more, _shorter = alphabet("done", GAMMA), alphabet("more", GAMMA), alphabet("W", _A.sort)
_so_far, _total, _n, _i, _j, _s = variable("so_far", TRUE.sort), *reals("total n i j s")
_v, _vertices, _numbers = variable("v", VECTOR), alphabet("V", VECTOR), alphabet("I", REAL)

member = definition("member", [_x, _A], fold(FALSE, Lambda([_y, _rest, _so_far], Eq(_x, _y) | _so_far), _A))
distinct = definition("distinct", [_A], fold(TRUE, Lambda([_y, _rest, _so_far], ~member(_y, _rest) & _so_far), _A))
total = definition("sum", [_A, _f], fold(0, Lambda([_y, _rest, _total], _f(_y) + _total), _A))
size = definition("size", [_A], total(_A, Lambda(_x, 1)))

# prepend(B, g, done) puts g(b) for each b in B before `done`. combine(A, B, join) lists each join(a, b).
_g = function("g", BETA, GAMMA)
prepend = definition("prepend", [_B, _g, _done], fold(_done, Lambda([_b, _tail, _more], cons(_g(_b), _more)), _B))
_row = prepend(_B, _join(_y), _done)
combine = definition("combine", [_A, _B, _join], fold(empty(GAMMA), Lambda([_y, _rest, _done], _row), _A))
product = definition("product", [_A, _B], combine(_A, _B, Lambda([_x, _b], pair(_x, _b))))

# indices(n) lists n - 1, ..., 0. A word of words(A, n) has its latest letter first.
indices = definition("indices", [_n], iterate(empty(REAL), Lambda([_i, _numbers], cons(_i, _numbers)), _n))
_longer = Lambda([_i, _numbers, _shorter], combine(_shorter, _A, Lambda([_rest, _x], cons(_x, _rest))))
words = definition("words", [_A, _n], fold(listing(empty(ALPHA)), _longer, indices(_n)))

# cube(d) lists the vectors with ±1 at the coordinates below d, and 1 at all others.
SIGNS = listing(1, -1)
update = definition("update", [_v, _j, _s, _i], If(Eq(_i, _j), _s, _v(_i)))
flip = definition("flip", [_j, _v], update(_v, _j, -_v(_j)))
_wider = combine(_vertices, SIGNS, Lambda([_v, _s], update(_v, _i, _s)))
cube = definition("cube", [_n], iterate(listing(Lambda(_j, 1)), Lambda([_i, _vertices], _wider), _n))

# lattice(U, d) lists the vectors with an element of U at each coordinate below d, and 0 at all others.
_values = alphabet("U", REAL)
_one_more = Lambda([_i, _vertices], combine(_vertices, _values, Lambda([_v, _s], update(_v, _i, _s))))
lattice = definition("lattice", [_values, _n], iterate(listing(Lambda(_j, 0)), _one_more, _n))


def Sum(index: Var, domain: Term, summand: TermLike) -> Term:
    """The sum of `summand` as `index` runs through the list `domain`."""
    if domain.sort.name == "Pair":
        raise InputError(f"{domain!r} is a space and not a list: write Integral in the place of Sum")
    return total(domain, Lambda(index, summand))


def Mean(index: Var, domain: Term, summand: TermLike) -> Term:
    """The average of `summand` as `index` runs through the list `domain`."""
    return Sum(index, domain, summand) / size(domain)


def In(point: TermLike, domain: Term) -> Term:
    """Membership of a list, of a space, or of a set, which is a function to Bool."""
    if domain.sort.name == "Pair":
        return call("inside", point, domain)
    return member(point, domain) if domain.sort.name == "List" else domain(point)


def _quantified(names: Var | Sequence[Var], parts: tuple[Term, ...]) -> tuple[list[Var], list[Term], Term]:
    bound = [names] if isinstance(names, Term) else list(names)
    if len(parts) not in (1, 2) or any(type(name) is not Var for name in bound):
        raise InputError("write ForAll(x, statement) or ForAll(x, domain, statement), with x a variable")
    *domains, body = map(as_term, parts)
    if any(name in domain.free for name in bound for domain in domains):
        raise InputError(f"the domain {domains[0]!r} mentions the variable that ranges over it: use another variable")
    return bound, domains, body


def ForAll(names: Var | Sequence[Var], *parts: Term) -> Term:
    """`ForAll(x, statement)`, or `ForAll(x, domain, statement)` for each x in a list, set or space."""
    bound, domains, body = _quantified(names, parts)
    for name in reversed(bound):
        body = universal([name], Implies(*[In(name, domain) for domain in domains], body))
    return body


def Exists(names: Var | Sequence[Var], *parts: Term) -> Term:
    """`Exists(x, statement)`, or `Exists(x, domain, statement)` for some x in a list, set or space."""
    bound, domains, body = _quantified(names, parts)
    for name in reversed(bound):
        body = call("exists", Lambda(name, And(*[In(name, domain) for domain in domains], body)))
    return body


def dummy(name: str, sort: Sort, *around: TermLike) -> Var:
    """A variable to bind in new notation, distinct from those free in the terms `around`."""
    return fresh(name, sort, [other for term in around for other in as_term(term).free])
