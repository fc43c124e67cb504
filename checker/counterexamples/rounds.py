"""Where the search starts from, smallest instances first, and how it shares out its work."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from checker.terms import SAMPLE, VECTOR

from .families import DIMENSION, SAMPLE_SPACE, out_and_back
from .goal import Goal

WORK = 400_000  # in terms evaluated, so that a search ends at the same point on every machine


class Round(NamedTuple):
    """One climb from a simple instance."""

    work: float  # a weight in the table below, which `rounds` scales
    fuel: int  # for one evaluation, which limits the horizon
    # Held, because many bounds are attained at a horizon of 1, where a climb would settle.
    horizon: int | None = None
    dimension: int = 1
    noisy: bool = False
    walk: bool = False

    def start(self, goal: Goal) -> dict[Hashable, object]:
        chosen: dict[Hashable, object] = {DIMENSION: self.dimension}
        if self.noisy:
            chosen[SAMPLE_SPACE] = "fair"
        if self.horizon is not None:
            chosen[goal.horizon] = self.horizon
        return {**chosen, **out_and_back(goal.symbols, self.horizon or 1)} if self.walk else chosen


_ROUNDS = (
    Round(25, 2_000, horizon=1),
    Round(8, 2_000, horizon=0),
    Round(30, 3_000, horizon=2),
    Round(35, 3_000, horizon=1, noisy=True),
    Round(25, 2_000, dimension=2),
    Round(40, 4_000, horizon=3),
    Round(45, 4_000, horizon=2, noisy=True),
    Round(40, 6_000, horizon=4, noisy=True, walk=True),
    Round(35, 20_000, horizon=8),
    Round(35, 40_000, horizon=32),
    Round(45, 10_000),
    Round(35, 6_000, noisy=True),
    Round(8, 2_000, dimension=3),
)


def rounds(goal: Goal, effort: float) -> list[Round]:
    """The rounds that suit the goal. A small effort goes to the first few, not thinly to them all."""
    has_noise = SAMPLE in goal.sorts or any(symbol.random for symbol in goal.symbols)
    fitting = [
        each if goal.horizon is not None else each._replace(horizon=None)
        for each in _ROUNDS
        if (has_noise or not each.noisy)
        and (VECTOR in goal.sorts or each.dimension == 1)
        and (goal.claim.random or not each.walk)
    ]
    unit = WORK * min(1, 3 * effort) / sum(each.work for each in fitting)
    return [each._replace(work=each.work * unit) for each in fitting]
