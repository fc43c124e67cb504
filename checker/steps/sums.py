"""Summing a line over a range, and rearranging sums."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, permutations

from checker import kernel
from checker.kernel import Fact, canonical, normal
from checker.search import Context, prove
from checker.search.context import Prover
from checker.search.recursion import induct
from checker.search.rules import discharged, sum_of
from checker.search.schemas import Schema, schemas
from checker.search.shapes import SPARE, slope
from checker.terms import (
    INTEGER,
    ONE,
    ORDERS,
    VECTOR,
    Eq,
    ForAll,
    InputError,
    Sum,
    Term,
    between,
    lift,
    make,
    put,
)

from .hints import Hint, Move, Scene, assumed, generalised, provided, transforming, under
from .written import Signed, added, edited, factors, multiplied, opened, tidy_indices


def summed(index: Term, lower: object, upper: object, of: Hint | None = None) -> Move:
    """Add up the line before, or the line `of`, over a range."""
    first, last = Sum(0, (index, lower, upper)).parts[2:]  # refuses a bad range now, at the author's line
    move = transforming(
        "summing",
        of,
        lambda context, schema: sum_over(context, schema, index, first, last),
        lambda line: _added_up(line, index, first, last, pairs=()),
    )
    return replace(move, nearby=partial(_nearby, summed, index, first, last, of))


def telescope(index: Term, lower: object, upper: object, of: Hint | None = None) -> Move:
    """Add up the line before, or the line `of`, over a range, and cancel what telescopes."""
    first, last = Sum(0, (index, lower, upper)).parts[2:]

    def result(line: Term) -> Term:
        return _added_up(line, index, first, last, _pairs(line, index))

    def telescoped(context: Context, schema: Schema) -> Fact:
        line = schema.conclusion
        if not (pairs := _pairs(line, index)):
            return sum_over(context, schema, index, first, last)
        # With each later term written as the earlier one at the next index, the sums cancel by form alone.
        terms = _terms(line)
        earlier = [terms[a] for a, _ in pairs]
        for a, b in pairs:
            terms[b] = (*terms[b][:2], put(terms[a][2], index, index + 1))
        sides = (added([(sign, term) for side, sign, term in terms if side == own]) for own in (0, 1))
        aligned = line.with_parts(*sides)
        (each,) = (
            [schema] if canonical(aligned) is canonical(line) else schemas(_implied(context, schema, aligned))
        )
        (whole,) = schemas(sum_over(context, each, index, first, last))
        larger = 1 if "<" in line.op else 0
        potential = added([(sign if side == larger else -sign, term) for side, sign, term in earlier])
        return _implied(context, whole, result(line), kernel.telescope(potential, index, first, last))

    move = transforming("telescoping", of, telescoped, result)
    return replace(move, nearby=partial(_nearby, telescope, index, first, last, of))


def _nearby(
    summing: Callable[..., Move], index: Term, first: Term, last: Term, of: Hint | None
) -> Iterator[tuple[Sequence[Term], Move]]:
    for below, above in (-1, -1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0):
        limits = canonical(first + below), canonical(last + above)
        yield limits, summing(index, *limits, of)


def _implied(context: Context, schema: Schema, claim: Term, *laws: Fact) -> Fact:
    """The claim in place of a conclusion, from which it differs by the equations that the laws give."""
    conditions = [law.claim.parts[0] for law in laws]
    terms = [schema.conclusion, claim, *(law.claim.parts[1] for law in laws)]

    def change(inner: Context, fact: Fact) -> Fact:
        return kernel.combine(claim, [(ONE, fact), *((ONE, inner.met(law)) for law in laws)], inner.need)

    return under(
        context, schema, change, needs=lambda _: [*conditions, *chain(*map(kernel.conditions, terms))]
    )


def sum_over(context: Context, schema: Schema, index: Term, lower: Term, upper: Term) -> Fact:
    """The sum of a conclusion over a range. That the range meets its conditions becomes a condition."""
    _require_summable(schema.conclusion)
    varying = [condition for condition in schema.conditions if index.head in condition.free]
    fixed = [condition for condition in schema.conditions if condition not in varying]
    covered = between(index, lower, upper)
    throughout = ForAll(index, make("and", *varying), covered)
    each = kernel.conjuncts(
        kernel.detach(kernel.instantiate(kernel.assume(throughout), index), kernel.assume(covered))
    )
    fact = schema.instance({v: v for v in schema.variables}, lambda claim: assumed(claim, schema.conditions))
    for condition in each:
        fact = kernel.detach(kernel.discharge(condition.claim, fact), condition)
    fact = discharged(sum_of(fact, index, lower, upper), [*fixed, throughout])
    return generalised(context, fact, [lower, upper], schema.variables)


def _terms(line: Term) -> list[tuple[int, int, Term]]:
    """The side, the sign and the size of each term of a line, with its brackets opened."""
    _require_summable(line)
    return [(side, sign, term) for side, part in enumerate(line.parts) for sign, term in opened(part)]


def _require_summable(line: Term) -> None:
    if line.op not in ORDERS and line.op != "=":
        raise InputError(f"cannot sum {line}: it is not an equation or an inequality")


def _pairs(line: Term, index: Term) -> list[tuple[int, int]]:
    """The positions of the terms F(t) and F(t + 1) that cancel when the line is summed."""
    terms = _terms(line)
    pairs: list[tuple[int, int]] = []
    for a, b in permutations(range(len(terms)) if line.parts[0].sort is not VECTOR else (), 2):
        (side, sign, term), (other_side, other_sign, other) = terms[a], terms[b]
        opposed = (side == other_side) != (sign == other_sign)
        unpaired = {a, b}.isdisjoint(chain(*pairs)) and index.head in term.free
        if opposed and unpaired and normal(put(term, index, index + 1) - other).is_zero:
            pairs.append((a, b))
    return pairs


def _added_up(line: Term, index: Term, lower: Term, upper: Term, pairs: Sequence[tuple[int, int]]) -> Term:
    """Each term summed, but for the pairs, which leave their first and last term."""
    terms = _terms(line)
    ends = {a: put(terms[a][2], index, lower) for a, _ in pairs}
    ends.update((b, put(terms[b][2], index, upper)) for _, b in pairs)
    sides: tuple[list[Signed], list[Signed]] = [], []
    for position, (side, sign, term) in enumerate(terms):
        outer = [factor for factor in factors(term) if index.head not in factor.free]
        inner = multiplied([factor for factor in factors(term) if index.head in factor.free])
        whole = Sum(inner, (index, lower, upper)) if index.head in term.free else canonical(upper - lower + 1)
        sides[side].append(
            (sign, tidy_indices(ends[position]) if position in ends else multiplied([*outer, whole]))
        )
    return line.with_parts(*map(added, sides))


def _rearranging(reason: str, summation: Term, law: Fact) -> Move:
    def result(scene: Scene, line: Term) -> Term:
        equation = law.claim.parts[1] if law.claim.op == "implies" else law.claim
        return edited(line, lambda part: tidy_indices(equation.parts[1]) if part is summation else None)

    return Move(reason, lambda scene: [generalised(scene.context, law, [law.claim])], result)


def written_sum(term: object) -> Term:
    summation = lift(term)
    while summation.unfolded is not None:
        summation = summation.unfolded
    if summation.op != "sum":
        raise InputError(f"expected a Sum, found {summation}")
    return summation


def split(summation: Term, after: object) -> Move:
    """Split a sum into its terms up to the index `after`, and the rest."""
    summation = written_sum(summation)
    return _rearranging("splitting the sum", summation, kernel.split(summation, lift(after)))


def reindex(summation: Term, new: Term) -> Move:
    """Put `new`, such as `t + 1` or `T - t`, for the index of a sum, and move its limits to match."""
    summation = written_sum(summation)
    if (line := slope(lift(new), summation.parts[0])) is None:
        raise InputError(
            f"cannot put {new} for {summation.parts[0]}: only a shift or a reversal keeps the terms"
        )
    return _rearranging(
        "changing the index", summation, kernel.reindex(summation, line[1].term(), line[0] < 0)
    )


def by_parts(
    weight: object, term: object, limits: tuple[Term, object, object], at_most: object = None
) -> Move:
    """Summation by parts of Σ w(t)·(a(t) - a(t + 1)) over a range that is not empty.

    If each a(t) is `at_most` some bound, and the weights start from at least 0 and do not fall, the sum is at
    most the last weight times (bound - the a after the last).
    """
    w, a = lift(weight), lift(term)
    index, _, lower, upper = Sum(0, limits).parts

    def up_to(end: Term) -> Term:
        summation = Sum(w * (a - put(a, index, index + 1)), (index, lower, end))
        last, after = put(w, index, end), put(a, index, end + 1)
        if at_most is not None:
            return summation <= tidy_indices(last * (lift(at_most) - after))
        middle = Sum((w - put(w, index, index - 1)) * a, (index, lower + 1, end))
        return Eq(summation, tidy_indices(put(w * a, index, lower) - last * after + middle))

    claim, conditions = up_to(upper), [lower <= upper]
    if at_most is not None:
        rising = ForAll(index, w <= put(w, index, index + 1), between(index, lower, upper - 1))
        bounded = ForAll(index, a <= at_most, between(index, lower, upper))
        conditions += [put(w, index, lower) >= 0, rising, bounded]

    def derive(context: Context) -> Fact:
        end = context.unused(SPARE[INTEGER], claim, index)
        return kernel.restate(induct(context, up_to(end), end, lower, upper, prove), claim, context.need)

    return Move(
        "summation by parts",
        lambda scene: [provided(scene.context, conditions, derive, claim)],
        lambda scene, line: edited(line, {claim.parts[0]: claim.parts[1]}.get),
    )


def swap(summation: Term) -> Move:
    """Exchange the order of a double sum. An inner limit may be a shift of the outer index."""
    summation = written_sum(summation)
    i, body, *outer = summation.parts
    inner = _inner_sum(body)
    if inner is None:
        raise InputError(f"cannot swap {summation}: its terms are not multiples of one sum")
    j = inner.parts[0] if inner.parts[0].head not in body.free | i.free else inner.parts[0].head.fresh()()
    term = edited(body, lambda part: inner.at(j) if part is inner else None)
    lowers, uppers, ends = [outer[0]], [outer[1]], []
    for end, direction in zip(inner.parts[2:], (-1, 1), strict=True):
        line = slope(end, i)
        if line is None and i.head in end.free:
            raise InputError(f"cannot swap {summation}: the limit {end} is not a shift or a reversal of {i}")
        rising = line is not None and line[0] * direction > 0
        ends.append(canonical(put(end, i, outer[rising])))
        if line is not None:
            (lowers if rising else uppers).append((normal(j) - line[1]).scaled(line[0]).term())

    def derive(context: Context) -> Fact:
        within = context.assuming(between(j, *ends))
        limits = _tightest(within, lowers, "max"), _tightest(within, uppers, "min")
        rule = kernel.exchange(
            Sum(term, (j, *inner.parts[2:]), (i, *outer)), Sum(term, (i, *limits), (j, *ends))
        )
        equation = context.met(rule)
        return kernel.restate(equation, Eq(summation, equation.claim.parts[1]), context.need)

    def strategy(prove: Callable[[Sequence[Fact]], Prover]) -> Prover:
        return lambda context, goal: prove([derive(context)])(context, goal)

    return Move("exchanging the sums", strategy=strategy)


def _inner_sum(term: Term) -> Term | None:
    if term.unfolded is not None:
        return _inner_sum(term.unfolded)
    inside = term.parts[::-1] if term.op in ("mul", "neg") else term.parts[:1] if term.op == "div" else ()
    return (
        term
        if term.op == "sum"
        else next((found for found in map(_inner_sum, inside) if found is not None), None)
    )


def _tightest(context: Context, limits: list[Term], op: str) -> Term:
    both = make(op, *limits) if len(limits) > 1 else limits[0]
    return next((limit for limit in limits if context.routine(Eq(both, limit))), both)
