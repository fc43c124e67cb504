"""Equations read as ways to compute a symbol, which is how the algorithm is run."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from checker.terms import BINDERS, INTEGER, Symbol, Term

from .clauses import Clause, symbols_of


def shifted_variable(term: Term) -> tuple[Symbol | None, int] | None:
    """Read t, t + 1, t - 2 or 3 as a variable, if there is one, and a whole number added to it."""
    if term.is_variable:
        return term.head, 0
    if term.op == "number" and term.sort is INTEGER:
        return None, term.head
    if term.op not in ("add", "neg"):
        return None
    parts = [part for part in map(shifted_variable, term.parts) if part is not None]
    variables = [variable for variable, _ in parts if variable is not None]
    if len(parts) < len(term.parts) or len(variables) > (term.op == "add"):
        return None
    shift = sum(shift for _, shift in parts)
    return (variables[0] if variables else None), (shift if term.op == "add" else -shift)


@dataclass(frozen=True, eq=False)
class Equation:
    """Where the clause's premises hold, `target` has the value of `body`."""

    clause: Clause
    target: Term
    body: Term
    # For each argument of the target: a variable of the clause with its shift, or a term that it must equal.
    patterns: tuple[tuple[Symbol, int] | Term, ...]

    @cached_property
    def inputs(self) -> list[Symbol]:
        terms = (*self.target.parts, *self.clause.premises, self.body)
        return [symbol for symbol in symbols_of(*terms) if symbol not in self.clause.variables]

    @property
    def steps_forward(self) -> bool:
        """Whether this gives each term of a sequence, from some index on, from its earlier terms."""
        symbol = self.target.head
        if symbol.takes != (INTEGER,) or isinstance(pattern := self.patterns[0], Term):
            return False
        index, shift = pattern
        uses = [shifted_variable(part.parts[0]) for part in self.body.walk() if part.head is symbol]
        rebound = any(part.op in BINDERS and part.parts[0].head is index for part in self.body.walk())
        return (
            self.clause.limits.get(index, (None, None))[0] is not None
            and not rebound
            and not any(symbol in premise.free for premise in self.clause.premises)
            and all(use is not None and use[0] is index and use[1] < shift for use in uses)
        )


def readings(clause: Clause) -> Iterator[Equation]:
    """The ways to read the clause as an equation for one symbol, the left side first."""
    if clause.conclusion.op != "=":
        return
    left, right = clause.conclusion.parts
    for target, body in ((left, right), (right, left)):
        if target.op != "apply" or target.unfolded is not None or target.head in clause.variables:
            continue
        patterns: list[tuple[Symbol, int] | Term] = []
        unmatched = list(clause.variables)
        for argument in target.parts:
            variable, shift = shifted_variable(argument) or (None, 0)
            if variable is not None and variable in unmatched:
                unmatched.remove(variable)
                patterns.append((variable, shift))
            elif argument.free.isdisjoint(clause.variables) and argument.sort is INTEGER:
                patterns.append(argument)
        if len(patterns) == len(target.parts) and not unmatched and _can_hold(target, body, clause):
            yield Equation(clause, target, body, tuple(patterns))


def _can_hold(target: Term, body: Term, clause: Clause) -> bool:
    """Whether the symbol's declaration allows it this value."""
    symbol = target.head
    random_value = any(term.random for term in (*clause.premises, body))
    if symbol.random and symbol.start is not None and random_value:
        # The term at the start is not random, so the equation must leave it out.
        variable, first = shifted_variable(target.parts[0]) or (symbol, 0)
        if variable is not None:
            lower = clause.limits.get(variable, (None, None))[0]
            if lower is None or lower.op != "number":
                return False
            first += lower.head
        return bool(first > symbol.start and symbol.sort.accepts(body.sort))
    return bool(symbol.sort.accepts(body.sort) and (symbol.random or not random_value))
