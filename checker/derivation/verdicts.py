"""From the attempts on a step's claims to its entry and its line."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping, Sequence

from checker import kernel
from checker.entries import Hypothesis, Message, Step, Verdict
from checker.kernel import Fact
from checker.steps.hints import Hint, Instance, Move
from checker.terms import TRUE

from . import review
from .certificates import certificate
from .checking import Attempt
from .ledger import Ledger
from .lines import Line


def verdict(ledger: Ledger, fact: Fact) -> Verdict:
    """A fact is proved if every hypothesis that the kernel lists for it is one that the author stated."""
    stated = {claim for line in ledger.stated for claim in line.fact.hypotheses}
    return "proved" if fact.hypotheses <= stated else "conditional"


def accept(ledger: Ledger, step: Step, proof: Fact, attempts: Sequence[Attempt]) -> Line:
    if proof.claim is not step.claim:
        raise RuntimeError("the search proved something other than the claim")
    for attempt in attempts:
        if attempt.claim is None or tuple(f.claim for f in attempt.definedness) != kernel.conditions(
            attempt.claim
        ):
            raise RuntimeError("the search did not show that the claim is defined")
    # A fact of its own, which also rests on whatever makes its claim defined.
    fact = kernel.conjuncts(kernel.conjoin(proof, *(f for attempt in attempts for f in attempt.definedness)))[
        0
    ]
    if (tie := review.tied_horizon(ledger, fact)) is not None:
        step.verdict, step.message = "invalid", tie
        return ledger.admit(step, fact.claim)
    lines = ChainMap(*(attempt.scene.sources for attempt in attempts), ledger.by_fact)
    used = dict.fromkeys(fact.ancestry(stop=lines.__contains__))
    sources = [lines[source] for source in used if source in lines]
    sources += [
        shown for attempt in attempts for line in sources for shown in attempt.scene.shown.get(line, ())
    ]
    cited = [line.entry for line in sources]
    step.verdict = verdict(ledger, fact)
    ledger.inferences += [f for f in used if f.rule in ("arithmetic", "combine") and f not in lines]
    step.cites = ledger.sorted(
        entry for entry in cited if not (isinstance(entry, Hypothesis) and entry.kind == "sign")
    )
    step.uses = ledger.sorted(ledger.hypotheses[h].entry for h in fact.hypotheses if h in ledger.hypotheses)
    if step.verdict == "conditional":
        step.rests_on = ledger.sorted(ledger.failed[h] for h in fact.hypotheses if h in ledger.failed)
    if not step.reason and not step.cites and not step.links:
        step.reason = "comparing terms" if any(f.rule == "termwise" for f in used) else "algebra"
    step.certificate = certificate([proof], lines)
    step.notes += [
        note for attempt in attempts for hint in attempt.hints if (note := _needless(attempt, hint, used))
    ]
    return ledger.enter(Line(ledger, step, fact))


def _needless(attempt: Attempt, hint: Hint, used: Mapping[Fact, None]) -> Message:
    facts = attempt.scene.facts(hint)
    while isinstance(hint, Instance):
        hint = hint.hint
    if not facts or not used.keys().isdisjoint(facts):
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
