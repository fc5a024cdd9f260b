"""The Cauchy–Schwarz inequality: (∫ f·g)² ≤ ∫ f² · ∫ g².

The integral of (t·f − g)² is a quadratic in t that is never negative. Take t at its vertex or, if it is
linear, where it would be negative.
"""

from symlb import *

A = space("A")
x, t = element("x", A), real("t")
f, g = function("f", LETTER, REAL), function("g", LETTER, REAL)
ff, fg, gg = Integral(x, A, f(x) ** 2), Integral(x, A, f(x) * g(x)), Integral(x, A, g(x) ** 2)


@lemma(given=[finite(ff), finite(gg)], claim=finite(fg) & (fg**2 <= ff * gg))
def cauchy_schwarz(proof: Proof) -> None:
    proof.have(finite(fg) & (ff >= 0))
    with proof.each(t):
        quadratic = proof.sum_over(x, A, 2 * t * (f(x) * g(x)) <= t**2 * f(x) ** 2 + g(x) ** 2)
    proof.have(fg**2 <= ff * gg, by=[quadratic(fg / ff), quadratic((gg + 1) / (2 * fg))])
