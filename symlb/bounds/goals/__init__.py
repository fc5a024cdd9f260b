"""What a bound is about: a risk, a sample size, a regret or the gap of an optimisation."""
