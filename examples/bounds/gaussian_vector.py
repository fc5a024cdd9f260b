"""Every estimator of a Gaussian mean in d dimensions has a squared error of at least 0.99·d·σ²/n, for some mean."""

from symlb import reals
from symlb.bounds import Gaussian, Product, estimation

n, d, sigma = reals("n d sigma")

gaussian_vector = estimation(
    "gaussian_vector",
    model=Product(d, lambda theta: Gaussian(theta, variance=sigma**2)),
    loss=lambda estimate, theta: (estimate - theta) ** 2,
    samples=n,
    given=[sigma > 0],
)
