"""Making a counterexample easy to read, by undoing the choices that its failure does not need."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from .candidates import Candidate, Judge
from .choices import INTEGERS, Options

_WORK = 60_000


def simplest(judge: Judge, candidate: Candidate) -> Candidate:
    deadline = judge.work + _WORK

    def accepts(key: Hashable, option: Any) -> bool:
        nonlocal candidate
        if judge.work > deadline:
            return False
        slack = judge.slack({**candidate.chosen, key: option})
        if (slack.result or 0) >= 0 or not (new := judge.changed(candidate, {key: option}, slack)).is_broken:
            return False
        candidate = new
        return True

    def simplify(key: Hashable, options: Options) -> None:
        now = candidate.chosen.get(key, options[0])
        if options is not INTEGERS:
            for option in options[: options.index(now)] if now in options else options:
                if accepts(key, option):
                    return
        elif not any(accepts(key, small) for small in range(1, min(now, 4))):
            holding = 3  # the first failing value lies above this, and is found by bisection
            while now - holding > 1:
                middle = (holding + now) // 2
                holding, now = (holding, middle) if accepts(key, middle) else (middle, now)

    for _ in range(2):  # one simpler choice may allow another
        for key, options in candidate.read.items():
            if candidate.chosen.get(key, options[0]) != options[0]:
                accepts(key, options[0])
        for key, options in candidate.read.items():
            simplify(key, options)
    return candidate
