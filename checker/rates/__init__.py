"""What a checked bound gives for a step-size schedule as the horizon grows.

The engine is imported on first use, so that a derivation without rates does not pay for it.
"""

from __future__ import annotations

from collections.abc import Sequence

from checker.entries import Rate
from checker.terms import Term

from .question import Question

__all__ = ["Question", "derive", "derive_text"]


def derive(
    question: Question, schedule: Term, where: Sequence[Term] = (), expect: Term | None = None
) -> list[Rate]:
    """The author's own schedule: one row per range of its parameters.

    A row is proved only if the bound applies and its order is the expected one.
    """
    from .rows import rows

    return rows(question, schedule, where, expect, must_apply=True)


def derive_text(question: Question, schedule: str, where: Sequence[str] = ()) -> list[Rate]:
    """A schedule typed as text. That the bound does not apply is a proved answer, not a failure."""
    from .parser import parse
    from .rows import rows

    return rows(question, *parse(question, schedule, where), expect=None, must_apply=False)
