"""What is left of a goal once the cited facts are taken off: a sum of squares, a sum, or an average."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from operator import add

from checker import kernel
from checker.kernel import Fact, Monomial, Poly, normal
from checker.kernel.polynomial import UNIT, atom, constant, product, total
from checker.terms import ONE, SAMPLE, ZERO, Eq, Term, between, relation

from .context import Context, Prover, Stuck
from .rules import mean_of, sum_of
from .shapes import SPARE, as_fraction, is_geometric, reduced

Parts = list[tuple[Term, Fact]]
Gram = dict[Term, dict[Term, Poly]]


def gram_form(poly: Poly) -> Gram | None:
    """The symmetric matrix of the inner products, if the polynomial is linear in them."""
    gram: Gram = {}
    for row, coefficient in poly.split(lambda base: base.op == "dot").items():
        if len(row) > 1 or (row and row[0][1] != 1):
            return None
        if row and not coefficient.is_zero:
            u, v = row[0][0].parts
            entry = coefficient if u is v else coefficient * constant(2).inverse()
            gram.setdefault(u, {})[v] = gram.setdefault(v, {})[u] = entry
    return gram


def as_squares(context: Context, poly: Poly) -> tuple[Parts, Poly]:
    """Complete squares in the inner products, by an LDLᵀ factorisation. Returns them and the rest."""
    if (gram := gram_form(poly)) is None:
        raise Stuck(poly.term() >= 0)
    parts = []
    while gram := {u: entries for u, entries in gram.items() if entries}:
        context.trail.spend(len(gram))
        pivot = _pivot(context, gram)
        entries = gram.pop(pivot)
        weight = entries.pop(pivot)
        ratios = {v: normal(as_fraction(entry * weight.inverse())) for v, entry in entries.items()}
        vector = reduce(add, (as_fraction(ratio) * v for v, ratio in ratios.items()), pivot)
        parts.append((as_fraction(weight), kernel.square(vector)))
        for u in ratios:
            del gram[u][pivot]
            for v, ratio in ratios.items():
                gram[u][v] = reduced(gram[u].get(v, constant(0)) - entries[u] * ratio)
                if gram[u][v].is_zero:
                    del gram[u][v]
    return parts, poly.split(lambda base: base.op == "dot").get((), constant(0))


def _pivot(context: Context, gram: Gram) -> Term:
    if any(u not in entries for u, entries in gram.items()):
        raise Stuck(ZERO >= ONE)  # a vector with no square of its own can make the form negative
    for u in sorted(gram, key=lambda u: (len(gram[u][u].terms), gram[u][u].value is None)):
        weight, inverse = as_fraction(gram[u][u]), gram[u][u].inverse()
        divides = all(context.undefined(as_fraction(entry * inverse)) is None for entry in gram[u].values())
        if context.routine(sign := weight >= 0 if divides else weight > 0):
            return u
    context.trail.missing.append((context, sign))
    raise Stuck(sign)


def without_average(context: Context, op: str, poly: Poly, prove: Prover) -> Fact:
    """Prove `poly op 0` on every path, or for every sample, and average again."""
    kind = "expect" if any(_average_in(base, "expect") for base in poly.atoms) else "mean"
    sample = context.unused(SPARE[SAMPLE], poly.term())

    def opened(term: Term) -> Term:
        if term.op == kind:
            return term.parts[0] if kind == "expect" else term.at(sample)
        return term.with_parts(*map(opened, term.parts)) if term.op == "dot" else term

    terms = []
    for monomial, coefficient in poly.terms.items():
        if sum(abs(n) * _average_in(base, kind) for base, n in monomial) > 1:
            raise Stuck(relation(op, poly.term(), 0))
        term = constant(coefficient)
        for base, n in monomial:
            term *= normal(opened(base)) ** n if _average_in(base, kind) else product([(base, n)])
        terms.append(term)
    inside = prove(context, relation(op, total(terms).term(), 0))
    return kernel.expectation(inside) if kind == "expect" else mean_of(inside, sample)


def has_average(poly: Poly) -> bool:
    return any(_average_in(base, kind) for base in poly.atoms for kind in ("expect", "mean"))


def _average_in(base: Term, kind: str) -> int:
    return sum(part.op == kind for part in (base.parts if base.op == "dot" else (base,)))


def term_by_term(context: Context, op: str, poly: Poly, indices: Sequence[Term], prove: Prover) -> Fact:
    """Prove `poly op 0` by a bound on each term of its sums over one range."""
    claim = relation(op, poly.term(), 0)
    for scale, scaled in _with_and_without_denominators(context, poly):
        for attempt in _attempts(context, op, scaled, indices, prove):
            with suppress(Stuck):
                parts = [(as_fraction(normal(multiplier) * scale), fact) for multiplier, fact in attempt()]
                return kernel.combine(claim, parts, context.need)
    raise Stuck(claim)


def _with_and_without_denominators(context: Context, poly: Poly) -> Iterator[tuple[Poly, Poly]]:
    yield UNIT, poly
    sums = [(base, n) for base, n in poly.denominator() if base.op == "sum"]
    if sums and context.routine(product(sums).term() > 0):
        yield product(sums).inverse(), poly * product(sums)


def _opened_sum(monomial: Monomial) -> Term | None:
    sums = [base for base, n in monomial if base.op == "sum" and n > 0]
    return max(sums, key=lambda summation: (is_geometric(summation), len(summation.free)), default=None)


def _attempts(
    context: Context, op: str, poly: Poly, indices: Sequence[Term], prove: Prover
) -> Iterator[Callable[[], Parts]]:
    ranges: dict[tuple[Term, ...], list[tuple[Term, Poly]]] = {}
    for monomial, coefficient in poly.terms.items():
        if (summation := _opened_sum(monomial)) is not None:
            factor = product([*monomial, (summation, -1)], coefficient)
            ranges.setdefault(summation.parts[2:], []).append((summation, factor))
    free = [index for index in indices if context.unused(index, poly.term()) is index]
    index = (
        free[0]
        if free
        else context.unused(SPARE[indices[0].sort] if indices else SPARE[ONE.sort], poly.term())
    )
    weak = "=" if op == "=" else ">="

    def summed(limits: tuple[Term, ...], body: Poly, op: str, where: Context = context) -> Fact:
        pointwise, covered = relation(op, body.term(), 0), between(index, *limits)
        return where.met(sum_of(prove(where.assuming(covered), pointwise), index, *limits))

    for limits, members in list(ranges.items())[:2]:
        body = total(factor * normal(summation.at(index)) for summation, factor in members)
        rest = poly - total(factor * atom(summation) for summation, factor in members)
        length = normal(limits[1] - limits[0] + 1)

        def apart(limits: tuple[Term, ...] = limits, body: Poly = body, rest: Poly = rest) -> Parts:
            if rest.is_zero:
                return [(ONE, summed(limits, body, op))]
            others = prove(context, relation(op, rest.term(), 0))
            return [(ONE, others), (ONE, summed(limits, body, weak))]

        def spread(
            limits: tuple[Term, ...] = limits, body: Poly = body, rest: Poly = rest, length: Poly = length
        ) -> Parts:
            claim = relation(op, poly.term(), 0)

            def shared(where: Context, _: Term) -> Fact:
                fact = summed(limits, _tidy(body + rest * length.inverse()), op, where)
                return kernel.combine(claim, [(ONE, fact)], where.need)

            def empty(where: Context, _: Term) -> Fact:
                nothing = _empty(where, limits, body, index)
                return kernel.combine(
                    claim, [(ONE, prove(where, relation(op, rest.term(), 0))), (ONE, nothing)], where.need
                )

            if context.routine(limits[0] <= limits[1]):
                return [(ONE, shared(context, claim))]
            return [(ONE, context.cases(limits[0] <= limits[1], claim, shared, empty))]

        if rest.is_zero:
            yield apart
        else:
            yield from (spread, apart) if _divisible(rest, length) else (apart, spread)


def _divisible(rest: Poly, length: Poly) -> bool:
    """Whether `rest` looks like the sum of a constant over the range."""
    share = _tidy(rest * length.inverse())
    return len(share.denominator()) <= len(rest.denominator()) and not any(b.op == "sum" for b in rest.atoms)


def _tidy(poly: Poly) -> Poly:
    return total(
        reduced(c) * Poly({row: 1})
        for row, c in poly.split(lambda b: b.op != "add" and bool(b.parts)).items()
    )


def _empty(context: Context, limits: tuple[Term, ...], body: Poly, index: Term) -> Fact:
    pointwise, covered = Eq(body.term(), 0), between(index, *limits)
    inner = context.assuming(covered)
    absurd = kernel.arithmetic(
        pointwise, [inner.need(limits[0] > limits[1]), kernel.assume(covered)], inner.need
    )
    return sum_of(absurd, index, *limits)
