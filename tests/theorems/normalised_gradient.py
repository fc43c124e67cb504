"""Normalised gradient descent on a smooth function. It stays put where the gradient is 0."""

from checker import Derivation, Eq, Ne, Piecewise, Sum, norm
from checker.library import Function, minimiser, smooth
from checker.steps import cases, telescope

d = Derivation("Normalised gradient descent")
T, t = d.horizon("T"), d.indices("t", start=1)
L, eta = d.scalars("L eta", positive=True)
x, x_star = d.sequences("x", vector=True), d.vectors("x_star")
f = Function(d, "f")
g = f.gradient(x[t])
is_smooth, optimal = smooth(f, L), minimiser(f, x_star)
update = d.define("update", Eq(x[t + 1], Piecewise((x[t] - eta * g / norm(g), Ne(g, 0)), (x[t], True))))

d.step(
    "descent",
    f(x[t + 1]) <= f(x[t]) - eta * norm(g) + L * eta**2 / 2,
    by=[is_smooth, update, cases(Ne(g, 0))],
)
d.step(
    "bound",
    Sum(norm(g), (t, 1, T)) / T <= (f(x[1]) - f(x_star)) / (eta * T) + L * eta / 2,
    by=[telescope(t, 1, T), optimal],
)
