"""From the targets of a command to lemmas."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from symlb.derivation.lemma import Lemma
from symlb.errors import InputError
from symlb.library import index
from symlb.library.files import Files
from symlb.library.folders import python_files


@dataclass(frozen=True)
class Unreadable:
    """A target, or a file in it, that gave no lemma. The message says where and why."""

    name: str
    message: str


def _from_file(files: Files, path: Path) -> list[Lemma | Unreadable]:
    try:
        return list(files.lemmas(path))
    except InputError as error:
        return [Unreadable(str(path), str(error))]


def _from_path(files: Files, target: str) -> list[Lemma | Unreadable]:
    path = Path(os.path.expanduser(target))
    if os.path.isdir(path):
        found = [item for file in python_files(path) for item in _from_file(files, file)]
    elif not os.path.exists(path):
        neighbours = sorted(os.listdir(path.parent)) if os.path.isdir(path.parent) else []
        raise InputError(f"there is no file or folder {target}.{index.suggestion(path.name, neighbours)}")
    elif path.suffix.lower() == ".py":
        found = _from_file(files, path)
    else:
        raise InputError(f"{target} is not a proof file, whose name ends in .py")
    if not found:
        raise InputError(f"{target} has no lemma: write @lemma(given=[...], claim=...) above `def name(proof):`")
    return found


def _from_target(files: Files, target: str) -> list[Lemma | Unreadable]:
    if target == "all":
        return _from_path(files, str(index.folder()))
    if "::" in target:
        path, _, name = target.rpartition("::")
        found = _from_path(files, path)
        if chosen := [item for item in found if item.name == name or isinstance(item, Unreadable)]:
            return chosen
        raise InputError(f"{path} has no lemma called {name!r}.{index.suggestion(name, [one.name for one in found])}")
    if (target and Path(target).name != target) or Path(target).suffix:
        return _from_path(files, target)
    try:
        return [index.find(target).load()]
    except InputError:
        if not os.path.exists(target):
            raise
    return _from_path(files, target)


def load(targets: Iterable[str]) -> list[Lemma | Unreadable]:
    """The lemmas of the targets, each once and in order. One unreadable target does not hide the others.

    A target is `all`, the name of a result, a Python file, a folder, or `file.py::name`.

    >>> [item.name for item in load(["pinsker", "pinsker"])]
    ['pinsker']
    """
    files = Files()
    found: list[Lemma | Unreadable] = []
    for target in targets:
        try:
            found += _from_target(files, target)
        except InputError as error:
            found.append(Unreadable(target, str(error)))
    files.keep_importable()
    return list(dict.fromkeys(found))


def lemmas(targets: Iterable[str]) -> list[Lemma]:
    """Like `load`, for a command that needs every target: it raises InputError if any is unreadable."""
    found = load(targets)
    if messages := [item.message for item in found if isinstance(item, Unreadable)]:
        raise InputError("\n".join(messages))
    return [item for item in found if isinstance(item, Lemma)]
