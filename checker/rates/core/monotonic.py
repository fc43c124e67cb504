"""The sign of a difference of two terms of the same shape, such as a schedule at t and at t + 1."""

from __future__ import annotations

from contextlib import suppress
from functools import reduce
from operator import or_

from checker.terms import Term, log

from .algebra import PI, angle_of
from .facts import Facts
from .outcomes import Undecided
from .signs import ANY, AT_LEAST_ZERO, AT_MOST_ZERO, NEGATIVE, NIL, POSITIVE, negated, times

_INCREASING = frozenset({"add", "min", "max", "sqrt", "log", "exp", "floor", "ceiling"})


def gap(facts: Facts, left: Term, right: Term) -> int:
    """The possible signs of left - right, for terms that are defined. It never rules out 0."""
    if left is right:
        return NIL
    if "if" in (left.op, right.op):
        return _by_cases(facts, left, right)
    if left.op == right.op and len(left.parts) == len(right.parts):
        with suppress(Undecided):
            if (signs := _by_shape(facts, left, right) | NIL) != ANY:
                return signs
    difference = facts.form(left) - facts.form(right)
    if (signs := facts.sign(difference) | NIL) == ANY:
        with suppress(Undecided):
            return facts.decide(difference) | NIL
    if signs == ANY and left.op == right.op:
        from .derivative import gap_by_derivative

        return gap_by_derivative(facts, left, right)
    return signs


def _by_cases(facts: Facts, left: Term, right: Term) -> int:
    if left.op != "if":
        return negated(_by_cases(facts, right, left))
    condition, chosen, otherwise = left.parts
    cases = [(condition, chosen), (~condition, otherwise)]
    possible = [(facts.assuming(case), branch) for case, branch in cases if not facts.proves(~case)]
    return reduce(or_, (gap(case, branch, right) for case, branch in possible), NIL)


def _by_shape(facts: Facts, left: Term, right: Term) -> int:
    pairs = list(zip(left.parts, right.parts, strict=True))
    if left.op in _INCREASING:
        return reduce(or_, (gap(facts, *pair) for pair in pairs))
    match left.op, pairs:
        case "neg", (pair,):
            return negated(gap(facts, *pair))
        case "mul" | "div", _:
            return _of_product(facts, pairs, divides=left.op == "div")
        case "pow", (bases, exponents):
            return _of_power(facts, bases, exponents)
        case "cos" | "sin", (arguments,):
            angles = angle_of(facts, left), angle_of(facts, right)
            for half_turn in (0, -1, 1):
                margins = [
                    m for angle in angles for m in (angle - PI * half_turn, PI * (half_turn + 1) - angle)
                ]
                if all(facts.has_sign(margin, AT_LEAST_ZERO) for margin in margins):
                    return times(gap(facts, *arguments), POSITIVE if half_turn else NEGATIVE)
    return ANY


def _side(facts: Facts, pair: tuple[Term, Term]) -> int:
    """POSITIVE if both are at least 0, NEGATIVE if both are at most 0, and NIL if both cancel."""
    if all(facts.form(term).is_zero for term in pair):
        return NIL
    for side, allowed in ((POSITIVE, AT_LEAST_ZERO), (NEGATIVE, AT_MOST_ZERO)):
        if all(facts.has_sign(facts.form(term), allowed) for term in pair):
            return side
    if pair[0] is not pair[1]:
        raise Undecided("a factor may change sign")
    return facts.decide(facts.form(pair[0]))


def _of_product(facts: Facts, pairs: list[tuple[Term, Term]], divides: bool) -> int:
    moved = [pair for pair in pairs if pair[0] is not pair[1]]
    if len(moved) == 1 and not (divides and moved[0] is pairs[1]):  # a multiple, whatever its own sign
        sides = [_side(facts, pair) for pair in pairs if pair is not moved[0]]
        return reduce(times, sides, gap(facts, *moved[0]))
    sign, sizes = POSITIVE, NIL
    for position, pair in enumerate(pairs):
        side = _side(facts, pair)
        size = times(gap(facts, *pair), side)
        sign, sizes = times(sign, side), sizes | (negated(size) if divides and position else size)
    return times(sizes, sign)


def _of_power(facts: Facts, bases: tuple[Term, Term], exponents: tuple[Term, Term]) -> int:
    if exponents[0] is exponents[1]:
        if _side(facts, bases) != POSITIVE:
            return ANY
        return times(gap(facts, *bases), _side(facts, exponents))
    if bases[0] is bases[1]:
        if facts.decide(facts.form(bases[0])) != POSITIVE:
            return ANY
        return times(gap(facts, *exponents), _side(facts, (bases[0] - 1, bases[0] - 1)))
    if not all(facts.has_sign(facts.form(base), POSITIVE) for base in bases):
        return ANY
    return gap(facts, exponents[0] * log(bases[0]), exponents[1] * log(bases[1]))
