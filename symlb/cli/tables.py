"""The report of `check`, for a terminal or a pipe."""

import sys
from collections import Counter
from collections.abc import Sequence

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from symlb.cli.outcomes import Outcome
from symlb.syntax.names import printable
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


def _remarks(outcome: Outcome) -> list[str]:
    lines: list[str] = outcome.data["message"].splitlines()
    return lines + [f"assumes {cited}" for cited in outcome.data.get("assumes", ())]


def print_report(outcomes: Sequence[Outcome], seconds: float) -> None:
    """A table of verdicts, then whatever needs explaining, then the totals."""
    # In a pipe nothing is wrapped, so that a result is one line.
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 10_000)
    # Rich would answer a closed pipe with an exit code of its own.
    with console.capture() as report:
        _write(console, outcomes, seconds)
    print(report.get(), end="")


def _write(console: Console, outcomes: Sequence[Outcome], seconds: float) -> None:
    console.print(_table(outcomes))
    for outcome in outcomes:
        if remarks := _remarks(outcome):
            heading = Text.assemble("\n", (printable(outcome.data["name"]), "bold"), ": ", _verdict(outcome.verdict))
            console.print(heading, *(Text(printable(line)) for line in remarks), sep="\n", soft_wrap=True)
    counts = Counter(outcome.verdict for outcome in outcomes)
    totals = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    console.print(f"\n{totals} in {seconds:.1f} s")
