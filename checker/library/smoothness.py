"""Lemmas about smooth functions. Each adds its proof to the derivation."""

from __future__ import annotations

from functools import partial

from checker.derivation import Line
from checker.notation import text
from checker.terms import Eq, Term, dot, norm

from .functions import Function
from .points import u, v


def cocoercive(f: Function, L: Term, convex: Line, smooth: Line) -> Line:
    """For a convex L-smooth f: ‖∇f(v) - ∇f(u)‖² ≤ 2L(f(v) - f(u) - ⟨∇f(u), v - u⟩)."""
    value, slope = partial(f.value, *f.family), partial(f.gradient, *f.family)
    change = slope(v) - slope(u)
    between = v - change / L
    claim = norm(change) ** 2 <= 2 * L * (value(v) - value(u) - dot(slope(u), v - u))
    hints = [convex.at(u=u, v=between), smooth.at(u=v, v=between)]
    return f.d.lemma(
        f"the gradient of {text(f.value)} is cocoercive", claim, by=hints, for_all=[*f.family, u, v]
    )


def stationary(f: Function, x_star: Term, L: Term, smooth: Line, minimiser: Line) -> Line:
    """The gradient of a smooth f, or of the mean of smooth losses, is 0 at its minimiser."""
    lower = x_star - f.gradient(x_star) / L
    hints = [smooth.at(u=x_star, v=lower), minimiser.at(v=lower)]
    return f.d.lemma("the minimiser is stationary", Eq(f.gradient(x_star), 0), by=hints)
