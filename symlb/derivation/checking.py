"""The verdict on a result: the kernel's proof, then definedness, vacuity, the numeric check and the constant."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol, runtime_checkable

from symlb.derivation.consistency import models_of
from symlb.derivation.constants import constant_of
from symlb.derivation.counterexamples import counterexample
from symlb.derivation.definedness import MayBeUndefined, definedness
from symlb.derivation.failures import explained, located
from symlb.derivation.lemma import Lemma
from symlb.derivation.report import Report
from symlb.derivation.vacuity import is_vacuous
from symlb.errors import NotProved, SolverError, SymlbError
from symlb.syntax.printing import pretty
from symlb.tactics.context import Context
from symlb.tactics.result import KEEPER
from symlb.verdicts import Verdict


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A proof makes many objects and few cycles, so collecting during one is mostly wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@runtime_checkable
class ReportKeeper(Protocol):
    """A keeper of theorems that also has the reports of checks that passed."""

    def report(self, lemma: Lemma) -> Report | None: ...

    def keep_report(self, report: Report) -> None: ...


def checked(lemma: Lemma) -> Report:
    start, keeper = time.perf_counter(), KEEPER.get()
    with _collector_paused():
        if not isinstance(keeper, ReportKeeper):
            report = _afresh(lemma)
        elif kept := keeper.report(lemma):
            report = kept
        else:
            keeper.keep_report(report := _afresh(lemma))
    report.seconds = time.perf_counter() - start
    return report


def _afresh(lemma: Lemma) -> Report:
    report = Report(lemma)
    try:
        report.steps, report.uses = lemma.steps, [used.name for used in lemma.uses]
        report.verdict, report.message = _judged(lemma, report)
    except SolverError as error:
        report.verdict, report.message = Verdict.ERROR, str(error)
    except RecursionError:
        report.verdict, report.message = Verdict.ERROR, located(lemma.place, "a formula is nested too deeply")
    except SymlbError as error:
        report.verdict, report.message = explained(lemma, error)
    else:
        lemma.derivation.context = Context(lemma.background)  # most of a proof's memory, and no longer needed
    if not report.verdict.holds:
        report.constant = None
    return report


def _judged(lemma: Lemma, report: Report) -> tuple[Verdict, str]:
    derivation = lemma.derivation
    if derivation.theorem is None:
        verdict, message = explained(lemma, derivation.error or NotProved("there is no proof"))
        # A proof may well fail because its statement is ill-posed, and then that is the thing to say.
        if verdict is Verdict.FAILED or not lemma.has_proof:
            undefined = _ill_posed(lemma, report)
            if undefined and undefined[0] is Verdict.UNDEFINED:
                return undefined
            report.numeric = lemma.numeric_check()
        return verdict, message
    report.theorems.append(derivation.theorem)
    report.numeric = numeric = lemma.numeric_check()
    report.models, unmet = models_of(lemma, numeric.certain) if numeric.passed else ([], None)
    doubtful = not numeric.enough or unmet is not None
    if not numeric.failures and (doubtful or "checked_on" in lemma.options) and is_vacuous(lemma, doubtful):
        return Verdict.VACUOUS, located(lemma.place, "the hypotheses contradict each other, so the result says nothing")
    if undefined := _ill_posed(lemma, report):
        return undefined
    if not numeric.passed:
        verdict = Verdict.FAILED if numeric.failures else Verdict.UNKNOWN
        return verdict, located(
            lemma.place, f"the kernel accepts the proof, but not the numeric check: {numeric.message}"
        )
    if unmet is not None:
        return Verdict.UNKNOWN, located(
            lemma.place,
            f"the proof stands, but the result may say nothing: no values were shown to meet {pretty(unmet)}",
            "hint: if some do, name them with hints=, and give each function a formula",
        )
    if constant := constant_of(lemma):
        report.constant = constant[0]
        report.theorems += constant[1]
    return (Verdict.CONDITIONAL if lemma.assumes else Verdict.PROVED), ""


def _ill_posed(lemma: Lemma, report: Report) -> tuple[Verdict, str] | None:
    try:
        report.theorems += definedness(lemma)
    except MayBeUndefined as failure:
        obligation = failure.obligation
        part, need = (pretty(term, among=lemma.given) for term in (obligation.part, obligation.need))
        if point := counterexample(lemma, failure.given, obligation.formula, obligation.variables):
            return Verdict.UNDEFINED, located(lemma.place, f"{part} has no value unless {need}", point)
        return Verdict.UNKNOWN, located(
            lemma.place,
            f"could not prove that {part} has a value",
            f"hint: add {need} to `given`, or show it with `have`",
        )
    return None
