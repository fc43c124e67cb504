"""Projected gradient descent on a smooth, strongly convex function, as in Bubeck (2015)."""

from checker import Derivation, Eq, In, dot, exp, norm
from checker.library import Function, minimiser, projection, smooth, strongly_convex
from checker.steps import induction

d = Derivation("Projected gradient descent")
t = d.indices("t", start=1)
L, mu = d.scalars("L mu", positive=True)
x, (x_star, u), C = d.sequences("x", vector=True), d.vectors("x_star u"), d.sets("C")
f = Function(d, "f", on=C)
is_smooth, is_strong, optimal = smooth(f, L), strongly_convex(f, mu), minimiser(f, x_star)
Pi, proj = projection(d, C)
d.assume("start", In(x[1], C), mu <= L)
update = d.define("update", Eq(x[t + 1], Pi(x[t] - f.gradient(x[t]) / L)))
G = d.let("G", L * (x[t] - x[t + 1]), t)

d.step("feasible", In(x[t], C), by=[induction(t), proj, update])
d.step(
    "key",
    f(x[t + 1]) - f(u) <= dot(G[t], x[t] - u) - norm(G[t]) ** 2 / (2 * L) - mu / 2 * norm(x[t] - u) ** 2,
    by=[is_smooth, is_strong, proj, update],
    for_all=u,
    where=In(u, C),
)
d.step("contracts", norm(x[t + 1] - x_star) ** 2 <= (1 - mu / L) * norm(x[t] - x_star) ** 2, by=optimal)
d.step(
    "unrolled", norm(x[t + 1] - x_star) ** 2 <= (1 - mu / L) ** t * norm(x[1] - x_star) ** 2, by=induction(t)
)
d.step("rate", norm(x[t + 1] - x_star) ** 2 <= exp(-t * mu / L) * norm(x[1] - x_star) ** 2)
