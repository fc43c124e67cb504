"""One row of the table for each range of a schedule's parameters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from checker.entries import Rate
from checker.kernel import TooLarge
from checker.terms import BINDERS, CLAIM, INTEGER, SCALAR, And, InputError, Term, lift

from .analysis import Analysis
from .cases import Case, shortest, split
from .core.facts import Facts
from .core.outcomes import Split, Undecided
from .core.work import limited
from .plain import plain
from .problem import Problem
from .question import Question

MOST_CASES = 60


class _Answer(NamedTuple):
    row: Rate
    case: Case
    analysis: Analysis


def rows(
    question: Question, schedule: Term, where: Sequence[Term], expect: Term | None, must_apply: bool
) -> list[Rate]:
    """With `must_apply`, a bound that does not apply is a failure."""
    schedule, where = lift(schedule), [lift(condition) for condition in where]
    _check(question, schedule, where)
    blank = Rate(
        question.place,
        question.bound,
        question.sequence,
        schedule,
        plain(schedule),
        "undecided",
        tuple(where),
    )
    if not question.sequence.parts and _mentions_an_index(question, schedule):
        why = ("the bound is for a constant step, and this schedule changes from step to step",)
        found = [replace(blank, verdict="invalid" if must_apply else "proved", applies=False, why_not=why)]
    else:
        try:
            with limited():
                problem = Problem(question, schedule, where)
                found = _by_cases(problem, blank, None if expect is None else lift(expect), must_apply)
        except Undecided as undecided:
            found = [replace(blank, message=undecided.reason)]
        except (RecursionError, TooLarge):
            found = [
                replace(
                    blank,
                    message=("the expression is too large to work with",),
                )
            ]
    for row in found:
        if row.verdict == "proved" and question.bound.verdict != "proved":
            row.verdict = "conditional"
    return found


def _check(question: Question, schedule: Term, where: Sequence[Term]) -> None:
    if not question.horizon.is_variable or question.horizon.sort is not INTEGER:
        raise InputError(f"the horizon must be an integer variable, not {question.horizon}")
    sequence = question.sequence
    if (
        sequence.op != "apply"
        or len(sequence.parts) > 1
        or not all(part.is_variable for part in sequence.parts)
    ):
        raise InputError(f"a schedule is for a sequence such as eta[t], or for a scalar, not for {sequence}")
    if not SCALAR.accepts(schedule.sort) or schedule.random or sequence.head in schedule.free:
        raise InputError(f"a schedule must be a scalar that is not random and does not mention {sequence}")
    if any(condition.sort is not CLAIM for condition in where):
        raise InputError("each condition on a schedule must be a claim, such as p > 0")


def _mentions_an_index(question: Question, schedule: Term) -> bool:
    claims = [hypothesis.claim for hypothesis in question.hypotheses]
    indices = {part.parts[0].head for claim in claims for part in claim.walk() if part.op in BINDERS}
    integers = [symbol for symbol in schedule.free - question.horizon.free if symbol.sort is INTEGER]
    return any(symbol in indices or symbol.name == "t" for symbol in integers)


def _by_cases(problem: Problem, blank: Rate, expect: Term | None, must_apply: bool) -> list[Rate]:
    if problem.where and Facts().assuming(*problem.known).proves(~And(*problem.where)):
        raise InputError(f"{And(*blank.where)} cannot hold together with the derivation's hypotheses")
    budget = iter(range(MOST_CASES))

    def answers(case: Case) -> list[_Answer]:
        if next(budget, None) is None:
            raise Undecided("the answer depends on the parameters in too many ways; narrow their ranges")
        analysis, row = Analysis(problem, case), replace(blank)
        try:
            analysis.fill(row, expect, must_apply)
        except Split as cut:
            parts = list(split(case, cut.form, analysis.assumed, analysis.variables, analysis.display))
            found = [answer for part in parts for answer in answers(part)]
            common = _common(found) if len(found) == len(parts) else None
            return found if common is None else [common._replace(case=case)]
        return [_Answer(row, case, analysis)]

    table = answers(Case())
    for row, case, analysis in table:
        restored = problem.constants.restored
        if len(table) > 1:
            conditions = shortest([*analysis.needed, *problem.where, *case.claims], problem.known)
            row.where = tuple(map(restored, conditions))
        else:
            row.where = (*map(restored, analysis.needed), *blank.where)
    return [answer.row for answer in table] or [
        replace(blank, message=("no parameters meet the conditions",))
    ]


def _common(answers: list[_Answer]) -> _Answer | None:
    """One of the answers that holds in all their cases, if the split made no difference."""

    def verdicts(row: Rate) -> tuple[object, ...]:
        return (
            row.verdict,
            row.applies,
            row.upper_only,
            row.conditions_hold,
            row.square_summable,
            row.best is None,
        )

    general = min(answers, key=lambda answer: len(answer.case.values), default=None)
    if general is None or general.row.verdict != "proved":
        return None
    same = (
        verdicts(a.row) == verdicts(general.row) and a.analysis.agrees_with(general.analysis) for a in answers
    )
    return general if all(same) else None
