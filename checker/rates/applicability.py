"""Whether a schedule is defined wherever the bound uses it, and meets the bound's hypotheses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from checker.entries import Message
from checker.kernel import conditions
from checker.kernel.definedness import bound
from checker.terms import BINDERS, ORDERS, And, Eq, Implies, Lambda, Symbol, Term, substitute

from .core.claims import holds
from .core.facts import Facts
from .core.outcomes import Undecided
from .core.signs import NEGATIVE, POSITIVE, times
from .display import Display
from .problem import Problem


class Obstacle(NamedTuple):
    why: Message
    undefined: bool


class Applicability:
    """Each method gives None once it has a proof, gives an obstacle for a witness, or raises Undecided."""

    def __init__(self, problem: Problem, facts: Facts, values: Mapping[Symbol, Lambda]) -> None:
        self._problem, self._facts, self._steps = problem, facts, problem.steps(values)
        parameters, schedule = self._steps[problem.sequence]
        self._defined = Lambda(parameters, And(*needs)) if (needs := conditions(schedule)) else None

    def undefined(self, *terms: Term) -> Obstacle | None:
        """Looks at each use of the sequence in these terms."""
        for need in dict.fromkeys(need for term in terms for need in self._needs(term)):
            if not holds(self._facts, need):
                return self._obstacle(need, None)
        return None

    def unmet(self) -> Obstacle | None:
        doubt = None
        for name, claim in self._problem.requirements:
            if not holds(self._facts, substitute(claim, self._steps)):
                try:
                    return self._obstacle(claim, name)
                except Undecided as undecided:  # a later hypothesis may still fail outright
                    doubt = doubt or undecided
        if doubt:
            raise doubt
        return None

    def _needs(self, term: Term) -> Iterator[Term]:
        if self._problem.sequence not in term.free:
            return
        if term.unfolded is not None:
            yield from self._needs(term.unfolded)
        elif term.head is self._problem.sequence:
            if self._defined is not None:
                yield self._defined(*term.parts)
        elif term.op in BINDERS:
            yield from (substitute(need, self._steps) for need in bound(term, self._needs))
        elif term.op in ("if", "implies"):
            condition, *branches = term.parts
            yield from self._needs(condition)
            for guard, branch in zip((condition, ~condition), branches, strict=False):
                yield from (Implies(substitute(guard, self._steps), need) for need in self._needs(branch))
        else:
            for part in term.parts:
                yield from self._needs(part)

    def _obstacle(self, claim: Term, hypothesis: str | None) -> Obstacle:
        from .witness import Search

        problem = self._problem
        search = Search(self._facts.claims, problem.horizon, self._steps)
        witness = search.against(claim)
        if witness is None:
            what = f"'{hypothesis}', that is, " if hypothesis else "that the schedule is defined, that is, "
            raise Undecided(f"could neither prove nor refute {what}", claim)
        point, relation = witness
        relevant = substitute(relation, self._steps).free
        shown = [s for s in point if s in relevant or (hypothesis and s is problem.horizon.head)]
        place = _listed([Eq(symbol(), point[symbol]) for symbol in shown])
        at = (" at ", *place) if place else ()
        if hypothesis is None:
            return Obstacle(("the schedule is undefined", *at, ", where it needs ", relation), undefined=True)
        exact = Facts()
        sides = [side for side in relation.parts if relation.op in ORDERS and problem.sequence in side.free]
        forms = [exact.form(search.value(side, point)) for side in sides]
        found = [
            Eq(side, Display(exact, problem.horizon).term(form))
            for side, form in zip(sides, forms, strict=True)
        ]
        trend = ""
        if len(sides) == 2 and all(side.head is problem.sequence and side.parts for side in sides):
            later = exact.sign(exact.form(search.value(sides[1].parts[0] - sides[0].parts[0], point)))
            rises = times(later, exact.sign(forms[1] - forms[0]))
            trend = {POSITIVE: ", so the step increases", NEGATIVE: ", so the step decreases"}.get(rises, "")
        but = (", but ", *_listed(found)) if found else (", which fails",)
        return Obstacle((f"'{hypothesis}' needs ", relation, *but, *at, trend), undefined=False)


def _listed(terms: list[Term]) -> Message:
    return tuple(piece for term in terms for piece in (", ", term))[1:]
