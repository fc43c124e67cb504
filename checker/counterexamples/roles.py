"""Guesses, from the shape of the hypotheses, at how functions are related. A wrong guess only costs time."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from checker.terms import CLAIM, SCALAR, VECTOR, Symbol, Term

from .clauses import Clause


@dataclass(frozen=True)
class Gradient:
    """The gradient of a scalar function, with noise if it takes a sample."""

    of: Symbol


@dataclass(frozen=True)
class Proximal:
    """The point of `region` that minimises `penalty` plus the squared distance over twice the step."""

    region: Symbol | None
    penalty: Symbol | None
    step: Term | None
    call: Term  # the map applied to variables, on which the step may depend


@dataclass(frozen=True)
class Vertex:
    """The point of `region` whose inner product with the argument is least."""

    region: Symbol


Role = Gradient | Proximal | Vertex | None  # None stands for a function unrelated to any other


def point_sort(symbol: Symbol) -> object:
    """The sort of the argument in which the symbol is a function, or None for a constant or a sequence."""
    return VECTOR if VECTOR in symbol.takes else SCALAR if SCALAR in symbol.takes else None


class Roles:
    def __init__(self, clauses: Sequence[Clause], computed: Container[Symbol]) -> None:
        self._clauses, self._computed = clauses, computed
        self._found: dict[Symbol, tuple[Role, ...]] = {}

    def of(self, symbol: Symbol) -> tuple[Role, ...]:
        """What the function may be, likeliest first."""
        if symbol not in self._found:
            gradients = map(Gradient, self._potentials(symbol))
            if symbol.sort is VECTOR:
                self._found[symbol] = (*self._minimisers(symbol), *gradients, None)
            else:
                self._found[symbol] = (None, *(gradients if point_sort(symbol) is SCALAR else ()))
        return self._found[symbol]

    def _potentials(self, symbol: Symbol) -> list[Symbol]:
        """Scalar functions that share a hypothesis with the symbol, or with a map that does, and so on."""
        related = [symbol]
        for function in related:
            if function.sort is symbol.sort or function is symbol:
                sharing = [clause for clause in self._clauses if function in clause.symbols]
                for clause in sorted(sharing, key=lambda clause: len(clause.symbols)):
                    related += [s for s in clause.symbols if point_sort(s) and s not in related]
        return [
            function
            for function in related[1:]
            if function.sort is SCALAR
            and point_sort(function) is point_sort(symbol)
            and function not in self._computed
        ]

    def _minimisers(self, symbol: Symbol) -> Iterator[Proximal | Vertex]:
        """A map whose values are said to lie in a set, or to make a function small."""
        terms = [part for clause in self._clauses for part in clause.conclusion.walk()]
        outer = [t for t in terms if t.op == "apply" and any(part.head is symbol for part in t.parts)]
        region = next((term.head for term in outer if term.sort is CLAIM), None)
        penalty = next((term.head for term in outer if term.sort is SCALAR), None)
        if region is None and penalty is None:
            return
        step, call = None, next(term for term in terms if term.head is symbol)
        for term in terms:
            if term.op == "div" and symbol in term.parts[0].free and symbol not in term.parts[1].free:
                step, call = term.parts[1], next(part for part in term.walk() if part.head is symbol)
                # |u - v|²/(2 step) holds the step twice over; (v - prox(v))/step holds it once.
                step = step / 2 if term.parts[0].op == "pow" else step
                break
        yield Proximal(region, penalty, step, call)
        if region is not None and penalty is None:
            yield Vertex(region)
