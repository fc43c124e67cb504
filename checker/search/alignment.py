"""Bringing sums to one index and one range, so that what telescopes cancels."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import comb

from checker import kernel
from checker.kernel import Fact, canonical, normal
from checker.kernel.polynomial import atom, constant, product, total
from checker.terms import CLAIM, INTEGER, ONE, Eq, Ne, Sum, Symbol, Term, between, number, put

from .context import Context, Stuck
from .gathering import Problem
from .rewriting import rewritten_from
from .shapes import (
    ARITHMETIC,
    is_closed,
    operators,
    outside_binders,
    same_value,
    scalar_parts,
    slope,
    subterms,
    unique,
)

INDEX = Symbol("i", INTEGER)()
MAX_PEELED = 4
MAX_ROUNDS = 10
Stage = Callable[[Context, Sequence[Term]], list[Fact]]  # equations for some of the sums


def forms(problem: Problem) -> Iterator[Problem]:
    """The problem as it stands; with what cancels between its sums gone; with its sums cut to a shared range;
    with their indices shifted alike first; and with a term taken out of them.
    """
    if equations := [*_shared_powers(problem), *_shared_arguments(problem)]:
        problem = replace(problem.by(partial(_among, equations), once=True), is_aligned=False)
    yield (original := problem)
    cancelling: list[Stage] = [partial_fractions, closed_forms, _shifted_to_match, _peeled_to_match, _nested]
    seen = {problem.claims}
    for stages in cancelling, [*cancelling, _peeled], [partial_fractions, _shifted, closed_forms, _peeled]:
        for _ in range(MAX_ROUNDS):
            sums = sums_in(problem.claims)
            found = (stage(problem.context, sums) for stage in stages)
            if not (equations := next((some for some in found if some), [])):
                break
            problem = problem.by(partial(_among, equations), once=True).by(problem.rewriter)
        if problem.claims not in seen:
            seen.add(problem.claims)
            yield problem
    if equations := _singled_out(original):
        yield original.by(partial(_among, equations), once=True)


def _shared_arguments(problem: Problem) -> list[Fact]:
    """One form for the values of a function at a point whose coefficients are written in several ways."""
    parts = unique(part for claim in problem.claims if "div" in operators(claim) for part in subterms(claim))
    values = [
        p for p in parts if p.op == "apply" and p.sort is not CLAIM and is_closed(p) and "div" in operators(p)
    ]
    equations = []
    for value in values:
        if (first := next(other for other in values if same_value(value, other))) is not value:
            with suppress(Stuck):
                equations.append(problem.context.with_arguments(value, first))
    return equations


def _shared_powers(problem: Problem) -> list[Fact]:
    """Each power whose exponent is a whole number more than another's, as a multiple of the lowest."""
    parts = unique(
        part for claim in problem.claims if "pow" in operators(claim) for part in scalar_parts(claim)
    )
    powers = [part for part in parts if part.op == "pow"]
    equations = []
    for group in _grouped(powers, lambda power: (power.parts[0], _symbolic(power.parts[1]))):
        (base, lowest), *others = (power.parts for power in sorted(group, key=lambda p: _offset(p.parts[1])))
        for _, exponent in others:
            with suppress(Stuck):
                law = problem.context.met(
                    kernel.law("product of powers", base, lowest, canonical(exponent - lowest))
                )
                equations.append(rewritten_from(problem.context, base**exponent, law))
    return equations


def _singled_out(problem: Problem) -> list[Fact]:
    """Each sum in the goal of which one term also stands there alone, as that term and the sums on either
    side.
    """
    context, goal = problem.context, problem.claims[0]
    alone = [part for part in outside_binders(goal) if part.op == "apply"]
    places = unique(index for part in alone for index in part.parts if index.sort is INTEGER)
    equations = []
    for summation, place in (
        (s, place) for s in sums_in([goal]) for place in unique([*places, *s.parts[2:]])
    ):
        atoms = set(normal(summation.at(place)).atoms)
        if any(atom.parts for atom in atoms) and atoms <= {place, *scalar_parts(goal)}:
            with suppress(Stuck):
                halves = context.met(kernel.split(summation, place))
                first = context.met(kernel.split(halves.claim.parts[1].parts[0], place - 1))
                equations.append(kernel.transitive(halves, kernel.equate(halves.claim.parts[1], [first])))
    return equations


def _among(equations: Sequence[Fact], claim: Term) -> list[Fact]:
    return [equation for equation in equations if equation.claim.parts[0] in subterms(claim)]


def sums_in(claims: Iterable[Term]) -> tuple[Term, ...]:
    return unique(
        part
        for claim in claims
        for part in subterms(canonical(claim))
        if part.op == "sum" and is_closed(part)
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
    covered, pointwise = (
        between(index, *limits),
        Eq(ratio**exponent, put(potential, index, index + 1) - potential),
    )
    inner = context.assuming(covered)
    law = inner.met(kernel.law("product of powers", ratio, lower, ONE))
    each = kernel.generalise(
        index, kernel.discharge(covered, kernel.combine(pointwise, [(ONE / (1 - ratio), law)], inner.need))
    )
    summed = kernel.detach(kernel.termwise(pointwise, index, *limits), each)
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
            covered, pointwise = between(index, *limits), Eq(term, parts.term())
            with suppress(Stuck):
                each = kernel.discharge(covered, kernel.evaluate(pointwise, context.assuming(covered).need))
                summed = kernel.detach(
                    kernel.termwise(pointwise, index, *limits), kernel.generalise(index, each)
                )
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


def _shifted_to_match(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """Those shifts that give a sum the terms of another."""
    shifts = {equation.claim.parts[0]: equation for equation in _shifted(context, sums)}

    def terms(summation: Term) -> Term:
        moved = shifts[summation].claim.parts[1] if summation in shifts else summation
        return canonical(moved.at(INDEX))

    groups = _grouped(sums, terms) if shifts else []
    return [
        shifts[s] for group in groups for s in group if s in shifts and len({o.parts[1] for o in group}) > 1
    ]


def _grouped(sums: Iterable[Term], key: Callable[[Term], object]) -> list[list[Term]]:
    groups: dict[object, list[Term]] = {}
    for summation in sums:
        groups.setdefault(key(summation), []).append(summation)
    return list(groups.values())


def _shifted(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """Each sum with its index moved so that the furthest that its terms look ahead is the index itself."""
    equations = []
    for summation in sums:
        lines = _anchors(summation.parts[1], summation.parts[0])
        if forward := [rest.terms.get((), 0) for sign, rest in lines if sign > 0 and rest.value is not None]:
            if (offset := max(forward)) and offset.denominator == 1:
                equations.append(kernel.reindex(summation, number(-offset)))
        elif lines:
            sign, rest = max(lines, key=lambda line: line[1].terms.get((), 0))
            if (offset := rest.scaled(-sign).term()).sort is summation.parts[0].sort:
                equations.append(kernel.reindex(summation, offset, reverse=sign < 0))
    return equations


def _anchors(term: Term, index: Term, inside: bool = False) -> list[tuple[int, kernel.Poly]]:
    """The expressions ±index + rest that stand as an argument or a denominator."""
    if index.head not in term.free:
        return []
    if inside and (line := slope(term, index)) and is_closed(line[1].term()):
        return [line]
    if term.op == "div":
        return _anchors(term.parts[0], index) + _anchors(term.parts[1], index, inside=True)
    transparent = term.op in ARITHMETIC or (term.op == "pow" and term.parts[1].op == "number")
    return [line for part in term.parts for line in _anchors(part, index, inside or not transparent)]


def _peeled(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """Sums whose ranges differ by a few terms, cut down to the range that they share."""
    equations = []
    for group in _grouped(sums, lambda summation: tuple(map(_symbolic, summation.parts[2:]))):
        with suppress(Stuck):
            equations += _cut(context, group)
    return equations


def _peeled_to_match(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """The same for sums of the same terms, which are lengthened instead where they may share no range."""
    equations = []
    for group in _grouped(sums, lambda summation: (summation.parts[1], *map(_symbolic, summation.parts[2:]))):
        for align in _cut, _lengthened:
            with suppress(Stuck):
                equations += align(context, group)
                break
    return equations


def _lengthened(context: Context, sums: Sequence[Term]) -> list[Fact]:
    lower = min((summation.parts[2] for summation in sums), key=_offset)
    upper = max((summation.parts[3] for summation in sums), key=_offset)
    equations = []
    for summation in (s for s in sums if s.parts[2:] != (lower, upper)):
        index, body, first, last = summation.parts
        longer = Sum(body, (index, lower, last if first is not lower else upper))
        halves = context.met(kernel.split(longer, first - 1 if first is not lower else last))
        extra = halves.claim.parts[1].parts[first is lower]
        equations.append(kernel.combine(Eq(summation, longer - extra), [(-ONE, halves)], context.need))
    return equations


def _offset(end: Term) -> int:
    return int(normal(end).terms.get((), 0))


def _symbolic(end: Term) -> Term:
    return (normal(end) - constant(_offset(end))).term()


def _cut(context: Context, sums: Sequence[Term]) -> list[Fact]:
    lower = max((summation.parts[2] for summation in sums), key=_offset)
    upper = min((summation.parts[3] for summation in sums), key=_offset)
    spread = max(
        max(_offset(lower) - _offset(s.parts[2]), _offset(s.parts[3]) - _offset(upper)) for s in sums
    )
    if not 0 < spread <= MAX_PEELED:
        return []
    context.need(upper >= lower - 1)
    uneven = [summation for summation in sums if summation.parts[2:] != (lower, upper)]
    return [context.met(kernel.split(s, upper if s.parts[2] is lower else lower - 1)) for s in uneven]


def _nested(context: Context, sums: Sequence[Term]) -> list[Fact]:
    """One split of a sum at the end of a shorter one with the same terms."""
    for whole in sums:
        for part in sums:
            shared = [a is b for a, b in zip(whole.parts, part.parts, strict=True)]
            if shared[1] and shared[2] != shared[3]:
                with suppress(Stuck):
                    return [
                        context.met(kernel.split(whole, part.parts[3] if shared[2] else part.parts[2] - 1))
                    ]
    return []
