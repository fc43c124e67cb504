"""Floating-point values of a bound under a schedule. They are only drawn, and no verdict rests on them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import mpmath
import numpy as np

from checker.rates.core.special import BETA, HURWITZ_ZETA, ZETA
from checker.terms import RANGED, Term

OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": lambda *parts: reduce(np.add, parts), "mul": lambda *parts: reduce(np.multiply, parts),
    "min": lambda *parts: reduce(np.minimum, parts), "max": lambda *parts: reduce(np.maximum, parts),
    "and": lambda *parts: reduce(np.logical_and, parts, True),
    "or": lambda *parts: reduce(np.logical_or, parts, False),
    "neg": np.negative, "div": np.divide, "pow": np.power, "abs": np.abs, "if": np.where, "pi": lambda: np.pi,
    "sqrt": np.sqrt, "log": np.log, "exp": np.exp, "cos": np.cos, "sin": np.sin, "floor": np.floor,
    "ceiling": np.ceil, "not": np.logical_not, "=": np.isclose, "!=": np.not_equal,
    "<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal,
}  # fmt: skip
_SPECIAL = {ZETA: mpmath.fp.zeta, HURWITZ_ZETA: mpmath.fp.zeta, BETA: mpmath.fp.beta}
_REDUCTIONS: dict[str, Callable[..., Any]] = {"sum": np.sum, "min_over": np.min, "max_over": np.max}


def unknowns(term: Term) -> list[Term]:
    """The largest parts that are not arithmetic, such as G or a distance, in order of appearance."""
    if term.unfolded is not None:
        return unknowns(term.unfolded)
    if term.op not in OPERATIONS and term.op not in RANGED and term.head not in _SPECIAL:
        return [] if term.op == "number" else [term]
    found = dict.fromkeys(unknown for part in term.parts for unknown in unknowns(part))
    return [unknown for unknown in found if term.op not in RANGED or unknown is not term.parts[0]]


def evaluate(term: Term, values: Mapping[Term, Any]) -> Any:
    """`values` has a number or an array for each unknown. What is undefined comes out as nan or inf."""
    if term.unfolded is not None:
        return evaluate(term.unfolded, values)
    if term in values:
        return values[term]
    if term.op == "number":
        return np.float64(term.head)
    if term.op in RANGED:
        return _ranged(term, values)
    parts = [evaluate(part, values) for part in term.parts]
    if term.head not in _SPECIAL:
        return OPERATIONS[term.op](*parts)
    try:
        return np.float64(_SPECIAL[term.head](*map(float, parts)).real)
    except (ValueError, ArithmeticError):  # at a pole
        return np.nan


def _ranged(term: Term, values: Mapping[Term, Any]) -> Any:
    index, body, *limits = term.parts
    outer = [part for part in unknowns(body) if part is not index and np.ndim(values[part])]
    given: Any = np.broadcast_arrays(*(evaluate(part, values) for part in (*limits, *outer)))
    lower, upper, *arrays = given
    if lower.size and not outer and term.op == "sum":
        indices = np.arange(lower.min(), max(upper.max(), lower.max()) + 1)
        terms = np.broadcast_to(evaluate(body, {**values, index: indices}), indices.shape)
        totals = np.concatenate([[0], np.cumsum(terms)])
        start, stop = ((limit - indices[0]).astype(int) for limit in (lower, np.maximum(upper + 1, lower)))
        return totals[stop] - totals[start]
    results = np.empty(lower.shape)
    for place in np.ndindex(lower.shape):
        indices = np.arange(lower[place], upper[place] + 1)
        inner = {
            **values,
            **{part: array[place] for part, array in zip(outer, arrays, strict=True)},
            index: indices,
        }
        terms = np.broadcast_to(evaluate(body, inner), indices.shape)
        results[place] = _REDUCTIONS[term.op](terms) if terms.size or term.op == "sum" else np.nan
    return results
