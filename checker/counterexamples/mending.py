"""Changing a candidate until it meets the hypotheses."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import islice

from .candidates import Candidate, Judge
from .choices import Chosen
from .moves import Moves

_OPTIONS_TRIED = 40


class Mender:
    def __init__(self, judge: Judge, moves: Moves) -> None:
        self._judge, self._moves = judge, moves
        self._cures: dict[int, list[Hashable]] = {}  # the choices that have mended each condition

    def feasible(self, candidate: Candidate) -> Candidate:
        """Meet the hypotheses with simple changes, or failing that at random.

        A cure may break another hypothesis, as when a set is made bounded and loses the first iterate.
        """
        best, frontier = candidate, [(candidate, frozenset[Hashable]())]
        patience = (self._judge.work + 3 * self._judge.deadline) / 4
        while frontier and best.faults and self._judge.work < patience:
            frontier.sort(key=lambda pair: 2 * len(pair[0].faults) + len(pair[1]))
            parent, used = frontier.pop(0)
            cures = self._simple_cures(parent, used)
            frontier += [(changed, used | {key}) for key, changed in cures.items()]
            best = min([best, *cures.values()], key=lambda each: len(each.faults))
        while best.faults and self._judge.has_time:
            best = self.mended(best, tries=30, wander=0.1)
        return best

    def _simple_cures(self, candidate: Candidate, used: frozenset[Hashable]) -> dict[Hashable, Candidate]:
        """The simplest change that mends the first fault and breaks nothing; or else some that do break."""
        fault, cures = candidate.faults[0], dict[Hashable, Candidate]()
        for key, option in islice(self._moves.simplest_first(candidate.reading(fault).read), _OPTIONS_TRIED):
            if key in used or not self._judge.has_time:
                continue
            if changed := self._judge.cured(candidate, fault, {key: option}):
                if len(changed.faults) < len(candidate.faults):
                    return {key: changed}
                cures.setdefault(key, changed)
        return cures

    def mended(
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
