"""`symlb cite`: LaTeX, BibTeX, Markdown or JSON for checked results."""

import argparse
import os
import shutil
import sys
from contextlib import redirect_stdout
from pathlib import Path

from symlb.errors import InputError
from symlb.syntax.names import printable
from symlb.verdicts import exit_code

_BY_SUFFIX = {".tex": "latex", ".bib": "bibtex", ".md": "markdown", ".json": "json"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("targets", nargs="+", metavar="TARGET", help="all, a result's name, a .py file or a folder")
    parser.add_argument(
        "--format", choices=list(_BY_SUFFIX.values()), help="by default as FILE's ending says, or latex"
    )
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="write here instead of to standard output")
    parser.add_argument("--check", action="store_true", help="write nothing, and exit 1 if FILE is stale")


def run(arguments: argparse.Namespace) -> int:
    from symlb.library.targets import lemmas
    from symlb.paper.authorship import is_generated
    from symlb.paper.citations import Citations, NotCitable

    output: Path | None = arguments.output
    if arguments.check and output is None:
        raise InputError("--check compares a file with what would be written: name it with --output FILE")
    format = arguments.format or _BY_SUFFIX.get(output.suffix.lower() if output else "", "latex")
    try:
        with redirect_stdout(sys.stderr):  # what a proof file prints is no part of a citation
            citations = Citations(lemmas(arguments.targets), format)
    except NotCitable as refusal:
        print(refusal, file=sys.stderr)
        return exit_code(refusal.verdicts)
    if output is None:
        print(citations.text, end="")
        return 0
    name = printable(str(output))
    try:
        earlier = output.read_text(encoding="utf-8-sig", errors="replace") if output.is_file() else None
        if arguments.check:
            return _report(name, citations.changes(earlier or ""), exists=earlier is not None)
        if output.suffix == ".py" or (earlier and earlier.strip() and not is_generated(earlier)):
            raise InputError(
                f"{name} is not a file that symlb wrote, or has been edited since, so it is not overwritten: "
                "name a new file, or delete this one first"
            )
        if earlier != citations.text:
            _replace(output, citations.text)
    except OSError as error:
        raise InputError(f"cannot {'read' if arguments.check else 'write'} {name}: {error.strerror}") from None
    return 0


def _report(name: str, changes: list[str], exists: bool) -> int:
    if not changes:
        print(f"{name} is up to date")
        return 0
    print(f"{name} is stale:" if exists else f"{name} does not exist:", *changes, sep="\n    ")
    print("run the same command without --check to write it")
    return 1


def _replace(path: Path, text: str) -> None:
    """Write beside the file and then rename, so that a failure leaves the old file whole."""
    if path.exists() and not path.is_file():
        path.write_text(text, encoding="utf-8")  # a pipe or a device, which must not be renamed over
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
