"""A Poisson mean in (0, L] has a squared error of at least 0.72·L/n, once nL ≥ 10⁴. The sample mean has L/n."""

from symlb import reals
from symlb.bounds import Poisson, estimation

n, L = reals("n L")

poisson_mean = estimation(
    "poisson_mean",
    model=Poisson,
    loss=lambda estimate, theta: (estimate - theta) ** 2,
    samples=n,
    within=lambda theta: (theta > 0) & (theta <= L),
    given=[L > 0, n * L >= 10**4],
)
