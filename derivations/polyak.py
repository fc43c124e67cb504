"""The subgradient method with Polyak's step (Polyak 1969; Hazan and Kakade 2019)."""

from checker import Derivation, Eq, Min, Ne, Piecewise, Sum, dot, norm, sqrt
from checker.library import Function, convex, minimiser
from checker.steps import cases, cauchy_schwarz, convexity, expand_norm, induction, telescope

d = Derivation("The subgradient method with Polyak's step")
T, t = d.horizon("T"), d.indices("t", start=1)
G, eta = d.scalars("G", positive=True), d.sequences("eta")
x, x_star = d.sequences("x", vector=True), d.vectors("x_star")
f = Function(d, "f", gradient="g")
g = f.gradient(x[t])
delta, a = d.let("delta", f(x[t]) - f(x_star), t), d.let("a", norm(x[t] - x_star) ** 2, t)
D = d.let("D", norm(x[1] - x_star))

is_convex, optimal = convex(f), minimiser(f, x_star)
bounded = d.assume("bounded gradients", norm(g) <= G)
steps = d.define("steps", Eq(eta[t], Piecewise((delta[t] / norm(g) ** 2, Ne(g, 0)), (0, True))))
update = d.define("update", Eq(x[t + 1], x[t] - eta[t] * g))

d.step("non-negative gaps", delta[t] >= 0, by=optimal)
slope = d.step("convexity", delta[t] <= dot(g, x[t] - x_star), by=convexity(is_convex))
d.step(
    "one step", a[t + 1] <= a[t] - 2 * eta[t] * delta[t] + eta[t] ** 2 * norm(g) ** 2, by=expand_norm(update)
)
progress = d.step(
    "progress", a[t + 1] <= a[t] - delta[t] ** 2 / G**2, by=[cases(Eq(g, 0)), steps, slope, bounded]
)
d.step("never further", a[t] <= a[1], by=induction(t))
d.step("bounded iterates (a)", norm(x[t] - x_star) <= D)
d.step("telescoped", Sum(delta[t] ** 2, (t, 1, T)) <= G**2 * D**2, on=progress, by=telescope(t, 1, T))
total = Sum(delta[t], (t, 1, T))
d.step("squared", total**2 <= T * G**2 * D**2, by=cauchy_schwarz(delta[t], 1, over=(t, 1, T)))
d.chain("smallest gap (b)", Min(delta[t], (t, 1, T)), ("<=", total / T), ("<=", G * D / sqrt(T)))
