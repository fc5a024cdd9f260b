"""Z3 is found however it was installed, and no solver outlives the process that started it."""

import signal
import subprocess
import sys

import psutil
import pytest

from symlb.errors import SolverError
from symlb.processes import z3_program

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and the layout of Unix")

# The folder of packages, the program as the package records it, and the files that exist. The first is the right one.
INSTALLS = {
    "a virtual environment": ("env/lib/python3/site-packages", "../../../bin/z3", ["env/bin/z3"]),
    "pip install --target": ("project/libraries", "../../bin/z3", ["project/libraries/bin/z3", "bin/z3"]),
    "conda": ("env/lib/python3/site-packages", "z3/z3.py", ["env/bin/z3", "env/conda-meta/history"]),
}


def install(root, monkeypatch, packages, recorded, files):
    contents = {f"{packages}/z3_solver-5.0.dist-info/METADATA": "Name: z3-solver"}
    contents |= {f"{packages}/z3_solver-5.0.dist-info/RECORD": f"{recorded},,"} | dict.fromkeys(files, "")
    for name, text in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    monkeypatch.setattr(sys, "path", [str(root / packages)])


@pytest.mark.parametrize("kind", INSTALLS)
def test_the_program_is_found(tmp_path, monkeypatch, kind):
    install(tmp_path, monkeypatch, *INSTALLS[kind])
    assert z3_program().samefile(tmp_path / INSTALLS[kind][2][0])


def test_a_package_without_the_program_is_an_error(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "env/lib/python3/site-packages", "z3/z3.py", ["env/bin/z3"])
    with pytest.raises(SolverError, match="missing"):
        z3_program()


def test_a_missing_package_is_an_error(monkeypatch):
    monkeypatch.setattr(sys, "path", [])
    with pytest.raises(SolverError, match="missing"):
        z3_program()


# The stand-in is busy and never reads, like a solver on a hard query. A forked child must not keep it alive.
PARENT = """
import os, sys, time
from symlb.kernel.solver import Session
session = Session([sys.executable, "-S", "-c", "import time; time.sleep(600)"])
if not (child := os.fork()):
    time.sleep(600)
print(child, session._process.pid, flush=True)
session.ask("(check-sat)", 600)
"""


@pytest.mark.parametrize("sign", [signal.SIGTERM, signal.SIGKILL])
def test_a_busy_solver_ends_with_its_parent(sign, ends):
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        child, solver = (psutil.Process(int(word)) for word in parent.stdout.readline().split())
        parent.send_signal(sign)
    try:
        assert ends(solver)
    finally:
        child.kill()
