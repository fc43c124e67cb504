"""Numeric values for the parameters, at which a combination is first looked for."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from checker.kernel import Poly, canonical, normal
from checker.kernel.solver import CHECK, Problem, run
from checker.terms import INTEGER, Term

from .context import Context
from .scalars import relevant
from .shapes import is_own_product, scalar_parts, unique

_FUNCTIONS: dict[str, Callable[..., float]] = {
    "sqrt": lambda a: math.sqrt(abs(a)), "log": math.log, "exp": math.exp, "pow": math.pow,
    "cos": math.cos, "sin": math.sin, "min": min, "max": max, "abs": abs,
}  # fmt: skip
_SCALAR_SIZES = (0.3, 2.0, 0.03, 12.0, 0.002, 150.0, -0.5)
_IN_DECIMALS = "(set-option :pp.decimal true)(set-option :pp.decimal_precision 16)"
_INTEGER_SIZES = (9.0, 5.0, 2.0, 20.0, 60.0)


class Point:
    """Any atom that has no value yet gets a small positive one, the same in every run."""

    def __init__(self, values: dict[Term, float] | None = None) -> None:
        self.values = values or {}

    def __call__(self, poly: Poly) -> float:
        try:
            return sum(float(c) * math.prod(self._value(b) ** n for b, n in m) for m, c in poly.terms.items())
        except OverflowError:
            return 1e100

    def _value(self, atom: Term) -> float:
        if atom not in self.values:
            square = is_own_product(atom)
            value = _jitter(atom) * (5.0 if atom.sort is INTEGER or square else 0.25)
            if atom.op == "add":
                value = self(normal(atom))
            elif atom.op in _FUNCTIONS:
                with suppress(ValueError, OverflowError):
                    value = max(-1e9, min(1e9, _FUNCTIONS[atom.op](*(self(normal(p)) for p in atom.parts))))
            self.values[atom] = value
        return self.values[atom] or 1e-30  # a parameter that is 0 may stand in a denominator


def _jitter(atom: Term, seed: int = 0) -> float:
    return 1 + (atom.rank + 389 * seed) % 997 / 1500


def admissible(context: Context, parameters: Sequence[Term], seed: int) -> Point | None:
    """A point that meets what the context says of the parameters, and as few coincidences as it can."""
    problem = Problem(canonical(fact.claim) for fact in relevant(context, parameters))
    for parameter in parameters:
        problem.text(parameter)
    script = problem.script
    wanted = [
        part
        for part in unique(p for term in parameters for p in scalar_parts(term))
        if part in problem.names and part.op not in _FUNCTIONS
    ]
    for part in sorted(wanted, key=lambda part: (len(scalar_parts(part)), part.rank * (-1) ** seed)):
        for size in _INTEGER_SIZES if part.sort is INTEGER else _SCALAR_SIZES[seed % 2 :]:
            context.trail.spend(1)
            value = f"{abs(size) * _jitter(part, seed):.5f}"
            fixed = f"{script}(assert (= {problem.names[part]} {value if size > 0 else f'(- {value})'}))"
            if run(fixed + CHECK) == "sat\n":
                script = fixed
                break
    names = [problem.names[part] for part in wanted]
    if not names or run(script + CHECK) != "sat\n":
        return None
    printed = run(f"{script}{CHECK}{_IN_DECIMALS}(get-value ({' '.join(names)}))")
    values = {
        name: float(sign + digits)
        for name, sign, digits in re.findall(r"\((x\d+) (?:\((-) )?([\d.]+)", printed)
    }
    return Point({part: values[name] for part, name in zip(wanted, names, strict=True) if name in values})
