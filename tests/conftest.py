import multiprocessing
import time

import psutil
import pytest


@pytest.fixture(autouse=True, scope="session")
def _never_the_users_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYMLB_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch, request):
    """Each test starts with an empty cache. The folder is made only if something is written to it."""
    folder = tmp_path_factory.getbasetemp() / "caches" / f"{hash(request.node.nodeid):x}"
    monkeypatch.setenv("SYMLB_CACHE_DIR", str(folder))
    return folder


@pytest.fixture(params=[None, pytest.param("spawn", marks=pytest.mark.slow)])
def start_method(request):
    """Workers start as they do here, and as they do on macOS and Windows."""
    multiprocessing.set_start_method(request.param, force=True)
    yield
    multiprocessing.set_start_method(None, force=True)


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
