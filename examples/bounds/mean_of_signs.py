"""Every estimator of the mean of n signs has a squared error of at least 1/(4n), for some mean."""

from symlb import reals
from symlb.bounds import Coin, TwoPoints, estimation

n, delta = reals("n delta")

mean_of_signs = estimation(
    "mean_of_signs",
    model=Coin,  # 1 or −1, with mean θ
    instances=TwoPoints(delta, -delta),
    loss=lambda estimate, theta: (estimate - theta) ** 2,
    samples=n,
    tune=delta,
)
