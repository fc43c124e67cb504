"""The search for a proof of one relation from the facts that a step cites."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf

from checker import kernel
from checker.kernel import Fact, Refused, TooLarge, canonical
from checker.terms import (
    INTEGER,
    LIMITS,
    ORDERS,
    SCALAR,
    TRUE,
    VECTOR,
    ZERO,
    Eq,
    Implies,
    Symbol,
    Term,
    dot,
    relation,
)

from .combining import Combiner
from .context import Context, OutOfWork, Prover, Stuck, Unproved
from .forms import forms
from .gathering import gather
from .problems import Problem
from .schemas import Schema, schemas
from .shapes import SPARE, is_closed, is_geometric, operators, scalar_parts, subterms, unique, unknowns

MAX_DEPTH = 3  # of sums and averages opened one inside another
FIRST_TRY = 500  # units of work
Attempt = Callable[[], Fact]


def prove(context: Context, goal: Term, facts: Sequence[Fact] = ()) -> Fact:
    """A proof of `goal` from `facts` and what is routine in the context. Raises Stuck."""
    return context.including(facts, is_routine).introduce(goal, prover(goal, facts))


def prover(goal: Term, facts: Sequence[Fact]) -> Prover:
    """Proves the parts of `goal` from `facts`, in whichever context it is given."""
    claims = [goal, *(fact.claim for fact in facts)]
    indices = unique(part.parts[0] for claim in claims for part in subterms(claim) if part.op == "sum")
    cited = tuple(schema for fact in facts for schema in schemas(fact))
    search = Search(cited, [index for index in indices if index.head.name[0] != "#"], _written(claims, cited))
    return lambda context, claim: context.introduce(claim, search.prove)


def _written(claims: Sequence[Term], cited: Sequence[Schema]) -> tuple[Term, ...]:
    """The norms and abbreviations in the claims, but for those of a cited line's own points."""
    points = {v.head for schema in cited for v in schema.variables if v.sort is not INTEGER}
    parts = (
        part for claim in claims for part in subterms(claim) if points.isdisjoint(part.free - claims[0].free)
    )
    return unique(
        part for part in parts if part.op == "norm" or (part.unfolded is not None and len(part.parts) > 1)
    )


def is_routine(schema: Schema) -> bool:
    """Whether side conditions may use this: it has no vector, or is a sign, membership or definition."""
    claim = schema.conclusion
    if claim.op not in ORDERS and claim.op != "=":
        return True
    return (
        not is_geometric(claim)
        or is_sign(schema)
        or schema.subject is not None
        and schema.subject.op == "apply"
    )


def is_sign(schema: Schema) -> bool:
    claim = schema.conclusion
    return (
        claim.op in ("apply", "known", "!=")
        or claim.op in ORDERS
        and any(not side.free for side in claim.parts)
    )


@dataclass(frozen=True)
class Search:
    cited: tuple[Schema, ...]
    indices: Sequence[Term]  # the author's, for opening a sum with
    written: Sequence[Term]
    depth: int = 0
    failed: set[tuple[frozenset[Term], Term]] = field(default_factory=set)

    def prove(self, context: Context, goal: Term) -> Fact:
        if canonical(goal) is TRUE:
            return kernel.evaluate(goal, context.need)
        if (key := (context.hypotheses, canonical(goal))) in self.failed:
            raise Unproved(goal)
        self.failed.add(key)  # which also stops a search from meeting its own goal again
        trail = context.trail
        missing, leftovers = len(trail.missing), len(trail.leftovers)
        try:
            fact = _first_success(context, self._attempts(context, goal), hurry=not self.depth)
        except TooLarge:
            self.failed.discard(key)
            raise
        if fact is None:
            raise Unproved(goal)
        self.failed.discard(key)
        del trail.missing[missing:], trail.leftovers[leftovers:]  # false starts explain nothing
        return fact

    def _deeper(self, context: Context, goal: Term) -> Fact:
        if self.depth >= MAX_DEPTH:
            return context.need(goal)
        # A line about whole sums has had its turn, and says nothing of their terms.
        cited = tuple(
            s
            for s in self.cited
            if s.variables or s.subject is not None or "sum" not in operators(s.conclusion)
        )
        return replace(self, cited=cited, depth=self.depth + 1).prove(context, goal)

    def _attempts(self, context: Context, goal: Term) -> Iterator[Attempt]:
        local = [s for fact in context.local for s in schemas(fact) if not _is_range(s)]
        cited = [*self.cited, *local]
        if goal.op not in ORDERS and goal.op != "=":
            yield lambda: context.matching(goal, cited) or context.need(goal)
            if goal.op in LIMITS:
                return
        elif goal.parts[0].sort is VECTOR:
            ways = [self._along_any_vector, self._at_no_distance]
            linear = not cited or any(schema.conclusion.op == "=" for schema in cited)
            yield from (partial(way, context, goal) for way in (ways if linear else ways[::-1]))
            return
        seen, rewritten = set(), []
        for wide, rewrite in (False, True), (True, True), (True, False):
            problem = gather(context, goal, cited, self.written, wide, rewrite)
            if (claims := (problem.claims[0], frozenset(problem.claims[1:]))) not in seen:
                seen.add(claims)
                rewritten.append(problem.claims[0])
                yield from self._on_problem(problem)
        yield from self._restated(context, goal, rewritten[0])

    def _along_any_vector(self, context: Context, goal: Term) -> Fact:
        """Two vectors are equal if their inner products with every vector are."""
        probe, gap = context.unused(SPARE[VECTOR], goal), goal.parts[0] - goal.parts[1]
        everywhere = kernel.generalise(probe, self.prove(context, Eq(dot(probe, gap), 0)))
        return kernel.restate(kernel.instantiate(everywhere, gap), goal, context.need)

    def _at_no_distance(self, context: Context, goal: Term) -> Fact:
        square = kernel.square(goal.parts[0] - goal.parts[1])
        return kernel.arithmetic(
            goal, [square, self.prove(context, square.claim.parts[0] <= 0)], context.need
        )

    def _on_problem(self, problem: Problem) -> Iterator[Attempt]:
        """The attempts on each form of a problem, cheapest first."""
        if self.depth and problem.is_hopeless():
            return
        combiners: list[Combiner] = []
        for form in forms(problem):
            combiners.append(Combiner(form, self.indices, self._deeper, self.depth))
            yield combiners[-1].at_once
        yield from (combiner.admissibly for combiner in combiners[::-1][:2])
        plans = [(plan, combiner) for combiner in combiners for plan in combiner.plans()]
        for plan, combiner in sorted(plans, key=lambda pair: pair[0].difficulty)[: 4 if self.depth else 8]:
            yield partial(combiner.carry_out, plan)
        yield from (partial(combiner.tuned, plan) for plan, combiner in plans if not plan.difficulty[0])
        yield from (combiner.directly for combiner in combiners[::-1][:2])

    def _restated(self, context: Context, goal: Term, rewritten: Term) -> Iterator[Attempt]:
        """Other goals that give this one: two inequalities, both sides squared, or one for each case."""
        again = self.prove
        if goal.op == "=":
            yield lambda: kernel.arithmetic(
                goal, [again(context, relation(op, *goal.parts)) for op in ("<=", ">=")], context.need
            )
        elif goal.op in ORDERS:
            small, large = goal.parts if "<" in goal.op else reversed(goal.parts)
            roots = [
                p for side in goal.parts for p in scalar_parts(canonical(side)) if p.op in ("sqrt", "abs")
            ]
            if roots and goal.parts[0].op != "pow" and context.routine(large >= 0):
                op = "<=" if "=" in goal.op else "<"
                yield lambda: _root_of(
                    context, goal, again(context, relation(op, small**2, large**2)), small, large
                )
        choices = (part for part in subterms(rewritten) if part.op == "if" and is_closed(part))
        for part in (*scalar_parts(canonical(goal)), *choices):
            if part.op in ("if", "min", "max", "abs") and len(context.local) < 12:
                first, second, *_ = (*part.parts, ZERO)
                condition = first if part.op == "if" else first <= second
                if not context.routine(condition) and not context.routine(~condition):
                    yield lambda condition=condition: context.cases(condition, goal, again)  # type: ignore[misc]
                    return
            elif part.op in ("min_over", "max_over") and goal.op in ORDERS and part in goal.parts:
                rule = kernel.conjuncts(kernel.extreme(part, goal.parts[goal.parts[0] is part]))[1]
                if canonical(rule.claim.parts[1]) is canonical(goal):
                    yield lambda rule=rule: kernel.restate(  # type: ignore[misc]
                        kernel.detach(rule, context.introduce(rule.claim.parts[0], again)), goal, context.need
                    )


def _first_success(context: Context, attempts: Iterable[Attempt], hurry: bool) -> Fact | None:
    """In a `hurry`, an attempt that takes long is put off until the others have had their turn."""
    slow = []
    for attempt in attempts:
        try:
            with context.trail.within(FIRST_TRY if hurry else inf):
                return attempt()
        except (Stuck, Refused):
            continue
        except OutOfWork:
            if not hurry or context.trail.is_spent:
                raise
            slow.append(attempt)
    return _first_success(context, slow, hurry=False) if slow else None


def _root_of(context: Context, goal: Term, squares: Fact, small: Term, large: Term) -> Fact:
    a, b = Symbol("a", SCALAR)(), Symbol("b", SCALAR)()
    claim = Implies(b >= 0, Implies(squares.claim.with_parts(a**2, b**2), squares.claim.with_parts(a, b)))
    rule = kernel.generalise(a, kernel.generalise(b, kernel.arithmetic(claim, [], context.need)))
    rule = kernel.instantiate(kernel.instantiate(rule, small), large)
    return kernel.restate(
        kernel.detach(kernel.detach(rule, context.need(large >= 0)), squares), goal, context.need
    )


def _is_range(schema: Schema) -> bool:
    claim = schema.conclusion
    return claim.op != "=" and all(unknown.sort is INTEGER for unknown in unknowns(canonical(claim)))
