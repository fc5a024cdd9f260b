"""Deciding a claim: are its givens consistent, does every part have a value, and is it true?"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from time import monotonic

from symlb.analysis.laws import applications, cut
from symlb.errors import InputError, NotProved
from symlb.kernel.primitives import implies
from symlb.kernel.sorts import REAL
from symlb.kernel.terms import Term, number, substitute
from symlb.kernel.theorems import Theorem
from symlb.language.notation import FALSE, And, exp
from symlb.logic.definedness import Obligation, obligations
from symlb.logic.formulas import free_variables, nested_atoms
from symlb.logic.rules import close
from symlb.numeric import evaluate
from symlb.prover.algebra import size
from symlb.prover.clock import Clock, Expired
from symlb.prover.consistency import Models, find_models
from symlb.prover.exact_points import Values
from symlb.prover.goals import Proof
from symlb.prover.points.balls import Program, precision
from symlb.prover.results import Result
from symlb.prover.scalars import opaque_parts
from symlb.prover.search import LARGEST_ALLOWANCE, Search
from symlb.prover.witness import Refuter, Witness, described
from symlb.syntax.printing import pretty
from symlb.verdicts import Verdict

LONGEST_TIME_LIMIT = 7 * 24 * 3600
_SHARE_FOR_PROOF = 0.85  # the rest is kept for a last look for counterexamples
_AT_ONCE, _ALLOWANCE_FOR_VACUITY = -1, 3
_LARGEST_SHOWN = 80
_LARGEST_CHECKED = 2**5000

# In turn: how hard to look for a counterexample, and then the allowance of the search for a proof.
_ROUNDS = ((0, 0), (1, LARGEST_ALLOWANCE), (2, None), (3, None))


class _Settled(Exception):
    """Carries the verdict out from wherever it was reached."""

    def __init__(self, verdict: Verdict, message: str, witness: Witness | None = None, proof: Proof | None = None):
        self.verdict, self.message, self.witness, self.proof = verdict, message, witness, proof


class _Question:
    """Does a formula hold wherever some assumptions do? It is the claim, or what one part needs to have a value."""

    def __init__(self, formula: Term, assumptions: Sequence[Term], part: Term | None, clock: Clock) -> None:
        self.formula, self.assumptions, self.part, self._clock = formula, list(assumptions), part, clock
        self.proof: Proof | None = None

    @cached_property
    def refuter(self) -> Refuter:
        return Refuter(self.formula, self.assumptions, self._clock)


class _Decision:
    def __init__(self, claim: Term, given: Sequence[Term], seconds: float) -> None:
        self._claim, self._given = claim, given
        self._clock = Clock(seconds)
        self._clock_for_proof = Clock(seconds * _SHARE_FOR_PROOF)
        self._search = Search(self._clock_for_proof)
        self._names = free_variables([claim, *given])
        self._models = Models([], False)
        self._open: list[_Question] = []

    def run(self) -> None:
        """Raises the verdict, unless there is none."""
        with self._clock.enforced():
            self._look_for_models()
            self._accept_givens()
            needs = [self._question(need, self._given) for need in obligations(self._claim)]
            main = _Question(self._claim, self._given, None, self._clock)
            if self._settle([*needs, main]) and main.proof:
                self._confirm(main.proof)

    def _prove(self, formula: Term, assumptions: Sequence[Term], allowance: int) -> Proof | None:
        with suppress(Expired), self._clock_for_proof.enforced():
            return self._search.prove(formula, assumptions, allowance)
        return None

    def _look_for_models(self) -> None:
        self._models = find_models(self._given, self._names, self._clock)
        allowance = 0 if self._models.exist else _ALLOWANCE_FOR_VACUITY
        if not self._models.points and (proof := self._prove(FALSE, self._given, allowance)):
            raise _Settled(Verdict.VACUOUS, "the givens contradict each other", proof=proof)

    def _question(self, need: Obligation, assumptions: Sequence[Term]) -> _Question:
        return _Question(need.need, [*assumptions, *need.guards], need.part, self._clock)

    def _accept_givens(self) -> None:
        """A given may rely on those accepted before it, in any order, so none can justify itself."""
        accepted = [given for given in self._given if not obligations(given)]
        self._accept_more(accepted, _AT_ONCE)
        for effort, allowance in _ROUNDS:
            if not (waiting := self._accept_more(accepted, _AT_ONCE if allowance is None else allowance)):
                return
            self._open = [need for needs in waiting.values() for need in needs if not need.proof]
            self._refute_givens(waiting, effort)
        raise NotProved("a given may have no value")

    def _accept_more(self, accepted: list[Term], allowance: int) -> dict[Term, list[_Question]]:
        """Extend `accepted` as far as possible. The other givens are returned, with what each needs."""
        while True:
            others = [given for given in self._given if given not in accepted]
            waiting = {given: [self._question(need, accepted) for need in obligations(given)] for given in others}
            ready = [given for given in others if all(self._shown(need, allowance) for need in waiting[given])]
            if not ready:
                return waiting
            accepted += ready

    def _refute_givens(self, waiting: dict[Term, list[_Question]], effort: int) -> None:
        """Prefer a point where the other givens hold too. There may be none, if they lack a value there as well."""
        for given, needs in waiting.items():
            others = [other for other in waiting if other is not given]
            for need in needs:
                if not need.proof:
                    self._refute(_Question(need.formula, need.assumptions + others, need.part, self._clock), effort)
        if len(waiting) > 1 and effort > 1:
            for need in self._open:
                self._refute(need, effort)

    def _shown(self, question: _Question, allowance: int, lemmas: Sequence[Theorem] = ()) -> bool:
        assumptions = [*question.assumptions, *[lemma.conclusion for lemma in lemmas]]
        if not question.proof and (proof := self._prove(question.formula, assumptions, allowance)):
            question.proof = proof._replace(theorem=cut(proof.theorem, *lemmas))
        return question.proof is not None

    def _settle(self, questions: list[_Question]) -> bool:
        self._open = [question for question in questions if not self._shown(question, _AT_ONCE)]
        lemmas: list[Theorem] = []
        for effort, allowance in _ROUNDS:
            for question in self._open:
                self._refute(question, effort)
            for question in list(self._open):
                if allowance is not None and self._shown(question, allowance, lemmas):
                    self._open.remove(question)
                    lemmas += self._worth_keeping(question)
        return not self._open

    def _worth_keeping(self, question: _Question) -> list[Theorem]:
        """A plain sign that took a search to prove, such as that of a radicand, is of use to the later questions."""
        is_plain = not any(atom.op in ("log", "exp", "**") for atom in nested_atoms(question.formula))
        is_unguarded = question.assumptions == list(self._given)
        return [question.proof.theorem] if question.proof and is_plain and is_unguarded else []

    def _refute(self, question: _Question, effort: int) -> None:
        if (found := question.refuter.search(effort)) is None:
            return
        values = {name: found.get(name, number(0)) for name in self._names}
        if _independently(And(*question.assumptions, ~question.formula), values) is evaluate.Truth.FALSE:
            raise _Settled(Verdict.FAILED, "the numeric check disagrees with a counterexample: please report this")
        witness = described(values, question.formula, self._clock)
        if question.part is None:
            raise _Settled(Verdict.REFUTED, witness.description, witness)
        place = f" at {witness.place}" if values else ""
        raise _Settled(Verdict.UNDEFINED, f"{pretty(question.part)} has no value{place}", witness)

    def _confirm(self, proof: Proof) -> None:
        if not self._models.exist:
            raise _Settled(Verdict.UNKNOWN, "it follows from the givens, but no point was found at which they all hold")
        for values in self._models.points:
            if _independently(self._claim, values) is evaluate.Truth.FALSE:
                place = described(values, self._claim, self._clock).place
                raise _Settled(
                    Verdict.FAILED, f"the numeric check disagrees with the proof at {place}: please report this"
                )
        raise _Settled(Verdict.PROVED, "", proof=proof)

    def why_unknown(self) -> str:
        """What was tried, and where the hard spot is."""
        lines = ["neither a proof nor a counterexample was found"]
        if (question := next(iter(self._open), None)) and question.part is not None:
            lines = [f"it is not settled whether {pretty(question.formula)}, which {pretty(question.part)} needs"]
        if self._search.tried:
            lines.append(f"tried: {', '.join(self._search.tried)}")
        if (spot := self._search.hard_spot) and size(spot.formula) <= _LARGEST_SHOWN:
            where = ", ".join(map(pretty, [*self._search.hard_spot_names, *spot.context.assumptions]))
            lines.append(f"stuck at: {pretty(spot.formula)}" + (f", where {where}" if where else ""))
        if question and "refuter" in vars(question) and (closest := question.refuter.closest()):
            lines.append(f"closest to failing near {closest}")
        return "\n".join(lines)


def _independently(formula: Term, values: Values) -> evaluate.Truth:
    """The formula's truth at a point, by the evaluator that shares no code with the prover."""
    closed = substitute(formula, values)
    # It writes numbers out in full, which for exp(100000) takes seconds that no time limit could cut short.
    growing = [part for part in applications(closed) if part.op in ("exp", "sinh", "cosh", "tanh", "**")]
    sizes = Program(*[exp(abs(part.args[0])) if part.op == "tanh" else part for part in growing]).all({})
    if any(abs(value) > _LARGEST_CHECKED for value in sizes):
        return evaluate.Truth.INCONCLUSIVE
    try:
        return evaluate.decide(closed)
    except evaluate.NoValue:
        return evaluate.Truth.FALSE
    finally:
        evaluate.compiled.cache_clear()  # no later claim shares these terms, and a long batch would keep them all


def checked_seconds(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds <= LONGEST_TIME_LIMIT:
        raise InputError(f"the time limit is a number of seconds above 0 and up to a week, not {seconds!r}")
    return seconds


def decide(claim: Term, given: Sequence[Term], seconds: float) -> Result:
    """The verdict on a scalar claim, for all values of its variables at which the givens hold."""
    started, given = monotonic(), tuple(given)
    strange = opaque_parts([claim, *given]) or [
        name for name in free_variables([claim, *given]) if name.sort is not REAL
    ]
    if strange:
        raise InputError(f"{pretty(strange[0])} is not a scalar expression: state the claim as a lemma, with a proof")
    decision = _Decision(claim, given, checked_seconds(seconds))
    with precision():
        try:
            with suppress(Expired, NotProved, RecursionError):
                decision.run()
            raise _Settled(Verdict.UNKNOWN, decision.why_unknown())
        except _Settled as settled:
            verdict, message, witness, proof = settled.verdict, settled.message, settled.witness, settled.proof
    theorem = proof and close([], given, proof.theorem)
    stated = implies(*given, claim if verdict is Verdict.PROVED else FALSE)
    if theorem and (theorem.hypotheses or theorem.conclusion is not stated):
        verdict, message, theorem, proof = (
            Verdict.FAILED,
            "the theorem is not the claim: please report this",
            None,
            None,
        )
    return Result(verdict, claim, given, monotonic() - started, message, witness, theorem, proof)
