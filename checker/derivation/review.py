"""Checks on the hypotheses themselves: that they are defined, can hold together, and are used."""

from __future__ import annotations

from collections.abc import Sequence

from checker.entries import Hypothesis, Message, Rate, Step, Verdict
from checker.kernel import Fact, TooLarge, canonical
from checker.search.contradictions import contradiction
from checker.search.schemas import schemas
from checker.search.shapes import scalar_parts, subterms
from checker.terms import INTEGER, LIMITS, Symbol, Term

from .ledger import Ledger
from .lines import Line

UNUSED = ("No step uses this hypothesis.",)


def check_defined(ledger: Ledger, line: Line) -> None:
    verdict: Verdict
    try:
        with ledger.context.tracing():
            condition = ledger.context.undefined(line.fact.claim)
        if condition is None:
            return
        from .conditions import undefined

        verdict, message = "invalid", undefined(condition)
    except TooLarge as limit:
        verdict, message = "undecided", (f"Gave up: {limit}.",)
    ledger.record(
        Step(line.entry.place, f"{line.entry.name} is defined", line.fact.claim, verdict, message=message)
    )


def tied_horizon(ledger: Ledger, fact: Fact) -> Message | None:
    """Objects to a claim that lets a horizon vary but holds fixed something that depends on it."""
    for binder in (part for part in subterms(fact.claim) if part.op in LIMITS or part.op == "forall"):
        horizon = binder.parts[0]
        if horizon.sort is not INTEGER or horizon.head not in ledger.context.mentioned:
            continue
        ties = [
            ("A condition of the claim", c)
            for s in schemas(fact)
            for c in s.conditions
            if binder.op in LIMITS
        ]
        ties += [(f"'{line.entry.name}'", s.conclusion) for line in ledger.stated for s in schemas(line.fact)]
        used = [line for line in ledger.stated if line.fact.hypotheses <= fact.hypotheses]
        culprits = [
            (f"'{u.entry.name}'", u.fact.claim.free) for u in used if horizon.head in u.fact.claim.free
        ]
        moving: frozenset[Symbol] = frozenset()
        while (reached := horizon.free.union(*(_tied(relation, moving) for _, relation in ties))) - moving:
            moving |= reached
        culprits += [(name, _tied(relation, moving)) for name, relation in ties]
        for name, symbols in culprits:
            if tied := sorted(symbol.name for symbol in symbols & binder.free):
                return (
                    f"{name} ties {tied[0]} to ",
                    horizon,
                    ", so it cannot be held fixed while ",
                    horizon,
                    " varies.",
                )
    return None


def _tied(relation: Term, moving: frozenset[Symbol]) -> frozenset[Symbol]:
    """The symbols that a relation makes depend on those that are `moving`."""
    if moving.isdisjoint(relation.free):
        return frozenset()
    left = relation.parts[0] if relation.op == "=" else relation
    if (
        left.op == "apply"
        and left.unfolded is None
        and moving.isdisjoint(left.free - {left.head})
        and left.head.sort is not INTEGER
    ):
        return frozenset([left.head])
    parts = scalar_parts(canonical(relation))
    plain = frozenset(part.head for part in parts if part.is_variable)
    # A sequence is one and the same for every horizon, so a condition at its term T does not tie it.
    return relation.free if relation.op == "=" or not plain.isdisjoint(moving) else plain


def check_consistency(ledger: Ledger, since: Sequence[Line] = ()) -> None:
    """Fail the derivation if its hypotheses, or those added `since`, prove a contradiction."""
    stated = ledger.stated
    context = ledger.context.emptied().including(line.fact for line in stated)
    new = [line.fact for line in stated if line not in since]
    inferences = [fact for fact in ledger.inferences if fact.hypotheses <= context.hypotheses]
    ledger.inferences = [fact for fact in ledger.inferences if not fact.hypotheses <= context.hypotheses]
    if (fact := contradiction(context, [line.fact for line in stated], new, inferences)) is None:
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
