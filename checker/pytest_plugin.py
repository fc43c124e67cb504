"""A pytest plugin that reports each step and rate as a test. Switch it on with `-p checker.pytest_plugin`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from checker.cli.discovery import is_derivation_name
from checker.cli.running import NO_STEPS, Request, check_file
from checker.reports.describe import shown_path
from checker.reports.record import File
from checker.reports.terminal import Terminal, as_text

_FILES = pytest.StashKey[dict[Path, File]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(
        "derivations", "folders and files that hold derivations", type="args", default=["derivations"]
    )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    config = parent.config
    roots = [config.rootpath / root for root in config.getini("derivations")]
    if is_derivation_name(file_path.name) and any(map(file_path.is_relative_to, roots)):
        # In place of pytest's own collector, which would import a file named on the command line.
        return [DerivationFile.from_parent(parent, path=file_path)]
    return collectors


def _checked(path: Path, config: pytest.Config) -> File:
    files = config.stash.setdefault(_FILES, {})
    if path not in files:
        files[path] = check_file(shown_path(str(path)), Request())
    return files[path]


class DerivationFile(pytest.File):
    def collect(self) -> Iterator[Outcome]:
        file = _checked(self.path, self.config)
        seen: Counter[str] = Counter()
        for check in file.checks:
            seen[check.name] += 1
            name = check.name + f" [{seen[check.name]}]" * (seen[check.name] > 1)
            failure = None if check.passed else as_text(Terminal().check(check))
            yield Outcome.from_parent(self, name=name, line=check.place.line, failure=failure)
        # A failing test, unlike an error in collection, lets the other files' tests run.
        if file.problem and not (file.problem.message == NO_STEPS and self.is_imported()):
            line = file.problem.line or 1
            yield Outcome.from_parent(self, name="runs to its end", line=line, failure=str(file.problem))

    def is_imported(self) -> bool:
        neighbours = [path for path in sorted(self.path.parent.iterdir()) if is_derivation_name(path.name)]
        return any(str(self.path.resolve()) in _checked(path, self.config).imports for path in neighbours)


class Outcome(pytest.Item):
    def __init__(self, *, line: int, failure: str | None, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.line, self.failure = line, failure

    def runtest(self) -> None:
        if self.failure is not None:
            pytest.fail(self.failure, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name
