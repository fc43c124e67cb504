"""An ordinary slip in a claim gets a short message at the author's line, and ordinary input just works."""

from fractions import Fraction

import pytest

from checker import Derivation, Eq, Rational, floor
from checker.cli.running import Request, check_file

OPENING = """\
import sympy
from checker import *
d = Derivation("A slip")
a, b, c = d.scalars("a b c")
u, v = d.vectors("u v")
T, t, X, p = d.horizon("T"), d.indices("t"), d.scalars("X", random=True), d.sequences("p")
d.step("square", a**2 >= 0)
"""

SLIPS = {
    'd.step("s", a + b == b + a)': "Eq(a, b)",
    'd.step("s", a == a)': "Eq(a, b)",
    'd.step("s", a != b)': "Ne(a, b)",
    'd.assume("s", a == b)': "Eq(a, b)",
    'd.step("s", a <= b <= c)': "(a <= b) & (b <= c)",
    'd.step("s", a <= b and b <= c)': "'and'",
    'd.step("s", max(a, b) >= a)': "Max",
    'd.step("s", a^2 >= 0)': "**",
    'd.step("s", a + b)': "expected a claim",
    'd.step("s", Eq(u + a, u))': "a vector and a scalar",
    'd.step("s", u * v >= 0)': "dot(u, v)",
    'd.step("s", u <= v)': "a vector",
    'd.step("s", p * a >= 0)': "p needs an index",
    'd.step("s", p[T / 2] >= 0)': "an integer",
    'd.step("s", Sum(p[t], t) >= 0)': "(index, lower, upper)",
    'd.step("s", z >= 0)': "'z' is not defined",
    'd.step("s", a + sympy.Symbol("z") >= 0)': "z is not declared",
    'd.step("s", a + sympy.Function("F")(a) >= 0)': "F(a) is not declared",
    'd.step("s", sympy.E(X) >= 0)': "checker",
    'd.step("s", sympy.E[X] >= 0)': "checker",
    'd.step("s", a * 2**0.5 >= 0)': "sqrt(2)",
    'd.step("square", b**2 >= 0)': "two lines are named 'square'; the first is on line 7",
    'd.assume("square", b > 0)': "two lines are named 'square'",
    "d.step(b**2 >= 0)": "needs a name",
    'd.step("s", b**2 >= 0, by="algebra")': "by= takes",
    'd.scalars("a")': "a is declared twice",
}


@pytest.mark.parametrize(("line", "advice"), SLIPS.items(), ids=SLIPS)
def test_a_slip_is_named_at_its_line(tmp_path, line, advice):
    path = tmp_path / "slip.py"
    path.write_text(OPENING + line, encoding="utf-8")
    problem = check_file(str(path), Request()).problem
    assert (problem.path, problem.line) == (str(path), OPENING.count("\n") + 1)
    assert advice in problem.message and "\n" not in problem.message


@pytest.fixture
def d():
    return Derivation("Ordinary input")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (1 / 2, (1, 2)),
        (1 / 3, (1, 3)),
        (0.9, (9, 10)),
        (1 - 0.9, (1, 10)),
        (1 - 0.999, (1, 1000)),
        (0.1 + 0.2, (3, 10)),
        (1e-8, (1, 10**8)),
    ],
)
def test_a_float_means_its_rational(d, typed, meant):
    a = d.scalars("a")
    assert typed * a is Rational(*meant) * a is Fraction(*meant) * a
    assert d.step("same", Eq(meant[1] * (typed * a), meant[0] * a)).entry.verdict == "proved"


def test_a_rounded_third_is_not_a_third(d):
    a = d.scalars("a")
    assert d.step("rounded", Eq(3 * (0.333333 * a), a)).entry.verdict == "refuted"


def test_floor_division_rounds_down(d):
    T = d.horizon("T")
    assert d.step("half", Eq(T // 2, floor(T / 2))).entry.verdict == "proved"


def test_a_term_that_explodes_is_undecided_and_names_the_limit(d):
    a, b, c, e = d.scalars("a b c e")
    step = d.step("huge", Eq((a + b + c + e) ** 200, (e + c + b + a) ** 200)).entry
    assert step.verdict == "undecided" and "limit" in "".join(map(str, step.message))
    assert d.lemma("next", a**2 >= 0).entry.verdict == "proved"


def test_a_hypothesis_that_explodes_fails_the_run_and_names_the_limit(d):
    a, b, c, e = d.scalars("a b c e")
    d.step("square", a**2 >= 0)
    d.assume("huge", 1 / (a + b + c + e) ** 200 > 0)
    assert not d.ok
    assert any("limit" in "".join(map(str, getattr(entry, "message", ()))) for entry in d.entries)


def test_a_coefficient_past_the_range_of_floats_gets_a_verdict(d):
    a = d.scalars("a")
    assert d.step("large", (10**50 * a) ** 100 >= 0).entry.verdict in ("proved", "undecided")
