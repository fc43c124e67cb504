"""Nesterov's accelerated method, by a potential. The proof follows Bansal and Gupta."""

from checker import Derivation, Eq, dot, norm, sqrt
from checker.library import Function, convex, smooth
from checker.steps import convexity, expand_norm, induction

d = Derivation("Nesterov's accelerated gradient method")
d.note("This holds for any given x*, and so for a minimiser.")
T, t = d.horizon("T"), d.indices("t", start=0)
L, lam = d.scalars("L", positive=True), d.sequences("lambda")
(x, y, z), x_star = d.sequences("x y z", vector=True), d.vectors("x_star")
f = Function(d, "f")
grad, new = f.gradient(y[t]), lam[t + 1]

is_convex, is_smooth = convex(f), smooth(f, L)
weights = d.define("weights", Eq(lam[0], 0), Eq(new, (1 + sqrt(1 + 4 * lam[t] ** 2)) / 2))
mixing = d.define("mixing", Eq(y[t], (1 - 1 / new) * x[t] + z[t] / new))
short = d.define("short step", Eq(x[t + 1], y[t] - grad / L))
long = d.define("long step", Eq(z[0], x[0]), Eq(z[t + 1], z[t] - new * grad / L))
delta, a = d.let("delta", f(x[t]) - f(x_star), t), d.let("a", norm(z[t] - x_star) ** 2, t)
V, D = d.let("V", lam[t] ** 2 * delta[t] + L / 2 * a[t], t), d.let("D", norm(x[0] - x_star))

d.step("weights are at least 1", new >= 1)
squares = d.step("consecutive weights", Eq(lam[t] ** 2, new**2 - new))
descent = d.step("descent", f(x[t + 1]) <= f(y[t]) - norm(grad) ** 2 / (2 * L), by=[is_smooth, short])
d.chain(
    "one step",
    new**2 * delta[t + 1] - lam[t] ** 2 * delta[t],
    (
        "<=",
        new * dot(grad, z[t] - x_star) - new**2 * norm(grad) ** 2 / (2 * L),
        [convexity(is_convex), squares, mixing],
    ),
    ("=", L / 2 * (a[t] - a[t + 1]), expand_norm(long)),
)
d.step("the potential falls", V[t] <= V[0], by=induction(t))
bound = d.step("potential bound", lam[T] ** 2 * delta[T] <= L * D**2 / 2, by=[weights, long])
d.step("weights grow", lam[T] >= (T + 1) / 2, by=induction(T))
d.step("accelerated rate", delta[T] <= 2 * L * D**2 / (T + 1) ** 2, by=bound)
