"""Arithmetic that is never wrong: fractions where possible, and otherwise intervals that hold the value."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import to_rational

from .arithmetic import Arithmetic, Undefined, Unsure, Value, Vector

_intervals = MPIntervalContext()
_intervals.prec = 200
_LARGEST_BITS = 20_000


def _span(value: Value) -> Value:
    if isinstance(value, Enclosure):
        return value.span
    return _intervals.mpf(value.numerator) / value.denominator


def _enclosed(span: Value) -> Value:
    enclosure = Enclosure(span)
    return enclosure.lower if enclosure.lower == enclosure.upper else enclosure


def _lifted(operation: Callable[[Value, Value], Value]) -> Callable[[Enclosure, Value], Value]:
    def method(self: Enclosure, other: Value) -> Value:
        return NotImplemented if isinstance(other, Vector) else _enclosed(operation(self.span, _span(other)))

    return method


def _ordered(relation: Callable[[Value, Value], Value]) -> Callable[[Enclosure, Value], Value]:
    return lambda self, other: relation(_side(self - other), 0)


def _side(value: Value) -> Value:
    """A fraction with the sign of `value`."""
    if not isinstance(value, Enclosure):
        return value
    if value.lower <= 0 <= value.upper:
        raise Unsure
    return value.lower


class Enclosure:
    """A real number known to lie between two fractions. A comparison that is too close to call raises."""

    def __init__(self, span: Value) -> None:
        ends = span._mpi_
        # mpmath marks an infinite end with a negative bit count.
        if any(bits < 0 or abs(exponent) > _LARGEST_BITS for _, _, exponent, bits in ends):
            raise Unsure
        self.span = span
        self.lower, self.upper = (Fraction(*map(int, to_rational(end))) for end in ends)

    __add__ = __radd__ = _lifted(operator.add)
    __mul__ = __rmul__ = _lifted(operator.mul)
    __sub__, __rsub__ = _lifted(operator.sub), _lifted(lambda a, b: b - a)
    __lt__, __le__ = _ordered(operator.lt), _ordered(operator.le)
    __gt__, __ge__ = _ordered(operator.gt), _ordered(operator.ge)

    def __neg__(self) -> Enclosure:
        return Enclosure(-self.span)

    def __float__(self) -> float:
        return float(self.lower)


def is_whole(value: Value) -> bool:
    return isinstance(value, int | Fraction) and value.denominator == 1


def _bits(value: int | Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _rational_root(value: int | Fraction) -> Fraction | None:
    root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
    return root if root * root == value else None


class Exact(Arithmetic):
    def compare(self, relation: str, left: Value, right: Value) -> Value:
        return super().compare(relation, 0 if left is right else _side(left - right), 0)

    def tamed(self, value: Value) -> Value:
        if isinstance(value, Vector):
            return Vector(map(self.tamed, value))
        is_long = isinstance(value, int | Fraction) and _bits(value) > _LARGEST_BITS
        return self.enclose(_enclosed(_span(value))) if is_long else value

    def enclose(self, value: Value) -> Value:
        """A fraction or an enclosure, in the form that this arithmetic works with."""
        return value

    def reciprocal(self, value: Value) -> Value:
        if _side(value) == 0:
            raise Undefined
        return _enclosed(1 / value.span) if isinstance(value, Enclosure) else 1 / Fraction(value)

    def power(self, base: Value, exponent: Value) -> Value:
        if is_whole(exponent):
            return self._whole_power(base, int(exponent))
        if base < 0 or (_side(base) == 0 and exponent < 0):
            raise Undefined
        if not isinstance(base, Enclosure):
            if base in (0, 1):
                return base
            if is_whole(2 * exponent) and (root := _rational_root(base)):
                return self._whole_power(root, int(2 * exponent))
        return self.function("exp", exponent * self.function("log", base))

    def _whole_power(self, base: Value, exponent: int) -> Value:
        if exponent < 0:
            return self._whole_power(self.reciprocal(base), -exponent)
        if isinstance(base, Enclosure) or _bits(base) * exponent > _LARGEST_BITS:
            return _enclosed(_span(base) ** exponent)
        return base**exponent

    def function(self, name: str, *arguments: Value) -> Value:
        if name == "pi":
            return Enclosure(+_intervals.pi)
        (value,) = arguments
        if name in ("floor", "ceiling"):
            rounded = math.floor if name == "floor" else math.ceil
            ends = (value.lower, value.upper) if isinstance(value, Enclosure) else (value, value)
            if rounded(ends[0]) != rounded(ends[1]):
                raise Unsure
            return rounded(ends[0])
        if name == "log" and value <= 0:
            raise Undefined
        return _enclosed(getattr(_intervals, name)(_span(value)))
