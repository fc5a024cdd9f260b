"""The theory of the scalar functions, proved from the axioms on first use.

laws          stating a law, and using one
derivatives   the derivative of a term, and what its sign says by the mean value theorem
elementary    log, exp and sqrt
powers        powers with any exponent
integers      sums and products of integers, gaps between them, floor
polynomials   Taylor and Padé bounds on exp and log
limits        limits at an end of a set
integrals     linearity, and the fundamental theorem in terms of limits
series        sums that telescope, and the exponential series
gaussian      Φ and its tails
roots         roots of any order, and sums of square roots
counting      the factorial and the binomial coefficient
stirling      Stirling's formula, whose constant comes from wallis
enclosures    interval arithmetic with proofs
facts         the cheap facts about the functions in a formula
"""
