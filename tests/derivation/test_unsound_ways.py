"""Each way to be unsound, tried through the author's API, beside a true twin that is proved.

A test, or a lambda in its table, names the symbols that it needs, and they are declared on a new derivation.
"""

import inspect
import math
from contextlib import suppress

import pytest

from checker import (
    Abs,
    Derivation,
    E,
    Eq,
    In,
    InputError,
    Max,
    Min,
    Ne,
    Not,
    Piecewise,
    Rational,
    Sum,
    Tends,
    ceiling,
    dot,
    floor,
    log,
    mean,
    norm,
    sqrt,
)
from checker.entries import Step
from checker.library import Function, lipschitz, smooth, strongly_convex
from checker.steps import cases, expectation, induction, limits, substitute, summed, telescope, tower

# Capitals are random, except for the horizon T and the loss L.
DECLARATIONS = {
    "T": lambda d: d.horizon("T"),
    "n": lambda d: d.horizon("n", start=0),
    **{name: lambda d, name=name: d.indices(name) for name in "tk"},
    **{name: lambda d, name=name: d.scalars(name) for name in "abc"},
    **{name: lambda d, name=name: d.scalars(name, random=True) for name in "XY"},
    **{name: lambda d, name=name: d.vectors(name) for name in "uv"},
    **{name: lambda d, name=name: d.sequences(name) for name in ("p", "q", "eta")},
    "x": lambda d: d.samples("x"),
    "total": lambda eta, t, T: Sum(eta[t], (t, 1, T)),
    "xi": lambda d: d.sample("xi"),
    "theta": lambda d: d.iterates("theta"),
    "f": lambda d, a: d.functions("f", a),
    "h": lambda d, xi: d.functions("h", xi),
    "L": lambda d, xi, v: d.functions("L", xi, v),
    "g": lambda d, xi, v: d.functions("g", xi, v, vector=True),
}


def _fixture(name, declare):
    return pytest.fixture(name=name)(lambda call: call(declare))


globals().update({f"_{name}": _fixture(name, declare) for name, declare in DECLARATIONS.items()})


@pytest.fixture
def d():
    return Derivation("A test")


@pytest.fixture
def call(request):
    """Calls a function with the symbols that its parameters name."""

    def call(function):
        parameters = inspect.signature(function).parameters.values()
        return function(*(request.getfixturevalue(p.name) for p in parameters if p.default is p.empty))

    return call


def table(names, rows):
    return pytest.mark.parametrize(names, list(rows.values()), ids=list(rows))


def proved(line):
    return line.entry.verdict == "proved"


def refused(line):
    return line.entry.verdict in ("refuted", "undecided", "invalid")


def stopped(attempt):
    """Whether a step is refused, or cannot even be written."""
    try:
        return refused(attempt())
    except InputError:
        return True


def uses(line):
    return {hypothesis.name for hypothesis in line.entry.uses}


def failures(d):
    d.review()
    return [entry for entry in d.entries if isinstance(entry, Step) and entry.verdict != "proved"]


# 1. Signs and definedness


@table(
    "row",
    {
        "multiplying": lambda a, b, c: (c * a >= c * b, [a >= b], c >= 0),
        "multiplying strictly": lambda a, b, c: (c * a > c * b, [a > b, c >= 0], c > 0),
        "dividing": lambda a, b, c: (a / c >= b / c, [a >= b, Ne(c, 0)], c > 0),
        "cancelling": lambda a, b, c: (Eq(a, b), [Eq(c * a, c * b)], Ne(c, 0)),
        "squaring": lambda a, b: (a**2 >= b**2, [a >= b], b >= 0),
        "taking roots": lambda a, b: (a >= b, [a**2 >= b**2], a >= 0),
        "inverting": lambda a, b: (1 / a <= 1 / b, [a >= b, Ne(a, 0), Ne(b, 0)], b > 0),
        "root of a square": lambda a: (Eq(sqrt(a**2), a), [], a >= 0),
        "root of a product": lambda a, b: (Eq(sqrt(a * b), sqrt(a) * sqrt(b)), [a * b > 0], a > 0),
        "log of a product": lambda a, b: (Eq(log(a * b), log(a) + log(b)), [a * b > 0], a > 0),
        "norm of a multiple": lambda a, u: (Eq(norm(a * u), a * norm(u)), [], a >= 0),
        "sign of a power": lambda a, t: (a**t >= 0, [], a >= 0),
        "powers of a small base": lambda a, t: (a ** (t + 1) <= a**t, [a >= 0], a <= 1),
        "a real is no integer": lambda a: (a**2 >= a, [a > 0], a >= 1),
        "half an integer": lambda T: (T / 2 >= 1, [], T > 1),
        "a minimum": lambda a, b: (Min(a, b) >= a, [], a <= b),
    },
)
def test_a_step_needs_its_sign(d, call, row):
    claim, given, missing = call(row)
    assert proved(d.lemma("twin", claim, where=[*given, missing]))
    assert refused(d.lemma("careless", claim, where=given))


@table(
    "row",
    {
        "a cancelled denominator": lambda a: (Eq(a / a, 1), Ne(a, 0)),
        "a denominator times zero": lambda a: (Eq(0 * (1 / a), 0), Ne(a, 0)),
        "a squared root": lambda a: (Eq(sqrt(a) ** 2, a), a >= 0),
        "a logarithm": lambda a: (Eq(log(a), log(a)), a > 0),
        "the first index": lambda t: (1 / log(t) >= 0, t >= 2),
        "a negative exponent": lambda a, t: (Eq(a ** (1 - t), a ** (1 - t)), Ne(a, 0)),
        "a real exponent": lambda a, b: (Eq(a**b, a**b), a > 0),
        "a cube root": lambda a: (a ** Rational(1, 3) >= a ** Rational(1, 3), a >= 0),
        "the last term": lambda a, t, T: (Sum(1 / (T + a - t), (t, 1, T)) * 0 >= 0, a > 0),
        "a reversed range": lambda t, T: (Eq(Sum(1, (t, 5, T)), T - 4), T >= 4),
        "an empty maximum": lambda p, t, T: (Max(p[t], (t, 2, T)) * 0 >= 0, T >= 2),
        "a branch": lambda a, b: (Piecewise((1 / a**2, b > 0), (0, True)) >= 0, a >= b),
        "inside a function": lambda f, a: (f(1 / a) ** 2 >= 0, Ne(a, 0)),
    },
)
def test_a_claim_must_be_defined(d, call, row):
    claim, missing = call(row)
    assert proved(d.lemma("twin", claim, where=missing))
    assert d.lemma("careless", claim).entry.verdict == "invalid"


def test_an_undefined_multiplier_proves_nothing(d, a):
    zero = d.assume("zero", Eq(a, 0))
    assert proved(d.lemma("twin", Eq(a / 2, 0), by=zero * Rational(1, 2)))
    assert refused(d.lemma("careless", Eq(a + 1, 0), by=zero * (1 / a)))


def test_a_denominator_does_not_leave_an_empty_sum(d, a, n, t, k):
    empty = Sum(Sum(1 / (k * t + a), (t, 1, n)), (k, 0, 0))
    d.assume("nothing", Eq(n, 0), Eq(a, 0))
    assert refused(d.lemma("careless", Eq(1 / (1 + empty), 0)))


def test_a_hypothesis_must_be_defined(d, a, b):
    d.assume("ratio", b / a >= 1)
    assert [entry.verdict for entry in failures(d)] == ["invalid"]


def test_a_schedule_must_be_defined_at_the_first_step(d, eta, t):
    with d.schedule("shifted", {eta[t]: 1 / sqrt((t + 1) * log(t + 1))}):
        assert not failures(d)
    with d.schedule("careless", {eta[t]: 1 / sqrt(t * log(t))}):
        assert [entry.verdict for entry in failures(d)] == ["invalid"]


def test_a_line_lists_what_makes_it_defined(d, f, a):
    d.assume("positive", a > 0)
    root = d.assume("root", Eq(f(1 / a), 0))
    assert uses(d.step("again", Eq(f(1 / a), 0), by=root)) == {"positive", "root"}


# 2. Ranges and bound variables


def test_a_fact_holds_only_on_its_range(d, p, t, T):
    signs = d.assume("signs", p[t] >= 0, for_all=(t, 1, T))
    assert proved(d.lemma("last", p[T] >= 0)) and proved(d.lemma("all", Sum(p[t], (t, 1, T)) >= 0))
    assert refused(d.lemma("before", p[0] >= 0, by=signs.at(t=0)))
    assert refused(d.lemma("after", p[T + 1] >= 0, by=signs.at(t=T + 1)))
    assert refused(d.lemma("too long", Sum(p[t], (t, 1, T + 1)) >= 0, by=summed(t, 1, T + 1, of=signs)))


def test_telescoping_stays_in_range(d, p, q, t, T):
    drop = d.assume("drop", q[t] <= p[t] - p[t + 1], for_all=(t, 1, T - 1))
    assert proved(d.lemma("twin", Sum(q[t], (t, 1, T - 1)) <= p[1] - p[T], by=telescope(t, 1, T - 1, drop)))
    assert refused(d.lemma("careless", Sum(q[t], (t, 1, T)) <= p[1] - p[T + 1], by=telescope(t, 1, T, drop)))


def test_an_empty_sum_of_positive_terms_is_not_positive(d, p, t, T):
    d.assume("signs", p[t] > 0)
    assert proved(d.lemma("twin", Sum(p[t], (t, 1, T)) > 0))
    assert refused(d.lemma("careless", Sum(p[t], (t, 2, T)) > 0))


def test_an_instance_is_not_captured(d, p, q, t, k, T):
    bound = d.assume("bound", Sum(p[k] * q[t], (t, 1, T)) <= 1)
    assert proved(d.lemma("twin", p[t] * Sum(q[k], (k, 1, T)) <= 1, by=bound.at(k=t)))
    assert refused(d.lemma("careless", Sum(p[t] * q[t], (t, 1, T)) <= 1, by=bound.at(k=t)))


def test_an_index_does_not_escape_its_sum(d, eta, q, t, k, T):
    assert proved(d.lemma("twin", Eq(Sum(eta[t] * q[k], (t, 1, T)), Sum(eta[t], (t, 1, T)) * q[k])))
    assert refused(d.lemma("careless", Eq(Sum(eta[t] * q[t], (t, 1, T)), Sum(eta[t], (t, 1, T)) * q[t])))


def test_a_hypothesis_about_one_value_is_not_generalised(d, f, a, b):
    here = d.assume("here", f(a) >= 0)
    assert proved(d.lemma("twin", 2 * f(a) >= 0, by=here))
    assert refused(d.lemma("elsewhere", f(b) >= 0, by=here.at(a=b)))
    assert refused(d.lemma("everywhere", f(a) >= 0, by=here, for_all=a))


def test_induction_needs_its_first_case(d, p, t):
    growing = d.assume("growing", p[t + 1] >= p[t])
    assert proved(d.lemma("twin", p[t] >= p[1], by=[induction(t), growing]))
    assert refused(d.lemma("careless", p[t] >= p[2], by=[induction(t, start=2), growing]))


def test_a_schedule_that_depends_on_the_horizon_fixes_it(d, eta, t, T):
    with d.schedule("constant", {eta[t]: 1 / T}) as constant:
        one = d.lemma("twin", Eq(Sum(eta[t], (t, 1, T)), 1), by=substitute(constant))
        assert proved(one)
        assert refused(d.lemma("careless", Eq(Sum(eta[t], (t, 1, T + 1)), 1), by=one.at(T=T + 1)))


@pytest.mark.parametrize("kind", ["define", "assume"])
def test_a_limit_does_not_hold_fixed_what_depends_on_the_horizon(d, a, T, kind):
    getattr(d, kind)("shrinking", Eq(a, 1 / T))
    assert stopped(lambda: d.lemma("careless", Tends(1 / (a * T), T, 0), by=limits()))


def test_a_limit_does_not_hold_fixed_what_must_outgrow_the_horizon(d, a, T):
    d.assume("large", a >= T)
    assert stopped(lambda: d.lemma("careless", Tends(a / T, T, 0), by=limits()))


def test_a_limit_does_not_hold_fixed_what_its_condition_ties_to_the_horizon(d, a, T):
    assert proved(d.lemma("twin", Tends(a / T, T, 0), by=limits(), where=Eq(a, 2)))
    assert stopped(lambda: d.lemma("careless", Tends(a / T, T, 0), by=limits(), where=Eq(a, T)))


def test_a_limit_under_a_schedule(d, a, T):
    with d.schedule("fixed", {a: 2}):
        assert proved(d.lemma("twin", Tends(1 / (a * T), T, 0), by=limits()))
    with d.schedule("shrinking", {a: 1 / T}):
        assert stopped(lambda: d.lemma("careless", Tends(1 / (a * T), T, 0), by=limits()))


def test_a_limit_is_not_off_by_a_constant(d, T):
    assert proved(d.lemma("twin", Tends(1 + 1 / T, T, 1), by=limits()))
    assert refused(d.lemma("careless", Tends(1 + 1 / T, T, 0), by=limits()))


# 3. Randomness


@table(
    "row",
    {
        "a factor": lambda a, X, Y: (Eq(E(a * Y), a * E(Y)), Eq(E(X * Y), X * E(Y))),
        "a square": lambda a, X: (Eq(E(a**2), E(a) ** 2), Eq(E(X**2), E(X) ** 2)),
        "an iterate": lambda theta: [
            Eq(E(dot(theta[i], theta[3])), dot(theta[i], E(theta[3]))) for i in (1, 2)
        ],
        "two samples": lambda h, x: [Eq(E(h(x[1]) * h(x[i])), E(h(x[1])) * E(h(x[i]))) for i in (2, 1)],
    },
)
def test_only_what_is_independent_leaves_an_expectation(d, call, row):
    twin, careless = call(row)
    assert proved(d.lemma("twin", twin, by=tower()))
    assert refused(d.lemma("careless", careless, by=tower()))


@pytest.mark.parametrize("quantified", [False, True])
def test_a_random_point_cannot_stand_for_a_fixed_one(d, theta, v, quantified):
    def linear(point):
        return Eq(E(dot(theta[2], point)), dot(E(theta[2]), point))

    line = d.lemma("linear", linear(v), for_all=[v] if quantified else [])
    assert proved(d.lemma("twin", linear(theta[1]), by=line.at(v=theta[1])))
    assert refused(d.lemma("careless", linear(theta[2]), by=line.at(v=theta[2])))


def test_a_pathwise_fact_holds_at_a_random_point(d, theta, u, v):
    line = d.lemma("square", 2 * dot(u, v) <= norm(u) ** 2 + norm(v) ** 2)
    assert proved(d.step("at an iterate", by=line.at(v=theta[2])))


def test_an_abbreviation_does_not_average_its_random_argument(d, L, x, xi, v, theta):
    by_mean, by_expectation = d.let("F", mean(xi, L(xi, v)), v), d.let("R", E(L(x[1], v)), v)
    assert proved(d.lemma("twin", Eq(E(L(x[1], theta[1])), by_expectation(theta[1]))))
    assert refused(d.lemma("by mean", Eq(E(L(x[1], theta[2])), E(by_mean(theta[2]))), by=tower()))
    assert stopped(lambda: d.lemma("careless", Eq(E(L(x[1], theta[2])), E(by_expectation(theta[2])))))


def test_a_random_condition_does_not_pass_under_an_expectation(d, X):
    line = d.lemma("here", 2 * X >= 0, where=X >= 0)
    with d.suppose("everywhere", X >= 0):
        assert proved(d.lemma("twin", E(X) >= 0, by=expectation(line)))
    assert refused(d.lemma("careless", E(X) >= 0, by=expectation(line), where=X >= 0))


def test_random_cases_do_not_join_under_an_expectation(d, X):
    claim, lines = Eq(E(Abs(X)) ** 2, E(X) ** 2), []
    for name, sign in ("above", X >= 0), ("below", X < 0):
        with d.suppose(f"always {name}", sign) as always:
            lines.append(d.lemma(name, claim, by=always))
    assert all(map(proved, lines))
    assert refused(d.lemma("careless", claim, by=[cases(X >= 0), *lines]))


@pytest.mark.parametrize(("ahead", "last", "holds"), [(0, 0, True), (1, 0, False), (0, -2, False)])
def test_the_tower_rule_follows_the_update(d, L, g, x, xi, theta, t, T, ahead, last, holds):
    d.define("update", Eq(theta[t + 1], theta[t] - g(x[t + ahead], theta[t])), for_all=(t, 1, T + last))
    claim = Eq(E(L(x[t], theta[t])), E(mean(xi, L(xi, theta[t]))))
    assert proved(d.step("fresh sample", claim, by=tower(), for_all=(t, 1, T))) == holds


@pytest.mark.parametrize(("lag", "holds"), [(1, True), (0, False)])
def test_a_step_size_must_not_see_the_sample(d, h, x, xi, t, lag, holds):
    eta = d.sequences("eta", random=True)
    d.define("adaptive", Eq(eta[t], 1 / (1 + h(x[t - lag]) ** 2)))
    claim = Eq(E(eta[t] * h(x[t])), E(eta[t]) * mean(xi, h(xi)))
    assert proved(d.step("unbiased", claim, by=tower())) == holds


@table(
    "attempt",
    {
        "an index": lambda p, X: p[floor(X)],
        "a limit": lambda p, t, X: Sum(p[t], (t, 1, ceiling(X))),
        "a fractional index": lambda p, T: p[T / 2],
        "a fractional limit": lambda p, t, T: Sum(p[t], (t, 1, T / 2)),
        "a definition": lambda d, eta, h, x, t: d.define("steps", Eq(eta[t], h(x[t]))),
        "a schedule": lambda d, eta, t, X: d.schedule("steps", {eta[t]: X}).__enter__(),
        "an assumed step": lambda d, eta, h, x, t: d.assume("steps", Eq(eta[t], 1 / (1 + h(x[t]) ** 2))),
        "an assumed increment": lambda d, p, h, x, t: d.assume("update", Eq(p[t + 1] - p[t], h(x[t]))),
        "an assumed start": lambda d, theta, g, x, t, u: d.assume("start", Eq(theta[t], g(x[t], u))),
        "a condition": lambda d, eta, h, x, t: d.define("steps", Eq(eta[t], 1), where=h(x[t]) > 0),
        "the first iterate": lambda d, theta, g, x, t, u: d.define("start", Eq(theta[t], g(x[t], u))),
        "perhaps the first": lambda d, theta, g, x, T, u: d.define("start", Eq(theta[T], g(x[1], u))),
        "a random parameter": lambda d, f, X: d.define("mean", Eq(f(X), E(X)), for_all=X),
        "a second stream": lambda d, x: d.samples("y"),
    },
)
def test_what_is_fixed_or_whole_stays_so(call, attempt):
    with pytest.raises(InputError):
        call(attempt)


# 4. Scopes, schedules and lemmas


def test_a_supposition_ends_with_its_block(d, a):
    with d.suppose("positive", a > 0):
        inside = d.step("inside", 2 * a > 0)
    assert proved(inside)
    assert refused(d.step("after", 2 * a > 0))
    assert refused(d.lemma("citing", 3 * a > 0, by=inside))


def test_a_line_does_not_list_a_hypothesis_that_has_ended(d, a):
    d.assume("outer", a > 0)
    with d.suppose("inner", a > 0):
        pass
    assert uses(d.step("after", 2 * a > 0)) == {"outer"}


def test_two_schedules_do_not_mix(d, eta, t, T):
    total = Sum(eta[t], (t, 1, T))
    with d.schedule("short", {eta[t]: 1 / T}) as short:
        bounded = d.lemma("bounded", total <= 1, by=substitute(short))
    with d.schedule("long", {eta[t]: 1}) as long:
        assert proved(bounded) and proved(d.lemma("twin", Eq(total, T), by=substitute(long)))
        assert refused(d.lemma("careless", T <= 1, by=[bounded, substitute(long)]))
    assert [row.applies for row in d.rate(bounded, {eta[t]: 1 / t})] == [False]


def test_two_schedules_do_not_nest(d, eta, t):
    with d.schedule("one", {eta[t]: 1}), pytest.raises(InputError, match="twice"):
        d.schedule("two", {eta[t]: 2}).__enter__()


def test_a_schedule_must_meet_what_a_line_assumed(d, eta, t):
    line = d.step("drop", eta[2] <= eta[1], by=d.assume("monotone", eta[t + 1] <= eta[t]))
    with d.schedule("falling", {eta[t]: 1 / t}):
        assert proved(d.lemma("twin", eta[2] <= eta[1], by=line))
    with d.schedule("rising", {eta[t]: t}):
        assert refused(d.lemma("careless", eta[2] <= eta[1], by=line))


def test_a_rate_does_not_hold_fixed_what_the_schedule_determines(d, p, eta, t, T):
    d.assume("positive", eta[t] > 0)
    d.define("growth", Eq(p[1], 0), Eq(p[t + 1], p[t] + 1 / eta[t] ** 2))
    (row,) = d.rate(d.step("upper", -eta[T] <= p[2] ** 2 * eta[T]), {eta[t]: 1 / sqrt(T)})
    assert row.verdict != "proved" or row.order_text == "T**(3/2)"


def test_a_rate_refuses_a_schedule_in_another_index(d, eta, t, k, T):
    d.assume("positive", eta[t] > 0)
    bound = d.step("bound", -eta[T] <= eta[T])
    assert [row.verdict for row in d.rate(bound, {eta[t]: 1 / (1 + t**2)})] == ["proved"]
    with pytest.raises(InputError):
        d.rate(bound, {eta[t]: 1 / (1 + k**2)})


def test_a_lemma_discharges_its_hypotheses(d, a, T):
    other = Derivation("A lemma")
    lemma = other.step("product", other.scalars("a", positive=True) * other.horizon("T") > 0)
    assert proved(d.lemma("twin", (1 + a**2) * T > 0, by=lemma.at(a=1 + a**2)))
    assert refused(d.lemma("no sign", a * T > 0, by=lemma))
    assert refused(d.lemma("no horizon", (1 + a**2) * (T - 1) > 0, by=lemma.at(a=1 + a**2, T=T - 1)))


def test_a_lemma_discharges_its_definitions(d, p, q, t):
    other = Derivation("A lemma")
    index, sequence = other.indices("t"), other.sequences("p")
    other.define("counting", Eq(sequence[index], index))
    lemma = other.step("at least one", sequence[index] >= 1)
    d.define("counting", Eq(q[t], t))
    assert proved(d.lemma("twin", q[t] >= 1, by=lemma.at(p=q)))
    assert refused(d.lemma("careless", p[t] >= 1, by=lemma))


def test_a_lemma_about_a_constant_is_not_about_a_random_namesake(d, X, Y):
    other = Derivation("A lemma")
    constant, variable = other.scalars("X"), other.scalars("Y", random=True)
    lemma = other.step("linear", Eq(E(constant * variable), constant * E(variable)))
    assert refused(d.lemma("careless", Eq(E(X * Y), X * E(Y)), by=lemma))


def test_a_failure_travels(d, f, a):
    other = Derivation("A false lemma")
    point = other.scalars("a")
    lemma = other.step("false", other.functions("f", point)(point) > 0)
    first = d.step("first", 2 * f(a) > 0, by=lemma)
    second = d.step("second", 3 * f(a) > 0)
    assert first.entry.verdict == second.entry.verdict == "conditional"
    assert not d.ok


def test_a_failure_outlives_a_notebook_cell_with_the_same_claim(d, a, monkeypatch):
    monkeypatch.setattr("checker.derivation.ledger.in_notebook", lambda: True)
    d.lemma("first", a > 0)
    second = d.lemma("second", a > 0)
    d.lemma("first", a >= a)
    assert not proved(d.lemma("third", 2 * a > 0, by=second))


# 5. Definitions, contradictions and names


@table(
    "row",
    {
        "a constant": lambda a: [Eq(a, a + 1)],
        "two constants": lambda a, b: [Eq(a, b + 1), Eq(b, a)],
        "an integer": lambda T, a: [Eq(T, T + a)],
        "half an integer": lambda T, n: [Eq(n, T / 2)],
        "a term": lambda p, t: [Eq(p[t], 2 * p[t])],
        "a later term": lambda p, t: [Eq(p[t], p[t + 1] + 1)],
        "the first term": lambda p, t: [Eq(p[t], p[1] + 1)],
        "the last term": lambda p, T: [Eq(p[T], 2 * p[T])],
        "a constant and the last term": lambda a, p, T: [Eq(a, p[T] + 1), Eq(p[T], 2 * a)],
        "one value": lambda f, a, b: [Eq(f(a), f(a) + b)],
        "rounding up": lambda p, t: [Eq(p[t], p[ceiling(t / 2)] + 1)],
        "a running sum": lambda p, t, k: [Eq(p[t], Sum(p[k], (k, 1, t)) + 1)],
        "a total": lambda p, t, T: [Eq(p[1], Sum(p[t], (t, 1, T)) + 1)],
        "two sequences": lambda p, q, t: [Eq(p[t], q[t + 1]), Eq(q[t + 1], p[t] + 1)],
        "through a total": lambda p, q, t, T: [Eq(p[t], q[1]), Eq(q[t], Sum(p[t], (t, 1, T)) + 1)],
        "an abbreviation": lambda d, p, t: [Eq(p[t], d.let("m", p[t] + 1, t)[t])],
        "twice": lambda a: [Eq(a, 1), Eq(a, 2)],
        "overlapping": lambda p, t: [Eq(p[t + 1], p[t]), Eq(p[2], 0)],
        "perhaps overlapping": lambda p, t, T: [Eq(p[t + 1], p[t]), Eq(p[T], 0)],
        "a loose index": lambda a, t: [Eq(a, t)],
        "an expression": lambda a: [Eq(a**2, -1)],
        "an inequality": lambda a: [a <= 1],
    },
)
def test_an_assumption_cannot_pass_as_a_definition(d, call, row):
    *earlier, last = call(row)
    for equation in earlier:
        d.define("earlier", equation)
    with pytest.raises(InputError):
        d.define("careless", last)


@table("row", {"a constant": lambda a, b: (Eq(a, b), a > b), "a term": lambda p, t: (Eq(p[t], 1), p[t] <= 0)})
def test_a_definition_cannot_be_conditional_on_itself(d, call, row):
    equation, condition = call(row)
    with pytest.raises(InputError):
        d.define("careless", equation, where=condition)


@table(
    "row",
    {
        "a recursion": lambda p, t: [Eq(p[1], 0), Eq(p[t + 1], p[t] + 1)],
        "rounding down": lambda p, t: [Eq(p[t], p[floor(t / 2)] + 1)],
        "a running sum": lambda p, t, k: [Eq(p[t + 1], Sum(p[k], (k, 1, t)))],
        "two sequences": lambda p, q, t: [Eq(q[t], p[t] + 1), Eq(p[t + 1], q[t])],
        "a distant term": lambda a, p, t: [Eq(p[t + 1], p[t] + 1), Eq(a, p[60])],
        "a last term": lambda a, p, q, T: [Eq(p[T], q[T] + 1), Eq(a, p[T])],
    },
)
def test_a_well_founded_definition_is_accepted(d, call, row):
    d.define("twin", *call(row))
    assert not failures(d)


@table(
    "row",
    {
        "signs": lambda a: [a > 0, a < 0],
        "signs of a sequence": lambda eta, t: [eta[t] > 0, eta[t] < 0],
        "every index is early": lambda t, T: [t <= T],
        "every index is small": lambda t: [t <= 100],
        "linear decay is positive": lambda eta, t, T: [Eq(eta[t], 1 - t / T), eta[t] > 0],
        "past the horizon": lambda eta, t, T: [eta[t] <= 1 - t / T, eta[t] >= 0],
        "a sum": lambda eta, t, T: [eta[t] >= 0, Sum(eta[t], (t, 1, T)) < 0],
        "an expectation": lambda X: [X >= 0, E(X) < 0],
        "equal points apart": lambda u, v: [Eq(u, v), norm(u - v) > 0],
        "in and out": lambda d, u: [inside := In(u, d.sets("C")), Not(inside)],
    },
)
def test_contradictory_hypotheses_fail_the_run_and_are_named(d, call, row):
    lines = [d.assume(f"claim {number}", claim) for number, claim in enumerate(call(row))]
    (failure,) = failures(d)
    assert {line.entry for line in lines} <= set(failure.uses)


@table(
    "assume",
    {
        "every scalar is positive": lambda d, a: d.assume("positive", a > 0, for_all=a),
        "every vector is short": lambda d, a, v: d.assume("bounded", norm(v) <= a, for_all=v),
        "a negative Lipschitz constant": lambda d, a: (
            lipschitz(Function(d, "F"), a),
            d.assume("negative", a < 0),
        ),
        "more convex than smooth": lambda d, a, b: (
            strongly_convex(F := Function(d, "F"), a),
            smooth(F, b),
            d.assume("order", b > 0, a > b),
        ),
        "strongly convex with bounded gradients": lambda d, b: (
            strongly_convex(F := Function(d, "F"), d.scalars("mu", positive=True)),
            lipschitz(F, b),
        ),
    },
)
def test_an_empty_class_fails_the_run(d, call, assume):
    call(assume)
    assert [entry.verdict for entry in failures(d)] == ["invalid"]


@pytest.mark.parametrize("then_a_schedule", [False, True])
@table("absurd", {"two scalars": lambda a, b: a <= b, "the horizon": lambda T: T + 1 <= T})
def test_a_contradiction_that_a_proof_uses_fails_the_run(d, call, eta, t, T, absurd, then_a_schedule):
    lines = d.assume("decay", eta[t] <= 1 - t / (7 * T)), d.assume("sign", eta[t] >= 0)
    d.step("absurd", call(absurd), by=[line.at(t=8 * T) for line in lines])
    if then_a_schedule:
        with d.schedule("constant", {eta[t]: 1}):
            pass
    assert not d.ok


def test_hypotheses_that_can_hold_pass(d, eta, t, T, a, b):
    d.define("linear decay", Eq(eta[t], 1 - t / T))
    d.assume("positive", eta[t] > 0, for_all=(t, 1, T - 1))
    F = Function(d, "F")
    strongly_convex(F, a), smooth(F, b), d.assume("order", a > 0, a <= b)
    assert not failures(d)


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_contradictory_supposition_fails_the_run(d, a, interrupted):
    with suppress(KeyError), d.suppose("both", a > 0, a < 0):
        d.step("inside", a > 0)
        if interrupted:
            raise KeyError
    assert not d.ok


def test_namesakes_in_two_derivations_share_nothing(d, a):
    other = Derivation("Another")
    namesake = other.scalars("a", positive=True)
    assert proved(other.step("defined", 1 / namesake > 0))
    assert refused(d.step("defined", 1 / a > 0))
    assert stopped(lambda: d.lemma("same", Eq(a, namesake)))
    assert stopped(lambda: d.lemma("borrowed", 1 / namesake > 0))


def test_a_name_is_declared_once(d, a):
    with pytest.raises(InputError, match="twice"):
        d.scalars("a", positive=True)


# 6. Python values


@table(
    "attempt",
    {
        "a claim": lambda d: d.step("careless", True),
        "a hypothesis": lambda d: d.assume("careless", False),
        "a condition": lambda d, a, b: d.step("careless", a > 0, where=a == b),
        "a case": lambda a, b: cases(a == b),
        "a branch": lambda t: Piecewise((1, t == 1), (0, True)),
        "a number": lambda a: a + True,
        "a citation": lambda d, a: d.step("careless", a > 0, by=a > 0),
        "an irrational float": lambda a: a * math.sqrt(2),
        "a large irrational float": lambda a: a * math.exp(15),
    },
)
def test_a_python_value_does_not_stand_in(call, attempt):
    with pytest.raises(InputError):
        call(attempt)


@pytest.mark.parametrize("nearly", [1.000000001, 1.000000000000001, 0.999999999999999])
def test_a_float_near_one_is_not_one(d, a, nearly):
    assert stopped(lambda: d.step("careless", Eq(nearly * a, a)))


def test_a_step_that_raises_inside_try_fails_the_run(d, a, b):
    d.step("true", a**2 >= 0)
    with suppress(InputError):
        d.step("careless", a == b)
    assert not d.ok


@table(
    "tie",
    {
        "the horizon is defined": lambda d, a, b, T: d.assume("budget", Eq(T, a * b)),
        "two inequalities": lambda d, a, b, T: d.assume("large", a >= b, b >= T),
        "three definitions": lambda d, a, b, c, T: d.define("chain", Eq(a, b), Eq(b, c), Eq(c, T)),
        "a sum": lambda d, a, p, t, T: d.assume("large", Sum(t * p[t], (t, 1, T)) <= a, p[t] >= 1),
    },
)
def test_a_limit_follows_ties_to_the_horizon(d, call, a, T, tie):
    assert proved(d.lemma("twin", Tends(a / T, T, 0), by=limits()))
    call(tie)
    assert d.lemma("limit", Tends(a / T, T, 0), by=limits()).entry.verdict == "invalid"


def test_asking_inside_a_block_does_not_settle_an_outer_hypothesis(d, a, b, T):
    d.assume("quotient", b / a > 0)
    d.step("a step", T >= 1)
    with d.suppose("positive", a > 0):
        assert d.ok
    assert not d.ok


def test_a_step_that_is_chosen_by_the_sample_is_random(d, eta, h, x, t):
    with pytest.raises(InputError, match="not random"):
        d.assume("chosen", Eq(eta[t], 1), where=h(x[t]) > 0)


def test_a_schedule_meets_what_was_assumed_through_a_definition(d, p, eta, t, T):
    d.define("double", Eq(p[t], 2 * eta[t]))
    short, _ = d.assume("short", p[t] <= 1), d.assume("positive", eta[t] > 0)
    bound = d.step("bound", Sum(eta[t] ** 2, (t, 1, T)) <= Sum(eta[t], (t, 1, T)) / 2, by=short)
    for name, value, holds in ("small", 1 / (2 * t), True), ("growing", t / 100, False):
        with d.schedule(name, {eta[t]: value}) as schedule:
            claim = Sum(value**2, (t, 1, T)) <= Sum(value, (t, 1, T)) / 2
            assert proved(d.step(f"{name} bound", claim, on=bound, by=substitute(schedule))) is holds
    assert [row.applies for row in d.rate(bound, {eta[t]: 5})] == [None]


def test_a_schedule_meets_a_bound_by_a_norm(d, a, u, T):
    short, _ = d.assume("short", a <= norm(u)), d.assume("positive", a > 0)
    bound = d.step("bound", a**2 <= a * norm(u), by=short)
    with d.schedule("root", {a: 1 / sqrt(T)}) as root:
        assert refused(d.step("tuned", 1 / T <= norm(u) / sqrt(T), on=bound, by=substitute(root)))


@table(
    "tie",
    {
        "with another": lambda d, a, b, total: d.define("both", Eq(a, total), Eq(b, 1)),
        "from the top": lambda d, a, b, total: (
            d.define("first", Eq(a, 2 * b)),
            d.define("next", Eq(b, total)),
        ),
        "assumed": lambda d, a, total: d.assume("assumed", Eq(a, total)),
    },
)
def test_a_scalar_that_the_steps_determine_is_no_constant(d, call, a, eta, t, T, tie):
    d.assume("positive", eta[t] > 0)
    call(tie)
    (row,) = d.rate(d.step("bound", 0 * T <= a**2 * eta[T]), {eta[t]: 1 / sqrt(t)})
    assert row.verdict == "undecided" or row.order_text == "sqrt(T)"


def test_a_schedule_is_read_through_the_definitions(d, b, eta, t, T):
    d.assume("positive", eta[t] > 0)
    d.define("horizon", Eq(b, T))
    assert [row.order_text for row in d.rate(d.step("bound", 0 * T <= eta[T]), {eta[t]: 1 / b})] == ["1/T"]


def test_a_constant_that_is_0_gives_no_leading_term(d, u, eta, t, T):
    term = (norm(u) ** 2 - dot(u, u)) * eta[T] + 1 / T
    assert [row.order_text for row in d.rate(d.step("bound", term <= term), {eta[t]: 1 / sqrt(t)})] == ["1/T"]
