"""Integrals on the line and sums over the naturals in closed form: untrusted search that ends in calls to the kernel.

api                     `integrate`, and what it says of laws
cases                   an answer that depends on how the parameters compare
pieces, branches        cutting the line where the integrand changes its formula or its sign
shapes                  an integrand as a combination of simple functions
antiderivatives, ends   the integral of one of those, and limits at the ends of a piece
sums                    the sum of one of those over the naturals
products                the normal form, in which exponentials, roots and powers are merged
setting                 what is assumed, and the conditions that follow from it
"""
