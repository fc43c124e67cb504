"""A seeded sample of what long_run.py tries."""

from collections import Counter

import pytest
from mutants import HALVED, REVERSED, mutants
from sites import DERIVATIONS, at_each_site, shipped
from trials import LEAST_REFUTED, ORIGINAL, Plan, claim_trials, disputes, dropped_trials

from checker import Derivation, Sum
from checker.counterexamples import refute

CLAIMS = Plan(share=0.32, effort=0.04, quick=True)
HYPOTHESES = Plan(share=0.1, effort=0.04, quick=True)


@pytest.mark.parametrize("path", shipped(), ids=lambda path: path.stem)
def test_nothing_proved_has_a_counterexample(path):
    trials = [*claim_trials(path, CLAIMS), *dropped_trials(path, HYPOTHESES)]
    assert {trial.verdict for trial in trials if trial.kind == ORIGINAL} == {"proved"}
    assert disputes(trials) == []


def test_the_sample_has_a_thousand_mutants_and_every_kind():
    kinds = [kind for path in shipped() for kind, _ in at_each_site(path, CLAIMS.claims) if kind != ORIGINAL]
    assert len(kinds) >= 1000
    assert set(kinds) == {REVERSED, HALVED, "strict", "sign", "constant", "index", "limit"}


def test_reversed_and_halved_claims_get_counterexamples():
    """All of them, since a sample is too small for a share. This is the call that a step makes."""

    def visit(site):
        for kind, claim in Plan(kinds=(REVERSED, HALVED)).claims(site):
            yield kind, refute(claim, site.hypotheses) is not None

    counts = Counter(outcome for path in shipped() for outcome in at_each_site(path, visit))
    for kind in (REVERSED, HALVED):
        assert counts[kind, True] / (counts[kind, True] + counts[kind, False]) >= LEAST_REFUTED


def test_a_kernel_that_trusts_its_arithmetic_is_caught(monkeypatch):
    plan = Plan(kinds=(REVERSED,), effort=CLAIMS.effort, quick=True)
    monkeypatch.setattr("checker.kernel.solver.Problem.answer", lambda problem: "unsat")
    assert disputes(claim_trials(DERIVATIONS / "sums.py", plan))


def test_a_claim_gets_each_slip():
    d = Derivation("slips")
    T, t, a, p = d.horizon("T"), d.indices("t"), d.scalars("a"), d.sequences("p")
    total = Sum(p[t], (t, 1, T))
    assert {
        (REVERSED, total >= a + 3),
        (HALVED, total <= (a + 3) / 2),
        ("strict", total < a + 3),
        ("sign", total <= a - 3),
        ("constant", total <= a + 2),
        ("index", Sum(p[t + 1], (t, 1, T)) <= a + 3),
        ("limit", Sum(p[t], (t, 1, T - 1)) <= a + 3),
    } <= set(mutants(total <= a + 3))
