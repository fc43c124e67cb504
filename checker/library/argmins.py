"""Steps that minimise something, and the optimality conditions that they give."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from checker.derivation import Derivation, Line
from checker.notation import text
from checker.steps import cases, square
from checker.steps.hints import Hint
from checker.terms import ONE, ForAll, In, Symbol, Term, dot, norm

from .functions import Function
from .points import u, v, weight


def convex_on_segments(d: Derivation, h: Symbol, on: Symbol | None = None) -> Line:
    """Convexity with no gradient in sight: h lies below its chords, and its domain `on` holds them."""
    point = (1 - weight) * u + weight * v
    claims = [*([In(point, on)] if on else []), h(point) <= (1 - weight) * h(u) + weight * h(v)]
    where = [weight >= 0, weight <= 1, *([In(u, on), In(v, on)] if on else [])]
    return d.assume(f"{text(h)} is convex", *claims, for_all=(u, v, weight), where=where)


def argmin(
    d: Derivation, name: str, objective: Callable[[Term, Term], Term], on: Symbol | None = None
) -> tuple[Any, Line]:
    """A function P for which P(v) minimises `objective(v, u)` over u, and the hypothesis that it does."""
    P = d.functions(name, v, vector=True)
    least = objective(v, P(v)) <= objective(v, u)
    claims = [In(P(v), on), ForAll(u, least, In(u, on))] if on else [ForAll(u, least)]
    return P, d.assume(f"{text(P)} is a minimiser", *claims, for_all=v)


def prox(
    d: Derivation, h: Symbol, eta: Term, on: Symbol | None = None, name: str = "prox"
) -> tuple[Any, Line]:
    """Assumes that h is convex with proximal map P. Proves that (v - P(v))/eta is a subgradient."""
    chords = convex_on_segments(d, h, on)
    P, least = argmin(d, name, lambda centre, point: h(point) + norm(point - centre) ** 2 / (2 * eta), on)
    inside = [In(u, on)] if on else []
    towards = [chords.at(u=P(v), v=u), least.at(u=(1 - weight) * P(v) + weight * u)]
    claim = h(u) >= h(P(v)) + dot(v - P(v), u - P(v)) / eta
    return P, _in_the_limit(
        d, f"optimality of {name}", claim, (ONE / (eta * 2), u - P(v)), towards, [u, v], inside
    )


def quadratic_growth(f: Function, mu: Term, x_star: Term, strongly_convex: Line, minimiser: Line) -> Line:
    """For a strongly convex f, smooth or not: f(v) ≥ f(x*) + (μ/2)‖v - x*‖². Its set must be convex."""
    between = (1 - weight) * x_star + weight * v
    hints = [strongly_convex.at(u=between, v=end) for end in (v, x_star)] + [minimiser.at(v=between)]
    claim, inside = f(v) >= f(x_star) + mu / 2 * norm(v - x_star) ** 2, [In(v, f.domain)] if f.domain else []
    return _in_the_limit(f.d, "quadratic growth", claim, (mu / 2, v - x_star), hints, [v], inside)


def _in_the_limit(
    d: Derivation,
    name: str,
    claim: Term,
    error: tuple[Term, Term],
    hints: list[Hint],
    points: list[Term],
    inside: list[Term],
) -> Line:
    """Prove a ≥ b, where the hints give a + λc‖w‖² ≥ b for each λ in (0, 1]. The `error` is (c, w)."""
    slack, spread = claim.parts[0] - claim.parts[1], error[0] * norm(error[1]) ** 2
    nearly = claim.parts[0] + weight * spread >= claim.parts[1]
    where = [*inside, weight > 0, weight <= 1]
    short = d.lemma(f"{name}, nearly", nearly, by=hints, for_all=[*points, weight], where=where)
    # Were the slack negative, this weight would be small enough to break that line.
    small = short.at({weight: -slack / (spread - slack)})
    return d.lemma(name, claim, by=[cases(slack < 0), small, square(error[1])], for_all=points, where=inside)
