"""What must hold for a term to be defined, and so for its normal form to have its value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from checker.terms import (
    BINDERS,
    INTEGER,
    LIMITS,
    MODAL,
    RANGED,
    And,
    ForAll,
    Implies,
    Ne,
    Or,
    Term,
    between,
    make,
    put,
)

from .normal import WRITTEN_OUT, normal, remembered
from .polynomial import Poly


@remembered
def conditions(term: Term) -> tuple[Term, ...]:
    """Inner conditions come first, so each one is defined if those before it hold."""
    return tuple(dict.fromkeys(_conditions(term)))


def bound(binder: Term, needs: Callable[[Term], Iterable[Term]]) -> Iterator[Term]:
    """What the body of a binder needs, for every value of its variable."""
    variable, body, *limits = binder.parts
    for need in needs(body):
        if variable.head not in need.free:
            yield need
        elif binder.op in RANGED:
            index = variable.head.fresh()() if any(variable.head in end.free for end in limits) else variable
            yield ForAll(index, make("forall", variable, need).at(index), between(index, *limits))
        else:
            yield ForAll(variable, need)


def power_defined(base: Term, exponent: Term) -> Term:
    if exponent.sort is INTEGER:
        return Or(Ne(base, 0), exponent >= 0)
    return Or(base > 0, And(base >= 0, exponent >= 0))


def _conditions(term: Term) -> Iterator[Term]:
    parts = term.parts
    if term.unfolded is not None:
        yield from conditions(term.unfolded)
    elif term.op in MODAL:
        yield from (make("always", c) if c.random else c for part in parts for c in conditions(part))
    elif term.op in ("if", "implies"):
        yield from conditions(parts[0])
        for guard, branch in zip((parts[0], ~parts[0]), parts[1:], strict=False):
            yield from (Implies(guard, condition) for condition in conditions(branch))
    elif term.op in BINDERS:
        for outside in parts[2:]:
            yield from conditions(outside)
        if term.op not in LIMITS:  # the rule for limits asks for what holds eventually
            yield from bound(term, conditions)
    else:
        for part in parts:
            yield from conditions(part)
    yield from _own_conditions(term)


def _own_conditions(term: Term) -> Iterator[Term]:
    match term.op, term.parts:
        case "div", (_, denominator) if not normal(denominator).value:
            yield Ne(denominator, 0)
        case "sqrt", (radicand,):
            yield radicand >= 0
        case "log", (argument,):
            yield argument > 0
        case "pow", (base, exponent):
            if (value := normal(exponent).value) is None:
                yield power_defined(base, exponent)
            elif value.denominator > 1:
                yield base >= 0 if value > 0 else base > 0
            elif value < 0:
                yield Ne(base, 0)
        case "min_over" | "max_over", (_, _, lower, upper):
            yield lower <= upper
        case "sum", (index, body, lower, upper):
            yield upper >= lower - 1
            # A factor that leaves the sum stands there even when the range is empty.
            yield from _outside(normal(body), index)
            if (length := normal(upper - lower + 1).value) is not None and length <= WRITTEN_OUT:
                for k in range(int(length)):
                    yield from conditions(put(normal(body).term(), index, lower + k))


def _outside(summand: Poly, index: Term) -> Iterator[Term]:
    yield from (c for base in summand.atoms if index.head not in base.free for c in conditions(base))
    yield from (Ne(base, 0) for base, _ in summand.denominator() if index.head not in base.free)
