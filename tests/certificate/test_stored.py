"""A certificate that a release wrote verifies, and means the same, in every later one. Its files never change."""

import json
from pathlib import Path

from symlb.certificate import replaying

STORED = Path(__file__).with_name("stored")


def meaning(report):
    keys = ("name", "kind", "verdict", "fingerprint")
    return [
        ([result[key] for key in keys], result["constant"] and result["constant"]["decimal"])
        for result in report["results"]
    ]


def test_version_1_verifies(verify):
    code, report = verify((STORED / "version_1.cert").read_bytes())
    assert [result["message"] for result in report["results"]] == [""] * 5
    assert (code, meaning(report)) == (0, meaning(json.loads((STORED / "version_1.json").read_bytes())))


def test_each_word_of_version_1_is_still_a_word(taken_apart, monkeypatch):
    """A release that changes a word keeps the old one, with its domain condition, under any name."""
    draft = taken_apart((STORED / "version_1.cert").read_bytes())
    monkeypatch.setattr(replaying, "__version__", draft.header["symlb"])
    assert draft.verified()["message"] == ""


def test_a_word_may_be_renamed(draft):
    draft.only("divergence")
    before = draft.verified()
    draft.lines[draft.find("word", "KL")][1] = "relative_entropy"
    assert draft.verified() | {"seconds": 0} == before | {"seconds": 0}


def test_a_word_that_this_version_lacks_is_shown_with_its_meaning(draft):
    draft.only("divergence")
    before = draft.verified()
    draft.header["symlb"] = "9.0"
    draft.lines[draft.find("definition", "half")][:2] = "word", "log2"
    after = draft.verified()
    assert (after["verdict"], after["fingerprint"]) == ("proved", before["fingerprint"])
    assert after["statement"].endswith(", where own_log2(x) = x/2")


def test_an_enclosure_that_was_rounded_otherwise(taken_apart):
    draft = taken_apart((STORED / "version_1.cert").read_bytes())
    draft.lines[draft.find("enclose")][2] = "50"
    assert draft.verified()["verdict"] == "proved"


def test_a_strategy_is_only_a_hint(draft):
    for line in draft.lines[1:]:
        line[2:] = ["since renamed"] if line[0] == "arith" else line[2:]
    assert draft.verified()["verdict"] == "proved"
