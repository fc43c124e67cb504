"""Asymptotic expansions: some terms, and error bounds that are carried through every operation."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from checker.terms import Symbol

from . import algebra
from .facts import Facts
from .forms import HALF, NOTHING, Form, Value, as_form, simplest
from .outcomes import Undecided
from .scales import CONSTANT, FLAT, Growth, Scale, compare, direction, iterated_log
from .signs import AT_LEAST_ZERO, AT_MOST_ZERO, NEGATIVE, NIL, POSITIVE, within
from .work import spend

MOST_TERMS = 150
COARSE_DEPTH = 2  # up to here, an exponential decay is only bounded
_NEGLIGIBLE = Scale(Growth((-12,)))  # above any exponential decay, and below what a sum could notice


class Error(NamedTuple):
    scale: Scale
    little: bool = False  # o(scale) rather than O(scale)


class Series(NamedTuple):
    terms: dict[Scale, Form]
    errors: tuple[Error, ...] = ()

    @property
    def is_zero(self) -> bool:
        return not self.terms and not self.errors

    @property
    def constant(self) -> Form | None:
        """The value, if it is exact and does not vary."""
        if self.errors or self.terms.keys() - {CONSTANT}:
            return None
        return self.terms.get(CONSTANT, NOTHING)

    def bound(self, little: bool = False) -> Series:
        """Only the size."""
        errors = [*map(Error, self.terms), *self.errors]
        return Series({}, tuple(Error(error.scale, little or error.little) for error in errors))

    def scaled(self, coefficient: Value, scale: Scale = CONSTANT) -> Series:
        if not as_form(coefficient).terms:
            return ZERO_SERIES
        return Series(
            {own.times(scale): c * coefficient for own, c in self.terms.items()},
            tuple(Error(error.scale.times(scale), error.little) for error in self.errors),
        )

    def without(self, scale: Scale) -> Series:
        return Series({own: c for own, c in self.terms.items() if own != scale}, self.errors)


ZERO_SERIES = Series({})


def exactly(coefficient: Value, scale: Scale = CONSTANT) -> Series:
    form = as_form(coefficient)
    return Series({} if form.is_zero else {scale: form})


def at_most(scale: Scale, little: bool = False) -> Series:
    return Series({}, (Error(scale, little),))


def equivalent_to(coefficient: Form, scale: Scale) -> Series:
    return Series(exactly(coefficient, scale).terms, (Error(scale, little=True),))


class Calculus:
    """Arithmetic on series. Taylor series are cut after `depth` terms.

    A coefficient may mention the `moving` symbols, but a scale may not.
    """

    def __init__(self, facts: Facts, depth: int, moving: frozenset[Symbol]) -> None:
        self.facts, self.depth, self.moving = facts, depth, moving

    def covers(self, error: Error, other: Error, insist: bool = False) -> bool:
        spend(10)
        gap = compare(self.facts, other.scale, error.scale, insist)
        return gap == NEGATIVE or (gap == NIL and (other.little or not error.little))

    def hides(self, series: Series, scale: Scale) -> bool:
        """Whether a term of this scale would be lost in the errors of the series."""
        return any(self.covers(error, Error(scale), insist=True) for error in series.errors)

    def _tidy(self, terms: Iterable[tuple[Scale, Form]], errors: Iterable[Error]) -> Series:
        kept: list[Error] = []
        for error in errors:
            if not any(self.covers(other, error) for other in kept):
                kept = [*(other for other in kept if not self.covers(error, other)), error]
        sums: dict[Scale, Form] = {}
        for scale, coefficient in terms:
            sums[scale] = sums[scale] + coefficient if scale in sums else coefficient
        visible = {
            scale: coefficient
            for scale, coefficient in sums.items()
            if not any(self.covers(error, Error(scale)) for error in kept) and not coefficient.is_zero
        }
        if len(visible) > MOST_TERMS:
            raise Undecided("its expansion has too many terms")
        return Series(visible, tuple(kept))

    def add(self, *parts: Series) -> Series:
        terms = [item for part in parts for item in part.terms.items()]
        return self._tidy(terms, [error for part in parts for error in part.errors])

    def subtract(self, left: Series, right: Series) -> Series:
        return self.add(left, right.scaled(-1))

    def multiply(self, left: Series, right: Series) -> Series:
        for single, other in ((left, right), (right, left)):
            if len(single.terms) == 1 and not single.errors:
                ((scale, coefficient),) = single.terms.items()
                return other.scaled(coefficient, scale)
        terms = [(a.times(b), x * y) for a, x in left.terms.items() for b, y in right.terms.items()]
        errors = [
            Error(error.scale.times(size.scale), error.little or size.little)
            for one, other in ((left, right), (right, left))
            for error in one.errors
            for size in other.bound().errors
        ]
        return self._tidy(terms, errors)

    def largest(self, scales: Iterable[Scale]) -> Scale:
        top, *others = scales
        for scale in others:
            if compare(self.facts, scale, top) == POSITIVE:
                top = scale
        return top

    def is_below(self, series: Series, scale: Scale) -> bool:
        """Whether the series is o(scale)."""
        limit = Error(scale, little=True)
        return all(self.covers(limit, error, insist=True) for error in series.bound().errors)

    def dominant(self, series: Series) -> Scale:
        """The scale of the term that outgrows the others and the errors. Its coefficient may vanish."""
        if not series.terms or not self.is_below(series.without(top := self.largest(series.terms)), top):
            raise Undecided("its leading terms cancel, or no one of them dominates")
        return top

    def sign(self, series: Series) -> int:
        """The sign from some point on."""
        return NIL if series.is_zero else self.facts.decide(series.terms[self.dominant(series)])

    def _relative(self, series: Series) -> tuple[Form, Scale, Series]:
        """The series as coefficient * scale * (1 + something that tends to 0)."""
        scale = self.dominant(series)
        coefficient = series.terms[scale]
        self.facts.decide(coefficient)
        rest = series.without(scale)
        if not rest.is_zero:
            rest = rest.scaled(algebra.power(self.facts, coefficient, -1), scale.to(-1))
        return coefficient, scale, rest

    def _taylor(self, coefficients: Sequence[Value], small: Series) -> Series:
        """There are `depth` coefficients."""
        parts, power = [], exactly(1)
        for coefficient in coefficients:
            parts.append(power.scaled(coefficient))
            power = self.multiply(power, small)
            if power.is_zero:
                break
        return parts[0] if small.is_zero else self.add(*parts, power.bound())

    def power(self, base: Series, exponent: Value) -> Series:
        exponent = simplest(exponent)
        if type(exponent) is int and 0 <= exponent <= 8:
            result = exactly(1)
            for _ in range(exponent):
                result = self.multiply(result, base)
            return result
        if (value := base.constant) is not None and self.moving.isdisjoint(value.free):
            return exactly(algebra.power(self.facts, value, exponent))
        if not self.moving.isdisjoint(as_form(exponent).free):
            return self.exp(self.log(base).scaled(exponent))
        if len(base.terms) == 1 and not base.errors:
            ((scale, value),) = base.terms.items()
            if self.facts.has_sign(exponent, POSITIVE) and self.facts.has_sign(value, AT_LEAST_ZERO):
                return exactly(algebra.power(self.facts, value, exponent), scale.to(exponent))
        try:
            coefficient, scale, small = self._relative(base)
            if type(exponent) is not int and self.facts.decide(coefficient) != POSITIVE:
                raise Undecided("it takes a power of a negative number")
        except Undecided:
            if not self.facts.has_sign(exponent, POSITIVE):
                raise
            return Series({}, tuple(Error(e.scale.to(exponent), e.little) for e in base.bound().errors))
        binomials: list[Value] = [1]
        for k in range(1, self.depth):
            binomials.append(binomials[-1] * (exponent - k + 1) * Fraction(1, k))
        size = algebra.power(self.facts, coefficient, exponent)
        return self._taylor(binomials, small).scaled(size, scale.to(exponent))

    def log(self, argument: Series) -> Series:
        coefficient, (far, near), small = self._relative(argument)
        if self.facts.decide(coefficient) != POSITIVE:
            raise Undecided("it takes the logarithm of a negative number")
        taylor = self._taylor([0, *(Fraction((-1) ** (k + 1), k) for k in range(1, self.depth))], small)
        return self.add(
            exactly(algebra.logarithm(self.facts, coefficient)),
            *(exactly(value, Scale(far=growth)) for growth, value in _logarithm(far)),
            *(exactly(value, Scale(near=growth)) for growth, value in _logarithm(near)),
            taylor,
        )

    def split(self, series: Series) -> tuple[dict[Scale, Form], Form, Series]:
        """The terms that are not known to be bounded, the constant, and the rest, which tends to 0."""
        large = {
            s: c
            for s, c in series.terms.items()
            if not within(compare(self.facts, s, CONSTANT), AT_MOST_ZERO)
        }
        rest = Series({s: c for s, c in series.terms.items() if s not in large}, series.errors).without(
            CONSTANT
        )
        if not self.is_below(rest, CONSTANT):
            raise Undecided("an argument in it is not known closely enough")
        return large, series.terms.get(CONSTANT, NOTHING), rest

    def exp(self, argument: Series) -> Series:
        if self.depth <= COARSE_DEPTH and argument.errors and self._falls_like_a_power(argument):
            return at_most(_NEGLIGIBLE)  # often enough, and the exact order may take many cases
        try:
            large, constant, small = self.split(argument)
            scale = CONSTANT
            for (far, near), rate in large.items():
                if FLAT not in (far, near) or not self.moving.isdisjoint(rate.free):
                    raise Undecided("an exponent in it mixes the index with the horizon")
                scale = scale.times(Scale(self._exponential(far, rate), self._exponential(near, rate)))
            if scale.far.exponent and scale.near.exponent:
                raise Undecided("an exponent in it mixes the index with the horizon")
        except Undecided:
            # Where only the horizon moves, a deeper expansion gives the exact order instead.
            if len(self.moving) > 1 and self._falls_like_a_power(argument):
                return at_most(_NEGLIGIBLE)
            raise
        taylor = self._taylor([Fraction(1, math.factorial(k)) for k in range(self.depth)], small)
        return taylor.scaled(algebra.exponential(self.facts, constant), scale)

    def _falls_like_a_power(self, series: Series) -> bool:
        with suppress(Undecided):
            far, near = self.dominant(series)
            steep = near == FLAT and not far.exponent and self.facts.decide((*far.powers, 0)[0]) == POSITIVE
            return steep and self.sign(series) == NEGATIVE
        return False

    def _exponential(self, growth: Growth, rate: Form) -> Growth:
        if growth == FLAT:
            return FLAT
        depth = len(growth.powers) - 1
        if depth > 0 and growth == iterated_log(depth):
            return iterated_log(depth - 1).to(rate)
        if growth.exponent or direction(self.facts, Growth(growth.powers[:1])) != POSITIVE:
            raise Undecided("it grows in a way that is neither a power nor an exponential")
        return Growth((), frozenset({(growth.powers, rate)}))

    def cos(self, constant: Form, small: Series) -> Series:
        derivatives = [algebra.cosine(constant + algebra.PI * (HALF * k)) for k in range(self.depth)]
        return self._taylor([d * Fraction(1, math.factorial(k)) for k, d in enumerate(derivatives)], small)


def _logarithm(growth: Growth) -> list[tuple[Growth, Value]]:
    logs = [(iterated_log(depth + 1), power) for depth, power in enumerate(growth.powers)]
    return [*logs, *((Growth(part), rate) for part, rate in growth.parts())]
