"""Which hypotheses a schedule has to meet."""

from __future__ import annotations

from collections.abc import Set

from checker.kernel import canonical
from checker.search.schemas import Schema, schemas
from checker.search.shapes import is_geometric, scalar_parts
from checker.terms import VECTOR, Symbol

from . import definitions
from .ledger import Ledger
from .lines import Line


def constraints(ledger: Ledger, scheduled: Set[Symbol]) -> list[Line]:
    """The assumptions on these symbols, and on the scalars that are defined from them."""
    scalar = [
        equation for equation in ledger.equations("definition") if not is_geometric(equation.conclusion)
    ]
    fixed = {*scheduled, *(e.conclusion.parts[0].head for e in definitions.through(scalar, scheduled))}
    assumed = (line for line in ledger.stated if line.entry.kind in ("assumption", "sign"))
    return [line for line in assumed if any(_constrains(schema, fixed) for schema in schemas(line.fact))]


def _constrains(schema: Schema, fixed: Set[Symbol]) -> bool:
    """A hypothesis on a function or on the iterates stays in force. One such as η ≤ ‖x‖/G is on the step."""
    claim = schema.conclusion
    if not is_geometric(claim):
        return any(not fixed.isdisjoint(term.free) for term in (claim, *schema.conditions))
    if claim.random or any(variable.sort is VECTOR for variable in schema.variables):
        return False
    return any(part.head in fixed for part in scalar_parts(canonical(claim)))
