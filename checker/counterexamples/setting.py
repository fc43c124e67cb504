"""The hypotheses, sorted into equations to compute with and conditions to check."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from checker.entries import Hypothesis
from checker.terms import Eq, Symbol, Term

from .clauses import Clause, clauses, symbols_of
from .equations import Equation, readings
from .roles import Roles


class Setting:
    def __init__(self, hypotheses: Sequence[Hypothesis], premises: Sequence[Term] = ()) -> None:
        self.equations: dict[Symbol, list[Equation]] = {}
        self.conditions: list[Clause] = []
        claims = [*(hypothesis.claim for hypothesis in hypotheses), *premises]
        self.symbols = symbols_of(*claims)
        assumed: list[Clause] = []
        for hypothesis in hypotheses:
            for clause in clauses(hypothesis.claim):
                if hypothesis.kind != "definition" or not self._define(clause):
                    assumed.append(clause)
        assumed += [clause for premise in premises for clause in clauses(premise)]
        self._settled = set(self.equations)
        for clause in assumed:
            self._assume(clause)
        self.recursive = {symbol for symbol in self.equations if symbol in self.reach([symbol])}
        self.roles = Roles(assumed, computed=self.equations)

    def reach(self, symbols: Sequence[Symbol]) -> set[Symbol]:
        """Everything that these symbols are computed from."""
        found: set[Symbol] = set()
        pending = list(symbols)
        while pending:
            for equation in self.equations.get(pending.pop(), ()):
                pending += [symbol for symbol in equation.inputs if symbol not in found]
                found.update(equation.inputs)
        return found

    def _define(self, clause: Clause) -> bool:
        """A definition holds by construction, wherever its right side is defined."""
        equation = next(readings(clause), None)
        if equation is None or equation.target is not clause.conclusion.parts[0]:
            return False
        self.equations.setdefault(equation.target.head, []).append(equation)
        if not clause.variables:
            self.conditions.append(clause)
        return True

    def _assume(self, clause: Clause) -> None:
        """Chance seldom meets an assumed equation, so compute one side from the other where that is safe."""
        for equation in readings(clause):
            symbol = equation.target.head
            others = [each for each in equation.inputs if each is not symbol]
            if symbol in self._settled or symbol.is_samples or symbol in self.reach(others):
                continue
            if symbol not in equation.inputs:
                self.equations.setdefault(symbol, []).append(equation)
                break
            if equation.steps_forward and not any(e.clause.variables for e in self.equations.get(symbol, ())):
                # Standing first, it holds by construction. What is left to check is that it is defined.
                self.equations.setdefault(symbol, []).insert(0, equation)
                clause = replace(clause, conclusion=Eq(equation.body, equation.body))
                break
        self.conditions.append(clause)
