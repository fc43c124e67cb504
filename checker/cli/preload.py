"""Loads ahead what each forked worker would otherwise load for itself."""

from __future__ import annotations

import pkgutil
from functools import cache
from importlib import import_module

import checker
from checker.kernel import solver

_NOT_FOR_WORKERS = ("checker.__main__", "checker.cli", "checker.reports", "checker.pytest_plugin")


@cache
def preload(*, plots: bool, failures: bool) -> None:
    skipped = _NOT_FOR_WORKERS if failures else (*_NOT_FOR_WORKERS, "checker.counterexamples")
    for module in pkgutil.iter_modules(checker.__path__, "checker."):
        if module.name not in skipped:
            _load(module)
    if plots:
        import_module("checker.reports.curves")
    solver.run("(check-sat)")


def _load(module: pkgutil.ModuleInfo) -> None:
    for part in pkgutil.iter_modules(getattr(import_module(module.name), "__path__", []), f"{module.name}."):
        _load(part)
