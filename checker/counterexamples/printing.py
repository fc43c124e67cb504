"""Arithmetic that builds a formula to show. The table thereby prints the very function that was run."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from decimal import Context, Decimal
from fractions import Fraction

import sympy
from sympy.printing.str import StrPrinter

from .arithmetic import Arithmetic, Value, Vector, entries

_SHORT_DENOMINATOR, _SHORT_NUMERATOR = 64, 10**6


def _kept(name: str) -> Callable[..., Value]:
    """A function that sympy will leave alone."""
    return lambda _, *arguments: sympy.Function(name)(*arguments)


class Printing(Arithmetic):
    min, abs, clip, huber = map(_kept, ("min", "abs", "clip", "huber"))

    def max(self, first: Value, second: Value) -> Value:
        return first if sympy.Ge(first, second) is sympy.true else self.function("max", first, second)

    def constant(self, value: int | Fraction) -> Value:
        return sympy.Rational(value.numerator, value.denominator)

    def reciprocal(self, value: Value) -> Value:
        return sympy.S.One / value

    def power(self, base: Value, exponent: Value) -> Value:
        return sympy.Pow(base, exponent)

    def function(self, name: str, *arguments: Value) -> Value:
        return _kept(name)(self, *arguments) if arguments else sympy.Symbol(name)

    def sign(self, value: Value, at_zero: Value) -> Value:
        return self.function({0: "sign", 1: "sign_right", -1: "sign_left"}[at_zero], value)

    def compare(self, relation: str, left: Value, right: Value) -> Value:
        return sympy.Rel(left, right, "==" if relation == "=" else relation)

    def all(self, truths: Iterable[Value]) -> Value:
        return sympy.And(*truths)

    def pick(self, condition: Value, then: Value, otherwise: Value) -> Value:
        return sympy.Piecewise((then, condition), (otherwise, True))

    def branch(self, condition: Value, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        return self.pick(condition, then(), otherwise())


class _Printer(StrPrinter):
    def _print_Function(self, formula: Value) -> str:
        arguments = self.stringify(formula.args, ", ")
        return f"|{arguments}|" if formula.func.__name__ == "abs" else f"{formula.func.__name__}({arguments})"

    def _print_Piecewise(self, formula: Value) -> str:
        *cases, (last, _) = sympy.piecewise_fold(formula).args
        listed = [f"{self._print(value)} if {self._print(condition)}" for value, condition in cases]
        return f"({', '.join(listed)}, else {self._print(last)})"

    def _print_Relational(self, formula: Value) -> str:
        return f"{self._print(formula.lhs)} {formula.rel_op.replace('==', '=')} {self._print(formula.rhs)}"

    def _print_And(self, formula: Value) -> str:
        return " and ".join(map(self._print, formula.args))


def _coordinates(value: Vector, show: Callable[[Value], str]) -> str:
    return show(value[0]) if len(value) == 1 else f"({', '.join(map(show, value))})"


def formula_text(value: Value) -> str:
    if isinstance(value, Vector):
        return _coordinates(value, formula_text)
    if isinstance(value, bool | sympy.logic.boolalg.BooleanAtom):
        return str(value).lower()
    text: str = _Printer().doprint(value).replace("**", "^")
    return text[1:-1] if isinstance(value, sympy.Piecewise) else text


def is_short(value: Value) -> bool:
    """Whether the value reads well as an exact fraction."""
    return all(
        isinstance(entry, int | Fraction)
        and entry.denominator <= _SHORT_DENOMINATOR
        and abs(entry.numerator) < _SHORT_NUMERATOR
        for entry in entries(value)
    )


def decimal_text(value: Value, digits: int = 4) -> str:
    if isinstance(value, Vector):
        return _coordinates(value, lambda entry: decimal_text(entry, digits))
    fraction = value if isinstance(value, int | Fraction) else value.lower
    rounded = Context(prec=digits).divide(Decimal(fraction.numerator), Decimal(fraction.denominator))
    return f"{rounded:g}"


def number_text(value: Value) -> str:
    """A short fraction exactly, and anything else rounded."""
    if isinstance(value, Vector):
        return _coordinates(value, number_text)
    return str(value).lower() if is_short(value) else decimal_text(value)
