"""Running a derivation with one thing wrong, and judging the verdict with the counterexample search."""

import random
import runpy
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

from mutants import mutants

from checker import Derivation, InputError
from checker.counterexamples import refute
from checker.derivation.ledger import Ledger, ignoring_rates, observe
from checker.entries import Hypothesis, Step
from checker.terms import Eq, Term

DERIVATIONS = Path(__file__).parents[2] / "derivations"
ORIGINAL, DROPPED = "original", "dropped"


@dataclass(frozen=True)
class Trial:
    file: str
    step: str
    kind: str
    claim: Term | str  # or the name of the dropped hypothesis
    verdict: str
    is_false: bool = False  # of what was proved: the search found a counterexample

    def __str__(self):
        return f"{self.file}, '{self.step}', {self.kind}: {self.claim} [{self.verdict}]"


def shipped():
    return sorted(path for path in DERIVATIONS.rglob("*.py") if not path.name.startswith("_"))


def _run(path, listener=lambda derivation, entry: None):
    with observe(listener), ignoring_rates():
        runpy.run_path(str(path))


def _is_false(derivation, step, effort):
    return step.verdict == "proved" and refute(step.claim, derivation._ledger.assumptions, effort=effort) is not None


def claim_trials(path, chosen, effort):
    """Each step and each link of a chain is tried again, in its own place, with the claims that `chosen` picks.

    `chosen(kind, chance)` says whether to try a mutant; `chance` is a seeded number between 0 and 1.
    """
    trials, names, attempt, claim_name = [], [], Derivation._attempt, Ledger.claim_name

    def named(ledger, name):
        names.append(name)
        claim_name(ledger, name)

    def attempt_and_mutate(derivation, claim, by, on):
        original, name = attempt(derivation, claim, by, on), names[-1]
        chance = random.Random(f"{path.name} {name} {len(names)}")
        for kind, mutant in [(ORIGINAL, original.claim), *mutants(original.claim)]:
            if chosen(kind, chance.random()):
                with patch.multiple(Derivation, _attempt=attempt), patch.multiple(Ledger, claim_name=claim_name):
                    trials.append(Trial(path.name, name, kind, mutant, *judged(derivation, mutant, by, on)))
        return original

    def judged(derivation, claim, by, on):
        with derivation._ledger.scope():
            try:
                step = derivation.step(f"mutant {len(trials)}", claim, by, on=on).entry
            except InputError:
                return "invalid", False
            return step.verdict, _is_false(derivation, step, effort)

    with patch.multiple(Derivation, _attempt=attempt_and_mutate), patch.multiple(Ledger, claim_name=named):
        _run(path)
    return trials


def listed_hypotheses(path):
    """The name of each hypothesis that a step lists, with the names of the steps that list it."""
    users = {}

    def listener(derivation, entry):
        for hypothesis in entry.uses if isinstance(entry, Step) else ():
            if hypothesis.place.path == str(path):
                users.setdefault(hypothesis.name, []).append(entry.name)

    _run(path, listener)
    return users


class _Failed(BaseException):
    """Ends a run at its first failure."""


def dropped_trial(path, name, users, effort):
    """The run with one hypothesis made trivial. Its verdict is that of the first step to fail."""
    assume, proved_falsely = Ledger.assume, []

    def without(ledger, hypothesis: Hypothesis):
        if hypothesis.name == name and hypothesis.place.path == str(path):
            hypothesis = replace(hypothesis, claim=Eq(0, 0), kind="assumption")
        return assume(ledger, hypothesis)

    def listener(derivation, entry):
        if isinstance(entry, Step) and entry.verdict != "proved":
            raise _Failed(entry.name, entry.verdict)
        if isinstance(entry, Step) and entry.name in users and _is_false(derivation, entry, effort):
            proved_falsely.append(entry.name)

    step, verdict = "every step", "proved"
    try:
        with patch.multiple(Ledger, assume=without):
            _run(path, listener)
    except _Failed as failure:
        step, verdict = failure.args
    except InputError:  # a transformation was handed the trivial hypothesis
        step, verdict = "a transformation", "invalid"
    return Trial(path.name, step, DROPPED, name, verdict, bool(proved_falsely))


def trials(path, chosen, effort):
    chance = random.Random(path.name)
    dropped = [pair for pair in listed_hypotheses(path).items() if chosen(DROPPED, chance.random())]
    return [*claim_trials(path, chosen, effort), *(dropped_trial(path, *pair, effort) for pair in dropped)]
