"""What the engine is told about a bound."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from checker.entries import Hypothesis, Place, Step
from checker.terms import Symbol, Term


@dataclass(frozen=True)
class Question:
    place: Place
    bound: Step  # claims left <= right; its `uses` are what a schedule must meet
    sequence: Term  # eta[t], or a scalar eta for a constant step
    horizon: Term
    hypotheses: tuple[Hypothesis, ...]  # all that are in force
    symbols: Mapping[str, Symbol]  # by declared name
    determined: frozenset[Term] = frozenset()  # what a definition ties to the steps or the horizon
    derived: frozenset[Symbol] = (
        frozenset()
    )  # the scalars and scalar sequences among those that the steps determine
