"""Clipped gradient descent on a smooth function."""

from checker import Derivation, Eq, Max, Min, Sum, norm
from checker.library import Function, minimiser, smooth
from checker.steps import telescope

d = Derivation("Clipped gradient descent")
T, t = d.horizon("T"), d.indices("t", start=1)
L, eta, c = d.scalars("L eta c", positive=True)
x, x_star = d.sequences("x", vector=True), d.vectors("x_star")
f = Function(d, "f")
g = f.gradient(x[t])
is_smooth, optimal = smooth(f, L), minimiser(f, x_star)
d.assume("short", eta <= 1 / L)
h = d.let("h", eta * c / Max(c, norm(g)), t)
update = d.define("update", Eq(x[t + 1], x[t] - h[t] * g))

d.step("descent", f(x[t + 1]) <= f(x[t]) - h[t] / 2 * norm(g) ** 2, by=[is_smooth, update])
d.step("two regimes", f(x[t + 1]) <= f(x[t]) - eta / 2 * Min(norm(g) ** 2, c * norm(g)))
d.step(
    "bound",
    Sum(Min(norm(g) ** 2, c * norm(g)), (t, 1, T)) <= 2 * (f(x[1]) - f(x_star)) / eta,
    by=[telescope(t, 1, T), optimal],
)
