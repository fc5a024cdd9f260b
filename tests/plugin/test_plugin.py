import os
import subprocess
import sys

import pytest

from symlb.library.targets import lemmas


def run_pytest(*words):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-p", "no:hypothesispytest", "-v", *words]
    environment = {**os.environ, "PYTHONUTF8": "1"}
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, env=environment)


def test_each_result_is_a_test_with_the_message_of_check(statements):
    (statements / "test_other.py").write_text("def test_other(): assert 1 + 1 == 2")
    result = run_pytest("--symlb", "claims.py", "--symlb", "missing.py", "-k", "good or false_step or missing or other")
    assert result.returncode == 1
    assert "claims.py::good PASSED" in result.stdout
    assert "2 failed, 2 passed, 6 deselected" in result.stdout
    assert lemmas(["claims.py::false_step"])[0].check().message in result.stdout
    assert "there is no file or folder missing.py" in result.stdout
    assert "Traceback" not in result.stdout


def test_the_deep_profile_runs_on_several_workers(statements):
    result = run_pytest("--symlb=claims.py", "--symlb-examples=30", "-n2", "-k", "good or false_step")
    assert "1 failed, 1 passed" in result.stdout
    assert "FAILED claims.py::false_step" in result.stdout


@pytest.mark.slow
def test_a_conjecture_fails_only_if_it_falls_or_has_no_models(statements):
    result = run_pytest("--symlb=claims.py", "--symlb-examples=30", "-k", "standing or symmetric or empty")
    assert "2 failed, 5 deselected, 1 xfailed" in result.stdout
    assert "claims.py::standing XFAIL" in result.stdout


def test_it_loads_nothing_unless_it_is_asked_for(tmp_path):
    test = tmp_path / "test_modules.py"
    test.write_text(
        "import sys\n"
        "def test_modules():\n"
        "    assert sorted(name for name in sys.modules if name.startswith('symlb.')) == ['symlb.pytest_plugin']\n"
    )
    assert run_pytest(str(test)).returncode == 0


def test_a_target_outside_the_project_keeps_its_configuration(statements, monkeypatch):
    (project := statements / "project").mkdir()
    (project / "pytest.ini").write_text("[pytest]\npython_files = check_*.py\naddopts = -k 'good or own'")
    (project / "check_own.py").write_text("def test_own(): assert 1 + 1 == 2")
    monkeypatch.chdir(project)
    assert "2 passed, 7 deselected" in run_pytest("--symlb", "../claims.py").stdout


def test_a_second_run_takes_the_proof_from_the_cache(statements):
    runs = [run_pytest("--symlb=claims.py::good", "-s", *more) for more in ([], [], ["--symlb-no-cache"])]
    assert [(run.returncode, "a proof may print" in run.stdout) for run in runs] == [(0, True), (0, False), (0, True)]
