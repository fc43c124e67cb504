"""The rules that use the normal form or the solver, and the side conditions that they demand."""

import pytest
from kernel_symbols import X, a, b, c, f, i, j, n, p, u, v

from checker import kernel
from checker.kernel import Refused, assume, solver
from checker.terms import (
    FALSE,
    ONE,
    Abs,
    E,
    Eq,
    ForAll,
    InputError,
    Max,
    Min,
    Ne,
    Piecewise,
    Sum,
    ceiling,
    dot,
    floor,
    lift,
    log,
    norm,
    sqrt,
)


def combined(claim, *parts):
    return kernel.combine(claim, [(lift(multiplier), assume(fact)) for multiplier, fact in parts], assume)


def test_square():
    assert kernel.square(a - b).claim is ((a - b) ** 2 >= 0)
    assert kernel.square(u).claim is (norm(u) ** 2 >= 0)
    with pytest.raises(InputError):
        kernel.square(a > 0)


def test_evaluate_and_restate_demand_definedness():
    assert kernel.evaluate(Eq(a / a, 1), assume).hypotheses == {Ne(a, 0)}
    assert kernel.restate(assume(a >= 0), sqrt(a) ** 2 * b / b >= 0, assume).hypotheses == {a >= 0, Ne(b, 0)}
    assert kernel.restate(assume(a * b / b > 0), a > 0, assume).hypotheses == {a * b / b > 0, Ne(b, 0)}


@pytest.mark.parametrize("claim", [a > a, Ne(a, a), a**2 >= 0, Eq(u, v), ONE / 2 <= 0], ids=str)
def test_evaluate_refuses(claim):
    with pytest.raises(Refused):
        kernel.evaluate(claim, assume)


@pytest.mark.parametrize("claim", [a > b, -a >= -b, c * a >= c * b, a**2 >= b**2, Eq(a, b)], ids=str)
def test_restate_refuses(claim):
    assert kernel.restate(assume(a >= b), 2 * b - a <= a, assume).hypotheses == {a >= b}
    with pytest.raises(Refused):
        kernel.restate(assume(a >= b), claim, assume)


def test_an_oracle_must_prove_what_it_was_asked():
    with pytest.raises(Refused):
        kernel.evaluate(Eq(a / a, 1), lambda claim: kernel.square(a))


@pytest.mark.parametrize(
    ("claim", "parts", "demanded"),
    [
        (a >= c, [(1, a >= b), (1, c <= b)], []),
        (a > c, [(1, a > b), (1, Eq(b, c))], []),
        (c * a >= c * b, [(c, a >= b)], [c >= 0]),
        (c * a > c * b, [(c, a > b)], [c > 0]),
        (c * a >= c * b, [(c, a > b)], [c >= 0]),
        (-a >= -b, [(-1, a >= b)], [lift(-1) >= 0]),
        (0 * a > 0, [(0, a > 0)], [lift(0) > 0]),
        (Eq(c * a, c * b), [(c, Eq(a, b))], []),
        (Eq(1, 0), [(1 / a, Eq(a, 0))], [Ne(a, 0)]),
        (a >= 0, [(1, a * b / b >= 0)], [Ne(b, 0)]),
        (a * b / b >= 0, [(1, a >= 0)], [Ne(b, 0)]),
    ],
    ids=str,
)
def test_combine_demands_signs_and_definedness(claim, parts, demanded):
    assert combined(claim, *parts).hypotheses == {*demanded, *(fact for _, fact in parts)}


@pytest.mark.parametrize(
    ("claim", "parts"),
    [
        (2 * a >= b, [(1, a >= b)]),
        (a <= b, [(1, a >= b)]),
        (a > b, [(1, a >= b)]),
        (a > b, [(1, a >= b), (0, c > 0)]),
        (a > a, []),
        (Eq(a, b), [(1, a >= b)]),
        (a >= b, [(1, Ne(a, b))]),
        (Ne(a, b), [(1, Eq(a, b))]),
        (Eq(u, v), [(1, Eq(u, v))]),
        (a >= 0, [(u, a >= 0)]),
    ],
    ids=str,
)
def test_combine_refuses(claim, parts):
    with pytest.raises(Refused):
        combined(claim, *parts)


@pytest.mark.parametrize(
    ("premises", "follows", "near_miss"),
    [
        ([a >= b, b >= 0], a**2 >= b**2, a**2 > b**2),
        ([a**2 >= b**2], Abs(a) >= b, a >= b),
        ([i > 0], i >= 1, i >= 2),
        ([a > 0], 2 * a > a, a >= 1),
        ([Eq(i, 1)], i / 2 > 0, Eq(i / 2, 0)),
        ([i / 2 > 0], i / 2 >= ONE / 2, i / 2 >= 1),
        ([i >= 1, n >= 1], 1 / (n * i) <= 1, 1 / (n * i) >= 1),
        ([], Eq(sqrt(a**2), Abs(a)), Eq(sqrt(a**2), a)),
        ([], Min(a, b) <= Max(a, c), Min(a, b) <= c),
        ([], floor(a) > a - 1, floor(a) < a),
        ([], ceiling(a) < a + 1, ceiling(a) > a),
        ([], Piecewise((a, a > 0), (0, True)) >= a, Piecewise((a, a > 0), (0, True)) <= a),
        ([], dot(u, u) >= 0, dot(u, v) >= 0),
        ([norm(u) ** 2 <= 0], Eq(u, 0), Eq(u, v)),
        ([f(a + b) > 0], f(b + a) >= 0, f(a) >= 0),
        ([ForAll(i, p[i] > 0)], ForAll(i, p[i] > 0) | (a > 0), ForAll(i, p[i] > 1)),
        ([X >= 0], 2 * X >= 0, E(X) >= 0),
        ([Sum(p[i], (i, 1, n)) > 0], Sum(p[j], (j, 1, n)) > 0, Sum(p[j], (j, 0, n)) > 0),
    ],
    ids=str,
)
def test_arithmetic(premises, follows, near_miss):
    facts = [assume(premise) for premise in premises]
    assert kernel.arithmetic(follows, facts, assume).hypotheses >= set(premises)
    with pytest.raises(Refused):
        kernel.arithmetic(near_miss, facts, assume)


def test_the_solver_takes_no_vectors():
    with pytest.raises(Refused):
        solver.Problem([Eq(u, v)])


def test_arithmetic_demands_definedness_of_claim_and_premises():
    fact = kernel.arithmetic(b / b > log(c) * 0, [assume(sqrt(a) >= 0)], assume)
    assert fact.hypotheses == {sqrt(a) >= 0, a >= 0, Ne(b, 0), c > 0}


@pytest.mark.parametrize("premise", [Eq(a, 0) & (1 / a >= 0), (a < 0) & (sqrt(a) >= 0)], ids=str)
def test_the_solver_finds_no_contradiction_in_an_undefined_term(premise):
    with pytest.raises(Refused):
        kernel.arithmetic(FALSE, [assume(premise)], assume)


@pytest.mark.parametrize("answer", ["unknown\n", "sat\n", "", '(error "no such constant")\nunsat\n'])
def test_only_a_plain_unsat_counts(monkeypatch, answer):
    monkeypatch.setattr(solver, "run", lambda script: answer)
    with pytest.raises(Refused):
        kernel.arithmetic(a**2 >= 0, [], assume)


def test_a_contradiction_does_not_outlive_its_query():
    kernel.arithmetic(FALSE, [assume(a > b + 17), assume(a < b)], assume)
    with pytest.raises(Refused):
        kernel.arithmetic(a > b + 19, [], assume)


def test_premises_that_can_be_read_only_once_keep_their_hypotheses():
    assert kernel.arithmetic(a > 0, iter([assume(a > 1)]), assume).hypotheses == {a > 1}
