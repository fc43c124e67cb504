"""Steps that minimise something, and the optimality conditions that they give."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from checker.derivation import Derivation, Line
from checker.notation import text
from checker.steps import cases, square
from checker.terms import SCALAR, ForAll, In, Symbol, Term, dot, norm

from .points import u, v

weight = Symbol("lambda", SCALAR)()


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
    """Assumes that h is convex and that its proximal map P exists. Proves that (v - P(v))/eta is a
    subgradient there.
    """
    chords = convex_on_segments(d, h, on)
    P, least = argmin(d, name, lambda centre, point: h(point) + norm(point - centre) ** 2 / (2 * eta), on)
    slack, spread = h(u) - h(P(v)) - dot(v - P(v), u - P(v)) / eta, norm(u - P(v)) ** 2 / (2 * eta)
    inside = [In(u, on)] if on else []
    towards = [chords.at(u=P(v), v=u), least.at(u=(1 - weight) * P(v) + weight * u)]
    short = d.lemma(
        f"a short move from {name}",
        slack + weight * spread >= 0,
        by=towards,
        for_all=(u, v, weight),
        where=[*inside, weight > 0, weight <= 1],
    )
    # Were the slack negative, this move would be short enough to do better than the minimiser.
    better = short.at({weight: -slack / (spread - slack)})
    claim = h(u) >= h(P(v)) + dot(v - P(v), u - P(v)) / eta
    return P, d.lemma(
        f"optimality of {name}",
        claim,
        by=[cases(slack < 0), better, square(u - P(v))],
        for_all=(u, v),
        where=inside,
    )
