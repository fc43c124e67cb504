"""Check convergence proofs step by step, for symbolic T and any dimension."""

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
