"""Expanding, substituting, and the inequalities that come from a square."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import combinations

from checker import kernel
from checker.kernel import Fact
from checker.search import Context
from checker.search.schemas import Schema
from checker.terms import (
    ONE,
    SCALAR,
    VECTOR,
    E,
    ForAll,
    InputError,
    Ne,
    Piecewise,
    Sum,
    Symbol,
    Term,
    between,
    dot,
    lift,
    norm,
    number,
    sqrt,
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
    bound = (w * _product(u, u) + _product(v, v) / w) / 2

    def derive(context: Context) -> Fact:
        sides = ((_product(u, v), w * u - v), (-_product(u, v), w * u + v))
        parts = ((side <= bound, [(ONE / (w * 2), kernel.square(root))]) for side, root in sides)
        return kernel.conjoin(*(kernel.combine(claim, squares, context.need) for claim, squares in parts))

    return Move("Young's inequality", lambda scene: [provided(scene.context, [w > 0], derive, u, v, w)])


def _product(u: Term, v: Term) -> Term:
    if u is v:
        return (norm(u) if u.sort is VECTOR else u) ** 2
    return dot(u, v) if u.sort is VECTOR else u * v


def cauchy_schwarz(
    a: object, b: object, over: tuple[Term, object, object] | Callable[[Term], Term] | None = None
) -> Move:
    """⟨a, b⟩² ≤ ‖a‖²‖b‖², and its square root. It is for sums `over=(t, 1, T)`, and for E `over=E`."""
    u, v = lift(a), lift(b)

    def averaged(term: Term) -> Term:
        return term if over is None else E(term) if over is E else Sum(term, over)

    first, cross, second = (averaged(_product(p, q)) for p, q in ((u, u), (u, v), (v, v)))
    size = Symbol("lambda", SCALAR)()

    def nonnegative(context: Context, root: Term) -> Fact:
        fact = kernel.square(root)
        if isinstance(over, tuple):
            index, lower, upper = map(lift, over)
            each = kernel.generalise(index, kernel.discharge(between(index, lower, upper), fact))
            return kernel.detach(kernel.termwise(fact.claim, index, lower, upper), each)
        return fact if over is None else kernel.expectation(fact)

    def derive(context: Context) -> Fact:
        def restated(root: Term, value: Term) -> Fact:
            return kernel.restate(nonnegative(context, root), value >= 0, context.need)

        fact = _discriminant()
        for value in first, cross, second:
            fact = kernel.instantiate(fact, value)
        fact = kernel.detach(kernel.detach(fact, restated(u, first)), restated(v, second))
        wanted = fact.claim.parts[0]
        return kernel.detach(
            fact, kernel.generalise(size, restated(size * u - v, wanted.at(size).parts[0]), wanted)
        )

    return Move("Cauchy–Schwarz", lambda scene: [provided(scene.context, [], derive, first, cross, second)])


@cache
def _discriminant() -> Fact:
    """If A, C ≥ 0 and Aλ² - 2Bλ + C ≥ 0 for every λ, then B² ≤ AC and |B| ≤ √A·√C."""
    A, B, C, size = (Symbol(name, SCALAR)() for name in ("A", "B", "C", "lambda"))
    premises = [A >= 0, C >= 0, ForAll(size, size**2 * A - 2 * size * B + C >= 0)]
    signs, quadratic = list(map(kernel.assume, premises[:2])), kernel.assume(premises[2])
    lowest = Piecewise((B / A, Ne(A, 0)), ((C + 1) / B, Ne(B, 0)), (0, True))
    need = Context().assuming(*premises[:2]).need
    squared = kernel.arithmetic(B**2 <= A * C, [*signs, kernel.instantiate(quadratic, lowest)], need)
    roots = (kernel.arithmetic(side <= sqrt(A) * sqrt(C), [*signs, squared], need) for side in (B, -B))
    fact = kernel.conjoin(squared, *roots)
    for premise in reversed(premises):
        fact = kernel.discharge(premise, fact)
    return kernel.generalise(A, kernel.generalise(B, kernel.generalise(C, fact)))
