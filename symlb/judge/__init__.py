"""The one judge of statements: claims, links of a paper, lemmas, conjectures and bounds.

hearing      the questions that every verdict rests on, and their order. A counsel answers them
claims       `judge`, for a statement with no written proof
scalar       the counsel for a scalar claim, which loads neither the tactics nor the theory
general/     the counsel for sums, expectations, divergences, norms and integrals
vacuity      showing that hypotheses with quantifiers contradict each other
"""
