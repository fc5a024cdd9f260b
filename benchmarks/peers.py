"""Run provers on a file of claims, and keep each one's verdicts and times in a file of its own.

    python benchmarks/peers.py z3 coq

Each try runs in a forked process under a limit on CPU time, so other load changes little. Imports, and Coq's
loading of its libraries, are not counted. This needs Linux or macOS, and for `coq` the Interval library.
"""

import argparse
import json
import os
import resource
import signal
import statistics
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from provers import Attempt

from symlb.errors import InputError
from symlb.syntax.claims import Claim, read_claim

HERE = Path(__file__).parent
PROVERS = {"symlb": "symlb", "z3": "Z3", "sympy": "SymPy", "cvc5": "cvc5", "coq": "CoqInterval"}
_VERDICTS = ("unknown", "proved", "refuted", "undefined", "vacuous")
_MEMORY_BYTES = 6 * 2**30


def isolated(run: Callable[[], str], seconds: float) -> tuple[str, float]:
    """The verdict of a child process that is killed after so much CPU time, and the time that it used."""
    if (child := os.fork()) == 0:
        code = 0
        with suppress(BaseException):  # a prover that crashes has decided nothing
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
            signal.setitimer(signal.ITIMER_PROF, seconds)
            code = _VERDICTS.index(run())
        os._exit(code)
    _, status, usage = os.wait4(child, 0)
    return _VERDICTS[max(os.waitstatus_to_exitcode(status), 0)], usage.ru_utime + usage.ru_stime


def _by_symlb(claim: Claim, limit: float) -> str:
    from symlb.kernel import solver
    from symlb.queries.api import decide_claim

    # Its own limit is on the wall clock. That is left slack, so that CPU time limits it as it does the others.
    verdict = decide_claim(claim, 10 * limit).verdict
    solver.session().close()  # the solver's time counts only once it has been waited for
    return verdict


def _prepared(prover: str, limit: float) -> tuple[Callable[[Claim], list[Attempt]], float]:
    """A prover with its imports done, and the seconds that it needs to start even so."""
    if prover == "symlb":
        from symlb.prover.methods import ALGEBRA, METHODS

        for module in ("queries.api", *[f"prover.methods.{method.file}" for method in (*METHODS, *ALGEBRA)]):
            import_module(f"symlb.{module}")
        return lambda claim: [Attempt(1, partial(_by_symlb, claim, limit))], 0
    if prover == "coq":
        from provers import coq

        return coq.attempts, statistics.median(isolated(partial(coq.compile_script, ""), 60)[1] for _ in range(5))
    if prover == "sympy":
        from provers import computer_algebra

        for attempt in computer_algebra.attempts(read_claim("x**2 >= x", "x > 1")):
            attempt.run()  # SymPy imports much of itself on first use
        return computer_algebra.attempts, 0
    from provers import smt

    return smt.z3_attempts if prover == "z3" else smt.cvc5_attempts, 0


def read_rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def results_path(prover: str, arguments: argparse.Namespace) -> Path:
    return arguments.results / f"{arguments.claims.stem}-{arguments.limit:g}s-{prover}.jsonl"


def run_prover(prover: str, arguments: argparse.Namespace) -> None:
    attempts, start_up = _prepared(prover, arguments.limit)
    lines = []
    for row in read_rows(arguments.claims):
        verdict, spent = "unknown", 0.0
        try:
            tries = attempts(read_claim(row["claim"], row["given"], row["integers"]))
        except InputError:  # every prover gets its claims through symlb's reader
            tries = []
        for share, run in tries:
            if verdict == "unknown" and spent < arguments.limit:
                verdict, used = isolated(run, start_up + share * (arguments.limit - spent))
                spent += max(used - start_up, 0)
        verdict = verdict if spent <= arguments.limit else "unknown"
        lines.append(json.dumps({"id": row["id"], "verdict": verdict, "seconds": round(spent, 3)}) + "\n")
        print(prover, lines[-1], end="", flush=True)
    arguments.results.mkdir(parents=True, exist_ok=True)
    results_path(prover, arguments).write_text("".join(lines))


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=Path, default=HERE / "claims" / "inequalities.jsonl")
    parser.add_argument("--limit", type=float, default=5, help="CPU seconds for each claim")
    parser.add_argument("--results", type=Path, default=HERE / "results", help="the folder for the verdicts")
    return parser


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("provers", nargs="+", choices=PROVERS)
    arguments = parser.parse_args()
    for prover in arguments.provers:
        run_prover(prover, arguments)


if __name__ == "__main__":
    main()
