"""The sign of a base that is no variable, from the signs of what it is made of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from checker.terms import Term, put

from .forms import EULER, contents
from .signs import ANY, AT_LEAST_ZERO, NEGATIVE, NIL, POSITIVE, sign_of
from .special import FRACTION, SWITCH, is_positive_constant

if TYPE_CHECKING:
    from .facts import Facts


def sign_of_compound(facts: Facts, base: Term) -> int:
    if base is EULER or base.op == "pi" or is_positive_constant(base):
        return POSITIVE
    if inside := contents(base):
        return facts.sign(inside)
    match base.op, base.parts:
        case "number", ():
            return sign_of(base.head)
        case "log", (argument,):
            return facts.quick_sign(facts.form(argument) - 1)
        case "floor", (argument,):
            if facts.has_sign(facts.form(argument) - 1, AT_LEAST_ZERO):
                return POSITIVE
            return AT_LEAST_ZERO if facts.has_sign(facts.form(argument), AT_LEAST_ZERO) else ANY
        case "min" | "max", parts:
            return _of_extreme(facts, base.op, parts)
        case "if", (condition, chosen, otherwise):
            first, second = facts.assuming(condition), facts.assuming(~condition)
            return first.sign(first.form(chosen)) | second.sign(second.form(otherwise))
        case "sum", _:
            return _of_sum(facts, base)
    return AT_LEAST_ZERO if base.head in (FRACTION, SWITCH) else ANY


def _of_extreme(facts: Facts, op: str, parts: tuple[Term, ...]) -> int:
    choose = min if op == "min" else max  # the masks of single signs are in the order of the signs
    possible = {POSITIVE if op == "min" else NEGATIVE}
    for part in parts:
        signs = facts.sign(facts.form(part))
        possible = {choose(old, new) for old in possible for new in (NEGATIVE, NIL, POSITIVE) if signs & new}
    return sum(possible)


def _of_sum(facts: Facts, term: Term) -> int:
    """Terms that are at least 0, of which one is positive, have a positive sum."""
    inside, index, body = facts.over(term)
    lower, upper = term.parts[2:]
    if not inside.has_sign(inside.form(body), AT_LEAST_ZERO):
        return ANY
    for place in (lower, upper, lower + 1):
        gaps = facts.form(place) - facts.form(lower), facts.form(upper) - facts.form(place)
        in_range = all(facts.has_sign(gap, AT_LEAST_ZERO) for gap in gaps)
        if in_range and facts.has_sign(facts.form(put(body, index, place)), POSITIVE):
            return POSITIVE
    return AT_LEAST_ZERO
