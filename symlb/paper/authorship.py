"""Telling a file that `cite` wrote, and that nobody has added to, from one that holds a person's work."""

import json
import re
from hashlib import sha256

_BLANK = "0" * 16
NOTICE = f"symlb cite replaces this file only while it has the checksum {_BLANK}"
_CHECKSUM = re.compile(r"(?<=only while it has the checksum )[0-9a-f]{16}")


def signed(text: str) -> str:
    """The text, with the checksum in its `NOTICE` filled in. Spacing and line endings do not count."""
    digest = sha256(" ".join(_CHECKSUM.sub(_BLANK, text).split()).encode()).hexdigest()
    return _CHECKSUM.sub(digest[: len(_BLANK)], text)


# Version 0.1.0 wrote no checksum, so its files are known by their whole layout.
_MACRO_BODY = r"(?>(?s:.*?)\}%\n)"
_LATEX = (
    r"% Written by `symlb cite`, version 0\.1\.0\..*\n(?:.*\n){28}"
    rf"(?:%\n% Result symlb:.*\n(?:\\expandafter\\def\\csname symlb@.*\\endcsname\{{%\n{_MACRO_BODY})++)++"
    rf"%\n\\def\\symlbnotation{_MACRO_BODY}"
)
_BIBTEX_FIELDS = ("key", "title", "howpublished", "note", "version", "fingerprint")
_BIBTEX = r"(?:@misc\{symlb:.*,\n" + "".join(rf"  {name} = \{{.*\}},\n" for name in _BIBTEX_FIELDS) + r"\}\n+)++"
_SEAL = r"Checked by symlb 0\.1\.0"
_NOTATION = (
    r"Alphabets are finite lists|The definition of |For a list A, Aⁿ|The cube \{|law\(k, w\)|answers\(alg"
    r"|(?:latest_iterate|iterates)\(Π|over_rounds\(h"
)
_MARKDOWN = (
    rf"(?:### .* \((?:proved|conditional)\)\n(?:(?!#|{_SEAL}).*\n)*+{_SEAL}.* Key `symlb:.*`\.\n+)++"
    rf"### Notation\n+(?:(?:{_NOTATION}).*\n+(?:\$\$\n(?>(?s:.*?)\n\$\$\n+))?)++"
)
_JSON_FIELDS = "name key kind verdict version fingerprint description statement conditions claim latex assumes constant"


def _is_first_json(text: str) -> bool:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return False
    match found:
        case {"version": "0.1.0", "results": [_, *_] as results, **others} if not others:
            return all(isinstance(one, dict) and list(one) == _JSON_FIELDS.split() for one in results)
    return False


def is_generated(text: str) -> bool:
    """Did `cite` write all of this text?"""
    if _CHECKSUM.search(text):
        return signed(text) == text
    lines = text.strip() + "\n"
    return any(re.fullmatch(layout, lines) for layout in (_LATEX, _BIBTEX, _MARKDOWN)) or _is_first_json(text)
