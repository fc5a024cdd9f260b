"""Certificates that a polynomial is not negative. FLINT or NumPy finds them, and the `ring` oracle checks them.

signs           the sign of a term, by its form
clearing        from an inequality between fractions to one polynomial
constraints     the assumptions, as polynomials in the same atoms
surds           a sum of fractions, each times some roots
weights         polynomials that are close to a root
cones           a region with flat sides, as orthants in new coordinates
subdivision     successive difference substitution on an orthant
gram            sums of squares, rounded to exact ones
linear          exact linear algebra
semidefinite    the floating-point search for them
"""
