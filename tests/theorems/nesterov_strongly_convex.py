"""Nesterov's method with constant momentum on a strongly convex function, by a potential."""

from checker import Derivation, Eq, dot, norm, sqrt
from checker.library import Function, smooth, strongly_convex
from checker.steps import induction

d = Derivation("Nesterov's method under strong convexity")
t = d.indices("t", start=0)
L, mu = d.scalars("L mu", positive=True)
(x, y), x_star = d.sequences("x y", vector=True), d.vectors("x_star")
f = Function(d, "f")
g = f.gradient(y[t])
is_smooth, is_strong = smooth(f, L), strongly_convex(f, mu)
d.assume("condition", mu <= L)
q = d.let("q", sqrt(mu / L))
update = d.define(
    "update",
    Eq(y[0], x[0]),
    Eq(x[t + 1], y[t] - g / L),
    Eq(y[t + 1], x[t + 1] + (1 - q) / (1 + q) * (x[t + 1] - x[t])),
)
z = d.let("z", y[t] + (y[t] - x[t]) / q, t)
delta = d.let("delta", f(x[t]) - f(x_star), t)
V = d.let("V", delta[t] + mu / 2 * norm(z[t] - x_star) ** 2, t)

zrec = d.step("z moves", Eq(z[t + 1], (1 - q) * z[t] + q * y[t] - q / mu * g), by=update)
d.step("descent", f(x[t + 1]) <= f(y[t]) - norm(g) ** 2 / (2 * L), by=[is_smooth, update])
val = d.step(
    "values",
    delta[t + 1] - (1 - q) * delta[t]
    <= dot(g, (1 - q) * (y[t] - x[t]) + q * (y[t] - x_star))
    - q * mu / 2 * norm(y[t] - x_star) ** 2
    - norm(g) ** 2 / (2 * L),
    by=is_strong,
)
d.step(
    "distance",
    mu / 2 * norm(z[t + 1] - x_star) ** 2
    <= (1 - q) * mu / 2 * norm(z[t] - x_star) ** 2
    + q * mu / 2 * norm(y[t] - x_star) ** 2
    - dot(g, (1 - q) * (y[t] - x[t]) + q * (y[t] - x_star))
    + norm(g) ** 2 / (2 * L),
    by=zrec,
)
d.step("contracts", V[t + 1] <= (1 - q) * V[t], by=val)
d.step("unrolled", V[t] <= (1 - q) ** t * V[0], by=induction(t))
d.step("rate", delta[t] <= (1 - q) ** t * (delta[0] + mu / 2 * norm(x[0] - x_star) ** 2), by=update)
