"""Fast, approximate arithmetic. It guides the search and decides nothing."""

from __future__ import annotations

import math
from fractions import Fraction

from .arithmetic import COMPARISONS, Arithmetic, Undefined, Unsure, Value

_ROUNDING, _NEGLIGIBLE = 1e-10, 1e-14
_LARGEST_INTEGER_BITS = 1000


def close(left: float, right: float) -> bool:
    return abs(left - right) <= _ROUNDING * (abs(left) + abs(right)) + _NEGLIGIBLE


class Floats(Arithmetic):
    def constant(self, value: int | Fraction) -> Value:
        return value if type(value) is int else value.numerator / value.denominator

    def parameter(self, value: float) -> Value:
        return value

    def tamed(self, value: Value) -> Value:
        return float(value) if type(value) is int else value

    def reciprocal(self, value: Value) -> Value:
        if close(value, 0):
            raise Undefined
        return 1 / value

    def sqrt(self, value: Value) -> Value:
        return self.power(value, 0.5)

    def power(self, base: Value, exponent: Value) -> Value:
        if (base == 0 and exponent < 0) or (base < 0 and exponent % 1):
            raise Undefined
        if type(base) is int and base.bit_length() * exponent > _LARGEST_INTEGER_BITS and abs(base) > 1:
            raise Unsure
        return base**exponent

    def function(self, name: str, *arguments: Value) -> Value:
        if name == "pi":
            return math.pi
        if not math.isfinite(arguments[0]):
            raise Unsure
        if name == "log" and arguments[0] <= 0:
            raise Undefined
        return getattr(math, "ceil" if name == "ceiling" else name)(*arguments)

    def compare(self, relation: str, left: Value, right: Value) -> Value:
        return COMPARISONS[relation](left, left if close(left, right) else right)
