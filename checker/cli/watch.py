"""Runs the check again whenever a file that it depends on is saved."""

from __future__ import annotations

import importlib
import os
import pkgutil
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn

from rich.console import Console

import checker
from checker.reports.record import File

from .discovery import discover

_INTERVAL = 0.02  # seconds
_ON_DEMAND = ("checker.__main__", "checker.reports", "checker.pytest_plugin")


def watch(paths: Sequence[str], check: Callable[[], Sequence[File]]) -> NoReturn:
    _load_checker()
    console = Console(stderr=True)
    imports: dict[str, None] = {}
    while True:
        started = time.time_ns()
        before = _stamps(paths, imports)
        console.clear()
        for file in check():
            imports |= dict.fromkeys([*file.imports, *([file.problem.path] if file.problem else [])])
        console.print("Watching for changes. Press Ctrl-C to stop.", style="dim", highlight=False)
        # A save during the run counts too, also of a file that only this run showed to be imported.
        seen = {
            path: stamp
            for path, stamp in _stamps(paths, imports).items()
            if not started <= stamp[0] <= time.time_ns()
        } | before
        while _stamps(paths, imports) == seen:
            time.sleep(_INTERVAL)
        time.sleep(_INTERVAL)  # an editor may save in several writes


def _load_checker() -> None:
    """Every recheck is forked from this process, and so starts with whatever it has loaded."""
    for module in pkgutil.walk_packages(checker.__path__, "checker."):
        if not module.name.startswith(_ON_DEMAND):
            importlib.import_module(module.name)


def _stamps(paths: Sequence[str], imports: Iterable[str]) -> dict[str, tuple[int, int]]:
    stamps = {}
    for path in [*(path for path in discover(paths) if isinstance(path, str)), *imports]:
        try:
            status = os.stat(path)
            stamps[path] = status.st_mtime_ns, status.st_size
        except OSError:
            stamps[path] = 0, 0
    return stamps
