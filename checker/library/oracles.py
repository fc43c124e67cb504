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


def _assume(f: Function, name: str, claim: Term, at: Term | None) -> Line:
    """At every point where f is considered, or only `at` a given one, such as x[t]."""
    if at is not None:
        return f.d.assume(name, claim.subs(v, at))
    return f.d.assume(name, claim, for_all=v, where=[In(v, f.domain)] if f.domain else [])


def unbiased(f: Function, g: Symbol, at: Term | None = None) -> Line:
    """The mean of g is the gradient of f."""
    return _assume(f, "unbiased", Eq(mean(xi, g(xi, v)), f.gradient(v)), at)


def bounded_variance(f: Function, g: Symbol, sigma: Term, at: Term | None = None) -> Line:
    return _assume(f, "bounded variance", mean(xi, norm(g(xi, v) - f.gradient(v)) ** 2) <= sigma**2, at)


def bounded_second_moment(f: Function, g: Symbol, G: Term, at: Term | None = None) -> Line:
    return _assume(f, "bounded second moment", mean(xi, norm(g(xi, v)) ** 2) <= G**2, at)
