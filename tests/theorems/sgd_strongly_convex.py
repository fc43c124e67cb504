"""Projected SGD with the step 1/(μt), after Rakhlin, Shamir and Sridharan (2012)."""

from checker import Derivation, E, Eq, In, dot, mean, norm
from checker.library import (
    Function,
    bounded_second_moment,
    minimiser,
    nonexpansive,
    oracle,
    projection,
    strongly_convex,
    unbiased,
)
from checker.steps import cases, cauchy_schwarz, induction

d = Derivation("SGD on a strongly convex function")
t = d.indices("t", start=1)
G, mu = d.scalars("G"), d.scalars("mu", positive=True)
x, x_star, xi, C = d.iterates("x"), d.vectors("x_star"), d.samples("xi"), d.sets("C")
f, g = Function(d, "f", on=C), oracle(d, "g")
v, zeta = d.vectors("v"), d.sample("zeta")
is_strong, no_bias, moment = strongly_convex(f, mu), unbiased(f, g), bounded_second_moment(f, g, G)
Pi, proj = projection(d, C)
near = nonexpansive(d, C, Pi, proj)
d.assume("start", In(x[1], C))
optimal, lam = minimiser(f, x_star), d.scalars("lambda")
w, unit = x_star + lam * (v - x_star), [In(v, C), lam > 0, lam <= 1]
d.assume("C holds the segments from x*", In(w, C), for_all=[v, lam], where=unit)
gap, q = f(v) - f(x_star), mu / 2 * norm(v - x_star) ** 2
eta = d.let("eta", 1 / (mu * t), t)
update = d.define("update", Eq(x[t + 1], Pi(x[t] - eta[t] * g(xi[t], x[t]))))
a = d.let("a", E(norm(x[t] - x_star) ** 2), t)

d.step("feasible", In(x[t], C), by=[induction(t), proj, update])
hints = [is_strong.at(u=w, v=v), is_strong.at(u=w, v=x_star), optimal.at(v=w)]
segment = d.step("on a segment", gap >= (1 - lam) * q, by=hints, for_all=[v, lam], where=unit)
hints = [cases(gap < q), segment.at({lam: (q - gap) / (2 * q)}), optimal]
d.step("quadratic growth", gap >= q, by=hints, for_all=v, where=In(v, C))
corr = d.step(
    "correlation",
    dot(f.gradient(v), v - x_star) >= mu * norm(v - x_star) ** 2,
    by=is_strong,
    for_all=v,
    where=In(v, C),
)
d.step("variance", mean(zeta, norm(g(zeta, v) - f.gradient(v)) ** 2) >= 0, for_all=v)
d.step("small gradients", norm(f.gradient(v)) ** 2 <= G**2, by=[no_bias, moment], for_all=v, where=In(v, C))
first = d.step("first", a[1] <= G**2 / mu**2, by=[corr, cauchy_schwarz(f.gradient(x[1]), x[1] - x_star)])
d.step(
    "path",
    norm(x[t + 1] - x_star) ** 2
    <= norm(x[t] - x_star) ** 2
    - 2 * eta[t] * dot(g(xi[t], x[t]), x[t] - x_star)
    + eta[t] ** 2 * norm(g(xi[t], x[t])) ** 2,
    by=[near, update],
)
d.step(
    "expand",
    a[t + 1] <= a[t] - 2 * eta[t] * E(dot(f.gradient(x[t]), x[t] - x_star)) + eta[t] ** 2 * G**2,
    by=[no_bias, moment],
)
d.step("recursion", a[t + 1] <= (1 - 2 / t) * a[t] + G**2 / (mu**2 * t**2), by=corr)
d.step("rate", a[t] <= 2 * G**2 / mu**2 / t, by=[induction(t), first])
