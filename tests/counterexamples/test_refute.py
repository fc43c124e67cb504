import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from bounds import PAIRS
from vocabulary import (
    CONVEX,
    PROJECTION,
    SGD,
    STRONGLY_CONVEX,
    C,
    G,
    T,
    a,
    alpha,
    b,
    c,
    defined,
    eta,
    every,
    f,
    from_one,
    g,
    grad,
    k,
    mu,
    p,
    project,
    star,
    stated,
    t,
    theta,
    total,
    u,
    up_to,
    v,
    x,
    xi,
)

from checker.counterexamples import refute
from checker.terms import (
    FALSE,
    SCALAR,
    Abs,
    E,
    Eq,
    ForAll,
    Implies,
    Ne,
    Or,
    Sum,
    Symbol,
    Tends,
    dot,
    exp,
    log,
    make,
    norm,
    sqrt,
)

TINY = Fraction(1, 10**30)


def table(found):
    return {str(what) if isinstance(what, str) else what: value for what, value in found.values}


@pytest.mark.parametrize("name", PAIRS)
def test_a_false_claim_is_refuted(name):
    hypotheses, _, false = PAIRS[name]
    assert refute(false, hypotheses) is not None


@pytest.mark.parametrize("name", PAIRS)
def test_its_true_neighbour_is_not(name):
    hypotheses, true, _ = PAIRS[name]
    assert refute(true, hypotheses, effort=0.25) is None


def test_the_table_shows_the_simplest_instance_and_both_sides():
    hypotheses, _, false = PAIRS["weighted bound"]
    found = refute(false, hypotheses)
    rows = table(found)
    assert (found.claim, found.left, found.right) == (false, "1", "19/20")
    assert (rows["dimension"], rows[T], rows[G], rows[star], rows[theta[1]]) == ("1", "1", "1", "0", "1")
    assert {"|v|", "sign(v)"} <= set(rows.values())


def test_the_table_shows_the_path_on_which_a_pathwise_claim_fails():
    hypotheses, _, false = PAIRS["one sample's gap"]
    rows = table(refute(false, hypotheses))
    assert "with probability" in rows["each sample"]
    assert x[1] in rows


def test_the_table_gives_a_proximal_map_as_a_formula():
    hypotheses, _, false = PAIRS["proximal"]
    (formula,) = (
        value for what, value in refute(false, hypotheses).values if getattr(what, "head", None) is project
    )
    assert set(re.findall("[a-z]+", formula)) - {"clip"} == {"v"}


def test_the_first_failing_horizon_is_shown():
    schedule = stated(from_one(Eq(p[t], 1 / sqrt(t))), kind="schedule")
    found = refute(total(p[t] / sqrt(t)) <= 2 * sqrt(total(p[t] ** 2)), [*stated(T >= 1), *schedule])
    assert (table(found)[T], found.left, found.right) == ("31", "4.027", "4.014")


def test_sides_that_nearly_agree_get_enough_digits():
    found = refute(sqrt(2) <= Fraction(14142, 10000), [])
    assert (found.left, found.right) == ("1.41421", "1.4142")


def test_one_false_part_refutes_a_conjunction():
    assert refute((a**2 >= 0) & (a >= 0), []).claim is (a >= 0)


def test_a_premise_is_met():
    found = refute(Implies(a > 2, a > 3), [])
    assert 2 < Fraction(table(found)[a]) <= 3


@pytest.mark.parametrize(
    "claim",
    [
        Eq(sqrt(a**2 + 2) ** 2, a**2 + 2),
        Eq(log(exp(a)), a),
        a + TINY > a,
        Ne(a * a + TINY, a * a),
        exp(-1000 * a**2) > 0,
        Eq((a + 10**17) - 10**17, a),
    ],
)
def test_rounding_refutes_nothing(claim):
    assert refute(claim, [], effort=0.1) is None


@pytest.mark.parametrize(
    "claim",
    [
        Eq(a / a, 1),
        sqrt(a) ** 2 >= 0,
        Eq(exp(log(a)), a),
        Eq(Sum(1, (t, 1, k)), k),
        (a > 1) & (1 / (a - a) > 0),
    ],
)
def test_an_undefined_claim_is_not_false(claim):
    assert refute(claim, [], effort=0.1) is None


UNSATISFIABLE = {
    "fails only at a huge index": stated(from_one(Eq(eta[t], 1 / t)), from_one(eta[t] >= TINY)),
    "fails only at one far point": stated(every(v, Ne(norm(v - star), 123_456))),
    "fails only far away": stated(STRONGLY_CONVEX, mu > 0, every(v, norm(grad(v)) <= G)),
    "fails only in a narrow gap": stated(every(b, Or(b <= a + 7, b >= a + 7 + TINY))),
    "undefined at the first index": stated(from_one(Eq(eta[t], alpha / sqrt(t * log(t)))), kind="schedule"),
    "undefined at a late index": stated(from_one(Eq(eta[t], 1 / (t - 1000))), kind="schedule"),
    "undefined at one point": stated(every(b, (b - 12_345) / (b - 12_345) > 0)),
    "a recursion that leaves its bound late": [
        *defined(Eq(p[1], 0), from_one(Eq(p[t + 1], p[t] + 1))),
        *stated(from_one(p[t] <= 1000)),
    ],
    "a projection that lets the iterates out late": [
        *defined(from_one(Eq(theta[t + 1], project(theta[t] + u)))),
        *stated(*PROJECTION, Eq(norm(u), 1), C(theta[1] + 500 * u)),
        *stated(from_one(norm(theta[t] - theta[1]) <= 100)),
    ],
    "an assumed recursion that ends": stated(
        Eq(p[1], 1000), from_one(Eq(p[t + 1], p[t] - 1 + 0 * sqrt(p[t])))
    ),
    "two schedules that part late": stated(
        from_one(Eq(eta[t], 1)), ForAll(t, Eq(eta[t], 2), t >= 1000), kind="schedule"
    ),
    "an equation with no solution": stated(from_one(Eq(p[t], p[t] + TINY))),
    "a sum that grows past its bound": stated(
        from_one(p[t] >= 1), every(T, Implies(T >= 1, total(p[t]) <= 10**9))
    ),
    "a fixed value that is random": stated(Eq(u, g(x[1], v)), E(norm(g(x[1], v) - E(g(x[1], v))) ** 2) > 0),
    "fails on one path": stated(Eq(E(f(g(x[1], v))), 0), E(f(g(x[1], v)) ** 2) > 0, f(g(x[1], v)) >= 0),
    "a limit": stated(Tends(eta[t], t, 0), from_one(eta[t] >= 1)),
}


@pytest.mark.parametrize("name", UNSATISFIABLE)
def test_hypotheses_that_pass_sampling_are_not_enough(name):
    assert refute(FALSE, UNSATISFIABLE[name], effort=0.2) is None


SATISFIABLE = {
    "stochastic gradient descent": SGD,
    "a convex function with no minimiser": stated(
        CONVEX, every(v, Eq(norm(grad(v)), 1)), every(v, Eq(grad(v), grad(u)))
    ),
    "a shifted schedule": stated(
        from_one(Eq(eta[t], alpha / sqrt((t + 1) * log(t + 1)))), from_one(eta[t] >= eta[t + 1]), alpha > 0
    ),
    "a linear minimiser over a set": stated(
        every(v, C(project(v))), every(v, u, Implies(C(u), dot(v, project(v)) <= dot(v, u)))
    ),
    "an assumed recursion": stated(Eq(p[1], 3), from_one(Eq(p[t + 1], p[t] / 2))),
    "partial sums": stated(every(T, Implies(T >= 1, total(p[t]) > 0))),
    "a bound at the iterates": [*SGD, *stated(from_one(norm(g(x[t], theta[t])) <= G))],
    "a moment at the iterates": [*SGD, *stated(from_one(E(norm(g(x[t], theta[t])) ** 2) <= G**2))],
    "a bound that a projection keeps": [
        *defined(from_one(Eq(theta[t + 1], project(theta[t] + u)))),
        *stated(*PROJECTION, Eq(norm(u), 1), from_one(norm(theta[t]) <= 1)),
    ],
    "a finite range": stated(T >= 3, up_to(T, Eq(eta[t], 1 - t / T)), up_to(T - 1, eta[t] > 0)),
    "every sample": stated(every(xi, v, norm(g(xi, v)) <= 1), E(norm(g(x[1], u) - g(x[2], u))) > 0),
}


@pytest.mark.parametrize("name", SATISFIABLE)
def test_consistent_hypotheses_get_an_instance(name):
    assert refute(FALSE, SATISFIABLE[name]) is not None


def test_a_claim_about_every_path_is_not_confused_with_one_path():
    positive = f(g(x[1], v)) > 0
    assert refute(Implies(positive, make("always", positive)), []) is not None
    assert refute(Implies(make("always", positive), positive), [], effort=0.2) is None


def test_a_bound_variable_is_not_confused_with_a_free_one():
    assert refute(Implies(a > 0, ForAll(a, a > 0)), []) is not None


def test_a_random_variable_varies_with_the_samples():
    noise = Symbol("X", SCALAR, random=True)()
    assert refute(Eq(E(Abs(noise)) ** 2, E(noise) ** 2), []) is not None
    assert refute(Eq(E(Abs(a)) ** 2, E(a) ** 2), [], effort=0.1) is None


def squared_again_and_again(term, times):
    for _ in range(times):
        term = make("mul", term, term)
    return term


@pytest.mark.parametrize(
    "term",
    [
        (a + b + c + G) ** 200,
        a ** (10**12),
        T ** (T ** (T**T)),
        exp(exp(exp(exp(a + 5)))),
        Sum(p[t], (t, 1, 10**12)),
        squared_again_and_again(a + 2, 60),
    ],
    ids=["power of a sum", "huge exponent", "tower", "exponentials", "long sum", "shared subterms"],
)
def test_an_exploding_term_ends_without_a_wrong_answer(term):
    assert refute(term - 1 <= term, stated(T >= 1), effort=0.2) is None


@pytest.mark.parametrize("first", [2, Fraction(1, 3), Fraction(-1, 2)])
def test_a_recursion_that_doubles_its_digits_ends(first):
    squaring = defined(Eq(p[1], first), from_one(Eq(p[t + 1], p[t] * p[t])))
    assert refute(p[T] > 0, [*squaring, *stated(T >= 40)], effort=0.1) is None


def test_an_exploding_term_can_still_be_refuted():
    assert refute((a + b + c + G) ** 200 <= 1, []) is not None


def test_the_answer_does_not_depend_on_the_hash_seed():
    program = (
        "from bounds import PAIRS; from checker.counterexamples import refute;"
        "print(ascii([refute(PAIRS[n][2], PAIRS[n][0]) for n in ('projected', 'variance', 'linear rate')]))"
    )
    answers = {
        subprocess.run(
            [sys.executable, *flags, "-c", program],
            cwd=Path(__file__).parent,
            env={**os.environ, "PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed, flags in (("1", []), ("2", ["-O"]))
    }
    (answer,) = answers
    assert answer.count(b"Counterexample") == 3
