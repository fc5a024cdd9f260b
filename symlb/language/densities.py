"""Named laws on the line and on the naturals. A density is a constant that takes its parameters and then a point."""

from collections.abc import Callable
from itertools import count

from symlb.errors import InputError
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term, TermLike, as_term
from symlb.language.counting import factorial
from symlb.language.notation import And, If, Lambda, between, definition, exp, pi, real, reals, sqrt
from symlb.language.probability import Law
from symlb.language.spaces import LINE, NATURALS

_x, _m, _v, _r, _a, _b, _p = reals("x m v r a b p")
_points = count()  # one density may be built inside the formula of another

gaussian = definition("gaussian", [_m, _v, _x], exp(-((_x - _m) ** 2) / (2 * _v)) / sqrt(2 * pi * _v))
exponential = definition("exponential", [_r, _x], If(_x >= 0, _r * exp(-_r * _x), 0))
laplace = definition("laplace", [_m, _b, _x], exp(-abs(_x - _m) / _b) / (2 * _b))
uniform = definition("uniform", [_a, _b, _x], If(between(_a, _x, _b), 1 / (_b - _a), 0))
poisson = definition("poisson", [_m, _x], exp(-_m) * _m**_x / factorial(_x))
geometric = definition("geometric", [_p, _x], _p * (1 - _p) ** _x)

# The space of each, which goes without saying.
NAMED_ON = {named.name: LINE for named in (gaussian, exponential, laplace, uniform)}
NAMED_ON |= {named.name: NATURALS for named in (poisson, geometric)}


def Gaussian(mean: TermLike, variance: TermLike = 1) -> Law:
    """The normal law. Its second parameter is the variance, and not the standard deviation."""
    return Law(LINE, gaussian(mean, variance))


def Exponential(rate: TermLike) -> Law:
    """The exponential law, whose mean is 1/rate."""
    return Law(LINE, exponential(rate))


def Laplace(mean: TermLike, scale: TermLike = 1) -> Law:
    """The law with the density exp(−|x − mean|/scale)/(2·scale)."""
    return Law(LINE, laplace(mean, scale))


def Interval(low: TermLike, high: TermLike) -> Law:
    """The uniform law on an interval."""
    return Law(LINE, uniform(low, high))


def Poisson(mean: TermLike) -> Law:
    """The Poisson law on the naturals."""
    return Law(NATURALS, poisson(mean))


def Geometric(p: TermLike) -> Law:
    """The number of failures before the first success, when each trial succeeds with probability p."""
    return Law(NATURALS, geometric(p))


def Density(formula: Callable[[Term], TermLike], low: "TermLike | None" = None, high: "TermLike | None" = None) -> Law:
    """The law on the line whose density is `formula(x)` strictly between the ends, and 0 elsewhere.

    >>> from symlb.language.notation import real
    >>> theta, y = reals("theta y")
    >>> Density(lambda x: 2 * x / theta**2, low=0, high=theta)(y).args[1]
    2·y/θ²
    """
    if not callable(formula):
        raise InputError(f"a density is a function, such as lambda x: 2 * x, and not {formula!r}")
    point = real(f"#x{next(_points)}")
    value = as_term(formula(point))
    if value.sort is not REAL:
        raise InputError(f"a density gives a number, and not {value!r}")
    inside = [*([] if low is None else [as_term(low) < point]), *([] if high is None else [point < high])]
    return Law(LINE, Lambda(point, If(And(*inside), value, 0) if inside else value))
