"""Sums with an exact value: polynomial and geometric ones, and convergent series."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cache

from checker.terms import Sum, Term, make

from .algebra import PI, base_form, power, quotient, value_at
from .expansion import Expansion
from .factoring import pulled_apart
from .facts import Facts
from .forms import NOTHING, UNIT, Form, Monomial, as_form, atom, product, total
from .outcomes import Undecided
from .signs import NIL, POSITIVE
from .special import HURWITZ_ZETA, INFINITY, ZETA

POLYNOMIAL, GEOMETRIC = "the closed form of a polynomial sum", "the geometric sum"
HIGHEST_DEGREE = 12


@cache
def _bernoulli(n: int) -> Fraction:
    """With B_1 = -1/2."""
    return -sum(math.comb(n + 1, k) * _bernoulli(k) for k in range(n)) / Fraction(n + 1) if n else Fraction(1)


def _sum_of_powers(degree: int, stop: Form) -> Form:
    """Of 0, 1, ..., stop - 1."""
    result = NOTHING
    for k in range(degree + 1):
        result = (result + math.comb(degree + 1, k) * _bernoulli(k) / (degree + 1)) * stop
    return result


def closed_form(at: Expansion, summand: Form, index: Term, lower: Form, upper: Form) -> Form | None:
    """Exact from some point on, in the regime `at`."""
    parts = summand.collect(index.free)
    if not all(_degree(factors, index) is not None or _is_geometric(factors, index) for factors in parts):
        return None
    result = NOTHING
    used: dict[str, None] = {}
    for factors, coefficient in parts.items():
        if (degree := _degree(factors, index)) is not None:
            result += (_sum_of_powers(degree, upper + 1) - _sum_of_powers(degree, lower)) * coefficient
            used[POLYNOMIAL] = None
        elif (geometric := _geometric(at, factors, index, lower, upper)) is not None:
            result += geometric * coefficient
            used[GEOMETRIC] = None
        else:
            return None
    at.lemmas.update(used)
    return result


def _degree(factors: Monomial, index: Term) -> int | None:
    (base, exponent), *others = factors or ((index, 0),)
    return (
        exponent
        if base is index and not others and type(exponent) is int and 0 <= exponent <= HIGHEST_DEGREE
        else None
    )


def _is_geometric(factors: Monomial, index: Term) -> bool:
    return all(index.head not in base.free and as_form(exponent).line(index) for base, exponent in factors)


def _geometric(at: Expansion, factors: Monomial, index: Term, lower: Form, upper: Form) -> Form | None:
    if any(at.sign(at.of(base)) != POSITIVE for base, _ in factors):
        return None

    def term_at(place: Form) -> Form:
        return product((base, value_at(at.facts, as_form(e), index, place)) for base, e in factors)

    ratio = product((base, line[0]) for base, e in factors if (line := as_form(e).line(index)))
    if at.sign(at.of((1 - ratio).term())) == NIL:
        return term_at(lower) * (upper - lower + 1)
    return quotient(at.facts, term_at(lower) - term_at(upper + 1), 1 - ratio)


def infinite_sum(facts: Facts, summand: Form, index: Term, lower: Form) -> Form:
    """The value of a series that is known to converge, and whose summand is not 0."""
    outside, factors, rest = pulled_apart(summand, index)
    if rest == UNIT and len(factors) == 1 and (zeta := _zeta(facts, factors, index, lower)):
        return outside * zeta
    if rest == UNIT and (geometric := _geometric_series(facts, factors, index, lower)):
        return outside * geometric
    body = (product(factors) * rest).term()
    last = index.head.fresh()()
    beyond = facts.assuming(last > lower.term())
    if beyond.sign_of_base(Sum(body, (index, lower.term(), last))) != POSITIVE:
        raise Undecided("the series of ", body, " converges, but its sign is not known")
    return outside * atom(make("sum", index, body, lower.term(), INFINITY()))


def _geometric_series(facts: Facts, factors: Monomial, index: Term, lower: Form) -> Form | None:
    """Of r^t, or of r^floor(t/n), in which each term is repeated n times."""
    counters = {base for _, e in factors for base in as_form(e).bases() if index.head in base.free}
    if len(counters) != 1 or any(index.head in base.free for base, _ in factors):
        return None
    (counter,) = counters
    line = facts.form(counter.parts[0] if counter.op == "floor" else counter).line(index)
    slope, offset = (None, None) if line is None else (line[0].rational, (line[0] * lower + line[1]).rational)
    if not slope or offset is None or abs(slope.numerator) != 1 or (offset * slope.denominator) % 1:
        return None
    start, repeats = math.floor(offset), slope.denominator
    first_run = (start + 1 - offset) * repeats if slope > 0 else (offset - start) * repeats + 1
    lines = [(base, as_form(exponent).line(counter)) for base, exponent in factors]
    if not all(line and facts.has_sign(base_form(base), POSITIVE) for base, line in lines):
        return None
    ratio = product((base, line[0] * slope.numerator) for base, line in lines if line)
    if not facts.has_sign(1 - ratio, POSITIVE):
        return None
    first = product((base, line[0] * start + line[1]) for base, line in lines if line)
    return first * quotient(facts, ratio * (repeats - first_run) + first_run, 1 - ratio)


def _zeta(facts: Facts, factors: Monomial, index: Term, lower: Form) -> Form | None:
    ((base, exponent),) = factors
    order, line = -as_form(exponent), base_form(base).line(index)
    if line is None or index.head in order.free or not facts.has_sign(line[0], POSITIVE):
        return None
    first = lower + quotient(facts, line[1], line[0])
    if not facts.has_sign(first, POSITIVE):
        return None
    s, skipped = order.rational, (first - 1).rational
    if type(s) is int and s in (2, 4, 6, 8) and type(skipped) is int and skipped <= 2:
        value = power(facts, PI * 2, s) * (abs(_bernoulli(s)) / (2 * math.factorial(s)))
        value -= total(Fraction(1, k**s) for k in range(1, skipped + 1))
    else:
        value = atom(ZETA(order.term()) if skipped == 0 else HURWITZ_ZETA(order.term(), first.term()))
    return power(facts, line[0], exponent) * value
