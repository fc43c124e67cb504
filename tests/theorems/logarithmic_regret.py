"""Online gradient descent on strongly convex losses (Hazan, Agarwal and Kale 2007)."""

from checker import Derivation, Eq, In, Sum, dot, log, norm
from checker.library import Function, lipschitz, nonexpansive, projection, strongly_convex
from checker.steps import induction, telescope

d = Derivation("Logarithmic regret")
T, t = d.horizon("T"), d.indices("t", start=1)
G, mu = d.scalars("G mu", positive=True)
x, u, C = d.iterates("x"), d.vectors("x_star"), d.sets("C")
f = Function(d, "f", per=t, on=C)
g = f.gradient(t, x[t])
is_strong, bounded = strongly_convex(f, mu), lipschitz(f, G)
Pi, proj = projection(d, C)
near = nonexpansive(d, C, Pi, proj)
d.assume("start", In(x[1], C), In(u, C))
update = d.define("update", Eq(x[t + 1], Pi(x[t] - g / (mu * t))))
a = d.let("a", norm(x[t] - u) ** 2, t)

d.step("feasible", In(x[t], C), by=[induction(t), proj, update])
d.step(
    "distance",
    2 * dot(g, x[t] - u) <= mu * t * (a[t] - a[t + 1]) + G**2 / (mu * t),
    by=[near, update, bounded],
)
d.step(
    "one step",
    f[t](x[t]) - f[t](u) <= mu / 2 * ((t - 1) * a[t] - t * a[t + 1]) + G**2 / (2 * mu * t),
    by=is_strong,
)
R = Sum(f[t](x[t]) - f[t](u), (t, 1, T))
d.step("sum", R <= G**2 / (2 * mu) * Sum(1 / t, (t, 1, T)), by=telescope(t, 1, T))
harmonic = d.lemma("harmonic sum", Sum(1 / t, (t, 1, T)) <= 1 + log(T), by=induction(T))
d.step("regret", R <= G**2 / (2 * mu) * (1 + log(T)), by=harmonic)
