"""Rational bounds on a term without variables, by interval arithmetic with outward rounding."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from mpmath import iv, libmp

from checker.terms import Term

_LARGEST_EXPONENT = 5_000


def enclose(term: Term) -> tuple[Fraction, Fraction] | None:
    try:
        ends = _interval(term)._mpi_
    except (ArithmeticError, ValueError, AttributeError):  # undefined, complex, or beyond this module
        return None
    if any(end in (libmp.finf, libmp.fninf, libmp.fnan) or abs(end[2]) > _LARGEST_EXPONENT for end in ends):
        return None
    low, high = (Fraction(*map(int, libmp.to_rational(end))) for end in ends)
    return low, high


def _interval(term: Term) -> Any:
    match term.op, list(map(_interval, term.parts)):
        case "number", ():
            return iv.mpf(term.head.numerator) / term.head.denominator
        case "pi", ():
            return +iv.pi
        case "add", parts:
            return sum(parts)
        case "mul", parts:
            return math.prod(parts)
        case "neg", (value,):
            return -value
        case "div", (top, bottom):
            return top / bottom
        case "pow", (base, exponent) if abs(exponent).b < _LARGEST_EXPONENT:
            return base**exponent
        case "exp", (value,) if abs(value).b < _LARGEST_EXPONENT:
            return iv.exp(value)
        case "sqrt" | "log" | "cos" | "sin", (value,):
            return getattr(iv, term.op)(value)
    raise ValueError(term.op)
