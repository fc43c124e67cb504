"""Hands a scalar claim to the kernel, with what the kernel does not know replaced by bounded unknowns."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache

from checker.kernel import TooLarge
from checker.search import Context
from checker.terms import BINDERS, INTEGER, SCALAR, And, Eq, Implies, Or, Symbol, Term, make, pi

from .enclosure import enclose
from .forms import HALF
from .special import FRACTION, SWING, SWITCH, is_positive_constant
from .work import spend

MOST_FUNCTIONS = 3  # with more, the laws of log, exp and powers multiply and the solver only runs out
_MOST_SEARCH = 600  # in the units of the proof search, about one for each query to Z3
_GRID = 10**5  # enclosures are rounded outward to this, since the solver is slow with long numbers


class Solver:
    def __init__(self, claims: Sequence[Term]) -> None:
        self._unknowns: dict[Term, Term] = {}
        self._context = Context().assuming(*self._abstract(claims))

    def proves(self, claim: Term) -> bool:
        *ranges, goal = self._abstract([claim])
        if sum(map(_is_transcendental, goal.walk())) > MOST_FUNCTIONS:
            return False
        context, proved = self._context.assuming(*ranges), False
        with suppress(TooLarge), context.tracing(_MOST_SEARCH) as trail:
            proved = context.routine(goal) is not None
        spend(1_000 * (1 + trail.work))
        return proved

    def _abstract(self, claims: Sequence[Term]) -> list[Term]:
        """What is true of the unknowns, and then the claims in terms of them."""
        ranges: dict[Term, None] = {}

        @cache
        def visit(term: Term) -> Term:
            if term.op == "number" or term.is_variable:
                return term
            unknown = self._unknowns.get(term) or Symbol(f"unknown{len(self._unknowns)}", SCALAR)()
            if known := list(_ranges(term, unknown)):
                self._unknowns[term] = unknown
                ranges.update(dict.fromkeys(map(visit, known)))
                return unknown
            return term if term.op in BINDERS else make(term.op, *map(visit, term.parts), head=term.head)

        abstracted = [visit(claim) for claim in claims]
        return [*ranges, *abstracted]


def _is_transcendental(term: Term) -> bool:
    return term.op in ("log", "exp") or (term.op == "pow" and bool(term.parts[1].free))


def _is_irrational(term: Term) -> bool:
    """A number of which the kernel knows too little."""
    root = term.op == "pow" and term.parts[1].sort is not INTEGER
    return not term.free and (root or term.op in ("pi", "log", "exp", "cos", "sin"))


def _ranges(term: Term, value: Term) -> Iterator[Term]:
    if is_positive_constant(term):
        yield value > 0
    elif term.head in (FRACTION, SWITCH):
        yield And(value >= 0, value <= 1)
    elif term.head is SWING:
        yield And(value >= -1, value <= 1)
    elif term.op == "pow" and term.parts[0].head == -1:
        yield Or(Eq(value, 1), Eq(value, -1))
    elif _is_irrational(term) and (ends := enclose(term)):
        low, high = math.floor(ends[0] * _GRID), math.ceil(ends[1] * _GRID)
        yield And(value > Fraction(low - 1, _GRID), value < Fraction(high + 1, _GRID))
        if ends[0] > 0:
            yield value > 0
    elif term.op in ("cos", "sin"):
        turn = term.parts[0] / pi - (HALF if term.op == "sin" else 0)
        yield And(value >= -1, value <= 1)
        yield Implies(And(turn > -1, turn < 1), value > -1)
        yield Implies(Or(And(turn > -2, turn < 0), And(turn > 0, turn < 2)), value < 1)
        yield Implies(And(turn >= -HALF, turn <= HALF), value >= 0)
        yield Implies(And(turn > -HALF, turn < HALF), value > 0)
