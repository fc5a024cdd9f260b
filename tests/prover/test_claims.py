"""Claims with known answers. The quick suite takes a few of each kind, and the slow one all."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from symlb.errors import InputError
from symlb.queries.api import best, prove

CLAIMS = Path(__file__).parents[2] / "benchmarks" / "claims"
# Far more than any of these needs, so that a busy machine changes no verdict.
AMPLE = 120
# No method decides these yet. They must still get no wrong verdict.
OPEN = {
    "kl-toussaint",
    "entropy-fannes",
    "clarkson",
    "box-product",
    "kl-gilardoni",
    "pell-61",
}


def rows(name):
    return [json.loads(line) for line in (CLAIMS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def cases(name, quick_every):
    return [
        pytest.param(row, id=f"{name}-{row['id']}", marks=[pytest.mark.slow] if index % quick_every else [])
        for index, row in enumerate(rows(name))
    ]


def verdict(row):
    try:
        return prove(row["claim"], row["given"], row["integers"], timeout=1 if row["id"] in OPEN else AMPLE).verdict
    except InputError:
        return "error"


@pytest.mark.parametrize("row", cases("traps", 1) + cases("mistakes", 1) + cases("latex", 1))
def test_the_verdict_is_one_that_is_allowed(row):
    assert verdict(row) in row["allowed"]


@pytest.mark.parametrize("row", cases("inequalities", 5) + cases("field", 16))
def test_an_inequality_is_decided(row):
    assert verdict(row) in ["proved" if row["truth"] else "refuted", *["unknown"] * (row["id"] in OPEN)]


@pytest.mark.parametrize("row", cases("best", 1))
def test_the_best_value_is_bracketed(row):
    found = best(row["claim"], row["parameter"], row["given"], timeout=AMPLE)
    assert (found.verdict, found.side) == ("proved", row["side"])
    lower, upper = (found.refuted, found.proved) if found.side == "least" else (found.proved, found.refuted)
    assert Fraction(lower) < Fraction(row["value"]) < Fraction(upper) < Fraction(lower) * (1 + Fraction(1, 10**6))
