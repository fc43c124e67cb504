"""The ergodic gap of the projected extragradient method (Korpelevich 1976; Nemirovski 2004)."""

from checker import Derivation, Eq, In, Sum, dot, norm
from checker.library import diameter, projection
from checker.steps import induction, telescope, young

d = Derivation("Projected extragradient")
T, t = d.horizon("T"), d.indices("t", start=1)
L, eta, R = d.scalars("L eta R", positive=True)
(x, y), (u, v), C = d.sequences("x y", vector=True), d.vectors("u v"), d.sets("C")
F = d.functions("F", v, vector=True)
is_monotone = d.assume(
    "F is monotone", dot(F(u) - F(v), u - v) >= 0, for_all=[u, v], where=[In(u, C), In(v, C)]
)
is_lipschitz = d.assume(
    "F is Lipschitz", norm(F(u) - F(v)) <= L * norm(u - v), for_all=[u, v], where=[In(u, C), In(v, C)]
)
Pi, proj = projection(d, C)
diam = diameter(d, C, R)
d.assume("short steps", eta <= 1 / L)
d.assume("start", In(x[1], C))
look = d.define("look ahead", Eq(y[t], Pi(x[t] - eta * F(x[t]))))
update = d.define("update", Eq(x[t + 1], Pi(x[t] - eta * F(y[t]))))
in_set = {"for_all": u, "where": In(u, C)}

d.step("feasible", In(x[t], C) & In(y[t], C), by=[induction(t), proj, look, update])
one = d.step(
    "first",
    2 * eta * dot(F(y[t]), x[t + 1] - u)
    <= norm(x[t] - u) ** 2 - norm(x[t + 1] - u) ** 2 - norm(x[t + 1] - x[t]) ** 2,
    by=[proj, update],
    **in_set,
)
two = d.step(
    "second",
    2 * eta * dot(F(x[t]), y[t] - x[t + 1])
    <= norm(x[t] - x[t + 1]) ** 2 - norm(x[t + 1] - y[t]) ** 2 - norm(y[t] - x[t]) ** 2,
    by=[proj, look],
)
d.step(
    "cross",
    2 * eta * dot(F(y[t]) - F(x[t]), y[t] - x[t + 1]) <= norm(y[t] - x[t]) ** 2 + norm(x[t + 1] - y[t]) ** 2,
    by=[is_lipschitz, young(eta * (F(y[t]) - F(x[t])), y[t] - x[t + 1])],
)
d.step(
    "one step",
    2 * eta * dot(F(y[t]), y[t] - u) <= norm(x[t] - u) ** 2 - norm(x[t + 1] - u) ** 2,
    by=[one, two],
    **in_set,
)
d.step(
    "monotone",
    2 * eta * dot(F(u), y[t] - u) <= norm(x[t] - u) ** 2 - norm(x[t + 1] - u) ** 2,
    by=is_monotone,
    **in_set,
)
d.step(
    "sum",
    Sum(dot(F(u), y[t] - u), (t, 1, T)) <= norm(x[1] - u) ** 2 / (2 * eta),
    by=telescope(t, 1, T),
    **in_set,
)
ybar = d.let("y_bar", Sum(y[t], (t, 1, T)) / T)
d.step("gap", dot(F(u), ybar - u) <= R**2 / (2 * eta * T), by=diam, **in_set)
