"""A quick test of a hypothesis at a few points, which spares Z3 most of the instances that fail it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from checker.terms import CLAIM, INTEGER, VECTOR, Symbol

from .arithmetic import Value, Vector
from .clauses import Clause
from .evaluator import Evaluator, Scope

_NEAR = 1e-4
# Far apart, either side of a kink, on the kink, and in between. Successive variables take successive columns.
_ROWS = (
    (300.0, -200.0, 0.5), (-_NEAR, _NEAR, 0.25), (0.0, 1.0, 0.0), (-3e4, -1e4, 1.0), (_NEAR, -_NEAR, 0.75),
    (2e4, 3e4, -1.0), (0.7, 0.4, 0.1), (-0.5, -1.0, 2.0),
)  # fmt: skip
_STEPS = (0, 1, 2, 3, 4, 5, 6, 40)
_STEPS_OF_A_RECURSION = 4  # further on, there are too many paths


class Probe(NamedTuple):
    row: int
    around: Vector | None = None  # the origin, if None
    axis: int = 0  # with `around`, the only one along which to move


def passes_probes(evaluator: Evaluator, clause: Clause) -> bool:
    return all(evaluator.holds(clause, scope) for scope in probes(evaluator, clause))


def probes(evaluator: Evaluator, clause: Clause) -> Iterator[Scope]:
    """Values for the clause's variables: all of them if there are finitely many, and otherwise a few."""
    endless = False

    def value(probe: Probe, variable: Symbol, scope: Scope) -> Value:
        nonlocal endless
        endless = True
        if variable.sort is INTEGER:
            return _integer(evaluator, clause, variable, scope, probe.row)
        return probe.row % 2 == 0 if variable.sort is CLAIM else _real(evaluator, clause, variable, probe)

    for row in range(len(_ROWS)):
        yield from evaluator.points(clause, {}, partial(value, Probe(row)))
        if not endless:
            return
    if any(variable.sort is VECTOR for variable in clause.variables):
        for landmark in _landmarks(evaluator, clause):
            for axis in range(len(landmark)):
                for row in (1, 4):
                    yield from evaluator.points(clause, {}, partial(value, Probe(row, landmark, axis)))


def _landmarks(evaluator: Evaluator, clause: Clause) -> list[Vector]:
    """Where a hypothesis is likeliest to fail by a little: at a point it names, a kink or a minimum."""
    families = evaluator.families
    named = [s for s in clause.symbols if s.sort is VECTOR and not s.takes and not s.random]
    found = dict.fromkeys([*(evaluator.apply(symbol, ()) for symbol in named), *families.turning_points()])
    return [point for point in found if point != (families.origin,)]


def _integer(evaluator: Evaluator, clause: Clause, variable: Symbol, scope: Scope, row: int) -> Value:
    lower, upper = evaluator.limits(clause, variable, scope)
    step = _STEPS[row]
    if not evaluator.setting.recursive.isdisjoint(clause.symbols):
        step %= _STEPS_OF_A_RECURSION
    return lower + step if lower is not None else upper - step if upper is not None else step - 1


def _real(evaluator: Evaluator, clause: Clause, variable: Symbol, probe: Probe) -> Value:
    families, (row, around, moving) = evaluator.families, probe
    column = [other for other in clause.variables if other.sort is variable.sort].index(variable) % 3
    if variable.sort is not VECTOR:
        return _ROWS[row][column - 1]
    if around is None:
        rows = [_ROWS[(row * (1 + 2 * axis)) % len(_ROWS)] for axis in range(families.dimension)]
        point = Vector([families.origin + each[column] for each in rows])
    else:
        point = Vector([z + _ROWS[row][column] * (axis == moving) for axis, z in enumerate(around)])
    for premise in clause.premises:
        if premise.op == "apply" and premise.parts and premise.parts[-1].head is variable:
            return families.nearest(premise.head, point)
    return point
