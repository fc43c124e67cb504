"""What sympy gets wrong about signs, sums and limits does not reach a verdict or a rate.

Claims are typed with sympy's own functions wherever an author could use them.
"""

import copy

import pytest
import sympy

from checker import Derivation, E, Eq, InputError, Piecewise, Rational, Sum, Tends, cos, floor, log, oo, sqrt
from checker.steps import limits, substitute


class Symbols:
    def __init__(self):
        self.d = d = Derivation("A trap")
        self.T, (self.t, self.k) = d.horizon("T"), d.indices("t k")
        self.x, self.y = d.scalars("x y")
        self.f, self.eta = d.sequences("f eta")
        self.X = d.scalars("X", random=True)

    def total(self, term):
        return sympy.Sum(term, (self.t, 1, self.T))

    def verdict(self, claim, by=(), **options):
        return self.d.lemma(f"line {len(self.d.entries)}", claim, by, **options).entry.verdict


@pytest.fixture
def s():
    return Symbols()


def warm_up(t):
    return sympy.Piecewise((1, t < 5), (10, True))


TWINS = {
    "the sign of a reciprocal": lambda s: (1 / (s.T * s.t) <= 1, 1 / (s.T * s.t) >= 1),
    "a minimum of a reciprocal": lambda s: (
        (least := sympy.Min(1 / (s.T + s.t), Rational(1, 10))) <= Rational(1, 10),
        least >= Rational(1, 10),
    ),
    "an index below its declared range": lambda s: (
        Eq(total := sympy.Sum(s.t, (s.t, -3, 1)), -5),
        total > 0,
    ),
    "a sum from zero": lambda s: ((total := sympy.Sum(s.t, (s.t, 0, s.T - 1))) >= 0, total > 0),
    "a sum of absolute values": lambda s: (
        Eq(total := sympy.Sum(sympy.Abs(s.t), (s.t, -2, 2)), 6),
        Eq(total, 0),
    ),
    "the root of a square": lambda s: ((root := sympy.sqrt(s.eta[s.t] ** 2)) >= 0, Eq(root, s.eta[s.t])),
    "a tiny float": lambda s: (s.x + 1 + 1e-20 > s.x + 1, Eq(s.x + 1 + 1e-20, s.x + 1)),
    "tenths": lambda s: (s.x + 0.1 + 0.2 <= s.x + 0.3, s.x + 0.1 + 0.2 > s.x + 0.3),
    "a variance": lambda s: (Eq(E(s.x**2), E(s.x) ** 2), Eq(E(s.X**2), E(s.X) ** 2)),
    "substituting under a sum": lambda s: (
        Eq(moved := Sum(s.eta[s.k] * s.f[s.t], (s.t, 1, s.T)).subs(s.k, s.t), s.eta[s.t] * s.total(s.f[s.t])),
        Eq(moved, s.total(s.eta[s.t] * s.f[s.t])),
    ),
    "renaming an index": lambda s: (
        Eq(s.total(s.f[s.t]), sympy.Sum(s.f[s.k], (s.k, 1, s.T))),
        Eq(s.total(s.f[s.t]), sympy.Sum(s.f[s.t], (s.k, 1, s.T))),
    ),
    "a restart is not decreasing": lambda s: (
        warm_up(s.t + 1) >= warm_up(s.t),
        warm_up(s.t + 1) <= warm_up(s.t),
    ),
    "a cosine past its first period": lambda s: (cos(s.t + 6) >= -1, cos(s.t + 6) >= 0),
}


@pytest.mark.parametrize("pair", TWINS.values(), ids=TWINS)
def test_sympys_answer_is_refused_and_the_right_one_proved(s, pair):
    right, wrong = pair(s)
    assert s.verdict(right) == "proved"
    assert s.verdict(wrong) in ("refuted", "undecided")


UNDEFINED = {
    "a cancelled factor": lambda s: Eq(s.x * s.y / s.x, s.y),
    "zero times a reciprocal": lambda s: Eq(0 * (1 / s.x), 0),
    "a cancelled logarithm": lambda s: Eq(log(s.t) / log(s.t), 1),
    "a reversed range": lambda s: Eq(sympy.Sum(s.x, (s.t, 5, 2)), -2 * s.x),
    "poles inside a sum": lambda s: Eq(s.total(1 / ((s.t - 3) * (s.t - 2))), -1 / (s.T - 2) - 0.5),
}


@pytest.mark.parametrize("claim", UNDEFINED.values(), ids=UNDEFINED)
def test_what_sympy_would_cancel_is_undefined(s, claim):
    assert s.verdict(claim(s)) == "invalid"


MEANINGLESS = {
    "a namesake with assumptions": lambda s: sympy.Symbol("T", positive=True) - s.T,
    "a series": lambda s: sympy.Sum(1 / s.t, (s.t, 1, oo)),
    "a fractional limit": lambda s: sympy.Sum(s.x, (s.t, 1, s.T / 2)),
    "a harmonic number": lambda s: sympy.harmonic(s.T, Rational(1, 2)),
    "sympy's O": lambda s: sympy.O(sympy.Symbol("z")),
    "text": lambda s: "len([1, 2, 3])",
}


@pytest.mark.parametrize("term", MEANINGLESS.values(), ids=MEANINGLESS)
def test_what_has_no_meaning_here_is_an_error(s, term):
    with pytest.raises(InputError):
        s.verdict(s.x + term(s) >= 0)


def test_a_relation_that_sympy_has_evaluated_is_an_error(s):
    T, t = sympy.symbols("T t", integer=True, positive=True)
    with pytest.raises(InputError):
        s.verdict(1 / (T * t) >= 1)


def test_a_declared_sign_is_a_hypothesis(s):
    line = s.d.step("sign", s.d.scalars("alpha", positive=True) > 0)
    assert [hypothesis.name for hypothesis in line.entry.uses] == ["alpha is positive"]


def test_a_transformation_that_captures_is_caught(s):
    start = s.d.assume("start", s.eta[s.t] * s.total(s.f[s.t]) + s.total(s.f[s.t]) <= 1)

    def capture(line):
        return s.total((s.eta[s.t] + 1) * s.f[s.t]) <= 1

    assert s.d.step("factored", on=start, by=sympy.factor).entry.verdict == "proved"
    assert s.d.step("captured", on=start, by=capture).entry.verdict in ("refuted", "undecided")


def test_an_index_that_a_transformation_lets_out_is_caught(s):
    start = s.d.assume("start", -Sum(Piecewise((s.t, s.t <= 5), (1, True)), (s.t, 1, s.T)) <= s.x)
    escaped = Piecewise((-s.T * (s.T + 1) / 2, s.t <= 5), (-s.T, True)) <= s.x
    assert s.d.step("escaped", on=start, by=lambda line: escaped).entry.verdict in ("refuted", "undecided")


def test_a_schedule_replaces_every_term_of_its_sequence(s):
    ratio = s.total(s.eta[s.t] ** 2) / s.eta[s.T]
    with s.d.schedule("decay", {s.eta[s.t]: 1 / sqrt(s.t)}) as decay:
        assert s.verdict(Eq(ratio, sqrt(s.T) * s.total(1 / s.t)), substitute(decay)) == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        lambda s: Tends(s.total(1 / sqrt(s.t)) / sqrt(s.T), s.T, 0),
        lambda s: Tends(s.total(1 / s.t**4) / s.total(1 / s.t**2), s.T, 0),
        lambda s: Tends(s.total((s.t / s.T) ** 2) / s.T, s.T, 1),
        lambda s: Tends(s.T - 2 * floor(s.T / 2), s.T, oo),
    ],
    ids=["inverse roots", "two convergent sums", "a Riemann sum", "parity"],
)
def test_sympys_wrong_limits_are_not_proved(s, claim):
    assert s.verdict(claim(s), limits()) in ("refuted", "undecided")


def rate(s, schedule, **options):
    s.d.assume("steps", s.eta[s.t] >= 0, for_all=(s.t, 1, s.T))
    bound = s.d.step("bound", s.eta[1] * 0 <= s.total(s.eta[s.t]))
    return s.d.rate(bound, {s.eta[s.t]: schedule}, **options)


@pytest.mark.parametrize(
    ("schedule", "leading"),
    [
        (lambda s: 1 / sqrt(s.t), "2*sqrt(T)"),
        (lambda s: (s.t / s.T) ** 2, "T/3"),
        (lambda s: 2 ** (s.t / s.T), "T/log(2)"),
        (lambda s: 1 / ((s.t + 1) * log(s.t + 1)), "log(log(T))"),
    ],
    ids=["inverse roots", "a Riemann sum", "growth over the horizon", "a slowly divergent sum"],
)
def test_leading_terms_that_sympy_gets_wrong(s, schedule, leading):
    (row,) = rate(s, schedule(s))
    assert row.verdict == "proved"
    assert sympy.simplify(sympy.sympify(row.leading_text) - sympy.sympify(leading)) == 0


def test_a_summable_schedule_fails_the_conditions(s):
    assert [row.conditions_hold for row in rate(s, 1 / s.t**2)] == [False]


def test_no_range_of_a_parameter_is_picked_silently(s):
    rows = rate(s, 1 / s.t**s.x, where=s.x > 0)
    assert {"1", "log(T)"} < {row.order_text for row in rows}


def test_orders_are_compared_as_the_horizon_grows(s):
    (row,) = rate(s, 1 / s.t ** Rational(1, 4), expect=sqrt(s.T))
    assert row.verdict == "refuted"


def test_the_text_of_a_schedule_is_not_run(s, tmp_path):
    rate(s, 1 / s.t)
    target = tmp_path / "written"
    with pytest.raises(InputError):
        s.d.try_schedule(f"eta = len(open({str(target)!r}, 'w').name)")
    assert not target.exists()


def test_a_copy_of_a_claim_is_not_evaluated(s):
    claim = s.x * (1 / s.x) <= s.x * (1 / s.x)
    assert s.verdict(copy.deepcopy(claim)) == "invalid"
