"""Products of sines and cosines as sums, and the long-run mean of a coefficient that oscillates."""

from __future__ import annotations

import math
from fractions import Fraction

from checker.terms import Term

from .algebra import PI, angle_of, cosine, quotient, value_at
from .facts import Facts
from .forms import HALF, NOTHING, Form, total
from .outcomes import Undecided
from .signs import NIL, POSITIVE
from .special import FRACTION, SWITCH, WOBBLES, unwrapped

LONGEST_PERIOD = 24


def linearised(facts: Facts, form: Form, variable: Term) -> Form:
    """The same value, with no product of two waves in the variable."""
    result = NOTHING
    for monomial, coefficient in form.terms.items():
        angles, others = [], []
        for base, exponent in monomial:
            if base.op in ("cos", "sin") and variable.head in base.free and exponent in range(1, 9):
                angles += [angle_of(facts, base)] * int(exponent)  # type: ignore[arg-type]
            else:
                others.append((base, exponent))
        sums = angles[:1] or [NOTHING]
        for angle in angles[1:]:
            sums = [earlier + angle * sign for earlier in sums for sign in (1, -1)]
        result += total(map(cosine, sums)) * Form({tuple(others): Fraction(coefficient, len(sums))})
    return result


def mean(facts: Facts, coefficient: Form, index: Term, horizon: Term) -> Form | None:
    """The value whose difference from the coefficient has bounded partial sums over the index."""
    if index.head not in coefficient.free:
        return coefficient
    wobbles = [part for part in coefficient.term().walk() if part.head in WOBBLES]
    if horizon.head in coefficient.free or any(index.head not in wobble.free for wobble in wobbles):
        return None
    plain = facts.form(unwrapped(coefficient.term()))
    periods = [_period(facts, wobble, index) for wobble in wobbles]
    if all(periods) and (period := math.lcm(*periods)) <= LONGEST_PERIOD:
        return total(value_at(facts, plain, index, step) for step in range(period)) * Fraction(1, period)
    parts = linearised(facts, plain, index).collect(index.free)
    for monomial in filter(None, parts):
        (wave, exponent), *others = monomial
        if others or exponent != 1 or wave.op not in ("cos", "sin"):
            return None
        if not _avoids_whole_turns(facts, angle_of(facts, wave), index):
            return None
    return parts.get((), NOTHING)


def _period(facts: Facts, wobble: Term, index: Term) -> int:
    """A whole period, or 0 if none is known."""
    inner = wobble.parts[0]
    if wobble.head is SWITCH:  # it follows the wobbles inside it
        return 1
    if wobble.head is FRACTION:
        turns = facts.form(inner)
    elif inner.op == "pow":
        turns = facts.form(inner.parts[1]) * HALF
    else:
        turns = quotient(facts, angle_of(facts, inner), PI * 2)
    line = turns.line(index)
    slope = line[0].rational if line else None
    return 0 if slope is None else slope.denominator


def _avoids_whole_turns(facts: Facts, angle: Form, index: Term) -> bool:
    """Whether the frequency is no multiple of 2 pi."""
    line = angle.line(index)
    if line is None:
        return False
    if line[0].rational:  # pi is irrational
        return True
    turns = quotient(facts, line[0], PI * 2)
    if (value := turns.rational) is not None:
        return value.denominator > 1
    try:
        return facts.decide(turns) != NIL and facts.decide(1 - turns * turns) == POSITIVE
    except Undecided:
        return False
