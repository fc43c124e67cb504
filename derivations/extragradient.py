"""The extragradient method of Korpelevich (1976), for a monotone Lipschitz operator with a root."""

from checker import Derivation, Eq, Min, Sum, dot, norm
from checker.steps import expand_norm, telescope

d = Derivation("The extragradient method")
d.note("There is no objective: F need not be a gradient.")
T, t = d.horizon("T"), d.indices("t", start=1)
L, eta = d.scalars("L eta", positive=True)
(x, y), (x_star, u, v) = d.sequences("x y", vector=True), d.vectors("x_star u v")
F = d.functions("F", v, vector=True)

is_monotone = d.assume("F is monotone", dot(F(u) - F(v), u - v) >= 0, for_all=[u, v])
is_lipschitz = d.assume("F is Lipschitz", norm(F(u) - F(v)) <= L * norm(u - v), for_all=[u, v])
root = d.assume("a root", Eq(F(x_star), 0))
d.assume("short steps", eta < 1 / L)
look = d.define("look ahead", Eq(y[t], x[t] - eta * F(x[t])))
update = d.define("update", Eq(x[t + 1], x[t] - eta * F(y[t])))
a, D = d.let("a", norm(x[t] - x_star) ** 2, t), d.let("D", norm(x[1] - x_star))
residual, gain = norm(F(x[t])) ** 2, eta**2 * (1 - eta**2 * L**2)

error = eta**2 * norm(F(y[t]) - F(x[t])) ** 2 - norm(y[t] - x[t]) ** 2
one_step = d.chain(
    "one step",
    a[t + 1],
    ("=", a[t] - 2 * eta * dot(F(y[t]), y[t] - x_star) + error, expand_norm(update, look)),
    ("<=", a[t] + error, [is_monotone, root]),
    ("<=", a[t] - gain * residual, [is_lipschitz, look]),
)
d.lemma("Fejér monotonicity", norm(x[t + 1] - x_star) <= norm(x[t] - x_star), by=one_step)
d.step("telescoped", Sum(residual, (t, 1, T)) <= D**2 / gain, by=telescope(t, 1, T))
bound = d.step("best iterate", Min(residual, (t, 1, T)) <= D**2 / (gain * T))
d.rate(bound, {eta: 1 / (2 * L)}, expect=1 / T)
