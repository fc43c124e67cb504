"""The search for a proof of one relation from the facts that a step cites."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from checker import kernel
from checker.kernel import Fact, Monomial, Poly, Refused, canonical, difference
from checker.kernel.polynomial import total
from checker.terms import (
    FALSE,
    INTEGER,
    LIMITS,
    ONE,
    ORDERS,
    SCALAR,
    TRUE,
    VECTOR,
    Eq,
    Implies,
    Symbol,
    Term,
    relation,
)

from . import alignment, remainders
from .context import Context, Prover, Stuck
from .gathering import Problem, gather
from .multipliers import FORBIDDEN, Column, System
from .points import Point, admissible
from .scalars import prove_scalar
from .schemas import Schema, schemas
from .shapes import as_fraction, is_geometric, operators, scalar_parts, subterms, unique, unknowns

MAX_DEPTH = 3  # of sums and averages opened one inside another
MAX_DIRECT = 16  # unknowns in a problem that Z3 is given whole


def prove(context: Context, goal: Term, facts: Sequence[Fact] = ()) -> Fact:
    """A proof of `goal` from `facts` and what is routine in the context. Raises Stuck."""
    return context.including(facts, is_routine).introduce(goal, prover(goal, facts))


def prover(goal: Term, facts: Sequence[Fact]) -> Prover:
    """Proves the parts of `goal` from `facts`, in whichever context it is given."""
    claims = [goal, *(fact.claim for fact in facts)]
    indices = unique(part.parts[0] for claim in claims for part in subterms(claim) if part.op == "sum")
    cited = tuple(schema for fact in facts for schema in schemas(fact))
    search = Search(cited, [index for index in indices if index.head.name[0] != "#"])
    return lambda context, claim: context.introduce(claim, search.prove)


def is_routine(schema: Schema) -> bool:
    """Whether side conditions may use this: it has no vector, or gives a sign, a membership or a definition."""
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
    depth: int = 0
    failed: set[tuple[frozenset[Term], Term]] = field(default_factory=set)

    def prove(self, context: Context, goal: Term) -> Fact:
        if canonical(goal) is TRUE:
            return kernel.evaluate(goal, context.need)
        if (key := (context.hypotheses, canonical(goal))) not in self.failed:
            self.failed.add(key)  # which also stops a search from meeting its own goal again
            for attempt in self._attempts(context, goal):
                with suppress(Stuck, Refused):
                    fact = attempt()
                    self.failed.discard(key)
                    return fact
        raise Stuck(goal)

    def _deeper(self, context: Context, goal: Term) -> Fact:
        if self.depth >= MAX_DEPTH:
            return context.need(goal)
        # A line about whole sums has had its turn, and says nothing of their terms.
        cited = tuple(
            s
            for s in self.cited
            if s.variables or s.subject is not None or "sum" not in operators(s.conclusion)
        )
        return Search(cited, self.indices, self.depth + 1, self.failed).prove(context, goal)

    def _attempts(self, context: Context, goal: Term) -> Iterator[Callable[[], Fact]]:
        local = [s for fact in context.local for s in schemas(fact) if not _is_range(s)]
        cited = [*self.cited, *local]
        if goal.op not in ORDERS and goal.op != "=":
            yield lambda: context.matching(goal, cited) or context.need(goal)
            if goal.op in LIMITS:
                return
        elif goal.parts[0].sort is VECTOR:
            yield lambda: kernel.restate(
                Search(self.cited, self.indices).prove(context, canonical(goal)), goal, context.need
            )
            return
        seen = set()
        for wide, rewrite in (False, True), (True, True), (True, False):
            problem = gather(context, goal, cited, wide, rewrite)
            if (claims := frozenset(problem.claims)) not in seen:
                seen.add(claims)
                yield from self._on_problem(problem)
        yield from self._restated(context, goal)

    def _on_problem(self, problem: Problem) -> Iterator[Callable[[], Fact]]:
        if self.depth and problem.is_hopeless():
            return
        solvers: list[Solver] = []
        for form in _forms(problem):
            solvers.insert(0, Solver(self, form))  # the best aligned goes first from here on
            yield solvers[0].at_once
        for stage in Solver.admissibly, Solver.with_remainder, Solver.directly:
            for solver in solvers:
                yield partial(stage, solver)

    def _restated(self, context: Context, goal: Term) -> Iterator[Callable[[], Fact]]:
        """Other goals that give this one: two inequalities, both sides squared, or one for each case."""
        again = Search(self.cited, self.indices, self.depth, self.failed).prove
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
        for part in scalar_parts(canonical(goal)):
            if part.op in ("if", "min", "max") and len(context.local) < 12:
                condition = part.parts[0] if part.op == "if" else part.parts[0] <= part.parts[1]
                if not context.routine(condition) and not context.routine(~condition):
                    yield lambda condition=condition: context.cases(condition, goal, again)  # type: ignore[misc]
                    return
            elif part.op in ("min_over", "max_over") and goal.op in ORDERS and part in goal.parts:
                rule = kernel.conjuncts(kernel.extreme(part, goal.parts[goal.parts[0] is part]))[1]
                if canonical(rule.claim.parts[1]) is canonical(goal):
                    yield lambda rule=rule: kernel.restate(  # type: ignore[misc]
                        kernel.detach(rule, context.introduce(rule.claim.parts[0], again)), goal, context.need
                    )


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


def _forms(problem: Problem) -> Iterator[Problem]:
    """The problem as it stands; with its sums cut to a shared range; and with their indices shifted first."""
    yield problem
    context, seen = problem.context, {problem.claims}
    if not alignment.sums_in(problem.claims):
        return
    for shift in False, True:
        form = problem
        for _ in range(8):
            sums = alignment.sums_in(form.claims)
            equations = (
                alignment.partial_fractions(context, sums)
                or (shift and alignment.shifted(sums))
                or alignment.closed_forms(context, sums)
                or alignment.peeled(context, sums)
            )
            if not equations:
                break
            by_sum = {equation.claim.parts[0]: equation for equation in equations}
            form = form.by(
                lambda claim, by_sum=by_sum: [by_sum[part] for part in subterms(claim) if part in by_sum],
                once=True,
            )
        if form.claims not in seen:
            seen.add(form.claims)
            yield form


class Solver:
    """The attempts on one form of a problem, cheapest first."""

    def __init__(self, search: Search, problem: Problem) -> None:
        self.search, self.problem, self.goal = search, problem, problem.goal.claim
        light = [p for p in problem.premises if not is_geometric(canonical(p.form.claim)) and p.form.steps]
        self.context = problem.context.including(problem.facts(light)) if light else problem.context
        self.system: System | None = None
        if (self.goal.op in ORDERS or self.goal.op == "=") and self.goal.parts[0].sort is not VECTOR:
            self.op, poly = difference(self.goal)
            self.system = System(poly, [c for c in problem.columns() if self.op != "=" or c.op == "="])
        self.points = [Point()]
        self.tried: set[object] = set()

    def at_once(self) -> Fact:
        if canonical(self.goal) is TRUE:
            return self._back(kernel.evaluate(self.goal, self.context.need))
        return self._combine(self.points[0], self._exact_price, squares=True, deep=False)

    def admissibly(self) -> Fact:
        """Again, at points that meet the conditions on the parameters."""
        if self.system is None or not self.system.parameters or not self.system.columns:
            raise Stuck(self.goal)
        for seed in range(2):
            if (point := admissible(self.context, self.system.parameters, seed)) is not None:
                self.points.insert(0, point)
                with suppress(Stuck):
                    return self._combine(point, self._exact_price, squares=True, deep=False)
        return self._stuck()

    def with_remainder(self) -> Fact:
        plans = [
            (self._exact_price, True),
            (self._goal_first, False),
            (self._squares_only, False),
            (None, False),
            (lambda _: 1.0, False),
        ]
        for price, squares in plans:
            with suppress(Stuck, Refused):
                return self._combine(self.points[0], price, squares, deep=True)
        return self._stuck()

    def directly(self) -> Fact:
        problem = self.problem
        for premises in [p for p in problem.premises if not p.is_square], problem.premises:
            premises = [p for p in premises if canonical(p.form.claim) is not TRUE]
            parts = frozenset().union(
                *(unknowns(canonical(f.claim)) for f in (problem.goal, *(p.form for p in premises)))
            )
            if len(parts) <= MAX_DIRECT and ("direct", len(premises)) not in self.tried:
                self.tried.add(("direct", len(premises)))
                with suppress(Stuck):
                    return self._back(prove_scalar(self.context, self.goal, problem.facts(premises)))
        return self._stuck()

    def _stuck(self) -> Fact:
        raise Stuck(self.goal)

    def _back(self, fact: Fact) -> Fact:
        return self.problem.goal.backward(self.context, fact)

    def _exact_price(self, row: Monomial) -> float:
        if any(is_geometric(base) and base.op != "sum" for base, _ in row):
            return FORBIDDEN
        return self._goal_first(row)

    def _goal_first(self, row: Monomial) -> float:
        return 30.0 if self.system and row in self.system.goal else 1.0

    def _squares_only(self, row: Monomial) -> float:
        return (
            1.0 if all("dot" in operators(base) or not is_geometric(base) for base, _ in row) else FORBIDDEN
        )

    def _combine(
        self, point: Point, price: Callable[[Monomial], float] | None, squares: bool, deep: bool
    ) -> Fact:
        system, context = self.system, self.context
        if system is None:
            return self._stuck()
        context.trail.spend(2 + len(system.columns) // 4)
        parts: list[tuple[Poly, Column]] = []
        rows = system.goal
        if price is not None:
            if (suggestion := system.suggest(point, price, squares)) is None:
                return self._stuck()
            parts, rows = system.solve(suggestion, point)
        if (key := (deep, tuple(c for _, c in parts), tuple(rows))) in self.tried:
            return self._stuck()
        self.tried.add(key)
        vanishing = [row for row, poly in rows.items() if row and abs(point(poly)) < 1e-9]
        left = total(poly * Poly({row: 1}) for row, poly in rows.items() if row not in vanishing)
        if not deep and any(is_geometric(base) for row in rows if row not in vanishing for base, _ in row):
            return self._stuck()
        given = [(as_fraction(multiplier), column) for multiplier, column in parts]
        signs = [m >= 0 for m, column in given if column.op != "="]
        lacking = [sign for sign in signs if not context.routine(sign)]
        if lacking:
            if len(lacking) == 1 and not any(rows):
                context.trail.missing.append((context, lacking[0]))
            return self._stuck()
        if deep:
            context.trail.leftovers.append((context, left.term()))
        facts = [(multiplier, column.fact()) for multiplier, column in given]
        facts += [(Poly({row: 1}).term(), context.need(Eq(as_fraction(rows[row]), 0))) for row in vanishing]
        op = self.op
        if op == ">":
            strict = [k for k, (m, column) in enumerate(given) if column.op == ">" and context.routine(m > 0)]
            if strict:
                facts.insert(0, facts.pop(strict[0]))
                op = ">="
        rest = self._remainder(op, left, deep)
        facts = [*rest, *facts] if op == ">" else [*facts, *rest]
        return self._back(kernel.combine(self.goal, facts, context.need))

    def _remainder(self, op: str, left: Poly, deep: bool) -> remainders.Parts:
        context, search = self.context, self.search
        if not left.terms and op != ">":
            return []
        claim = relation(op, left.term(), 0)
        if canonical(claim) is FALSE:
            raise Stuck(claim)
        if not deep:
            if fact := context.routine(claim):
                return [(ONE, fact)]
            context.trail.missing.append((context, claim))
            raise Stuck(claim)
        if any(base.op == "sum" and n > 0 for monomial in left.terms for base, n in monomial):
            return [(ONE, remainders.term_by_term(context, op, left, search.indices, search._deeper))]
        if remainders.has_average(left):
            return [(ONE, remainders.without_average(context, op, left, search._deeper))]
        if op != "=" and any(base.op == "dot" for base in left.atoms):
            with suppress(Stuck):
                squares, rest = remainders.as_squares(context, left)
                return [*self._remainder(op, rest, deep=False), *squares]
        return [(ONE, context.need(claim))]
