"""Integral comparison: the partial sums, over a growing index, of each piece of a series."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from checker.terms import Term

from .algebra import exponential, quotient
from .closed import GEOMETRIC
from .expansion import Expansion
from .facts import Facts
from .forms import UNIT, Form, atom, simplest
from .outcomes import Undecided
from .scales import LINEAR, Growth, Scale, direction
from .series import ZERO_SERIES, Series, at_most, equivalent_to
from .signs import NEGATIVE, NIL, POSITIVE
from .special import some_positive
from .waves import mean

COMPARISON, CONVERGENT = "integral comparison", "the limit of a convergent series"
AVERAGING = "averaging over the oscillation"


class Piece(NamedTuple):
    """One term or error, summed up to n."""

    outer: Scale  # its factor in the horizon
    growth: Growth | None  # that of the partial sums in n; None if they converge
    coefficient: Form | None  # None if only their size is known
    little: bool
    lemmas: tuple[str, ...]

    @property
    def is_power(self) -> bool:
        """Whether the sum grows as a power of n, so that its first terms are a vanishing share of it."""
        return self.growth is not None and not self.growth.exponent and self.growth.powers[0] != 0

    def up_to(self, at: Expansion, last: Term) -> Series:
        """For a last index that tends to infinity. A convergent sum is left to the caller."""
        if self.growth is None:
            return ZERO_SERIES
        at.lemmas.update(dict.fromkeys(self.lemmas))
        if last is at.horizon:
            size = Series({Scale(self.growth): UNIT})
        else:
            size = at.of(self.growth.form(at.facts, last).term())
        if self.coefficient is None:
            return at.multiply(size, at_most(self.outer, self.little))
        return at.multiply(size, equivalent_to(self.coefficient, self.outer))


def pieces(near: Expansion, summand: Term, index: Term) -> list[Piece]:
    """`near` is a regime in which the index grows."""
    series, found = near.of(summand), []
    with suppress(Undecided):  # smaller terms would only bring needless cases
        scale = near.dominant(series)
        series = equivalent_to(series.terms[scale], scale)
    for scale, coefficient in series.terms.items():
        found.append(_piece(near, scale, coefficient, index))
    for scale, little in series.errors:
        found.append(_piece(near, scale, UNIT, index)._replace(coefficient=None, little=little, lemmas=()))
    return found


def _piece(near: Expansion, scale: Scale, coefficient: Form, index: Term) -> Piece:
    outer, facts = Scale(scale.far), near.facts
    summed = _summed(facts, scale.near)
    if summed is None:
        return Piece(outer, None, None, False, ())
    factor, growth = summed
    lemmas: tuple[str, ...] = (GEOMETRIC if growth.exponent else COMPARISON,)
    average: Form | None = coefficient
    if index.head in coefficient.free:
        average = None if growth.exponent else mean(facts, coefficient, index, near.horizon)
        lemmas += (AVERAGING,) if average else ()
        if average is None and facts.has_sign(coefficient, POSITIVE):
            average = atom(some_positive(near.horizon))
    return Piece(outer, growth, average and average * factor, False, lemmas)


def _summed(facts: Facts, growth: Growth) -> tuple[Form, Growth] | None:
    """The sum of growth(1..n) is asymptotic to factor * result(n). None if it converges."""
    if growth.exponent:
        if direction(facts, Growth((), growth.exponent)) == NEGATIVE:
            return None
        (part, rate), *others = growth.parts()
        if others or part != LINEAR.powers:
            raise Undecided("its terms grow exponentially, but not geometrically")
        return quotient(facts, 1, 1 - exponential(facts, -rate)), growth
    powers, depth = (*growth.powers, 0), 0
    while (sign := facts.decide(powers[depth] + 1)) == NIL:  # 1/n sums to ln n, 1/(n ln n) to ln ln n, ...
        depth += 1
    if sign == NEGATIVE:
        return None
    raised = simplest(powers[depth] + 1)
    return quotient(facts, 1, raised), Growth((*[0] * depth, raised, *growth.powers[depth + 1 :]))
