"""The last iterate of SGD with non-increasing steps. Orabona's bound (2020), as Su Jianlin sharpens it."""

from sums import harmonic
from window import window

from checker import Derivation, E, Eq, Sum, log, norm, sqrt
from checker.library import Function, bounded_second_moment, convex, minimiser
from checker.steps import monotone, substitute, swap, telescope

d = Derivation("The last iterate of SGD")
T = d.horizon("T")
t = d.indices("t", start=1, end=T)
G, alpha = d.scalars("G alpha", positive=True)
eta, xi = d.sequences("eta"), d.samples("xi")
x, x_star = d.iterates("x", start=1), d.vectors("x_star")
loss = Function(d, "ell", gradient="g", per=xi)
f, D = loss.mean("f"), d.let("D", norm(x[1] - x_star))
k = d.indices("k", start=1, end=T - 1)

convex(loss)
bounded_second_moment(loss, loss.gradient, G)
optimal = minimiser(f, x_star)
d.assume("positive steps", eta[t] > 0)
decreasing = d.assume("monotone steps", eta[t] >= eta[t + 1], where=t < T)
d.define("update", Eq(x[t + 1], x[t] - eta[t] * loss.gradient(xi[t], x[t])))
q = d.let("q", E(f(x[t]) - f(x_star)), t)
p = d.let("p", eta[t] * q[t], t)
M = d.let("M", Sum(p[t], (t, T - k + 1, T)) / k, k)


def tail(term):
    return Sum(term, (t, T - k, T))


def tails(term):
    return Sum(tail(term) / (k * (k + 1)), (k, 1, T - 1))


squares = Sum(eta[t] ** 2, (t, 1, T))
whole = d.step(
    "whole run", Sum(p[t], (t, 1, T)) <= D**2 / 2 + G**2 / 2 * squares, by=window.at(k=1, u=x_star)
)
recent = window.at(k=T - k, u=x[T - k])
d.chain(
    "last k steps",
    tail(p[t] - p[T - k]),
    ("<=", tail(eta[t] * (q[t] - q[T - k])), [monotone(decreasing), optimal]),
    ("<=", G**2 / 2 * tail(eta[t] ** 2), recent),
)
late = d.step("all the tails", tails(p[t] - p[T - k]) <= G**2 / 2 * tails(eta[t] ** 2))
d.step("consecutive means", Eq(M[k] - M[k + 1], tail(p[t] - p[T - k]) / (k * (k + 1))))
identity = d.step(
    "last term", Eq(p[T], Sum(p[t], (t, 1, T)) / T + tails(p[t] - p[T - k])), by=telescope(k, 1, T - 1)
)
weighted = Sum(eta[t] ** 2 / (T - t), (t, 1, T - 1))
d.step("exchanged", Eq(tails(eta[t] ** 2), eta[T] ** 2 + weighted - squares / T), by=swap(tails(eta[t] ** 2)))
bound = D**2 / (2 * T * eta[T]) + G**2 * eta[T] / 2 + G**2 / (2 * eta[T]) * weighted
last = d.step("last iterate (a)", q[T] <= bound, by=[identity, whole, late])

with d.schedule("constant", {eta[t]: alpha}) as s:
    bound = D**2 / (2 * T * alpha) + alpha * G**2 * (2 + log(T)) / 2
    d.step("constant steps (b)", q[T] <= bound, on=last, by=[substitute(s), harmonic])
with d.schedule("decaying", {eta[t]: alpha / sqrt(t)}) as s:
    apart = d.step("fractions", Eq(weighted, alpha**2 / T * Sum(1 / t + 1 / (T - t), (t, 1, T - 1))), by=s)
    bound = D**2 / (2 * alpha * sqrt(T)) + alpha * G**2 * (3 + 2 * log(T)) / (2 * sqrt(T))
    d.step("decaying steps (c)", q[T] <= bound, on=last, by=[substitute(s), apart, harmonic])
for schedule in alpha / sqrt(T), alpha / sqrt(t):
    d.rate(last, {eta[t]: schedule}, expect=log(T) / sqrt(T))
d.rate(last, {eta[t]: alpha}, expect=log(T))
