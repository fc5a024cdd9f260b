"""`symlb check`: the verdict on results of the library, on proof files, and on the formulas of a paper."""

from __future__ import annotations

import argparse
import json
import os
import sys
import time
from collections import Counter
from contextlib import closing, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from symlb.cli.workers import job_count
from symlb.errors import InputError, explanation
from symlb.verdicts import Verdict, exit_code

if TYPE_CHECKING:
    from symlb.cli.outcomes import Outcome
    from symlb.derivation.recheck.rechecker import Rechecker
    from symlb.paper.report import PaperReport

# Past this, proving the shared lemmas in one more worker costs more memory than it saves time.
MOST_JOBS_BY_DEFAULT = 4


def _default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_JOBS_BY_DEFAULT)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="+",
        metavar="TARGET",
        help="`all`, a result's name, a .py file, FILE.py::NAME, a folder or a .tex file",
    )
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")
    parser.add_argument("--jobs", type=job_count, metavar="N", help="processes to use (default: one a core, up to 4)")
    parser.add_argument("--recheck", action="store_true", help="confirm each answer of an oracle by other means")
    parser.add_argument("--survey", action="store_true", help="try every formula of a paper, marked or not")


def _results(targets: list[str], jobs: int, rechecker: Rechecker | None) -> list[Outcome]:
    from symlb.cli.checker import checked, rechecked
    from symlb.cli.outcomes import Outcome
    from symlb.cli.progress import output_aside, with_progress
    from symlb.derivation.lemma import Lemma
    from symlb.library.targets import load

    with output_aside():
        found = load(targets)
        lemmas = [item for item in found if isinstance(item, Lemma)]
        with closing(rechecked(lemmas, rechecker) if rechecker else checked(lemmas, jobs)) as finished:
            outcomes = {lemmas[position]: outcome for position, outcome in with_progress(finished, len(lemmas))}
    return [outcomes[item] if isinstance(item, Lemma) else Outcome.error(item.name, item.message) for item in found]


def _paper(path: str, survey: bool, rechecker: Rechecker | None) -> PaperReport:
    from symlb.paper.checking import check_paper

    report = check_paper(path, survey)
    for link in report.results:
        if rechecker is None or link.decision is None or link.decision.theorem is None:
            continue
        if objection := rechecker.recheck([link.decision.theorem]).objection():
            link.decision = replace(link.decision, verdict=objection[0], message=objection[1])
    return report


def _rechecker(jobs: int) -> Rechecker:
    from symlb.derivation.recheck.rechecker import Rechecker

    return Rechecker(jobs)


def run(arguments: argparse.Namespace) -> int:
    start, jobs = time.perf_counter(), arguments.jobs or _default_jobs()
    papers = [target for target in dict.fromkeys(arguments.targets) if target.lower().endswith(".tex")]
    others = [target for target in arguments.targets if target not in papers]
    if arguments.survey and not papers:
        raise InputError("--survey looks through a paper: give it a .tex file")
    reports = []
    with _rechecker(jobs) if arguments.recheck else nullcontext() as rechecker:
        outcomes = _results(others, jobs, rechecker) if others else []
        for paper in papers:
            try:
                reports.append(_paper(paper, arguments.survey, rechecker))
            except Exception as error:
                from symlb.cli.outcomes import Outcome

                outcomes.append(Outcome.error(paper, explanation(error)))
        obligations = rechecker.total.to_json() if rechecker else None
    if arguments.json:
        print(json.dumps(_as_json(outcomes, reports, obligations)))
    else:
        _print(outcomes, reports, obligations, time.perf_counter() - start)
    # A paper with nothing marked must not pass for checked because another target was.
    on_papers = [verdict for report in reports for verdict in report.verdicts or [Verdict.ERROR]]
    return exit_code([*(outcome.verdict for outcome in outcomes), *on_papers])


def _as_json(outcomes: list[Outcome], reports: list[PaperReport], obligations: dict[str, int] | None) -> object:
    links = [link.to_json() for report in reports for link in report.results]
    data: dict[str, object] = {"results": [*(outcome.data for outcome in outcomes), *links]}
    if reports:
        counts: Counter[str] = Counter()
        for report in reports:
            counts.update(report.counts)
        data["counts"] = counts
    return data | ({"recheck": obligations} if obligations else {})


def _print(
    outcomes: list[Outcome], reports: list[PaperReport], obligations: dict[str, int] | None, seconds: float
) -> None:
    if outcomes:
        from symlb.cli.tables import print_report

        print_report(outcomes, seconds)
    for report in reports:
        print(report.text())
    if obligations:
        print("obligations rechecked:", ", ".join(f"{count} {name}" for name, count in obligations.items()))
