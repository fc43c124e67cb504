"""A lemma: SGD over the steps k to T, against any point known at step k. After Su Jianlin."""

from checker import Derivation, E, Eq, Known, Sum, dot, norm
from checker.library import Function, bounded_second_moment, convex
from checker.steps import convexity, expand_norm, expectation, telescope

d = Derivation("The window lemma")
T = d.horizon("T")
t, k = d.indices("t k", start=1, end=T)
G, eta, xi = d.scalars("G"), d.sequences("eta"), d.samples("xi")
x, u = d.iterates("x", start=1), d.vectors("u", random=True)
loss = Function(d, "ell", gradient="g", per=xi)
f, g = loss.mean("f"), loss.gradient(xi[t], x[t])

convex_loss, moment = convex(loss), bounded_second_moment(loss, loss.gradient, G)
d.assume("non-negative steps", eta[t] >= 0)
update = d.define("update", Eq(x[t + 1], x[t] - eta[t] * g))


def a(index):
    return norm(x[index] - u) ** 2


expanded = a(t) - 2 * eta[t] * dot(g, x[t] - u) + eta[t] ** 2 * norm(g) ** 2
d.step("norm identity", Eq(a(t + 1), expanded), by=expand_norm(update), for_all=u)
d.step(
    "one step",
    2 * eta[t] * (loss(xi[t], x[t]) - loss(xi[t], u)) <= a(t) - a(t + 1) + eta[t] ** 2 * norm(g) ** 2,
    by=convexity(convex_loss),
    for_all=u,
)
d.step(
    "in expectation",
    2 * eta[t] * E(f(x[t]) - f(u)) <= E(a(t)) - E(a(t + 1)) + eta[t] ** 2 * G**2,
    by=[expectation(), moment],
    for_all=u,
    where=Known(u, t),
)
window = d.step(
    "window",
    Sum(eta[t] * E(f(x[t]) - f(u)), (t, k, T)) <= E(a(k)) / 2 + G**2 / 2 * Sum(eta[t] ** 2, (t, k, T)),
    by=telescope(t, k, T),
    for_all=u,
    where=Known(u, k),
)
