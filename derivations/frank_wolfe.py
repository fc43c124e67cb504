"""The method of Frank and Wolfe (1956), with the step 2/(t + 2) and the rate in Jaggi (2013)."""

from checker import Derivation, Eq, In, dot, norm
from checker.library import Function, argmin, convex, convex_set, diameter, smooth
from checker.steps import convexity, induction

d = Derivation("The Frank–Wolfe method")
d.note("This holds for any given x* of C, and so for a minimiser.")
T, t = d.horizon("T"), d.indices("t", start=0)
L, R = d.scalars("L", positive=True), d.scalars("R")
(x, s), x_star, C = d.sequences("x s", vector=True), d.vectors("x_star"), d.sets("C")
f = Function(d, "f", on=C)
grad = f.gradient(x[t])

is_convex, is_smooth, bounded = convex(f), smooth(f, L), diameter(d, C, R)
convex_set(d, C)
d.assume("both points are in C", In(x[0], C), In(x_star, C))
S, linear = argmin(d, "S", dot, on=C)
gamma, delta = d.let("gamma", 2 / (t + 2), t), d.let("delta", f(x[t]) - f(x_star), t)
vertex = d.define("vertex", Eq(s[t], S(grad)))
update = d.define("update", Eq(x[t + 1], x[t] + gamma[t] * (s[t] - x[t])))

d.step("feasible", In(x[t], C))
slope, curvature = gamma[t] * dot(grad, s[t] - x[t]), L * gamma[t] ** 2 / 2
d.chain(
    "one step",
    delta[t + 1],
    ("<=", delta[t] + slope + curvature * norm(s[t] - x[t]) ** 2, [is_smooth, update]),
    ("<=", delta[t] + slope + curvature * R**2, bounded),
    ("<=", delta[t] + gamma[t] * dot(grad, x_star - x[t]) + curvature * R**2, [linear, vertex]),
    ("<=", (1 - gamma[t]) * delta[t] + curvature * R**2, convexity(is_convex)),
)
d.step("last iterate", delta[T] <= 2 * L * R**2 / (T + 2), by=induction(T))
