"""The leading term of a term as the horizon grows, from expansions as deep as it takes."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from checker.terms import Term

from .expansion import Expansion
from .facts import Facts
from .forms import NOTHING, Form
from .outcomes import Undecided
from .scales import FLAT, Growth, direction
from .signs import NEGATIVE, NIL, POSITIVE
from .summation import summation

DEPTHS = (1, 2, 3, 5)


class Estimate(NamedTuple):
    """The term is asymptotic to coefficient * growth. With no coefficient it is only O(growth)."""

    growth: Growth
    coefficient: Form | None  # 0 if the term is 0 from some point on
    lemmas: tuple[str, ...]


class Asymptotics:
    def __init__(self, facts: Facts, horizon: Term) -> None:
        self.facts = facts
        self._expansions = [Expansion(facts, depth, horizon, summation) for depth in DEPTHS]

    def estimate(self, term: Term) -> Estimate:
        upper, failure = None, Undecided()
        for at in self._expansions:
            try:
                series = at.of(term)
            except Undecided as undecided:
                failure = undecided
                continue
            if series.is_zero:
                return Estimate(FLAT, NOTHING, tuple(at.lemmas))
            with suppress(Undecided):
                at.sign(series)
                scale = at.dominant(series)
                return Estimate(scale.far, series.terms[scale], tuple(at.lemmas))
            largest = at.largest(error.scale for error in series.bound().errors)
            upper = Estimate(largest.far, None, tuple(at.lemmas))
        if upper is None:
            raise failure
        return upper

    def holds_eventually(self, claim: Term) -> bool:
        return any(at.truth(claim) for at in self._expansions)

    def size(self, term: Term) -> int:
        """The directions in which the size of the term may go: to 0 (NEGATIVE), to neither (NIL), to infinity."""
        try:
            growth, coefficient, _ = self.estimate(term)
            towards = NEGATIVE if coefficient == NOTHING else direction(self.facts, growth)
        except Undecided:
            return NEGATIVE | NIL | POSITIVE
        return towards if coefficient is not None else 2 * towards - 1  # this mask and those below it
