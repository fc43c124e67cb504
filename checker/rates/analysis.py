"""Fills in one row: whether the bound applies, its leading term, and the conditions on the steps."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property

from checker.entries import Message, Rate
from checker.kernel import conditions
from checker.terms import ONE, ZERO, Sum, Term, substitute

from .applicability import Applicability
from .best import best_constant
from .cases import Case
from .core.claims import holds
from .core.facts import Facts, shared_facts
from .core.forms import NOTHING, UNIT, Form
from .core.growth import Estimate, shared_asymptotics
from .core.outcomes import Split, Undecided
from .core.scales import direction
from .core.signs import AT_MOST_ZERO, NEGATIVE, NIL, POSITIVE, within
from .display import Display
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
        self._tunable = [
            variable for variable in own if variable not in of_bound and not problem.stands_in(variable)
        ]
        facts = shared_facts(tuple(claims), frozenset(variable.head for variable in self.variables))
        constants = dict.fromkeys([*of_bound, *filter(problem.stands_in, own)])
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
        problem = self._problem
        checks = Applicability(problem, self._facts, self._case.values)
        if obstacle := checks.undefined(self._total(1)):
            row.conditions_hold = row.square_summable = False
        else:
            try:
                used = [problem.claim, *(requirement.claim for requirement in problem.requirements)]
                obstacle = checks.undefined(*used) or checks.unmet()
                row.applies = None if problem.unchecked else obstacle is None
                estimate = None if obstacle else self._estimate(substitute(problem.right, self._steps))
            finally:
                with suppress(Undecided):
                    self._conditions(row)
        if obstacle:
            row.applies, row.why_not = False, obstacle.why
            row.verdict = "proved" if not must_apply else "invalid" if obstacle.undefined else "refuted"
        elif estimate:
            self._answer(row, estimate)
            if expect is not None:
                self._compare(row, estimate, substitute(problem.scalar(expect), self._case.values))

    def _total(self, exponent: int) -> Term:
        """The sum of a power of the steps, over the range of the bound's own sums."""
        problem = self._problem
        step = problem.step
        sums = (part for part in problem.right.walk() if part.op == "sum" and problem.sequence in part.free)
        from_zero = problem.sequence.takes and any(
            part.parts[2] is ZERO and problem.sequence(part.parts[0]) in part.parts[1].walk() for part in sums
        )
        limits = (ZERO, problem.horizon - 1) if from_zero else (ONE, problem.horizon)
        return Sum(step if exponent == 1 else step**exponent, (problem.index, *limits))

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
        steps, squares = (substitute(self._total(exponent), self._steps) for exponent in (1, 2))
        row.square_summable = _surely(self._asymptotics.size(squares), AT_MOST_ZERO)
        row.conditions_hold = diverges = _surely(self._asymptotics.size(steps), POSITIVE)
        if diverges:
            rises = self._asymptotics.holds_eventually(steps > 0)
            row.conditions_hold = rises and _surely(self._asymptotics.size(squares / steps), NEGATIVE)

    def _answer(self, row: Rate, estimate: Estimate) -> None:
        problem, growth, coefficient, lemmas = (
            self._problem,
            estimate.growth,
            estimate.constant,
            estimate.lemmas,
        )
        order = NOTHING if coefficient == NOTHING else growth.form(self.assumed, problem.horizon)
        row.verdict, row.lemmas, row.upper_only = "proved", lemmas, coefficient is None
        row.assumes = tuple(map(problem.restored, self._positive))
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
        return self._problem.restored(term), plain(term)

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

    def _compare(self, row: Rate, derived: Estimate, expect: Term) -> None:
        expected = self._estimate(expect)
        if expected.coefficient is None:
            raise Undecided("the order of the expected rate ", expect, " is not known")
        gap = direction(self.assumed, derived.growth.times(expected.growth.to(-1)))
        if NOTHING in (derived.coefficient, expected.coefficient):
            gap = (
                NIL
                if derived.coefficient == expected.coefficient
                else NEGATIVE
                if derived.coefficient == NOTHING
                else POSITIVE
            )
        if gap != NIL and row.order is not None:
            row.verdict = "undecided" if derived.coefficient is None and gap == POSITIVE else "refuted"
            fault = "is loose" if gap == NEGATIVE else "is not reached"
            found = "the derived order is at most " if row.upper_only else "the derived order is "
            row.message = ("the expected order ", expect, f" {fault}: {found}", row.order)

    def _restored(self, message: Message) -> Message:
        return tuple(piece if isinstance(piece, str) else self._problem.restored(piece) for piece in message)


def _surely(signs: int, wanted: int) -> bool | None:
    return True if within(signs, wanted) else None if signs & wanted else False
