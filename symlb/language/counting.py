"""The factorial and the binomial coefficient."""

from symlb.kernel.terms import call
from symlb.language.notation import If, Lambda, definition, integer, reals

_n, _k, _i, _so_far = reals("n k i so_far")

# 1·2⋯n, for a natural n.
factorial = definition("factorial", [_n], call("iterate", 1, Lambda([_i, _so_far], _so_far * (_i + 1)), _n))

# n(n − 1)⋯(n − k + 1)/k!, for any n and an integer k. It is 0 if k is negative, and if n is natural and below k.
_falling = call("iterate", 1, Lambda([_i, _so_far], _so_far * (_n - _i) / (_i + 1)), _k)
binomial = definition("binomial", [_n, _k], If(integer(_k) & (_k < 0), 0, _falling))
