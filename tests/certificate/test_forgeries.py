"""Certificates that are well formed, and claim more than they show."""

import random
from collections import Counter

import pytest

from symlb.certificate import packing, replaying
from symlb.certificate.replaying import Replay
from symlb.certificate.results import stated_in
from symlb.cli import main
from symlb.kernel import theorems
from symlb.numeric.check import numeric_check


def outcome(draft):
    report = draft.verified()
    return report["verdict"], report["message"]


def falsehood(draft):
    return draft.add("primitive", "false", draft.find("sort", "Bool"))


@pytest.mark.parametrize("step", [["axiom"], ["arith", "cells"], ["assume"], ["enclose", "40"]])
def test_no_step_gives_falsehood(draft, step):
    false = falsehood(draft)
    draft.only("squares_grow").update(claim=false, theorem=draft.add(step[0], false, *step[1:]))
    assert draft.verified()["verdict"] == "failed"


def test_a_proof_of_another_statement(draft):
    other = draft.results["endless_given"]["theorem"]
    draft.only("squares_grow")["theorem"] = other
    assert outcome(draft) == ("failed", "the proof is not of this statement")


def test_a_given_cannot_be_left_out(draft):
    draft.only("with_constant")["given"].pop()
    assert draft.verified()["verdict"] == "failed"


@pytest.mark.parametrize("name", ["divergence", "with_constant"])
def test_each_fact_is_needed(fresh, taken_apart, name):
    for position in range(len(taken_apart(fresh).results[name]["facts"])):
        draft = taken_apart(fresh)
        del draft.only(name)["facts"][position]
        verdict, message = outcome(draft)
        assert verdict == "failed" and message.startswith("nothing shows")


def test_a_fact_may_assume_only_the_givens(draft):
    result = draft.only("with_constant")
    replay = Replay(packing.unpacked(draft.packed()))
    formula = replay.get(result["facts"][0], theorems.Theorem).conclusion
    terms = (k for k, line in enumerate(draft.lines) if k and line[0] == "apply")
    result["facts"][0] = draft.add("assume", next(k for k in terms if replay.get(k, object) is formula))
    assert draft.verified()["verdict"] == "failed"


@pytest.mark.parametrize("change", [{"decimal": "0.34"}, {"side": "upper"}])
def test_a_better_constant(draft, change):
    draft.only("with_constant")["constant"].update(change)
    assert draft.verified()["verdict"] == "failed"


def test_a_model_must_meet_the_hypotheses(draft):
    zero = draft.add("number", "0", "1")
    for model in draft.only("with_constant")["models"]:
        model["numbers"] = [[name, zero] for name, _ in model["numbers"]]
    verdict, message = outcome(draft)
    assert verdict == "unknown" and "may say nothing" in message


def test_samples_do_not_meet_an_endless_hypothesis(draft):
    draft.only("endless_given")["models"][0]["theorem"] = None
    assert draft.verified()["verdict"] == "unknown"


def test_contradictory_hypotheses(draft):
    false = falsehood(draft)
    theorem = draft.add("discharge", draft.add("assume", false), false)
    draft.only("squares_grow").update(given=[false], claim=false, theorem=theorem)
    assert draft.verified()["verdict"] == "unknown"


def test_a_word_cannot_be_given_another_meaning(draft):
    draft.only("divergence")
    draft.lines[draft.find("definition", "half")][:2] = "word", "risk"
    verdict, message = outcome(draft)
    assert verdict == "error" and "gives the library's word 'risk' another meaning" in message


@pytest.mark.parametrize("name", ["KL", "log", "Φ", "Bernoulli"])
def test_a_definition_of_its_own_is_told_apart_and_shown(draft, name):
    draft.only("divergence")
    draft.lines[draft.find("definition", "half")][1] = name
    assert draft.verified()["statement"].endswith(f"own_{name}(KL(P ‖ Q)) ≤ M/2, where own_{name}(x) = x/2")


@pytest.mark.parametrize(
    ("name", "shown"), [("\u041aL", r'"\u{41a}L"'), ("KL\ufe00", r'"KL\u{fe00}"'), ("\u211d", r'"\u{211d}"')]
)
def test_a_name_that_could_pass_for_another_is_spelt_out(draft, name, shown):
    draft.only("divergence")
    draft.lines[draft.find("definition", "half")][1] = draft.lines[draft.find("variable", "M")][1] = name
    statement = draft.verified()["statement"]
    assert statement.endswith(f"{shown}(KL(P ‖ Q)) ≤ {shown}/2, where {shown}(x) = x/2")


def test_a_label_cannot_hold_a_verdict(draft, tmp_path, capfd):
    draft.only("squares_grow").update(name="big: proved\n    0 > 1\x1b[8m", claim=falsehood(draft))
    (tmp_path / "label.cert").write_bytes(draft.packed())
    assert main(["verify", str(tmp_path / "label.cert"), "--jobs", "1"]) == 1
    shown = capfd.readouterr().out
    assert not any(text in shown for text in (": proved", "0 > 1", "\x1b"))


def test_a_word_is_not_a_primitive(draft):
    draft.only("divergence")
    line = draft.lines[draft.find("defined", draft.find("word", "KL"))]
    line[:2] = "primitive", "KL"
    assert draft.verified()["verdict"] == "error"


def mutate(draft, source):
    """Change a number, a relation, a rule or a reference."""
    kinds = {"number": 6, "primitive": 6, "variable": 2}
    numbers = range(1, len(draft.lines))
    (number,) = source.choices(numbers, [kinds.get(draft.lines[k][0], 0.15) for k in numbers])
    line = draft.lines[number]
    if line[0] == "number":
        line[source.choice([1, 2])] = source.choice("12359")
    elif line[0] in kinds:
        alike = [other[1] for other in draft.lines[1:] if other[0] == line[0] and other[2] == line[2]]
        line[1] = source.choice(alike)
    elif source.random() < 0.2:
        line[0] = source.choice(draft.lines[1:])[0]
    elif places := [place for place, part in enumerate(line) if type(part) is int]:
        place = source.choice(places)
        line[place] = source.choice([k for k in range(1, number) if draft.lines[k][0] == draft.lines[line[place]][0]])


def mutants(data, taken_apart, count):
    """For each mutant its verdict, or `unsound` if it verifies a statement that the numeric check refutes."""
    source = random.Random(0)
    for _ in range(count):
        mutate(draft := taken_apart(data), source)
        if (verdict := draft.verified()["verdict"]) == "proved":
            file = packing.unpacked(draft.packed())
            given, claim = stated_in(Replay(file), file.at(file.results[0]))
            verdict = "unsound" if numeric_check(given, claim).failures else verdict
        yield verdict


SMALL = """from symlb import *
x, y = reals("x y")
@lemma(given=[x >= 2, y > 3], claim=x * y + 1 / y >= 5)
def small(proof): ...
"""


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "small.py").write_text(SMALL)
    assert main(["check", str(folder / "small.py"), "--certificate", str(folder / "small.cert")]) == 0
    return (folder / "small.cert").read_bytes()


@pytest.mark.parametrize("count", [150, pytest.param(3000, marks=pytest.mark.slow)])
def test_no_mutant_verifies_what_the_numeric_check_refutes(small, taken_apart, count):
    verdicts = Counter(mutants(small, taken_apart, count))
    assert verdicts["proved"] and verdicts["failed"] and not verdicts["unsound"]


def test_a_replay_that_believed_the_solvers_lines_would_be_caught(small, taken_apart, monkeypatch):
    monkeypatch.setattr(replaying, "arith", lambda formula, *_: theorems._accept(theorems.Ground("arith", formula)))
    assert "unsound" in mutants(small, taken_apart, 150)
