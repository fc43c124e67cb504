import os
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from rate_questions import (
    BOUNDS,
    BUDGET,
    MONOTONE,
    NON_NEGATIVE,
    PLACE,
    D,
    G,
    T,
    alpha,
    eta,
    f,
    g,
    only,
    question,
    same,
    t,
    total,
    up_to,
    words,
    x,
)  # fmt: skip

from checker.entries import Hypothesis
from checker.rates import derive, derive_text
from checker.rates.plain import plain
from checker.terms import SCALAR, Eq, InputError, Symbol, log, norm, sqrt


@pytest.mark.parametrize(
    ("expect", "verdict", "phrase"),
    [
        (log(T) / sqrt(T), "proved", ""),
        (3 * G * log(T + 1) / sqrt(T), "proved", ""),
        (1 / sqrt(T), "refuted", "is not reached: the derived order is ln T/√T"),
        (log(T) ** 2 / sqrt(T), "refuted", "is loose: the derived order is ln T/√T"),
    ],
)
def test_an_expectation_is_only_compared(expect, verdict, phrase):
    (row,) = derive(BOUNDS["uniform"], alpha / sqrt(t), expect=expect)
    assert (row.verdict, row.order_text) == (verdict, "log(T)/sqrt(T)")
    assert phrase in words(row.message)


@pytest.mark.parametrize(
    ("schedule", "verdict"), [(alpha / sqrt(t * log(t)), "invalid"), (alpha * t, "refuted")]
)
def test_an_authors_schedule_must_apply(schedule, verdict):
    (row,) = derive(BOUNDS["uniform"], schedule)
    assert (row.verdict, row.applies) == (verdict, False)


def test_a_rate_of_an_unproved_bound_is_conditional():
    (row,) = derive(question(BUDGET / (2 * T * eta[T]), MONOTONE, verdict="undecided"), alpha / sqrt(t))
    assert (row.verdict, row.order_text) == ("conditional", "log(T)/sqrt(T)")


@pytest.mark.parametrize(
    ("bound", "schedule", "phrase"),
    [
        ("uniform", "1 if t <= 1000 else 2", "at t = 1000, T = 1001"),
        ("uniform", "1/t if t <= T/2 else 1", "the step increases"),
        ("uniform", "2 + cos(2*pi*t/T)", "the step increases"),
        ("uniform", "log(t + 5)/sqrt(t + 5)", "the step increases"),
        ("uniform", "1 - t/T", "'positive last step'"),
        ("weighted", "(1 + cos(pi*t/T))/2", "'some step'"),
        ("weighted", "1 - t/50", "'non-negative steps'"),
        ("weighted", "1/(t - 17)**2", "undefined at t = 17"),
        ("weighted", "t/t*(T - t)/(T - t)", "undefined at t = 1"),
        ("weighted", "sqrt(5 - t)", "undefined at t = 6"),
        ("linear", "2/L", "'small step'"),
        ("linear", "1/(L*t)", "for a constant step"),
    ],
)
def test_near_misses_are_refused_with_a_witness(bound, schedule, phrase):
    row = only(bound, schedule)
    assert (row.applies, row.order) == (False, None)
    assert phrase in words(row.why_not)


@pytest.mark.parametrize(
    "schedule",
    [
        "log(t + 1)/t",
        "log(t + 10)/sqrt(t + 10)",
        "1/ceil(t/10)",
        "1 if t <= T/2 else (1 + cos(pi*(2*t - T)/(T + 1)))/2",
        "min(1, 5*(T + 1 - t)/T)",
    ],
)
def test_monotonicity_is_proved(schedule):
    assert only("uniform", schedule).applies is True


def test_a_witness_is_found_far_out_and_at_negative_values():
    assert only("uniform", "min(t/w, 1)*alpha", "w >= 100", "T >= 10*w").applies is False
    assert only("uniform", "(1 - t/(T + 1))**q", "-1/2 < q < 0").applies is False


@pytest.mark.parametrize(
    ("bound", "schedule", "helps"),
    [("weighted", "1 - t/T", True), ("uniform", "1 - t/T", False), ("uniform", "1/sqrt(T*log(T))", True)],
)
def test_a_failure_at_the_first_horizon_alone_names_the_cure(bound, schedule, helps):
    row = only(bound, schedule)
    assert row.applies is False
    assert ("add the condition T ≥ 2" in words(row.message)) is helps
    assert only(bound, schedule, "T >= 2").applies is helps


def test_the_conditions_are_limits_and_ignore_an_early_horizon():
    assert only("weighted", "1/sqrt(T*log(T))").conditions_hold is True
    assert only("weighted", "1/sqrt(T*(T - 5)**2)**(1/3)").conditions_hold is not False


@pytest.mark.parametrize("where", ["1 < w < T", "w > 1 and T >= 2*w"])
def test_one_condition_may_bound_a_parameter_and_the_horizon(where):
    assert only("weighted", "alpha/sqrt(T)*min(t/w, 1)", where).order_text == "1/sqrt(T)"


def test_a_rise_that_no_witness_reaches_is_not_taken_for_monotone():
    assert only("uniform", "1/t + exp(t/exp(40) - 200)").applies is not True


def test_the_best_constant_step():
    row = only("weighted", "alpha/sqrt(T)")
    assert list(map(str, row.best)) == ["α", "D/G", "DG/√T"]
    assert row.assumes == (D > 0, G > 0)
    assert (row.square_summable, only("weighted", "alpha/sqrt(t)").square_summable) == (True, False)


def test_the_best_constant_with_many_radicals():
    row = only("weighted", "alpha/sqrt(T)*0.9**floor(30*t/T)")
    mean_square = sum(Fraction(81, 100) ** k for k in range(30)) / 30
    assert same(plain(row.best[1]), f"D/(G*sqrt({mean_square}))")


def test_no_best_constant_outside_the_allowed_range():
    assert only("weighted", "alpha/sqrt(T)", "alpha <= 1").best is None


def test_a_schedule_may_use_the_constants_of_the_bound():
    row = only("weighted", "D/(G*sqrt(T))")
    assert (row.leading_text, row.where) == ("D*G/sqrt(T)", (D > 0,))


@pytest.mark.parametrize("part", [total(norm(g[t]) ** 2), f(x[T]), f(x[2])])
def test_what_the_schedule_does_not_determine_is_no_constant(part):
    (row,) = derive(question(part / total(eta[t]), NON_NEGATIVE), alpha)
    assert row.verdict == "undecided"
    assert "does not determine" in words(row.message)


def test_a_scalar_defined_through_the_steps_is_no_constant():
    size = Symbol("size", SCALAR)()
    posed = question(D**2 / size, NON_NEGATIVE)
    definition = Hypothesis(PLACE, "size", Eq(size, total(eta[t])), "definition")
    posed = replace(posed, hypotheses=(*posed.hypotheses, definition))
    assert same(derive(posed, alpha)[0].leading_text, "D**2/(alpha*T)")


def test_a_hypothesis_that_cannot_be_checked_is_named():
    asks = {**NON_NEGATIVE, "short moves": up_to(T, eta[t] * norm(g[t]) <= 1)}
    (row,) = derive_text(question(D**2 / total(eta[t]), asks), "alpha", [])
    assert "'short moves' also involves the steps, and is still assumed" in words(row.message)


def test_conditions_that_contradict_are_an_error():
    with pytest.raises(InputError, match="cannot hold"):
        only("weighted", "alpha/t**p", "p > 1", "p < 1/2")


def test_results_do_not_depend_on_the_hash_seed():
    script = (
        "from rate_questions import ask\n"
        "for row in ask('weighted', 'alpha*(c + (1 - t/T)**q)/t**p', 'p > 1/2', 'p <= 1'):\n"
        "    print(row.where, row.leading_text, row.best, row.lemmas)"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parent,
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(outputs) == 1
    assert b"zeta" in outputs.pop()
