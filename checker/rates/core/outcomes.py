"""The two ways in which the engine stops short of an answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.entries import Message
from checker.terms import Term

if TYPE_CHECKING:
    from .forms import Form


class Undecided(Exception):
    """Out of the engine's reach. The arguments are a sentence that says why."""

    def __init__(self, *reason: str | Term) -> None:
        super().__init__(*reason)
        self.reason: Message = reason


class Split(Exception):
    """The answer depends on the sign of `form`, so the caller should take each sign in turn."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form
