"""The arrangement of a formula: plain data that no longer refers to any term."""

from __future__ import annotations

from typing import NamedTuple


class Glyph(NamedTuple):
    """Something that is never taken apart, in both spellings."""

    text: str
    tex: str


class Words(NamedTuple):
    """Plain text inside a formula."""

    text: str


class Joint(NamedTuple):
    """An operator or a word before which a line may break, at this cost."""

    body: Box
    cost: int


class Row(NamedTuple):
    items: tuple[Box, ...]


class Scripts(NamedTuple):
    base: Box
    below: Box | None = None
    above: Box | None = None
    large: bool = False  # a sum, minimum or limit, whose scripts stand under and over it


class Quotient(NamedTuple):
    top: Box
    bottom: Box


class Root(NamedTuple):
    body: Box


class Fence(NamedTuple):
    pair: str  # the two delimiters
    body: Box
    linear: bool = False  # needed only where fractions and roots are written on the line


class Cases(NamedTuple):
    rows: tuple[tuple[Box, Box], ...]  # a value, and the words that say when


Box = Glyph | Words | Joint | Row | Scripts | Quotient | Root | Fence | Cases

# What it costs to break a line before each kind of joint. Every fence around the joint adds NESTING.
STATEMENT, CLAUSE, RELATION, SIGN, FACTOR, NESTING = -3, 0, 2, 5, 16, 8


def row(*items: Box) -> Box:
    return items[0] if len(items) == 1 else Row(items)


def joined(separator: Box, items: list[Box]) -> Box:
    return row(*[box for item in items for box in (separator, item)][1:])
