"""The residual of the last Krasnoselskii–Mann iterate, with a hypothesis in norms, not squares."""

from checker import Derivation, Eq, Sum, norm
from checker.steps import cauchy_schwarz, monotone, telescope

d = Derivation("The Krasnoselskii–Mann iteration")
T, t = d.horizon("T"), d.indices("t", start=1)
alpha = d.scalars("alpha", positive=True)
x, (x_star, u, v) = d.sequences("x", vector=True), d.vectors("x_star u v")
N = d.functions("N", v, vector=True)
no_stretch = d.assume("non-expansive", norm(N(u) - N(v)) <= norm(u - v), for_all=[u, v])
fix = d.assume("fixed point", Eq(N(x_star), x_star))
d.assume("averaged", alpha < 1)
update = d.define("update", Eq(x[t + 1], (1 - alpha) * x[t] + alpha * N(x[t])))
r = d.let("r", norm(x[t] - N(x[t])), t)
a = d.let("a", norm(x[t] - x_star) ** 2, t)

d.step(
    "identity",
    Eq(a[t + 1], (1 - alpha) * a[t] + alpha * norm(N(x[t]) - x_star) ** 2 - alpha * (1 - alpha) * r[t] ** 2),
    by=update,
)
d.step("Fejer", a[t + 1] <= a[t] - alpha * (1 - alpha) * r[t] ** 2, by=[no_stretch, fix])
total = d.step("sum", Sum(r[t] ** 2, (t, 1, T)) <= a[1] / (alpha * (1 - alpha)), by=telescope(t, 1, T))
falls = d.chain(
    "residuals fall",
    r[t + 1],
    ("=", norm((1 - alpha) * (x[t] - N(x[t])) + (N(x[t]) - N(x[t + 1]))), update),
    (
        "<=",
        (1 - alpha) * r[t] + norm(N(x[t]) - N(x[t + 1])),
        cauchy_schwarz(x[t] - N(x[t]), N(x[t]) - N(x[t + 1])),
    ),
    ("<=", (1 - alpha) * r[t] + norm(x[t] - x[t + 1]), no_stretch),
    ("=", r[t], update),
)
d.step("last", r[T] ** 2 <= a[1] / (alpha * (1 - alpha) * T), by=[total, monotone(falls)])
