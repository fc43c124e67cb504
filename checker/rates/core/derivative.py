"""The mean value theorem: f(t) - f(t + 1) has the sign of -f' between the two."""

from __future__ import annotations

from collections.abc import Iterator

from checker.terms import INTEGER, ONE, SCALAR, ZERO, Symbol, Term, cos, log, make, put, sin

from .facts import Facts
from .signs import ANY, NIL, POSITIVE, negated

_SMOOTH = frozenset({"add", "neg", "mul", "div", "pow", "sqrt", "log", "exp", "cos", "sin", "apply"})


def gap_by_derivative(facts: Facts, left: Term, right: Term) -> int:
    for index in (part for part in left.walk() if part.is_variable and part.sort is INTEGER):
        for earlier, later in ((left, right), (right, left)):
            if put(earlier, index, index + 1) is later:
                slope = _slope(facts, earlier, index) | NIL
                return negated(slope) if earlier is left else slope
    return ANY


def _slope(facts: Facts, function: Term, index: Term) -> int:
    if any(part.op not in _SMOOTH for part in function.walk() if index.head in part.free):
        return ANY
    x = Symbol("x", SCALAR)()
    between, function = facts.assuming(x >= index, x <= index + 1), put(function, index, x)
    if not all(between.has_sign(between.form(part), POSITIVE) for part in _must_be_positive(function, x)):
        return ANY
    return between.sign(between.form(_derivative(function, x)))


def _must_be_positive(term: Term, x: Term) -> Iterator[Term]:
    """For the term to be differentiable. Inner ones come first."""
    if x.head in term.free:
        for part in term.parts:
            yield from _must_be_positive(part, x)
        if term.op in ("div", "sqrt", "log", "pow"):
            yield term.parts[1 if term.op == "div" else 0]


def _derivative(term: Term, x: Term) -> Term:
    if x.head not in term.free or term is x:
        return ONE if term is x else ZERO
    parts, slopes = term.parts, [_derivative(part, x) for part in term.parts]
    match term.op:
        case "add" | "neg":
            return make(term.op, *slopes)
        case "mul":
            return make(
                "add", *(make("mul", *parts[:k], slope, *parts[k + 1 :]) for k, slope in enumerate(slopes))
            )
        case "div":
            return (slopes[0] - term * slopes[1]) / parts[1]
        case "pow":
            return term * (slopes[1] * log(parts[0]) + parts[1] * slopes[0] / parts[0])
    outer = {
        "sqrt": term / (2 * parts[0]),
        "log": 1 / parts[0],
        "exp": term,
        "cos": -sin(parts[0]),
        "sin": cos(parts[0]),
    }
    return outer[term.op] * slopes[0]
