"""Proves a claim about a schedule for every index in its range."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache

from checker.terms import RELATIONS, Term

from .facts import Facts
from .monotonic import gap
from .outcomes import Undecided
from .signs import ALLOWED, NIL, within


@lru_cache(maxsize=256)
def holds(facts: Facts, claim: Term) -> bool:
    """For a claim whose terms are defined. False means only that no proof was found."""
    match claim.op, claim.parts:
        case "forall", (variable, body):
            if (
                any(variable.head in known.free for known in facts.claims)
                or variable.head in facts.parameters
            ):
                body = claim.at(variable.head.fresh()())
            return holds(facts, body)
        case "implies", (premise, conclusion):
            return holds(facts.assuming(premise), conclusion)
        case "and", parts:
            return all(holds(facts, part) for part in parts)
        case "or", parts:
            return facts.truth(claim) or any(holds(facts, part) for part in parts) or facts.proves(claim)
        case op, (left, right) if op in RELATIONS:
            with suppress(Undecided):
                if ALLOWED[op] & NIL and left.op == right.op and left.parts:
                    return within(gap(facts, left, right), ALLOWED[op])
                difference = facts.form(left) - facts.form(right)
                return facts.has_sign(difference, ALLOWED[op]) or within(
                    facts.decide(difference), ALLOWED[op]
                )
    return facts.proves(claim)
