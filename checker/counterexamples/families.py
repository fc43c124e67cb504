"""The explicit constants, sequences, functions and sets that a symbol may stand for.

Each formula is written once, for any arithmetic: the search, the confirmation and the table all run it.
A sample is a number with mean zero, so a term that is linear in it averages out.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Protocol

from checker.terms import CLAIM, INTEGER, SAMPLE, VECTOR, Symbol, Term

from .arithmetic import Arithmetic, Value, Vector, entries
from .choices import (
    COORDINATES,
    INTEGERS,
    POSITIVE,
    SCALARS,
    USUALLY_ZERO,
    Choices,
    Leading,
    Options,
)
from .profiles import MIXES, Mix, Profile
from .roles import Proximal, Roles, Vertex, point_sort

DIMENSION, SAMPLE_SPACE, EARLY = "dimension", "sample space", "before index 1"
_HALF, _THIRD = Fraction(1, 2), Fraction(1, 3)
_SAMPLE_SPACES = {
    "no noise": {0: 1},
    "fair": {1: _HALF, -1: _HALF},
    "skewed": {2: _THIRD, -1: 2 * _THIRD},
    "three outcomes": {1: _THIRD, 0: _THIRD, -1: _THIRD},
}
_SAMPLE_SPACE_NAMES = tuple(_SAMPLE_SPACES)
_LAST_CHANGE = 7  # from this index on, a sequence is a constant times a power of the index
_FACTORS: Options = (1.0, 1 / 2, 2.0, 0.0, 3 / 4, -1.0, 3 / 2, 1 / 4, 4.0, 1 / 10, 10.0)
_POWERS: Options = (0, -_HALF, -1, 1, _HALF, -2)
_NOISE: Options = (1.0, 0.0, 1 / 2, -1.0, 2.0, 1 / 4, -1 / 2, 10.0)


def out_and_back(symbols: Sequence[Symbol], steps: int) -> dict[Hashable, object]:
    """Noise alone drives the iterates from the origin and back: the worst case of many regret bounds."""
    chosen: dict[Hashable, object] = {("turn", steps // 2 + 1): 1}
    for symbol in symbols:
        if point_sort(symbol):
            chosen[symbol, "mix"] = Mix()
        elif symbol.sort is VECTOR:
            chosen[(symbol, 0), "first"] = 0.0
    return chosen


def boxed(symbols: Sequence[Symbol]) -> dict[Hashable, object]:
    """Choices that make every set bounded."""
    return {(symbol, "bounded"): True for symbol in symbols if symbol.sort is CLAIM and point_sort(symbol)}


def _taken(sort: object, symbol: Symbol, arguments: Sequence[Value]) -> Sequence[Value]:
    """The arguments of one sort."""
    takes = symbol.takes
    if (count := takes.count(sort)) < 2:
        return (arguments[takes.index(sort)],) if count else ()
    return [argument for argument, taken in zip(arguments, takes, strict=True) if taken is sort]


def _stepped(level: Value, factor: Value) -> Value:
    return level * factor if level != 0 else factor - 1


class Run(Protocol):
    """What a family may ask of the evaluation that calls it."""

    def draw(self, index: Value) -> Value: ...

    def value(self, term: Term, scope: dict[Symbol, Value]) -> Value: ...


class Families:
    def __init__(self, choose: Choices, arithmetic: Arithmetic, roles: Roles, run: Run) -> None:
        self._choose, self._arithmetic, self._roles, self._run = choose, arithmetic, roles, run
        self._profiles: dict[Hashable, Profile] = {}

    @cached_property
    def dimension(self) -> int:
        return int(self._choose(DIMENSION, (1, 2, 3)))

    @cached_property
    def sample_space(self) -> list[tuple[int, Value]]:
        """Each outcome with its probability."""
        space: dict[int, Value] = _SAMPLE_SPACES[self._choose(SAMPLE_SPACE, _SAMPLE_SPACE_NAMES)]  # type: ignore[assignment]
        return [(outcome, self._arithmetic.constant(chance)) for outcome, chance in space.items()]

    @cached_property
    def origin(self) -> Value:
        """Added to every point and centre, so that one choice moves a function with its minimiser."""
        return self.number("origin", USUALLY_ZERO)

    def number(self, key: Hashable, options: Options) -> Value:
        return self._arithmetic.parameter(self._choose(key, options))

    def on_path(self, index: int) -> int:
        """The instance's own sample. It repeats until a choice turns it, so one choice starts a run."""
        return self._outcome(*(("turn", at) for at in range(min(index, 1), index + 1)))

    def _outcome(self, *turns: Hashable) -> int:
        space = self.sample_space
        options = Leading(range(len(space)))
        return space[sum(int(self._choose(turn, options)) for turn in turns) % len(space)][0]

    def value(self, symbol: Symbol, arguments: Sequence[Value]) -> Value:
        if symbol.sort is INTEGER:
            return self._choose(symbol, INTEGERS)
        if symbol.sort is SAMPLE:
            return self._run.draw(*arguments) if symbol.is_samples else self._outcome(symbol)
        if point_sort(symbol) is None:
            return self._tabulated(symbol, arguments)
        point = self._point(symbol, arguments)
        if symbol.sort is CLAIM:
            return self._contains(symbol, point)
        role = self._choose((symbol, "role"), self._roles.of(symbol))
        if isinstance(role, Proximal):
            return self._shaped(symbol, self._proximal(role, point, arguments))
        if isinstance(role, Vertex):
            lower, upper = self._limits(role.region)
            return self._shaped(symbol, [self._arithmetic.pick(z < 0, upper, lower) for z in point])
        owner = symbol if role is None else role.of
        variation = self._variation(owner, symbol, arguments)
        profiles = [self._profile(owner, axis, variation) for axis in range(len(point))]
        if role is None and symbol.sort is not VECTOR:
            level = self.number((symbol, "level"), USUALLY_ZERO)
            return sum((profile.height(z) for profile, z in zip(profiles, point, strict=True)), level)
        at_kink = self._choose((symbol, "slope at the kink"), (0, 1, -1))
        slopes = [profile.slope(z, at_kink) for profile, z in zip(profiles, point, strict=True)]
        if role is None and len(point) > 1:  # an operator need not be a gradient
            turn = self.number((symbol, "rotation"), USUALLY_ZERO)
            slopes[:2] = slopes[0] - turn * point[1], slopes[1] + turn * point[0]
        return self._shaped(symbol, slopes)

    def nearest(self, region: Symbol | None, point: Sequence[Value]) -> Vector:
        box = None if region is None else self._box(region)
        return Vector(point if box is None else [self._arithmetic.clip(z, *box) for z in point])

    def turning_points(self) -> list[Vector]:
        """The kinks and the likely minima of the functions used so far, in floats."""
        points = []
        for profile in self._profiles.values():
            points.append(profile.centre)
            if profile.scale and (curvature := profile.mix.square + profile.mix.huber):
                points.append(profile.centre - profile.tilt / (profile.scale * curvature))
            if profile.mix.huber < 0:
                points.append(profile.centre - profile.mix.huber * profile.width)
        return [Vector([point] * self.dimension) for point in points]

    def _shaped(self, symbol: Symbol, coordinates: Sequence[Value]) -> Value:
        if symbol.sort is not VECTOR:
            return coordinates[0]
        return Vector([*coordinates, *[0] * (self.dimension - len(coordinates))])

    def _merged(self, key: Hashable, values: Sequence[Value]) -> Value:
        """Several arguments of one sort, as one."""
        merged = values[-1]
        for position, value in enumerate(values[:-1]):
            merged = merged + self._choose((key, "weight", position), (-1, 0, 1, 2)) * value
        return merged

    def _point(self, symbol: Symbol, arguments: Sequence[Value]) -> tuple[Value, ...]:
        return entries(self._merged((symbol, "point"), _taken(point_sort(symbol), symbol, arguments)))

    def _sequence(self, key: Hashable, index: Value, options: Options) -> Value:
        """A step function times a power of the index. A step is a factor, so it scales all later terms."""
        arithmetic, known = self._arithmetic, type(index) is int
        level = self.number((key, "first"), options)
        steps = []  # each level, with the index at which it ends
        if (not known or index < 1) and (factor := self.number((key, EARLY), _FACTORS)) != 1:
            steps.append((1, _stepped(level, factor)))
        for change in range(2, 1 + (min(index, _LAST_CHANGE) if known else _LAST_CHANGE)):
            if (factor := self.number((key, change), _FACTORS)) != 1:
                steps.append((change, level))
                level = _stepped(level, factor)
        for end, earlier in reversed(steps):
            level = arithmetic.pick(index < end, earlier, level)
        if (known and index <= 1) or not (power := self._choose((key, "power"), _POWERS)):
            return level
        return level * arithmetic.power(arithmetic.max(index, 1), arithmetic.constant(power))

    def _noise(self, symbol: Symbol, arguments: Sequence[Value]) -> Value:
        """The samples on which this value depends, as one number."""
        noise = sum(_taken(SAMPLE, symbol, arguments))
        if not symbol.random or len(self.sample_space) == 1:
            return noise
        indices = _taken(INTEGER, symbol, arguments)
        index = indices[0] if indices else 1

        def drawn() -> Value:
            return self._run.draw(index + self._choose((symbol, "sample"), (0, -1, 1)))

        at_start = symbol.start is not None and self._arithmetic.equal(index, symbol.start)
        return noise + self._arithmetic.branch(at_start, lambda: 0, drawn)

    def _tabulated(self, symbol: Symbol, arguments: Sequence[Value]) -> Value:
        if symbol.sort is CLAIM:
            return self._choose(symbol, (True, False))
        indices = _taken(INTEGER, symbol, arguments)
        # An iterate starts away from the origin, where the minimiser is.
        options = COORDINATES if symbol.sort is VECTOR and not indices else SCALARS
        coordinates = []
        for axis in range(self.dimension if symbol.sort is VECTOR else 1):
            key = (symbol, axis)
            if indices:
                entry = self._sequence(key, self._merged(symbol, indices), options)
            else:
                entry = self.number(key, options)
            if (symbol.random or SAMPLE in symbol.takes) and (noise := self._noise(symbol, arguments)) != 0:
                entry = entry + self.number((key, "noise"), _NOISE) * noise
            coordinates.append(entry + self.origin if symbol.sort is VECTOR else entry)
        return self._shaped(symbol, coordinates)

    def _variation(self, owner: Symbol, symbol: Symbol, arguments: Sequence[Value]) -> Value:
        """The number through which a function depends on its sample or index."""
        if len(arguments) == 1 and not symbol.random:
            return 0
        variation = self._noise(symbol, arguments)
        for index in _taken(INTEGER, symbol, arguments)[:1]:
            variation = variation + self._sequence((owner, "variation"), index, USUALLY_ZERO)
        return variation

    def _profile(self, owner: Symbol, axis: int, variation: Value) -> Profile:
        key = (owner, axis, variation)
        if key not in self._profiles:

            def number(name: str, options: Options) -> Value:
                return self.number((owner, axis, name), options)

            mix = self._choose((owner, "mix"), MIXES)
            scale, tilt = number("scale", SCALARS), number("tilt", USUALLY_ZERO)
            centre = self.origin
            if variation != 0:
                scale = scale * (1 + number("scale noise", USUALLY_ZERO) * variation)
                tilt = tilt + number("tilt noise", _NOISE) * variation
                centre = centre + number("centre noise", USUALLY_ZERO) * variation
            width = number("width", POSITIVE) if mix.huber else 0
            self._profiles[key] = Profile(self._arithmetic, mix, scale, tilt, centre, width)
        return self._profiles[key]

    def _box(self, region: Symbol) -> tuple[Value, Value] | None:
        """The limits of each coordinate, or None for the whole space."""
        return self._limits(region) if self._choose((region, "bounded"), Leading((False, True))) else None

    def _limits(self, region: Symbol) -> tuple[Value, Value]:
        width = self.number((region, "width"), POSITIVE)
        lower = self.origin - width * self.number((region, "share below the origin"), (1 / 2, 0.0, 1.0, -1.0))
        return lower, lower + width

    def _contains(self, region: Symbol, point: Sequence[Value]) -> Value:
        box, compare = self._box(region), self._arithmetic.compare
        if box is None:
            return True
        return self._arithmetic.all(
            side for z in point for side in (compare(">=", z, box[0]), compare("<=", z, box[1]))
        )

    def _proximal(self, role: Proximal, point: Sequence[Value], arguments: Sequence[Value]) -> Vector:
        if role.penalty is not None:
            scope = {
                part.head: a for part, a in zip(role.call.parts, arguments, strict=True) if part.is_variable
            }
            step = 1 if role.step is None else self._run.value(role.step, scope)
            point = [self._profile(role.penalty, axis, 0).proximal(z, step) for axis, z in enumerate(point)]
        return self.nearest(role.region, point)
