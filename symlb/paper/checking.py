"""Checks each link of each marked chain in a paper."""

import os
from collections.abc import Iterator
from pathlib import Path

from symlb.paper.document import Comment, Formula, read_document
from symlb.paper.files import place
from symlb.paper.premises import Premises
from symlb.paper.report import LinkResult, PaperReport
from symlb.paper.survey import Found, surveyed
from symlb.syntax.claims import Claim
from symlb.syntax.tex.displays import STATING, Piece, display
from symlb.syntax.tex.tidy import tidy
from symlb.syntax.tex.vocabulary import SYNONYMS
from symlb.syntax.tokens import Token, Unreadable, outermost

MAX_FORMULA = 50_000  # tokens in a formula, once its macros are expanded


def check_paper(path: str | os.PathLike[str], survey: bool = False, seconds: float = 10) -> PaperReport:
    """Check the marked formulas of a .tex file, with `seconds` for each link. A survey tries every formula.

    The whole document is read before anything is decided. One that cannot be read raises InputError.
    """
    report = PaperReport(survey)
    entries = read_paper(Path(path), report)
    if survey:
        report.results = surveyed(entries, seconds)
        return report
    report.results = [
        entry if isinstance(entry, LinkResult) else LinkResult.decided(entry.sign, entry.claim, seconds)
        for entry in entries
    ]
    return report


def read_paper(path: Path, report: PaperReport) -> list[Found | LinkResult]:
    """The claims to decide and the errors, in the order of the document. What is left out is counted in the report."""
    return list(_Reader(report).entries(path))


def _states_something(formula: Formula) -> bool:
    return any(SYNONYMS.get(token.text, token.text) in STATING for _, token in outermost(formula.tokens))


class _Reader:
    def __init__(self, report: PaperReport) -> None:
        self._report, self._premises = report, Premises()
        self._mark: Token | None = None

    def entries(self, path: Path) -> Iterator[Found | LinkResult]:
        for item in read_document(path):
            if isinstance(item, Unreadable):
                yield LinkResult.unreadable(item)
            elif isinstance(item, Comment):
                yield from map(LinkResult.unreadable, self._comment(item))
            elif self._mark or (self._report.survey and _states_something(item)):
                yield from map(LinkResult.unreadable, self._premises.settle())
                yield from self._formula(item, marked=self._mark is not None)
                self._mark = None
            else:
                self._report.unmarked += _states_something(item)
        yield from map(LinkResult.unreadable, [*self._premises.settle(), *self._unused_mark()])

    def _unused_mark(self) -> list[Unreadable]:
        mark, self._mark = self._mark, None
        return [Unreadable(mark, "this check marks nothing: a formula must follow it")] if mark else []

    def _comment(self, comment: Comment) -> Iterator[Unreadable]:
        if comment.keyword == "check":
            yield from self._unused_mark()
            self._mark = comment.token
        elif comment.keyword == "reset":
            yield from self._premises.settle()
            self._premises = Premises()
        else:
            try:
                self._premises.add(comment)
            except Unreadable as error:
                yield error

    def _formula(self, formula: Formula, marked: bool) -> Iterator[Found | LinkResult]:
        try:
            if len(formula.tokens) > MAX_FORMULA:
                raise Unreadable(formula.opener, f"this formula has more than {MAX_FORMULA:,} tokens: split it")
            pieces, remarks = display(tidy(formula.tokens))
            if not pieces:
                raise Unreadable(formula.opener, "the marked formula has no comparison in it")
        except Unreadable as error:
            yield from self._refusal(error, None, marked)
            return
        self._report.remarks += len(remarks)
        for piece in pieces:
            try:
                claims = self._claims(piece)
            except Unreadable as error:
                yield from self._refusal(error, piece.sign, marked)
            else:
                yield from (Found(formula, sign, claim) for sign, claim in claims)

    def _claims(self, piece: Piece) -> list[tuple[Token, Claim]]:
        if broken := self._premises.broken:
            raise Unreadable(
                piece.sign, f"this link is not checked, as the comment at {place(broken.token)} cannot be read"
            )
        return self._premises.claims(piece)

    def _refusal(self, error: Unreadable, sign: Token | None, marked: bool) -> Iterator[LinkResult]:
        if marked:
            yield LinkResult.unreadable(error, sign)
        else:
            self._report.unreadable += 1
