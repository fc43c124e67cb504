"""Local search over choices: change a few, mend the hypotheses that broke, keep what tightens the claim."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, cycle

from .candidates import Candidate, Judge
from .choices import Chosen, Reading
from .evaluator import Instance
from .families import DIMENSION, SAMPLE_SPACE, boxed
from .floats import close
from .goal import Goal
from .mending import Mender
from .moves import Moves
from .rounds import WORK, Round, rounds
from .simplifying import simplest

_NEAR = 0.6  # the share of moves that are small steps, while any are left to try
_PROGRESS, _PATIENCE = 0.01, 12_000  # a climb starts again after this much work without this much gain
_COST_OF_A_CHOICE = 0.004  # in slack; without it the search drifts among choices that change nothing


class Search:
    def __init__(self, goal: Goal, effort: float) -> None:
        self._goal, self._effort = goal, effort
        self._judge, self._moves = Judge(goal), Moves(goal)
        self._mender = Mender(self._judge, self._moves)

    def instances(self) -> Iterator[Instance]:
        """Instances confirmed to meet every hypothesis, on which the claim seems to fail."""
        base: Chosen = {}
        boxes = boxed(self._goal.symbols)
        for each in cycle(rounds(self._goal, self._effort)):
            self._judge.deadline = min(self._judge.work + each.work, self._effort * WORK)
            if not self._judge.has_time:
                return
            first = self._start(each, base)
            if not first.faults and not base:
                base = first.chosen
            for candidate in chain(self._sweep(first), self._climb(first)):
                attempts = simplest(self._judge, candidate), candidate
                if instance := next(filter(None, map(self._judge.confirmed, attempts)), None):
                    yield instance
                elif not boxes.items() <= base.items():
                    # A hypothesis about every iterate is easier to confirm when they cannot leave a box.
                    base = {**base, **boxes}
                    break

    def _start(self, settings: Round, base: Chosen) -> Candidate:
        """The horizon gives way if the hypotheses ask for it. The sample space may change later."""
        start = settings.start(self._goal)
        self._judge.fuel, self._moves.held = settings.fuel, start.keys() & {DIMENSION, SAMPLE_SPACE}
        candidate = self._mender.feasible(self._judge.candidate({**base, **start}))
        self._moves.held = start.keys() & {DIMENSION, self._goal.horizon}
        return candidate

    def _sweep(self, start: Candidate) -> Iterator[Candidate]:
        """The start, or one small step from it, if that is all it takes."""
        if start.is_broken:
            yield start
        for changes in () if start.faults else reversed(self._moves.nearby(start.chosen, start.slack.read)):
            if not self._judge.has_time:
                return
            slack = self._judge.slack({**start.chosen, **changes})
            self._moves.learn(changes, mattered=_differ(slack, start.slack))
            if (slack.result or 0) < 0 and (moved := self._judge.changed(start, changes, slack)).is_broken:
                yield moved

    def _climb(self, current: Candidate) -> Iterator[Candidate]:
        first, record, improved = current, 2.0, self._judge.work
        nearby: list[Chosen] = []
        while not current.faults and current.read and self._judge.has_time:
            if _cost(current) < record - _PROGRESS:
                record, improved = _cost(current), self._judge.work
                nearby = self._moves.nearby(current.chosen, current.slack.read)
            elif self._judge.work > improved + _PATIENCE and not nearby:
                current, record = self._kicked(first), 2.0
                if current.is_broken:
                    yield current
                continue
            read = current.slack.read if current.slack.read and self._moves.chance(0.9) else current.read
            is_near = nearby and self._moves.chance(_NEAR)
            changes = nearby.pop() if is_near else self._moves.several(current.chosen, read)
            moved = self._moved(current, changes)
            if moved.is_broken and moved is not current:
                yield moved
            else:
                current = moved

    def _moved(self, current: Candidate, changes: Chosen) -> Candidate:
        """The changed candidate if it can be mended and is not much worse, and otherwise the present one."""
        tolerance = self._moves.tolerance()
        slack = self._judge.slack({**current.chosen, **changes})
        mattered = _differ(slack, current.slack)
        self._moves.learn(changes, mattered=mattered)
        # Checking the hypotheses costs most, so it is seldom spent on a move that gains nothing.
        if slack.result is None or slack.result > max(current.slack.result, 0) + tolerance:
            return current
        if not mattered and self._moves.chance(0.8):
            return current
        moved = self._judge.changed(current, changes, slack)
        moved = self._mender.mended(moved, tries=12 if slack.result < 0 else 3, keep=changes)
        is_kept = moved.is_broken or (not moved.faults and _cost(moved) <= _cost(current) + tolerance)
        return moved if is_kept else current

    def _kicked(self, start: Candidate) -> Candidate:
        """Another place to climb from."""
        first, second = (self._moves.several(start.chosen, start.read) for _ in range(2))
        kicked = self._mender.mended(self._judge.changed(start, {**first, **second}), tries=6)
        return start if kicked.faults else kicked


def _differ(new: Reading, old: Reading) -> bool:
    return new.result is None or not close(new.result, old.result)


def _cost(candidate: Candidate) -> float:
    chosen = candidate.chosen
    unusual = sum(chosen[key] != options[0] for key, options in candidate.read.items() if key in chosen)
    return float(max(candidate.slack.result, 0) + _COST_OF_A_CHOICE * unusual)
