"""The words that statements are written in: notation, and the definitions that give results their meaning."""

# Loading these takes the library's names before a user's code can define them otherwise.
from symlb.language import counting, densities, descent, lists, notation, optimisation, probability, spaces, special  # noqa: F401
