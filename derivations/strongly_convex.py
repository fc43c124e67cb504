"""Projected SGD on a strongly convex function, with weights t. Due to Lacoste-Julien, Schmidt and Bach."""

from checker import Derivation, E, Eq, In, Sum, dot, norm
from checker.library import (
    Function,
    nonexpansive,
    oracle,
    projection,
    strongly_convex,
    unbiased,
)
from checker.steps import convexity, expectation, jensen, substitute, telescope

d = Derivation("Projected SGD, strongly convex")
d.note("This holds for any given x* of C, and so for the minimiser.")
T, t = d.horizon("T"), d.indices("t", start=1)
G, mu = d.scalars("G"), d.scalars("mu", positive=True)
eta, xi, C = d.sequences("eta"), d.samples("xi"), d.sets("C")
x, x_star = d.iterates("x", start=1), d.vectors("x_star")
f, g = Function(d, "f", gradient="s", on=C), oracle(d, "g")
g_t = g(xi[t], x[t])

Pi, projects = projection(d, C)
strong, no_bias = strongly_convex(f, mu), unbiased(f, g, at=x[t])
moment = d.assume("bounded second moment", E(norm(g_t) ** 2) <= G**2)
d.assume("feasible start and minimiser", In(x[1], C), In(x_star, C))
steps = d.define("steps", Eq(eta[t], 2 / (mu * (t + 1))))
update = d.define("update", Eq(x[t + 1], Pi(x[t] - eta[t] * g_t)))
q, a = d.let("q", E(f(x[t]) - f(x_star)), t), d.let("a", E(norm(x[t] - x_star) ** 2), t)
x_bar = d.let("x_bar", 2 / (T * (T + 1)) * Sum(t * x[t], (t, 1, T)))

closer = nonexpansive(d, C, Pi, projects)
expanded = norm(x[t] - x_star) ** 2 - 2 * eta[t] * dot(g_t, x[t] - x_star) + eta[t] ** 2 * norm(g_t) ** 2
one_step = d.step("one step", norm(x[t + 1] - x_star) ** 2 <= expanded, by=[update, closer])
pull = d.step("pull", E(dot(g_t, x[t] - x_star)) >= q[t] + mu / 2 * a[t], by=[no_bias, convexity(strong)])
bound = G**2 / (mu * (t + 1)) + mu * (t - 1) / 4 * a[t] - mu * (t + 1) / 4 * a[t + 1]
d.step("in expectation", q[t] <= bound, on=one_step, by=[expectation(), pull, moment, substitute(steps)])
d.step("weighted", t * q[t] <= G**2 / mu + mu / 4 * ((t - 1) * t * a[t] - t * (t + 1) * a[t + 1]))
total = d.step("telescoped", Sum(t * q[t], (t, 1, T)) <= T * G**2 / mu, by=telescope(t, 1, T))
d.step("the average is feasible", In(x_bar, C), by=jensen(projects, x_bar))
d.step("Jensen", f(x_bar) <= 2 / (T * (T + 1)) * Sum(t * f(x[t]), (t, 1, T)), by=jensen(strong, x_bar))
d.step("averaged iterate", E(f(x_bar)) - f(x_star) <= 2 * G**2 / (mu * (T + 1)), by=[expectation(), total])
