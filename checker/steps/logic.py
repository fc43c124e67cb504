"""Induction, case splits, and monotonicity from one step to any number."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from checker import kernel
from checker.kernel import Fact, canonical, difference, normal
from checker.search import Context, prove
from checker.search.context import Prover, rewritten_back
from checker.search.recursion import induct
from checker.search.schemas import Schema
from checker.search.shapes import outside_binders, slope
from checker.terms import CLAIM, INTEGER, ORDERS, VECTOR, And, Eq, ForAll, InputError, Symbol, Term, lift, put

from .hints import Hint, Move, Scene, only


def cases(*conditions: object) -> Move:
    """Prove the claim where each condition holds, and where none does."""
    claims = [lift(condition) for condition in conditions]
    if not claims or any(claim.sort is not CLAIM for claim in claims):
        raise InputError("cases needs one or more conditions, such as Eq(t, 1) or a <= b")

    def strategy(rest: Callable[[Sequence[Fact]], Prover]) -> Prover:
        def case(*stage: str | Term) -> Prover:
            def prove_case(context: Context, goal: Term) -> Fact:
                with context.trail.during(*stage):
                    return rest([])(context, goal)

            return prove_case

        def splitting(remaining: list[Term]) -> Prover:
            if not remaining:
                return case("in the remaining case")
            first, *others = remaining
            return lambda context, goal: context.cases(first, goal, case("where ", first), splitting(others))

        return splitting(claims)

    return Move("cases", strategy=strategy)


def induction(index: Term, start: object = None, down: bool = False) -> Move:
    """Induction on an index or a horizon, from the start of its range or from `start`, or `down`."""
    if not isinstance(index, Term) or not index.is_variable or index.sort is not INTEGER:
        raise InputError("induction is on an index or a horizon")

    def strategy(rest: Callable[[Sequence[Fact]], Prover]) -> Prover:
        def by_induction(context: Context, goal: Term) -> Fact:
            first = _edge(context, index, down) if start is None else lift(start)

            stages = iter(
                [("in the first case of the induction, ", Eq(index, first)), ("in the induction step",)]
            )

            def case(inner: Context, claim: Term) -> Fact:
                with inner.trail.during(*next(stages)):
                    return rewritten_back(
                        claim, _last_terms(inner, claim), partial(inner.introduce, prove=rest([]))
                    )

            if not down:
                return induct(context, goal, index, first, index, case)
            fact = induct(context, put(goal, index, first - index), index, lift(0), first - index, case)
            return kernel.restate(fact, goal, context.need)

        return by_induction

    return Move("induction", strategy=strategy, inducts_on=index)


def _last_terms(context: Context, claim: Term) -> list[Fact]:
    """Each sum of vectors up to n + 1 without its last term, before inner products make it a double sum."""
    sums = (part for part in outside_binders(claim) if part.op == "sum" and part.sort is VECTOR)
    longer = [
        s
        for s in sums
        if normal(s.parts[3]).terms.get((), 0) > 0 and context.routine(s.parts[2] < s.parts[3])
    ]
    return [context.met(kernel.split(summation, canonical(summation.parts[3] - 1))) for summation in longer]


def _bounds(claims: Sequence[Term], index: Term, upper: bool) -> list[Term]:
    """The values that the claims say `index` is at least or, if `upper`, at most."""
    found = []
    for claim in claims:
        if (
            claim.op in ORDERS
            and (line := slope(difference(claim)[1].term(), index))
            and (line[0] < 0) == upper
        ):
            strict = difference(claim)[0] == ">"
            found.append(canonical((line[1].term() - int(strict)) * -line[0]))
    return [bound for bound in found if bound.sort is INTEGER]


def _edge(context: Context, index: Term, upper: bool) -> Term:
    known = [
        schema.conclusion for schema in context.about(index) if not schema.variables and not schema.conditions
    ]
    bounds = _bounds(known, index, upper)
    for bound in bounds:
        if all(context.routine(bound <= other if upper else bound >= other) for other in bounds):
            return bound
    raise InputError(f"say where the induction on {index} starts, as in induction({index}, start=1)")


def monotone(step: Hint) -> Move:
    """From a(t + 1) ≤ a(t), or the reverse, on a range: the same between any two indices of it."""
    return Move(
        "monotonicity", lambda scene: [_any_two(scene, only(scene.facts(step), "monotone"))], cites=(step,)
    )


def one_step(schema: Schema) -> tuple[Term, int] | None:
    """For an inequality between a(t) and a(t + 1): the index, and the side on which a(t) stands."""
    relation = schema.conclusion
    for index in schema.variables if relation.op in ORDERS else ():
        for position, side in enumerate(relation.parts if index.sort is INTEGER else ()):
            if normal(put(side, index, index + 1) - relation.parts[1 - position]).is_zero:
                return index, position
    return None


def _any_two(scene: Scene, schema: Schema) -> Fact:
    if (found := one_step(schema)) is None:
        raise InputError(
            f"monotone needs a line that compares one term with the next, not {schema.conclusion}"
        )
    return _by_induction(scene.context, schema, *found)


def _by_induction(context: Context, schema: Schema, index: Term, position: int) -> Fact:
    earlier, later = Symbol("s", INTEGER)(), Symbol(index.head.name, INTEGER)()
    side = schema.conclusion.parts[position]
    sides = [put(side, index, earlier), put(side, index, later)][:: -1 if position else 1]
    claim = (sides[0] <= sides[1]) if "<" in schema.conclusion.op else (sides[0] >= sides[1])
    ranges = [
        put(condition, index, later - 1 if _bounds([condition], index, upper=True) else earlier)
        for condition in schema.conditions
    ]
    closed = ForAll(earlier, ForAll(later, claim, And(*ranges, earlier <= later)))
    for variable in reversed([v for v in schema.variables if v is not index]):
        closed = ForAll(variable, closed)

    def by_induction(inner: Context, goal: Term) -> Fact:
        return induct(
            inner, goal, later, earlier, later, lambda where, case: prove(where, case, [schema.fact])
        )

    return context.introduce(closed, by_induction)
