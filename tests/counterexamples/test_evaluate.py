from fractions import Fraction

import pytest
from vocabulary import SGD, defined, eta, from_one, g, k, p, phi, stated, t, theta, x, xi

from checker.counterexamples.arithmetic import Undefined, Unsure
from checker.counterexamples.clauses import Clause
from checker.counterexamples.evaluator import Evaluator
from checker.counterexamples.exact import Exact
from checker.counterexamples.goal import Goal
from checker.counterexamples.search import Search
from checker.terms import (
    FALSE,
    E,
    Eq,
    ForAll,
    Known,
    Max,
    Min,
    Piecewise,
    Sum,
    between,
    ceiling,
    dot,
    floor,
    lift,
    log,
    mean,
    norm,
    pi,
    sqrt,
)


def instance_of(hypotheses):
    return next(Search(Goal(Clause((), (), FALSE), hypotheses), effort=1).instances())


def evaluate(term, instance):
    """The exact value on each sample path that matters to it."""
    return [value for _, value in Evaluator(instance, Exact()).everywhere(term, {})]


@pytest.fixture(scope="module")
def fibonacci():
    return instance_of(defined(Eq(p[0], 0), Eq(p[1], 1), from_one(Eq(p[t + 1], p[t] + p[t - 1]))))


@pytest.fixture(scope="module")
def walk():
    """Each step is a fair ±1."""
    step = dot(g(xi, phi), phi)
    return instance_of(stated(Eq(norm(phi), 1), Eq(mean(xi, step), 0), ForAll(xi, Eq(step**2, 1))))


@pytest.mark.parametrize(
    ("term", "value"),
    [
        (p[10], 55),
        (p[200], 280571172992510140037611932413038677189525),
        (Sum(p[t], (t, 1, 5)), 12),
        (Sum(p[t], (t, 3, 2)), 0),
        (Sum(1, (k, t, 4), (t, 1, 4)), 10),
        (Min(p[t] - t, (t, 1, 6)) + Max(p[t], (t, 1, 6)), 7),
        (p[0] ** 0, 1),
        (p[3] ** -2, Fraction(1, 4)),
        (sqrt(p[12] / 25), Fraction(12, 5)),
        (floor(pi) + ceiling(sqrt(2)), 5),
        (Piecewise((1 / p[0], p[0] > 0), (7, True)), 7),
        (ForAll(t, p[t] < 9, between(t, lift(1), lift(6))), True),
        (ForAll(t, p[t] < 9, between(t, lift(1), lift(7))), False),
        (log(3) > 1, True),
    ],
)
def test_values_are_exact(fibonacci, term, value):
    assert evaluate(term, fibonacci) == [value]


@pytest.mark.parametrize(
    "term", [1 / p[0], p[0] ** -1, sqrt(-p[1]), log(p[0]), Sum(p[t], (t, 3, 1)), Min(p[t], (t, 2, 1))]
)
def test_undefined_terms_have_no_value(fibonacci, term):
    with pytest.raises(Undefined):
        evaluate(term, fibonacci)


@pytest.mark.parametrize("claim", [sqrt(2) * sqrt(2) <= 2, from_one(p[t] >= 0)])
def test_what_evaluation_cannot_settle_is_not_guessed(fibonacci, claim):
    with pytest.raises(Unsure):
        evaluate(claim, fibonacci)


def test_expectations_are_enumerated(walk):
    position = Sum(dot(g(x[t], phi), phi), (t, 1, 3))
    assert sorted(evaluate(position, walk)) == [-3, -1, -1, -1, 1, 1, 1, 3]
    assert evaluate(E(position**2), walk) == [3]
    assert evaluate(E(position * E(position**2)), walk) == [0]
    assert evaluate(Known(position, 4), walk) == [True]
    assert evaluate(Known(position, 3), walk) == [False]


def test_the_algorithm_is_really_run():
    instance = instance_of([*SGD, *stated(E(norm(theta[3] - E(theta[3])) ** 2) > 0)])
    assert len(set(evaluate(theta[3], instance))) > 1
    moves = Sum(eta[t] * g(x[t], theta[t]), (t, 1, 2))
    assert set(evaluate(Eq(theta[3], theta[1] - moves), instance)) == {True}
