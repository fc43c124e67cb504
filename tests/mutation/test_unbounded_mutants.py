"""The post's proof fails for every slip that makes it false, and for no change that leaves it as it is."""

import re

import pytest
import sympy
from mutants import HALVED, REVERSED
from sites import DERIVATIONS, at_each_site, quickly, run
from trials import Plan, claim_trials, dropped_trials

from checker import Derivation
from checker.cli import main
from checker.entries import Declaration, Step
from checker.terms import RELATIONS, Bridge, make

UNBOUNDED = DERIVATIONS / "unbounded.py"


def test_every_reversed_or_halved_claim_is_refuted():
    trials = claim_trials(UNBOUNDED, Plan(kinds=(REVERSED, HALVED)))
    tried = {(trial.step, trial.kind) for trial in trials}
    assert tried >= {(name, kind) for name in ("uniform", "weighted") for kind in (REVERSED, HALVED)}
    # None of them is still true. A failure names any that is.
    assert [str(trial) for trial in trials if trial.verdict != "refuted"] == []


def test_every_listed_hypothesis_is_needed():
    with quickly():
        trials = dropped_trials(UNBOUNDED, Plan())
    assert {"update", "minimiser", "bounded gradients", "monotone steps"} <= {trial.claim for trial in trials}
    assert [str(trial) for trial in trials if trial.verdict == "proved"] == []


def entries(path, kind):
    found = []
    run(path, lambda derivation, entry: found.append(entry))
    return [entry for entry in found if isinstance(entry, kind)]


RENAMINGS = {
    "the other way through the alphabet": lambda names: [f"name{99 - i}" for i in range(len(names))],
    "each for the next": lambda names: [*names[1:], names[0]],
}


@pytest.mark.parametrize("renaming", RENAMINGS)
def test_every_symbol_can_be_renamed(renaming, tmp_path):
    names = sorted({symbol.name for entry in entries(UNBOUNDED, Declaration) for symbol in entry.symbols})
    new, copy = dict(zip(names, RENAMINGS[renaming](names), strict=True)), tmp_path / "renamed.py"
    source = re.sub(r"\w+", lambda word: new.get(word[0], word[0]), UNBOUNDED.read_text("utf-8"))
    copy.write_text(source, "utf-8")
    assert {s.name for entry in entries(copy, Declaration) for s in entry.symbols} == set(new.values())
    assert main([str(copy), "--format", "json"]) == 0


def commuted(term):
    parts = [commuted(part) for part in term.parts]
    return term.with_parts(*(reversed(parts) if term.op in ("add", "mul", "dot") else parts))


def expanded(relation):
    bridge = Bridge()
    return relation.with_parts(*(bridge.back(sympy.expand(bridge.out(side))) for side in relation.parts))


REARRANGEMENTS = {
    "commuted": commuted,
    "expanded": expanded,
    "mirrored": lambda r: make(r.op.translate(str.maketrans("<>", "><")), *reversed(r.parts)),
    "on one side": lambda r: r.with_parts(r.parts[0] - r.parts[1], 0),
    "scaled and shifted": lambda r: r.with_parts(*(3 * side + 1 for side in r.parts)),
    "negated": lambda r: r.with_parts(-r.parts[1], -r.parts[0]),
}


def rearranged(claim, how):
    if claim.op in ("forall", "implies"):
        return claim.with_parts(claim.parts[0], rearranged(claim.parts[1], how))
    return REARRANGEMENTS[how](claim) if claim.op in RELATIONS else claim


@pytest.mark.parametrize("how", REARRANGEMENTS)
def test_each_claim_can_be_rearranged(how):
    steps = at_each_site(UNBOUNDED, lambda site: [(site.name, site.check(rearranged(site.claim, how)))])
    assert {name for name, _ in steps} >= {"uniform", "weighted"}
    assert [(name, step.claim) for name, step in steps if step.verdict != "proved"] == []


@pytest.mark.parametrize("how", REARRANGEMENTS)
def test_later_steps_follow_from_rearranged_ones(how, monkeypatch):
    step = Derivation.step

    def restated(derivation, name, claim=None, *arguments, **keywords):
        # The file reads the sides of its two bounds, so those keep their places.
        if claim is not None and name not in ("uniform", "weighted"):
            claim = rearranged(claim, how)
        return step(derivation, name, claim, *arguments, **keywords)

    monkeypatch.setattr(Derivation, "step", restated)
    assert {entry.verdict for entry in entries(UNBOUNDED, Step)} == {"proved"}
