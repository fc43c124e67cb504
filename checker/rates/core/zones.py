"""Sums whose terms depend on both the index t and the horizon T.

Every sequence of pairs (t, T) has a subsequence in one of these regimes, so estimates in each of them
together bound the terms uniformly:

- t is fixed, or 1 << t << T; and the same for T - t;
- t/T tends to a point x inside a cell, where the sum is a Riemann sum;
- t/T tends to a point between two cells.

Each zone adds o() of its own size, or O() where it has no constant. A cell's integral is taken only if no
other zone hides it, and then those estimates dominate the profile near both its ends.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from checker.terms import ONE, SCALAR, ZERO, Sum, Symbol, Term, floor, put

from .algebra import root
from .closed import closed_form, infinite_sum
from .comparison import AVERAGING, CONVERGENT, Piece, pieces
from .expansion import Expansion
from .facts import Facts
from .forms import NOTHING, Form, atom
from .integrals import integral, marked_positive
from .outcomes import Split, Undecided
from .scales import HORIZON, INDEX, Scale
from .series import Series, at_most, equivalent_to, exactly
from .signs import NIL, POSITIVE
from .special import FRACTION, WOBBLES, replaced, some_positive
from .waves import mean

RIEMANN = "a Riemann sum"
MOST_CELLS = 40


class Cell(NamedTuple):
    start: Form
    stop: Form
    regime: Expansion  # t = x T
    profile: Series  # the summand there


def by_zones(at: Expansion, index: Term, body: Term, lower: Term, upper: Term) -> Series:
    if not body.free.isdisjoint(at.moving - at.horizon.free):
        raise Undecided("the terms of an inner sum depend on the outer index")
    reaches_horizon = at.facts.form(upper - at.horizon).rational is not None
    backwards = put(body, index, upper - index)
    if reaches_horizon and at.is_below(at.of(count := upper - lower + 1), HORIZON):
        return _short_tail(at, index, backwards, count)
    start, stop = _position(at, lower), _position(at, upper)
    if at.facts.decide(stop - start) != POSITIVE:
        raise Undecided("the range of a sum is too short to compare with an integral")
    x = _new_variable(at.facts)
    cells = list(_cells(at, index, body, x, start, stop))
    joints, parts = [cell.start for cell in cells[1:]], []
    if at.facts.decide(start) != NIL:
        joints.append(start)
    elif lower.free.isdisjoint(at.moving):
        parts.append(_end(at, index, body, lower))
    elif at.truth(lower > 0):
        parts.append(_end(at, index, body, ONE).bound())
    else:
        raise Undecided("the lower limit of a sum is not known to be positive")
    if reaches_horizon:
        parts.append(_end(at, index, backwards, ZERO))
    else:
        joints.append(stop)
    for joint in joints:
        around = at.regime(at.facts, {index.head: equivalent_to(joint, HORIZON)})
        around.sizes_only = True
        parts.append(around.of(body).bound(little=True).scaled(1, HORIZON))
    edges = at.add(*parts)
    zones = [edges, *(_riemann(at, cell, index, x, edges) for cell in cells)]
    whole = at.add(*zones)
    for scale, coefficient in whole.terms.items():
        shares = [zone.terms[scale] for zone in zones if scale in zone.terms]
        if len(shares) > 1 and all(at.facts.has_sign(share, POSITIVE) for share in shares):
            whole.terms[scale] = marked_positive(at.facts, coefficient)
    return whole


def _position(at: Expansion, limit: Term) -> Form:
    """The limit of limit / T."""
    large, constant, _ = at.split(at.of(limit).scaled(1, HORIZON.to(-1)))
    if large or not constant.free <= at.facts.parameters:
        raise Undecided("the limit ", limit, " of a sum is not proportional to the horizon")
    return constant


def _new_variable(facts: Facts) -> Term:
    taken = {symbol.name for symbol in facts.parameters}
    names = [*"xyzuv", *(f"x{k}" for k in range(len(taken)))]
    return Symbol(next(name for name in names if name not in taken), SCALAR)()


def _cells(at: Expansion, index: Term, body: Term, x: Term, start: Form, stop: Form) -> Iterator[Cell]:
    """From left to right. A cell is cut wherever a sign that the expansion needs changes."""

    def cell(start: Form, stop: Form, facts: Facts) -> Cell:
        regime = at.regime(facts, {index.head: exactly(atom(x), HORIZON)}, x.free)
        return Cell(start, stop, regime, regime.of(body))

    pending = [(start, stop)]
    for _ in range(MOST_CELLS):
        start, stop = pending.pop()
        inside = x > 0, x > start.term(), x < stop.term()
        try:
            yield cell(start, stop, at.facts.assuming(*inside, parameters=x.free))
        except Split as split:
            if x.head not in split.form.free:
                raise
            cut = root(facts := at.facts.assuming(*inside), split.form, x)
            if cut is not None and all(at.facts.decide(gap) == POSITIVE for gap in (cut - start, stop - cut)):
                pending += [(cut, stop), (start, cut)]
            else:  # the point of change has no formula, so a Min or a Max stays in the profile
                yield cell(start, stop, facts)
        if not pending:
            return
    raise Undecided("the schedule has too many pieces")


def _riemann(at: Expansion, cell: Cell, index: Term, x: Term, edges: Series) -> Series:
    summed = cell.profile.scaled(1, HORIZON)
    try:
        scale = at.dominant(summed)
        if at.hides(edges, scale):
            return summed.bound()
        coefficient, inside = summed.terms[scale], cell.regime.facts
        profile = average = mean(inside, coefficient, index, at.horizon)
        if profile is None:
            if not inside.has_sign(coefficient, POSITIVE):
                return summed.bound()
            if (profile := _staircase(cell.regime, coefficient, index, x)) is None:
                return equivalent_to(atom(some_positive(at.horizon)), scale)
        value = integral(at.facts, inside, profile, x, cell.start, cell.stop)
    except Undecided:
        return summed.bound()
    except Split as split:
        if x.head not in split.form.free:
            raise
        return summed.bound()
    at.lemmas.update(dict.fromkeys([RIEMANN] if average in (None, coefficient) else [RIEMANN, AVERAGING]))
    return equivalent_to(value, scale)


def _staircase(regime: Expansion, coefficient: Form, index: Term, x: Term) -> Form | None:
    """The limit of a coefficient that holds floor(n t / T) or the like, at all but finitely many x."""
    limits = {}
    for wobble in (part for part in coefficient.term().walk() if part.head is FRACTION):
        with suppress(Undecided):
            large, constant, _ = regime.split(regime.of(wobble.parts[0]))
            if not large and (line := constant.line(x)) and not regime.facts.sign(line[0]) & NIL:
                limits[wobble] = constant.term() - floor(constant.term())
    limit = replaced(coefficient.term(), limits)
    settled = limit.free.isdisjoint({index.head, regime.horizon.head, *WOBBLES})
    return regime.facts.form(limit) if settled else None


def _near_an_end(at: Expansion, index: Term, body: Term, first: Term) -> tuple[Series, list[Piece]]:
    """The summand at a fixed index, and its partial sums as the index grows more slowly than T."""
    fixed = at.regime(at.facts.assuming(index >= first), {}, index.free)
    return fixed.of(body), pieces(at.regime(at.facts, {index.head: exactly(1, INDEX)}), body, index)


def _end(at: Expansion, index: Term, body: Term, first: Term) -> Series:
    """The sum from `first` to a small multiple of T."""
    fixed, near = _near_an_end(at, index, body, first)
    parts = []
    for piece in near:
        if piece.growth is not None and piece.growth.exponent:
            raise Undecided("its terms grow geometrically and depend on the horizon too")
        if piece.growth is not None and piece.is_power:
            parts.append(at_most(piece.outer.times(Scale(piece.growth)), little=True))
        else:
            parts.append(piece.up_to(at, at.horizon))
    convergent = [piece.outer for piece in near if piece.growth is None]
    with suppress(Undecided):  # dominated convergence
        scale = at.dominant(fixed)
        rest = at.add(*parts, *(at_most(outer) for outer in convergent if outer != scale))
        if not at.hides(rest, scale) and at.horizon.head not in fixed.terms[scale].free:
            limit = infinite_sum(at.facts, fixed.terms[scale], index, at.facts.form(first))
            at.lemmas[CONVERGENT] = None
            return at.add(rest, equivalent_to(limit, scale))
    return at.add(*parts, *map(at_most, convergent), fixed.bound())


def _short_tail(at: Expansion, index: Term, backwards: Term, count: Term) -> Series:
    """The last `count` terms, which are far fewer than T."""
    fixed, near = _near_an_end(at, index, backwards, ZERO)
    if (length := at.of(count).constant) is not None:
        sums = {scale: _finite_sum(at, term, index, length) for scale, term in fixed.terms.items()}
        return at.add(Series(sums, fixed.errors))
    if not at.diverges(count):
        raise Undecided("the number of terms of a sum neither is fixed nor grows")
    convergent = [at_most(piece.outer) for piece in near if piece.growth is None]
    return at.add(*(piece.up_to(at, count) for piece in near), *convergent, fixed.bound())


def _finite_sum(at: Expansion, summand: Form, index: Term, count: Form) -> Form:
    closed = closed_form(at, summand, index, NOTHING, count - 1)
    return closed or at.facts.form(Sum(summand.term(), (index, 0, (count - 1).term())))
