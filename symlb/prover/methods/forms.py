"""A sum, product or quotient of positive parts is positive, so it need not be multiplied out."""

from collections.abc import Iterator

from symlb.kernel.terms import number
from symlb.prover.algebra import size
from symlb.prover.goals import Goal, Reason, Step
from symlb.prover.polynomials.signs import Signs

_LARGEST_LEAF = 40


def steps(goal: Goal) -> Iterator[Step]:
    formula, context = goal.formula, goal.context
    compared = formula.args[0] if formula.op == "not" else formula
    if compared.op not in (("=",) if formula.op == "not" else (">", ">=")) or compared.args[1] is not number(0):
        return
    value = compared.args[0]
    signs = Signs(lambda sign: context.shows(sign) if size(sign) <= _LARGEST_LEAF else context.known(sign))
    signed = signs.of(value) if value.op in ("+", "*", "/", "**", "sqrt") else None
    if signed and (signed.conclusion.op == ">" or formula.op == ">="):
        yield Step(Reason("by the signs of its parts"), (), lambda: context.deduce(formula, [signed], [value]))
