"""What the rates engine is asked about one bound."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping

from checker.entries import Step
from checker.rates import Question
from checker.search.schemas import Schema, schemas
from checker.search.shapes import variables
from checker.terms import INTEGER, VECTOR, InputError, Symbol, Term, bindings, lift

from . import definitions
from .ledger import Ledger, here
from .lines import Line


def rate_question(
    ledger: Ledger,
    symbols: Iterable[Symbol],
    indices: Container[Term],
    bound: Line,
    schedule: Mapping[Term, object],
) -> tuple[Question, Term]:
    """The question, and the value that the schedule gives its sequence."""
    if not isinstance(bound, Line) or not isinstance(bound.entry, Step) or bound.ledger is not ledger:
        raise InputError("a rate is derived for a step of this derivation")
    if not isinstance(schedule, Mapping) or len(schedule) != 1:
        raise InputError("give one schedule, as in {eta[t]: alpha / sqrt(t)}")
    sequence, value = map(lift, *schedule.items())
    bindings({sequence: value})
    if stray := [v for v in variables(value) if v in indices and v not in sequence.parts]:
        raise InputError(f"the schedule for {sequence} depends on another index, {stray[0]}")
    horizons = [v for v in variables(bound.fact.claim) if v.sort is INTEGER and v not in indices]
    if len(horizons) != 1:
        raise InputError(
            f"a rate needs a bound with one horizon, but '{bound.entry.name}' has {len(horizons)}"
        )
    named = {symbol.name: symbol for symbol in symbols}
    # The bound may be from a block that has ended, and an equation may be assumed rather than defined.
    stated = [
        line
        for line in ledger.hypotheses.values()
        if line in ledger.in_force or getattr(line.entry, "kind", "") != "schedule"
    ]
    equations = [s for line in stated for s in schemas(line.fact) if _gives_a_value(s, sequence.head)]
    stepped = definitions.through(equations, {sequence.head})
    mentioned = [bound.fact.claim, value, *(symbol() for symbol in named.values() if not symbol.takes)]
    moving = definitions.through(equations, {sequence.head, horizons[0].head})
    determined = definitions.determined(ledger.context, moving, mentioned)
    sides = (equation.conclusion.parts[0] for equation in stepped)
    derived = frozenset(side.head for side in sides if side.sort is not VECTOR)
    hypotheses = tuple(ledger.assumptions)
    return Question(here(), bound.entry, sequence, horizons[0], hypotheses, named, determined, derived), value


def _gives_a_value(schema: Schema, sequence: Symbol) -> bool:
    if schema.conclusion.op != "=":
        return False
    left = schema.conclusion.parts[0]
    return left.op == "apply" and left.unfolded is None and left.head is not sequence
