"""The last iterate of SGD for any schedule. Due to Defazio, Cutkosky, Mehta and Mishchenko."""

from window import window

from checker import Derivation, E, Eq, Sum, log, norm, sqrt
from checker.library import Function, bounded_second_moment, convex
from checker.steps import substitute, summed, swap, telescope

d = Derivation("The last iterate of SGD under linear decay")
d.note("This holds for any given x*, and so for a minimiser.")
T, t = d.horizon("T"), d.indices("t", start=1)
G, alpha = d.scalars("G alpha", positive=True)
eta, xi = d.sequences("eta"), d.samples("xi")
x, x_star = d.iterates("x", start=1), d.vectors("x_star")
loss = Function(d, "ell", gradient="g", per=xi)
f, D = loss.mean("f"), d.let("D", norm(x[1] - x_star))
k = d.indices("k", start=1, end=T - 1)

convex(loss)
bounded_second_moment(loss, loss.gradient, G)
d.assume("positive steps", eta[t] > 0, for_all=(t, 1, T))
d.define("update", Eq(x[t + 1], x[t] - eta[t] * loss.gradient(xi[t], x[t])))


def tail(term):
    return Sum(term, (t, k, T))


q, W = d.let("q", E(f(x[t]) - f(x_star)), t), d.let("W", tail(eta[t]), k)
c, M = d.let("c", 1 / W[k + 1] - 1 / W[k], k), d.let("M", tail(eta[t] * q[t]) / W[k], k)
squares, weighted = Sum(eta[t] ** 2, (t, 1, T)), Sum(eta[t] ** 2 / W[t + 1], (t, 1, T - 1))
excesses, noise = (Sum(c[k] * tail(term), (k, 1, T - 1)) for term in (eta[t] * (q[t] - q[k]), eta[t] ** 2))

d.step("positive weights", c[k] > 0)
d.step("consecutive means", Eq(M[k + 1] - M[k], c[k] * tail(eta[t] * (q[t] - q[k]))))
identity = d.step("weighted identity", Eq(q[T], M[1] + excesses), by=telescope(k, 1, T - 1))
whole = d.step("whole run", M[1] <= (D**2 + G**2 * squares) / (2 * W[1]), by=window.at(k=1, u=x_star))
late = d.step("all the tails", excesses <= G**2 / 2 * noise, by=window.at(u=x[k]))
d.step("exchanged", Eq(noise, eta[T] + weighted - squares / W[1]), by=swap(noise))
bound = D**2 / (2 * W[1]) + G**2 / 2 * (eta[T] + weighted)
last = d.step("last iterate (a)", q[T] <= bound, by=[identity, whole, late])

with d.schedule("linear decay", {eta[t]: alpha * (1 - t / (T + 1))}) as decay:
    closed = alpha * (T - k + 1) * (T - k + 2) / (2 * (T + 1))
    tails = d.step("tail sums", Eq(W[k], closed), by=substitute(decay), for_all=(k, 1, T))
    d.step("one ratio", eta[k] ** 2 / W[k + 1] <= 4 * alpha / (T + 1), by=substitute(decay))
    d.step("the bracket", eta[T] + weighted <= 4 * alpha, by=summed(k, 1, T - 1))
    linear = d.step("linear decay (b)", q[T] <= D**2 / (alpha * T) + 2 * alpha * G**2, by=[last, tails])
    with (
        d.suppose("the start is not optimal", D > 0),
        d.schedule("tuned", {alpha: D / (G * sqrt(2 * T))}) as s,
    ):
        d.step("tuned (c)", q[T] <= 2 * sqrt(2) * D * G / sqrt(T), by=substitute(s))
d.rate(last, {eta[t]: alpha / sqrt(T) * (1 - t / (T + 1))}, expect=1 / sqrt(T))
d.rate(last, {eta[t]: alpha / sqrt(T)}, expect=log(T) / sqrt(T))
