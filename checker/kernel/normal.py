"""The normal form. It has the value of the term wherever `definedness.conditions(term)` hold.

Inner products expand by bilinearity, so no dimension appears. Sums stand outermost, then inner products with
a fixed vector, then E and mean. Each of them lets out every factor that does not depend on what it ranges
over.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import count

from checker.terms import (
    CLAIM,
    CONNECTIVES,
    FALSE,
    RELATIONS,
    TRUE,
    VECTOR,
    ZERO,
    Sort,
    Symbol,
    Term,
    make,
    put,
)

from .fact import TooLarge
from .polynomial import MAX_PRODUCT, UNIT, Monomial, Poly, atom, constant, product, total

remembered = lru_cache(maxsize=1 << 16)
WRITTEN_OUT = 8  # a sum of at most this many terms is expanded
_TESTS = {">=": operator.ge, ">": operator.gt, "=": operator.eq, "!=": operator.ne}
_EVALUATED: dict[str, Callable[..., Fraction | int]] = {
    "abs": lambda values: abs(values[0]),
    "floor": lambda values: math.floor(values[0]),
    "ceiling": lambda values: math.ceil(values[0]),
    "min": min,
    "max": max,
}
_SPECIAL_VALUES = {("log", 1): 0, ("exp", 0): 1, ("cos", 0): 1, ("sin", 0): 0}


@remembered
def normal(term: Term) -> Poly:
    parts = term.parts
    match term.op:
        case _ if term.unfolded is not None:
            return normal(term.unfolded)
        case "number":
            return constant(term.head)
        case "zero":
            return constant(0)
        case "add":
            return total(map(normal, parts))
        case "neg":
            return -normal(parts[0])
        case "mul":
            return reduce(operator.mul, map(normal, parts))
        case "div":
            return normal(parts[0]) * _reciprocal(parts[1])
        case "pow" if (exponent := normal(parts[1]).value) is not None and exponent.denominator <= 2:
            if exponent.denominator == 2:
                return normal(parts[0]).root() ** exponent.numerator
            return (_reciprocal if exponent < 0 else normal)(parts[0]) ** abs(exponent.numerator)
        case "pow" if normal(parts[0]).value == 1:
            return UNIT
        case "sqrt":
            return normal(parts[0]).root()
        case "dot":
            return inner(normal(parts[0]), normal(parts[1]))
        case "norm":
            return inner(normal(parts[0]), normal(parts[0])).root()
        case "sum":
            return _summed(parts[0], normal(parts[1]), canonical(parts[2]), canonical(parts[3]))
        case "expect":
            return _averaged(None, normal(parts[0]))
        case "mean":
            return _averaged(parts[0], normal(parts[1]))
        case "min_over" | "max_over":
            name = _bound_name(*parts)
            return atom(term.with_parts(name, *map(canonical, (term.at(name), *parts[2:]))))
        case "if" if (condition := canonical(parts[0])) is TRUE or condition is FALSE:
            return normal(parts[1 if condition is TRUE else 2])
    return _applied(term, [canonical(part) for part in parts])


def _applied(term: Term, parts: list[Term]) -> Poly:
    if term.op in ("min", "max"):
        parts = sorted(set(parts), key=lambda part: part.order)
        if len(parts) == 1:
            return normal(parts[0])
    if parts and term.op not in ("apply", "if"):
        values = [normal(part).value for part in parts]
        if term.op in _EVALUATED and None not in values:
            return constant(_EVALUATED[term.op](values))
        if (term.op, values[0]) in _SPECIAL_VALUES:
            return constant(_SPECIAL_VALUES[term.op, values[0]])  # type: ignore[index]
    return atom(term.with_parts(*parts))


def _reciprocal(term: Term) -> Poly:
    """1/term, keeping the factors that the author wrote apart."""
    if term.unfolded is not None:
        return _reciprocal(term.unfolded)
    if term.op == "mul":
        return reduce(operator.mul, map(_reciprocal, term.parts))
    if term.op == "div":
        return normal(term.parts[1]) * _reciprocal(term.parts[0])
    if term.op == "pow" and type(exponent := normal(term.parts[1]).value) is int and exponent > 0:
        return _reciprocal(term.parts[0]) ** exponent
    return normal(term).inverse()


def inner(left: Poly, right: Poly) -> Poly:
    if len(left.terms) * len(right.terms) > MAX_PRODUCT:
        raise TooLarge(f"an inner product expands past the limit of {MAX_PRODUCT} terms")
    firsts, seconds = (side.split(lambda base: base.sort is VECTOR).items() for side in (left, right))
    return total(a * b * _paired(u[0][0], v[0][0]) for u, a in firsts for v, b in seconds)


def _paired(*vectors: Term) -> Poly:
    first, second = sorted(vectors, key=lambda vector: (vector.op != "sum", vector.order))
    if first.op == "sum":
        return _within(first, lambda body: inner(body, atom(second)))
    return atom(make("dot", first, second))


def _within(summation: Term, change: Callable[[Poly], Poly]) -> Poly:
    """A linear change made to each term of a sum. The new index can be captured by nothing."""
    index = summation.parts[0].head.fresh()()
    return _summed(index, change(normal(summation.at(index))), *summation.parts[2:])


@cache
def _bound_variable(sort: Sort, position: int) -> Term:
    return Symbol(f"#{sort.name[0].lower()}{position}", sort)()


def _bound_name(variable: Term, body: Term, *limits: Term) -> Term:
    """The first standard name for `variable` that nothing else in the binder has."""
    taken = (body.free - variable.free).union(*(limit.free for limit in limits))
    names = (_bound_variable(variable.sort, position) for position in count(1))
    return next(name for name in names if name.head not in taken)


def _summed(index: Term, body: Poly, lower: Term, upper: Term) -> Poly:
    length = normal(upper) - normal(lower) + UNIT
    if length.value is not None and length.value <= WRITTEN_OUT:
        return total(normal(put(body.term(), index, lower + k)) for k in range(int(length.value)))

    def summed(monomial: Monomial) -> Poly:
        if not monomial:
            return length
        summand = Poly({monomial: 1}).term()
        if (name := _bound_name(index, summand, lower, upper)) is index:
            return atom(make("sum", index, summand, lower, upper))
        return normal(make("sum", name, put(summand, index, name), lower, upper))

    return total(outer * summed(m) for m, outer in body.split(lambda base: index.head in base.free).items())


def _averaged(sample: Term | None, body: Poly) -> Poly:
    """The mean over one sample variable or, given none, the expectation over all the samples."""

    def varies(term: Term) -> bool:
        return term.random if sample is None else sample.head in term.free

    def averaged(monomial: Monomial) -> Poly:
        if not monomial:
            return UNIT
        linear = [base for base, n in monomial if n == 1]
        sums = [s for s in linear if s.op == "sum" and not any(map(varies, s.parts[2:]))]
        dots = [d for d in linear if d.op == "dot" and not all(map(varies, d.parts))]
        if len(sums) == 1:
            rest = product((*monomial, (sums[0], -1)))
            return _within(sums[0], lambda summand: _averaged(sample, rest * summand))
        if len(dots) == 1 and all(base.sort is not VECTOR for base in linear):
            fixed, varying = sorted(dots[0].parts, key=varies)
            return inner(atom(fixed), _averaged(sample, product((*monomial, (dots[0], -1), (varying, 1)))))
        term = Poly({monomial: 1}).term()
        if sample is None:
            return atom(make("expect", term))
        if (name := _bound_name(sample, term)) is sample:
            return atom(make("mean", sample, term))
        return normal(make("mean", name, put(term, sample, name)))

    return total(outer * averaged(monomial) for monomial, outer in body.split(varies).items())


@remembered
def difference(relation: Term) -> tuple[str, Poly]:
    """A relation as `p >= 0`, `p > 0`, `p = 0` or `p != 0`: the comparison, and p."""
    left, right = map(normal, relation.parts)
    if "<" in relation.op:
        return relation.op.replace("<", ">"), right - left
    return relation.op, left - right


@remembered
def canonical(term: Term) -> Term:
    """The normal form as a term. Quantified claims stay as they are."""
    if term.sort is not CLAIM:
        return normal(term).term(term.sort)
    if term.unfolded is not None:
        return canonical(term.unfolded)
    if term.op in RELATIONS:
        op, poly = difference(term)
        poly = constant(0) if poly.is_zero else inner(poly, poly) if term.parts[0].sort is VECTOR else poly
        if poly.value is not None:
            return TRUE if _TESTS[op](poly.value, 0) else FALSE
        sign = -1 if op in ("=", "!=") and poly.ordered()[0][1] < 0 else 1
        return make(op, poly.scaled(sign / poly.content()).term(), ZERO)
    if term.op in CONNECTIVES or term.op in ("apply", "known"):
        return term.with_parts(*map(canonical, term.parts))
    return term
