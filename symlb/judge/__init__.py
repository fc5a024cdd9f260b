"""The one judge of statements: claims, links of a paper, lemmas, conjectures and bounds.

hearing      the questions that every verdict rests on, and their order. A counsel answers them
claims       `judge`, for a statement with no written proof
scalar       the counsel for a scalar claim, which loads neither the tactics nor the theory
vacuity      showing that hypotheses with quantifiers contradict each other
"""
