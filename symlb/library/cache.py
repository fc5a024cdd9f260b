"""The folder in which work is kept between runs. Whatever goes wrong with it counts as finding nothing there."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from symlb.certificate import packing
from symlb.saving import save

MOST_BYTES = 200_000_000
_BLOCK = 4096  # what even the smallest file takes up
# The folder may be one that the user chose, so no other file is ever deleted from it.
_OWN_FILE = re.compile(r"\.?[0-9a-f]{40}\.proof(\.\w+\.tmp)?")


def default_folder() -> Path:
    if chosen := os.environ.get("SYMLB_CACHE_DIR"):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    from platformdirs import user_cache_path

    return user_cache_path("symlb", appauthor=False)


def _is_mine(path: Path) -> bool:
    """That a numeric check passed is the one thing in an entry that is taken on trust, so no other user's is read."""
    return path.is_file() and (sys.platform == "win32" or path.stat().st_uid == os.getuid())


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.proof"

    def get(self, key: str) -> bytes | None:
        with suppress(OSError):
            if _OWN_FILE.fullmatch(f"{key}.proof") and _is_mine(path := self._path(key)):
                with suppress(OSError):
                    os.utime(path)
                return packing.read(path)
        return None

    def put(self, key: str, data: bytes) -> None:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            save(self._path(key), data)

    def trim(self) -> None:
        """Past the limit, delete what has gone unused the longest."""
        files = []
        with suppress(OSError):
            for file in os.scandir(self._folder):
                with suppress(OSError):
                    if _OWN_FILE.fullmatch(file.name):
                        status = file.stat(follow_symlinks=False)
                        files.append((status.st_mtime_ns, max(status.st_size, _BLOCK), file.path))
        room = MOST_BYTES
        for _, size, path in sorted(files, reverse=True):
            if (room := room - size) < 0:
                with suppress(OSError):
                    os.unlink(path)
