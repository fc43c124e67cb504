"""One line on standard error that says how far a long run has got."""

from __future__ import annotations

import os
import sys
import time

from checker.entries import Entry, Rate, Step

_PATIENCE = 0.5  # seconds
_ERASE = "\r\x1b[K"


class Progress:
    def __init__(self) -> None:
        self.due = time.monotonic() + _PATIENCE if sys.stderr.isatty() else float("inf")
        self.shown = False
        self.checked = 0

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self.shown:
            print(end=_ERASE, file=sys.stderr, flush=True)

    def say(self, text: str) -> None:
        if time.monotonic() >= self.due:
            self.shown = True
            print(_ERASE + text[:79], end="", file=sys.stderr, flush=True)

    def count(self, entry: Entry) -> None:
        if isinstance(entry, Step | Rate):
            self.checked += 1
            self.say(f"{self.checked} checked, at {os.path.basename(entry.place.path)}:{entry.place.line}")
