"""Oracle: a formula is valid in quantifier-free real arithmetic, whatever its atoms mean."""

from symlb.errors import Countermodel, NotProved, SolverError
from symlb.kernel import solver
from symlb.kernel.smtlib import Translation
from symlb.kernel.terms import Term
from symlb.kernel.theorems import Ground, Theorem, _accept, require_formula

STRATEGIES = {
    # Complete, and quick on a few atoms.
    "cells": "qfnra-nlsat",
    # Incomplete, and quick on many atoms that enter almost linearly.
    "linear": "(then simplify propagate-values solve-eqs (! simplify :som true) smt)",
}

# Atoms are numbered, so many side conditions come to the same text.
MOST_REMEMBERED, LONGEST_REMEMBERED = 2000, 2000


def script(translation: Translation, strategy: str, effort: int) -> str:
    """The query, inside a `push` that the caller pops."""
    return f"(push)(set-option :rlimit {effort:d}){translation.text}(check-sat-using {STRATEGIES[strategy]})"


def arith(formula: Term, strategy: str = "cells", effort: int = 5_000_000, seconds: float = 10) -> Theorem:
    """⊢ formula, if Z3 finds its negation unsatisfiable within `effort` of its own steps."""
    require_formula(formula)
    query = script(Translation(formula), strategy, effort)
    session = solver.session()
    answer = session.settled.get(query) or session.ask(f"{query}(set-option :rlimit 0)(pop)", seconds)
    if answer in (["unsat"], ["sat"]) and len(query) <= LONGEST_REMEMBERED:
        if len(session.settled) >= MOST_REMEMBERED:
            session.settled.clear()
        session.settled[query] = answer
    if answer == ["unsat"]:
        return _accept(Ground("arith", formula), strategy)
    if answer == ["sat"]:
        raise Countermodel("this does not follow by arithmetic alone")
    if answer != ["unknown"]:
        session.close()
        if not any("resource limit" in line or "canceled" in line for line in answer):
            raise SolverError(f"the solver's answer makes no sense: {' '.join(answer)[:200]!r}")
    raise NotProved("the solver gave up")
