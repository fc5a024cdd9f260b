"""Congruence and monotonicity: when two sides have one shape, compare the places where they differ.

For c·√(∑ f) ≤ c·√(∑ g) that is ∑ f ≤ ∑ g. Whether it is enough is left to arithmetic, with the signs.
"""

from collections.abc import Iterator

from symlb.analysis.elementary import exp_increasing, log_increasing, sqrt_increasing
from symlb.kernel.smtlib import is_interpreted
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import App, Term
from symlb.kernel.theorems import Theorem
from symlb.language.notation import Eq
from symlb.language.operators import operator
from symlb.logic.formulas import comparison
from symlb.logic.rules import same_call
from symlb.tactics.goal import Goal, Solve

INCREASING = {"sqrt": sqrt_increasing, "log": log_increasing, "exp": exp_increasing}


def _alike(left: Term, right: Term) -> bool:
    return type(left) is App and type(right) is App and left.head is right.head and len(left.args) == len(right.args)


def _differences(small: Term, large: Term) -> Iterator[tuple[Term, Term]]:
    """The innermost numbers at which the two differ, each pair in the order that is likely to be needed."""
    if small is large:
        return
    if not _alike(small, large) or not (is_interpreted(small) or small.op in INCREASING) or small.op == "if":
        yield small, large
        return
    for position, (left, right) in enumerate(zip(small.args, large.args, strict=True)):
        reverses = small.op == "neg" or (small.op in ("-", "/") and position == 1)
        yield from _differences(right, left) if reverses else _differences(left, right)


def equal_calls(goal: Goal, left: Term, right: Term, solve: Solve) -> Theorem | None:
    """f(a, b) = f(c, d), from a = c and b = d."""
    if not _alike(left, right) or type(left) is not App or (is_interpreted(left) and left.sort is REAL):
        return None
    equations = {}
    for position, (mine, theirs) in enumerate(zip(left.args, right.args, strict=True)):
        if mine is not theirs:
            if (equation := solve(goal.to(Eq(mine, theirs)))) is None:
                return None
            equations[position] = equation
    return same_call(left, equations)


def congruence(goal: Goal, solve: Solve) -> Iterator[list[Theorem]]:
    """Comparisons of the parts, from which the goal may follow."""
    parts = comparison(goal.claim)
    if parts is None:
        return
    found = []
    for small, large in _differences(parts.small, parts.large):
        fact = equal_calls(goal, small, large, solve) if not operator(small.op).linear else None
        if fact is None and small is not parts.small:
            claims = [Eq(small, large)] if parts.sign == "=" else [small <= large, large <= small]
            fact = next(filter(None, (solve(goal.to(claim)) for claim in claims)), None)
        if fact is None:
            return
        found.append(fact)
    yield found
