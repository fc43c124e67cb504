"""Scoring a set of choices: which hypotheses it fails, and how near it comes to breaking the claim."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from .arithmetic import NoValue
from .choices import Chosen, Options
from .clauses import Clause
from .confirming import confirms
from .evaluator import Evaluator, Instance
from .floats import Floats
from .goal import Goal
from .probing import passes_probes

# What these cost, in terms evaluated.
_SETTING_UP, _CONFIRMATION = 25, 5_000
_NO_VALUE = -1  # the fault of a candidate on which the claim itself has no value


class Reading(NamedTuple):
    """The result of one evaluation (None if there was no value), and the choices on which it depends."""

    result: Any
    read: Mapping[Hashable, Options]


@dataclass(frozen=True)
class Candidate:
    chosen: Chosen
    slack: Reading
    checks: tuple[Reading, ...]  # one for each condition

    @cached_property
    def faults(self) -> list[int]:
        failing = [index for index, check in enumerate(self.checks) if not check.result]
        return failing if self.slack.result is not None else [*failing, _NO_VALUE]

    @cached_property
    def read(self) -> dict[Hashable, Options]:
        return {key: options for each in (self.slack, *self.checks) for key, options in each.read.items()}

    @property
    def is_broken(self) -> bool:
        return not self.faults and self.slack.result < 0

    def reading(self, fault: int) -> Reading:
        return self.slack if fault == _NO_VALUE else self.checks[fault]


class Judge:
    def __init__(self, goal: Goal) -> None:
        self._goal, self._conditions = goal, goal.setting.conditions
        self._unconfirmed: set[Hashable] = set()  # what passed the probes, but not the confirmation
        self.work = 0
        self.fuel = 0  # for one evaluation

    def slack(self, chosen: Chosen) -> Reading:
        return self._measured(self._goal.slack, chosen)

    def candidate(self, chosen: Chosen) -> Candidate:
        return Candidate(chosen, self.slack(chosen), tuple(self._check(c, chosen) for c in self._conditions))

    def changed(self, old: Candidate, changes: Chosen, slack: Reading | None = None) -> Candidate:
        """Only what read a changed choice is evaluated again."""
        self.work += _SETTING_UP
        chosen = {**old.chosen, **changes}
        if slack is None:
            slack = old.slack if old.slack.read.keys().isdisjoint(changes) else self.slack(chosen)
        checks = tuple(
            check if check.read.keys().isdisjoint(changes) else self._check(condition, chosen)
            for condition, check in zip(self._conditions, old.checks, strict=True)
        )
        return Candidate(chosen, slack, checks)

    def cured(self, old: Candidate, fault: int, changes: Chosen) -> Candidate | None:
        """The changed candidate, if the changes mend this fault."""
        chosen = {**old.chosen, **changes}
        if fault == _NO_VALUE:
            slack = self.slack(chosen)
            return None if slack.result is None else self.changed(old, changes, slack)
        return self.changed(old, changes) if self._check(self._conditions[fault], chosen).result else None

    def confirms(self, candidate: Candidate) -> bool:
        instance = Instance(self._goal.setting, candidate.chosen)
        self.work += _CONFIRMATION
        for condition, check in zip(self._conditions, candidate.checks, strict=True):
            signature = _signature(condition, candidate.chosen, check)
            if signature in self._unconfirmed or not confirms(instance, condition):
                self._unconfirmed.add(signature)
                return False
        return True

    def _check(self, condition: Clause, chosen: Chosen) -> Reading:
        check = self._measured(partial(passes_probes, clause=condition), chosen)
        if check.result and self._unconfirmed and _signature(condition, chosen, check) in self._unconfirmed:
            return Reading(False, check.read)
        return check

    def _measured(self, measure: Callable[[Evaluator], Any], chosen: Chosen) -> Reading:
        evaluator = Evaluator(Instance(self._goal.setting, chosen), Floats(), self.fuel)
        try:
            result = measure(evaluator)
        except (NoValue, OverflowError, RecursionError):
            result = None
        self.work += self.fuel - evaluator.fuel + _SETTING_UP + len(evaluator.choose.read)
        return Reading(result, evaluator.choose.read)


def _signature(condition: Clause, chosen: Chosen, check: Reading) -> Hashable:
    return condition, *(chosen.get(key, options[0]) for key, options in check.read.items())
