"""SGD with varying steps under a relaxed growth condition (Bottou, Curtis and Nocedal 2018)."""

from checker import Derivation, E, Eq, Min, Sum, log, mean, norm, sqrt
from checker.library import Function, minimiser, oracle, smooth, unbiased
from checker.steps import telescope

d = Derivation("SGD under relaxed growth")
T, t = d.horizon("T"), d.indices("t", start=1)
L, M, B = d.scalars("L M B", positive=True)
x, (x_star, v), xi, zeta = d.iterates("x"), d.vectors("x_star v"), d.samples("xi"), d.sample("zeta")
eta = d.sequences("eta")
f, g = Function(d, "f"), oracle(d, "g")
is_smooth, optimal, no_bias = smooth(f, L), minimiser(f, x_star), unbiased(f, g)
growth = d.assume("growth", mean(zeta, norm(g(zeta, v)) ** 2) <= M + B * norm(f.gradient(v)) ** 2, for_all=v)
d.assume("steps", eta[t] > 0, eta[t] <= 1 / (L * B))
update = d.define("update", Eq(x[t + 1], x[t] - eta[t] * g(xi[t], x[t])))
n = d.let("n", E(norm(f.gradient(x[t])) ** 2), t)

d.step(
    "descent",
    E(f(x[t + 1])) <= E(f(x[t])) - eta[t] * (1 - L * B * eta[t] / 2) * n[t] + L * M * eta[t] ** 2 / 2,
    by=[is_smooth, update, no_bias, growth],
)
d.step("short", E(f(x[t + 1])) <= E(f(x[t])) - eta[t] / 2 * n[t] + L * M * eta[t] ** 2 / 2)
top = 2 * (f(x[1]) - f(x_star)) + L * M * Sum(eta[t] ** 2, (t, 1, T))
d.step("sum", Sum(eta[t] * n[t], (t, 1, T)) <= top, by=[telescope(t, 1, T), optimal])
b = d.step("best", Min(n[t], (t, 1, T)) <= top / Sum(eta[t], (t, 1, T)))
d.rate(b, {eta[t]: 1 / (L * B * sqrt(t))}, expect=log(T) / sqrt(T))
