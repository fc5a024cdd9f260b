"""Everything that symlb assumes. None of it mentions probability.

Each axiom is closed over its variables, in the order listed. The laws of the ordered field and of
the connectives are not here: the `arith` oracle decides them.
"""

from collections.abc import Mapping
from types import MappingProxyType

from symlb.kernel.primitives import Eq, implies, lambdas, universal
from symlb.kernel.sorts import ALPHA, BETA, BOOL, REAL, arrow, list_of, pair_of
from symlb.kernel.terms import Term, TermLike, Var, abstract, as_term, call, variable
from symlb.kernel.theorems import Ground, Theorem, _accept, define

_axioms: dict[str, Theorem] = {}
AXIOMS: Mapping[str, Theorem] = MappingProxyType(_axioms)


def _axiom(name: str, variables: list[Var], *parts: Term) -> None:
    _axioms[name] = _accept(Ground("axiom", universal(variables, implies(*parts))))


a, b, other = variable("a", ALPHA), variable("b", ALPHA), variable("other", BETA)
x, y, t, n, df, dg = map(variable, ["x", "y", "t", "n", "df", "dg"])
f, g = variable("f", arrow(REAL, REAL)), variable("g", arrow(REAL, REAL))
log, exp, sqrt, floor, natural = map(call, ["log", "exp", "sqrt", "floor", "natural"])

# Equality, and if-then-else
holds, condition = variable("holds", arrow(ALPHA, BOOL)), variable("condition", BOOL)
u, v = variable("u", arrow(ALPHA, BETA)), variable("v", arrow(ALPHA, BETA))
_axiom("reflexivity", [a], Eq(a, a))
_axiom("substitution", [a, b, holds], Eq(a, b), holds(a), holds(b))
_axiom("extensionality", [u, v], universal([a], Eq(u(a), v(a))), Eq(u, v))
_axiom("if_true", [condition, a, b], condition, Eq(call("if", condition, a, b), a))
_axiom("if_false", [condition, a, b], ~condition, Eq(call("if", condition, a, b), b))
define("exists", abstract(holds, ~universal([a], ~holds(a))))

# Pairs
both = variable("both", pair_of(ALPHA, BETA))
_axiom("first", [a, other], Eq(call("first", call("pair", a, other)), a))
_axiom("second", [a, other], Eq(call("second", call("pair", a, other)), other))
_axiom("pair", [both], Eq(call("pair", call("first", both), call("second", both)), both))

# Lists
rest, nil = variable("rest", list_of(ALPHA)), call("nil")
join = variable("join", arrow(ALPHA, rest.sort, BETA, BETA))
of_list = variable("of_list", arrow(rest.sort, BOOL))
folded, longer = call("fold", other, join), call("cons", a, rest)
_axiom("fold_nil", [other, join], Eq(folded(nil), other))
_axiom("fold_cons", [other, join, a, rest], Eq(folded(longer), join(a, rest, folded(rest))))
_axiom(
    "list_induction",
    [of_list],
    of_list(nil),
    universal([a, rest], implies(of_list(rest), of_list(longer))),
    universal([rest], of_list(rest)),
)

# Natural numbers, as a subset of the reals
step, of_number = variable("step", arrow(REAL, ALPHA, ALPHA)), variable("of_number", arrow(REAL, BOOL))
iterated = call("iterate", a, step)
_axiom("natural_zero", [], natural(0))
_axiom("natural_successor", [n], natural(n), natural(n + 1))
_axiom("iterate_zero", [a, step], Eq(iterated(0), a))
_axiom("iterate_successor", [a, step, n], natural(n), Eq(iterated(n + 1), step(n, iterated(n))))
_axiom(
    "induction",
    [of_number],
    of_number(0),
    universal([n], implies(natural(n), of_number(n), of_number(n + 1))),
    universal([n], implies(natural(n), of_number(n))),
)
define("integer", abstract(n, natural(n) | natural(-n)))
_axiom("floor", [x], call("integer", floor(x)) & ((floor(x) <= x) & (x < floor(x) + 1)))

# Logarithm, exponential, root and power
_axiom("log_product", [x, y], x > 0, y > 0, Eq(log(x * y), log(x) + log(y)))
_axiom("log_exp", [x], (exp(x) > 0) & Eq(log(exp(x)), x))
_axiom("exp_log", [x], x > 0, Eq(exp(log(x)), x))
_axiom("sqrt", [x], x >= 0, (sqrt(x) >= 0) & Eq(sqrt(x) * sqrt(x), x))
repeated = call("iterate", 1, lambdas([n, t], t * x))
real_power = call("if", Eq(x, 0), 0, exp(y * log(x)))
define(
    "**",
    lambdas([x, y], call("if", natural(y), repeated(y), call("if", natural(-y), 1 / repeated(-y), real_power))),
)


# Derivatives, and the mean value theorem
def _slope(of: TermLike, value: TermLike) -> Term:
    return call("derivative", abstract(t, as_term(of)), x, value)


f_slope, g_slope = _slope(f(t), df), _slope(g(t), dg)
_axiom("derivative_constant", [y, x], _slope(y, 0))
_axiom("derivative_identity", [x], _slope(t, 1))
_axiom("derivative_sum", [f, g, x, df, dg], f_slope, g_slope, _slope(f(t) + g(t), df + dg))
_axiom("derivative_product", [f, g, x, df, dg], f_slope, g_slope, _slope(f(t) * g(t), df * g(x) + f(x) * dg))
_axiom("derivative_inverse", [f, x, df], f_slope, ~Eq(f(x), 0), _slope(1 / f(t), -df / (f(x) * f(x))))
_axiom("derivative_log", [f, x, df], f_slope, f(x) > 0, _slope(log(f(t)), df / f(x)))
_axiom("derivative_exp", [f, x, df], f_slope, _slope(exp(f(t)), df * exp(f(x))))
_axiom("derivative_sqrt", [f, x, df], f_slope, f(x) > 0, _slope(sqrt(f(t)), df / (2 * sqrt(f(x)))))
_axiom("derivative_chain", [f, g, x, df, dg], call("derivative", f, g(x), df), g_slope, _slope(f(g(t)), df * dg))
_axiom(
    "mean_value",
    [f, g, x, y],
    x < y,
    universal([t], implies(x <= t, t <= y, call("derivative", f, t, g(t)))),
    call("exists", abstract(t, (x < t) & ((t < y) & Eq(f(y) - f(x), g(t) * (y - x))))),
)


# Integrals. A function is integrable if its size is at most that of a Lebesgue-integrable one, and the integral is a
# positive linear extension of Lebesgue's: docs/trust.md has the argument. Convergence theorems, Fubini's theorem and
# changes of variable need not hold of such an extension, so they must not be added.
def _space(name: str, integrable: Term, integral: Term, *carrier: Term) -> None:
    """The four rules of a space. `carrier` is what they ask of a point t."""
    combined = abstract(t, x * f(t) + y * g(t))
    linear = integrable(combined) & Eq(integral(combined), x * integral(f) + y * integral(g))
    smaller = universal([t], implies(*carrier, abs(f(t)) <= abs(g(t))))
    _axiom(f"{name}_zero", [], integrable(abstract(t, as_term(0))))
    _axiom(f"{name}_linear", [f, g, x, y], integrable(f), integrable(g), linear)
    _axiom(f"{name}_dominated", [f, g], integrable(g), smaller, integrable(f))
    _axiom(f"{name}_positive", [f], integrable(f), universal([t], implies(*carrier, f(t) >= 0)), integral(f) >= 0)


integrable, integral, summable, series = map(call, ["line_integrable", "line_integral", "summable", "series"])
_space("line", integrable, integral)
_space("naturals", summable, series, natural(t))

# y is the supremum of f on J: a bound, and no better one is. On an empty J every number is a bound, so none is.
J, low, high, centre = variable("J", arrow(REAL, BOOL)), variable("low"), variable("high"), variable("centre")
at_most, at_least = (abstract(x, universal([t], implies(J(t), order))) for order in (f(t) <= x, f(t) >= x))
define("supremum", lambdas([J, f, y], at_most(y) & universal([x], implies(at_most(x), y <= x))))
define("infimum", lambdas([J, f, y], at_least(y) & universal([x], implies(at_least(x), y >= x))))

slope_on_J = abstract(t, call("if", J(t), g(t), 0))
_axiom(
    "fundamental_theorem",
    [J, f, g, low, high],
    universal([x, y, t], implies(J(x), J(y), x <= t, t <= y, J(t))),
    universal([t], implies(J(t), call("derivative", f, t, g(t)) & (g(t) >= 0))),
    call("infimum", J, f, low),
    call("supremum", J, f, high),
    integrable(slope_on_J) & Eq(integral(slope_on_J), high - low),
)
_axiom(
    "derivative_integral",
    [f, g, x],
    integrable(f),
    universal([t], call("derivative", f, t, g(t))),
    call("derivative", abstract(y, integral(abstract(t, call("if", t <= y, f(t), 0)))), x, f(x)),
)
bell = abstract(t, exp(-y * (t - centre) ** 2))
_axiom("gauss", [y, centre], y > 0, integrable(bell) & Eq(integral(bell), sqrt(call("pi") / y)))
_axiom(
    "series",
    [f, y],
    universal([n], implies(natural(n), f(n) >= 0)),
    call("supremum", natural, call("iterate", 0, lambdas([n, t], t + f(n))), y),
    summable(f) & Eq(series(f), y),
)
