"""Crossing between terms and ordinary Python or sympy values."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from fractions import Fraction
from functools import reduce
from operator import add, mul
from types import MappingProxyType
from typing import Any

import sympy

from . import build
from .sorts import RELATIONS, InputError
from .term import ONE, Held, Symbol, Term, make, number

_FUNCTIONS = {
    "log": sympy.log, "exp": sympy.exp, "cos": sympy.cos, "sin": sympy.sin, "abs": sympy.Abs,
    "floor": sympy.floor, "ceiling": sympy.ceiling, "min": sympy.Min, "max": sympy.Max,
    "and": sympy.And, "or": sympy.Or, "not": sympy.Not, "implies": sympy.Implies,
}  # fmt: skip
_OPERATORS = {function: op for op, function in _FUNCTIONS.items()}
_crossing: ContextVar[Mapping[Any, Any]] = ContextVar("crossing", default=MappingProxyType({}))


def exact(value: float) -> Fraction:
    """The simple rational that a float stands for: 0.9 is 9/10, and 1/3 is a third."""
    if math.isfinite(value):
        if float(short := f"{value:.12g}") == value:
            return Fraction(short)
        simple = Fraction(value).limit_denominator(100_000)
        error = max(2 * math.ulp(value), 2**-53)  # 1 - 0.999 has the error of 0.999
        if abs(simple - Fraction(value)) <= error and 0 < abs(simple.numerator) < 10**7:
            return simple
    raise InputError(f"{value!r} is not a simple fraction; write it exactly, as in sqrt(2) or Rational(1, 7)")


def read(value: Any, known: Mapping[Any, Any] | None = None) -> Term:
    """The term for a number or a sympy expression. `known` gives terms for sympy's symbols."""
    known = known or _crossing.get()

    def visit(value: Any) -> Term:
        if isinstance(value, Term):
            return value
        if isinstance(value, Held):
            return visit(value.claim)
        if isinstance(value, bool | sympy.logic.boolalg.BooleanAtom):
            raise InputError(
                f"found {value} where a claim or a term belongs: write Eq(a, b) for a == b "
                "and Ne(a, b) for a != b, with Eq and Ne from checker"
            )
        if isinstance(value, Symbol):
            raise InputError(f"{value.name} needs an index or arguments")
        if isinstance(value, numbers.Rational):
            return number(Fraction(int(value.numerator), int(value.denominator)))
        if isinstance(value, float | sympy.Float):
            return number(exact(float(value)))
        if not isinstance(value, sympy.Basic):
            raise InputError(f"expected a term or a claim, found {type(value).__name__} {value!r:.40}")
        if value in known:
            return visit(known[value])
        if value.func in known:
            return visit(known[value.func](*map(visit, value.args)))
        if value.func in _OPERATORS:
            return make(_OPERATORS[value.func], *map(visit, value.args))
        if value.is_Relational:
            return build.relation(value.rel_op.replace("==", "="), *map(visit, value.args))
        if value.is_Add:
            return reduce(add, map(visit, value.as_ordered_terms()))
        if value.is_Mul or value.is_Pow:
            return product(value)
        if isinstance(value, sympy.Sum):
            summand = visit(value.function)
            if summand.op == "mul" and summand.parts[0] is ONE:  # sympy's Sum multiplies it by 1
                summand = reduce(mul, summand.parts[1:])
            return build.Sum(summand, *(tuple(map(visit, r)) for r in value.limits))
        if isinstance(value, sympy.Piecewise):
            return build.Piecewise(*((visit(v), c if c is sympy.true else visit(c)) for v, c in value.args))
        if value is sympy.pi or value is sympy.E:
            return build.pi if value is sympy.pi else build.exp(1)
        if value.is_Symbol or isinstance(value, sympy.core.function.AppliedUndef | sympy.Indexed):
            raise InputError(f"{value} is not declared; declare it on the derivation, as in d.scalars(...)")
        if value is sympy.I:
            raise InputError("use floor and ceiling from checker, since sympy's take a term to be complex")
        if value is sympy.oo:
            raise InputError("oo can only be the limit in Tends(..., T, oo); sum up to T and state a limit")
        raise InputError(f"the checker has no meaning for {value} ({type(value).__name__})")

    def product(value: Any) -> Term:
        coefficient, factors = value.as_coeff_mul()
        if coefficient < 0:
            return -visit(sympy.Mul(-coefficient, *factors))
        top, bottom = ([number(int(n))] if n != 1 else [] for n in (coefficient.p, coefficient.q))
        for factor in factors:
            base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
            side, exponent = (bottom, -exponent) if exponent.is_Rational and exponent < 0 else (top, exponent)
            if exponent is sympy.S.Half:
                side.append(build.sqrt(visit(base)))
            else:
                side.append(visit(base) if exponent is sympy.S.One else visit(base) ** visit(exponent))
        numerator: Term = reduce(mul, top or [ONE])
        return numerator / reduce(mul, bottom) if bottom else numerator

    return visit(value)


class Bridge:
    """Takes terms to ordinary sympy and back. Nothing that sympy does in between is trusted."""

    def __init__(self) -> None:
        self._outward: dict[object, Any] = {}
        self._inward: dict[Any, Any] = {}

    def apply(self, function: Callable[[Any], object], term: Term) -> Term:
        """A function of sympy expressions, on a term. It may mix them with other terms."""
        token = _crossing.set(self._inward)
        try:
            return self.back(function(self.out(term)))
        finally:
            _crossing.reset(token)

    def back(self, value: object) -> Term:
        return read(value, self._inward)

    def out(self, term: Term) -> Any:
        if term.op == "number":
            return sympy.Rational(term.head.numerator, term.head.denominator)
        parts = [self.out(part) for part in term.parts]
        if term.op in RELATIONS:
            return sympy.Rel(*parts, {"=": "=="}.get(term.op, term.op), evaluate=False)
        if term.op in _TRANSLATIONS:
            return _TRANSLATIONS[term.op](*parts)
        key = term.head or term.op
        if key not in self._outward:
            name = term.head.name if term.head else term.op
            kind = sympy.Function if parts else sympy.Symbol
            while kind(name) in self._inward:
                name += "'"
            self._outward[key] = kind(name)
            self._inward[kind(name)] = term.with_parts if parts else term
        return self._outward[key](*parts) if parts else self._outward[key]


_TRANSLATIONS: dict[str, Callable[..., Any]] = {
    **_FUNCTIONS,
    "add": sympy.Add,
    "mul": sympy.Mul,
    "pow": sympy.Pow,
    "sqrt": sympy.sqrt,
    "pi": lambda: sympy.pi,
    "neg": lambda a: -a,
    "div": lambda a, b: a / b,
    "if": lambda condition, a, b: sympy.Piecewise((a, condition), (b, True)),
    "sum": lambda index, body, lower, upper: sympy.Sum(body, (index, lower, upper)),
}
