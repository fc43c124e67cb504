"""Objectives, and the classes that they may belong to."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from checker.derivation import Derivation, Line
from checker.notation import text
from checker.terms import In, Symbol, Term, dot, mean, norm

from .points import u, v, xi


class Function:
    """A real function of a vector, with a gradient or a chosen subgradient: `f(x)` and `f.gradient(x)`.

    With `per=samples` it is a loss on one sample, `f(samples[t], x)`. With `per=t` it is a sequence of
    functions, `f[t](x)`. With `on=C`, what is assumed of it holds on that
    set only.
    """

    def __init__(
        self,
        d: Derivation,
        name: str,
        gradient: str | None = None,
        per: Symbol | Term | None = None,
        on: Symbol | None = None,
        random: bool = False,
    ) -> None:
        self.d, self.name, self.domain = d, name, on
        self.family = () if per is None else (xi if isinstance(per, Symbol) else per,)
        declare = partial(d.functions, random=random)
        self.value = declare(name, *self.family, v)
        self.gradient = declare(gradient or f"grad_{name}", *self.family, v, vector=True)

    def __call__(self, *arguments: object) -> Any:
        return self.value(*arguments)

    def __getitem__(self, index: object) -> Any:
        return self.value[index]

    def mean(self, name: str | None = None, gradient: str | None = None) -> Function:
        """The mean of a loss over one sample, with the mean of its gradients."""
        averaged = copy(self)
        averaged.name, averaged.family = name or self.name, ()
        averaged.value = self.d.let(averaged.name, mean(xi, self(xi, v)), v)
        slope = mean(xi, self.gradient(xi, v))
        averaged.gradient = self.d.let(gradient, slope, v) if gradient else lambda point: slope.subs(v, point)
        return averaged

    def assume(self, name: str, claim: Callable[[Any, Any], Term]) -> Line:
        """Assume `claim(f, g)`, in the points u and v, of each member f and its gradient g."""
        body = claim(partial(self.value, *self.family), partial(self.gradient, *self.family))
        points = [point for point in (u, v) if point.head in body.free]
        inside = [In(point, self.domain) for point in points] if self.domain else []
        return self.d.assume(name, body, for_all=[*self.family, *points], where=inside)


def convex(f: Function) -> Line:
    return f.assume(f"{text(f.value)} is convex", lambda f, g: f(v) >= f(u) + dot(g(u), v - u))


def strongly_convex(f: Function, mu: Term) -> Line:
    return f.assume(
        f"{text(f.value)} is strongly convex",
        lambda f, g: f(v) >= f(u) + dot(g(u), v - u) + mu / 2 * norm(v - u) ** 2,
    )


def smooth(f: Function, L: Term) -> Line:
    """Smoothness, in the form of the descent lemma."""
    return f.assume(
        f"{text(f.value)} is smooth", lambda f, g: f(v) <= f(u) + dot(g(u), v - u) + L / 2 * norm(v - u) ** 2
    )


def lipschitz(f: Function, G: Term) -> Line:
    """Every gradient has norm at most G."""
    return f.assume("bounded gradients", lambda f, g: norm(g(v)) <= G)


def polyak_lojasiewicz(f: Function, mu: Term, x_star: Term) -> Line:
    return f.assume("Polyak–Łojasiewicz", lambda f, g: norm(g(v)) ** 2 >= 2 * mu * (f(v) - f(x_star)))


def minimiser(f: Function, x_star: Term) -> Line:
    """`x_star` minimises f, over its set if it has one."""
    if f.domain:
        f.d.assume("the minimiser is feasible", In(x_star, f.domain))
    return f.assume("minimiser", lambda f, g: f(x_star) <= f(v))
