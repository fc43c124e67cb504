"""Sends reports to standard output and to files."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from checker import reports
from checker.reports import ReportError
from checker.reports.record import File
from checker.reports.terminal import Terminal, as_text

from .options import SUFFIXES, Options, suffix_of


def show(files: Sequence[File], options: Options, *, folder: bool) -> None:
    if options.format != "terminal":
        sys.stdout.buffer.write(reports.write(options.format, files).encode(errors="replace"))
        sys.stdout.flush()
        for file in files:
            if file.problem:
                complain(str(file.problem))
        return
    terminal = Terminal(verbose=options.verbose)
    if styled := sys.stdout.isatty() or "FORCE_COLOR" in os.environ:
        from . import screen  # a pipe needs no styles, and so does not wait for rich to load

        terminal.columns = screen.columns()
    if not sys.stdout.encoding.lower().startswith("utf"):
        from checker.reports.ascii import respell

        terminal.respell = respell
    brief = options.quiet or (folder and not options.verbose)
    lines = terminal.report(files, brief=brief, quiet=options.quiet, rates=options.schedule is not None)
    if styled:
        screen.show(lines)
    else:
        print(as_text(lines), flush=True)


def complain(message: str) -> None:
    print(f"error: {message}", file=sys.stderr)


def save(files: Sequence[File], options: Options) -> bool:
    """Writes every file that was asked for, and says whether all were written."""
    targets = [(path, SUFFIXES[suffix_of(path)]) for path in options.outputs]
    targets += [(options.equations, "equations")] if options.equations else []
    written = True
    for path, name in targets:
        try:
            _replace(path, _content(name, files))
        except (OSError, ReportError) as error:
            complain(f"cannot write {path}: {getattr(error, 'strerror', None) or error}")
            written = False
    return written


def _content(name: str, files: Sequence[File]) -> bytes:
    if name == "pdf":
        from checker.reports.pdf import typeset

        return typeset(reports.write("latex", files))
    return reports.write(name, files).encode(errors="replace")


def _replace(path: str, content: bytes) -> None:
    """A report that is already there stays whole unless the new one is written whole."""
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.tmp"
    try:
        with open(draft, "wb") as file:
            file.write(content)
        os.replace(draft, target)
    finally:
        if os.path.exists(draft):
            os.remove(draft)
