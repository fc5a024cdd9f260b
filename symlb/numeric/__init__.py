"""The numeric check: a second witness, which shares only the term type with the proofs.

truth, reals, context, geometry     truth values, numbers, other values, and the state of one evaluation
rough, quadrature, spaces           integrals, and the spaces that they are taken over
meanings, probability, densities    what each constant means, in plain loops
optimisation                        and those of optimisation
quantifiers, evaluate               terms to values
choices, generators, drawing        the random parts of a model, shared with `symlb.strategies`
clauses, rules, plan                which variable is to satisfy which hypothesis, and how
requests, scalars, shapes, makers   candidates for its value
model                               models, built to satisfy the hypotheses
certainty                           which hypotheses a model meets for certain, and which only on samples
margins, trials, search             one model at a time, and moves toward equality or simplicity
explain, tally, check, fuzzing      the report, the quick check and the deep one
"""
