"""The clause to be broken. Its variables become part of the instance, and so does one sample path."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from checker.entries import Hypothesis
from checker.terms import INTEGER, RELATIONS, Term

from .arithmetic import Undefined, Value, entries
from .clauses import Clause, symbols_of
from .evaluator import Evaluator, Path
from .floats import close
from .setting import Setting

_CLEAR_MARGIN = 1e-7  # a smaller one may be rounding


class Outcome(NamedTuple):
    path: Path
    holds: bool
    sides: tuple[Value, ...]  # of a relation; other claims have none


class Goal:
    def __init__(self, clause: Clause, hypotheses: Sequence[Hypothesis]) -> None:
        self.claim = clause.conclusion
        # A premise about the samples need hold only on the path where the claim fails.
        self._on_path = [p for p in clause.premises if p.random and not _is_quantified(p)]
        self.setting = Setting(hypotheses, [p for p in clause.premises if p not in self._on_path])
        self.terms = clause.terms
        self.symbols = list(dict.fromkeys([*self.setting.symbols, *symbols_of(*self.terms)]))
        self.sorts = {sort for symbol in self.symbols for sort in (symbol.sort, *symbol.takes)}
        integers = [
            s for s in symbols_of(*self.terms) if s.sort is INTEGER and s not in self.setting.equations
        ]
        # The first integer that the claim leaves free, or failing that one that it ranges over.
        self.horizon = min(integers, key=lambda symbol: symbol in clause.variables, default=None)

    def outcome(self, evaluator: Evaluator) -> Outcome:
        def compute() -> tuple[bool, tuple[Value, ...]]:
            if not evaluator.all_hold(self._on_path, {}):
                raise Undefined
            if self.claim.op not in RELATIONS:
                return evaluator.value(self.claim, {}), ()
            sides = tuple(evaluator.value(side, {}) for side in self.claim.parts)
            return evaluator.arithmetic.relate(self.claim.op, *sides), sides

        ((path, (holds, sides)),) = evaluator.on_paths(compute, only_chosen=True)
        return Outcome(path, holds, sides)

    def slack(self, evaluator: Evaluator) -> float:
        """How far the claim is from failing, in floats: at most 1, and negative if it seems to fail."""
        _, holds, sides = self.outcome(evaluator)
        if not sides:
            return 1 if holds else -1
        left, right = map(entries, sides)
        size = math.hypot(*left) + math.hypot(*right)
        if not math.isfinite(size):
            raise Undefined
        if close(size, 0):  # 0 <= 0 is seldom near a counterexample
            return 1 if holds else -1
        distance = math.dist(left, right)
        if holds:
            return distance / size
        is_tie = self.claim.op in ("<", ">", "!=")
        return -1 if is_tie or distance > _CLEAR_MARGIN * (size + 1e-3) else 0


def _is_quantified(claim: Term) -> bool:
    return any(part.op == "forall" for part in claim.walk())
