"""Convexity at two points, and at a weighted average of T points."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from checker import kernel
from checker.kernel import Fact, canonical, difference, normal
from checker.kernel.polynomial import total
from checker.search import Context, prove
from checker.search.context import Prover
from checker.search.rules import mean_of, sum_of
from checker.search.schemas import Schema
from checker.search.shapes import SPARE, as_fraction, coordinates, subterms
from checker.terms import INTEGER, ONE, SAMPLE, VECTOR, Eq, InputError, Term, between, lift

from .hints import Hint, Move, Scene, citing, conclusions
from .written import edited


def _points(schema: Schema) -> tuple[Term, Term, Term]:
    """In f(v) ≥ f(u) + ⟨g(u), v - u⟩, or the like: u, v and g(u)."""
    points = [variable for variable in schema.variables if variable.sort is VECTOR]
    for part in subterms(schema.conclusion):
        at = [point for point in points if point in part.parts]
        if len(points) == 2 and part.op == "apply" and part.sort is VECTOR and len(at) == 1:
            return at[0], points[points[0] is at[0]], part
    raise InputError(f"expected the convexity of a function or a set, found {schema.conclusion}")


def _first_order(scene: Scene, convex: Hint) -> Schema:
    found = [s for s in conclusions(scene.facts(convex)) if sum(v.sort is VECTOR for v in s.variables) == 2]
    if not found:
        raise InputError("expected a hypothesis such as convex(f), about any two points; fix others with .at")
    return found[0]


def convexity(convex: Hint) -> Move:
    """Use a function's convexity at the points that the claim calls for."""

    def result(scene: Scene, line: Term) -> Term:
        schema = _first_order(scene, convex)
        u, v, gradient = _points(schema)
        value = next(p for p in subterms(schema.conclusion) if p.op == "apply" and p.parts[-1:] == (v,))

        def gap(term: Term) -> Term | None:
            for slope, step in (term.parts, term.parts[::-1]) if term.op == "dot" else ():
                if slope.head is gradient.head:
                    *family, point = slope.parts
                    return value.head(*family, point) - value.head(*family, canonical(point - step))  # type: ignore[no-any-return]
            return None

        return edited(line, gap)

    return citing("convexity", [convex], result)


def jensen(convex: Hint, average: object) -> Move:
    """For a convex function: its value at a weighted `average` of points is at most the average of its
    values. For a convex set: it holds the average.
    """
    point = lift(average)
    rows = coordinates(normal(point))
    ranges = {row[0][0].parts[2:] if row[0][0].op == "sum" else None for row in rows}
    if point.sort is not VECTOR or len(ranges) != 1 or (limits := ranges.pop()) is None:
        raise InputError(f"jensen needs a weighted sum of points over one range, not {point}")
    found: list[Schema] = []

    def facts(scene: Scene) -> list[Fact]:
        found[:] = [_first_order(scene, convex)]
        return []

    def weighted(context: Context) -> Fact:
        """The inequality between the average and each point, times that point's weight, summed."""
        (schema,) = found
        index = context.unused(SPARE[INTEGER], point)
        terms = coordinates(total(c * normal(row[0][0].at(index)) for row, c in rows.items()))
        if len(terms) != 1:
            raise InputError(f"jensen needs each term of {point} to be a weight times one point")
        ((row, weight),) = terms.items()
        u, v, _ = _points(schema)
        covered = between(index, *limits)
        inner = context.assuming(covered)
        fact = schema.instance({**{w: w for w in schema.variables}, u: point, v: row[0][0]}, inner.need)
        if (curvature := schema.curvature) is not None:  # more than Jensen's inequality needs
            square = kernel.square(row[0][0] - point)
            flat = difference(fact.claim)[1].term() + curvature * square.claim.parts[0] >= 0
            fact = kernel.combine(flat, [(ONE, fact), (curvature, square)], inner.need)
        fact = mean_of(fact, *(variable for variable in schema.variables if variable.sort is SAMPLE))
        scaled = fact.claim.with_parts(*(as_fraction(weight) * side for side in fact.claim.parts))
        fact = kernel.combine(scaled, [(as_fraction(weight), fact)], inner.need)
        return sum_of(fact, index, *limits)

    def strategy(rest: Callable[[Sequence[Fact]], Prover]) -> Prover:
        def by_jensen(context: Context, goal: Term) -> Fact:
            fact = weighted(context)
            if canonical(goal).op != "apply":
                return rest([fact])(context, goal)
            # A point that is its own projection is in the set.
            u, _, projection = _points(found[0])
            nearest = found[0].put(projection, {u: point})
            same = prove(context, Eq(nearest, point), [fact])
            inside = context.need(goal.with_parts(nearest))
            moved = kernel.detach(kernel.conjuncts(kernel.equate(inside.claim, [same]))[0], inside)
            return kernel.restate(moved, goal, context.need)

        return by_jensen

    return Move("Jensen's inequality", facts, strategy=strategy, cites=(convex,))
