"""Follow the regularised leader on linear losses, with a quadratic regulariser: dual averaging."""

from checker import Derivation, Eq, In, Sum, dot, norm
from checker.library import projection
from checker.steps import telescope

d = Derivation("Dual averaging")
T, t, k = d.horizon("T"), d.indices("t", start=1), d.indices("k", start=1)
G, eta = d.scalars("G eta", positive=True)
(x, g), u, C = d.sequences("x g", vector=True), d.vectors("u"), d.sets("C")
Pi, proj = projection(d, C)
bounded = d.assume("bounded", norm(g[t]) <= G)
update = d.define("update", Eq(x[t], Pi(-eta * Sum(g[k], (k, 1, t - 1)))))
Phi = d.let("Phi", norm(u) ** 2 / (2 * eta) + dot(Sum(g[k], (k, 1, t - 1)), u), t, u)
in_set = {"for_all": u, "where": In(u, C)}

d.step("feasible", In(x[t], C), by=[proj, update])
lead = d.step(
    "leader", Phi[t](u) >= Phi[t](x[t]) + norm(u - x[t]) ** 2 / (2 * eta), by=[proj, update], **in_set
)
d.step("one step", dot(g[t], x[t]) <= Phi[t + 1](x[t + 1]) - Phi[t](x[t]) + eta * norm(g[t]) ** 2 / 2)
d.step("bounded g", dot(g[t], x[t]) <= Phi[t + 1](x[t + 1]) - Phi[t](x[t]) + eta * G**2 / 2, by=bounded)
d.step(
    "regret",
    Sum(dot(g[t], x[t] - u), (t, 1, T)) <= norm(u) ** 2 / (2 * eta) + eta * G**2 * T / 2,
    by=[telescope(t, 1, T), lead],
    **in_set,
)
