import json
import re
import sys

import pytest

from symlb.cli import main
from symlb.kernel import solver

forks = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the proofs run in the command's own process")

PAPER = r"""\documentclass{article}
\begin{document}
% symlb: given x > 1
% symlb: check
\[ x^2 \ge x \ge 2 \]
\end{document}
"""


def verdicts(results):
    return {name: result["verdict"] for name, result in results.items()}


def test_the_json_of_a_library_result(check):
    code, results = check("pinsker", "choice_of_delta")
    pinsker = results["pinsker"]
    assert (code, pinsker["kind"], pinsker["verdict"], pinsker["constant"]) == (0, "lemma", "proved", None)
    assert (pinsker["assumes"], pinsker["numeric"]["failures"]) == ([], 0)
    assert pinsker["uses"] and pinsker["axioms"] and pinsker["numeric"]["models"] and "KL" in pinsker["statement"]
    assert results["choice_of_delta"]["constant"]["decimal"] == "0.102062"


@pytest.mark.parametrize("jobs", ["1", "3"])
def test_one_broken_proof_hides_no_other(write, stated, check, jobs):
    write(
        "mixed.py",
        "import sys; print('while loading')",
        stated("wrong", "x >= 0"),
        stated("leaves", body="sys.exit(0)"),
        stated("raises", body="{}['key']"),
        stated("prints", body="print('while proving')"),
        stated("leans", body="proof.use(leaves)"),
    )
    code, results = check("mixed.py", "missing.py", "--jobs", jobs)
    assert code == 2
    assert list(verdicts(results).items()) == [
        ("wrong", "failed"),
        ("leaves", "error"),
        ("raises", "error"),
        ("prints", "proved"),
        ("leans", "error"),
        ("missing.py", "error"),
    ]
    assert results["leaves"]["message"].startswith("mixed.py:6  ")
    assert results["raises"]["message"].startswith("mixed.py:8  ")
    assert set(results["missing.py"]) == set(results["prints"])


def test_what_a_files_child_process_prints_does_not_spoil_the_json(write, stated, check):
    write("noisy.py", "import os; os.system('echo loading')", stated("noisy", body="os.system('echo proving')"))
    assert verdicts(check("noisy.py")[1]) == {"noisy": "proved"}


def test_a_proof_may_import_a_neighbour_as_it_runs(write, stated, check):
    write("work/late_neighbour.py", "square = x * x")
    write("work/main.py", stated("late", body="import late_neighbour; proof.have(late_neighbour.square >= 0)"))
    assert check("work/main.py")[0] == 0


@forks
def test_a_proof_that_ends_its_process(write, stated, check):
    write("dies.py", "import os", stated("dies", body="os._exit(0)"), stated("after"))
    code, results = check("dies.py", "--jobs", "1")
    assert (code, verdicts(results)) == (2, {"dies": "error", "after": "proved"})


def test_a_long_ladder_of_lemmas_from_its_top(write, stated, check):
    rungs = [stated(f"rung_{k}", f"x * x + {k} >= 0", f"proof.use(rung_{k - 1})") for k in range(1, 200)]
    write("ladder.py", stated("rung_0"), *rungs)
    assert check("ladder.py::rung_199")[0] == 0


def test_a_missing_solver_is_an_error(write, stated, check, monkeypatch):
    solver.session().close()
    monkeypatch.setattr(solver, "command", lambda: ["no-such-program"])
    write("one.py", stated("one", "x**2 + 1 >= 2 * x"))
    code, results = check("one.py")
    assert (code, verdicts(results)) == (2, {"one": "error"})
    assert "solver" in results["one"]["message"]


def test_the_table_in_a_pipe(write, stated, capfd):
    write("two.py", stated("good"), stated("wrong", "x >= 0"), r'conjecture("[red]\x1b[2J", claim=x <= x)')
    assert main(["check", "two.py"]) == 1
    out, err = capfd.readouterr()
    assert re.search(r"^good +proved +[\d.]+ s$", out, re.MULTILINE)
    assert "wrong: failed\ntwo.py:4  the claim is false\n    x ≥ 0\n" in out
    assert re.search(r"\n2 proved, 1 failed in [\d.]+ s\n$", out)
    assert r"[red]\x1b[2J" in out
    assert "\x1b" not in out + err


def test_a_paper_beside_other_targets(write, stated, check, tmp_path):
    write("one.py", stated("one"))
    (tmp_path / "paper.tex").write_text(PAPER.replace(r"x \ge 2", "x\n\\ge 2"))
    code, results = check("paper.tex", "one.py")
    assert (code, verdicts(results)) == (1, {"one": "proved", "paper.tex:5": "proved", "paper.tex:6": "refuted"})
    assert check("absent.tex", "one.py")[0] == 2


def test_a_paper_with_no_mark_passes_only_a_survey(write, stated, tmp_path, capfd):
    write("one.py", stated("one"))
    (tmp_path / "paper.tex").write_text(re.sub("%.*\n", "", PAPER))
    assert main(["check", "paper.tex"]) == main(["check", "paper.tex", "one.py"]) == 2
    assert main(["check", "paper.tex", "--survey"]) == 0
    assert "% symlb: check" in capfd.readouterr().out


@pytest.mark.parametrize("words", [[], ["all", "--jobs", "0"], ["pinsker", "--survey"], ["all", "--fast"]])
def test_bad_arguments_give_json_too(words, capfd):
    assert main(["check", "--json", *words]) == 2
    assert json.loads(capfd.readouterr().out)["verdict"] == "error"


def test_a_report_that_cannot_be_written_is_an_error_of_its_own(write, stated, check):
    write("odd.py", stated("odd"), stated("plain"), "odd.check().constant = 1")
    code, results = check("odd.py")
    assert (code, verdicts(results)) == (2, {"odd": "error", "plain": "proved"})
    assert "died" not in results["odd"]["message"]


def test_two_files_may_each_define_a_name(write, stated, check):
    for k in (1, 2):
        write(f"own_{k}.py", f'h = definition("h", [x], x + {k})', stated(f"at_{k}", f"Eq(h(0), {k})"))
    write("both.py", "import own_1, own_2", stated("mixed", "Eq(own_1.h(0), own_2.h(0))"))
    results = check("own_1.py", "own_2.py", "both.py")[1]
    assert verdicts(results) == {"at_1": "proved", "at_2": "proved", "mixed": "failed"}
    assert results["at_2"]["statement"] == "h(0) = 2, where h(x) = x + 2"
    assert results["mixed"]["statement"].count("own_h(") == 2


def test_a_definition_cannot_pass_for_a_word_of_the_library(write, stated, check):
    write("word.py", 'log = definition("log", [x], x)', stated("misleading", "Eq(log(2), 2)"))
    assert check("word.py")[1]["misleading"]["statement"] == "own_log(2) = 2, where own_log(x) = x"
