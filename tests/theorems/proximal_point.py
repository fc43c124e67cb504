"""The last iterate of the proximal point method (Güler 1991)."""

from checker import Derivation, Eq, Sum, norm
from checker.library import prox
from checker.steps import monotone, telescope

d = Derivation("The proximal point method")
T, t = d.horizon("T"), d.indices("t", start=0)
eta = d.scalars("eta", positive=True)
x, (x_star, v) = d.sequences("x", vector=True), d.vectors("x_star v")
h = d.functions("h", v)
P, optimal = prox(d, h, eta)
update = d.define("update", Eq(x[t + 1], P(x[t])))

falls = d.step("descent", h(x[t + 1]) <= h(x[t]), by=[optimal, update])
d.step(
    "one step",
    2 * eta * (h(x[t + 1]) - h(x_star)) <= norm(x[t] - x_star) ** 2 - norm(x[t + 1] - x_star) ** 2,
    by=[optimal, update],
)
d.step(
    "sum",
    Sum(h(x[t]) - h(x_star), (t, 1, T)) <= norm(x[0] - x_star) ** 2 / (2 * eta),
    by=telescope(t, 0, T - 1),
)
d.step("last", h(x[T]) - h(x_star) <= norm(x[0] - x_star) ** 2 / (2 * eta * T), by=monotone(falls))
