"""Definite integrals of a profile that is known to be integrable."""

from __future__ import annotations

import math
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from checker.terms import Rational, Term, number

from .algebra import PI, angle_of, base_form, cosine, logarithm, quotient, value_at
from .factoring import pulled_apart, reduced
from .facts import Facts
from .forms import EULER, HALF, NOTHING, UNIT, Form, Monomial, Value, as_form, atom, product, total
from .outcomes import Undecided
from .signs import AT_LEAST_ZERO, NEGATIVE, NIL, POSITIVE
from .special import BETA, INTEGRAL, MARKED, replaced
from .waves import linearised

MOST_STAIRS = 100


def integral(facts: Facts, inside: Facts, profile: Form, x: Term, start: Form, stop: Form) -> Form:
    """`inside` adds start < x < stop to the facts. A positive integral may be left as it is."""
    if profile.is_zero:
        return NOTHING
    outside, factors, rest = pulled_apart(profile, x)
    integrand = product(factors) * rest
    if stairs := _stairs(facts, integrand, x, start, stop):
        return outside * stairs
    closed = None
    with suppress(Undecided):
        whole = _antiderivative(inside, linearised(inside, integrand, x), x)
        closed = reduced(value_at(facts, whole, x, stop) - value_at(facts, whole, x, start))
        # The sign of a closed form such as 1 - y - sin(pi y) / pi shows only in its integral.
        if closed.is_zero or facts.sign(closed) in (POSITIVE, NEGATIVE):
            return outside * closed
    if (start, stop, rest) == (NOTHING, UNIT, UNIT) and (beta := _beta(facts, factors, x)):
        return outside * beta
    sample = value_at(facts, integrand, x, (start + stop) * HALF)
    if not (inside.has_sign(integrand, AT_LEAST_ZERO) and facts.has_sign(sample, POSITIVE)):
        if closed is None:
            raise Undecided("the integral of ", integrand.term(), " has no known sign")
        return outside * closed
    if closed is not None:
        return outside * marked_positive(facts, closed)
    return outside * atom(INTEGRAL(integrand.term(), x, start.term(), stop.term()))


def marked_positive(facts: Facts, value: Form) -> Form:
    """A value that is known to be positive, in a form that shows it."""
    content, rest = value.factored()
    if facts.has_sign(value, POSITIVE):
        return value
    if facts.quick_sign(content) == POSITIVE:
        return content * atom(MARKED(rest.term()))
    return atom(MARKED(value.term()))


def _stairs(facts: Facts, integrand: Form, x: Term, start: Form, stop: Form) -> Form | None:
    """For an integrand that depends on x through one floor alone, with numbers for the ends of its stairs."""
    floors = [part for part in integrand.term().walk() if part.op == "floor" and x.head in part.free]
    if len(floors) != 1 or (line := facts.form(floors[0].parts[0]).line(x)) is None:
        return None
    slope, first, last = (
        form.rational for form in (line[0], line[0] * start + line[1], line[0] * stop + line[1])
    )
    if not slope or first is None or last is None or abs(Fraction(last) - first) > MOST_STAIRS:
        return None
    low, high = sorted([Fraction(first), Fraction(last)])
    edges: list[Rational] = [low, *range(math.floor(low) + 1, math.ceil(high)), high]
    heights = [replaced(integrand.term(), {floors[0]: number(math.floor(edge))}) for edge in edges[:-1]]
    if any(x.head in height.free for height in heights):
        return None
    areas = (facts.form(height) * (b - a) for height, (a, b) in zip(heights, pairwise(edges), strict=True))
    return quotient(facts, total(areas), max(slope, -slope))


def _beta(facts: Facts, factors: Monomial, x: Term) -> Form | None:
    exponents = {base_form(base): as_form(exponent) + 1 for base, exponent in factors}
    if exponents.keys() != {atom(x), 1 - atom(x)}:
        return None
    if any(x.head in e.free or not facts.has_sign(e, POSITIVE) for e in exponents.values()):
        return None
    return atom(BETA(exponents[atom(x)].term(), exponents[1 - atom(x)].term()))


def _antiderivative(facts: Facts, form: Form, x: Term) -> Form:
    return total(_of_product(facts, factors, x) * c for factors, c in form.collect(x.free).items())


def _of_product(facts: Facts, factors: Monomial, x: Term) -> Form:
    if not factors:
        return atom(x)
    degree = dict(factors).get(x)
    if len(factors) > 1 and type(degree) is int and degree > 0:  # by parts
        once = _of_product(facts, tuple(factor for factor in factors if factor[0] is not x), x)
        return (
            product([(x, degree)]) * once
            - _antiderivative(facts, product([(x, degree - 1)]) * once, x) * degree
        )
    if all(x.head not in base.free for base, _ in factors):
        rate = total(
            _slope(e, x) * (UNIT if b is EULER else logarithm(facts, base_form(b))) for b, e in factors
        )
        return (
            product(factors) * atom(x)
            if facts.decide(rate) == NIL
            else quotient(facts, product(factors), rate)
        )
    (base, exponent), *others = factors
    if others or x.head in as_form(exponent).free:
        raise Undecided("no antiderivative is known")
    if base.op in ("cos", "sin") and exponent == 1:
        angle = angle_of(facts, base)
        return _over(facts, cosine(angle - PI * HALF), _slope(angle, x))
    inner = base_form(base)
    slope = _slope(inner, x)
    if facts.decide(inner) != POSITIVE:
        raise Undecided("no antiderivative is known")
    if facts.decide(exponent + 1) == NIL:
        return _over(facts, logarithm(facts, inner), slope)
    return _over(facts, _over(facts, product([(base, exponent + 1)]), slope), exponent + 1)


def _slope(value: Value, x: Term) -> Form:
    line = as_form(value).line(x)
    if line is None:
        raise Undecided("no antiderivative is known")
    return line[0]


def _over(facts: Facts, top: Form, bottom: Value) -> Form:
    facts.decide(bottom)
    return quotient(facts, top, bottom)
