"""Verdicts on claims with sums, laws and the like, for which the judge may cite the library's lemmas."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from symlb.judge.claims import judge
from symlb.judge.general.finiteness import with_finiteness
from symlb.judge.general.methods.lemmas import divergences_in
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term
from symlb.prover.results import Result
from symlb.prover.scalars import opaque_parts
from symlb.syntax.declarations import Whole
from symlb.tactics import result as results
from symlb.verdicts import Verdict

_PACKAGE = "symlb.proofs.divergences"


def _heads(claim: Term) -> set[str]:
    """The constants that a lemma is found by. It has none if it speaks of numbers other than divergences."""
    if claim.op in ("distribution", "dominated"):
        return {claim.op}
    numbers = [part for part in opaque_parts([claim]) if part.sort is REAL]
    return {str(part.op) for part in numbers} if set(numbers) <= set(divergences_in(claim)) else set()


@cache
def _by_head() -> dict[str, list[results.Result]]:
    index = defaultdict(list)
    for entry in iter_modules(import_module(_PACKAGE).__path__):
        for lemma in vars(import_module(f"{_PACKAGE}.{entry.name}")).values():
            for head in _heads(lemma.claim) if isinstance(lemma, results.Result) else ():
                index[head].append(lemma)
    return index


def lemmas_about(heads: frozenset[str]) -> Sequence[results.Result]:
    return list(dict.fromkeys(lemma for head in sorted(heads) for lemma in _by_head().get(head, ())))


def decide_whole(whole: Whole, seconds: float) -> Result:
    result = judge(whole.claim, with_finiteness(whole.claim, whole.given), seconds, lemmas_about)
    if result.witness and whole.caution:
        message = f"as it is read, it fails {result.message}\nbut {whole.caution}"
        return replace(result, verdict=Verdict.UNKNOWN, message=message, witness=None)
    return result
