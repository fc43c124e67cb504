"""Seeded changes to a set of choices."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from .choices import INTEGERS, Chosen, Leading, Options
from .goal import Goal

_Item = TypeVar("_Item")
_FACTORS = (2, 1 / 2, 5 / 4, 4 / 5, 11 / 10, 9 / 10, -1)
_WEIGHT_OF_LEADING = 5


class Moves:
    def __init__(self, goal: Goal) -> None:
        self._random = random.Random(0)
        self._idle: Counter[Hashable] = Counter()
        self.held: Container[Hashable] = ()  # choices that no move may change
        # A claim often starts to fail at a number that it, or a hypothesis, mentions.
        terms = [*goal.terms, *(term for clause in goal.setting.conditions for term in clause.terms)]
        numbers = {abs(part.head) for term in terms for part in term.walk() if part.op == "number"}
        self._mentioned = sorted(float(n) for n in numbers if 1e-6 < n < 1e6 and n not in (1, 2))

    def chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def any_of(self, items: Sequence[_Item]) -> _Item:
        return self._random.choice(items)

    def tolerance(self) -> float:
        """How much worse a candidate may be and still be kept: a little, and now and then anything."""
        return 2 if self.chance(0.01) else self._random.expovariate(150)

    def simplest_first(self, read: Mapping[Hashable, Options]) -> Iterator[tuple[Hashable, Any]]:
        ranked = [
            (rank * (1 if isinstance(options, Leading) else _WEIGHT_OF_LEADING), key, option)
            for key, options in read.items()
            if key not in self.held
            for rank, option in enumerate(options)
        ]
        return ((key, option) for _, key, option in sorted(ranked, key=lambda move: move[0]))

    def nearby(self, chosen: Chosen, read: Mapping[Hashable, Options]) -> list[Chosen]:
        """A step each way along each choice, the likeliest last. One of them often breaks a tight bound."""
        steps = [
            (self._random.random() ** (1 / self._weight(key, chosen, options)), {key: option})
            for key, options in read.items()
            if key not in self.held
            for option in _neighbours(chosen.get(key, options[0]), options)
        ]
        return [step for _, step in sorted(steps, key=lambda pair: pair[0])]

    def several(self, chosen: Chosen, read: Mapping[Hashable, Options]) -> Chosen:
        count = self.any_of((1, 1, 1, 2, 2, 3))
        return {key: value for _ in range(count) for key, value in self.one(chosen, read).items()}

    def one(self, chosen: Chosen, read: Mapping[Hashable, Options]) -> Chosen:
        keys = [key for key in read if key not in self.held]
        if not keys:
            return {}
        weights = [self._weight(key, chosen, read[key]) for key in keys]
        (key,) = self._random.choices(keys, weights)
        return {key: self._other(chosen.get(key, read[key][0]), read[key])}

    def learn(self, changes: Chosen, *, mattered: bool) -> None:
        """Try a choice less often while changing it changes nothing."""
        for key in changes:
            if not mattered:
                self._idle[key] += 1
            elif len(changes) == 1:
                self._idle[key] = 0

    def _weight(self, key: Hashable, chosen: Chosen, options: Options) -> float:
        leads = isinstance(options, Leading) or chosen.get(key, options[0]) != options[0]
        return (_WEIGHT_OF_LEADING if leads else 2) / (1 + self._idle[key])

    def _other(self, now: Any, options: Options) -> Any:
        if type(options[-1]) is float:
            if now and self.chance(0.3) and 1e-4 < abs(now) < 1e5:
                return float(f"{now * self.any_of(_FACTORS):.3g}")
            if self._mentioned and self.chance(0.15):
                return self.any_of(self._mentioned) ** self.any_of((1, -1))
        elif options is INTEGERS and self._mentioned and self.chance(0.2):
            return int(self.any_of(self._mentioned)) + self.any_of((0, 1, -1))
        others = [option for option in options if option != now] or [now]
        return others[int(len(others) * self._random.random() ** 1.7)]


def _neighbours(now: Any, options: Options) -> list[Any]:
    if options is INTEGERS:
        return [now + 1, now - 1]
    if type(options[-1]) is not float:
        return [option for option in options[:4] if option != now]
    if not now:
        return [1 / 2, -1 / 2]
    return [float(f"{now * factor:.3g}") for factor in (3 / 4, 3 / 2)] if 1e-4 < abs(now) < 1e5 else []
