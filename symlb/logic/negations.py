"""De Morgan's laws for the quantifiers."""

from symlb.kernel.terms import Term
from symlb.kernel.theorems import Theorem, assume, discharge, specialize
from symlb.language.lists import ForAll
from symlb.language.notation import Eq, Implies
from symlb.logic.arithmetic import deduce
from symlb.logic.formulas import opened
from symlb.logic.rules import close, sides, unfolded


def _denial(statement: Term) -> Term:
    """The negation, with the first half of a conjunction as its premise: that is the domain of an ∃."""
    return Implies(statement.args[0], _denial(statement.args[1])) if statement.op == "and" else ~statement


def none_exists(existence: Term) -> Theorem:
    """⊢ (¬∃x. p ∧ q) = (∀x. p → ¬q)"""
    point, body = opened(existence.args[0])
    meaning = unfolded(existence)
    plain, guarded = sides(meaning)[1].args[0], ForAll(point, _denial(body))

    def follows(premise: Term, conclusion: Term) -> Theorem:
        at_point = deduce(conclusion.args[0](point), [specialize(assume(premise), point)])
        return discharge(premise, close([point], [], at_point))

    return deduce(Eq(~existence, guarded), [meaning, follows(plain, guarded), follows(guarded, plain)])
