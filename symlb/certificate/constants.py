"""The constant of a bound, and what it claims of the statement."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from symlb.errors import InputError
from symlb.kernel.terms import App, Const, Term, call
from symlb.kernel.theorems import DEFINITIONS
from symlb.language.notation import Eq
from symlb.language.operators import Opening, operator
from symlb.language.spaces import as_inequality
from symlb.logic.formulas import Comparison, comparison, opened
from symlb.logic.rules import definition_of, sides
from symlb.syntax.printing import plain


@dataclass(frozen=True)
class Constant:
    """The bound is `exact` times `rate`. `side` says whether it bounds from below or from above."""

    exact: Term
    rate: Term
    side: Literal["lower", "upper"]
    decimal: str

    @property
    def rounding(self) -> Term:
        """That the decimal errs on the safe side."""
        return call("<=" if self.side == "upper" else ">=", self.exact, Fraction(self.decimal))

    def to_json(self) -> dict[str, str]:
        return {
            "exact": plain(_for_sympy(self.exact)).replace("^", "**"),
            "decimal": self.decimal,
            "rate": plain(self.rate),
            "side": self.side,
        }

    @property
    def sign(self) -> str:
        return "≥" if self.side == "lower" else "≤"

    def __str__(self) -> str:
        return f"{self.exact!r} {self.sign} {self.decimal}"


def _for_sympy(term: Term) -> Term:
    """The number with the names that SymPy lacks opened."""
    head = term.head if isinstance(term, App) else term
    arguments = map(_for_sympy, term.args)
    is_shared = operator(term.op).opening is Opening.NEVER and term.op != "log2"
    if isinstance(head, Const) and head.name in DEFINITIONS and not is_shared:
        meaning = sides(definition_of(head))[1](*term.args)
        if meaning.op not in ("fold", "iterate"):
            return _for_sympy(meaning)
    return head(*arguments)


def last_comparison(statement: Term, exact: Term, rate: Term) -> Comparison:
    """The inequality that a constant belongs to."""
    in_use = statement.free | rate.free
    while statement.op in ("forall", "exists", "implies", "and", "or"):
        statement = statement.args[1] if len(statement.args) == 2 else opened(statement.args[0], in_use)[1]
    if exact.free or (last := comparison(as_inequality(statement))) is None or last.sign == "=":
        raise InputError("a constant has no variables, and belongs to a claim that ends in an inequality")
    return last


def tie(last: Comparison, exact: Term, rate: Term, is_upper: bool) -> Term:
    """That a side of the inequality is the constant times the rate."""
    return Eq(last.large if is_upper else last.small, exact * rate) & (rate >= 0)
