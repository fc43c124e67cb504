"""Words an exception as a short message at the author's own file and line."""

from __future__ import annotations

import os
import traceback

import checker
from checker.reports.describe import shown_path
from checker.reports.record import Problem
from checker.terms import InputError

EXITED = "the file exited before its end"
_LIBRARIES = tuple(os.path.join(os.path.dirname(module.__file__ or ""), "") for module in (os, checker))


def is_authors(path: str) -> bool:
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.split(os.sep))
    return not (installed or path.startswith(("<", *_LIBRARIES)))


def explain(error: BaseException, path: str) -> Problem:
    """`path` is the file that was being run."""
    source = os.path.abspath(path)
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    inside = [
        place for place in places if place[0] == source or (is_authors(place[0]) and places[0] != place)
    ]
    file, line = inside[-1] if inside else (source, None)
    trace = "".join(traceback.format_exception(error))
    return Problem(path if file == source else shown_path(file), line, _message(error), trace)


def _message(error: BaseException) -> str:
    match error:
        case InputError():
            return str(error)
        case TypeError() if "'Exp1' object" in str(error):
            return "sympy's E is the number e: import the expectation E from checker, and write E(...)"
        case SystemExit():
            return EXITED
        case SyntaxError():
            return f"{type(error).__name__}: {error.msg}"
    return f"{type(error).__name__}: {error}".removesuffix(": ")
