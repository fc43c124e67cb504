"""Each rule for sums states a law. The laws are tried on numbers, over empty and reversed ranges too."""

from itertools import product

import pytest
from kernel_symbols import a, i, j, n, p, q

from checker import kernel
from checker.kernel import Refused, canonical
from checker.terms import (
    ONE,
    TRUE,
    ZERO,
    And,
    Eq,
    ForAll,
    Implies,
    InputError,
    Max,
    Min,
    Ne,
    Sum,
    between,
    lift,
    make,
)

RANGES = [(lift(lower), lift(upper)) for lower, upper in product((-1, 1), range(-3, 4))]


def holds(claim):
    """The truth of a claim about polynomials in the integers. Every range lies within -6..6."""
    match claim.op:
        case "forall":
            return all(holds(claim.at(lift(value))) for value in range(-6, 7))
        case "implies":
            return not holds(claim.parts[0]) or holds(claim.parts[1])
        case "and":
            return all(map(holds, claim.parts))
    form = canonical(claim)
    assert not form.free
    return form is TRUE


@pytest.mark.parametrize(
    "rule",
    [
        lambda lower, upper: kernel.termwise(i < i**3, i, lower, upper),
        lambda lower, upper: kernel.termwise(i <= i**2, i, lower, upper),
        lambda lower, upper: kernel.split(Sum(2**i, (i, lower, upper)), ONE),
        lambda lower, upper: kernel.split(Sum(2**i, (i, lower, upper)), -ONE),
        lambda lower, upper: kernel.reindex(Sum(2**i, (i, lower, upper)), ONE + 1),
        lambda lower, upper: kernel.reindex(Sum(2**i, (i, lower, upper)), ONE + 1, reverse=True),
        lambda lower, upper: kernel.telescope(2**i, i, lower, upper),
    ],
    ids=["strict", "termwise", "split", "split early", "shift", "reverse", "telescope"],
)
def test_the_laws_hold_on_every_range(rule):
    for lower, upper in RANGES:
        assert holds(rule(lower, upper).claim), (lower, upper)


def test_what_the_laws_say():
    first, second = Sum(p[i], (i, ONE, n)), Sum(q[i], (i, ONE, n))
    each = ForAll(i, p[i] <= q[i], between(i, ONE, n))
    assert kernel.termwise(p[i] <= q[i], i, ONE, n).claim is Implies(each, first <= second)
    halves = Sum(p[i], (i, 1, j)) + Sum(p[i], (i, j + 1, n))
    assert kernel.split(first, j).claim is Implies(between(j, ONE - 1, n), Eq(first, halves))
    differences = Sum(p[i + 1] - p[i], (i, 1, n))
    assert kernel.telescope(p[i], i, ONE, n).claim is Implies(n >= ONE - 1, Eq(differences, p[n + 1] - p[1]))


def test_an_offset_is_not_captured():
    moved = kernel.reindex(Sum(p[i], (i, 1, n)), i).claim.parts[1]
    assert canonical(moved) is canonical(Sum(p[j + i], (j, 1 - i, n - i)))


TERM = 2**i * 5**j
TRIANGLE = Sum(TERM, (j, 1, i), (i, 1, 3))


@pytest.mark.parametrize(("lower", "same"), [(j, True), (ONE, False), (j + 1, False)], ids=str)
def test_exchange_asks_for_the_same_pairs(lower, same):
    condition, equation = kernel.exchange(TRIANGLE, Sum(TERM, (i, lower, 3), (j, 1, 3))).claim.parts
    assert holds(condition) == holds(equation) == same


@pytest.mark.parametrize(("extreme", "beyond"), [(Min, lambda x, y: x <= y), (Max, lambda x, y: x >= y)])
def test_extreme(extreme, beyond):
    term = extreme(p[i], (i, 1, n))
    each, attained = kernel.extreme(term, q[i]).claim.parts
    assert each.at(j) is Implies(between(j, ONE, n), beyond(term, p[j]))
    bounds_each = attained.parts[0].parts[1]
    assert bounds_each.at(j) is Implies(between(j, ONE, n), beyond(q[i], p[j]))
    assert attained is Implies(And(make("<=", ONE, n), bounds_each), beyond(q[i], term))


@pytest.mark.parametrize(
    ("rule", "arguments"),
    [
        (kernel.termwise, (Ne(p[i], 0), i, ONE, n)),
        (kernel.termwise, (p[i] >= 0, i, ONE, i)),
        (kernel.termwise, (a >= 0, a, ONE, n)),
        (kernel.termwise, (p[i] >= 0, i, ONE, n / 2)),
        (kernel.split, (Min(p[i], (i, 1, n)), j)),
        (kernel.split, (Sum(p[i], (i, 1, n)), n / 2)),
        (kernel.reindex, (Sum(i, (i, 1, n)), ONE / 2)),
        (kernel.reindex, (2 * Sum(i, (i, 1, n)), ONE)),
        (kernel.telescope, (a**2, a, ONE, n)),
        (kernel.telescope, (i**2, i, ONE, a)),
        (kernel.exchange, (TRIANGLE, Sum(TERM + 1, (i, j, 3), (j, 1, 3)))),
        (kernel.exchange, (TRIANGLE, Sum(TERM, (i, 1, 3), (j, 1, i)))),
        (kernel.exchange, (Sum(TERM, (j, 1, j), (i, 1, 3)), Sum(TERM, (i, 1, 3), (j, 1, 3)))),
        (kernel.exchange, (Sum(i, (i, 1, 2), (i, 1, 3)), Sum(i, (i, 1, 3), (i, 1, 2)))),
        (kernel.exchange, (TRIANGLE, Sum(TERM, (i, 1, 3)))),
        (kernel.extreme, (Sum(p[i], (i, 1, n)), ZERO)),
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_near_misses(rule, arguments):
    with pytest.raises((Refused, InputError)):
        rule(*arguments)
