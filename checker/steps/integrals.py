"""Comparing a sum with an integral. The antiderivative is only a suggestion: each term's bound is proved."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

import sympy

from checker import kernel
from checker.kernel import Fact, normal
from checker.search import Context, Stuck
from checker.search.points import Point
from checker.terms import ONE, Bridge, ForAll, InputError, Sum, Term, between, lift, make, put

from .hints import Move, Scene, provided
from .sums import written_sum


def integral(summation: Term, antiderivative: object = None) -> Move:
    """Bound a sum of monotone terms, from above and below, by differences of their antiderivative."""
    summation = written_sum(summation)
    index, _, lower, _ = summation.parts

    def facts(scene: Scene) -> list[Fact]:
        area = _suggested(summation) if antiderivative is None else lift(antiderivative)
        behind = put(area, index, index - 1)
        first, second = (Point({index: value})(normal(summation.parts[1])) for value in (50.0, 51.0))
        over, under = ("<=", ">=") if second < first else (">=", "<=")
        found = []
        # The antiderivative may be undefined before the range starts, so the first term can stand apart.
        for way in (under, area, lower), (over, behind, lower), (over, behind, lower + 1):
            with suppress(Stuck):
                found.append(_bound(scene.context, summation, *way))
        return found

    return Move("comparison with an integral", facts)


def _suggested(summation: Term) -> Term:
    bridge = Bridge()
    index, term = map(bridge.out, summation.parts[:2])
    try:
        return bridge.back(sympy.integrate(term, index, conds="none"))
    except InputError:
        raise InputError(f"found no antiderivative of {summation.parts[1]}; give one after the sum") from None


def _bound(context: Context, summation: Term, op: str, potential: Term, start: Term) -> Fact:
    """If each term from `start` on is bounded by a difference of the potential, the sum telescopes."""
    index, term, lower, upper = summation.parts
    each = make(op, term, put(potential, index, index + 1) - potential)
    ends = put(potential, index, upper + 1) - put(potential, index, start)
    claim = make(op, summation, Sum(term, (index, lower, start - 1)) + ends)
    throughout = ForAll(index, each, between(index, start, upper))

    def derive(sign: Term, inner: Context) -> Fact:
        summed = kernel.detach(kernel.termwise(each, index, start, upper), kernel.assume(throughout))
        telescoped = inner.met(kernel.telescope(potential, index, start, upper))
        halves = inner.met(kernel.split(summation, start - 1))
        return kernel.combine(claim, [(ONE, summed), (sign, telescoped), (sign, halves)], inner.need)

    conditions = [upper >= start - 1, *kernel.conditions(throughout), throughout]
    return provided(context, conditions, partial(derive, -ONE if op == "<=" else ONE), claim)
