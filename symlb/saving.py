"""Writing a file whole or not at all."""

import os
import shutil
from pathlib import Path


def save(path: Path, data: bytes) -> None:
    """Write beside the file and then rename, so that a failure or a kill leaves the old file as it was."""
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def save_output(path: Path, data: bytes) -> None:
    """Like `save`, for a path that the user named: a link is followed, and a pipe or a device is not renamed over."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)
    else:
        save(Path(os.path.realpath(path)), data)
