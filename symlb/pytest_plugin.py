"""`pytest --symlb TARGET` runs each result of the target as a test. Without the option, no more of symlb is loaded."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import pytest

if TYPE_CHECKING:
    from symlb.derivation.lemma import Lemma
    from symlb.library.store import Store
    from symlb.library.targets import Unreadable


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("symlb", "checking mathematics with symlb")
    group.addoption(
        "--symlb",
        action="append",
        default=[],
        metavar="TARGET",
        help="check each result of a .py file or folder, a result of the library by name, or all; may be repeated",
    )
    group.addoption(
        "--symlb-examples", type=int, default=0, metavar="N", help="also fuzz each result on about N models"
    )
    group.addoption("--symlb-seed", type=int, default=0, metavar="S", help="the seed for fuzzing (default: 0)")
    group.addoption("--symlb-no-cache", action="store_true", help="neither read nor write symlb's cache")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    """Start again with `--symlb=PATH` as one word.

    pytest looks for its configuration before it knows this option, so it takes a separate PATH for a place with tests,
    and looks there.
    """
    words, joined = config.invocation_params.args, list[str]()
    for word in words:
        if joined[-1:] == ["--symlb"] and os.path.exists(word.partition("::")[0]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return pytest.main(joined, config.invocation_params.plugins) if len(joined) < len(words) else None


def pytest_configure(config: pytest.Config) -> None:
    examples = config.getoption("--symlb-examples")
    if examples < 0 or (examples and not config.getoption("--symlb")):
        raise pytest.UsageError("--symlb-examples takes a positive number, and goes with --symlb TARGET")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if isinstance(collector, pytest.Session) and collector.config.getoption("--symlb"):
        report.result.append(Results.from_parent(collector, name="symlb", nodeid="symlb"))
    return report


class Results(pytest.Collector):
    def collect(self) -> Iterator[ResultTest]:
        from symlb.library.store import users_store
        from symlb.library.targets import Unreadable, load

        store = None if self.config.getoption("--symlb-no-cache") else users_store()
        if store:
            self.config.add_cleanup(store.close)
        for result in load(self.config.getoption("--symlb")):
            path = self.path if isinstance(result, Unreadable) else Path(result.place.file)
            inside = path != self.path and path.is_relative_to(self.config.rootpath)
            group = path.relative_to(self.config.rootpath).as_posix() if inside else "symlb"
            yield ResultTest.from_parent(
                self, name=result.name, nodeid=f"{group}::{result.name}", path=path, result=result, store=store
            )


class ResultTest(pytest.Item):
    """Passes if `symlb check` would pass the result. A conjecture that still stands is an expected failure."""

    def __init__(self, *, result: Lemma | Unreadable, store: Store | None, **settings: Any) -> None:
        super().__init__(**settings)
        self.result, self._kept = result, store

    def runtest(self) -> None:
        from symlb.derivation.fuzzing import fuzz_lemma
        from symlb.library.targets import Unreadable
        from symlb.verdicts import Verdict

        if isinstance(self.result, Unreadable):
            _fail(f"{self.name}: {Verdict.ERROR}\n{self.result.message}")
        with self._kept.in_use() if self._kept else nullcontext():
            report = self.result.check()
        stands = report.verdict is Verdict.UNKNOWN and not self.result.has_proof
        if not report.verdict.holds and not stands:
            _fail(repr(report))
        if examples := self.config.getoption("--symlb-examples"):
            fuzzed = fuzz_lemma(self.result, examples, self.config.getoption("--symlb-seed"))
            if not fuzzed.numeric.passed:
                _fail(f"{self.name}: {fuzzed.verdict}\n{fuzzed.message(self.config.getoption('--symlb'))}")
        if stands:
            if report.numeric and not report.numeric.passed:
                _fail(f"{report!r}\n{report.numeric.message}")
            pytest.xfail("a conjecture with no proof, and no counterexample so far")

    def reportinfo(self) -> tuple[Path, int | None, str]:
        place = getattr(self.result, "place", None)
        return self.path, place.line - 1 if place else None, f"symlb {self.name}"


def _fail(message: str) -> NoReturn:
    from symlb.syntax.names import printable

    pytest.fail("\n".join(map(printable, message.splitlines())), pytrace=False)
