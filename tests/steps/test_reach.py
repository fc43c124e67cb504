"""True steps that the search finds, each beside a near miss, and the lines that transformations compute."""

import pytest
import sympy

PREAMBLE = """
from checker import *
from checker.library import *
from checker.steps import *
d = Derivation("Reach")
T, t, (a, b), (u, v) = d.horizon("T"), d.indices("t"), d.scalars("a b", positive=True), d.vectors("u v")
p, (x, g), f = d.sequences("p"), d.sequences("x g", vector=True), Function(d, "f")
S = lambda term: Sum(term, (t, 1, T))
"""
# With c = 1 each claim is true and tight. With c = 0.9 it is false.
STEPS = {
    "a free multiplier": """
h = d.assume("h", a * norm(u) ** 2 <= dot(u, v))
d.step("s", norm(u) ** 2 <= c * norm(v) ** 2 / a**2, by=h)""",
    "a bound on a norm": """
h = d.assume("h", norm(u) <= b)
d.step("s", dot(u, v) - a / 2 * norm(v) ** 2 <= c * b**2 / (2 * a), by=h)""",
    "a running sum of vectors": """
h = d.define("h", Eq(x[0], 0), Eq(x[t], x[t - 1] + g[t]))
d.step("s", Eq(x[T], c * S(g[t])), by=[induction(T), h])""",
    "a definition by a sum of earlier terms": """
h = d.define("h", Eq(x[t], -Sum(f.gradient(x[k := d.indices("k")]), (k, 1, t - 1))))
d.step("s", Eq(x[t + 1], x[t] - c * f.gradient(x[t])), by=h)""",
    "a recursion downwards": """
h = d.define("h", Eq(p[T + 1], 0))
k = d.define("k", Eq(p[t], p[t + 1] + 1), for_all=(t, 1, T))
d.step("s", p[t] <= c * (T + 1 - t), by=[induction(t, down=True), h, k], for_all=(t, 1, T))""",
    "partial fractions": 'd.step("s", S(1 / (t * (t + 1))) <= c * T / (T + 1))',
    "a sum of cubes": 'd.step("s", S(t**3) <= c * (T * (T + 1) / 2) ** 2)',
    "one term of a sum": 'd.step("s", p[T] ** 2 <= c * S(p[t] ** 2))',
    "a geometric sum": 'd.step("s", S(0.5**t) <= c - 0.5**T, by=induction(T))',
    "an absolute mean": """
X = d.scalars("X", random=True)
d.step("s", Abs(E(X)) <= c * E(Abs(X)))""",
    "the square of a mean": """
h = oracle(d, "h")
d.step("s", norm(f.gradient(v)) ** 2 <= c * a**2, by=[unbiased(f, h), bounded_second_moment(f, h, a)])""",
    "a choice of vectors": """
h = d.define("h", Eq(x[1], Piecewise((u / norm(u), Ne(u, 0)), (u, True))))
d.step("s", norm(x[1]) ** 2 <= c, by=h)""",
    "a chord": """
h = convex_on_segments(d, f.value)
d.step("s", f(u + (v - u) / (t + 1)) <= t / (t + 1) * f(u) + c * f(v) / (t + 1), by=h)""",
    "quadratic growth": """
growth = quadratic_growth(f, a, u, strongly_convex(f, a), minimiser(f, u))
d.step("s", a / 2 * norm(x[t] - u) ** 2 <= c * (f(x[t]) - f(u)), by=growth)""",
    "the triangle inequality": 'd.step("s", norm(u - x[t]) <= c * norm(u - v) + norm(v - x[t]))',
    "the norm of a sum": 'd.step("s", norm(S(g[t])) <= c * S(norm(g[t])))',
    "the norm of a mean": 'r = d.vectors("r", random=True)\nd.step("s", norm(E(r)) <= c * E(norm(r)))',
    "the mean of a norm": """
r = d.vectors("r", random=True)
d.step("s", E(norm(r)) <= c * sqrt(E(norm(r) ** 2)))""",
    "a drift": """
h = d.define("h", Eq(x[t + 1], x[t] - a * g[t])), d.assume("k", norm(g[t]) <= b)
d.step("s", norm(x[t] - x[1]) <= c * a * b * (t - 1), by=[induction(t), *h])""",
    "the smallest norm": """
h = d.assume("h", S(norm(g[t]) ** 2) <= a**2)
d.step("s", Min(norm(g[t]), (t, 1, T)) <= c * a / sqrt(T), by=h)""",
    "a fixed point": """
J = d.functions("J", v, vector=True)
h = d.assume("h", Eq(u, J(u))), d.assume("k", norm(J(v) - J(u)) <= norm(v - u), for_all=v)
d.step("s", norm(J(x[t]) - u) <= c * norm(x[t] - u), by=h)""",
    "an induction for all points": """
F, k = Function(d, "F", per=t), d.indices("k")
h = d.assume("h", Sum(F[k](x[t + 1]), (k, 1, t)) <= Sum(F[k](u), (k, 1, t)), for_all=u)
d.step("s", S(F[t](x[t + 1])) <= c * S(F[t](u)), by=[induction(T), h], for_all=u)""",
    "a sum under a root": """
k = d.indices("k")
d.assume("h", p[t] > 0)
d.step("s", S(p[t] / sqrt(Sum(p[k], (k, 1, t)))) <= (20 * c - 18) * sqrt(S(p[t])), by=induction(T))""",
    "a geometric series": 'd.assume("h", b < 1)\nd.step("s", S(b**t) <= c * b / (1 - b))',
    "a power sum": 'd.step("s", S(t ** (-2 / 3)) <= c * 3 * T ** (1 / 3), by=induction(T))',
    "enough steps": """
h = d.assume("h", T >= log(a / b) / log(2))
d.step("s", 2 ** (-T) * a <= c * b, by=h)""",
    "a root that a cited line defines": """
h = d.assume("h", f(v) >= a, for_all=v)
d.step("s", sqrt((f(u) - a) / T) <= c * sqrt(f(u) - a), by=h)""",
    "a batch of samples": """
h, xi = oracle(d, "h"), d.samples("xi")
noise = h(xi[t], u) - f.gradient(u)
hints = [induction(T), unbiased(f, h), bounded_variance(f, h, a)]
d.step("s", E(norm(S(noise)) ** 2) <= c * T * a**2, by=hints)""",
    "a chosen multiplier": """
h = d.assume("h", f(u) <= dot(u, v))
d.step("s", a * f(u) <= c * a * dot(u, v), by=a * h)""",
    "the identity by parts": """
w = d.sequences("w")
parts = w[1] * p[1] - c * w[T] * p[T + 1] + Sum((w[t] - w[t - 1]) * p[t], (t, 2, T))
d.step("s", Eq(S(w[t] * (p[t] - p[t + 1])), parts), by=by_parts(w[t], p[t], (t, 1, T)))""",
}


def run(source, **names):
    names = {**names, "__name__": "example", "sympy": sympy}
    exec(PREAMBLE + source, names)
    return names["d"]


@pytest.mark.parametrize("name", STEPS)
def test_a_true_step_is_proved(name):
    assert run(STEPS[name], c=1).ok


@pytest.mark.parametrize("name", STEPS)
def test_its_near_miss_is_not(name):
    assert run(STEPS[name], c=sympy.Rational(9, 10)).entries[-1].verdict in ("refuted", "undecided")


FALLS = 'h = d.assume("h", p[t] * a <= (f(x[t]) - f(x[t + 1])) / 2 + b)\n'
UPDATE = 'h = d.define("h", Eq(x[t + 1], x[t] - a * g[t]))\n'
COMPUTED = {
    'd.step("r", E(a) <= a)\nd.step("s", by=lambda r: sympy.Le(r.lhs / T, r.rhs / T))': "𝔼[a]/T ≤ a/T",
    FALLS + 'd.step("s", by=telescope(t, 1, T, of=h))': "a ∑ₜ₌₁ᵀ pₜ ≤ f(x₁)/2 − f(x_{T+1})/2 + bT",
    'd.step("r", S(p[t] ** 2) >= 0)\nd.step("s", by=reindex(S(p[t] ** 2), t + 1))': "∑ₜ₌₀ᵀ⁻¹ pₜ₊₁² ≥ 0",
    'd.step("r", S(p[t] ** 2) >= 0)\nd.step("s", by=split(S(p[t] ** 2), 1))': "∑ₜ₌₁¹ pₜ² + ∑ₜ₌₂ᵀ pₜ² ≥ 0",
    'd.step("r", (a + b) ** 2 >= 0)\nd.step("s", by=sympy.expand)': "a² + 2ab + b² ≥ 0",
    UPDATE + 'd.step("r", norm(x[t + 1] - u) ** 2 >= 0)\nd.step("s", by=expand_norm(h))': (
        "‖xₜ − u‖² − 2a⟨xₜ − u, gₜ⟩ + a²‖gₜ‖² ≥ 0  for t ≥ 1"
    ),
    UPDATE + 'd.step("r", norm(x[t + 1]) >= 0)\nd.step("s", by=substitute(h))': "‖xₜ − agₜ‖ ≥ 0  for t ≥ 1",
    'h = d.assume("h", dot(f.gradient(u), u - v) <= a)\nd.step("s", on=h, by=convexity(convex(f)))': (
        "f(u) − f(v) ≤ a"
    ),
    'X = d.scalars("X", random=True)\nd.step("r", 2 * a * X <= X**2 + a**2)\nd.step("s", by=expectation())': (
        "2a 𝔼[X] ≤ 𝔼[X²] + a²"
    ),
}


@pytest.mark.parametrize(("source", "line"), COMPUTED.items(), ids=range(len(COMPUTED)))
def test_a_transformation_computes_its_line(source, line):
    step = run(source).entries[-1]
    assert (step.verdict, str(step.claim)) == ("proved", line)
