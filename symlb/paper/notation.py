"""What the constants in cited statements mean, for a reader who has not seen symlb."""

from collections.abc import Iterable

from symlb.derivation.outline import Meaning, Name, Piece, Sentence
from symlb.kernel.primitives import PRIMITIVES
from symlb.kernel.terms import Const, Term, subterms
from symlb.kernel.theorems import DEFINITIONS
from symlb.language.definitions import written_name
from symlb.language.operators import operator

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
            record = operator(part.op)
            if not isinstance(part, Const) or part.name in PRIMITIVES or record.everyday or part.name in found:
                continue
            if record.in_words:
                found[part.name] = [record.in_words]
            else:
                head, body = DEFINITIONS[part.name].conclusion.args
                visit(body)
                letters = tuple(record.letters.split())
                name = Name(written_name(part.name))
                found[part.name] = ["The definition of ", name, " is ", Meaning(head, body, letters), "."]

    for statement in statements:
        visit(statement)
    return [Sentence([_CONVENTIONS]), *map(Sentence, found.values())]
