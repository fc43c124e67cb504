import math
import random
from itertools import accumulate

import mpmath
import pytest
import rate_grammar
import rate_numerics
import sympy
from rate_questions import D, G, T, ask, eta, only, question, same, t, total, words
from rate_table import REFUSALS, TABLE

from checker.rates import derive_text
from checker.terms import Sum, ceiling


@pytest.mark.parametrize("bound", ["uniform", "weighted"])
@pytest.mark.parametrize("entry", TABLE, ids=lambda entry: entry.schedule)
def test_known_schedules(entry, bound):
    row, expected = only(bound, entry.schedule, *entry.where), getattr(entry, bound)
    assert (row.verdict, row.applies) == ("proved", expected not in REFUSALS)
    assert row.conditions_hold is entry.conditions_hold
    if expected in REFUSALS:
        assert expected in words(row.why_not)
        assert row.order is None
    else:
        assert same(row.leading_text, expected)
        constant = sympy.sympify(f"({row.leading_text})/({row.order_text})")
        assert not sympy.powsimp(constant, force=True).has(sympy.Symbol("T"))
        assert row.lemmas


@pytest.mark.parametrize(
    ("bound", "schedule", "leading"),
    [
        ("projected", "alpha/sqrt(t)", "(R**2/(2*alpha) + alpha*G**2)/sqrt(T)"),
        ("last monotone", "alpha", "G**2*alpha*log(T)/2"),
        ("last monotone", "alpha/sqrt(t)", "G**2*alpha*log(T)/sqrt(T)"),
        ("last", "alpha/sqrt(T)", "G**2*alpha*log(T)/(2*sqrt(T))"),
        ("last", "alpha/sqrt(t)", "3*G**2*alpha*log(T)/(4*sqrt(T))"),
        ("last", "alpha/sqrt(T)*(1 - t/(T + 1))", "(D**2/alpha + G**2*alpha)/sqrt(T)"),
        ("last", "alpha/sqrt(T)*(1 - t/(T + 1))**2", "(3*D**2/(2*alpha) + 3*G**2*alpha/4)/sqrt(T)"),
        ("noise ball", "1/(2*L)", "sigma**2/(L*mu)"),
        ("noise ball", "1/(2*L*sqrt(T))", "sigma**2/(L*mu*sqrt(T))"),
        ("noise ball", "min(1/(2*L), log(T + 1)/(mu*T))", "2*sigma**2*log(T)/(mu**2*T)"),
        ("weighted", "alpha*(2 + sin(t))/sqrt(t)", "9*G**2*alpha*log(T)/(16*sqrt(T))"),
        ("weighted", "alpha/sqrt(T)*(3 if t % 2 == 0 else 1)", "(D**2 + 5*G**2*alpha**2)/(4*alpha*sqrt(T))"),
        ("weighted", "max(1/t, 1/sqrt(T))", "(D**2 + G**2*(pi**2/6 + 1))/(2*sqrt(T))"),
        ("uniform", "alpha/sqrt(T)*0.5**floor(3*t/T)", "4*(D**2 + 7*G**2*alpha**2/16)/(alpha*sqrt(T))"),
        ("weighted", "(2 + (-1)**t)/t", "(D**2 + G**2*Sum((2 + (-1)**t)**2/t**2, (t, 1, oo)))/(4*log(T))"),
        (
            "uniform",
            "1/sqrt((t + 2)*log(t + 2)*log(log(t + 2)))",
            "G**2*sqrt(log(T)*log(log(T))/T)*log(log(log(T)))/2",
        ),
        ("uniform", "alpha/log(t + 1)", "G**2*alpha/(2*log(T))"),
        (
            "weighted",
            "alpha/sqrt(t + c*T)",
            "(D**2 + G**2*alpha**2*log(1 + 1/c))/(4*alpha*(sqrt(c + 1) - sqrt(c))*sqrt(T))",
        ),
        (
            "weighted",
            "(1 - (t/(T + 1))**p)/sqrt(T)",
            "(D**2 + G**2*(1 - 2/(p + 1) + 1/(2*p + 1)))/(2*(1 - 1/(p + 1))*sqrt(T))",
        ),
        ("weighted", "0.5**(t/100)", "(D**2 + G**2/(2**(1/50) - 1))*(2**(1/100) - 1)/2"),
        (
            "weighted",
            "(1 if t <= 0.9*T else 0.5**((t - 0.9*T)/h))/sqrt(T)",
            "(D**2 + 9*G**2/10)/(9*sqrt(T)/5)",
        ),
        ("weighted", "ceil(20*t/T)/sqrt(T)", "(D**2 + G**2*21*41/6)/(21*sqrt(T))"),
    ],
)
def test_other_bounds_and_schedules(bound, schedule, leading):
    row = only(bound, schedule)
    assert row.verdict == "proved"
    assert same(row.leading_text, leading)


@pytest.mark.parametrize(
    ("schedule", "order"), [("1/L", "(1 - mu/L)**T"), ("1/(2*L*sqrt(T))", "exp(-mu*sqrt(T)/(2*L))")]
)
def test_geometric_orders(schedule, order):
    assert same(only("linear", schedule).order_text, order)


def test_a_geometric_term_is_dropped_for_every_power_at_once():
    row = only("noise ball", "1/(2*L*T**p)", "0 < p < 1/2")
    assert same(row.leading_text, "sigma**2/(L*mu*T**p)")


@pytest.mark.parametrize(
    "counter", ["floor(t/7)", "floor((t - 1)/7)", "floor((t + 10)/7)", "ceil(t/7)", "ceil((t - 3)/7)", "t"]
)
def test_step_decay_with_a_fixed_period_has_a_closed_form(counter):
    row = only("weighted", f"0.5**{counter}")
    step = rate_numerics.steps(f"0.5**{counter}", 1, {})
    squares, steps = (sum(step(k) ** power for k in range(1, 400)) for power in (2, 1))
    assert "Sum" not in row.leading_text
    assert float(rate_numerics.value(row.leading_text, {})) == pytest.approx(
        float((1 / 4 + 25 / 16 * squares) / (2 * steps))
    )


def test_a_sum_over_the_second_half():
    suffix = question(D**2 + G**2 * Sum(eta[t], (t, ceiling(T / 2), T)), {})
    (row,) = derive_text(suffix, "1/t", [])
    assert same(row.leading_text, "D**2 + G**2*log(2)")


def test_a_bound_whose_sums_start_at_zero_needs_a_step_there():
    from_zero = question(D**2 / Sum(eta[t], (t, 0, T - 1)), {})
    assert "undefined at t = 0" in words(derive_text(from_zero, "1/sqrt(t)", [])[0].why_not)
    assert same(derive_text(from_zero, "1/sqrt(t + 1)", [])[0].leading_text, "D**2/(2*sqrt(T))")


@pytest.mark.parametrize("schedule", ["(1 + cos(pi*(t - 1)/T))/t**(1/4)", "max(1/5, (1 - t/T)**2)"])
def test_an_integral_without_a_closed_form_has_the_right_value(schedule):
    row, truth = only("weighted", schedule), rate_numerics.bounds(schedule, {})["weighted"]
    assert "Integral" in row.leading_text
    assert abs(truth / rate_numerics.value(row.leading_text, {}) - 1) < 0.01


@pytest.mark.parametrize(
    "schedule",
    [
        "min(1, ((T + 1 - t)/(c*T))**q)",
        "min(1, t/(c*T))*c**(t/T)",
        "min(1, 20*t/T)*(t/T)**q",
        "min(1, 20*t/T)*max(c, cos(pi*t/(2*T)))",
        "min(t/(c*T), (1 + cos(pi*(t - 1)/T))/2)",
    ],
)
def test_pieces_with_symbolic_shapes(schedule):
    values = {"c": mpmath.mpf(1) / 4, "q": mpmath.mpf(3) / 2}
    schedule = f"alpha/sqrt(T)*{schedule}"
    row, truth = only("weighted", schedule, "0 < c < 1"), rate_numerics.bounds(schedule, values)["weighted"]
    assert abs(truth / rate_numerics.value(row.leading_text, values) - 1) < 0.01


def test_the_tail_sums_of_cosine_decay():
    row, horizon = only("last", "(1 + cos(pi*(t - 1)/T))/sqrt(T)"), 4000
    steps = [(1 + math.cos(math.pi * k / horizon)) / math.sqrt(horizon) for k in range(horizon)]
    tails = list(accumulate(reversed(steps)))[::-1]
    noise = steps[-1] + sum(step**2 / tail for step, tail in zip(steps, tails[1:], strict=False))
    leading = sympy.sympify(row.leading_text).replace(
        sympy.Integral, lambda body, limits: sum(body.subs(limits[0], (k + 0.5) / 50) for k in range(50)) / 50
    )
    value = leading.subs({"D": 1, "G": 1, "T": horizon})
    assert float(value) == pytest.approx(1 / (2 * tails[0]) + noise / 2, rel=0.01)


def test_a_symbolic_number_of_drops_stays_in_the_integral():
    (row,) = derive_text(question(total(eta[t]), {}), "c**floor(n*t/T)", ["0 < c < 1"])
    assert row.leading_text == "Integral(c**floor(n*x), (x, 0, 1))*T"


def test_a_branch_that_grows_past_its_cut_is_not_taken_for_bounded():
    (row,) = derive_text(question(total(eta[t]), {}), "1 if t <= T/2 else 2**(t - T/2)", [])
    assert (row.verdict, row.order) == ("undecided", None)


def test_a_spike_between_two_cells_is_not_missed():
    (row,) = derive_text(question(total(eta[t]), {}), "T**2 if t == floor(T/2) else 1", [])
    assert row.leading is None
    assert sympy.degree(sympy.sympify(row.order_text)) >= 2


def test_a_cancellation_gives_no_leading_term():
    (row,) = derive_text(question(total(eta[t]) - 2 * T * eta[T], {}), "1/sqrt(t)", [])
    assert (row.leading, row.upper_only) == (None, True)


def test_an_unknown_mean_gives_only_an_order():
    row = only("weighted", "alpha*2**(-floor(log2(t)))")
    assert (row.order_text, row.leading, row.upper_only) == ("1/log(T)", None, True)


@pytest.mark.parametrize(
    ("bound", "schedule", "where", "reason"),
    [
        ("weighted", "alpha/(t + sqrt(T))", [], "no lower bound on"),
        ("uniform", "t**9" + "".join(f"/(t + {name})" for name in "abcdefghij"), [], "too large"),
        ("weighted", "alpha/sqrt(w)", ["w >= T"], "the rest stays fixed"),
        ("weighted", "alpha/sqrt(t)", ["T <= 100"], "the rest stays fixed"),
    ],
)
def test_out_of_reach_is_undecided_with_a_reason(bound, schedule, where, reason):
    row = only(bound, schedule, *where)
    assert (row.verdict, row.order) == ("undecided", None)
    assert reason in words(row.message)


def test_the_power_schedule_splits_into_five_cases():
    rows = ask("weighted", "alpha/t**p", "p > 0")
    cases = [", ".join(map(str, row.where)) for row in rows]
    assert cases == ["p > 0, p < 1/2", "p = 1/2", "p > 1/2, p < 1", "p = 1", "p > 1"]
    assert [row.order_text for row in rows] == ["T**(-p)", "log(T)/sqrt(T)", "T**(p - 1)", "1/log(T)", "1"]
    assert [row.conditions_hold for row in rows] == [True, True, True, True, False]
    assert [row.square_summable for row in rows] == [False, False, True, True, True]


@pytest.mark.parametrize("schedule", ["alpha*r**t", "1 if t <= T/2 else c"])
def test_a_split_can_decide_whether_the_bound_applies(schedule):
    assert [row.applies for row in ask("uniform", schedule)] == [True, True, False]


def test_a_split_at_an_irrational_number():
    rows = ask("uniform", "max(c, cos(t/T))", "0 < c < 1")
    assert {row.verdict for row in rows} == {"proved"}
    assert [str(row.where[-1]) for row in rows[:2]] == ["c < cos 1", "c = cos 1"]
    assert len(rows) == 3


def test_a_split_that_changes_nothing_is_not_shown():
    assert list(map(str, only("linear", "alpha", "alpha <= 1/L").where)) == ["α ≤ 1/L"]


def test_nearly_every_random_schedule_gets_a_leading_term():
    schedules = [rate_grammar.draw(random.Random(seed))[0] for seed in range(40)]
    assert sum(only("weighted", schedule).leading is not None for schedule in schedules) >= 39


@pytest.mark.parametrize("seed", range(40))
def test_random_schedules_against_numerics(seed):
    schedule, period = rate_grammar.draw(random.Random(seed))
    rows = {bound: only(bound, schedule) for bound in ("uniform", "weighted")}
    truth = rate_numerics.bounds(schedule, {}, period)
    for bound, row in rows.items():
        if row.leading_text:
            # A logarithm is still only 92 at the horizon of the oracle.
            tolerance = 0.08 if "log(T" in row.leading_text else 0.01
            assert abs(truth[bound] / rate_numerics.value(row.leading_text, {}) - 1) < tolerance
        elif row.order_text:
            assert truth[bound] < 100 * rate_numerics.value(row.order_text, {})
        else:
            assert row.why_not or row.message
    if rows["uniform"].applies:
        with mpmath.workdps(40):
            for horizon in (2, 3, 7, 30):
                step = rate_numerics.steps(schedule, horizon, {})
                assert all(step(k) >= step(k + 1) - 1e-30 for k in range(1, horizon))
