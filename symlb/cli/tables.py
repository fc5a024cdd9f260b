"""The reports of `check` and `verify`, for a terminal or a pipe."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from symlb.cli.outcomes import Outcome
from symlb.syntax.names import in_ascii, is_unmistakable, printable
from symlb.verdicts import Verdict

_COLOURS = {0: "green", 1: "red", 2: "red", 3: "yellow"}


def _verdict(verdict: Verdict) -> Text:
    return Text(verdict.value, _COLOURS[verdict.exit_code])


def _table(outcomes: Sequence[Outcome]) -> Table:
    names = Column("result", overflow="fold")
    constants = ["constant"] if any(outcome.constant for outcome in outcomes) else []
    table = Table(names, "verdict", *constants, Column("time", justify="right", no_wrap=True), box=None, pad_edge=False)
    for outcome in outcomes:
        constant = [Text(outcome.constant)] if constants else []
        name = Text(printable(outcome.data["name"]))
        table.add_row(name, _verdict(outcome.verdict), *constant, f"{outcome.data['seconds']:.2f} s")
    return table


@contextmanager
def _report(outcomes: Sequence[Outcome], seconds: float) -> Iterator[Console]:
    """A console for the body of a report, which the totals follow."""
    # In a pipe nothing is wrapped, so that a result is one line.
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 10_000)
    counts = Counter(outcome.verdict for outcome in outcomes)
    totals = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    # Rich would answer a closed pipe with an exit code of its own.
    with console.capture() as report:
        yield console
        console.print(f"\n{totals} in {seconds:.1f} s")
    print(report.get().lstrip("\n"), end="")


def _paragraph(console: Console, name: str, outcome: Outcome, lines: Sequence[str]) -> None:
    heading = Text.assemble("\n", (printable(name), "bold"), ": ", _verdict(outcome.verdict))
    console.print(heading, *(Text(printable(line)) for line in lines), sep="\n", soft_wrap=True)


def print_report(outcomes: Sequence[Outcome], seconds: float) -> None:
    """A table of verdicts, then whatever needs explaining."""
    with _report(outcomes, seconds) as console:
        console.print(_table(outcomes))
        for outcome in outcomes:
            if remarks := outcome.data["message"].splitlines():
                _paragraph(console, outcome.data["name"], outcome, remarks)


def _label(name: str) -> str:
    """A stranger's name for a result. With spaces and signs in it, it could hold a verdict and a statement."""
    return name if re.fullmatch(r"[A-Za-z0-9_.-]+", name) or is_unmistakable(name) else in_ascii(name)


def print_statements(outcomes: Sequence[Outcome], seconds: float) -> None:
    """Each result with its statement and fingerprint, for a reader who has a paper to match them with."""
    with _report(outcomes, seconds) as console:
        for outcome in outcomes:
            data = outcome.data
            lines = [data["statement"], f"fingerprint {data['fingerprint']}"] if data["statement"] else []
            lines += [f"constant {outcome.constant}"] if outcome.constant else []
            lines += data["message"].splitlines()
            _paragraph(console, _label(data["name"]), outcome, [f"    {line}" for line in lines])
