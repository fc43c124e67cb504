"""The leading term of a term as the horizon grows, from expansions as deep as it takes."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from checker.terms import Term

from .expansion import Expansion
from .facts import Facts
from .forms import NOTHING, Form
from .outcomes import Undecided
from .scales import FLAT, Growth, direction
from .series import COARSE_DEPTH, Series
from .signs import NEGATIVE, NIL, POSITIVE
from .special import UNKNOWN
from .summation import summation

DEPTHS = (1, 2, 3, 5)


class Estimate(NamedTuple):
    """The term is asymptotic to coefficient * growth. With no coefficient it is only O(growth)."""

    growth: Growth
    coefficient: Form | None  # 0 if the term is 0 from some point on
    lemmas: tuple[str, ...]

    @property
    def constant(self) -> Form | None:
        """The coefficient, if it has a formula."""
        return None if self.coefficient is None or UNKNOWN in self.coefficient.free else self.coefficient


class Asymptotics:
    def __init__(self, facts: Facts, horizon: Term) -> None:
        self.facts = facts
        self._expansions = [Expansion(facts, depth, horizon, self._summation) for depth in DEPTHS]
        self._lemmas: dict[tuple[Expansion, Term], dict[str, None]] = {}

    def _summation(self, at: Expansion, term: Term) -> Series:
        if at in self._expansions:  # an outermost sum, which gets a list of lemmas of its own
            at.lemmas = self._lemmas[at, term] = {}
        return summation(at, term)

    def estimate(self, term: Term) -> Estimate:
        upper, failure = None, Undecided()
        for at in self._expansions:
            try:
                series = at.of(term)
            except Undecided as undecided:
                failure = undecided
                continue
            lemmas = tuple({name: None for part in term.walk() for name in self._lemmas.get((at, part), ())})
            if series.is_zero:
                return Estimate(FLAT, NOTHING, lemmas)
            with suppress(Undecided):
                at.sign(series)
                scale = at.dominant(series)
                return Estimate(scale.far, series.terms[scale], lemmas)
            if at.depth > COARSE_DEPTH:
                largest = at.largest(error.scale for error in series.bound().errors)
                upper = Estimate(largest.far, None, lemmas)
        if upper is None:
            raise failure
        return upper

    def holds_eventually(self, claim: Term) -> bool:
        return any(at.truth(claim) for at in self._expansions)

    def size(self, term: Term) -> int:
        """Where the size of the term may go: to 0 (NEGATIVE), to infinity (POSITIVE), or to neither."""
        try:
            growth, coefficient, _ = self.estimate(term)
            towards = NEGATIVE if coefficient == NOTHING else direction(self.facts, growth)
        except Undecided:
            return NEGATIVE | NIL | POSITIVE
        return towards if coefficient is not None else 2 * towards - 1  # this mask and those below it


shared_asymptotics = lru_cache(maxsize=16)(Asymptotics)
