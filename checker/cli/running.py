"""Runs one derivation file as Python would run a script, and records what came of it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from importlib import machinery
from types import CodeType, FrameType, ModuleType
from typing import NamedTuple

from checker.derivation import Derivation, ignoring_rates, observe
from checker.entries import Entry
from checker.reports.describe import Detail, describe
from checker.reports.record import File, Problem, Proof

from .problems import explain, is_authors

NO_STEPS = "nothing to check: the file has no steps"


class Request(NamedTuple):
    detail: Detail = Detail()
    schedule: str | None = None
    where: Sequence[str] = ()


def check_file(path: str, request: Request, progress: Callable[[Entry], None] | None = None) -> File:
    source = os.path.abspath(path)
    derivations: dict[int, Derivation] = {}

    def listener(derivation: Derivation, entry: Entry | None) -> None:
        if id(derivation) not in derivations and _running_module(sys._getframe()) == source:
            derivations[id(derivation)] = derivation
        if progress and entry:
            progress(entry)

    problem = None
    rates = nullcontext() if request.schedule is None else ignoring_rates()
    with _as_script(source) as (namespace, imports), observe(listener), rates:
        try:
            with open(source, "rb") as file:
                code = compile(file.read(), source, "exec", dont_inherit=True)
            exec(code, namespace)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            problem = explain(error, path)
            for derivation in derivations.values():  # the problem says it once
                derivation.entries[:] = [
                    e for e in derivation.entries if getattr(e, "raised", None) is not error
                ]
    checked = finish(path, list(derivations.values()), problem, request)
    namespace.clear()  # closes the files that the author left open, as the end of a script would
    return checked._replace(imports=tuple(imports))


def finish(path: str, derivations: Sequence[Derivation], problem: Problem | None, request: Request) -> File:
    """The record of a file that has ended, or that `problem` stopped."""
    proofs: list[Proof] = []
    for derivation in derivations:
        try:
            tried = []
            if problem is None:
                derivation.review()
                if request.schedule is not None:
                    tried = derivation.try_schedule(request.schedule, request.where)
        except Exception as error:
            problem = explain(error, path)
        try:
            proofs.append(describe(derivation.title, derivation.entries, request.detail, tried))
        except Exception as error:
            problem = problem or explain(error, path)
    file = File(path, tuple(proofs), problem)
    if problem is None and not file.checks:
        return File(path, problem=Problem(path, None, NO_STEPS))
    return file


def _running_module(frame: FrameType | None) -> str | None:
    """The file whose top level is running. A derivation belongs to it, not to a file that imports it."""
    while frame is not None and not (frame.f_code.co_name == "<module>" and "__file__" in frame.f_globals):
        frame = frame.f_back
    return frame and frame.f_globals["__file__"]


class _SourceLoader(machinery.SourceFileLoader):
    """Python's bytecode cache misses an edit that keeps a file's size and is saved within a second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """So that nothing printed by the file, or by a program that it starts, spoils the report."""
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)


@contextmanager
def _as_script(source: str) -> Iterator[tuple[dict[str, object], list[str]]]:
    """Gives a script's globals and surroundings. Afterwards the author's modules are listed and forgotten."""
    folder = os.path.dirname(os.path.realpath(source))
    module = ModuleType("__main__")
    module.__file__ = source
    saved = sys.argv, sys.path[:], sys.modules["__main__"], os.getcwd()
    loaded = set(sys.modules)
    imports: list[str] = []
    sys.argv, sys.modules["__main__"] = [source], module
    sys.path.insert(0, folder)
    sys.path_importer_cache[folder] = machinery.FileFinder(
        folder,
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (_SourceLoader, machinery.SOURCE_SUFFIXES),
    )
    try:
        with _printing_to_stderr():
            yield vars(module), imports
    finally:
        sys.argv, sys.path[:], sys.modules["__main__"], directory = saved
        os.chdir(directory)
        sys.path_importer_cache.pop(folder, None)
        for name in sorted(sys.modules.keys() - loaded):
            origin = getattr(sys.modules[name], "__dict__", {}).get("__file__")
            if origin and is_authors(origin):
                imports.append(os.path.realpath(origin))
                del sys.modules[name]
