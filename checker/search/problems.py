"""A goal with its premises, as the search works on it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from checker.kernel import Fact, canonical, difference
from checker.terms import ORDERS, TRUE, Term

from .context import Context, Stuck
from .multipliers import Column
from .rewriting import Equations, Rewritten
from .shapes import (
    is_geometric,
    is_scalar_relation,
    operators,
    subterms,
)


@dataclass(frozen=True)
class Premise:
    fact: Fact
    form: Rewritten
    is_square: bool = False


@dataclass(frozen=True)
class Problem:
    """A goal and facts without quantifiers, all rewritten alike."""

    context: Context
    goal: Rewritten
    premises: tuple[Premise, ...]
    rewriter: Equations
    is_aligned: bool = False  # whether its sums were rearranged

    @property
    def claims(self) -> tuple[Term, ...]:
        return tuple(canonical(form.claim) for form in (self.goal, *(p.form for p in self.premises)))

    def by(self, equations: Equations, once: bool = False) -> Problem:
        premises = tuple(replace(p, form=p.form.by(equations, once)) for p in self.premises)
        return replace(self, goal=self.goal.by(equations, once), premises=premises)

    def facts(self, premises: Sequence[Premise]) -> list[Fact]:
        facts = []
        for premise in premises:
            with suppress(Stuck):
                fact = premise.form.forward(self.context, premise.fact)
                facts += [fact] if self.context.undefined(fact.claim) is None else []
        return facts

    def is_hopeless(self) -> bool:
        """Whether the goal is linear in some function's value of which nothing is known."""
        goal, *premises = self.claims
        if not is_scalar_relation(goal) or "sum" in operators(goal):
            return False
        spoken_of = {part for premise in premises for part in subterms(premise)}
        powers = [power for monomial in difference(goal)[1].terms for power in monomial]
        for base, _ in powers:
            value = base
            while value.op in ("expect", "mean"):
                value = value.parts[-1]
            if value.op == "apply" and is_geometric(value) and value not in spoken_of:
                ambient = any(
                    value.head in s.conclusion.free and s.conclusion.op in ORDERS
                    for s in self.context.about(value)
                )
                if not ambient and all(n == 1 for other, n in powers if other is base):
                    return True
        return False

    def columns(self) -> list[Column]:
        columns: dict[Term, Column] = {}
        for premise in self.premises:
            claim = premise.form.claim
            if is_scalar_relation(claim):
                fact = partial(premise.form.forward, self.context, premise.fact)
                columns.setdefault(canonical(claim), Column(*difference(claim), fact, premise.is_square))
        return [column for claim, column in columns.items() if claim is not TRUE]
