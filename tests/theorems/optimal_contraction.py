"""Gradient descent with the step 2/(μ + L), as in Nesterov's Introductory Lectures."""

from checker import Derivation, Eq, dot, norm
from checker.library import Function, cocoercive, minimiser, smooth, stationary, strongly_convex
from checker.steps import induction

d = Derivation("The step 2/(μ + L)")
t = d.indices("t", start=0)
L, mu = d.scalars("L mu", positive=True)
x, (x_star, u, v) = d.sequences("x", vector=True), d.vectors("x_star u v")
f = Function(d, "f")
G = f.gradient
is_smooth, is_strong, optimal = smooth(f, L), strongly_convex(f, mu), minimiser(f, x_star)
d.assume("condition", mu < L)
update = d.define("update", Eq(x[t + 1], x[t] - 2 / (mu + L) * G(x[t])))
zero = stationary(f, x_star, L, is_smooth, optimal)
phi = Function(d, "phi")
dphi = d.define(
    "phi", Eq(phi(v), f(v) - mu / 2 * norm(v) ** 2), Eq(phi.gradient(v), G(v) - mu * v), for_all=v
)

c = d.lemma(
    "phi convex", phi(v) >= phi(u) + dot(phi.gradient(u), v - u), by=[is_strong, dphi], for_all=[u, v]
)
s = d.lemma(
    "phi smooth",
    phi(v) <= phi(u) + dot(phi.gradient(u), v - u) + (L - mu) / 2 * norm(v - u) ** 2,
    by=[is_smooth, dphi],
    for_all=[u, v],
)
co = cocoercive(phi, L - mu, c, s)
d.step(
    "two-sided",
    norm(phi.gradient(u) - phi.gradient(v)) ** 2 <= (L - mu) * dot(phi.gradient(u) - phi.gradient(v), u - v),
    by=co,
    for_all=[u, v],
)
d.step(
    "coercive",
    dot(G(u) - G(v), u - v) >= mu * L / (mu + L) * norm(u - v) ** 2 + norm(G(u) - G(v)) ** 2 / (mu + L),
    by=dphi,
    for_all=[u, v],
)
q = (L - mu) / (L + mu)
d.step("contract", norm(x[t + 1] - x_star) <= q * norm(x[t] - x_star), by=[update, zero])
d.step("rate", norm(x[t] - x_star) <= q**t * norm(x[0] - x_star), by=induction(t))
