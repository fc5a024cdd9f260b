"""Every estimator of a Gaussian mean has a squared error of at least 0.99·σ²/n, for some mean."""

from symlb import reals
from symlb.bounds import Gaussian, estimation

n, sigma = reals("n sigma")

gaussian_mean = estimation(
    "gaussian_mean",
    model=lambda theta: Gaussian(theta, variance=sigma**2),
    loss=lambda estimate, theta: (estimate - theta) ** 2,
    samples=n,
    given=[sigma > 0],
)
