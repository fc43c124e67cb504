"""Gradient descent on a smooth convex function."""

from checker import Derivation, Eq, Sum, dot, norm
from checker.library import Function, convex, smooth
from checker.steps import convexity, expand_norm, monotone, telescope

d = Derivation("Gradient descent, smooth and convex")
d.note("This holds for any given x*, and so for a minimiser.")
T, t = d.horizon("T"), d.indices("t", start=0)
L, eta = d.scalars("L eta", positive=True)
x, x_star = d.iterates("x", start=0), d.vectors("x_star")
f = Function(d, "f")
grad = f.gradient(x[t])

is_convex, is_smooth = convex(f), smooth(f, L)
d.assume("short steps", eta <= 1 / L)
update = d.define("update", Eq(x[t + 1], x[t] - eta * grad))
delta, a = d.let("delta", f(x[t]) - f(x_star), t), d.let("a", norm(x[t] - x_star) ** 2, t)
D = d.let("D", norm(x[0] - x_star))

descent = d.chain(
    "descent",
    delta[t + 1],
    ("<=", delta[t] - eta * (1 - L * eta / 2) * norm(grad) ** 2, [is_smooth, update]),
    ("<=", delta[t] - eta / 2 * norm(grad) ** 2),
)
decreasing = d.step("the loss decreases", delta[t + 1] <= delta[t])
d.chain(
    "one step",
    delta[t + 1],
    ("<=", dot(grad, x[t] - x_star) - eta / 2 * norm(grad) ** 2, [descent, convexity(is_convex)]),
    ("=", (a[t] - a[t + 1]) / (2 * eta), expand_norm(update)),
)
d.step("telescoped", Sum(delta[t], (t, 1, T)) <= D**2 / (2 * eta), by=telescope(t, 0, T - 1))
d.step("last iterate", delta[T] <= D**2 / (2 * eta * T), by=monotone(decreasing))
