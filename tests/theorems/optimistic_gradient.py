"""The ergodic gap of the past extragradient method of Popov (1980), or optimistic gradient."""

from checker import Derivation, Eq, Sum, dot, norm
from checker.steps import telescope

d = Derivation("The optimistic gradient method")
T, t = d.horizon("T"), d.indices("t", start=1)
L, eta = d.scalars("L eta", positive=True)
(x, y), (u, v) = d.sequences("x y", vector=True), d.vectors("u v")
F = d.functions("F", v, vector=True)
is_monotone = d.assume("F is monotone", dot(F(u) - F(v), u - v) >= 0, for_all=[u, v])
is_lipschitz = d.assume("F is Lipschitz", norm(F(u) - F(v)) <= L * norm(u - v), for_all=[u, v])
d.assume("short steps", eta <= 1 / (2 * L))
update = d.define(
    "update", Eq(y[0], x[1]), Eq(y[t], x[t] - eta * F(y[t - 1])), Eq(x[t + 1], x[t] - eta * F(y[t]))
)
e = d.let("e", eta**2 * norm(F(y[t]) - F(y[t - 1])) ** 2, t)

ident = d.step(
    "identity",
    Eq(
        norm(x[t + 1] - u) ** 2,
        norm(x[t] - u) ** 2 - 2 * eta * dot(F(y[t]), y[t] - u) + e[t] - norm(y[t] - x[t]) ** 2,
    ),
    by=update,
    for_all=u,
)
d.chain(
    "error",
    e[t + 1],
    ("<=", norm(y[t + 1] - y[t]) ** 2 / 4, is_lipschitz),
    ("<=", norm(y[t + 1] - x[t + 1]) ** 2 / 2 + norm(x[t + 1] - y[t]) ** 2 / 2, []),
    ("=", norm(y[t + 1] - x[t + 1]) ** 2 / 2 + e[t] / 2, update),
)
d.step(
    "one step",
    2 * eta * dot(F(u), y[t + 1] - u) <= norm(x[t + 1] - u) ** 2 + e[t] - norm(x[t + 2] - u) ** 2 - e[t + 1],
    by=[ident, is_monotone],
    for_all=u,
)
rest = d.step(
    "sum",
    2 * eta * Sum(dot(F(u), y[t] - u), (t, 2, T)) <= norm(x[2] - u) ** 2 + e[1],
    by=telescope(t, 1, T - 1),
    for_all=u,
)
d.step(
    "first",
    2 * eta * dot(F(u), y[1] - u) <= norm(x[1] - u) ** 2 - norm(x[2] - u) ** 2 - e[1],
    by=[is_monotone, is_lipschitz, update],
    for_all=u,
)
d.step(
    "gap", dot(F(u), Sum(y[t], (t, 1, T)) / T - u) <= norm(x[1] - u) ** 2 / (2 * eta * T), by=rest, for_all=u
)
