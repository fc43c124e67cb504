"""The stated laws, choices, unit vectors and limits."""

import inspect
import math
import operator
from itertools import product

import pytest
from kernel_symbols import a, b, c, i, j, n, p, q, u, v

from checker import kernel
from checker.kernel import Refused, assume
from checker.terms import (
    ONE,
    VECTOR,
    ZERO,
    And,
    Eq,
    ForAll,
    Implies,
    InputError,
    Lambda,
    Piecewise,
    Symbol,
    Tends,
    between,
    dot,
    log,
    make,
    norm,
    sqrt,
)

MEANINGS = {
    "add": lambda *parts: sum(parts),
    "mul": lambda *parts: math.prod(parts),
    "neg": operator.neg,
    "pi": lambda: math.pi,
    **{name: getattr(math, name) for name in ("pow", "log", "exp", "cos", "sin")},
    "=": lambda x, y: math.isclose(x, y, abs_tol=1e-12),
    "<=": lambda x, y: x <= y + 1e-12,
    ">=": lambda x, y: x >= y - 1e-12,
    "<": operator.lt,
    ">": operator.gt,
    "!=": operator.ne,
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
}


def value(term, values):
    """Raises if a part that counts is undefined."""
    if term.op == "implies":
        return not value(term.parts[0], values) or value(term.parts[1], values)
    if not term.parts and term.op != "pi":
        return values.get(term, term.head)
    return MEANINGS[term.op](*(value(part, values) for part in term.parts))


@pytest.mark.parametrize("name", kernel.LAWS)
@pytest.mark.parametrize(
    ("variables", "grid"), [((a, b, c), (-2, -0.5, 0, 0.5, 1, 3)), ((n, i, j), (-2, -1, 0, 1, 3))]
)
def test_each_law_is_defined_and_true_on_a_grid(name, variables, grid):
    variables = variables[: len(inspect.signature(kernel.LAWS[name]).parameters)]
    claim = kernel.law(name, *variables).claim
    for point in product(grid, repeat=len(variables)):
        assert value(claim, dict(zip(variables, point, strict=True))), point


def test_branches():
    choice = Piecewise((a, c > 0), (b, True))
    law = And(Implies(c > 0, Eq(choice, a)), Implies(~(c > 0), Eq(choice, b)))
    assert kernel.branches(choice).claim is law


UNIT = Eq(norm(u), 1)
DIFFERENCE = Symbol("e", VECTOR, meaning=Lambda((), u - u))


def resting_on(claim, *hypotheses):
    return kernel.conjuncts(kernel.conjoin(*map(assume, (claim, *hypotheses))))[0]


def test_unit_vector_discharges_only_its_own_hypothesis():
    assert kernel.unit_vector(u.head, resting_on(a > 0, UNIT, Eq(norm(v), 1))).hypotheses == {
        a > 0,
        Eq(norm(v), 1),
    }


def diverges(term):
    return make("diverges", n, term)


SMALL = Tends(p[n], n, 0)


def test_squeeze_between_multiples_of_a_known_limit():
    goal = Tends(q[n], n, a)
    fact = kernel.squeeze(goal, i, ONE, [(b, c, assume(SMALL))])
    caught = between(q[i] - a, ZERO + b * (p[i] - 0), ZERO + c * (p[i] - 0))
    assert fact.claim is Implies(ForAll(i, caught, make("and", i >= 1)), goal)
    assert fact.hypotheses == {SMALL}


def test_a_divergent_goal_must_be_positive():
    eventually = kernel.squeeze(diverges(q[n]), i, ONE, [(b, c, assume(diverges(p[n])))]).claim.parts[0]
    caught = between(1 / q[i], ZERO + b * (1 / p[i]), ZERO + c * (1 / p[i]))
    assert eventually is ForAll(i, And(q[i] > 0, caught), And(i >= 1, p[i] > 0))


def test_unbounded():
    assert kernel.unbounded(n).claim is And(*map(diverges, (n, sqrt(n), log(n), sqrt(n) / log(n))))


@pytest.mark.parametrize(
    ("rule", "arguments"),
    [
        (kernel.law, ["exp is positive", u]),
        (kernel.branches, [a + b]),
        (kernel.unit_vector, [u.head, assume(UNIT)]),
        (kernel.unit_vector, [DIFFERENCE, resting_on(a > 0, Eq(norm(DIFFERENCE()), 1))]),
        (kernel.unit_vector, [u.head, resting_on(a > 0, UNIT, dot(u, v) > 1)]),
        (kernel.squeeze, [SMALL, i, ONE, [(i, i, assume(Tends(1 / n, n, 0)))]]),
        (kernel.squeeze, [SMALL, i, i + 1, []]),
        (kernel.squeeze, [Tends(p[n], n, p[i]), i, ONE, []]),
        (kernel.squeeze, [SMALL, i, ONE, [(ONE, ONE, assume(Tends(i / n, n, 0)))]]),
        (kernel.squeeze, [SMALL, i, ONE, [(ONE, ONE, assume(a > 0))]]),
        (kernel.squeeze, [SMALL, 2 * i, ONE, []]),
        (kernel.squeeze, [a > 0, i, ONE, []]),
        (kernel.unbounded, [-n]),
        (kernel.unbounded, [a]),
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_near_misses(rule, arguments):
    with pytest.raises((Refused, InputError)):
        rule(*arguments)
