"""Exact numbers for measured ones: a simple fraction if that is what was measured, and otherwise a short decimal."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction


def recognised(value: float, tolerance: float = 1e-11) -> Fraction | None:
    """The simple fraction or short decimal that the value is, up to a relative tolerance."""
    largest = int((1e-2 / tolerance) ** 0.4)  # keeps a chance agreement unlikely
    for fraction in (Fraction(value).limit_denominator(largest), Fraction(f"{value:.3g}")):
        if abs(fraction - value) <= tolerance * abs(value):
            return fraction
    return None


def rounded(value: float, digits: int, up: bool) -> Fraction:
    """A decimal strictly beyond the value, since a measured extreme may fall a little short of the true one."""
    nudged = Decimal(value + (1 if up else -1) * abs(value) * 10.0 ** -(digits + 1))
    return Fraction(Context(prec=digits, rounding=ROUND_CEILING if up else ROUND_FLOOR).plus(nudged))


def safely(value: float, digits: int, up: bool) -> Fraction:
    found = recognised(value)
    return rounded(value, digits, up) if found is None else found
