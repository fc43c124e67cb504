"""Convex sets, and projections on them."""

from __future__ import annotations

from typing import Any

from checker.derivation import Derivation, Line
from checker.notation import text
from checker.terms import ForAll, In, Symbol, Term, dot, norm

from .points import u, v, weight


def projection(d: Derivation, C: Symbol, name: str = "Pi") -> tuple[Any, Line]:
    """The projection on a non-empty closed convex set, and the hypothesis that defines it."""
    Pi = d.functions(name, v, vector=True)
    obtuse = ForAll(u, dot(v - Pi(v), u - Pi(v)) <= 0, In(u, C))
    return Pi, d.assume(f"{text(Pi)} projects on {text(C)}", In(Pi(v), C), obtuse, for_all=v)


def convex_set(d: Derivation, C: Symbol) -> Line:
    """C holds the segment between any two of its points."""
    where = [weight >= 0, weight <= 1, In(u, C), In(v, C)]
    segment = In((1 - weight) * u + weight * v, C)
    return d.assume(f"{text(C)} is convex", segment, for_all=[u, v, weight], where=where)


def diameter(d: Derivation, C: Symbol, R: Term) -> Line:
    return d.assume("bounded domain", norm(u - v) <= R, for_all=(u, v), where=[In(u, C), In(v, C)])


def nonexpansive(d: Derivation, C: Symbol, Pi: Symbol, projects: Line) -> Line:
    """Proves that projecting brings a point no further from any point of the set."""
    closer = norm(Pi(v) - u) ** 2 <= norm(v - u) ** 2
    return d.lemma(f"{text(Pi)} brings points closer", closer, by=projects, for_all=(u, v), where=In(u, C))
