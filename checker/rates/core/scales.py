"""Orders of growth, and how they compare."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from checker.terms import SCALAR, Symbol, Term, make

from .algebra import exponential
from .facts import Facts
from .forms import NOTHING, Form, Value, as_form, product, simplest, total
from .signs import ANY, NEGATIVE, NIL, POSITIVE

Powers = tuple[Value, ...]


class Growth(NamedTuple):
    """n^a (ln n)^b (ln ln n)^c ... times the exponential of a sum of such products, each with a > 0."""

    powers: Powers = ()
    exponent: frozenset[tuple[Powers, Form]] = frozenset()

    def times(self, other: Growth) -> Growth:
        if other == FLAT or self == FLAT:
            return self if other == FLAT else other
        powers = [simplest(a + b) for a, b in zip_longest(self.powers, other.powers, fillvalue=0)]
        while powers and powers[-1] == 0:
            powers.pop()
        exponent = dict(self.exponent)
        for part, rate in other.exponent:
            exponent[part] = exponent.get(part, NOTHING) + rate
        return Growth(tuple(powers), frozenset(item for item in exponent.items() if not item[1].is_zero))

    def to(self, power: Value) -> Growth:
        """For a power that is not 0."""
        if self == FLAT:
            return self
        exponent = frozenset((part, rate * power) for part, rate in self.exponent)
        return Growth(tuple(simplest(own * power) for own in self.powers), exponent)

    def parts(self) -> list[tuple[Powers, Form]]:
        """The terms of the exponent, in an order that is the same in every run."""
        return sorted(self.exponent, key=lambda item: _product(item[0], _ANY_VARIABLE).term().rank)

    def form(self, facts: Facts, variable: Term) -> Form:
        form = _product(self.powers, variable)
        if not self.exponent:
            return form
        return form * exponential(
            facts, total(_product(part, variable) * rate for part, rate in self.parts())
        )


FLAT, LINEAR = Growth(), Growth((1,))
_ANY_VARIABLE = Symbol("n", SCALAR)()


def iterated_log(depth: int) -> Growth:
    return Growth((0,) * depth + (1,))


def _product(powers: Powers, variable: Term) -> Form:
    factors = []
    for power in powers:
        factors.append((variable, power))
        variable = make("log", variable)
    return product(factors)


class Scale(NamedTuple):
    """A growth in the horizon T, times one in an index n with 1 << n << T."""

    far: Growth = FLAT
    near: Growth = FLAT

    def times(self, other: Scale) -> Scale:
        return Scale(self.far.times(other.far), self.near.times(other.near))

    def to(self, power: Value) -> Scale:
        return Scale(self.far.to(power), self.near.to(power))


CONSTANT, HORIZON, INDEX = Scale(), Scale(LINEAR), Scale(near=LINEAR)


def direction(facts: Facts, growth: Growth, insist: bool = True) -> int:
    """POSITIVE if it tends to infinity, NEGATIVE if to 0, NIL if it is 1.

    Where that hangs on a parameter, `insist` asks for a split into cases. Without it the answer is ANY.
    """
    deciding: Powers = growth.powers
    if growth.exponent:
        (top, rate), *others = growth.parts()
        for part, other_rate in others:
            gap = direction(facts, Growth(part).times(Growth(top).to(-1)), insist)
            if gap not in (POSITIVE, NEGATIVE):
                return ANY
            if gap == POSITIVE:
                top, rate = part, other_rate
        deciding = (rate, *deciding)
    for value in deciding:
        signs = facts.decide(value) if insist else facts.sign(value)
        if signs != NIL or not (insist or value == 0):
            return signs if signs in (POSITIVE, NEGATIVE) else ANY
    return NIL


def compare(facts: Facts, left: Scale, right: Scale, insist: bool = True) -> int:
    """The direction of left / right, which must be the same however n lies between 1 and T; or ANY."""
    if left == right:
        return NIL
    far, near = left.times(right.to(-1))
    slow = direction(facts, far, insist)  # n grows as slowly as one likes
    if near == FLAT:
        return slow
    fast = direction(facts, far.times(near), insist)  # n is nearly T
    if slow in (NIL, fast):
        return fast
    # What is left is far(T) / far(n), which a power of T/n or more carries to a limit.
    return slow if fast == NIL and (far.exponent or not as_form(far.powers[0]).is_zero) else ANY
