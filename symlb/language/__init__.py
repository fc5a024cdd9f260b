"""The words that statements are written in: notation, and the definitions that give results their meaning."""

# Loading these takes the library's names before a user's code can define them otherwise.
from symlb.language import (  # noqa: F401
    chance,
    counting,
    densities,
    descent,
    information,
    lists,
    notation,
    optimisation,
    probability,
    sequences,
    spaces,
    special,
)
