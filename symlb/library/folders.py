"""Which files under a folder are the user's own."""

import os
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

_SCRIPTS = ("setup.py", "conftest.py", "__main__.py")
_OF_OTHERS = ("node_modules", "site-packages", "__pypackages__")
# These mark a virtual environment, a conda environment, a package that conda has unpacked, and a tool's cache.
_MARKS = ("pyvenv.cfg", "conda-meta", "info/index.json", "CACHEDIR.TAG")
_PARTS_OF_AN_ENVIRONMENT = ("bin", "etc", "include", "lib", "lib64", "share", "DLLs", "Lib", "Library", "Scripts")


def _is_environment(folder: Path) -> bool:
    return any(os.path.exists(folder / mark) for mark in _MARKS)


def _installed(folder: Path, children: list[str]) -> set[str]:
    """The names of what an installer has put in the folder, as `pip install --target` or `python -m venv .` does."""
    names = set(_PARTS_OF_AN_ENVIRONMENT) if _is_environment(folder) else set()
    for record in (child for child in children if child.endswith(".dist-info")):
        names |= {"bin", *[file.parts[0] for file in metadata.Distribution.at(folder / record).files or ()]}
    return names


def python_files(folder: Path) -> Iterator[Path]:
    """The Python files under a folder, without hidden ones, installed ones and the scripts of build tools."""
    for parent, children, names in os.walk(folder):
        left_out = _installed(Path(parent), children).union(_OF_OTHERS, _SCRIPTS)
        own = {name for name in (*children, *names) if not name.startswith(".") and name not in left_out}
        children[:] = sorted(child for child in children if child in own and not _is_environment(Path(parent, child)))
        yield from (Path(parent, name) for name in sorted(names) if name.endswith(".py") and name in own)
