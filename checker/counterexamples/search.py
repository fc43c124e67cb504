"""Local search over choices: change a few, mend the hypotheses that broke, keep what tightens the claim."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from .arithmetic import NoValue
from .choices import INTEGERS, Chosen, Options
from .clauses import Clause
from .confirming import confirms
from .evaluator import Evaluator, Instance
from .families import DIMENSION, SAMPLE_SPACE
from .floats import Floats
from .goal import Goal
from .probing import probes

# Work is counted in terms evaluated, so a search does the same on every machine.
_OVERHEAD = 25  # of setting up one evaluation
_CONFIRMATION = 4_000
_SIMPLIFICATION = 80_000
_FACTORS = (2, 1 / 2, 5 / 4, 4 / 5, 11 / 10, 9 / 10, -1)
_FLOATS = Floats()


class Round(NamedTuple):
    start: Chosen
    work: int
    fuel: int  # for one evaluation, which limits the horizon


_NOISY = {SAMPLE_SPACE: "fair"}
_ROUNDS = (
    Round({}, 40_000, 1_500),
    Round(_NOISY, 60_000, 3_000),
    Round({DIMENSION: 2}, 30_000, 1_500),
    Round({}, 100_000, 10_000),
    Round(_NOISY, 100_000, 6_000),
    Round({}, 120_000, 40_000),
)
WORK = sum(each.work for each in _ROUNDS)


class Reading(NamedTuple):
    """The result of one evaluation (None if there was no value), and the choices on which it depends."""

    result: Any
    read: Mapping[Hashable, Options]


@dataclass(frozen=True)
class Candidate:
    chosen: Chosen
    slack: Reading
    checks: tuple[Reading, ...]  # one for each condition

    @property
    def faults(self) -> list[int]:
        """The conditions that fail, and -1 if the claim has no value."""
        failing = [index for index, check in enumerate(self.checks) if not check.result]
        return failing if self.slack.result is not None else [-1, *failing]

    @property
    def read(self) -> dict[Hashable, Options]:
        return {key: options for each in (self.slack, *self.checks) for key, options in each.read.items()}

    @property
    def is_broken(self) -> bool:
        return not self.faults and self.slack.result < 0


class Search:
    def __init__(self, goal: Goal, work: int, seed: int) -> None:
        self._goal, self._conditions = goal, goal.setting.conditions
        self._work, self._fuel = work, 0
        self._random = random.Random(seed)
        self._cures: dict[int, list[Hashable]] = {}  # the choices that have mended each condition
        self._unconfirmed: set[Hashable] = set()  # what passed the probes, but not the confirmation
        terms = [*goal.terms, *(term for clause in self._conditions for term in clause.terms)]
        numbers = {abs(part.head) for term in terms for part in term.walk() if part.op == "number"}
        self._landmarks = sorted(float(n) for n in numbers if 1e-6 < n < 1e6 and n not in (1, 2))

    def instances(self, *, scattered: bool = False) -> Iterator[Instance]:
        """Instances confirmed to meet every hypothesis, on which the claim seems to fail.

        They are as simple as can be, or else `scattered` at random.
        """
        while True:
            for start, work, self._fuel in _ROUNDS:
                stop = max(self._work - work, 0)
                for candidate in self._climb(start, stop):
                    for attempt in (candidate,) if scattered else (self._simplified(candidate), candidate):
                        if self._confirm(attempt):
                            yield Instance(self._goal.setting, attempt.chosen)
                            break
                if self._work <= 0:
                    return

    def _climb(self, start: Chosen, stop: int) -> Iterator[Candidate]:
        current = self._candidate(start)
        while current.faults and self._work > stop:
            current = self._mended(current, tries=30, wander=0.1)
        if current.is_broken:
            yield current
        while self._work > stop:
            read = current.slack.read if current.slack.read and self._chance(0.9) else current.read
            if not read:
                self._work = stop
                return
            changes = dict(
                self._change(current, read) for _ in range(self._random.choice((1, 1, 1, 2, 2, 3)))
            )
            slack = self._measured(self._goal.slack, {**current.chosen, **changes})
            bar = max(current.slack.result, 0) + (2 if self._chance(0.03) else 1e-9)
            if slack.result is not None and slack.result <= bar:
                candidate = self._changed(current, changes, slack)
                candidate = self._mended(candidate, tries=20 if slack.result < 0 else 4, keep=changes)
                if candidate.is_broken:
                    yield candidate
                if not candidate.faults and candidate.slack.result <= bar:
                    current = candidate

    def _mended(
        self, candidate: Candidate, tries: int, keep: Chosen | None = None, wander: float = 0
    ) -> Candidate:
        for _ in range(tries):
            if not (faults := candidate.faults):
                break
            self._work -= _OVERHEAD
            fault = self._random.choice(faults)
            read = (candidate.slack if fault < 0 else candidate.checks[fault]).read
            free = {key: options for key, options in read.items() if key not in (keep or ())}
            if not free:
                break
            cures = [key for key in self._cures.get(fault, ()) if key in free]
            if cures and self._chance(0.6):
                free = {(key := self._random.choice(cures)): free[key]}
            key, value = self._change(candidate, free)
            wanders = self._chance(wander)
            if (
                wanders
                or fault < 0
                or self._check(self._conditions[fault], {**candidate.chosen, key: value}).result
            ):
                changed = self._changed(candidate, {key: value})
                if len(changed.faults) < len(faults):
                    self._cures.setdefault(fault, []).append(key)
                if len(changed.faults) <= len(faults) + wanders:
                    candidate = changed
        return candidate

    def _change(self, candidate: Candidate, read: Mapping[Hashable, Options]) -> tuple[Hashable, Any]:
        key, options = self._random.choice(list(read.items()))
        now = candidate.chosen.get(key, options[0])
        if type(options[-1]) is float:
            if now and self._chance(0.3) and 1e-4 < abs(now) < 1e5:
                return key, float(f"{now * self._random.choice(_FACTORS):.3g}")
            if self._landmarks and self._chance(0.15):
                return key, self._random.choice(self._landmarks) ** self._random.choice((1, -1))
        elif options is INTEGERS and self._landmarks and self._chance(0.2):
            return key, int(self._random.choice(self._landmarks)) + self._random.choice((0, 1, -1))
        others = [option for option in options if option != now] or [now]
        return key, others[int(len(others) * self._random.random() ** 1.7)]

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _simplified(self, candidate: Candidate) -> Candidate:
        """Put simpler options in place of those that the failure does not need."""
        stop = self._work - _SIMPLIFICATION
        for tried in (slice(1), slice(None), slice(1)):
            for key, options in candidate.read.items():
                now = candidate.chosen.get(key, options[0])
                simpler = options[: options.index(now)] if now in options else options
                for option in (tuple(range(1, now)) if options is INTEGERS else simpler)[tried]:
                    if self._work < stop:
                        return candidate
                    slack = self._measured(self._goal.slack, {**candidate.chosen, key: option})
                    if (slack.result or 0) < 0 and (
                        changed := self._changed(candidate, {key: option}, slack)
                    ).is_broken:
                        candidate = changed
                        break
        return candidate

    def _confirm(self, candidate: Candidate) -> bool:
        instance = Instance(self._goal.setting, candidate.chosen)
        self._work -= _CONFIRMATION
        for condition, check in zip(self._conditions, candidate.checks, strict=True):
            signature = _signature(condition, candidate.chosen, check)
            if signature in self._unconfirmed or not confirms(instance, condition):
                self._unconfirmed.add(signature)
                return False
        return True

    def _candidate(self, chosen: Chosen) -> Candidate:
        checks = tuple(self._check(condition, chosen) for condition in self._conditions)
        return Candidate(chosen, self._measured(self._goal.slack, chosen), checks)

    def _changed(self, old: Candidate, changes: Chosen, slack: Reading | None = None) -> Candidate:
        """Only what read a changed choice is evaluated again."""
        chosen = {**old.chosen, **changes}
        if slack is None:
            same = old.slack.read.keys().isdisjoint(changes)
            slack = old.slack if same else self._measured(self._goal.slack, chosen)
        checks = tuple(
            check if check.read.keys().isdisjoint(changes) else self._check(condition, chosen)
            for condition, check in zip(self._conditions, old.checks, strict=True)
        )
        return Candidate(chosen, slack, checks)

    def _check(self, condition: Clause, chosen: Chosen) -> Reading:
        check = self._measured(partial(_passes_probes, condition), chosen)
        if check.result and self._unconfirmed and _signature(condition, chosen, check) in self._unconfirmed:
            return Reading(False, check.read)
        return check

    def _measured(self, measure: Callable[[Evaluator], Any], chosen: Chosen) -> Reading:
        evaluator = Evaluator(Instance(self._goal.setting, chosen), _FLOATS, self._fuel)
        try:
            result = measure(evaluator)
        except (NoValue, OverflowError, RecursionError):
            result = None
        self._work -= self._fuel - evaluator.fuel + _OVERHEAD + len(evaluator.choose.read)
        return Reading(result, evaluator.choose.read)


def _passes_probes(condition: Clause, evaluator: Evaluator) -> bool:
    return all(evaluator.holds(condition, scope) for scope in probes(evaluator, condition))


def _signature(condition: Clause, chosen: Chosen, check: Reading) -> Hashable:
    return condition, *(chosen.get(key, options[0]) for key, options in check.read.items())
