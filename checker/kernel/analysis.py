"""Stated laws of logarithms, powers, choices and limits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add

from checker.terms import (
    INTEGER,
    ONE,
    VECTOR,
    ZERO,
    And,
    Eq,
    ForAll,
    Implies,
    Or,
    Symbol,
    Term,
    between,
    cos,
    exp,
    log,
    make,
    norm,
    pi,
    sin,
)

from .definedness import power_defined
from .fact import Fact, conclude, require

LAWS: dict[str, Callable[..., Term]] = {
    "log is concave": lambda a, b: Implies(And(a > 0, b > 0), b * (log(a) - log(b)) <= a - b),
    "log of a product": lambda a, b: Implies(And(a > 0, b > 0), Eq(log(a * b), log(a) + log(b))),
    "log undoes exp": lambda a: Eq(log(exp(a)), a),
    "exp undoes log": lambda a: Implies(a > 0, Eq(exp(log(a)), a)),
    "exp is positive": lambda a: exp(a) > 0,
    "exp is convex": lambda a, b: exp(a) >= exp(b) * (1 + a - b),
    "exp of a sum": lambda a, b: Eq(exp(a + b), exp(a) * exp(b)),
    "power by exp": lambda a, p: Implies(a > 0, Eq(a**p, exp(p * log(a)))),
    "sign of a power": lambda a, p: And(Implies(a > 0, a**p > 0), Implies(And(a >= 0, p >= 0), a**p >= 0)),
    "power of zero": lambda a, p: Implies(And(Eq(a, 0), p > 0), Eq(a**p, 0)),
    "zeroth power": lambda a, p: Implies(Eq(p, 0), Eq(a**p, 1)),
    "product of powers": lambda a, p, q: Implies(
        And(power_defined(a, p), power_defined(a, q)), Eq(a ** (p + q), a**p * a**q)
    ),
    "power is monotone": lambda a, b, p: Implies(And(a >= 0, a <= b, p >= 0), a**p <= b**p),
    "power is concave": lambda a, b, p: Implies(
        And(a > 0, b > 0, p >= 0, p <= 1), b * a**p <= b**p * (b + p * (a - b))
    ),
    "power is convex": lambda a, b, p: Implies(
        And(a > 0, b > 0, Or(p <= 0, p >= 1)), b * a**p >= b**p * (b + p * (a - b))
    ),
    "cos and sin": lambda a: Eq(cos(a) ** 2 + sin(a) ** 2, 1),
    "pi": lambda: And(100 * pi > 314, 100 * pi < 315),
}


def law(name: str, *scalars: Term) -> Fact:
    """⊢ one of the `LAWS`, for these scalars."""
    require(all(scalar.sort is not VECTOR for scalar in scalars), "these laws are about scalars")
    return conclude("law", LAWS[name](*scalars), detail=name)


def branches(choice: Term) -> Fact:
    """⊢ a choice equals its first value if its condition holds, and its second if not."""
    require(choice.op == "if", "this is not a choice")
    condition, first, second = choice.parts
    return conclude(
        "branches", And(Implies(condition, Eq(choice, first)), Implies(~condition, Eq(choice, second)))
    )


def unit_vector(vector: Symbol, fact: Fact) -> Fact:
    """P, under the hypothesis ‖e‖ = 1 ⊢ P, without it; if nothing else mentions e.

    This is where the dimension is taken to be at least 1.
    """
    others = fact.hypotheses - {Eq(norm(vector()), 1)}
    require(vector().is_variable, "this is not a variable")
    require(all(vector not in claim.free for claim in (fact.claim, *others)), "the unit vector is mentioned")
    return conclude("unit vector", fact.claim, fact, hypotheses=others)


def vanishing(limit: Term, index: Term) -> Term:
    """The term that a limit claim says tends to 0."""
    require(limit.op in ("tends", "diverges"), "this is not a limit")
    return limit.at(index) - limit.parts[2] if limit.op == "tends" else ONE / limit.at(index)


def squeeze(goal: Term, index: Term, start: Term, limits: Sequence[tuple[Term, Term, Fact]]) -> Fact:
    """Limits, each with two constants ⊢ (eventually Σ low·z ≤ g ≤ Σ high·z) → the goal.

    Each z, and g for the goal, is the term that `vanishing` gives. Eventually means: from `start` on,
    wherever the divergent terms are positive. A goal that diverges must be shown positive too.
    """
    limits = tuple(limits)
    constants = [start, goal, *(term for low, high, fact in limits for term in (low, high, fact.claim))]
    require(index.is_variable and index.sort is INTEGER, "a limit is over an integer variable")
    require(all(index.head not in term.free for term in constants), "a constant depends on the index")
    lower = reduce(add, (low * vanishing(fact.claim, index) for low, _, fact in limits), ZERO)
    upper = reduce(add, (high * vanishing(fact.claim, index) for _, high, fact in limits), ZERO)
    large = [fact.claim.at(index) > 0 for _, _, fact in limits if fact.claim.op == "diverges"]
    caught = between(vanishing(goal, index), lower, upper)
    if goal.op == "diverges":
        caught = And(goal.at(index) > 0, caught)
    eventually = ForAll(index, caught, make("and", index >= start, *large))
    return conclude("squeeze", Implies(eventually, goal), *(fact for _, _, fact in limits))


def unbounded(index: Term) -> Fact:
    """⊢ n, √n, ln n and √n/ln n grow without bound."""
    growing = (index, make("sqrt", index), log(index), make("sqrt", index) / log(index))
    return conclude("unbounded", And(*(make("diverges", index, term) for term in growing)))
