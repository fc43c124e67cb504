"""Building blocks for the sentences of a report."""

from __future__ import annotations

import re
from collections.abc import Iterable

from checker.entries import Message
from checker.notation import layout
from checker.terms import Term

from .record import Sentence


def conclusion(claim: Term) -> Term:
    """The claim without the ranges of its variables."""
    while claim.op in ("forall", "implies"):
        claim = claim.parts[1]
    return claim


def sentence(message: Message) -> Sentence:
    return tuple(part if isinstance(part, str) else layout(part) for part in message)


def paragraphs(prose: str | Message) -> list[Sentence]:
    """An empty line starts a paragraph, and any other white space is one space."""
    found: list[Sentence] = [()]
    for part in [prose] if isinstance(prose, str) else prose:
        if isinstance(part, str):
            first, *rest = (re.sub(r"\s+", " ", text) for text in re.split(r"\n\s*\n", part))
            found[-1] += (first,)
            found += [(text,) for text in rest]
        else:
            found[-1] += (layout(part),)
    return found


def listed(items: Iterable[Sentence], last: str = " and ", between: str = ", ") -> Sentence:
    *first, final = list(items) or [()]
    leading = tuple(part for item in first for part in (between, *item))[1:]
    return (*leading, last, *final) if first else final


def finished(parts: Sentence) -> Sentence:
    """With a full stop, and a capital if it starts with an English word."""
    if not parts:
        return ()
    first, *rest = parts
    if isinstance(first, str) and (word := first.split(" ")[0].rstrip(",:;")).isascii():
        first = first[0].upper() + first[1:] if word.isalpha() and word.islower() and first[1:] else first
    parts = (first, *rest)
    return parts if isinstance(parts[-1], str) and parts[-1].endswith((".", "?", "!")) else (*parts, ".")
