"""A failed step names the one change that would mend it, and a passing one what it did not need."""

import pytest

from checker import Derivation, E, Eq, Sum, dot, norm
from checker.library import Function, convex
from checker.steps import cases, induction, square, telescope


class Scene:
    def __init__(self):
        self.d = d = Derivation("Mistakes")
        self.T, self.t, (self.a, self.b) = d.horizon("T"), d.indices("t"), d.scalars("a b")
        (self.u, self.v), (self.p, self.q) = d.vectors("u v"), d.sequences("p q")


@pytest.fixture
def s():
    return Scene()


def message(line):
    return "".join(map(str, line.entry.message))


def test_a_line_that_was_not_cited(s):
    f = Function(s.d, "f")
    convex(f)
    line = s.d.step("gap", f(s.u) - f(s.v) <= dot(f.gradient(s.u), s.u - s.v))
    assert (line.entry.verdict, message(line)) == (
        "undecided",
        "This follows if the step also cites 'f is convex'.",
    )


def test_a_transformation_that_was_not_named(s):
    s.d.assume("falls", s.p[s.t + 1] <= s.p[s.t])
    assert "names monotone('falls')" in message(s.d.step("least", s.p[s.t] <= s.p[1]))


def test_a_wrong_coefficient_and_what_is_left_over(s):
    line = s.d.step("expanded", Eq(norm(s.u - s.v) ** 2, norm(s.u) ** 2 - dot(s.u, s.v) + norm(s.v) ** 2))
    assert (line.entry.verdict, message(line)) == ("refuted", "This follows with 2⟨u, v⟩ in place of ⟨u, v⟩.")
    assert str(line.entry.leftover) == "⟨u, v⟩"


def test_a_reversed_claim(s):
    assert message(s.d.step("square", s.a**2 + 1 <= 2 * s.a)) == "What follows is a² + 1 ≥ 2a."


def test_a_missing_sign(s):
    x = s.d.scalars("x")
    s.d.assume("order", s.a <= s.b)
    assert (
        message(s.d.step("scaled", x * s.a <= x * s.b)) == "This needs a condition that is not known: x ≥ 0."
    )


def test_a_range_that_is_off_by_one(s):
    k = s.d.indices("k", start=0)
    falls = s.d.assume("falls", s.q[k + 1] <= s.p[k] - s.p[k + 1])
    claim = Sum(s.q[k], (k, 1, s.T)) <= s.p[0] - s.p[s.T]
    line = s.d.step("summed", claim, by=telescope(k, 1, s.T, of=falls))
    assert message(line) == "This follows if the sum runs from 0 to T − 1."


def test_a_line_used_outside_its_range(s):
    early = s.d.assume("early", norm(s.u) ** 2 <= s.p[s.t], for_all=(s.t, 1, s.T))
    assert "only where t ≤ T" in message(s.d.step("always", norm(s.u) ** 2 <= s.p[s.t] + 1, by=early))


def test_a_random_factor_cannot_leave_an_expectation(s):
    X, Y = s.d.scalars("X Y", random=True)
    assert "is random, so it cannot leave" in message(s.d.step("product", Eq(E(X * Y), E(X) * E(Y))))


def test_the_part_of_an_induction_or_a_split_that_fails(s):
    grows = s.d.assume("grows", s.p[s.t + 1] >= s.p[s.t] + 1)
    first = s.d.lemma("first", s.p[s.t] >= s.t, by=[induction(s.t), grows])
    assert message(first).endswith("It fails in the first case of the induction, t = 1.")
    assert message(s.d.lemma("split", s.a**3 >= 0, by=cases(s.a >= 0))).endswith("in the remaining case.")


def test_only_what_rests_on_a_failed_step_is_conditional(s):
    wrong = s.d.step("wrong", dot(s.u, s.v) >= norm(s.u) ** 2)
    apart = s.d.step("apart", norm(s.u) ** 2 + norm(s.v) ** 2 >= 2 * dot(s.u, s.v))
    leaning = s.d.step("leaning", 2 * dot(s.u, s.v) >= norm(s.u) ** 2, on=wrong)
    assert [line.entry.verdict for line in (wrong, apart, leaning)] == ["refuted", "proved", "conditional"]
    assert leaning.entry.rests_on == (wrong.entry,)


def test_an_undefined_step_does_not_spoil_the_others(s):
    undefined, other = s.d.step("undefined", 1 / (s.t - 1) >= 0), s.d.step("other", 1 / s.t <= 1)
    assert (message(undefined), other.entry.verdict) == (
        "Undefined at t = 1, where t − 1 ≠ 0 fails.",
        "proved",
    )


def test_notes_on_what_was_not_needed(s):
    spare = s.d.assume("spare", norm(s.v) <= s.b)
    line = s.d.step("identity", Eq((s.a + 1) ** 2, s.a**2 + 2 * s.a + 1), by=[spare, square(s.u)])
    assert s.d.ok
    assert line.entry.notes == [("This step does not need 'spare'.",), ("This step does not need a square.",)]
    assert spare.entry.notes == [("No step uses this hypothesis.",)]


def test_a_schedule_need_not_meet_a_line_that_its_step_does_not_use(s):
    s.d.assume("positive", s.p[s.t] > 0)
    s.d.step("before", 1 / s.p[s.t] > 0)
    with s.d.schedule("vanishing", {s.p[s.t]: (s.T - s.t) ** 2}) as vanishing:
        assert s.d.step("last", Eq(s.p[s.T], 0), by=vanishing).entry.verdict == "proved"


def test_a_false_link_refutes_a_chain_whose_ends_are_in_order(s):
    line = s.d.chain("detour", s.a**2, ("<=", s.a**2 - 1), ("<=", s.a**2 + 1))
    assert (line.entry.verdict, str(line.entry.counterexample.claim)) == ("refuted", "a² ≤ a² − 1")


def test_a_failed_lemma_makes_its_user_conditional(s):
    other = Scene()
    wrong = other.d.step("wrong", other.a <= 1)
    assert s.d.step("applied", s.b <= 1, by=wrong.at(a=s.b, u=s.v)).entry.verdict == "conditional"


def test_the_solver_s_limit_is_named(s):
    (a, b), (c, e) = (s.a, s.b), s.d.scalars("c e")
    wild = a**7 * b**5 + c**9 * e**3 - a * b * c * e * (a**3 - b**4 * c) ** 2
    line = s.d.step("positive", wild + 100 * (a**20 + b**20 + c**20 + e**20) + 1000 >= 0)
    assert line.entry.verdict == "undecided" and "Z3 reached its limit" in message(line)
