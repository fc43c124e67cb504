"""Finds the derivation files that the paths on a command line stand for."""

from __future__ import annotations

import os
from collections.abc import Sequence

from checker.reports.record import File, Problem

from .running import NO_STEPS


def is_derivation_name(name: str) -> bool:
    tooling = name in ("conftest.py", "setup.py") or name.startswith((".", "_", "test_"))
    return name.endswith(".py") and not tooling


def files_under(folder: str) -> list[str]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "_"))
            and not os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))
        ]
        found += [os.path.join(parent, name) for name in names if is_derivation_name(name)]
    return sorted(found)


def discover(paths: Sequence[str]) -> list[str | File]:
    """The files to run, each once. A path that gives none is already the record of that problem."""
    found: dict[str, str | File] = {}
    for path in paths:
        if not os.path.exists(path):
            found[path] = File(path, problem=Problem(path, None, "no such file or folder"))
        elif files := files_under(path) if os.path.isdir(path) else [path]:
            for file in files:
                found.setdefault(os.path.realpath(file), file)
        else:
            found[path] = File(
                path, problem=Problem(path, None, "this folder has no derivation files (*.py)")
            )
    return list(found.values())


def without_helpers(files: Sequence[File], named: Sequence[str]) -> list[File]:
    """A file in a folder needs no steps of its own if a derivation imports it."""
    imported = {path for file in files if file.checks for path in file.imports}
    return [
        file
        for file in files
        if file.path in named
        or os.path.realpath(file.path) not in imported
        or not (file.problem and file.problem.message == NO_STEPS)
    ]
