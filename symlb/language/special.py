"""The standard normal distribution function, and the error functions."""

from symlb.kernel.terms import call
from symlb.language.notation import If, Lambda, definition, exp, pi, reals, sqrt

_x, _t = reals("x t")

bell, ROOT = Lambda(_t, exp(-(_t**2) / 2)), sqrt(2 * pi)
Phi = definition("Phi", [_x], call("line_integral", Lambda(_t, If(_t <= _x, bell(_t), 0))) / ROOT)
erf = definition("erf", [_x], 2 * Phi(sqrt(2) * _x) - 1)
erfc = definition("erfc", [_x], 2 - 2 * Phi(sqrt(2) * _x))
