"""Deciding that an instance meets a hypothesis: at every point, every index and on every path."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from checker.terms import CLAIM, FALSE, INTEGER, VECTOR, Eq, Sort, Symbol, Term

from .arithmetic import NoValue, Unsure, Value, Vector, entries
from .clauses import Clause
from .equations import Equation
from .evaluator import Evaluator, Instance, Path, Scope
from .exact import Exact
from .symbolic import Symbolic, is_unknown, text


def confirms(instance: Instance, clause: Clause) -> bool:
    """True only if the clause is defined and holds throughout. False may also mean that this is not known."""
    with suppress(NoValue, RecursionError):
        with suppress(Unsure):
            evaluator = Evaluator(instance, Exact())
            return all(evaluator.holds(clause, at) for at in evaluator.points(clause, {}, evaluator.beyond))
        if _Prover(instance, unfoldings=0).proves(clause):
            return True
        # One step of a recursion may bound all its terms, as a projection does.
        is_recursive = not instance.setting.recursive.isdisjoint(clause.symbols)
        return is_recursive and _Prover(instance, unfoldings=1).proves(clause)
    return False


class _Prover(Evaluator):
    """Evaluates with an unknown for each variable that has infinitely many values."""

    arithmetic: Symbolic

    def __init__(self, instance: Instance, unfoldings: int) -> None:
        super().__init__(instance, Symbolic())
        self._unfoldings = unfoldings  # steps of a recursion to follow back from an unknown index
        self._modal_depth = 0
        self._indices_read: list[Value] = []

    def proves(self, clause: Clause) -> bool:
        points = self.points(clause, {}, partial(self._arbitrary, clause))
        if clause.conclusion.op == "known":
            return all(self._reads_only_earlier_samples(clause, point) for point in points)
        return all(self.arithmetic.proves(self.holds(clause, point)) for point in points)

    def _reads_only_earlier_samples(self, clause: Clause, scope: Scope) -> bool:
        term, before = clause.conclusion.parts
        if len(self.families.sample_space) > 1 and not self.setting.recursive.isdisjoint(
            self.setting.reach(clause.symbols)
        ):
            raise Unsure
        self.root, self._indices_read = Path({}, 1, {}), []
        self.holds(replace(clause, conclusion=Eq(term, term)), scope)
        earlier = self.arithmetic.all(index < self.value(before, scope) for index in self._indices_read)
        vacuous = self.holds(replace(clause, conclusion=FALSE), scope)
        return self.arithmetic.proves(self.arithmetic.pick(vacuous, True, earlier))

    def _arbitrary(self, clause: Clause, variable: Symbol, scope: Scope) -> Value:
        value = self._unknown(variable.sort)
        if variable.sort is INTEGER:  # as a real, it would lose t >= 1 from t > 0
            lower, upper = self.limits(clause, variable, scope)
            if type(lower) is int and upper is None:
                self.arithmetic.assume(value >= lower)
        return value

    def _unknown(self, sort: Sort, *key: object) -> Value:
        unknown = self.arithmetic.unknown
        if sort is VECTOR:
            return Vector(
                unknown(*key, axis) if key else unknown() for axis in range(self.families.dimension)
            )
        return unknown(*key) > 0 if sort is CLAIM else unknown(*key)

    def _random_unknown(self, sort: Sort, *key: object) -> Value:
        """It stands for the value on any one path, so it says nothing of an average over paths."""
        if self._modal_depth and len(self.families.sample_space) > 1:
            raise Unsure
        return self._unknown(sort, *key)

    def _computed(self, symbol: Symbol, arguments: tuple[Value, ...], equations: Sequence[Equation]) -> Value:
        if symbol not in self.setting.recursive or not is_unknown(*arguments):
            return super()._computed(symbol, arguments, equations)
        if self._unfoldings:
            self._unfoldings -= 1
            try:
                return self._first_that_applies(symbol, arguments, equations)
            finally:
                self._unfoldings += 1
        key = [text(entry) for argument in arguments for entry in entries(argument)]
        return (self._random_unknown if symbol.random else self._unknown)(symbol.sort, symbol, *key)

    def draw(self, index: Value) -> Value:
        space = self.families.sample_space
        if len(space) > 1:
            self._indices_read.append(index)
        if len(space) == 1 or not is_unknown(index):
            return super().draw(index)
        sample = self._random_unknown(INTEGER, "sample", text(index))
        misses = self.arithmetic.all(self.arithmetic.compare("!=", sample, outcome) for outcome, _ in space)
        self.arithmetic.assume(False, where=misses)
        return sample

    def everywhere(self, term: Term, scope: Scope) -> list[tuple[Path, Value]]:
        outer, self.root = self.root, Path({}, 1, {})  # values settled outside may hold random unknowns
        self._modal_depth += 1
        try:
            return super().everywhere(term, scope)
        finally:
            self.root = outer
            self._modal_depth -= 1

    def over_range(self, term: Term, scope: Scope, lower: Value, upper: Value) -> Value:
        """With unknown limits, all that is kept is that a mean lies between two of its terms."""
        if not is_unknown(lower, upper):
            return super().over_range(term, scope, lower, upper)
        if term.sort is VECTOR:
            raise Unsure
        arithmetic, (index, body) = self.arithmetic, term.parts[:2]
        count, middle, occupied = upper - lower + 1, arithmetic.unknown(), lower <= upper
        arithmetic.need(count >= (0 if term.op == "sum" else 1))
        for relation in ("<=", ">="):
            position = arithmetic.unknown()
            compute = partial(self.value, body, {**scope, index.head: position})
            value = arithmetic.branch(occupied, compute, lambda: 0)
            inside = [position >= lower, position <= upper, arithmetic.compare(relation, value, middle)]
            arithmetic.assume(arithmetic.all(inside), where=occupied)
        return count * middle if term.op == "sum" else middle
