"""A quick test of a hypothesis at a few points, which spares Z3 most of the instances that fail it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from checker.terms import CLAIM, INTEGER, VECTOR, Symbol

from .arithmetic import Value, Vector
from .clauses import Clause
from .evaluator import Evaluator, Scope

# Far apart, either side of a kink, close together, and on the origin itself.
_REALS = (
    (300.0, -200.0, 0.5), (-0.003, 0.002, 0.25), (0.0, 1.0, 0.0), (-300.0, -100.0, 1.0), (0.002, -0.003, 0.75),
    (1.0, 0.0, -1.0), (0.4, 0.7, 0.1), (-1.0, -0.5, 2.0), (2.5, 3.5, 0.5), (-0.3, 1.6, -0.6),
)  # fmt: skip
_STEPS = (0, 1, 2, 3, 4, 5, 6, 7, 1, 40)
_STEPS_OF_A_RECURSION = 4  # further on, there are too many paths


def probes(evaluator: Evaluator, clause: Clause) -> Iterator[Scope]:
    """Values for the clause's variables: all of them if there are finitely many, and otherwise a few."""
    endless = False
    recursive = not evaluator.setting.recursive.isdisjoint(clause.symbols)

    def probe(row: int, variable: Symbol, scope: Scope) -> Value:
        nonlocal endless
        endless = True
        if variable.sort is INTEGER:
            lower, upper = evaluator.limits(clause, variable, scope)
            step = _STEPS[row] % _STEPS_OF_A_RECURSION if recursive else _STEPS[row]
            return lower + step if lower is not None else upper - step if upper is not None else step - 1
        return _real(evaluator, clause, variable, row)

    for row in range(len(_REALS)):
        yield from evaluator.points(clause, {}, partial(probe, row))
        if not endless:
            return


def _real(evaluator: Evaluator, clause: Clause, variable: Symbol, row: int) -> Value:
    families = evaluator.families
    if variable.sort is CLAIM:
        return row % 2 == 0
    column = [other for other in clause.variables if other.sort is variable.sort].index(variable)
    if variable.sort is not VECTOR:
        return _REALS[row][(column + 2) % 3]
    rows = [_REALS[(row * (1 + 2 * axis)) % len(_REALS)] for axis in range(families.dimension)]
    point = Vector(families.origin + reals[column % 3] for reals in rows)
    for premise in clause.premises:
        if premise.op == "apply" and premise.parts and premise.parts[-1].head is variable:
            return families.nearest(premise.head, point)
    return point
