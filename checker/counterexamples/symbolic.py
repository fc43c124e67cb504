"""Arithmetic on unknown reals, with which Z3 confirms a hypothesis at every point at once.

Whatever is not polynomial becomes a new unknown, with facts that its true value satisfies. So the formula
allows more than can really happen, and only `unsat` is an answer.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, reduce
from operator import mul

import z3

from .arithmetic import Unsure, Value, Vector
from .exact import Enclosure, Exact, is_whole

_LONGEST_TEXT = 50_000
_HIGHEST_DEGREE = 8
_RESOURCE_LIMIT = 150_000


def text(value: Value) -> str:
    """The value in SMT-LIB."""
    if isinstance(value, Formula):
        return value.text
    if isinstance(value, bool):
        return str(value).lower()
    magnitude = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {magnitude})" if value < 0 else magnitude


def _apply(op: str, *parts: Value) -> Formula:
    degrees = [part.degree for part in parts if isinstance(part, Formula)]
    degree = sum(degrees) if op == "*" else max(degrees, default=0)
    return Formula(f"({op} {' '.join(map(text, parts))})", degree)


def _relation(op: str) -> Callable[[Formula, Value], Formula]:
    return lambda self, other: _apply(op, self, other)


class Formula:
    """A real or a truth value that depends on unknowns."""

    def __init__(self, text: str, degree: int) -> None:
        if len(text) > _LONGEST_TEXT or degree > _HIGHEST_DEGREE:
            raise Unsure
        self.text, self.degree = text, degree

    def __add__(self, other: Value) -> Value:
        return self if other == 0 else _apply("+", self, other)

    def __mul__(self, other: Value) -> Value:
        if isinstance(other, Vector):
            return NotImplemented
        return other if other == 0 else self if other == 1 else _apply("*", self, other)

    __radd__, __rmul__ = __add__, __mul__
    __lt__, __le__, __gt__, __ge__ = _relation("<"), _relation("<="), _relation(">"), _relation(">=")

    def __neg__(self) -> Formula:
        return _apply("-", self)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __bool__(self) -> bool:
        raise Unsure


def is_unknown(*values: Value) -> bool:
    return any(isinstance(value, Formula) for value in values)


@cache
def _context() -> z3.Context:
    return z3.Context()


class Symbolic(Exact):
    def __init__(self) -> None:
        self._unknowns: dict[object, Formula] = {}
        self._facts: list[Value] = []
        self._needs: list[Value] = []  # what must hold for every value so far to be defined
        self._increasing: dict[str, list[tuple[Value, Value]]] = {}

    def unknown(self, *key: object) -> Formula:
        """The same unknown for the same key, and a new one if there is no key."""
        name = f"u{len(self._unknowns)}"
        return self._unknowns.setdefault(key or name, Formula(name, 1))

    def assume(self, fact: Value, where: Value = True) -> None:
        """Restrict new unknowns. Some values of them must satisfy the fact, whatever the older ones are."""
        self._facts.append(self.pick(where, fact, True))

    def need(self, condition: Value) -> None:
        self._needs.append(self.pick(self.all(self.conditions), condition, True))

    def proves(self, claim: Value) -> bool:
        """Whether the claim is defined and true for all values of the unknowns."""
        goal = self.all([*self._needs, claim])
        if not is_unknown(goal):
            return bool(goal)
        script = [f"(declare-const {unknown.text} Real)" for unknown in self._unknowns.values()]
        script += [f"(assert {text(fact)})" for fact in (*self._facts, _apply("not", goal))]
        solver = z3.Tactic("qfnra-nlsat", _context()).solver()
        solver.set("rlimit", _RESOURCE_LIMIT)
        solver.from_string("\n".join(script))
        return bool(solver.check() == z3.unsat)

    def compare(self, relation: str, left: Value, right: Value) -> Value:
        if not is_unknown(left, right):
            return super().compare(relation, left, right)
        if text(left) == text(right):
            return super().compare(relation, 0, 0)
        return _apply("distinct" if relation == "!=" else relation, left, right)

    def pick(self, condition: Value, then: Value, otherwise: Value) -> Value:
        if not is_unknown(condition):
            return then if condition else otherwise
        if isinstance(then, Vector):
            return Vector(self.pick(condition, a, b) for a, b in zip(then, otherwise, strict=True))
        if text(then) == text(otherwise):
            return then
        return _apply("ite", Formula(condition.text, 0), then, otherwise)

    def branch(self, condition: Value, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        if not is_unknown(condition):
            return super().branch(condition, then, otherwise)
        outer = self.conditions
        try:
            self.conditions = (*outer, condition)
            first = then()
            self.conditions = (*outer, _apply("not", condition))
            return self.pick(condition, first, otherwise())
        finally:
            self.conditions = outer

    def reciprocal(self, value: Value) -> Value:
        if not is_unknown(value):
            return super().reciprocal(value)
        result, defined = self.unknown("reciprocal", value.text), self.compare("!=", value, 0)
        self.need(defined)
        self.assume(self.equal(result * value, 1), where=defined)
        return result

    def power(self, base: Value, exponent: Value) -> Value:
        if is_whole(exponent):
            if not is_unknown(base):
                return self.enclose(super().power(base, exponent))
            if abs(exponent) > _HIGHEST_DEGREE:
                raise Unsure
            return reduce(mul, [self.reciprocal(base) if exponent < 0 else base] * abs(int(exponent)), 1)
        if is_whole(2 * exponent):
            return self.power(self.sqrt(base), 2 * exponent)
        return self.function("exp", exponent * self.function("log", base))

    def sqrt(self, value: Value) -> Value:
        if not is_unknown(value) and not isinstance(exact := Exact().sqrt(value), Enclosure):
            return exact
        root = self.unknown("sqrt", text(value))
        self.need(value >= 0)
        self.assume(self.all([root >= 0, self.equal(root * root, value)]), where=value >= 0)
        return root

    def function(self, name: str, *arguments: Value) -> Value:
        if is_unknown(*arguments):
            result = self.unknown(name, *map(text, arguments))
            self._assume_laws(name, arguments[0], result)
        else:
            result = self.enclose(super().function(name, *arguments))
        if name in ("log", "exp"):
            self._assume_increasing(name, arguments[0], result)
        return result

    def enclose(self, value: Value) -> Value:
        if not isinstance(value, Enclosure):
            return value
        result = self.unknown()
        self.assume(self.all([result >= value.lower, result <= value.upper]))
        return result

    def _assume_laws(self, name: str, argument: Formula, result: Formula) -> None:
        if name == "log":
            self.need(argument > 0)
            self.assume(self.all([result <= argument - 1, result * argument >= argument - 1]), argument > 0)
        elif name == "exp":
            self.assume(self.all([result > 0, result >= 1 + argument, result * (1 - argument) <= 1]))
        elif name == "floor":
            self.assume(self.all([result <= argument, result > argument - 1]))
        elif name == "ceiling":
            self.assume(self.all([result >= argument, result < argument + 1]))
        else:
            self.assume(self.all([result >= -1, result <= 1]))

    def _assume_increasing(self, name: str, argument: Value, result: Value) -> None:
        earlier = self._increasing.setdefault(name, [])
        for other, other_result in earlier:
            inside = self.all([argument > 0, other > 0]) if name == "log" else True
            self.assume(result <= other_result, where=self.all([inside, argument <= other]))
            self.assume(result >= other_result, where=self.all([inside, argument >= other]))
        earlier.append((argument, result))
