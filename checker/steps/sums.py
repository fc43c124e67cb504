"""Summing a line over a range, and rearranging sums."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from checker import kernel
from checker.kernel import Fact, canonical, normal
from checker.search import Context
from checker.search.context import Prover
from checker.search.schemas import Schema
from checker.search.shapes import slope
from checker.terms import ORDERS, Eq, ForAll, InputError, Sum, Term, between, lift, make, put

from .hints import Hint, Move, Scene, assumed, generalised, transforming
from .written import Signed, added, edited, factors, multiplied, summands, tidy_indices


def summed(index: Term, lower: object, upper: object, of: Hint | None = None) -> Move:
    """Add up the line before, or the line `of`, over a range."""
    return _summing("summing", index, lift(lower), lift(upper), of)


def telescope(index: Term, lower: object, upper: object, of: Hint | None = None) -> Move:
    """Add up the line before, or the line `of`, over a range, and cancel what telescopes."""
    return _summing("telescoping", index, lift(lower), lift(upper), of)


def _summing(reason: str, index: Term, lower: Term, upper: Term, of: Hint | None) -> Move:
    Sum(0, (index, lower, upper))  # refuses a bad range now, at the author's line

    return transforming(
        reason,
        of,
        lambda context, schema: sum_over(context, schema, index, lower, upper),
        lambda line: _telescoped(line, index, lower, upper, cancel=reason == "telescoping"),
    )


def sum_over(context: Context, schema: Schema, index: Term, lower: Term, upper: Term) -> Fact:
    """The sum of a conclusion over a range. That the range meets its conditions becomes a condition."""
    if schema.conclusion.op not in ORDERS and schema.conclusion.op != "=":
        raise InputError(f"cannot sum {schema.conclusion}: it is not an equation or an inequality")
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
    rule = kernel.termwise(fact.claim, index, lower, upper)
    fact = kernel.detach(rule, kernel.generalise(index, kernel.discharge(covered, fact)))
    for condition in [*fixed, throughout][::-1]:
        fact = kernel.discharge(condition, fact)
    return generalised(context, fact, [lower, upper], schema.variables)


def _telescoped(line: Term, index: Term, lower: Term, upper: Term, cancel: bool) -> Term:
    """Each term summed, but for the pairs F(t + 1) and F(t), which leave one term each."""
    left, right = map(summands, line.parts)
    terms = [(side, sign, term) for side, part in enumerate((left, right)) for sign, term in part]
    ends: dict[int, Term] = {}
    for a, (side, sign, term) in enumerate(terms):
        for b, (other_side, other_sign, other) in enumerate(terms):
            opposed = (side == other_side) != (sign == other_sign)
            if cancel and opposed and a not in ends and b not in ends and index.head in term.free:
                if normal(put(term, index, index + 1) - other).is_zero:
                    ends[a], ends[b] = put(term, index, lower), put(other, index, upper)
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


def _written_sum(term: object) -> Term:
    summation = lift(term)
    while summation.unfolded is not None:
        summation = summation.unfolded
    if summation.op != "sum":
        raise InputError(f"expected a Sum, found {summation}")
    return summation


def split(summation: Term, after: object) -> Move:
    """Split a sum into its terms up to the index `after`, and the rest."""
    summation = _written_sum(summation)
    return _rearranging("splitting the sum", summation, kernel.split(summation, lift(after)))


def reindex(summation: Term, new: Term) -> Move:
    """Put `new`, such as `t + 1` or `T - t`, for the index of a sum, and move its limits to match."""
    summation = _written_sum(summation)
    if (line := slope(lift(new), summation.parts[0])) is None:
        raise InputError(
            f"cannot put {new} for {summation.parts[0]}: only a shift or a reversal keeps the terms"
        )
    return _rearranging(
        "changing the index", summation, kernel.reindex(summation, line[1].term(), line[0] < 0)
    )


def swap(summation: Term) -> Move:
    """Exchange the order of a double sum. An inner limit may be the outer index plus or minus something fixed."""
    summation = _written_sum(summation)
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
