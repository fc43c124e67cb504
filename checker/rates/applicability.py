"""Whether a schedule is defined wherever the bound uses it, and meets the bound's hypotheses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from checker.entries import Message
from checker.kernel import conditions
from checker.kernel.definedness import bound
from checker.terms import BINDERS, ORDERS, And, Eq, Implies, Lambda, Rational, Symbol, Term, substitute

from .core.claims import holds
from .core.facts import Facts
from .core.outcomes import Split, Undecided
from .core.signs import NEGATIVE, POSITIVE, times
from .display import Display
from .problem import Problem


class Obstacle(NamedTuple):
    why: Message
    undefined: bool
    horizon: Rational  # that of the witness


class Applicability:
    """Each method gives None once it has a proof, gives an obstacle for a witness, or raises Undecided."""

    def __init__(self, problem: Problem, facts: Facts, values: Mapping[Symbol, Lambda]) -> None:
        self._problem, self._facts, self._steps = problem, facts, problem.steps(values)
        self._conditions = conditions(self._steps[problem.sequence].body)

    def undefined(self, *terms: Term) -> Obstacle | None:
        """Looks at each use of the sequence in these terms."""
        return self._first_failure(self._needs(self._conditions, terms))

    def stays_undefined(self, total: Term) -> bool:
        """Whether a sum of the steps has a term that is undefined for a reason other than the horizon."""
        steady = [
            condition for condition in self._conditions if self._problem.horizon.head not in condition.free
        ]
        with suppress(Undecided):
            return self._first_failure(self._needs(steady, [total])) is not None
        return False

    def applies_from(self, horizon: int) -> bool:
        """Whether it is proved that nothing fails at this horizon or later."""
        problem = self._problem
        facts = self._facts.assuming(problem.horizon >= horizon)
        defined = self._needs(self._conditions, [problem.total(1), *problem.claims])
        met = (substitute(claim, self._steps) for _, claim in problem.requirements)
        with suppress(Split):
            return not problem.unchecked and all(holds(facts, claim) for claim in (*defined, *met))
        return False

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

    def _first_failure(self, needs: Iterable[Term]) -> Obstacle | None:
        return next((self._obstacle(need, None) for need in needs if not holds(self._facts, need)), None)

    def _needs(self, of_a_step: Sequence[Term], terms: Iterable[Term]) -> list[Term]:
        """The conditions `of_a_step`, at each use of the sequence and under the guards around it."""
        sequence = self._problem.sequence
        defined = Lambda(self._steps[sequence].parameters, And(*of_a_step))

        def visit(term: Term) -> Iterator[Term]:
            if not of_a_step or sequence not in term.free:
                return
            if term.unfolded is not None:
                yield from visit(term.unfolded)
            elif term.head is sequence:
                yield defined(*term.parts)
            elif term.op in BINDERS:
                yield from (substitute(need, self._steps) for need in bound(term, visit))
            elif term.op in ("if", "implies"):
                condition, *branches = term.parts
                yield from visit(condition)
                for guard, branch in zip((condition, ~condition), branches, strict=False):
                    yield from (Implies(substitute(guard, self._steps), need) for need in visit(branch))
            else:
                for part in term.parts:
                    yield from visit(part)

        return list(dict.fromkeys(need for term in terms for need in visit(term)))

    def _obstacle(self, claim: Term, hypothesis: str | None) -> Obstacle:
        from .witness import Search

        problem = self._problem
        search = Search(self._facts.claims, problem.horizon, self._steps)
        witness = search.against(claim)
        if witness is None:
            what = f"'{hypothesis}', that is, " if hypothesis else "that the schedule is defined, that is, "
            raise Undecided(f"could neither prove nor refute {what}", claim)
        point, relation = witness
        horizon = point[problem.horizon.head]
        relevant = substitute(relation, self._steps).free
        shown = [s for s in point if s in relevant or (hypothesis and s is problem.horizon.head)]
        place = _listed([Eq(symbol(), point[symbol]) for symbol in shown])
        at = (" at ", *place) if place else ()
        if hypothesis is None:
            return Obstacle(("the schedule is undefined", *at, ", where it needs ", relation), True, horizon)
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
        return Obstacle((f"'{hypothesis}' needs ", relation, *but, *at, trend), False, horizon)


def _listed(terms: list[Term]) -> Message:
    return tuple(piece for term in terms for piece in (", ", term))[1:]
