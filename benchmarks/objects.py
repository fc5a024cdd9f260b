"""Score a file of claims about sums, laws and the like by kind, and time the first claim in a process of its own."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from measuring import measure

HERE = Path(__file__).parent
PROVE = [sys.executable, "-m", "symlb", "prove"]
DRAWS = r"$\mathrm{TV}(P^{\otimes n},Q^{\otimes n})^2 \le \frac n2 \mathrm{KL}(P\|Q)$"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=Path, default=HERE / "claims" / "objects.jsonl")
    parser.add_argument("--limit", default="5", help="seconds for each claim")
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in arguments.claims.read_text(encoding="utf-8").splitlines()]
    command = [*PROVE, "--json", "--timeout", arguments.limit, "--file", str(arguments.claims)]
    answers = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    tally: Counter[tuple[str, str]] = Counter()
    for row, answer in zip(rows, answers, strict=True):
        verdict, right = json.loads(answer)["verdict"], "proved" if row["truth"] else "refuted"
        outcome = "decided" if verdict == right else "open" if verdict in ("unknown", "error") else "wrong"
        tally.update([(row["kind"], outcome), ("all", outcome)])
    print("| Kind | Decided | Open | Wrong |\n|---|--:|--:|--:|")
    for kind in (*dict.fromkeys(row["kind"] for row in rows), "all"):
        print(f"| {kind} | {tally[kind, 'decided']} | {tally[kind, 'open']} | {tally[kind, 'wrong']} |")
    cost = measure([*PROVE, DRAWS, "--law", "P", "--law", "Q"], HERE, 0)
    print(f"\nPinsker's inequality for n draws, whole process: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
