"""The results of version_1.cert, which every later release must still verify. docs/certificates.md has the command.

Between them they have each kind of line, each axiom and word of the release, and each part of a result.
"""

from symlb import *
from symlb.kernel.axioms import AXIOMS
from symlb.kernel.enclose import enclose
from symlb.kernel.ring import ring
from symlb.kernel.theorems import DEFINITIONS, discharge, modus_ponens
from symlb.language.definitions import is_own

x, y, n, M = reals("x y n M")
P, Q = laws("P Q", on=alphabet("A"))
half = definition("half", [x], x / 2)


@lemma(claim=x * x >= 0)
def foundations(proof):
    theorem = proof.have(proof.claim).theorem()
    words = [word for name, word in DEFINITIONS.items() if not is_own(name)]
    for other in [*AXIOMS.values(), *words, enclose(log(2)), ring(x + x, 2 * x), ring(x / x, x**0, cancel=True)]:
        theorem = modus_ponens(discharge(other.conclusion, theorem), other)
    return theorem


@lemma(given=[distribution(P), distribution(Q), dominated(P, Q), KL(P, Q) <= M], claim=half(KL(P, Q)) <= M / 2)
def divergence(proof): ...


@bound(given=[natural(n), n >= 1, x >= 1], claim=x / n >= 1 / (3 * n), constant=Fraction(1, 3), rate=1 / n)
def with_constant(proof): ...


@lemma(given=[ForAll(y, y * (2 - y) <= M)], claim=M >= 1)
def endless_given(proof):
    proof.use(proof.have(ForAll(y, y * (2 - y) <= M))(1))


@pitfall(given=[x >= 0], tempting=x**2 >= x, witness={x: Fraction(1, 2)}, fault=Fault.FALSE_STATEMENT, repair="none")
def squares_grow(proof): ...
