"""Sets of possible signs, as bit masks, and their arithmetic."""

from __future__ import annotations

from checker.terms import Rational

NEGATIVE, NIL, POSITIVE = 1, 2, 4
AT_MOST_ZERO, AT_LEAST_ZERO, NONZERO, ANY = NEGATIVE | NIL, NIL | POSITIVE, NEGATIVE | POSITIVE, 7

# The signs of left - right that make each relation true.
ALLOWED = {"<": NEGATIVE, "=": NIL, ">": POSITIVE, "<=": AT_MOST_ZERO, ">=": AT_LEAST_ZERO, "!=": NONZERO}
RELATION = {signs: relation for relation, signs in ALLOWED.items()}


def sign_of(value: Rational) -> int:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else NIL


def within(signs: int, allowed: int) -> bool:
    return not signs & ~allowed


def negated(signs: int) -> int:
    return signs & NIL | (POSITIVE if signs & NEGATIVE else 0) | (NEGATIVE if signs & POSITIVE else 0)


def times(left: int, right: int) -> int:
    return left & NIL | (right if left & POSITIVE else 0) | (negated(right) if left & NEGATIVE else 0)


def plus(left: int, right: int) -> int:
    if left & POSITIVE and right & NEGATIVE or left & NEGATIVE and right & POSITIVE:
        return ANY
    return (left | right) & NONZERO | left & right & NIL
