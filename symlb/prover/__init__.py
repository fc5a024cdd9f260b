"""The automatic prover: untrusted search that ends in calls to the kernel.

results, narration            what `prove` and `best` answer
consistency                   points at which the givens hold
witness, exact_points         counterexamples, made exact and confirmed (with solver_points, towers)
search, goals, methods/       the search for a proof, and the steps that it can take
context, side_conditions      what is assumed, and what follows from it at once
normal, rewrites              the normal form
algebra, solving              polynomials in atoms, and their zeros
slopes, anchors               what to differentiate, and where to start from
tight, replacing              where an inequality is an equation, and putting a bound in a part's place
polynomials/                  certificates that a polynomial is not negative
points/                       values at points, which steer everything else
"""
