"""From the attempts on a step's claims to its entry and its line."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Sequence

from checker import kernel
from checker.entries import Hypothesis, Message, Step, Verdict
from checker.kernel import Fact
from checker.steps.hints import Hint, Instance, Move
from checker.terms import TRUE

from .certificates import certificate
from .checking import Attempt
from .ledger import Ledger
from .lines import Line


def verdict(ledger: Ledger, fact: Fact) -> Verdict:
    """A fact is proved if every hypothesis that the kernel lists for it is one that the author stated."""
    stated = (
        {
            claim
            for line in ledger.in_force
            if isinstance(line.entry, Hypothesis)
            for claim in line.fact.hypotheses
        }
        if ledger.failed
        else ledger.context.hypotheses
    )
    return "proved" if fact.hypotheses <= stated else "conditional"


def accept(ledger: Ledger, step: Step, fact: Fact, attempts: Sequence[Attempt]) -> Line:
    if fact.claim is not step.claim:
        raise RuntimeError("the search proved something other than the claim")
    lines = ChainMap(*(attempt.scene.sources for attempt in attempts), ledger.by_fact)
    used = set(fact.ancestry(stop=lines.__contains__))
    cited = (lines[source].entry for source in used if source in lines)
    step.verdict = verdict(ledger, fact)
    step.cites = ledger.sorted(
        entry for entry in cited if not (isinstance(entry, Hypothesis) and entry.kind == "sign")
    )
    step.uses = ledger.sorted(ledger.hypotheses[h].entry for h in fact.hypotheses if h in ledger.hypotheses)
    if step.verdict == "conditional":
        step.rests_on = ledger.sorted(ledger.failed[h] for h in fact.hypotheses if h in ledger.failed)
    step.certificate = certificate([fact], lines)
    step.notes += [
        note for attempt in attempts for hint in attempt.hints if (note := _needless(attempt, hint, used))
    ]
    # A fact of its own, so that a later proof can tell this line from the one it restates.
    return ledger.enter(Line(ledger, step, kernel.conjuncts(kernel.conjoin(fact))[0]))


def _needless(attempt: Attempt, hint: Hint, used: set[Fact]) -> Message:
    facts = attempt.scene.facts(hint)
    while isinstance(hint, Instance):
        hint = hint.hint
    if not facts or not used.isdisjoint(facts):
        return ()
    if isinstance(hint, Line):
        return (f"This step does not need '{hint.entry.name}'.",)
    return (
        (f"This step does not need {hint.reason or 'one of its hints'}.",) if isinstance(hint, Move) else ()
    )


def reject(ledger: Ledger, step: Step, attempt: Attempt) -> Line:
    from .explanations import explain  # a run that passes never loads this

    explain(ledger, step, attempt)
    if step.claim is None:
        return ledger.admit(step, TRUE)
    return ledger.admit(step, step.claim, kernel.conditions(step.claim) if step.verdict == "invalid" else ())
