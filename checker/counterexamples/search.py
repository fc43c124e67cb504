"""Local search over choices: change a few, mend the hypotheses that broke, keep what tightens the claim."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from .candidates import Candidate, Judge
from .choices import INTEGERS, Chosen
from .evaluator import Instance
from .families import DIMENSION, SAMPLE_SPACE, flat
from .floats import close
from .goal import Goal
from .moves import Moves

_SIMPLIFICATION = 80_000
_OPTIONS_TRIED = 40
_PROGRESS, _PATIENCE = 0.01, 12_000  # a climb starts again after this much work without this much gain
_COST_OF_A_CHOICE = 0.004  # in slack; without it the search drifts among choices that change nothing


class Round(NamedTuple):
    """One climb from a simple instance. Work is counted in terms evaluated, so it is the same everywhere."""

    work: int
    fuel: int  # for one evaluation, which limits the horizon
    noisy: bool = False
    flat: bool = False
    dimension: int = 1
    # Held, because many bounds are attained at a horizon of 1, where a climb would settle.
    horizon: int | None = None


_ROUNDS = (
    Round(40_000, 2_000),
    Round(50_000, 3_000, noisy=True),
    Round(25_000, 2_000, dimension=2),
    Round(70_000, 4_000, horizon=3),
    Round(70_000, 6_000, noisy=True, horizon=3),
    Round(80_000, 6_000, noisy=True, flat=True, horizon=4),
    Round(80_000, 10_000),
    Round(10_000, 2_000, dimension=3),
    Round(90_000, 20_000, horizon=8),
    Round(100_000, 40_000, horizon=32),
)
WORK = sum(each.work for each in _ROUNDS)


class Search:
    def __init__(self, goal: Goal, effort: float, seed: int) -> None:
        self._goal, self._effort = goal, effort
        self._judge, self._moves = Judge(goal), Moves(goal, seed)
        self._cures: dict[int, list[Hashable]] = {}  # the choices that have mended each condition
        self._deadline = 0.0

    def instances(self, *, simplified: bool = True) -> Iterator[Instance]:
        """Instances confirmed to meet every hypothesis, on which the claim seems to fail."""
        base: Chosen = {}
        while self._judge.work < self._effort * WORK:
            for each in _ROUNDS:
                self._deadline = min(
                    self._judge.work + each.work * min(1, 2 * self._effort), self._effort * WORK
                )
                if not self._has_time:
                    return
                first = self._start(each, base)
                if not first.faults and not base:
                    base = first.chosen
                for candidate in self._climb(first):
                    attempts = [self._simplified(candidate), candidate] if simplified else [candidate]
                    if confirmed := next(filter(self._judge.confirms, attempts), None):
                        yield Instance(self._goal.setting, confirmed.chosen)

    def _start(self, settings: Round, base: Chosen) -> Candidate:
        held: dict[Hashable, object] = {DIMENSION: settings.dimension}
        if settings.horizon is not None and self._goal.horizon is not None:
            held[self._goal.horizon] = settings.horizon
        if settings.noisy:
            held[SAMPLE_SPACE] = "fair"
        self._judge.fuel, self._moves.held = settings.fuel, tuple(held)
        start = {**base, **held, **(flat(self._goal.setting.symbols) if settings.flat else {})}
        candidate = self._feasible(self._judge.candidate(start))
        self._moves.held = tuple(key for key in held if key != SAMPLE_SPACE)
        return candidate

    @property
    def _has_time(self) -> bool:
        return self._judge.work < self._deadline

    def _feasible(self, candidate: Candidate) -> Candidate:
        """Meet the hypotheses with simple changes, or failing that at random.

        A cure may break another hypothesis, as when a set is made bounded and loses the first iterate.
        """
        best, frontier = candidate, [(candidate, frozenset[Hashable]())]
        patience = (self._judge.work + 3 * self._deadline) / 4
        while frontier and best.faults and self._judge.work < patience:
            frontier.sort(key=lambda pair: 2 * len(pair[0].faults) + len(pair[1]))
            parent, used = frontier.pop(0)
            cures = self._simple_cures(parent, used)
            frontier += [(changed, used | {key}) for key, changed in cures.items()]
            best = min([best, *cures.values()], key=lambda each: len(each.faults))
        while best.faults and self._has_time:
            best = self._mended(best, tries=30, wander=0.1)
        return best

    def _simple_cures(self, candidate: Candidate, used: frozenset[Hashable]) -> dict[Hashable, Candidate]:
        """The simplest change that mends the first fault and breaks nothing; or else some that do break."""
        fault, cures = candidate.faults[0], dict[Hashable, Candidate]()
        for key, option in islice(self._moves.simplest_first(candidate.reading(fault).read), _OPTIONS_TRIED):
            if key in used or not self._has_time:
                continue
            if changed := self._judge.cured(candidate, fault, {key: option}):
                if len(changed.faults) < len(candidate.faults):
                    return {key: changed}
                cures.setdefault(key, changed)
        return cures

    def _climb(self, current: Candidate) -> Iterator[Candidate]:
        if current.is_broken:
            yield current
        first, record, improved = current, 2.0, self._judge.work
        while not current.faults and current.read and self._has_time:
            if _cost(current) < record - _PROGRESS:
                record, improved = _cost(current), self._judge.work
            elif self._judge.work > improved + _PATIENCE:
                current, record = self._kicked(first), 2.0
            read = current.slack.read if current.slack.read and self._moves.chance(0.9) else current.read
            changes = self._moves.several(current.chosen, read)
            tolerance = self._moves.tolerance()
            slack = self._judge.slack({**current.chosen, **changes})
            mattered = slack.result is None or not close(slack.result, current.slack.result)
            self._moves.learn(changes, mattered=mattered)
            # Checking the hypotheses costs most, so it is seldom spent on a move that gains nothing.
            if slack.result is None or slack.result > max(current.slack.result, 0) + tolerance or (not mattered and self._moves.chance(0.8)):
                continue
            candidate = self._judge.changed(current, changes, slack)
            candidate = self._mended(candidate, tries=12 if slack.result < 0 else 3, keep=changes)
            if candidate.is_broken:
                yield candidate
            elif not candidate.faults and _cost(candidate) <= _cost(current) + tolerance:
                current = candidate

    def _kicked(self, start: Candidate) -> Candidate:
        """Another place to climb from."""
        changes = {**self._moves.several(start.chosen, start.read), **self._moves.several(start.chosen, start.read)}
        kicked = self._mended(self._judge.changed(start, changes), tries=6)
        return start if kicked.faults else kicked

    def _mended(
        self, candidate: Candidate, tries: int, keep: Chosen | None = None, wander: float = 0
    ) -> Candidate:
        moves = self._moves
        for _ in range(tries):
            if not (faults := candidate.faults):
                break
            fault = moves.any_of(faults)
            free = {
                k: options for k, options in candidate.reading(fault).read.items() if k not in (keep or ())
            }
            cures = [key for key in self._cures.get(fault, ()) if key in free]
            if cures and moves.chance(0.6):
                free = {(key := moves.any_of(cures)): free[key]}
            changes = moves.one(candidate.chosen, free)
            if moves.chance(wander):
                changed = self._judge.changed(candidate, changes)
                candidate = changed if len(changed.faults) <= len(faults) + 1 else candidate
            elif (cured := self._judge.cured(candidate, fault, changes)) and len(cured.faults) <= len(faults):
                candidate = cured
                self._cures.setdefault(fault, []).extend(changes)
        return candidate

    def _simplified(self, candidate: Candidate) -> Candidate:
        """Put simpler options in place of those that the failure does not need."""
        deadline = self._judge.work + _SIMPLIFICATION
        for tried in (slice(1), slice(None), slice(1)):
            for key, options in candidate.read.items():
                now = candidate.chosen.get(key, options[0])
                simpler = options[: options.index(now)] if now in options else options
                for option in (tuple(range(1, now)) if options is INTEGERS else simpler)[tried]:
                    if self._judge.work > deadline:
                        return candidate
                    slack = self._judge.slack({**candidate.chosen, key: option})
                    if (slack.result or 0) < 0:
                        changed = self._judge.changed(candidate, {key: option}, slack)
                        if changed.is_broken:
                            candidate = changed
                            break
        return candidate


def _cost(candidate: Candidate) -> float:
    chosen = candidate.chosen
    unusual = sum(chosen[key] != options[0] for key, options in candidate.read.items() if key in chosen)
    return float(max(candidate.slack.result, 0) + _COST_OF_A_CHOICE * unusual)
