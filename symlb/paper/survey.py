"""A first look at a paper with no marks: which links hold as they stand, and what to paste above the others."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from symlb.kernel.terms import Term, Var
from symlb.logic.formulas import free_variables
from symlb.paper.document import Formula
from symlb.paper.report import LinkResult
from symlb.prover.api import decide_claim
from symlb.syntax.claims import Claim
from symlb.syntax.names import latex_name, printable
from symlb.syntax.printing import latex
from symlb.syntax.tokens import Token
from symlb.verdicts import Verdict

SECONDS = 2.0  # for each try at a link
_NEARBY = 12  # how many formulas away a range may be stated
_CHECK, _RESET = "% symlb: check", "% symlb: reset"


class Found(NamedTuple):
    formula: Formula
    sign: Token
    claim: Claim


class _Range(NamedTuple):
    """An inline formula that bounds or sets variables, as a hypothesis in the prose does."""

    position: int
    subjects: frozenset[Var]
    links: list[Term]
    typed: str


def _subject(link: Term) -> Var | None:
    """The variable that a link such as `n >= 1` or `0 < x` is about."""
    link = link.args[0] if link.op == "not" else link
    if link.op == "integer" or (link.args and isinstance(link.args[0], Var) and link.args[0] not in link.args[1].free):
        return link.args[0] if isinstance(link.args[0], Var) else None
    return link.args[1] if link.args and isinstance(link.args[1], Var) and not link.args[0].free else None


def _range(position: int, found: Sequence[Found]) -> _Range | None:
    formula, links = found[0].formula, [one.claim.claim for one in found]
    subjects = [subject for link in links if (subject := _subject(link)) is not None]
    if not formula.is_inline or len(subjects) < len(links):
        return None
    opener, closer = formula.opener, formula.closer
    typed = opener.source.text[opener.start + len(opener.text) : closer.start]
    if (
        opener.source is not closer.source
        or not opener.source.text.startswith(opener.text, opener.start)
        or "%" in typed
    ):
        typed = ", ".join(map(latex, links))
    return _Range(position, frozenset(subjects), links, printable(" ".join(typed.split())))


def _nearest(ranges: dict[int, _Range], position: int, variables: list[Var]) -> list[_Range]:
    """For each variable, the range stated closest to a formula, and likewise for the variables in those."""
    nearby = [
        ranges[other]
        for distance in range(1, _NEARBY + 1)
        for other in (position - distance, position + distance)
        if other in ranges
    ]
    chosen: dict[int, _Range] = {}
    wanted = list(variables)
    for name in wanted:
        about = [one for one in nearby if name in one.subjects]
        # That a variable is an integer is often said apart from its range.
        for one in about[:1] + [one for one in about if any(link.op == "integer" for link in one.links)][:1]:
            chosen[one.position] = one
            wanted += [other for other in free_variables(one.links) if other not in wanted]
    return [chosen[key] for key in sorted(chosen)]


def _suggestion(claims: list[Claim], stated: list[_Range], seconds: float) -> tuple[str, list[str]]:
    """Advice on the links of one formula that do not hold as they stand, and the comments to paste."""
    given, typed = [link for one in stated for link in one.links], [one.typed for one in stated]
    bounded = {name for one in stated for name in one.subjects}
    opaque = {name for claim in claims for name in claim.opaque}
    unbounded = [name for name in free_variables([*[claim.claim for claim in claims], *given]) if name not in bounded]
    tries = [("the ranges stated near it", given, typed)] if given else []
    if unbounded:
        names = ", ".join(printable(name.name) if name.name in opaque else latex_name(name.name) for name in unbounded)
        tries.append(("these givens", given + [name > 0 for name in unbounded], [*typed, f"{names} > 0"]))
    advice, comments = "no given can make this formula hold; once it is mended, paste above it:", [_CHECK]
    for words, terms, texts in tries:
        comments = [_RESET, *[f"% symlb: given {text}" for text in texts], _CHECK]
        if all(decide_claim(claim._replace(given=(*claim.given, *terms)), seconds) for claim in claims):
            return f"this formula holds under {words}; if the text assumes them, paste above it:", comments
        advice = "this formula is not proved under these givens either; paste them above it, and correct them:"
    return advice, comments


def surveyed(entries: Sequence[Found | LinkResult], seconds: float) -> list[LinkResult]:
    seconds = min(seconds, SECONDS)
    results = [entry for entry in entries if isinstance(entry, LinkResult)]
    links = [entry for entry in entries if isinstance(entry, Found)]
    formulas = [list(group) for _, group in groupby(links, lambda link: id(link.formula))]
    ranges = {position: one for position, found in enumerate(formulas) if (one := _range(position, found))}
    for position, found in enumerate(formulas):
        decided = [LinkResult.decided(link.sign, link.claim, seconds) for link in found]
        failing = [link.claim for link, one in zip(found, decided, strict=True) if one.verdict is not Verdict.PROVED]
        if any(one.error for one in decided):
            results += decided
            continue
        if not failing:
            advice, comments = "this formula holds as it stands; to keep it checked, paste above it:", [_CHECK]
        elif position in ranges:
            advice, comments = "this looks like a hypothesis:", [f"% symlb: given {ranges[position].typed}"]
        else:
            variables = free_variables(claim.claim for claim in failing)
            advice, comments = _suggestion(failing, _nearest(ranges, position, variables), seconds)
        for result in decided:
            result.is_hypothesis = bool(failing) and position in ranges
        decided[-1].advice, decided[-1].comments = advice, comments
        results += decided
    return results
