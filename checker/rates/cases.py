"""Ranges of the parameters, and how one is cut in three by the sign of a form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from checker.terms import ORDERS, Lambda, Symbol, Term, make, substitute

from .core.algebra import root
from .core.facts import Facts
from .core.forms import Form
from .core.signs import NEGATIVE, NIL, POSITIVE, RELATION
from .display import Display


class Case(NamedTuple):
    claims: tuple[Term, ...] = ()  # as they are shown
    values: dict[Symbol, Lambda] = {}  # what its equations put for some parameters
    unsolved: Term | None = None  # an equation that gives no such value


def split(
    case: Case, form: Form, facts: Facts, preferred: Sequence[Term], display: Display
) -> Iterator[Case]:
    """The cases that the facts do not rule out, in increasing order of the parameter that is solved for."""
    solutions = ((v, root(facts, form, v)) for v in preferred if v.head in form.free)
    variable, value = next(((v, value) for v, value in solutions if value is not None), (None, None))
    if variable is not None and value is not None:
        # a v^k + b is monotonic in v, so its three signs are the three sides of its root.
        left, right = variable, display.term(value)
    else:
        above = Form({monomial: c for monomial, c in form.terms.items() if c > 0})
        left, right = display.term(above), display.term(above - form)
    for sign in (NEGATIVE, NIL, POSITIVE):
        claim = make(RELATION[sign], left, right)
        if facts.proves(~claim):
            continue
        claims = (*case.claims, claim)
        if sign != NIL:
            yield Case(claims, case.values)
        elif variable is None or not variable.sort.accepts(right.sort):
            if value is None or value.rational is None:  # an integer is never a fraction
                yield Case(claims, case.values, claim)
        else:
            new = {variable.head: Lambda((), right)}
            earlier = {symbol: Lambda((), substitute(old.body, new)) for symbol, old in case.values.items()}
            yield Case(claims, {**earlier, **new})


def shortest(claims: Sequence[Term], background: Sequence[Term]) -> list[Term]:
    """Without each claim that the others imply, and with a parameter's lower bound before its upper one."""
    kept = list(claims)
    for claim in claims:
        others = [other for other in kept if other is not claim]
        if Facts().assuming(*background, *others).proves(claim):
            kept = others
    subjects = [_subject(claim)[0] for claim in kept]
    return sorted(kept, key=lambda claim: (subjects.index(_subject(claim)[0]), _subject(claim)[1]))


def _subject(claim: Term) -> tuple[Term, bool]:
    """What a claim is about, and whether it bounds that from above."""
    if claim.op not in ORDERS:
        return claim, False
    left, right = claim.parts
    return (left, claim.op[0] == "<") if left.free else (right, claim.op[0] == ">")
