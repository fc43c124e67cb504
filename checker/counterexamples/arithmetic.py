"""What every kind of number must offer, so that one evaluator serves floats, exact values and formulas."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

# A number, a vector or a truth value, in whichever form the arithmetic at hand uses.
Value = Any

COMPARISONS: dict[str, Callable[[Value, Value], Value]] = {
    "<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt,
    "=": operator.eq, "!=": operator.ne,
}  # fmt: skip


class NoValue(Exception):
    """Evaluation ended without an answer."""


class Undefined(NoValue):
    """A division by zero, a root or logarithm outside its domain, or a range that runs backwards."""


class Unsure(NoValue):
    """There may be a value, but it is beyond the precision, the work limit or the method."""


class Vector(tuple[Value, ...]):
    __slots__ = ()

    def __add__(self, other: Value) -> Vector:
        return Vector(map(operator.add, self, other))

    def __sub__(self, other: Value) -> Vector:
        return Vector(map(operator.sub, self, other))

    def __mul__(self, factor: Value) -> Vector:
        return Vector([factor * entry for entry in self])

    __rmul__ = __mul__

    def __neg__(self) -> Vector:
        return Vector(map(operator.neg, self))

    def dot(self, other: Vector) -> Value:
        return sum(map(operator.mul, self, other))


def entries(value: Value) -> tuple[Value, ...]:
    return value if isinstance(value, Vector) else (value,)


def rational(value: float) -> Fraction:
    """The number that a parameter of the search stands for."""
    return Fraction(value).limit_denominator(10**7)


class Arithmetic(ABC):
    """Sums and products use Python's operators. Whatever can fail or branch goes through these methods."""

    # The unknown conditions under which the present value is being computed.
    conditions: tuple[Value, ...] = ()

    def constant(self, value: int | Fraction) -> Value:
        return value

    def parameter(self, value: float) -> Value:
        return self.constant(rational(value))

    def tamed(self, value: Value) -> Value:
        """The value in a form of bounded size, so that a recursion cannot double its digits at each step."""
        return value

    @abstractmethod
    def reciprocal(self, value: Value) -> Value: ...

    @abstractmethod
    def power(self, base: Value, exponent: Value) -> Value: ...

    @abstractmethod
    def function(self, name: str, *arguments: Value) -> Value:
        """One of pi, log, exp, cos, sin, floor and ceiling."""

    def compare(self, relation: str, left: Value, right: Value) -> Value:
        return COMPARISONS[relation](left, right)

    def pick(self, condition: Value, then: Value, otherwise: Value) -> Value:
        return then if condition else otherwise

    def branch(self, condition: Value, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        """Like `pick`, but a case need be defined only where it applies."""
        return then() if condition else otherwise()

    def all(self, truths: Iterable[Value]) -> Value:
        result: Value = True
        for truth in truths:
            result = self.pick(result, truth, False)
        return result

    def equal(self, left: Value, right: Value) -> Value:
        return self.all(self.compare("=", a, b) for a, b in zip(entries(left), entries(right), strict=True))

    def relate(self, relation: str, left: Value, right: Value) -> Value:
        """Like `compare`, for vectors too."""
        if not isinstance(left, Vector):
            return self.compare(relation, left, right)
        return self.pick(self.equal(left, right), relation == "=", relation != "=")

    def sqrt(self, value: Value) -> Value:
        return self.power(value, self.constant(Fraction(1, 2)))

    def min(self, first: Value, second: Value) -> Value:
        return self.pick(first < second, first, second)

    def max(self, first: Value, second: Value) -> Value:
        return self.pick(first < second, second, first)

    def abs(self, value: Value) -> Value:
        return self.pick(value < 0, -value, value)

    def clip(self, value: Value, lower: Value, upper: Value) -> Value:
        return self.pick(value < lower, lower, self.min(value, upper))

    def sign(self, value: Value, at_zero: Value) -> Value:
        return self.pick(value < 0, -1, self.pick(value > 0, 1, at_zero))

    def huber(self, value: Value, width: Value) -> Value:
        """value²/2 up to `width` from zero, and linear beyond."""
        slope = self.clip(value, -width, width)
        return slope * (value - slope * self.constant(Fraction(1, 2)))
