"""Halpern's iteration has Lieder's rate (2021), here by a potential."""

from checker import Derivation, Eq, dot, norm
from checker.steps import cauchy_schwarz, induction

d = Derivation("Halpern's iteration")
T, t = d.horizon("T"), d.indices("t", start=0)
x, (x_star, u, v) = d.sequences("x", vector=True), d.vectors("x_star u v")
N = d.functions("N", v, vector=True)
no_stretch = d.assume("non-expansive", norm(N(u) - N(v)) <= norm(u - v), for_all=[u, v])
fix = d.assume("fixed point", Eq(N(x_star), x_star))
update = d.define("update", Eq(x[t + 1], x[0] / (t + 2) + (t + 1) / (t + 2) * N(x[t])))
r = d.let("r", x[t] - N(x[t]), t)
V = d.let("V", t * (t + 1) / 2 * norm(r[t]) ** 2 + (t + 1) * dot(r[t], x[t] - x[0]), t)

d.step("cocoercive", norm(r[t + 1] - r[t]) ** 2 <= 2 * dot(r[t + 1] - r[t], x[t + 1] - x[t]), by=no_stretch)
d.step("falls", V[t + 1] <= V[t], by=update)
neg = d.step("nonpositive", V[t] <= 0, by=induction(t))
d.step("at the fixed point", norm(r[t]) ** 2 <= 2 * dot(r[t], x[t] - x_star), by=[no_stretch, fix])
d.step("combine", (T + 1) / 2 * norm(r[T]) ** 2 <= dot(r[T], x[0] - x_star), by=neg)
d.step(
    "rate",
    norm(r[T]) ** 2 <= 4 * norm(x[0] - x_star) ** 2 / (T + 1) ** 2,
    by=cauchy_schwarz(r[T], x[0] - x_star),
)
d.step("rate norm", norm(r[T]) <= 2 * norm(x[0] - x_star) / (T + 1))
