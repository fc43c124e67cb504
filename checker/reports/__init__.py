"""Reports. `describe` turns a derivation's entries into the `record` that each format is written from."""

from collections.abc import Sequence
from importlib import import_module

from .record import File

# Each names a module with a function `write(files) -> str`, which is loaded only when it is asked for.
FORMATS = {"latex": ".tex", "markdown": ".md", "html": ".html", "json": ".json"}


class ReportError(Exception):
    """A report could not be made. The message says why."""


def write(name: str, files: Sequence[File]) -> str:
    report: str = import_module(f"{__name__}.{name}").write(files)
    return report
