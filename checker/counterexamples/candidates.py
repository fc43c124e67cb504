"""Scoring a set of choices: which hypotheses it fails, and how near it comes to breaking the claim."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from .arithmetic import NoValue
from .choices import Chosen, Memory, Options, Reading
from .clauses import Clause
from .confirming import confirms
from .evaluator import Evaluator, Instance
from .floats import Floats
from .goal import Goal
from .probing import passes_probes

# What these cost, in terms evaluated.
_RECALL, _SETTING_UP, _CONFIRMATION = 5, 25, 5_000
_NO_VALUE = -1  # the fault of a candidate on which the claim itself has no value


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
        self._memories: defaultdict[tuple[Clause | None, int], Memory] = defaultdict(Memory)  # by fuel
        self.work = 0
        self.deadline = 0.0  # the work at which the present round ends
        self.fuel = 0  # for one evaluation

    @property
    def has_time(self) -> bool:
        return self.work < self.deadline

    def slack(self, chosen: Chosen) -> Reading:
        return self._check(None, chosen)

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

    def confirmed(self, candidate: Candidate) -> Instance | None:
        """The instance, if it meets every hypothesis. Choices that nothing read go back to the simplest."""
        chosen = {key: candidate.chosen.get(key, options[0]) for key, options in candidate.read.items()}
        instance = Instance(self._goal.setting, chosen)
        self.work += _CONFIRMATION
        for condition in self._conditions:
            check = self._check(condition, candidate.chosen)
            if not check.result or not confirms(instance, condition):
                # It may have passed the probes. From now on it counts as a fault to mend.
                self._memories[condition, self.fuel].keep(candidate.chosen, Reading(False, check.read))
                return None
        return instance

    def _check(self, condition: Clause | None, chosen: Chosen) -> Reading:
        """Whether the condition passes its probes or, for None, the claim's slack."""
        memory = self._memories[condition, self.fuel]
        if (reading := memory.recall(chosen)) is None:
            reading = self._evaluated(condition, chosen)
            memory.keep(chosen, reading)
        self.work += _RECALL + len(reading.read)
        return reading

    def _evaluated(self, condition: Clause | None, chosen: Chosen) -> Reading:
        evaluator, result = Evaluator(Instance(self._goal.setting, chosen), Floats(), self.fuel), None
        with suppress(NoValue, OverflowError, RecursionError):
            result = self._goal.slack(evaluator) if condition is None else passes_probes(evaluator, condition)
        self.work += self.fuel - evaluator.fuel + _SETTING_UP
        return Reading(result, evaluator.choose.read)
