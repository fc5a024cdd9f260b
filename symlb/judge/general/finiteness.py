"""Each divergence, expectation and integral that a claim names is taken to be finite. These givens say so."""

from collections.abc import Sequence

from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term
from symlb.language.chance import positive_means
from symlb.language.spaces import has_integral
from symlb.logic.definedness import Obligation, obligations
from symlb.prover.points.regions import split_conjunctions


def _is_arbitrary(need: Term) -> bool:
    """Whether a written-out density is integrable is a fact, to be proved and not assumed."""
    return any(name.sort is not REAL for name in need.free) or (need.op == "dominated" and need.args[0].op == "listed")


def _closed(obligation: Obligation, need: Term) -> Term:
    if need.free.isdisjoint(obligation.variables):
        return need
    return obligation._replace(need=need).formula


def with_finiteness(claim: Term, given: Sequence[Term]) -> tuple[Term, ...]:
    needs = [need for statement in (*given, claim) for need in obligations(statement)]
    assumed = [
        _closed(obligation, need)
        for obligation in needs
        for need in split_conjunctions([obligation.need])
        if (need.op == "dominated" or (need.op == "integrable" and need.args[0].op != "listed")) and _is_arbitrary(need)
    ]
    if any(obligation.need.op in (">", "not", "or") and has_integral(obligation.need) for obligation in needs):
        laws = [one for one in given if one.op == "distribution" and one.args[0].op != "listed"]
        assumed += [positive_means(*law.args) for law in laws]
    return tuple(dict.fromkeys([*given, *assumed]))
