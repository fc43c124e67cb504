"""The averaged iterate of SGD on an unbounded domain. After Su Jianlin's series, parts 2 and 3."""

from sums import harmonic, roots_below
from window import window

from checker import Derivation, E, Eq, Sum, log, norm, sqrt
from checker.library import Function, bounded_second_moment, convex
from checker.steps import jensen, substitute

d = Derivation("The averaged iterate of SGD")
d.note("This holds for any given x*, and so for a minimiser.")
T = d.horizon("T")
t = d.indices("t", start=1, end=T)
G, alpha = d.scalars("G alpha", positive=True)
eta, xi = d.sequences("eta"), d.samples("xi")
x, x_star = d.iterates("x", start=1), d.vectors("x_star")
loss = Function(d, "ell", gradient="g", per=xi)
f, D = loss.mean("f"), d.let("D", norm(x[1] - x_star))

convex_loss = convex(loss)
bounded_second_moment(loss, loss.gradient, G)
d.assume("positive steps", eta[t] > 0)
d.define("update", Eq(x[t + 1], x[t] - eta[t] * loss.gradient(xi[t], x[t])))
steps, squares = Sum(eta[t], (t, 1, T)), Sum(eta[t] ** 2, (t, 1, T))
x_bar = d.let("x_bar", Sum(eta[t] * x[t], (t, 1, T)) / steps)
excess = E(f(x_bar)) - f(x_star)

d.step("Jensen", f(x_bar) <= Sum(eta[t] * f(x[t]), (t, 1, T)) / steps, by=jensen(convex_loss, x_bar))
averaged = d.step(
    "averaged (a)", excess <= (D**2 + G**2 * squares) / (2 * steps), by=window.at(k=1, u=x_star)
)
with d.suppose("the start is not optimal", D > 0), d.schedule("constant", {eta[t]: D / (G * sqrt(T))}) as s:
    d.step("constant steps (b)", excess <= D * G / sqrt(T), on=averaged, by=substitute(s))
with d.schedule("decaying", {eta[t]: alpha / sqrt(t)}) as s:
    bound = (D**2 + alpha**2 * G**2 * (1 + log(T))) / (2 * alpha * sqrt(T))
    d.step("decaying steps (c)", excess <= bound, on=averaged, by=[substitute(s), harmonic, roots_below])
d.rate(averaged, {eta[t]: alpha / sqrt(T)}, expect=1 / sqrt(T))
d.rate(averaged, {eta[t]: alpha / sqrt(t)}, expect=log(T) / sqrt(T))
