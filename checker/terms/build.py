"""The functions with which authors write terms and claims. Unlike sympy's, they never evaluate."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import sympy

from .sorts import SAMPLE, SCALAR, VECTOR, InputError
from .term import TRUE, ZERO, Symbol, Term, lift, make


def _function(op: str) -> Callable[..., Term]:
    return lambda *parts: make(op, *map(lift, parts))


sqrt, log, exp, cos, sin = map(_function, ("sqrt", "log", "exp", "cos", "sin"))
floor, ceiling, Abs = map(_function, ("floor", "ceiling", "abs"))
dot, norm = _function("dot"), _function("norm")
Or, Not, Implies = map(_function, ("or", "not", "implies"))
pi, ZERO_VECTOR = make("pi"), make("zero")


def relation(op: str, left: object, right: object) -> Term:
    sides = lift(left), lift(right)
    if any(side.sort is VECTOR for side in sides):
        return make(op, *(ZERO_VECTOR if side is ZERO else side for side in sides))
    return make(op, *sides)


Eq, Ne = partial(relation, "="), partial(relation, "!=")


def And(*claims: object) -> Term:
    return lift(claims[0]) if len(claims) == 1 else make("and", *map(lift, claims))


def between(index: Term, lower: Term, upper: Term) -> Term:
    return And(lower <= index, index <= upper)


def ForAll(variable: Term, claim: object, where: object = TRUE) -> Term:
    return make("forall", variable, lift(claim) if where is TRUE else Implies(where, claim))


def _ranged(op: str, body: object, limits: object) -> Term:
    if not isinstance(limits, tuple | list | sympy.Tuple) or len(limits) != 3:
        raise InputError("a range is written (index, lower, upper)")
    index, lower, upper = map(lift, limits)
    if SCALAR in (lower.sort, upper.sort):
        raise InputError(f"the range of {index} needs integer limits; round with floor() or ceiling()")
    return make(op, index, lift(body), lower, upper)


def Sum(body: object, limits: object, *outer: object) -> Term:
    """`Sum(a[t], (t, 1, T))`. As in sympy, further ranges go outside the first."""
    total = _ranged("sum", body, limits)
    return Sum(total, *outer) if outer else total


def _extreme(op: str, *parts: object) -> Term:
    if len(parts) == 2 and isinstance(parts[1], tuple):
        return _ranged(f"{op}_over", *parts)
    return make(op, *map(lift, parts))


# Min(a, b, ...) of some terms, or Min(a[t], (t, 1, T)) over a range.
Min, Max = partial(_extreme, "min"), partial(_extreme, "max")


def Piecewise(*cases: tuple[object, object]) -> Term:
    """`Piecewise((value, condition), ..., (value, True))`: the first case that holds."""
    (value, condition), *rest = cases
    if rest:
        return make("if", lift(condition), lift(value), Piecewise(*rest))
    if condition is not True and condition is not sympy.true:
        raise InputError("the last case of a Piecewise must be (value, True)")
    return lift(value)


def E(term: object) -> Term:
    """The expectation over all the samples."""
    return make("expect", lift(term))


def mean(sample: Term | Symbol, body: object) -> Term:
    """The average of `body` over one fresh sample, with everything else held fixed."""
    if isinstance(sample, Symbol) or sample.sort is not SAMPLE:
        raise InputError("mean() averages over a sample variable, which d.sample() declares")
    return make("mean", sample, lift(body))


def Known(term: object, before: object) -> Term:
    """The claim that `term` depends only on the samples whose index is less than `before`."""
    return make("known", lift(term), lift(before))


def In(point: object, region: Symbol) -> Term:
    return region(point)


def Tends(term: object, index: Term, limit: object) -> Term:
    """The claim that `term` tends to `limit` (a scalar, or `oo`) as `index` grows."""
    if limit is sympy.oo:
        return make("diverges", index, lift(term))
    return make("tends", index, lift(term), lift(limit))
