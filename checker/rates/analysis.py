"""Fills in one row: whether the bound applies, its leading term, and the conditions on the steps."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property

from checker.entries import Message, Rate
from checker.kernel import conditions
from checker.terms import Term, substitute

from .applicability import Applicability
from .best import best_constant
from .cases import Case
from .core.claims import holds
from .core.facts import Facts, shared_facts
from .core.forms import NOTHING, UNIT, Form
from .core.growth import Estimate, shared_asymptotics
from .core.outcomes import Split, Undecided
from .core.signs import AT_MOST_ZERO, NEGATIVE, POSITIVE, within
from .display import Display
from .expectation import compare
from .plain import plain
from .problem import Problem


class Analysis:
    """Any method may raise Split, after which the caller starts again on each part of the case."""

    def __init__(self, problem: Problem, case: Case) -> None:
        self._problem, self._case = problem, case
        self._steps = problem.steps(case.values)
        self._results: list[Term] = []
        horizon = problem.horizon
        given = [horizon >= 1, *problem.known, *problem.where, *case.claims]
        claims = list(dict.fromkeys(substitute(claim, case.values) for claim in given))
        own, of_bound = self._variables(problem.schedule), self._variables(problem.right)
        mentioned = [variable for claim in claims for variable in self._variables(claim)]
        self.variables = list(
            dict.fromkeys([*(v for v in own if v not in of_bound), *own, *of_bound, *mentioned])
        )
        self._tunable = [v for v in own if v not in of_bound and not problem.constants.stands_in(v)]
        facts = shared_facts(tuple(claims), frozenset(variable.head for variable in self.variables))
        constants = dict.fromkeys([*of_bound, *filter(problem.constants.stands_in, own)])
        self._positive = [v > 0 for v in constants if self._may_be_positive(facts, v)]
        # A constant of the bound that the schedule uses, as in D / G, is positive from the start.
        self.needed = [claim for claim in self._positive if claim.parts[0] in own and not facts.truth(claim)]
        self._facts = facts.assuming(*self.needed) if self.needed else facts
        self._linked = [claim for claim in claims if horizon.head in claim.free and claim is not given[0]]
        steady = [claim for claim in claims if claim not in self._linked]
        self.assumed = shared_facts(tuple(dict.fromkeys([*steady, *self._positive])), facts.parameters)
        self._asymptotics = shared_asymptotics(self.assumed, horizon)
        self.display = Display(self.assumed, horizon)

    def _variables(self, term: Term) -> list[Term]:
        problem = self._problem
        free = term.free - {problem.horizon.head, problem.sequence, problem.index.head, *self._case.values}
        return [part for part in term.walk() if part.is_variable and part.head in free]

    def _may_be_positive(self, facts: Facts, variable: Term) -> bool:
        """Positivity is assumed of the bound's constants, but never against what is known."""
        if (known := facts.truth(variable > 0)) is not None:
            return known
        about = [claim for claim in facts.claims if variable.head in claim.free]
        if any(variable.head in claim.free for claim in self._case.claims + tuple(self._problem.where)):
            return False
        return set(about) <= {variable >= 0} or not facts.proves(variable <= 0)

    def fill(self, row: Rate, expect: Term | None, must_apply: bool) -> None:
        try:
            if self._case.unsolved is not None:
                raise Undecided("the case ", self._case.unsolved, " could not be solved for a parameter")
            self._fill(row, expect, must_apply)
        except Undecided as undecided:
            row.verdict, row.message = "undecided", undecided.reason
        row.why_not, row.message = self._restored(row.why_not), self._restored(row.message)

    def _fill(self, row: Rate, expect: Term | None, must_apply: bool) -> None:
        problem, values = self._problem, self._case.values
        checks = Applicability(problem, self._facts, values)
        if obstacle := checks.undefined(problem.total(1)):
            if checks.stays_undefined(problem.total(1)):
                row.conditions_hold = row.square_summable = False
            elif checks.applies_from(2):
                self._conditions(row)
        else:
            try:
                obstacle = checks.undefined(*problem.claims) or checks.unmet()
                row.applies = None if problem.unchecked else obstacle is None
                estimate = None if obstacle else self._estimate(substitute(problem.right, self._steps))
            finally:
                self._conditions(row)
        if obstacle:
            row.applies, row.why_not = False, obstacle.why
            row.verdict = "proved" if not must_apply else "invalid" if obstacle.undefined else "refuted"
            if obstacle.horizon == 1 and checks.applies_from(2):
                row.message = ("add the condition ", problem.horizon >= 2, ", under which it applies")
        elif estimate:
            self._answer(row, estimate)
            if expect is not None:
                expect = substitute(problem.constants.scalar(expect), values)
                compare(self.assumed, row, estimate, expect, self._estimate(expect))

    @cached_property
    def _obstructed(self) -> Term | None:
        """A condition that fixed parameters cannot meet for all large horizons."""
        return next((claim for claim in self._linked if not self._asymptotics.holds_eventually(claim)), None)

    def _estimate(self, term: Term) -> Estimate:
        if self._obstructed is not None:
            raise Undecided(
                self._obstructed, " is not known to hold as the horizon grows and the rest stays fixed"
            )
        return self._asymptotics.estimate(term)

    def _conditions(self, row: Rate) -> None:
        if self._obstructed is not None:
            return
        steps, squares = (substitute(self._problem.total(exponent), self._steps) for exponent in (1, 2))
        row.square_summable = _surely(self._asymptotics.size(squares), AT_MOST_ZERO)
        row.conditions_hold = diverges = _surely(self._asymptotics.size(steps), POSITIVE)
        if diverges:
            rises = self._asymptotics.holds_eventually(steps > 0)
            row.conditions_hold = rises and _surely(self._asymptotics.size(squares / steps), NEGATIVE)

    def _answer(self, row: Rate, estimate: Estimate) -> None:
        problem, coefficient = self._problem, estimate.constant
        order = NOTHING if coefficient == NOTHING else estimate.growth.form(self.assumed, problem.horizon)
        row.verdict, row.lemmas, row.upper_only = "proved", estimate.lemmas, coefficient is None
        row.assumes = tuple(map(problem.constants.restored, self._positive))
        row.order, row.order_text = self._shown(order)
        notes: list[Message] = [
            (f"'{name}' also involves the steps, and is still assumed",) for name in problem.unchecked
        ]
        if coefficient is not None:
            row.leading, row.leading_text = self._shown(coefficient, order)
            for parameter in (v for v in self._tunable if v.head not in order.free and row.best is None):
                assumed = [*self._facts.claims, *self._positive]
                if best := best_constant(self.assumed, coefficient, parameter, assumed):
                    row.best = parameter, self._shown(best.value)[0], self._shown(best.coefficient, order)[0]
        row.message = tuple(piece for note in notes for piece in ("; ", *note))[1:]

    def _shown(self, form: Form, order: Form = UNIT) -> tuple[Term, str]:
        term = self.display.term(form, order)
        self._results.append(term)
        return self._problem.constants.restored(term), plain(term)

    def agrees_with(self, other: Analysis) -> bool:
        """Whether the formulas that `other` found are defined in this case too, and have the same values."""
        if len(self._results) != len(other._results):
            return False
        for mine, theirs in zip(self._results, other._results, strict=True):
            theirs = substitute(theirs, self._case.values)
            with suppress(Undecided, Split):
                defined = all(holds(self.assumed, condition) for condition in conditions(theirs))
                if mine is theirs or (
                    defined and (self.assumed.form(mine) - self.assumed.form(theirs)).is_zero
                ):
                    continue
            return False
        return True

    def _restored(self, message: Message) -> Message:
        restored = self._problem.constants.restored
        return tuple(piece if isinstance(piece, str) else restored(piece) for piece in message)


def _surely(signs: int, wanted: int) -> bool | None:
    return True if within(signs, wanted) else None if signs & wanted else False
