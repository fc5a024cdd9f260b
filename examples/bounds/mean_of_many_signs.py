"""The mean of n ≥ 10⁴ signs has a squared error of at least 0.89/n. The truth is 0.98/n."""

from symlb import real
from symlb.bounds import Coin, estimation

n = real("n")

mean_of_many_signs = estimation(
    "mean_of_many_signs",
    model=Coin,
    loss=lambda estimate, theta: (estimate - theta) ** 2,
    samples=n,
    given=[n >= 10**4],
)
