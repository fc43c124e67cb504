"""The value of a term on an instance: sums are added up, recursions are run and expectations enumerated."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import combinations

from checker.terms import INTEGER, RELATIONS, SAMPLE, VECTOR, Symbol, Term

from .arithmetic import Arithmetic, Undefined, Unsure, Value, Vector
from .choices import Choices, Chosen
from .clauses import Clause, clauses
from .equations import Equation
from .families import Families
from .setting import Setting

Scope = dict[Symbol, Value]
FUEL = 60_000  # the terms that one exact evaluation may visit
_STRIDE = 6  # a recursion is run this many terms at a time, to keep Python's stack short


@dataclass(frozen=True)
class Instance:
    """A dimension, a sample space and an explicit value for every symbol."""

    setting: Setting
    chosen: Chosen


class _Undrawn(Exception):
    """The value depends on a sample that the present path has not drawn yet."""


@dataclass
class Path:
    """The samples drawn so far, and the values that they settle."""

    drawn: dict[int, int]
    probability: Value
    settled: dict[Hashable, Value]
    branches: dict[int, list[Path]] = field(default_factory=dict)


class Evaluator:
    def __init__(self, instance: Instance, arithmetic: Arithmetic, fuel: int = FUEL) -> None:
        self.setting, self.arithmetic = instance.setting, arithmetic
        self.fuel = fuel  # how many more terms may be evaluated
        self.choose = Choices(instance.chosen)
        self.families = Families(self.choose, arithmetic, self.setting.roles, self)
        self.root = self.path = Path({}, 1, {})
        self.computed: dict[tuple[Symbol, tuple[Value, ...]], None] = {}  # what the equations were asked for

    def value(self, term: Term, scope: Scope) -> Value:
        """The value on the present path, where `scope` gives the bound variables."""
        self.fuel -= 1
        if self.fuel < 0:
            raise Unsure
        op = term.op
        if op == "apply":
            if term.unfolded is not None:
                return self.value(term.unfolded, scope)
            if term.parts:
                return self.apply(term.head, tuple([self.value(part, scope) for part in term.parts]))
            return scope[term.head] if term.head in scope else self.apply(term.head, ())
        if op == "number":
            return self.arithmetic.constant(term.head)
        if op in _OPERATIONS:
            return _OPERATIONS[op](self.arithmetic, *[self.value(part, scope) for part in term.parts])
        return getattr(self, f"_{op}")(term, scope)

    def apply(self, symbol: Symbol, arguments: tuple[Value, ...]) -> Value:
        key = (symbol, arguments, self.arithmetic.conditions)
        settled = self.path.settled
        if key not in settled:
            equations = self.setting.equations.get(symbol)
            if equations is None:
                settled[key] = self.families.value(symbol, arguments)
            else:
                settled[key] = self._computed(symbol, arguments, equations)
        return settled[key]

    def _computed(self, symbol: Symbol, arguments: tuple[Value, ...], equations: Sequence[Equation]) -> Value:
        self.computed[symbol, arguments] = None
        if symbol in self.setting.recursive and symbol.takes[:1] == (INTEGER,) and arguments[0] > _STRIDE:
            with suppress(Undefined):
                self.apply(symbol, (arguments[0] - _STRIDE, *arguments[1:]))
        value = self._first_that_applies(symbol, arguments, equations)
        return self.arithmetic.tamed(value) if symbol.takes else value

    def _first_that_applies(
        self, symbol: Symbol, arguments: tuple[Value, ...], equations: Sequence[Equation]
    ) -> Value:
        if not equations:
            return self.families.value(symbol, arguments)
        equation, scope, matches = equations[0], {}, []
        for pattern, argument in zip(equation.patterns, arguments, strict=True):
            if isinstance(pattern, Term):
                matches.append(self.arithmetic.equal(self.value(pattern, {}), argument))
            else:
                scope[pattern[0]] = argument - pattern[1] if pattern[1] else argument
        return self.arithmetic.branch(
            self.arithmetic.all([*matches, self.all_hold(equation.clause.premises, scope)]),
            partial(self.value, equation.body, scope),
            partial(self._first_that_applies, symbol, arguments, equations[1:]),
        )

    # Randomness

    def draw(self, index: Value) -> Value:
        space = self.families.sample_space
        if len(space) == 1:
            return space[0][0]
        if index not in self.path.drawn:
            raise _Undrawn(index)
        return self.path.drawn[index]

    def on_paths(
        self, compute: Callable[[], Value], start: Path | None = None, *, only_chosen: bool = False
    ) -> list[tuple[Path, Value]]:
        """The result on each path, or on the instance's own path. Only samples that matter are drawn."""
        outer, pending, results = self.path, [start or self.root], []
        try:
            while pending:
                path = self.path = pending.pop()
                try:
                    results.append((path, compute()))
                except _Undrawn as undrawn:
                    (index,) = undrawn.args
                    branches = self._branches(path, index)
                    if only_chosen:
                        outcome = self.families.on_path(index)
                        branches = [branch for branch in branches if branch.drawn[index] == outcome]
                    pending += reversed(branches)
        finally:
            self.path = outer
        return results

    def _branches(self, path: Path, index: int) -> list[Path]:
        if index not in path.branches:
            path.branches[index] = [
                Path({**path.drawn, index: outcome}, path.probability * chance, dict(path.settled))
                for outcome, chance in self.families.sample_space
            ]
        return path.branches[index]

    def everywhere(self, term: Term, scope: Scope) -> list[tuple[Path, Value]]:
        """The value on each path, for an operator that sees them all."""
        return self.on_paths(partial(self.value, term, scope))

    def _expect(self, term: Term, scope: Scope) -> Value:
        key = (term, tuple(scope.items()), self.arithmetic.conditions)
        if key not in self.root.settled:
            weighted = [path.probability * value for path, value in self.everywhere(term.parts[0], scope)]
            self.root.settled[key] = reduce(operator.add, weighted)
        return self.root.settled[key]

    def _mean(self, term: Term, scope: Scope) -> Value:
        sample, body = term.parts
        space = self.families.sample_space
        return reduce(operator.add, [p * self.value(body, {**scope, sample.head: s}) for s, p in space])

    def _always(self, term: Term, scope: Scope) -> Value:
        return self.arithmetic.all(truth for _, truth in self.everywhere(term.parts[0], scope))

    def _known(self, term: Term, scope: Scope) -> Value:
        before, results = self.value(term.parts[1], scope), self.everywhere(term.parts[0], scope)
        self.fuel -= len(results) ** 2
        if self.fuel < 0:
            raise Unsure
        return self.arithmetic.all(
            self.arithmetic.equal(first, second)
            for (one, first), (other, second) in combinations(results, 2)
            if all(other.drawn.get(i, outcome) == outcome for i, outcome in one.drawn.items() if i < before)
        )

    # Claims

    def all_hold(self, claims: Sequence[Term], scope: Scope) -> Value:
        """A claim need be defined only where those before it hold."""
        if not claims:
            return True
        first = self.value(claims[0], scope)
        return self.arithmetic.branch(first, partial(self.all_hold, claims[1:], scope), lambda: False)

    def holds_at(self, clause: Clause, scope: Scope) -> Value:
        premises = self.all_hold(clause.premises, scope)
        return self.arithmetic.branch(premises, partial(self.value, clause.conclusion, scope), lambda: True)

    def holds(self, clause: Clause, scope: Scope) -> Value:
        """Whether the clause holds at these values of its variables, on every path."""
        return self.arithmetic.all(truth for _, truth in self.on_paths(partial(self.holds_at, clause, scope)))

    def points(
        self, clause: Clause, scope: Scope, endless: Callable[[Symbol, Scope], Value], position: int = 0
    ) -> Iterator[Scope]:
        """All values of the clause's variables. One that has infinitely many takes what `endless` gives."""
        if position == len(clause.variables):
            yield scope
            return
        variable = clause.variables[position]
        if variable.random and len(self.families.sample_space) > 1:
            raise Unsure
        lower, upper = self.limits(clause, variable, scope)
        values: Sequence[Value]
        if variable.sort is SAMPLE:
            values = [outcome for outcome, _ in self.families.sample_space]
        elif type(lower) is int and type(upper) is int:
            values = range(lower, upper + 1)
        else:
            values = [endless(variable, scope)]
        for value in values:
            yield from self.points(clause, {**scope, variable: value}, endless, position + 1)

    def limits(self, clause: Clause, variable: Symbol, scope: Scope) -> list[Value]:
        limits = clause.limits.get(variable, (None, None))
        return [None if limit is None else self.value(limit, scope) for limit in limits]

    def _forall(self, term: Term, scope: Scope) -> Value:
        return self.arithmetic.all(
            self.holds_at(clause, point)
            for clause in clauses(term, on_every_path=False)
            for point in self.points(clause, scope, self.beyond)
        )

    def beyond(self, *_: object) -> Value:
        """No finite evaluation settles a limit, or a claim about infinitely many points."""
        raise Unsure

    _tends = _diverges = beyond

    def _and(self, term: Term, scope: Scope) -> Value:
        return self.all_hold(term.parts, scope)

    def _or(self, term: Term, scope: Scope) -> Value:
        return self.arithmetic.pick(self.all_hold([~part for part in term.parts], scope), False, True)

    def _implies(self, term: Term, scope: Scope) -> Value:
        return self.holds_at(Clause((), term.parts[:1], term.parts[1]), scope)

    # Other terms whose parts are not simply evaluated first

    def _if(self, term: Term, scope: Scope) -> Value:
        condition, *cases = term.parts
        return self.arithmetic.branch(
            self.value(condition, scope), *(partial(self.value, c, scope) for c in cases)
        )

    def _zero(self, term: Term, scope: Scope) -> Value:
        return Vector([0] * self.families.dimension)

    def _pow(self, term: Term, scope: Scope) -> Value:
        base, exponent = term.parts
        if base.op == "norm" and exponent.op == "number" and exponent.head == 2:  # stays rational
            vector = self.value(base.parts[0], scope)
            return vector.dot(vector)
        return self.arithmetic.power(self.value(base, scope), self.value(exponent, scope))

    def over_range(self, term: Term, scope: Scope, lower: Value, upper: Value) -> Value:
        index, body = term.parts[:2]
        values = [self.value(body, {**scope, index.head: i}) for i in range(int(lower), int(upper) + 1)]
        if values:
            return _OPERATIONS[_COMBINED_BY[term.op]](self.arithmetic, *values)
        if term.op != "sum" or upper < lower - 1:
            raise Undefined
        return self._zero(term, scope) if term.sort is VECTOR else 0

    def _sum(self, term: Term, scope: Scope) -> Value:
        return self.over_range(term, scope, *(self.value(limit, scope) for limit in term.parts[2:]))

    _min_over = _max_over = _sum


def _norm(arithmetic: Arithmetic, vector: Vector) -> Value:
    return arithmetic.abs(vector[0]) if len(vector) == 1 else arithmetic.sqrt(vector.dot(vector))


def _relation(op: str) -> Callable[..., Value]:
    return lambda arithmetic, left, right: arithmetic.relate(op, left, right)


def _function(name: str) -> Callable[..., Value]:
    return lambda arithmetic, *arguments: arithmetic.function(name, *arguments)


_COMBINED_BY = {"sum": "add", "min_over": "min", "max_over": "max"}
_OPERATIONS: dict[str, Callable[..., Value]] = {
    "add": lambda _, *terms: reduce(operator.add, terms),
    "mul": lambda _, *factors: reduce(operator.mul, factors),
    "neg": lambda _, value: -value,
    "dot": lambda _, left, right: left.dot(right),
    "norm": _norm,
    "div": lambda arithmetic, top, bottom: top * arithmetic.reciprocal(bottom),
    "sqrt": lambda arithmetic, value: arithmetic.sqrt(value),
    "abs": lambda arithmetic, value: arithmetic.abs(value),
    "min": lambda arithmetic, *values: reduce(arithmetic.min, values),
    "max": lambda arithmetic, *values: reduce(arithmetic.max, values),
    "not": lambda arithmetic, truth: arithmetic.pick(truth, False, True),
    **{op: _relation(op) for op in sorted(RELATIONS)},
    **{name: _function(name) for name in ("pi", "log", "exp", "cos", "sin", "floor", "ceiling")},
}
