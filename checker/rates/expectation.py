"""Compares a derived order with the one that the author expects."""

from __future__ import annotations

from checker.entries import Rate
from checker.terms import Term

from .core.facts import Facts
from .core.forms import NOTHING
from .core.growth import Estimate
from .core.outcomes import Undecided
from .core.scales import direction
from .core.signs import NEGATIVE, NIL, POSITIVE, sign_of


def compare(facts: Facts, row: Rate, derived: Estimate, expect: Term, expected: Estimate) -> None:
    """Fails the row unless the two orders are the same."""
    if expected.coefficient is None:
        raise Undecided("the order of the expected rate ", expect, " is not known")
    if NOTHING in (derived.coefficient, expected.coefficient):
        gap = sign_of((expected.coefficient == NOTHING) - (derived.coefficient == NOTHING))
    else:
        gap = direction(facts, derived.growth.times(expected.growth.to(-1)))
    if gap != NIL and row.order is not None:
        row.verdict = "undecided" if derived.coefficient is None and gap == POSITIVE else "refuted"
        fault = "is loose" if gap == NEGATIVE else "is not reached"
        found = "the derived order is at most " if row.upper_only else "the derived order is "
        row.message = ("the expected order ", expect, f" {fault}: {found}", row.order)
