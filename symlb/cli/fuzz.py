"""`symlb fuzz`: only the numeric check, harder. It proves nothing, and works on statements with no proof."""

import argparse
import json
import random
import sys
from contextlib import redirect_stdout
from tempfile import TemporaryDirectory
from typing import Any

from symlb.errors import explanation
from symlb.verdicts import Verdict, exit_code

EXAMPLES = 300


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of at least 1, not {text!r}")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("targets", nargs="+", metavar="TARGET", help="all, a result's name, a .py file or a folder")
    parser.add_argument(
        "--examples",
        type=_positive,
        default=EXAMPLES,
        metavar="N",
        help="models to try for each result (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, metavar="S", help="replay an earlier run (default: a new seed)")
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def _failed_to_tune(result: object) -> Any:
    """The verdict and message of a hard instance that gave no bound, and so has no statement to fuzz."""
    with redirect_stdout(sys.stderr):
        return getattr(getattr(result, "outcome", None), "failure", None)


def _fuzz_all(arguments: argparse.Namespace, seed: int) -> tuple[list[dict[str, Any]], list[Verdict]]:
    """The results, and the verdicts of those that did not pass. Text is printed as each result comes."""
    from symlb.derivation.fuzzing import fuzz_lemma
    from symlb.library.targets import Unreadable, load
    from symlb.syntax.names import printable

    items = load(arguments.targets)
    width = max(len(item.name) for item in items)
    results, faults = [], []
    for item in items:
        try:
            failure = (Verdict.ERROR, item.message) if isinstance(item, Unreadable) else _failed_to_tune(item)
            if not isinstance(item, Unreadable) and not failure:
                # The steps come from running the proof, whose prints must not get into the JSON.
                with redirect_stdout(sys.stderr):
                    fuzzed = fuzz_lemma(item, arguments.examples, seed)
                result, summary = fuzzed.to_json(arguments.targets), fuzzed.summary
                faults += [] if fuzzed.numeric.passed else [fuzzed.verdict]
        except Exception as error:
            failure = Verdict.ERROR, explanation(error)
        if failure:
            result, summary = {"name": item.name, "verdict": failure[0].value, "message": failure[1]}, ""
            faults.append(failure[0])
        results.append(result)
        if not arguments.json:
            lines = [f"{item.name:{width}}  {result['verdict']:9}  {summary}".rstrip(), *result["message"].splitlines()]
            print("\n    ".join(map(printable, lines)), flush=True)
    return results, faults


def run(arguments: argparse.Namespace) -> int:
    from hypothesis.configuration import set_hypothesis_home_dir

    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    with TemporaryDirectory(prefix="symlb-") as scratch:
        # Otherwise Hypothesis leaves a cache in the user's folder.
        set_hypothesis_home_dir(scratch)
        try:
            results, faults = _fuzz_all(arguments, seed)
        finally:
            set_hypothesis_home_dir(None)
    if arguments.json:
        print(json.dumps({"seed": seed, "results": results}))
    else:
        print(f"{len(results) - len(faults)} of {len(results)} passed with seed {seed}. Passing is not a proof.")
    return exit_code(faults) if faults else 0
