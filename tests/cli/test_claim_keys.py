import json

import pytest

from symlb.cli import main


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ('"givens": ["n > 1"]', "proved"),
        ('"Given": "n > 1"', "proved"),
        ('"integer": ["n"]', "proved"),
        ('"given": ["n > 1"], "given": ["n > 0"]', "proved"),
        ('"integer": true, "function": "n", "source": ["n > 1"]', "refuted"),
        ('"claim": "1 < 2"', "error"),
    ],
)
def test_no_part_of_a_line_is_lost(tmp_path, capsys, keys, verdict):
    (path := tmp_path / "claims.jsonl").write_text(f'{{"claim": "n^2 >= n", {keys}}}')
    main(["prove", "--file", str(path), "--json"])
    assert json.loads(capsys.readouterr().out)["verdict"] == verdict
