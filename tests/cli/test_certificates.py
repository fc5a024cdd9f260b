"""`check --certificate`, `cite --certificate` and `verify`, as an author and a referee use them."""

import json
import subprocess
import sys

import pytest

from symlb.cli import main

SYMLB = [sys.executable, "-m", "symlb"]
OWN = """
h = definition("h", [x], x**2 + 1)
@lemma(claim=h(x) >= 2 * x)
def below(proof): proof.have(proof.claim, by=h)
@bound(given=[x >= 1], claim=h(x) / 3 >= 2 * x / 3, constant=Fraction(2, 3), rate=x)
def above(proof): proof.use(below)
"""


@pytest.fixture
def verify(capfd):
    def verify(*words):
        code = main(["verify", *words, "--json"])
        return code, {result["name"]: result for result in json.loads(capfd.readouterr().out)["results"]}

    return verify


def test_verify_answers_as_check_does(write, stated, check, verify, capfd, start_method):
    proof_file = write("own.py", OWN, stated("wrong", "x >= 0"))
    code, checked = check("own.py", "--certificate", "own.cert")
    assert main(["cite", "own.py::above", "--format", "json"]) == 0
    (cited,) = json.loads(capfd.readouterr().out)["results"]
    proof_file.unlink()
    assert (code, checked.pop("wrong")["verdict"]) == (1, "failed")
    code, verified = verify("own.cert", "--recheck")
    assert code == 0 and verified["above"].pop("recheck")["confirmed"] and verified["below"].pop("recheck")
    varying = {"seconds": 0, "numeric": 0}
    assert [one | varying for one in verified.values()] == [one | varying for one in checked.values()]
    assert verified["above"]["fingerprint"] == cited["fingerprint"]

    assert main(["verify", "own.cert"]) == 0
    shown = f"above: proved\n    x ≥ 1 ⇒ h(x)/3 ≥ 2·x/3, where h(x) = x² + 1\n    fingerprint {cited['fingerprint']}\n"
    assert shown in capfd.readouterr().out


def test_verify_loads_nothing_that_searches(write, check):
    write("own.py", OWN)
    check("own.py", "--certificate", "own.cert")
    run = subprocess.run([sys.executable, "-X", "importtime", *SYMLB[1:], "verify", "own.cert"], capture_output=True)
    assert run.returncode == 0 and b"symlb.kernel.arith" in run.stderr
    assert not [name for name in (b"symlb.tactics", b"symlb.prover", b"symlb.proofs", b"sympy") if name in run.stderr]


def test_verify_knows_every_word_of_the_language():
    """A word that is defined only once some other module is loaded would seem forged."""
    script = """import importlib, pkgutil, symlb.language
from symlb.kernel.theorems import DEFINITIONS
before = set(DEFINITIONS)
for module in pkgutil.iter_modules(symlb.language.__path__):
    importlib.import_module(f"symlb.language.{module.name}")
print(set(DEFINITIONS) - before)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("targets", [["own.py"], pytest.param(["proofs/divergences"], marks=pytest.mark.slow)])
def test_the_same_bytes_on_every_run(write, tmp_path, request, targets):
    write("own.py", OWN)
    targets = [name if name == "own.py" else str(request.config.rootpath / name) for name in targets]
    written = set()
    for options in (["--jobs", "2"], [], ["--jobs", "1", "--no-cache"]):
        subprocess.run([*SYMLB, "check", *targets, "--certificate", "a.cert", *options], check=True)
        written.add((tmp_path / "a.cert").read_bytes())
    assert len(written) == 1


FORGED = """
from symlb.kernel import theorems
@lemma(claim=Ne(x, 10**9 * pi))
def forged(proof): return theorems._accept(theorems.Ground(SOURCE, proof.claim), *MORE)
"""


@pytest.mark.parametrize("door", ['"axiom", []', '"arith", ["cells"]', '"assume", []'])
def test_a_theorem_forged_in_a_proof_file_does_not_survive(write, check, verify, door):
    write("forged.py", f"SOURCE, MORE = {door}", FORGED)
    assert check("forged.py", "--certificate", "forged.cert")[0] == 0
    code, results = verify("forged.cert")
    assert (code, results["forged"]["verdict"]) == (1, "failed")


@pytest.mark.parametrize("name", ["notes.txt", "own.py", "new.tex", "absent/own.cert", "."])
def test_only_a_certificate_is_overwritten(write, tmp_path, capfd, name):
    write("own.py", OWN)
    (tmp_path / "notes.txt").write_text("mine")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert main(["check", "own.py", "--certificate", name]) == main(["cite", "own.py", "--certificate", name]) == 2
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    assert not capfd.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full")
def test_a_full_disk_loses_no_verdict(write, check):
    write("own.py", OWN)
    code, results = check("own.py", "--certificate", "/dev/full")
    assert (code, [result["verdict"] for result in results.values()]) == (2, ["proved", "proved", "error"])


def test_cite_writes_a_certificate_and_notices_a_stale_one(write, verify, tmp_path, capfd):
    write("own.py", OWN)
    command = ["cite", "own.py", "--output", "results.tex", "--certificate", "own.cert"]
    assert main(command) == main([*command, "--check"]) == 0
    capfd.readouterr()
    assert verify("own.cert")[0] == 0
    write("own.py", OWN.replace("x >= 1", "x >= 2"))
    earlier = (tmp_path / "own.cert").read_bytes()
    assert (main(command[:4]), main([*command, "--check"])) == (0, 1)
    assert "own.cert is stale:\n    above is missing from it, or has another" in capfd.readouterr().out
    assert (tmp_path / "own.cert").read_bytes() == earlier


def test_premises_that_only_a_larger_model_meets(write, check, verify):
    claim = "ForAll(x, indices(k), x < m)"
    given = "natural(k), natural(m), Eq(m, k + 2)"
    write("far.py", 'k, m = reals("k m")', f"@lemma(given=[{given}], claim={claim})", "def far(_): ...")
    assert check("far.py", "--certificate", "far.cert")[0] == verify("far.cert")[0] == 0
