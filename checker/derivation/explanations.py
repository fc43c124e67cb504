"""The verdict on a failed step, and the message that says why."""

from __future__ import annotations

from contextlib import suppress

from checker.counterexamples import refute
from checker.entries import Step
from checker.kernel import TooLarge
from checker.kernel.solver import RESOURCE_LIMIT
from checker.search.scalars import MAX_UNKNOWNS

from .causes import cause
from .checking import Attempt
from .conditions import undefined
from .ledger import Ledger
from .leftovers import leftover

FALSE_CLAIM = ("This is false.",)
UNPROVED = ("This does not follow from the line before and what the step cites.",)
SOLVER_LIMIT = (
    f" Z3 reached its limit of {RESOURCE_LIMIT} units of work or {MAX_UNKNOWNS} unknowns on the way."
)


def explain(ledger: Ledger, step: Step, attempt: Attempt) -> None:
    claim = attempt.claim
    if attempt.undefined is not None:
        step.verdict, step.message = "invalid", undefined(attempt.undefined)
        return
    step.verdict, step.message = "undecided", attempt.obstacle
    if claim is None:
        return
    with suppress(TooLarge, RecursionError):
        if (found := attempt.counterexample or refute(claim, ledger.assumptions)) is not None:
            step.verdict = "refuted"
            step.counterexample = attempt.counterexample = found
        if attempt.obstacle and not attempt.limited:
            return
        step.message = FALSE_CLAIM if found else attempt.obstacle or UNPROVED
        if attempt.limited and not attempt.trail.leftovers:
            return
        if step.message is UNPROVED and attempt.trail.solver_gave_up:
            step.message = (*UNPROVED, SOLVER_LIMIT)
        step.leftover = leftover(attempt, claim)
        step.message = cause(ledger, attempt, claim) or step.message
        if attempt.trail.stage:
            step.message = (*step.message, " It fails ", *attempt.trail.stage, ".")
