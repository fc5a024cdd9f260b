"""Theorems to lines. The lines depend on the structure of the proofs alone, and nothing is written twice.

A line is a list: its kind, then text and the numbers of earlier lines.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias
from zlib import crc32

from symlb.certificate.packing import as_line
from symlb.kernel.sorts import Sort
from symlb.kernel.terms import App, Bound, Const, Lam, Num, Term, Var
from symlb.kernel.theorems import DEFINITIONS, Inference, Theorem
from symlb.language.definitions import is_own, meaning_of, written_name

Part: TypeAlias = Sort | Term | Inference
_Line: TypeAlias = tuple[str | Part, ...]


@lru_cache(maxsize=4096)
def _text(text: str) -> tuple[str, int]:
    """In JSON, and hashed alike in every run."""
    return as_line(text), crc32(as_line(text).encode())


def _constant(term: Const) -> _Line:
    if term.name in DEFINITIONS:
        return "defined", DEFINITIONS[term.name].inference, term.sort
    return "primitive", term.name, term.sort


def _step(step: Inference) -> _Line:
    match step.rule, step.arguments:
        case "define", (Const(name=name),):
            return "definition" if is_own(name) else "word", written_name(name), meaning_of(name)
        case "instantiate_sorts", pairs:
            ordered = sorted(pairs, key=lambda pair: pair[0].name)
            return step.rule, *step.premises, *[sort for pair in ordered for sort in pair]
        case "ring", (_, left, right, cancel):
            return "field" if cancel else "ring", left, right
        case "enclose", (formula, _, bits):
            return step.rule, formula, f"{bits:x}"
    return step.rule, *step.premises, *step.arguments


_LINES: dict[type, Callable[..., _Line]] = {
    Sort: lambda sort: ("sort", sort.name, *sort.args),
    Var: lambda term: ("variable", term.name, term.sort),
    Const: _constant,
    Num: lambda term: ("number", f"{term.value.numerator:x}", f"{term.value.denominator:x}"),
    Bound: lambda term: ("bound", f"{term.index:x}", term.sort),
    App: lambda term: ("apply", term.head, *term.args),
    Lam: lambda term: ("lambda", term.sort.args[0], term.body),
    Inference: _step,
}


class Writer:
    """`elsewhere` names the theorems that the reader will have by other means. Their proofs are left out."""

    def __init__(self, elsewhere: Mapping[Inference, str] | None = None) -> None:
        self._elsewhere: Mapping[Any, str] = elsewhere or {}
        self._numbers: dict[Any, int] = {}
        self._written: dict[tuple[Any, ...], int] = {}
        self.lines: list[str] = []
        self.shapes = [0]  # by the number of a line: a hash of what it holds, which is the same in any file
        self.left_out: list[str] = []

    def __call__(self, whole: Sort | Term | Theorem) -> int:
        """The number of the line that holds it. Proofs are deep, so there is no recursion."""
        root = whole.inference if isinstance(whole, Theorem) else whole
        numbers = self._numbers
        pending: list[tuple[Any, _Line | None]] = [(root, None)]
        while pending:
            part, line = pending.pop()
            if line is not None:
                numbers[part] = self._number(tuple([one if type(one) is str else numbers[one] for one in line]))
            elif part not in numbers:
                if (name := self._elsewhere.get(part)) is not None:
                    self.left_out.append(name)
                line = _LINES[type(part)](part) if name is None else ("elsewhere", name)
                pending.append((part, line))
                pending += [(one, None) for one in line[:0:-1] if type(one) is not str and one not in numbers]
        return numbers[root]

    def _number(self, line: tuple[Any, ...]) -> int:
        shapes = self.shapes
        if (number := self._written.setdefault(line, len(shapes))) == len(shapes):
            shapes.append(hash(tuple([shapes[one] if type(one) is int else _text(one)[1] for one in line])))
            self.lines.append(f"[{','.join([str(one) if type(one) is int else _text(one)[0] for one in line])}]")
        return number
