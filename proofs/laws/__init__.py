"""The named laws: their masses, moments and divergences, each integrated from the density."""
