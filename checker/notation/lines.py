"""Breaks a long formula into lines, at a relation or a sign where it can."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .boxes import CLAUSE, RELATION, STATEMENT

_LINE_COST = 7
_HANGING_SHARE = 0.35  # of the width: the widest left side that later lines are set to the right of


class Piece(NamedTuple):
    """A part of a spelled formula that stays on one line."""

    source: str
    width: float
    cost: int  # of a break before it


class Line(NamedTuple):
    source: str
    width: float
    indent: int  # in steps


class Folded(NamedTuple):
    head: Line  # a short left side. It starts the first line, and every line is set to its right.
    links: list[list[Line]]


def merged(pieces: Sequence[Piece], indent: int = 0) -> Line:
    return Line("".join(p.source for p in pieces).strip(), sum(p.width for p in pieces), indent)


def fold(links: Sequence[Sequence[Piece]], width: float, step: float) -> Folded:
    """Lines for a formula, or for a chain of them in which each but the first starts with its relation."""
    first = links[0]
    if len(links) == 1 and merged(first).width <= width:
        return Folded(merged([]), [[merged(first)]])
    if starts := [n for n, piece in enumerate(first) if n and piece.cost == STATEMENT]:
        statements = [first[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]
        return Folded(merged([]), [[line for part in statements for line in _lines(part, width, step, 1)]])
    split = next((n for n, piece in enumerate(first) if n and piece.cost <= RELATION), 0)
    head = merged(first[:split])
    if split and first[split].cost == RELATION and head.width <= _HANGING_SHARE * width:
        return Folded(
            head, [_lines(link, width - head.width, step, 0) for link in (first[split:], *links[1:])]
        )
    if split and links[1:]:
        opening = _lines(first[:split], width, step, 0) + _lines(first[split:], width, step, 1, starts=1)
    else:
        opening = _lines(first, width, step, 1)
    return Folded(merged([]), [opening, *(_lines(link, width, step, 1, starts=1) for link in links[1:])])


def _lines(pieces: Sequence[Piece], width: float, step: float, relations: int, starts: int = 0) -> list[Line]:
    """The cheapest breaks. The first line is indented by `starts`, and a later relation by `relations`."""
    indents = [starts, *(relations + (piece.cost != RELATION) for piece in pieces[1:])]
    best = [(0.0, 0)] * (len(pieces) + 1)  # for each start: the cost from there on, and its line's end
    for start in reversed(range(len(pieces))):
        options: list[tuple[float, int]] = []
        used, loosest = step * indents[start], 0
        for end in range(start + 1, len(pieces) + 1):
            used += pieces[end - 1].width
            if used > width and options:
                break
            ragged = 3 * (1 - used / width) ** 2
            # A line that starts within one side of a relation should not run on into the next.
            if start and end > start + 1 and CLAUSE < pieces[end - 1].cost <= RELATION < pieces[start].cost:
                loosest = _LINE_COST
            onward = pieces[end].cost + _LINE_COST + best[end][0] if end < len(pieces) else 0
            options.append((ragged + loosest + onward, end))
        best[start] = min(options)
    lines, start = [], 0
    while start < len(pieces):
        lines.append(merged(pieces[start : best[start][1]], indents[start]))
        start = best[start][1]
    return lines
