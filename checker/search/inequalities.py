"""Cauchy–Schwarz and the triangle inequality, from the kernel's squares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce
from operator import add
from typing import Any

from checker import kernel
from checker.kernel import Fact, Poly, Refused, canonical, normal
from checker.kernel.polynomial import constant
from checker.terms import (
    ONE,
    SCALAR,
    VECTOR,
    E,
    ForAll,
    Ne,
    Piecewise,
    Sum,
    Symbol,
    Term,
    between,
    dot,
    lift,
    norm,
    sqrt,
)  # fmt: skip

from .context import Context, Stuck
from .rules import discharged, mean_of, sum_of
from .shapes import SPARE, as_fraction, coordinates, reduced

MAX_VECTORS = 8  # among which a vector is decomposed


def inner_product(u: Term, v: Term) -> Term:
    """Of vectors or of scalars."""
    if u is v:
        return (norm(u) if u.sort is VECTOR else u) ** 2
    return dot(u, v) if u.sort is VECTOR else u * v


def gram_entries(u: Term, v: Term, over: Any = None) -> list[Term]:
    """⟨u, u⟩, ⟨u, v⟩ and ⟨v, v⟩, each summed `over` a range or, for `over=E`, averaged."""
    products = [inner_product(a, b) for a, b in ((u, u), (u, v), (v, v))]
    return products if over is None else [E(term) if over is E else Sum(term, over) for term in products]


def cauchy_schwarz(context: Context, u: Term, v: Term, over: Any = None) -> Fact:
    """For the `gram_entries` A, B and C: B² ≤ AC, B ≤ √A·√C and -B ≤ √A·√C."""

    def nonnegative(root: Term, value: Term) -> Fact:
        fact = kernel.square(root)
        if over is E:
            fact = kernel.expectation(fact)
        elif over is not None:
            fact = sum_of(fact, *map(lift, over))
        return kernel.restate(fact, value >= 0, context.need)

    first, _, second = entries = gram_entries(u, v, over)
    fact = reduce(kernel.instantiate, entries, _discriminant())
    fact = kernel.detach(kernel.detach(fact, nonnegative(u, first)), nonnegative(v, second))
    size, wanted = Symbol("lambda", SCALAR)(), fact.claim.parts[0]
    return kernel.detach(
        fact, kernel.generalise(size, nonnegative(size * u - v, wanted.at(size).parts[0]), wanted)
    )


def _lemma(variables: Sequence[Term], premises: Sequence[Term], fact: Fact) -> Fact:
    fact = discharged(fact, premises)
    for variable in reversed(variables):
        fact = kernel.generalise(variable, fact)
    return fact


@cache
def _discriminant() -> Fact:
    """If A, C ≥ 0 and Aλ² - 2Bλ + C ≥ 0 for every λ, then B² ≤ AC and |B| ≤ √A·√C."""
    A, B, C, size = (Symbol(name, SCALAR)() for name in ("A", "B", "C", "lambda"))
    premises = [A >= 0, C >= 0, ForAll(size, size**2 * A - 2 * size * B + C >= 0)]
    signs, quadratic = list(map(kernel.assume, premises[:2])), kernel.assume(premises[2])
    lowest = Piecewise((B / A, Ne(A, 0)), ((C + 1) / B, Ne(B, 0)), (0, True))
    need = Context().assuming(*premises[:2]).need
    squared = kernel.arithmetic(B**2 <= A * C, [*signs, kernel.instantiate(quadratic, lowest)], need)
    roots = (kernel.arithmetic(side <= sqrt(A) * sqrt(C), [*signs, squared], need) for side in (B, -B))
    return _lemma([A, B, C], premises, kernel.conjoin(squared, *roots))


@cache
def _cancellation() -> Fact:
    """If B ≥ 0 and A² ≤ AB, then A ≤ B."""
    A, B = (Symbol(name, SCALAR)() for name in "AB")
    premises = [B >= 0, A**2 <= A * B]
    return _lemma(
        [A, B], premises, kernel.arithmetic(A <= B, list(map(kernel.assume, premises)), Context().need)
    )


def triangles(context: Context, vector: Term, others: Sequence[Term]) -> Iterator[Fact]:
    """Bounds on the norm of a vector: as a combination of the `others`, and of its own terms."""
    own = [(coefficient, row[0][0]) for row, coefficient in coordinates(normal(vector)).items()]
    for parts in _decomposed(vector, others[:MAX_VECTORS]), own:
        if parts and (
            len(parts) > 1 or parts[0][0].value != 1 or parts[0][1].op in ("sum", "expect", "mean")
        ):
            with suppress(Stuck, Refused):
                yield _triangle(context, vector, parts)


def _decomposed(vector: Term, others: Sequence[Term]) -> list[tuple[Poly, Term]]:
    """Multiples of the others that add up to the vector, the longest preferred. Empty if none do."""
    # Each vector is reduced by those before it. A variable of its own records what was taken off.
    tags = {
        Symbol("tag", VECTOR)(): other for other in sorted(others, key=lambda v: -len(coordinates(normal(v))))
    }
    basis: list[tuple[kernel.Monomial, Poly]] = []
    for poly in (*(normal(other - tag) for tag, other in tags.items()), normal(vector)):
        for row, pivot in basis:
            poly -= coordinates(poly).get(row, constant(0)) * pivot
        rows = {row: reduced(c) for row, c in coordinates(poly).items() if not c.is_zero}
        if (row := next((row for row in rows if row[0][0] not in tags), ())) != ():
            basis.append((row, poly * rows[row].inverse()))
    return [] if row else [(coefficient, tags[tag[0][0]]) for tag, coefficient in rows.items()]


def _triangle(context: Context, vector: Term, parts: Sequence[tuple[Poly, Term]]) -> Fact:
    """‖z‖² is the sum of the inner products of z with its parts, each at most ‖z‖ times a norm."""
    bounds = [_part(context, vector, as_fraction(coefficient), part) for coefficient, part in parts]
    total = reduce(add, (size for size, _ in bounds))
    rule = kernel.instantiate(kernel.instantiate(_cancellation(), norm(vector)), total)
    rule = kernel.detach(rule, context.need(total >= 0))
    return kernel.detach(
        rule, kernel.combine(rule.claim.parts[0], [(ONE, fact) for _, fact in bounds], context.need)
    )


def _part(context: Context, whole: Term, factor: Term, part: Term) -> tuple[Term, Fact]:
    """A size s, and that ⟨whole, factor·part⟩ ≤ ‖whole‖·s."""
    if part.op in ("sum", "expect", "mean") and part is canonical(part):
        return _inside(context, whole, factor, part)
    return abs(factor) * norm(part), _scaled(context, whole, factor, part)


def _scaled(context: Context, whole: Term, factor: Term, part: Term) -> Fact:
    _, above, below = kernel.conjuncts(cauchy_schwarz(context, whole, part))
    claim = factor * dot(whole, part) <= norm(whole) * abs(factor) * norm(part)
    weights = (abs(factor) + factor) / 2, (abs(factor) - factor) / 2
    return kernel.combine(claim, list(zip(weights, (above, below), strict=True)), context.need)


def _inside(context: Context, whole: Term, factor: Term, average: Term) -> tuple[Term, Fact]:
    """The same for a multiple of a sum or a mean, from the inequality for each of its terms."""
    variable = (
        None if average.op == "expect" else context.unused(SPARE[average.parts[0].sort], whole, average)
    )
    term = average.parts[0] if variable is None else average.at(variable)
    covered = between(variable, *average.parts[2:]) if variable is not None and average.op == "sum" else None
    inner = context if covered is None else context.assuming(covered)
    ((row, weight),) = coordinates(normal(canonical(term))).items()
    fact = _scaled(inner, whole, factor * as_fraction(weight), row[0][0])
    size = abs(factor * as_fraction(weight)) * norm(row[0][0])
    if variable is None:
        return E(size), kernel.expectation(fact)
    limits = average.parts[2:]
    averaged = sum_of(fact, variable, *limits) if limits else mean_of(fact, variable)
    return average.with_parts(variable, size, *limits), averaged
