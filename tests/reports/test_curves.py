import math

import pytest
from handmade import T, eta, sgd, t, total

from checker.entries import Rate
from checker.reports.curves import figure
from checker.reports.numerics import evaluate
from checker.reports.record import plain
from checker.terms import INTEGER, Min, Piecewise, Sum, Symbol

s = Symbol("s", INTEGER)()


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (total(1 / t), 1 + 1 / 2 + 1 / 3),
        (Sum(t, (t, T + 1, T)), 0),
        (total(t * Sum(s, (s, t + 1, T))), 1 * 5 + 2 * 3),
        (total(Sum(s * t, (s, 1, t))), 1 + 2 * 3 + 3 * 6),
        (Min((t - 2) ** 2 + 5, (t, 1, T)), 5),
        (total(Piecewise((10, t < 2), (1, True))), 12),
    ],
    ids=range(6),
)
def test_values(term, expected):
    assert evaluate(term, {T: 3.0}) == pytest.approx(expected)


def test_the_figure_draws_the_bound_itself_with_parameters_that_meet_their_conditions():
    drawn = figure([entry for entry in sgd() if isinstance(entry, Rate)])
    bounds, schedules = drawn.plots
    steps = [1 / math.sqrt(n) for n in range(1, 11)]
    horizon, value = bounds.curves[0].points[0]
    assert (horizon, value) == (10, pytest.approx((1 + sum(step**2 for step in steps)) / (2 * sum(steps))))
    assert [curve.dashed for curve in bounds.curves] == [False, True, False, True]
    assert plain(drawn.schedules[1]).endswith("drawn at p = 1/4")
    assert plain(schedules.title) == f"{eta[t]} for T = 100"
