"""Checks on the hypotheses themselves: that they are defined, can hold together, and are used."""

from __future__ import annotations

from collections.abc import Sequence

from checker.entries import Hypothesis, Rate, Step
from checker.search.contradictions import contradiction

from .ledger import Ledger
from .lines import Line

UNUSED = ("No step uses this hypothesis.",)


def check_defined(ledger: Ledger, line: Line) -> None:
    with ledger.context.tracing():
        condition = ledger.context.undefined(line.fact.claim)
    if condition is not None:
        from .explanations import undefined

        name = f"{line.entry.name} is defined"
        ledger.record(Step(line.entry.place, name, line.fact.claim, "invalid", message=undefined(condition)))


def check_consistency(ledger: Ledger, since: Sequence[Line] = ()) -> None:
    """Fail the derivation if its hypotheses, or those that a scope has added `since`, prove a contradiction."""
    stated = [line for line in ledger.in_force if isinstance(line.entry, Hypothesis)]
    context = ledger.context.emptied().including(line.fact for line in stated)
    new = [line.fact for line in stated if line not in since]
    if (fact := contradiction(context, [line.fact for line in stated], new)) is None:
        return
    guilty = ledger.sorted(ledger.hypotheses[claim].entry for claim in fact.hypotheses)
    names = " and ".join(f"'{entry.name}'" for entry in guilty)
    verb = "contradict each other" if len(guilty) > 1 else "contradicts itself"
    message = (f"{names} {verb}, so what rests on that says nothing.",)
    if not any(isinstance(entry, Step) and entry.message == message for entry in ledger.entries):
        ledger.record(
            Step(guilty[-1].place, "the hypotheses can hold", None, "invalid", uses=guilty, message=message)
        )


def note_unused(ledger: Ledger) -> None:
    steps = [entry for entry in ledger.entries if isinstance(entry, Step)]
    used = {hypothesis for step in steps for hypothesis in step.uses}
    has_rates = any(isinstance(entry, Rate) for entry in ledger.entries)
    for entry in ledger.entries:
        if isinstance(entry, Hypothesis):
            entry.notes[:] = [note for note in entry.notes if note != UNUSED]
            excused = entry in used or (entry.kind == "sign" and has_rates)
            if not excused and all(step.verdict == "proved" for step in steps):
                entry.notes.append(UNUSED)
