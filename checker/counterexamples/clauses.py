"""A claim taken apart: for all these variables, on every path, the premises give the conclusion."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from checker.terms import INTEGER, ORDERS, Symbol, Term, put


@dataclass(frozen=True, eq=False)
class Clause:
    variables: tuple[Symbol, ...]
    premises: tuple[Term, ...]
    conclusion: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self.premises, self.conclusion)

    @cached_property
    def symbols(self) -> tuple[Symbol, ...]:
        """The free symbols, in order of appearance."""
        return tuple(symbol for symbol in symbols_of(*self.terms) if symbol not in self.variables)

    @cached_property
    def limits(self) -> dict[Symbol, tuple[Term | None, Term | None]]:
        """A lower and an upper limit for each integer variable, in terms of the variables before it."""
        return {
            variable: (self._limit(position, ">"), self._limit(position, "<"))
            for position, variable in enumerate(self.variables)
            if variable.sort is INTEGER
        }

    def _limit(self, position: int, direction: str) -> Term | None:
        variable = self.variables[position]()
        for premise in self.premises:
            if premise.op in ORDERS:
                small, large = premise.parts if premise.op[0] == "<" else reversed(premise.parts)
                near, far, inwards = (small, large, -1) if direction == "<" else (large, small, 1)
                if (
                    near is variable
                    and far.sort is INTEGER
                    and far.free.isdisjoint(self.variables[position:])
                ):
                    return far if premise.op.endswith("=") else far + inwards
        return None


def symbols_of(*terms: Term) -> list[Symbol]:
    """The free symbols, in order of appearance and looking through abbreviations."""
    found = {
        part.head: None
        for term in terms
        for part in term.walk()
        if part.op == "apply" and part.head in term.free
    }
    return list(found)


def _conjuncts(claim: Term) -> list[Term]:
    if claim.unfolded is not None:
        return _conjuncts(claim.unfolded)
    return [each for part in claim.parts for each in _conjuncts(part)] if claim.op == "and" else [claim]


def clauses(claim: Term, *, on_every_path: bool = True) -> Iterator[Clause]:
    """Clauses that together say what the claim says. If it is meant on every path, "always" adds nothing."""

    def split(claim: Term, variables: tuple[Symbol, ...], premises: tuple[Term, ...]) -> Iterator[Clause]:
        for part in _conjuncts(claim):
            if part.op == "forall":
                variable, body = part.parts
                symbol = variable.head
                taken = symbol in variables or any(symbol in premise.free for premise in premises)
                # Outside E, what holds for every fixed value holds for every random one.
                random = symbol.random and symbol in body.modal
                if taken or random != symbol.random:
                    renamed = replace(symbol, random=random)()
                    variable, body = renamed, put(body, variable, renamed)
                yield from split(body, (*variables, variable.head), premises)
            elif part.op == "implies":
                yield from split(part.parts[1], variables, (*premises, *_conjuncts(part.parts[0])))
            elif part.op == "always" and on_every_path and not any(premise.random for premise in premises):
                yield from split(part.parts[0], variables, premises)
            else:
                yield Clause(variables, premises, part)

    return split(claim, (), ())
