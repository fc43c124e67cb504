"""Bringing sums to one index and one range, so that what telescopes cancels."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from checker import kernel
from checker.kernel import Fact, canonical, normal
from checker.kernel.polynomial import constant
from checker.terms import INTEGER, ONE, Eq, Sum, Symbol, Term, number

from .context import Context, Stuck
from .shapes import (
    ARITHMETIC,
    is_closed,
    slope,
)

INDEX = Symbol("i", INTEGER)()
MAX_PEELED = 4


def shifted_to_match(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """Those shifts that give a sum the terms of another."""
    shifts = {equation.claim.parts[0]: equation for equation in shifted(context, sums)}

    def terms(summation: Term) -> Term:
        moved = shifts[summation].claim.parts[1] if summation in shifts else summation
        return canonical(moved.at(INDEX))

    groups = grouped(sums, terms) if shifts else []
    return [
        shifts[s] for group in groups for s in group if s in shifts and len({o.parts[1] for o in group}) > 1
    ]


def grouped(sums: Iterable[Term], key: Callable[[Term], object]) -> list[list[Term]]:
    groups: dict[object, list[Term]] = {}
    for summation in sums:
        groups.setdefault(key(summation), []).append(summation)
    return list(groups.values())


def shifted(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """Each sum with its index moved so that the furthest that its terms look ahead is the index itself."""
    equations = []
    for summation in sums:
        lines = _anchors(summation.parts[1], summation.parts[0])
        if forward := [rest.terms.get((), 0) for sign, rest in lines if sign > 0 and rest.value is not None]:
            if (offset := max(forward)) and offset.denominator == 1:
                equations.append(kernel.reindex(summation, number(-offset)))
        elif lines:
            sign, rest = max(lines, key=lambda line: line[1].terms.get((), 0))
            if (offset := rest.scaled(-sign).term()).sort is summation.parts[0].sort:
                equations.append(kernel.reindex(summation, offset, reverse=sign < 0))
    return equations


def _anchors(term: Term, index: Term, inside: bool = False) -> list[tuple[int, kernel.Poly]]:
    """The expressions ±index + rest that stand as an argument or a denominator."""
    if index.head not in term.free:
        return []
    if inside and (line := slope(term, index)) and is_closed(line[1].term()):
        return [line]
    if term.op == "div":
        return _anchors(term.parts[0], index) + _anchors(term.parts[1], index, inside=True)
    transparent = term.op in ARITHMETIC or (term.op == "pow" and term.parts[1].op == "number")
    return [line for part in term.parts for line in _anchors(part, index, inside or not transparent)]


def peeled(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """Sums whose ranges differ by a few terms, cut down to the range that they share."""
    equations = []
    for group in grouped(sums, lambda summation: tuple(map(symbolic_part, summation.parts[2:]))):
        with suppress(Stuck):
            equations += _cut(context, group)
    return equations


def peeled_to_match(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """The same for sums of the same terms, which are lengthened instead where they may share no range."""
    equations = []
    for group in grouped(
        sums, lambda summation: (summation.parts[1], *map(symbolic_part, summation.parts[2:]))
    ):
        for align in _cut, _lengthened:
            with suppress(Stuck):
                equations += align(context, group)
                break
    return equations


def _lengthened(context: Context, sums: Sequence[Term]) -> list[Fact]:
    lower = min((summation.parts[2] for summation in sums), key=whole_part)
    upper = max((summation.parts[3] for summation in sums), key=whole_part)
    equations = []
    for summation in (s for s in sums if s.parts[2:] != (lower, upper)):
        index, body, first, last = summation.parts
        longer = Sum(body, (index, lower, last if first is not lower else upper))
        halves = context.met(kernel.split(longer, first - 1 if first is not lower else last))
        extra = halves.claim.parts[1].parts[first is lower]
        equations.append(kernel.combine(Eq(summation, longer - extra), [(-ONE, halves)], context.need))
    return equations


def whole_part(end: Term) -> int:
    return int(normal(end).terms.get((), 0))


def symbolic_part(end: Term) -> Term:
    return (normal(end) - constant(whole_part(end))).term()


def _cut(context: Context, sums: Sequence[Term]) -> list[Fact]:
    lower = max((summation.parts[2] for summation in sums), key=whole_part)
    upper = min((summation.parts[3] for summation in sums), key=whole_part)
    spread = max(
        max(whole_part(lower) - whole_part(s.parts[2]), whole_part(s.parts[3]) - whole_part(upper))
        for s in sums
    )
    if not 0 < spread <= MAX_PEELED:
        return []
    context.need(upper >= lower - 1)
    uneven = [summation for summation in sums if summation.parts[2:] != (lower, upper)]
    return [context.met(kernel.split(s, upper if s.parts[2] is lower else lower - 1)) for s in uneven]


def nested(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """One split of a sum at the end of a shorter one with the same terms."""
    for whole in sums:
        for part in sums:
            shared = [a is b for a, b in zip(whole.parts, part.parts, strict=True)]
            if shared[1] and shared[2] != shared[3]:
                with suppress(Stuck):
                    return [
                        context.met(kernel.split(whole, part.parts[3] if shared[2] else part.parts[2] - 1))
                    ]
    return []
