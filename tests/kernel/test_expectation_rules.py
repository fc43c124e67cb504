"""Expectations, means and what is known before a sample: a use of each rule, and its near misses."""

import pytest
from kernel_symbols import X, Y, a, h, i, j, n, theta, x, xi

from checker import kernel
from checker.kernel import Refused, assume
from checker.terms import (
    INTEGER,
    SAMPLE,
    E,
    Eq,
    ForAll,
    Implies,
    InputError,
    Known,
    Ne,
    Piecewise,
    Sum,
    Symbol,
    between,
    lift,
    make,
    mean,
    norm,
)


def everywhere(claim):
    return kernel.on_this_path(assume(make("always", claim)))


@pytest.mark.parametrize("op", ["<=", "<", "=", ">", ">="])
def test_expectation_and_average(op):
    fact = kernel.expectation(everywhere(make(op, X, Y)))
    assert fact.claim is make(op, E(X), E(Y)) and fact.hypotheses == {make("always", make(op, X, Y))}
    each = ForAll(xi, make(op, h(xi), X))
    fact = kernel.average(assume(each))
    assert fact.claim is make(op, mean(xi, h(xi)), mean(xi, X)) and fact.hypotheses == {each}


def test_always():
    assert kernel.always(kernel.square(X)).claim is make("always", X**2 >= 0)
    assert kernel.always(assume(a > 0)).hypotheses == {a > 0}
    assert everywhere(X > 0).claim is (X > 0)


def test_tower_asks_that_the_rest_is_known():
    averaged = Eq(E(Y * h(x[i])), E(mean(xi, Y * h(xi))))
    assert kernel.tower(xi, Y * h(xi), x[i]).claim is Implies(ForAll(xi, Known(Y * h(xi), i)), averaged)


@pytest.mark.parametrize(
    ("term", "needs"),
    [
        (a + E(X) + norm(theta[1]), []),
        (h(x[i]) * h(x[n]), [i < n, n < n]),
        (X * norm(theta[i]), [Known(X, n), Known(theta[i], n)]),
        (Piecewise((1, h(x[j]) > 0), (0, True)), [j < n]),
        (mean(xi, h(xi) * X), [Known(X, n)]),
    ],
    ids=str,
)
def test_known_asks_about_each_random_part(term, needs):
    assert kernel.known(term, n).claim is Implies(make("and", *needs), Known(term, n))


def test_known_keeps_a_bound_index_apart_from_the_time():
    (need,) = kernel.known(Sum(h(x[i]), (i, 1, n)), i).claim.parts[0].parts
    assert need.at(j) is Implies(between(j, lift(1), n), j < i)


def test_still_known_only_later():
    fact = kernel.still_known(assume(Known(X, i)), j)
    assert fact.claim is Implies(i <= j, Known(X, j)) and fact.hypotheses == {Known(X, i)}


chosen = Symbol("chosen", SAMPLE, (INTEGER,))


@pytest.mark.parametrize(
    ("rule", "arguments"),
    [
        (kernel.always, [assume(X >= 0)]),
        (kernel.on_this_path, [assume(~(X >= 0))]),
        (kernel.expectation, [assume(X >= 0)]),
        (kernel.expectation, [kernel.conjuncts(kernel.conjoin(assume(a > 0), assume(X > 0)))[0]]),
        (kernel.expectation, [everywhere(Ne(X, 0))]),
        (kernel.expectation, [everywhere((X > 0) | (X < 0))]),
        (kernel.average, [assume(h(xi) >= 0)]),
        (kernel.average, [assume(ForAll(xi, Ne(h(xi), 0)))]),
        (kernel.average, [assume(ForAll(xi, h(xi) >= 1, h(xi) >= 1))]),
        (kernel.average, [assume(ForAll(a, a**2 >= 0))]),
        (kernel.tower, [xi, h(xi), chosen[1]]),
        (kernel.tower, [xi, h(xi), xi]),
        (kernel.tower, [xi, h(xi) * E(h(xi)), x[1]]),
        (kernel.tower, [x[1], h(x[1]), x[2]]),
        (kernel.known, [X, a]),
        (kernel.known, [ForAll(X, X > 0), n]),
        (kernel.still_known, [assume(i >= X), j]),
        (kernel.still_known, [assume(Known(X, i)), a]),
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_near_misses(rule, arguments):
    with pytest.raises((Refused, InputError)):
        rule(*arguments)
