"""Gradient descent under the Polyak–Łojasiewicz condition (Polyak 1963; Karimi, Nutini and Schmidt 2016)."""

from checker import Derivation, Eq, dot, exp, log, norm
from checker.library import Function, minimiser, polyak_lojasiewicz, smooth, strongly_convex
from checker.steps import convexity, induction

d = Derivation("Gradient descent, linear rate")
T, t = d.horizon("T"), d.indices("t", start=0)
L, mu, eta, epsilon = d.scalars("L mu eta epsilon", positive=True)
x, (x_star, v) = d.iterates("x", start=0), d.vectors("x_star v")
f = Function(d, "f")

is_smooth, optimal = smooth(f, L), minimiser(f, x_star)
d.assume("conditioning", mu <= L)
d.assume("short steps", eta <= 1 / L)
update = d.define("update", Eq(x[t + 1], x[t] - eta * f.gradient(x[t])))
delta = d.let("delta", f(x[t]) - f(x_star), t)

with d.scope():
    growth = polyak_lojasiewicz(f, mu, x_star)
    d.step(
        "descent", delta[t + 1] <= delta[t] - eta / 2 * norm(f.gradient(x[t])) ** 2, by=[is_smooth, update]
    )
    d.step("contraction", delta[t + 1] <= (1 - eta * mu) * delta[t], by=growth)
    geometric = d.step(
        "linear rate (a)", delta[T] <= (1 - eta * mu) ** T * delta[0], by=induction(T, start=0)
    )
    d.rate(geometric, {eta: 1 / L}, where=mu < L, expect=(1 - mu / L) ** T)
    exponential = d.step("exponential rate (a)", geometric.rhs <= exp(-eta * mu * T) * delta[0], by=optimal)
    long_run = log(delta[0] / epsilon) / (eta * mu)
    with d.suppose("not yet optimal", delta[0] > 0), d.suppose("enough steps", T >= long_run) as enough:
        links = (
            ("<=", geometric.rhs, geometric),
            ("<=", exponential.rhs, exponential),
            ("<=", epsilon, enough),
        )
        accurate = d.chain("accuracy (b)", delta[T], *links)

with d.scope():
    strong = strongly_convex(f, mu)
    d.chain(
        "strong convexity suffices (c)",
        f(v) - f(x_star),
        ("<=", dot(f.gradient(v), v - x_star) - mu / 2 * norm(v - x_star) ** 2, convexity(strong)),
        ("<=", norm(f.gradient(v)) ** 2 / (2 * mu)),
        for_all=v,
    )
    d.chain(
        "so the rate holds (c)",
        delta[T],
        ("<=", geometric.rhs, geometric),
        ("<=", exponential.rhs, exponential),
    )
    with d.suppose("as before", delta[0] > 0, T >= long_run):
        d.lemma("and the accuracy (c)", delta[T] <= epsilon, by=accurate)
