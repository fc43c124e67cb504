"""Runs the check again whenever a file that it depends on is saved."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NoReturn

from rich.console import Console

from checker.reports.record import File

from .discovery import discover

_INTERVAL = 0.02  # seconds


def watch(paths: Sequence[str], check: Callable[[Mapping[str, File]], Sequence[File]]) -> NoReturn:
    """`check` is given the records that no save has touched, and need not make those again."""
    console = Console(stderr=True)
    imports: dict[str, None] = {}
    files: Sequence[File] = ()
    seen: dict[str, tuple[int, int]] = {}
    while True:
        started = time.time_ns()
        before = _stamps(paths, imports)
        console.clear()
        files = check(_untouched(files, seen, before))
        for file in files:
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
        time.sleep(_INTERVAL / 2)  # an editor may save in several writes


def _untouched(
    files: Sequence[File], old: Mapping[str, object], new: Mapping[str, object]
) -> dict[str, File]:
    saved = {path for path in new if new[path] != old.get(path)}
    return {
        file.path: file
        for file in files
        if file.problem is None and saved.isdisjoint([file.path, *file.imports])
    }


def _stamps(paths: Sequence[str], imports: Iterable[str]) -> dict[str, tuple[int, int]]:
    stamps = {}
    for path in [*(path for path in discover(paths) if isinstance(path, str)), *imports]:
        try:
            status = os.stat(path)
            stamps[path] = status.st_mtime_ns, status.st_size
        except OSError:
            stamps[path] = 0, 0
    return stamps
