import time

import psutil
import pytest


def _eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def eventually():
    """Waits for a condition, and says whether it came to hold."""
    return _eventually


@pytest.fixture
def ends():
    """Waits for a process, and says whether it ended."""
    return lambda process: _eventually(lambda: _has_ended(process))
