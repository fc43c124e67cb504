"""The last iterate of SGD with momentum (Nesterov and Shikhman 2015; Sebbouh, Gower and Defazio 2021)."""

from checker import Derivation, E, Eq, dot, norm, sqrt
from checker.library import Function, bounded_second_moment, convex
from checker.steps import convexity, expand_norm, expectation, substitute, telescope

d = Derivation("SGD with momentum: the last iterate")
d.note("This holds for any given x*, and so for a minimiser.")
T, t = d.horizon("T"), d.indices("t", start=1)
G, eta = d.scalars("G eta", positive=True)
xi, x, x_star = d.samples("xi"), d.iterates("x", start=1), d.vectors("x_star")
loss = Function(d, "ell", gradient="g", per=xi)
f, g = loss.mean("f"), loss.gradient(xi[t], x[t])

convex_loss, moment = convex(loss), bounded_second_moment(loss, loss.gradient, G)
d.define("start at rest", Eq(x[0], x[1]))
update = d.define(
    "heavy ball", Eq(x[t + 1], x[t] - eta / (t + 1) * g + (t - 1) / (t + 1) * (x[t] - x[t - 1]))
)
z, q = d.let("z", x[t] + (t - 1) * (x[t] - x[t - 1]), t), d.let("q", E(f(x[t]) - f(x_star)), t)
a, D = d.let("a", norm(z[t] - x_star) ** 2, t), d.let("D", norm(x[1] - x_star))

averaging = Eq(z[1], x[1]) & Eq(z[t + 1], z[t] - eta * g) & Eq(x[t + 1], (t * x[t] + z[t + 1]) / (t + 1))
d.step("averaging form (a)", averaging, by=substitute(update))
expanded = a[t] - 2 * eta * dot(g, z[t] - x_star) + eta**2 * norm(g) ** 2
one_step = d.step("one step", Eq(a[t + 1], expanded), by=expand_norm(update))
gap, gain = (loss(xi[t], x[t]) - loss(xi[t], point) for point in (x_star, x[t - 1]))
d.step("convexity twice", dot(g, z[t] - x_star) >= gap + (t - 1) * gain, by=convexity(convex_loss))
pull = d.step("pull", E(dot(g, z[t] - x_star)) >= t * q[t] - (t - 1) * q[t - 1], by=expectation())
d.step("in expectation", 2 * eta * pull.rhs <= E(a[t]) - E(a[t + 1]) + eta**2 * G**2, by=[one_step, moment])
last = d.step("last iterate (b)", q[T] <= D**2 / (2 * eta * T) + eta * G**2 / 2, by=telescope(t, 1, T))
with d.suppose("the start is not optimal", D > 0), d.schedule("tuned step", {eta: D / (G * sqrt(T))}) as s:
    d.step("tuned (c)", q[T] <= D * G / sqrt(T), by=substitute(s))
