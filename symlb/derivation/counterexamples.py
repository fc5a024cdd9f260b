"""Looking for a confirmed point at which a formula about a lemma's variables is false."""

from collections.abc import Sequence

from symlb.derivation.consistency import can_fail
from symlb.derivation.lemma import Lemma
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term, Var, subterms
from symlb.logic.formulas import free_variables, opened
from symlb.numeric.check import numeric_check

EXAMPLES = 100
SECONDS = 3.0
_NOT_SCALAR = ("forall", "exists", "sum", "if", "kl", "derivative")


def _is_scalar(formulas: Sequence[Term]) -> bool:
    return all(
        part.op not in _NOT_SCALAR and not part.sort.variables and part.sort.name not in ("List", "Pair")
        for part in subterms(*formulas)
    ) and all(name.sort is REAL for name in free_variables(formulas))


def counterexample(lemma: Lemma, given: Sequence[Term], formula: Term, names: Sequence[Var] = ()) -> str | None:
    """A `suspect` point, once it is shown that the givens hold for all values at some point where the formula fails."""
    point = suspect(lemma, given, formula, names)
    return point if point and can_fail(lemma, given, formula) else None


def suspect(lemma: Lemma, given: Sequence[Term], formula: Term, names: Sequence[Var] = ()) -> str | None:
    """A line such as `at δ = 9/10:  2.6500 > 2.43`, if one is found. `names` are for the leading bound variables."""
    hypotheses, claim, unused = list(given), formula, [name.name for name in names]
    while claim.op in ("forall", "implies"):
        if claim.op == "forall":
            claim = opened(claim.args[0], free_variables(hypotheses), unused.pop(0) if unused else "x")[1]
        else:
            hypotheses.append(claim.args[0])
            claim = claim.args[1]
    if _is_scalar([*hypotheses, claim]):
        from symlb.prover.witness import find_counterexample

        if witness := find_counterexample(claim, hypotheses, SECONDS):
            return witness.description
    found = numeric_check(given, formula, examples=EXAMPLES, hints=lemma.options.get("hints")).counterexample
    return str(found).partition("\n")[2] if found and found.has_value else None
