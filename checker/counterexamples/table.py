"""A confirmed instance, as the rows that the author sees."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial

import sympy

from checker.entries import Counterexample
from checker.terms import INTEGER, SAMPLE, SCALAR, VECTOR, Symbol, Term, number

from .arithmetic import NoValue, Value, Vector, entries
from .evaluator import Evaluator, Instance, Scope
from .exact import Exact
from .families import EARLY
from .goal import Goal, Outcome
from .printing import Printing, decimal_text, formula_text, is_short, number_text

Row = tuple[Term | str, str]
_MOST_TERMS, _MOST_VALUES, _MOST_DIGITS = 5, 4, 20
_ARGUMENT_NAMES = {INTEGER: "tsk", SAMPLE: ("xi", "zeta"), SCALAR: "sab", VECTOR: "vuw"}
_MEANINGS = {
    "clip(": ("clip(z, a, b)", "the point of [a, b] nearest to z"),
    "huber(": ("huber(z, w)", "z^2/2 if |z| <= w, else w*|z| - w^2/2"),
    "sign_right(": ("sign_right(z)", "1 if z >= 0, else -1"),
    "sign_left(": ("sign_left(z)", "1 if z > 0, else -1"),
}


class _Describer(Evaluator):
    """Applies the families to letters."""

    def __init__(self, goal: Goal, instance: Instance) -> None:
        super().__init__(instance, Printing())
        self._exact = Evaluator(instance, Exact())
        names = (symbol.name for symbol in goal.symbols if symbol.is_samples)
        self._samples = Symbol(next(names, "xi"), SAMPLE)()
        # A formula need not cater for indices below 1 if nothing looks at them.
        self._from_one = not any(isinstance(key, tuple) and key[-1] == EARLY for key in instance.chosen)

    def draw(self, index: Value) -> Value:
        return sympy.Symbol(f"{self._samples}[{index}]") if len(self.families.sample_space) > 1 else 0

    def value(self, term: Term, scope: Scope) -> Value:
        """The step of a proximal map: a short number, or else as the author wrote it."""
        if not term.random and term.free.isdisjoint(scope) and is_short(step := self._exact.value(term, {})):
            return self.arithmetic.constant(step)
        return sympy.Symbol(str(term) if term.op == "apply" else f"({term})")

    def formula(self, symbol: Symbol) -> Row:
        variables = []
        for position, sort in enumerate(symbol.takes):
            names, earlier = _ARGUMENT_NAMES.get(sort, "p"), symbol.takes[:position].count(sort)
            variables.append(
                Symbol(names[earlier] if earlier < len(names) else f"{names[0]}{earlier}", sort)()
            )
        letters = [self._letter(str(variable), variable.sort) for variable in variables]
        return symbol(*variables), formula_text(self.families.value(symbol, letters))

    def _letter(self, name: str, sort: object) -> Value:
        if sort is SAMPLE and len(self.families.sample_space) == 1:
            return 0
        if sort is INTEGER and self._from_one:
            return sympy.Symbol(name, integer=True, positive=True)
        if sort is not VECTOR:
            return sympy.Symbol(name)
        dimension = self.families.dimension
        return Vector(sympy.symbols(f"{name}_1:{dimension + 1}") if dimension > 1 else [sympy.Symbol(name)])


def counterexample(goal: Goal, instance: Instance, evaluator: Evaluator, outcome: Outcome) -> Counterexample:
    """`outcome` is what the exact `evaluator` found."""
    rows, describer = [*_spaces(goal, evaluator)], _Describer(goal, instance)
    for symbol in sorted(
        goal.symbols, key=lambda symbol: (symbol in goal.setting.equations, bool(symbol.takes))
    ):
        with suppress(NoValue):  # a definition that the claim does not use may have no value
            rows += _rows(symbol, describer, evaluator, outcome)
    rows += [row for mark, row in _MEANINGS.items() if any(mark in value for _, value in rows)]
    return Counterexample(tuple(rows), goal.claim, *_sides(outcome))


def _spaces(goal: Goal, evaluator: Evaluator) -> Iterator[Row]:
    if VECTOR in goal.sorts:
        yield "dimension", str(evaluator.families.dimension)
    space = evaluator.families.sample_space
    if len(space) > 1:
        yield "each sample", ", ".join(f"{outcome} with probability {chance}" for outcome, chance in space)
    elif SAMPLE in goal.sorts:
        yield "each sample", "always the same"


def _rows(symbol: Symbol, describer: _Describer, evaluator: Evaluator, outcome: Outcome) -> list[Row]:
    if symbol.is_samples:
        return [(symbol(index), str(value)) for index, value in sorted(outcome.path.drawn.items())]
    equations = evaluator.setting.equations.get(symbol)
    if equations is None:
        return [describer.formula(symbol)]
    if symbol.takes and not any(equation.clause.variables for equation in equations):  # a few terms are given
        term, formula = describer.formula(symbol)
        given = [(e.target, number_text(evaluator.everywhere(e.target, {})[0][1])) for e in equations]
        return [*given, (term, f"{formula} elsewhere")]
    if any(sort is not INTEGER for sort in symbol.takes):
        return []
    indices = sorted(at for each, at in evaluator.computed if each is symbol) if symbol.takes else [()]
    if len(indices) > _MOST_TERMS:
        indices = [*indices[: _MOST_TERMS - 1], indices[-1]]
    rows: list[Row] = []
    for at in indices:
        results = evaluator.on_paths(partial(evaluator.apply, symbol, at), outcome.path)
        values = list(dict.fromkeys(number_text(value) for _, value in results))
        shown = values if len(values) <= _MOST_VALUES else [*values[: _MOST_VALUES - 1], "others"]
        rows.append((symbol(*map(number, at)), " or ".join(shown)))
    return rows


def _sides(outcome: Outcome) -> tuple[str, str]:
    """With enough digits to tell them apart."""
    if not outcome.sides:
        return "false", "true"
    left, right = outcome.sides
    if is_short(left) and is_short(right):
        return number_text(left), number_text(right)
    apart = (n for n in range(4, _MOST_DIGITS) if _rounded(left, n) != _rounded(right, n))
    digits = next(apart, 4)
    return decimal_text(left, digits), decimal_text(right, digits)


def _rounded(value: Value, digits: int) -> list[Decimal]:
    return [Decimal(decimal_text(entry, digits)) for entry in entries(value)]
