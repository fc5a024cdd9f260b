"""What the constants in cited statements mean, for a reader who has not seen symlb."""

from collections.abc import Iterable

from symlb.derivation.outline import Meaning, Name, Piece, Sentence
from symlb.kernel.primitives import PRIMITIVES
from symlb.kernel.terms import Const, Term, subterms
from symlb.kernel.theorems import DEFINITIONS
from symlb.language.definitions import written_name

_WELL_KNOWN = "exists integer ** ceiling log2 sinh cosh tanh member distinct sum size product indices"
_STANDARD = frozenset([*PRIMITIVES, *_WELL_KNOWN.split()])
# These are defined by recursion, which words convey better than the formula does.
_IN_WORDS = {
    "words": "For a list A, Aⁿ lists the words of n letters from A, each with its latest letter first; "
    "x :: h puts x before h.",
    "cube": "The cube {±1}ᵈ lists the vectors with 1 or −1 at each coordinate below d, and 1 at all others.",
    "law": "law(k, w) is the chance of the word w when each letter x follows the past h with chance k(h, x). "
    "A law P with the superscript ⊗ or n is that of independent draws from P.",
    "answers": "answers(alg, G, w) lists, latest first, what the oracle G tells the algorithm when the draws are w: "
    "after the answers h it asks at alg(h), and is told G(alg(h), z) for the next draw z.",
    "latest_iterate": "latest_iterate(Π, θ, α, h) is the point that projected gradient descent reaches from θ "
    "after the answers h, where the k-th answer g moves a point a to Π(a − α(k)·g).",
    "iterates": "iterates(Π, θ, α, h) lists all the points that it has visited, θ among them.",
    "over_rounds": "over_rounds(h, f) adds up f(g, b) over each answer g in h, where b lists the answers before g.",
}
_LETTERS = {
    "kl": "a b",
    "distribution": "A P",
    **dict.fromkeys(["TV", "KL", "affinity", "chi2", "dominated"], "A P Q"),
    **dict.fromkeys(["norm1", "squared_norm", "squared_distance"], "d a b"),
    "minimiser": "Theta R theta_star",
    "subgradient": "d Theta R theta g",
    "unbiased": "d Theta R Z P G",
    "problem": "d Theta R theta_star Z P G",
    "risk": "alg K R theta_star Z P G",
    "projection": "d Theta Pi",
    "update": "v j s i",
    "flip": "j v i",
    "clip": "D a j",
    "centroid": "h j",
    "sgd": "Pi theta alpha K h j",
}
_CONVENTIONS = (
    "Alphabets are finite lists, and a sum counts a repeated element each time. A vector is a function of its "
    "coordinate, counted from 0. Logarithms are natural, ℕ includes 0, and a variable that is not bound is arbitrary. "
    "An alphabet that is not shown is A, and a dimension that is not shown is d."
)


def notation(statements: Iterable[Term]) -> list[Sentence]:
    """The definitions under the statements, each after those that it uses."""
    found: dict[str, list[Piece]] = {}

    def visit(term: Term) -> None:
        for part in subterms(term):
            if not isinstance(part, Const) or part.name in _STANDARD or part.name in found:
                continue
            if part.name in _IN_WORDS:
                found[part.name] = [_IN_WORDS[part.name]]
            else:
                head, body = DEFINITIONS[part.name].conclusion.args
                visit(body)
                letters = tuple(_LETTERS.get(part.name, "").split())
                name = Name(written_name(part.name))
                found[part.name] = ["The definition of ", name, " is ", Meaning(head, body, letters), "."]

    for statement in statements:
        visit(statement)
    return [Sentence([_CONVENTIONS]), *map(Sentence, found.values())]
