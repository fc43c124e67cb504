"""Workflow commands, with which GitHub Actions marks each failure at its file and line."""

from __future__ import annotations

from collections.abc import Sequence

from .record import File
from .terminal import Terminal, as_text

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def write(files: Sequence[File]) -> str:
    commands = []
    for file in files:
        for check in file.checks:
            if not check.passed:
                # GitHub shows only ten errors, and they should be the causes.
                level = "warning" if check.verdict == "conditional" else "error"
                title, message = f"{check.name}: {check.verdict}", as_text(Terminal().check(check))
                commands.append(_command(level, check.place.path, check.place.line, title, message))
        if problem := file.problem:
            commands.append(
                _command("error", problem.path, problem.line, "cannot be checked", problem.message)
            )
    return "".join(commands)


def _command(level: str, path: str, line: int | None, title: str, message: str) -> str:
    properties = f"file={path.translate(_IN_PROPERTY)},line={line or 1},title={title.translate(_IN_PROPERTY)}"
    return f"::{level} {properties}::{message.translate(_IN_MESSAGE)}\n"
