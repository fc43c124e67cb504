"""Proving one relation as a combination of the premises of its problem, plus a remainder."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from checker import kernel
from checker.kernel import Fact, Monomial, Poly, canonical, difference
from checker.kernel.polynomial import total
from checker.terms import FALSE, ONE, TRUE, Eq, Term, relation

from . import remainders, tuning
from .context import Leftover, Prover, Stuck
from .multipliers import FORBIDDEN, Column, Rows, System
from .points import Point, admissible
from .problems import Problem
from .scalars import prove_scalar
from .shapes import as_fraction, is_geometric, is_scalar_relation, operators, unknowns

MAX_DIRECT = 16  # unknowns in a problem that Z3 is given whole
Price = Callable[[Monomial], float]  # the cost of leaving something in a row


@dataclass(frozen=True)
class Plan:
    """Multiples of some premises, and what they leave of the goal."""

    parts: Sequence[tuple[Poly, Column]]
    vanishing: Rows  # rows whose coefficient is 0 by the hypotheses, though not by its form
    left: Poly

    @property
    def difficulty(self) -> tuple[int, int]:
        """Sums over different ranges are hard to compare. After that, shorter is easier."""
        ranges = {base.parts[2:] for m in self.left.terms for base, n in m if base.op == "sum" and n > 0}
        return len(ranges), len(self.left.terms)


class Combiner:
    """The attempts on one form of a problem. `deeper` proves what stands inside a sum or an average."""

    def __init__(self, problem: Problem, indices: Sequence[Term], deeper: Prover, depth: int) -> None:
        self.depth = depth
        self.problem, self.goal, self.indices, self.deeper = problem, problem.goal.claim, indices, deeper
        light = [p for p in problem.premises if not is_geometric(canonical(p.form.claim)) and p.form.steps]
        self.context = problem.context.including(problem.facts(light)) if light else problem.context
        self.system: System | None = None
        if is_scalar_relation(self.goal):
            self.op, poly = difference(self.goal)
            self.system = System(poly, [c for c in problem.columns() if self.op != "=" or c.op == "="])
        self.point = Point()

    def at_once(self) -> Fact:
        """With every inner product and function value cancelled by the premises."""
        if canonical(self.goal) is TRUE:
            return self._back(kernel.evaluate(self.goal, self.context.need))
        plan = self._plan(self.system, self._exact_price, squares=True)
        sums = [] if plan is None else [base for base in plan.left.atoms if base.op == "sum"]
        if plan is None or len(sums) > (0 if self.op == "=" else 2) or any(map(is_geometric, sums)):
            raise Stuck(self.goal)
        return self.carry_out(plan, deep=False)

    def admissibly(self) -> Fact:
        """Again, at points that meet the conditions on the parameters."""
        if self.system is not None and self.system.parameters and self.system.columns:
            for seed in range(2):
                if (point := admissible(self.context, self.system.parameters, seed)) is not None:
                    self.point = point
                    with suppress(Stuck):
                        return self.at_once()
        raise Stuck(self.goal)

    def plans(self) -> Iterator[Plan]:
        """Ways to leave a remainder that needs a proof of its own."""
        prices = self._exact_price, self._goal_first, self._squares_only, None, lambda _: 1.0
        seen = set()
        plans = [self._plan(self.system, price, squares=price is prices[0]) for price in prices]
        if self.system is not None and self.problem.premises:
            plans.append(self._plan(self.system.with_constants(), self._constants_first, squares=False))
        for plan in plans:
            if plan is not None and (key := (*(c for _, c in plan.parts), plan.left.term())) not in seen:
                seen.add(key)
                yield plan

    def tuned(self, plan: Plan) -> Fact:
        """The plan with one more premise, at a multiplier that completes the squares."""
        for multiplier, column in tuning.tuned(
            plan.left, self.system.columns if self.system else (), self.point
        ):
            with suppress(Stuck):
                left = plan.left - multiplier * column.poly
                return self.carry_out(Plan([*plan.parts, (multiplier, column)], plan.vanishing, left))
        raise Stuck(self.goal)

    def directly(self) -> Fact:
        """By Z3, from the premises as they are."""
        problem = self.problem
        premises = [p for p in problem.premises if canonical(p.form.claim) is not TRUE]
        stated = [p for p in premises if not p.is_square]
        choices = [stated, premises][: 1 + (len(stated) < len(premises))]
        if len(stated) > 1 and not operators(canonical(self.goal)).isdisjoint(("exp", "log")):
            choices += [[premise] for premise in stated[:3]]  # fewer terms leave room for more of their laws
        for chosen in choices:
            claims = [self.goal, *(p.form.claim for p in chosen)]
            if len(frozenset().union(*(unknowns(canonical(claim)) for claim in claims))) <= MAX_DIRECT:
                with suppress(Stuck):
                    return self._back(prove_scalar(self.context, self.goal, problem.facts(chosen)))
        raise Stuck(self.goal)

    def carry_out(self, plan: Plan, deep: bool = True) -> Fact:
        context = self.context
        given = [(as_fraction(multiplier), column) for multiplier, column in plan.parts]
        lacking = [m >= 0 for m, column in given if column.op != "=" and not context.routine(m >= 0)]
        if lacking:
            if len(lacking) == 1 and not any(map(is_geometric, plan.left.atoms)):
                context.trail.missing.append((context, lacking[0]))
            raise Stuck(self.goal)
        is_whole = not self.depth and bool(plan.parts or not self.problem.is_aligned)
        context.trail.leftovers.append(Leftover(context, plan.left.term(), is_whole))
        op = self.op
        if op == ">":
            strict = [k for k, (m, column) in enumerate(given) if column.op == ">" and context.routine(m > 0)]
            if strict:
                given.insert(0, given.pop(strict[0]))
                op = ">="
        rest = self._remainder(op, plan.left, deep)
        facts = [(multiplier, column.fact()) for multiplier, column in given]
        for row, coefficient in plan.vanishing.items():
            facts.append((Poly({row: 1}).term(), context.need(Eq(as_fraction(coefficient), 0))))
        facts = [*rest, *facts] if op == ">" else [*facts, *rest]
        return self._back(kernel.combine(self.goal, facts, context.need))

    def _back(self, fact: Fact) -> Fact:
        return self.problem.goal.backward(self.context, fact)

    def _exact_price(self, row: Monomial) -> float:
        if any(is_geometric(base) and base.op != "sum" for base, _ in row):
            return FORBIDDEN
        return self._goal_first(row)

    def _goal_first(self, row: Monomial) -> float:
        return 30.0 if self.system and row in self.system.goal else 1.0

    def _constants_first(self, row: Monomial) -> float:
        if any(base.op == "sum" for base, _ in row):
            return 1.0
        return self._squares_only(row) if any(is_geometric(base) for base, _ in row) else 300.0

    def _squares_only(self, row: Monomial) -> float:
        harmless = all("dot" in operators(base) or not is_geometric(base) for base, _ in row)
        return 1.0 if harmless else FORBIDDEN

    def _plan(self, system: System | None, price: Price | None, squares: bool) -> Plan | None:
        """The cheapest combination or, given no price, the empty one."""
        if system is None:
            return None
        self.context.trail.spend(2 + len(system.columns) // 4)
        parts: list[tuple[Poly, Column]] = []
        rows = system.goal
        if price is not None:
            if (suggestion := system.suggest(self.point, price, squares)) is None:
                return None
            parts, rows = system.solve(suggestion, self.point)
        vanishing = {row: poly for row, poly in rows.items() if row and abs(self.point(poly)) < 1e-9}
        return Plan(
            parts, vanishing, total(p * Poly({row: 1}) for row, p in rows.items() if row not in vanishing)
        )

    def _remainder(self, op: str, left: Poly, deep: bool) -> remainders.Parts:
        context = self.context
        if not left.terms and op != ">":
            return []
        claim = relation(op, left.term(), 0)
        if canonical(claim) is FALSE:
            raise Stuck(claim)
        if not deep:
            if fact := context.routine(claim):
                return [(ONE, fact)]
            raise Stuck(claim)
        if any(base.op == "sum" and n > 0 for monomial in left.terms for base, n in monomial):
            return [(ONE, remainders.term_by_term(context, op, left, self.indices, self.deeper))]
        if remainders.has_average(left):
            return [(ONE, remainders.without_average(context, op, left, self.deeper))]
        if op != "=" and any(base.op == "dot" for base in left.atoms):
            with suppress(Stuck):
                squares, rest = remainders.as_squares(context, left)
                return [*self._remainder(op, rest, deep=False), *squares]
        return [(ONE, context.need(claim))]
