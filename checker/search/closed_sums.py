"""Sums of powers, geometric sums and partial fractions."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import comb

from checker import kernel
from checker.kernel import Fact, canonical, normal
from checker.kernel.polynomial import atom, product, total
from checker.terms import ONE, Eq, Ne, Term, between, put

from .context import Context, Stuck
from .rewriting import rewritten_from
from .rules import sum_of
from .shapes import (
    is_closed,
    slope,
)


def closed_forms(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """Sums of powers of the index, and geometric sums."""
    equations = []
    for summation in sums:
        index, body, lower, upper = summation.parts
        (((base, degree), *others),) = normal(body).terms
        if base is index and degree > 0 and not others:
            with suppress(Stuck):
                telescoped = context.met(
                    kernel.telescope(_antidifference(index, degree), index, lower, upper)
                )
                equations.append(rewritten_from(context, summation, telescoped))
        elif base.op == "pow" and degree == 1 and not others and index.head not in base.parts[0].free:
            with suppress(Stuck):
                equations += _geometric(context, summation)
    return equations


def _geometric(context: Context, summation: Term) -> list[Fact]:
    index, limits = context.unused(summation.parts[0], summation), summation.parts[2:]
    ratio, exponent = summation.at(index).parts
    if (line := slope(exponent, index)) is None:
        return []
    context.need(Ne(ratio, 1))
    # Each term is a multiple of the difference between the lower of two neighbouring powers and the higher.
    lower, higher = (canonical(exponent + step) for step in (0, 1))
    potential = ratio**lower / (ratio - 1) if line[0] > 0 else ratio**higher / (1 - ratio)
    pointwise = Eq(ratio**exponent, put(potential, index, index + 1) - potential)
    inner = context.assuming(between(index, *limits))
    law = inner.met(kernel.law("product of powers", ratio, lower, ONE))
    summed = sum_of(kernel.combine(pointwise, [(ONE / (1 - ratio), law)], inner.need), index, *limits)
    telescoped = context.met(kernel.telescope(potential, index, *limits))
    return [rewritten_from(context, summation, kernel.transitive(summed, telescoped))]


def _antidifference(index: Term, degree: int) -> Term:
    """F with F(i + 1) - F(i) = i**degree."""
    potential = atom(index) ** (degree + 1)
    for lower in range(degree):
        potential -= normal(_antidifference(index, lower)).scaled(comb(degree + 1, lower))
    return potential.scaled(Fraction(1, degree + 1)).term()


def partial_fractions(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """Each sum whose terms have two factors linear in the index, one of them a divisor, taken apart."""
    equations = []
    for summation in sums:
        index, limits = context.unused(summation.parts[0], summation), summation.parts[2:]
        term = summation.at(index)
        parts = _apart(normal(term), index)
        if parts.terms != normal(term).terms:
            with suppress(Stuck):
                each = kernel.evaluate(Eq(term, parts.term()), context.assuming(between(index, *limits)).need)
                summed = sum_of(each, index, *limits)
                equations.append(rewritten_from(context, summation, summed))
    return equations


def _apart(poly: kernel.Poly, index: Term) -> kernel.Poly:
    def apart(monomial: kernel.Monomial) -> kernel.Poly:
        linear = [(base, n, line) for base, n in monomial if (line := slope(base, index)) and is_closed(base)]
        for (a, m, (a_sign, a_rest)), (b, n, (b_sign, b_rest)) in itertools.permutations(linear, 2):
            gap, ratio = a_rest - b_rest.scaled(a_sign * b_sign), a_sign * b_sign  # a = ratio·b + gap
            if n < 0 and gap.terms:
                without_a, with_b = product([*monomial, (a, -1)]), product([*monomial, (b, 1)], ratio)
                if m > 0:
                    return _apart(without_a * gap + product([*monomial, (a, -1), (b, 1)], ratio), index)
                return _apart(product([*monomial, (a, 1)]) - with_b, index) * gap.inverse()
        return kernel.Poly({monomial: 1})

    return total(apart(monomial).scaled(coefficient) for monomial, coefficient in poly.terms.items())
