"""A derivation with one thing wrong: its verdict, and what the counterexample search makes of that."""

import random
import sys
from collections import defaultdict
from contextlib import nullcontext
from dataclasses import dataclass, replace
from unittest.mock import patch

from mutants import mutants
from sites import at_each_site, quickly, run

from checker import InputError
from checker.counterexamples import refute
from checker.derivation.ledger import Ledger
from checker.entries import Step
from checker.terms import Eq, Term

ORIGINAL, DROPPED = "original", "dropped"
LEAST_REFUTED = 0.8


@dataclass(frozen=True)
class Plan:
    share: float = 1  # of the mutants, drawn with a fixed seed
    kinds: tuple[str, ...] | None = None  # all, if None
    in_full: tuple[str, ...] = (ORIGINAL,)  # the kinds that are tried whatever the share
    effort: float = 0  # of the search for a counterexample to each claim that is proved
    quick: bool = False  # no explanations, and little more work than the original step took

    def picks(self, kind, chance):
        drawn = chance.random()
        return (self.kinds is None or kind in self.kinds) and (drawn < self.share or kind in self.in_full)

    def claims(self, site):
        chance = random.Random(site.claim.rank)
        candidates = [(ORIGINAL, site.claim), *mutants(site.claim)]
        return [(kind, claim) for kind, claim in candidates if self.picks(kind, chance)]

    def breaks(self, step, hypotheses):
        proved = step.verdict == "proved"
        return proved and self.effort > 0 and refute(step.claim, hypotheses, effort=self.effort) is not None


@dataclass(frozen=True)
class Trial:
    file: str
    step: str
    kind: str
    claim: Term | str  # or the name of the dropped hypothesis
    verdict: str
    # Proved, yet with a counterexample: either the kernel or the evaluator is wrong.
    is_disputed: bool

    def __str__(self):
        return f"{self.file}, '{self.step}', {self.kind}: {self.claim} [{self.verdict}]"


def claim_trials(path, plan):
    def visit(site):
        for kind, claim in plan.claims(site):
            with quickly(site.work + 30) if plan.quick else nullcontext():
                step = site.check(claim)
            yield Trial(path.name, site.name, kind, claim, step.verdict, plan.breaks(step, site.hypotheses))

    return at_each_site(path, visit)


def listed_hypotheses(path):
    """Each hypothesis that a step lists, by its derivation and name, with the steps that list it."""
    users = defaultdict(list)

    def listener(derivation, entry):
        for hypothesis in entry.uses if isinstance(entry, Step) else ():
            if hypothesis.place.path == str(path):
                users[derivation.title, hypothesis.name].append(entry.name)

    run(path, listener)
    return users


class _Failed(BaseException):
    """Ends a run at its first failure."""


def _dropped_trial(path, plan, dropped, users):
    """The run with one hypothesis made trivial. Its verdict is that of the first step to fail."""
    assume, disputed = Ledger.assume, []

    def without(ledger, hypothesis):
        if (ledger.owner.title, hypothesis.name) == dropped:
            hypothesis = replace(hypothesis, claim=Eq(0, 0), kind="assumption")
        return assume(ledger, hypothesis)

    def listener(derivation, entry):
        crashed = not isinstance(sys.exception(), InputError | None)  # which must not pass for a refusal
        if isinstance(entry, Step) and derivation.title == dropped[0] and not crashed:
            if entry.verdict != "proved":
                raise _Failed(entry.name, entry.verdict)
            disputed.append(entry.name in users and plan.breaks(entry, derivation._ledger.assumptions))

    step, verdict = "every step", "proved"
    try:
        with patch.object(Ledger, "assume", without), quickly(2_000) if plan.quick else nullcontext():
            run(path, listener)
    except _Failed as failure:
        step, verdict = failure.args
    except InputError:
        step, verdict = "a transformation", "invalid"
    return Trial(path.name, step, DROPPED, dropped[1], verdict, any(disputed))


def dropped_trials(path, plan):
    chance = random.Random(path.name)
    listed = listed_hypotheses(path).items()
    return [_dropped_trial(path, plan, *each) for each in listed if plan.picks(DROPPED, chance)]


def disputes(trials):
    return [f"proved, yet it has a counterexample: {trial}" for trial in trials if trial.is_disputed]
