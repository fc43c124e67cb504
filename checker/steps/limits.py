"""Limits as the horizon grows, from limits already known."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from checker import kernel
from checker.kernel import Fact, Poly, normal
from checker.search import Context
from checker.search.context import Prover
from checker.search.shapes import SPARE, as_fraction
from checker.terms import INTEGER, LIMITS, ONE, InputError, Term, lift

from .hints import Hint, Move, Scene
from .written import added


def limits(*known: Hint, start: object = 1) -> Move:
    """A limit that is a sum of constant multiples of `known` limits, of reciprocals of terms that diverge,
    and of 1/n, 1/√n, 1/ln n and ln n/√n; or whose term is squeezed, from `start` on, by the known ones or
    else by 1/√n.
    """
    given: list[Fact] = []

    def facts(scene: Scene) -> list[Fact]:
        given[:] = [fact for hint in known for fact in scene.facts(hint)]
        if any(fact.claim.op not in LIMITS for fact in given):
            raise InputError("limits() takes lines that state a limit with Tends")
        return []

    def strategy(rest: Callable[[Sequence[Fact]], Prover]) -> Prover:
        def by_squeezing(context: Context, goal: Term) -> Fact:
            if goal.op not in LIMITS:
                raise InputError("limits() proves a claim that states a limit with Tends")
            n = context.unused(SPARE[INTEGER], goal)
            vanishing, basic = normal(kernel.vanishing(goal, n)), kernel.conjuncts(kernel.unbounded(n))
            weights, left = _multiples(vanishing, n, [*given, *basic])
            if left.terms:
                sizes = vanishing.split(lambda base: n.head in base.free).values()
                size = added([(1, ONE), *((1, abs(as_fraction(coefficient))) for coefficient in sizes)])
                bounds = [(-size, size, fact) for fact in given or basic[1:2]]
            else:
                bounds = [(weight, weight, fact) for weight, fact in weights]
            rule = kernel.squeeze(goal, n, lift(start), bounds)
            return kernel.detach(rule, context.introduce(rule.claim.parts[0], rest([])))

        return by_squeezing

    return Move("limits", facts, strategy=strategy, cites=known)


def _multiples(poly: Poly, n: Term, known: Sequence[Fact]) -> tuple[list[tuple[Term, Fact]], Poly]:
    """Take constant multiples of the known vanishing terms off a polynomial."""

    def rows(poly: Poly) -> dict[kernel.Monomial, Poly]:
        return poly.split(lambda base: n.head in base.free)

    weights = []
    for fact in known:
        vanishing = normal(kernel.vanishing(fact.claim, n))
        for row, coefficient in rows(vanishing).items():
            if row and row in rows(poly):
                weight = rows(poly)[row] * coefficient.inverse()
                weights.append((as_fraction(weight), fact))
                poly -= weight * vanishing
                break
    return weights, poly
