"""Check convergence proofs step by step, for symbolic T and any dimension."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sympy import Rational, oo

    from .derivation import Derivation, Line
    from .terms import (
        Abs,
        And,
        E,
        Eq,
        ForAll,
        Implies,
        In,
        InputError,
        Known,
        Max,
        Min,
        Ne,
        Not,
        Or,
        Piecewise,
        Sum,
        Tends,
        Term,
        ceiling,
        cos,
        dot,
        exp,
        floor,
        log,
        mean,
        norm,
        pi,
        sin,
        sqrt,
    )  # fmt: skip

__all__ = [
    "Abs", "And", "Derivation", "E", "Eq", "ForAll", "Implies", "In", "InputError", "Known", "Line", "Max",
    "Min", "Ne", "Not", "Or", "Piecewise", "Rational", "Sum", "Tends", "Term", "ceiling", "cos", "dot", "exp",
    "floor", "log", "mean", "norm", "oo", "pi", "sin", "sqrt",
]  # fmt: skip

_HOMES = {
    "Derivation": "checker.derivation",
    "Line": "checker.derivation",
    "Rational": "sympy",
    "oo": "sympy",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Each name loads when it is first used, so that the command can set itself up before sympy loads."""
        if name not in __all__:
            raise AttributeError(f"module 'checker' has no attribute {name!r}")
        return getattr(import_module(_HOMES.get(name, "checker.terms")), name)

    def __dir__() -> list[str]:
        return __all__
