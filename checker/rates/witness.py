"""Looks for numbers that meet what is assumed and break a claim. Each one is checked exactly."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from checker.terms import INTEGER, Lambda, Rational, Symbol, Term, number, substitute

from .core.facts import Facts
from .core.outcomes import Undecided
from .problem import related

MOST_TRIALS = 1_500
_PLAIN_VALUES = [
    Fraction(text) for text in ("1", "2", "1/2", "3", "1/4", "3/4", "3/2", "10", "1/10", "0", "-1")
]
_SMALL = [1, 2, 3, 4, 5, 8]

Point = dict[Symbol, Rational]


class Witness(NamedTuple):
    point: Point  # the indices first, then the horizon and the parameters
    relation: Term  # the part of the claim that is false there


class Search:
    """`steps` puts the schedule for the sequence, wherever a claim still mentions it."""

    def __init__(self, assumed: Sequence[Term], horizon: Term, steps: Mapping[Symbol, Lambda]) -> None:
        self._assumed, self._horizon, self._steps = assumed, horizon.head, steps
        self._exact = Facts()
        self._trials = 0

    def value(self, term: Term, point: Point) -> Term:
        numbers = {symbol: Lambda((), number(value)) for symbol, value in point.items()}
        return substitute(substitute(term, self._steps), numbers)

    def against(self, claim: Term) -> Witness | None:
        whole = substitute(claim, self._steps)
        assumed = related(self._assumed, whole.free | {self._horizon})
        parts = [part for term in (whole, *assumed) for part in term.walk()]
        free = frozenset().union(whole.free, *(term.free for term in assumed)) - {self._horizon}
        parameters = list(
            dict.fromkeys(part.head for part in parts if part.is_variable and part.head in free)
        )
        # Those that are tied to the horizon go first, so that a horizon with no point is given up early.
        linked = frozenset().union(*(term.free for term in assumed if self._horizon in term.free))
        parameters.sort(key=lambda symbol: symbol not in linked)
        marks = sorted(set(self._numbers(parts)))
        large = [math.floor(mark) for mark in marks if mark > 2]
        near = (n for mark in large for n in (mark, mark + 1, 2 * mark + 2))
        horizons = dict.fromkeys([*_SMALL, *near, 30, 200, 10_000, 2 * max(large, default=1) ** 2])
        for varied in (False, True):
            for horizon in horizons:
                for point in self._points({self._horizon: horizon}, parameters, assumed, marks, varied):
                    if found := self._breaks(claim, point, large):
                        return found
                if self._trials > MOST_TRIALS:
                    return None
        return None

    def _numbers(self, parts: list[Term]) -> Iterator[Rational]:
        for part in parts:
            if not part.free and part.op in ("number", "neg", "div", "pow", "mul"):
                with suppress(Undecided):
                    if (value := self._exact.form(part).rational) is not None:
                        yield value

    def _points(
        self, start: Point, parameters: list[Symbol], assumed: list[Term], marks: list[Rational], varied: bool
    ) -> Iterator[Point]:
        """The plainest point, or else those in which one parameter in turn takes each value."""
        between = [Fraction(a + b, 2) for a, b in zip([0, *marks], marks, strict=False)]
        beyond = [*(mark + 1 for mark in marks[-1:]), *(mark - 1 for mark in marks[:1]), Fraction(-1, 4)]
        values: list[Rational] = list(dict.fromkeys([*_PLAIN_VALUES, *marks, *between, *beyond]))
        starts = (
            [{**start, symbol: value} for symbol in parameters for value in values] if varied else [start]
        )
        for partial in starts:
            if point := self._completed(partial, parameters, assumed, values):
                yield point

    def _completed(
        self, point: Point, parameters: list[Symbol], assumed: list[Term], values: list[Rational]
    ) -> Point | None:
        if any(symbol.sort is INTEGER and value.denominator > 1 for symbol, value in point.items()):
            return None
        if not all(self._truth(claim, point) for claim in assumed if claim.free <= point.keys()):
            return None
        open_claims = [claim for claim in assumed if not claim.free <= point.keys()]
        symbol = next((symbol for symbol in parameters if symbol not in point), None)
        if symbol is None:
            return None if open_claims else point
        tries = (
            self._completed({**point, symbol: value}, parameters, open_claims, values) for value in values
        )
        return next(filter(None, tries), None)

    def _truth(self, claim: Term, point: Point) -> bool | None:
        self._trials += 1
        if self._trials <= MOST_TRIALS:
            with suppress(Undecided):
                return self._exact.truth(self.value(claim, point))
        return None

    def _breaks(self, claim: Term, point: Point, large: list[int]) -> Witness | None:
        match claim.op, claim.parts:
            case "forall", (variable, body) if variable.sort is INTEGER and variable.head not in point:
                last = int(point[self._horizon])
                near = [*large, *(math.floor(value) for value in point.values()), last // 2, last * 3 // 4]
                indices = {0, *_SMALL, *(index + step for index in near for step in (-1, 0, 1))}
                ordered = sorted(indices, key=lambda index: (not 1 <= index <= last, index))
                tries = (self._breaks(body, {variable.head: index, **point}, large) for index in ordered)
                return next(filter(None, tries), None)
            case "forall", (variable, _) if variable.sort is INTEGER:
                fresh = variable.head.fresh()()
                return self._breaks(claim.with_parts(fresh, claim.at(fresh)), point, large)
            case "implies", (premise, conclusion):
                return self._breaks(conclusion, point, large) if self._truth(premise, point) else None
            case "and", parts:
                return next(filter(None, (self._breaks(part, point, large) for part in parts)), None)
        return Witness(point, claim) if self._truth(claim, point) is False else None
