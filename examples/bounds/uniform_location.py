"""The location of a uniform law of width 1 has a squared error of at least 1/(27n²).

The support moves with the parameter, so KL is infinite, and the rate is faster than 1/n.
"""

from symlb import real
from symlb.bounds import Interval, estimation

n = real("n")

uniform_location = estimation(
    "uniform_location",
    model=lambda theta: Interval(theta, theta + 1),
    loss=lambda estimate, theta: (estimate - theta) ** 2,
    samples=n,
)
