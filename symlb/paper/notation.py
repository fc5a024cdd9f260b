"""What the constants in cited statements mean, for a reader who has not seen symlb."""

from collections.abc import Iterable

from symlb.derivation.outline import Meaning, Name, Piece, Sentence
from symlb.kernel.terms import Term, subterms
from symlb.kernel.theorems import DEFINITIONS
from symlb.language.definitions import written_name
from symlb.language.operators import operator
from symlb.logic.spaces import definition_as_used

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
            op, record = str(part.op), operator(part.op)
            if part.op not in DEFINITIONS or record.everyday or op in found:
                continue
            if record.in_words:
                found[op] = [record.in_words]
            else:
                head, body = definition_as_used(part)
                visit(body)
                letters = tuple(record.letters.split())
                name = Name(written_name(op))
                found[op] = ["The definition of ", name, " is ", Meaning(head, body, letters), "."]

    for statement in statements:
        visit(statement)
    return [Sentence([_CONVENTIONS]), *map(Sentence, found.values())]
