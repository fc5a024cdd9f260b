"""The outcome of checking one result."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from symlb.derivation.constants import Constant
from symlb.derivation.lemma import Lemma
from symlb.kernel.axioms import AXIOMS
from symlb.kernel.theorems import Theorem
from symlb.syntax.stating import stated
from symlb.verdicts import Verdict

if TYPE_CHECKING:
    from symlb.numeric.check import NumericReport


@dataclass
class Report:
    """`message` explains any verdict but a good one. `theorems` are all that the verdict rests on."""

    lemma: Lemma
    verdict: Verdict = Verdict.UNKNOWN
    message: str = ""
    numeric: NumericReport | None = None
    constant: Constant | None = None
    theorems: list[Theorem] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def axioms(self) -> list[str]:
        """The names of the axioms under the result."""
        used = {ground.formula for theorem in self.theorems[:1] for ground in theorem.grounds()}
        return [name for name, axiom in AXIOMS.items() if axiom.conclusion in used]

    def to_json(self) -> dict[str, Any]:
        lemma, numeric = self.lemma, self.numeric
        return {
            "name": lemma.name,
            "kind": lemma.kind,
            "verdict": self.verdict.value,
            "statement": stated(lemma.statement),
            "uses": [] if self.verdict is Verdict.ERROR else [used.name for used in lemma.uses],
            "axioms": self.axioms,
            "assumes": list(dict.fromkeys(f"{cited.name} ({cited.source})" for cited in lemma.assumes)),
            "numeric": {
                "models": numeric.models if numeric else 0,
                "failures": numeric.failures if numeric else 0,
                "inconclusive": numeric.inconclusive if numeric else 0,
            },
            "constant": self.constant and self.constant.to_json(),
            "message": self.message,
            "seconds": round(self.seconds, 3),
        }

    def __repr__(self) -> str:
        lines = [f"{self.lemma.name}: {self.verdict}"]
        lines += [f"constant {self.constant}"] if self.constant else []
        lines += [f"assumes {cited.name} ({cited.source})" for cited in self.lemma.assumes]
        return "\n".join(dict.fromkeys([*lines, self.message] if self.message else lines))
