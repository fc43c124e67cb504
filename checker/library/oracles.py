"""Stochastic gradients."""

from __future__ import annotations

from typing import Any

from checker.derivation import Derivation, Line
from checker.terms import Eq, In, Symbol, Term, mean, norm

from .functions import Function
from .points import v, xi


def oracle(d: Derivation, name: str = "g") -> Any:
    """A vector `g(samples[t], x)` for each sample and point."""
    return d.functions(name, xi, v, vector=True)


def _everywhere(f: Function, name: str, claim: Term) -> Line:
    return f.d.assume(name, claim, for_all=v, where=[In(v, f.domain)] if f.domain else [])


def unbiased(f: Function, g: Symbol) -> Line:
    """The mean of g is the gradient of f."""
    return _everywhere(f, "unbiased", Eq(mean(xi, g(xi, v)), f.gradient(v)))


def bounded_variance(f: Function, g: Symbol, sigma: Term) -> Line:
    return _everywhere(f, "bounded variance", mean(xi, norm(g(xi, v) - f.gradient(v)) ** 2) <= sigma**2)


def bounded_second_moment(f: Function, g: Symbol, G: Term) -> Line:
    """The mean of ‖g‖² is at most G², wherever f is considered."""
    return _everywhere(f, "bounded second moment", mean(xi, norm(g(xi, v)) ** 2) <= G**2)
