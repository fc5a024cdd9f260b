"""symlb beside other provers. This rewrites a table in docs/comparison.md.

    python benchmarks/compare.py --outside FILE...
    python benchmarks/compare.py

The first runs symlb, Z3 and cvc5 on other people's claims, which are not part of the project. The second adds SymPy
and CoqInterval, on the project's own claims, and also draws docs/comparison.svg. It takes about 40 minutes of CPU,
nearly all of it the others' time-outs. With --reuse only symlb is run, and those provers that have no results yet.
"""

import argparse
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from matplotlib import pyplot, rcParams
from peers import HERE, PROVERS, parser_for, read_rows, results_path, run_prover

_PACKAGES = {"symlb": "symlb", "z3": "z3-solver", "sympy": "sympy", "cvc5": "cvc5"}
_ON_OUTSIDE_CLAIMS = ["symlb", "z3", "cvc5"]
_LABELS = {True: "proved", False: "refuted"}


class Score(NamedTuple):
    name: str
    times: dict[str, float]  # of the claims that were decided correctly
    wrong: int  # by the labels


def score(prover: str, arguments: argparse.Namespace) -> Score:
    if prover == "symlb" or not (arguments.reuse and results_path(prover, arguments).exists()):
        run_prover(prover, arguments)
    truths = {row["id"]: _LABELS.get(row["truth"], row["truth"]) for row in read_rows(arguments.claims)}
    decided = [row for row in read_rows(results_path(prover, arguments)) if row["verdict"] != "unknown"]
    times = {row["id"]: row["seconds"] for row in decided if row["verdict"] == truths[row["id"]]}
    for row in [row for row in decided if row["id"] not in times]:
        print(f"{prover} finds {row['id']} {row['verdict']}, against its label")
    release = " " + ".".join(version(_PACKAGES[prover]).split(".")[:2]) if prover in _PACKAGES else ""
    return Score(PROVERS[prover] + release, times, len(decided) - len(times))


def together(scores: list[Score]) -> Score:
    """The fastest of them on each claim."""
    claims = {claim for one in scores for claim in one.times}
    times = {claim: min(one.times[claim] for one in scores if claim in one.times) for claim in claims}
    return Score("The others together", times, sum(one.wrong for one in scores))


def _penalised(times: dict[str, float], count: int, limit: float) -> str:
    return f"{(sum(times.values()) + 2 * limit * (count - len(times))) / count:.2f}"


def table(scores: list[Score], count: int, limit: float) -> list[str]:
    lines = [f"| Prover | Decided of {count} | Wrong | PAR-2 (s) |", "|---|--:|--:|--:|"]
    return lines + [
        f"| {name} | {len(times)} | {wrong} | {_penalised(times, count, limit)} |" for name, times, wrong in scores
    ]


def outside_table(arguments: argparse.Namespace) -> list[str]:
    lines = ["| Claims | Prover | Decided | Against the label | PAR-2 (s) |", "|---|---|--:|--:|--:|"]
    for path in arguments.outside:
        own, count = argparse.Namespace(**{**vars(arguments), "claims": path}), len(read_rows(path))
        for prover in arguments.provers or _ON_OUTSIDE_CLAIMS:
            name, times, wrong = score(prover, own)
            decided = f"{len(times)} of {count} ({len(times) / count:.0%})"
            lines.append(f"| `{path.stem}` | {name} | {decided} | {wrong} | {_penalised(times, count, own.limit)} |")
    return lines


def write(page: Path, name: str, lines: list[str]) -> None:
    """Put a table between its two marks."""
    start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
    print(text := "\n".join(lines))
    old = page.read_text(encoding="utf-8") if page.exists() else ""
    before, after = old.partition(start)[0], old.partition(end)[2] or "\n"
    page.write_text(f"{before}{start}\n{text}\n{end}{after}", encoding="utf-8")


def plot(scores: list[Score], count: int, limit: float, path: Path) -> None:
    rcParams.update({"svg.hashsalt": "symlb", "svg.fonttype": "none"})
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for name, times, _ in scores:
        seconds = sorted(times.values())
        axes.step([0, *seconds, limit], [*range(len(seconds) + 1), len(seconds)], where="post", label=name)
    axes.set(xscale="log", xlim=(0.003, limit), ylim=(0, count + 3))
    axes.set(xlabel="CPU seconds allowed for each claim", ylabel=f"Claims decided, of {count}")
    axes.legend(loc="upper left")
    axes.grid(alpha=0.3)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--provers", nargs="+", choices=PROVERS)
    parser.add_argument("--outside", nargs="+", type=Path, metavar="FILE", help="files of other people's claims")
    parser.add_argument("--reuse", action="store_true", help="keep the results that the other provers have")
    parser.add_argument("--page", type=Path, default=HERE.parent / "docs" / "comparison.md")
    arguments = parser.parse_args()
    if arguments.outside:
        write(arguments.page, "outside claims", outside_table(arguments))
        return
    provers = arguments.provers or list(PROVERS)
    scores = [score(prover, arguments) for prover in provers]
    others = [one for prover, one in zip(provers, scores, strict=True) if prover != "symlb"]
    scores += [together(others)] if len(others) > 1 else []
    count = len(read_rows(arguments.claims))
    write(arguments.page, "table", table(scores, count, arguments.limit))
    plot(scores, count, arguments.limit, arguments.page.with_suffix(".svg"))


if __name__ == "__main__":
    main()
