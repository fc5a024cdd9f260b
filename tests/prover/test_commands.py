"""`symlb prove` and `symlb best` on the command line."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from symlb.cli import main

LINES = ['{"id": "a", "claim": "x^2 >= 0"}', '{"id": "b", "claim": "δ <= 1", "given": ["δ > 0"], "note": 1}']


def run(capsys, *words):
    code = main([*words, "--json"])
    return code, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def run_file(capsys, tmp_path, content, *words):
    (tmp_path / "claims.jsonl").write_bytes(content)
    code, answers = run(capsys, "prove", "--file", str(tmp_path / "claims.jsonl"), *words)
    return code, [(answer.get("id"), answer["verdict"]) for answer in answers]


@pytest.mark.parametrize(
    ("words", "code", "verdict"),
    [
        (["-x<=1", "--given", "-1<=x"], 0, "proved"),
        (["-h*h <= 0"], 0, "proved"),
        (["x > 0", "--given=x>1"], 0, "proved"),
        (["n^2 >= n", "--integer", "n"], 0, "proved"),
        (["f(x)^2 >= 0", "--function", "f"], 0, "proved"),
        (["e > 2", "--real", "e"], 1, "refuted"),
        (["cosh(x) <= exp(x^2/2)", "--timeout", "1e-4"], 3, "unknown"),
        (["2x > 0"], 2, "error"),
        (["x > 0", "--timeout", "nan"], 2, "error"),
        (["x > 0", "--jobs", "0"], 2, "error"),
        (["--file", "no such file"], 2, "error"),
        ([], 2, "error"),
    ],
)
def test_verdicts_and_exit_codes(capsys, words, code, verdict):
    found, [answer] = run(capsys, "prove", *words)
    assert (found, answer["verdict"]) == (code, verdict)


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(LINES).encode(),
        ("\r\n\r\n".join(LINES) + "\r\n  \r\n").encode("utf-8-sig"),
        "\r\n".join(LINES).encode("utf-16"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(capsys, tmp_path, content):
    assert run_file(capsys, tmp_path, content) == (1, [("a", "proved"), ("b", "refuted")])


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_bad_line_does_not_stop_the_rest(capsys, tmp_path, jobs):
    bad = [b"{", b"[1]", b'{"id": "c"}', b'{"id": "d", "claim": "x >", "given": []}', b"\xff", b"[" * 100_000]
    content = b"\n".join([*bad, b'{"id": "e", "claim": "x > 0", "given": [1]}', LINES[0].encode()])
    errors = [(label, "error") for label in (1, 2, "c", "d", 5, 6, "e")]
    assert run_file(capsys, tmp_path, content, "--jobs", jobs) == (2, [*errors, ("a", "proved")])


def test_an_empty_file_is_an_error(capsys, tmp_path):
    assert run_file(capsys, tmp_path, b"\n") == (2, [(None, "error")])


def test_best(capsys):
    code, [answer] = run(capsys, "best", "-x^2 + x <= c", "--for", "c")
    assert (code, answer["side"], answer["exact"]) == (0, "least", "1/4")


def _session_members(session):
    members = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, owner = path.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        members += [path.parent.name] * (int(owner) == session and state != "Z")
    return members


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_an_interrupt_leaves_no_process_behind(tmp_path):
    endless = json.dumps({"claim": "n^2 != 61*m^2 + 1", "given": ["m > 0"], "integers": ["m", "n"]})
    (tmp_path / "claims.jsonl").write_text("\n".join([LINES[0], *[endless] * 50]))
    words = [sys.executable, "-m", "symlb", "prove", "--file", "claims.jsonl", "--jobs", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(words, cwd=tmp_path, start_new_session=True, **pipes) as process:
        assert json.loads(process.stdout.readline())["verdict"] == "proved"
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, b"interrupted\n")
    deadline = time.monotonic() + 30
    while _session_members(process.pid) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not _session_members(process.pid)


def test_one_json_array_gets_one_message(capsys, tmp_path):
    (tmp_path / "claims.json").write_text(json.dumps(list(map(json.loads, LINES)), indent=2), encoding="utf-8")
    code, [answer] = run(capsys, "prove", "--file", str(tmp_path / "claims.json"))
    assert code == 2
    assert "one object a line" in answer["message"]
