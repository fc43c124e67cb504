"""The points to plot: each bound and its leading term against the horizon, and each schedule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice, product
from typing import Any, NamedTuple

import numpy as np

from checker.entries import Rate
from checker.notation import layout, text
from checker.terms import INTEGER, ORDERS, ZERO, Eq, Term

from .numerics import evaluate, unknowns
from .rates import by_schedule, schedule_of
from .record import Curve, Figure, Plot, Sentence
from .sentences import conclusion, listed

_HORIZONS = np.unique(np.geomspace(10, 10_000, 40).round())
_SCHEDULE_HORIZON = 100
_OTHER_VALUES = [
    Fraction(value) for value in ("1/2", "2", "1/4", "3/4", "1/10", "4", "0", "-1/2", "10", "1/100")
]
_CAPTION = "Each bound (solid) beside its derived leading term (dashed). Constants not in the key are 1."
_MOST_TRIALS = 3000
_SMALLEST = 1e-12  # a geometric rate would flatten every other curve


class _Instance(NamedTuple):
    rate: Rate
    bound: Term  # with the schedule put in
    leading: Term | None
    horizon: Term
    constants: dict[Term, Fraction]

    def values(self, term: Term, given: dict[Term, Any]) -> Any:
        return evaluate(term, {**{key: float(value) for key, value in self.constants.items()}, **given})


def figure(rates: Sequence[Rate]) -> Figure | None:
    with np.errstate(all="ignore"):
        groups = [[*filter(None, map(_instance, group))] for group in by_schedule(rates)]
        groups = [group for group in groups if group]
        if not groups:
            return None
        curves: dict[str, list[Curve]] = {}
        for number, group in enumerate(groups):
            for instance in group:
                curves.setdefault(instance.rate.bound.name, []).extend(_bound_curves(number, instance))
        steps = tuple(_schedule_curve(number, group[0]) for number, group in enumerate(groups))
    first = groups[0][0]
    plots = [
        Plot((name,), text(first.horizon), True, tuple(drawn)) for name, drawn in curves.items() if drawn
    ]
    if any(curve.points for curve in steps):
        title = (layout(first.rate.sequence), " for ", layout(Eq(first.horizon, _SCHEDULE_HORIZON)))
        axis = text(first.rate.sequence.parts[0]) if first.rate.sequence.parts else ""
        plots.append(Plot(title, axis, False, tuple(curve for curve in steps if curve.points)))
    return Figure(tuple(plots), tuple(map(_legend, groups)), (_CAPTION,))


def _legend(group: Sequence[_Instance]) -> Sentence:
    chosen = {key: value for instance in group for key, value in instance.constants.items() if value != 1}
    values = listed((layout(Eq(key, value)),) for key, value in chosen.items())
    return (*schedule_of(group[0].rate), *((", drawn at ", *values) if values else ()))


def _instance(rate: Rate) -> _Instance | None:
    """None if there is nothing to draw, or no values for the constants were found."""
    claim = None if rate.bound.claim is None else conclusion(rate.bound.claim)
    if claim is None or claim.op not in ORDERS or rate.order is None:
        return None
    larger_side = claim.parts[claim.op[0] == "<"]
    bound = larger_side.subs(rate.sequence, rate.schedule)
    parts = dict.fromkeys([*unknowns(bound), *unknowns(rate.schedule)])
    horizon = next((p for p in [*unknowns(larger_side), *parts] if p.is_variable and p.sort is INTEGER), None)
    constants = [part for part in parts if part is not horizon and part not in rate.sequence.parts]
    # Such a part varies in a way that only running the algorithm would show.
    varying = any(s.sort is INTEGER for part in constants if not part.is_variable for s in part.free)
    if horizon is None or varying:
        return None

    def computable(term: Term) -> bool:
        return {*unknowns(term)} <= {horizon, *constants}

    leading = rate.leading if rate.leading is not None and computable(rate.leading) else None
    stated = [*rate.where, *rate.assumes, *(used.claim for used in rate.bound.uses)]
    conditions = [condition.subs(rate.sequence, rate.schedule) for condition in stated]
    conditions = [
        *filter(computable, conditions),
        *(term > ZERO for term in (bound, leading) if term is not None),
    ]
    for choice in islice(_choices(constants), _MOST_TRIALS):
        instance = _Instance(rate, bound, leading, horizon, choice)
        if all(instance.values(condition, {horizon: float(_SCHEDULE_HORIZON)}) for condition in conditions):
            return instance
    return None


def _choices(constants: Sequence[Term]) -> Iterator[dict[Term, Fraction]]:
    """Values for the constants, with as many as possible at 1."""
    for size in range(len(constants) + 1):
        for changed in combinations(reversed(constants), size):
            for values in product(_OTHER_VALUES, repeat=size):
                pairs = dict(zip(changed, values, strict=True))
                if all(value.denominator == 1 or key.sort is not INTEGER for key, value in pairs.items()):
                    yield dict.fromkeys(constants, Fraction(1)) | pairs


def _points(places: Any, values: Any, least: float) -> tuple[tuple[float, float], ...]:
    pairs = zip(places, np.broadcast_to(values, places.shape), strict=True)
    return tuple((float(x), float(y)) for x, y in pairs if np.isfinite(y) and y >= least)


def _bound_curves(number: int, instance: _Instance) -> Iterator[Curve]:
    for term, dashed in (instance.bound, False), (instance.leading, True):
        if term is not None:
            values = [instance.values(term, {instance.horizon: horizon}) for horizon in _HORIZONS]
            if points := _points(_HORIZONS, values, _SMALLEST):
                yield Curve(number, points, dashed)


def _schedule_curve(number: int, instance: _Instance) -> Curve:
    steps = np.arange(1.0, _SCHEDULE_HORIZON + 1)
    given = {instance.horizon: float(_SCHEDULE_HORIZON), **dict.fromkeys(instance.rate.sequence.parts, steps)}
    return Curve(number, _points(steps, instance.values(instance.rate.schedule, given), 0))
