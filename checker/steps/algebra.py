"""Expanding, substituting, and the inequalities that come from a square."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations

from checker import kernel
from checker.kernel import Fact
from checker.search import Context, inequalities
from checker.search.inequalities import inner_product
from checker.search.schemas import Schema
from checker.terms import (
    ONE,
    InputError,
    Term,
    dot,
    lift,
    norm,
    number,
)

from .hints import Hint, Move, Scene, citing, conclusions, generalised, provided
from .written import added, edited, multiplied, scalar_and_vector, summands, with_equations


def _equations(scene: Scene, hints: tuple[Hint, ...]) -> list[Schema]:
    found = [s for hint in hints for s in conclusions(scene.facts(hint))]
    if any(schema.conclusion.op != "=" for schema in found):
        raise InputError("only an equation can be substituted")
    return found


def substitute(*equations: Hint) -> Move:
    """Put the right side of each equation, such as a schedule, for its left side."""
    return citing(
        "substitution", equations, lambda scene, line: with_equations(line, _equations(scene, equations))
    )


def expand_norm(*equations: Hint) -> Move:
    """Put in the equations, such as an update rule, and multiply out the squared norms."""

    def result(scene: Scene, line: Term) -> Term:
        rules = _equations(scene, equations)

        def expanded(term: Term) -> Term | None:
            if term.op != "pow" or term.parts[0].op != "norm" or term.parts[1] is not number(2):
                return None
            (vector,) = term.parts[0].parts
            return (
                None
                if rules and with_equations(vector, rules) is vector
                else _square_of(with_equations(vector, rules))
            )

        return edited(line, expanded)

    return citing("expanding the norm", equations, result)


def _square_of(vector: Term) -> Term:
    """As a paper expands it: the terms without a factor stay together, if there are others."""
    terms = [(sign, *scalar_and_vector(term)) for sign, term in summands(vector)]
    bare = [(sign, v) for sign, factor, v in terms if factor is number(1)]
    if 1 < len(bare) < len(terms):
        terms = [(1, number(1), added(bare)), *(term for term in terms if term[1] is not number(1))]
    squares = [(1, multiplied([c if c is number(1) else c**2, norm(v) ** 2])) for _, c, v in terms]
    crosses = [
        (r * s, multiplied([number(2), a, b, dot(u, v)])) for (r, a, u), (s, b, v) in combinations(terms, 2)
    ]
    return added([squares[0], *crosses, *squares[1:]])


def square(term: object) -> Move:
    """The square of a scalar, or the squared norm of a vector, is at least 0."""
    value = lift(term)
    return Move("a square", lambda scene: [generalised(scene.context, kernel.square(value), [value])])


def young(a: object, b: object, weight: object = 1) -> Move:
    """|⟨a, b⟩| ≤ (weight·‖a‖² + ‖b‖²/weight)/2, for vectors or scalars and a positive weight."""
    u, v, w = lift(a), lift(b), lift(weight)
    bound = (w * inner_product(u, u) + inner_product(v, v) / w) / 2

    def derive(context: Context) -> Fact:
        sides = ((inner_product(u, v), w * u - v), (-inner_product(u, v), w * u + v))
        parts = ((side <= bound, [(ONE / (w * 2), kernel.square(root))]) for side, root in sides)
        return kernel.conjoin(*(kernel.combine(claim, squares, context.need) for claim, squares in parts))

    return Move("Young's inequality", lambda scene: [provided(scene.context, [w > 0], derive, u, v, w)])


def cauchy_schwarz(
    a: object, b: object, over: tuple[Term, object, object] | Callable[[Term], Term] | None = None
) -> Move:
    """⟨a, b⟩² ≤ ‖a‖²‖b‖², and its square root. It is for sums `over=(t, 1, T)`, and for E `over=E`."""
    u, v = lift(a), lift(b)

    entries = inequalities.gram_entries(u, v, over)

    def derive(context: Context) -> Fact:
        return inequalities.cauchy_schwarz(context, u, v, over)

    return Move("Cauchy–Schwarz", lambda scene: [provided(scene.context, [], derive, *entries)])
