"""A lemma: the regret of projected subgradient steps on a bounded set. The argument is Zinkevich's (2003)."""

from checker import Derivation, Eq, In, Sum, dot, norm
from checker.library import Function, convex, diameter, nonexpansive, projection
from checker.steps import by_parts, convexity, expand_norm, summed

d = Derivation("Regret of projected subgradient steps")
d.note("The losses, the steps and the comparator may all depend on the samples: this holds on every path.")
T = d.horizon("T")
t = d.indices("t", start=1, end=T)
R, eta = d.scalars("R"), d.sequences("eta", random=True)
x, phi, C = d.iterates("x", start=1), d.vectors("varphi", random=True), d.sets("C")
f = Function(d, "f", gradient="g", per=t, on=C, random=True)
g, gap = f.gradient(t, x[t]), f[t](x[t]) - f[t](phi)

Pi, projects = projection(d, C)
convex_losses, bounded = convex(f), diameter(d, C, R)
d.assume("feasible start and comparator", In(x[1], C), In(phi, C))
d.assume("positive steps", eta[t] > 0)
decreasing = d.assume("monotone steps", eta[t] >= eta[t + 1], where=t < T)
update = d.define("update", Eq(x[t + 1], Pi(x[t] - eta[t] * g)))
a = d.let("a", norm(x[t] - phi) ** 2, t)

near = d.step("within the diameter", a[t] <= R**2, by=bounded)
closer = nonexpansive(d, C, Pi, projects)
d.chain(
    "one step",
    a[t + 1],
    ("<=", norm(x[t] - eta[t] * g - phi) ** 2, [update, closer]),
    ("=", a[t] - 2 * eta[t] * dot(g, x[t] - phi) + eta[t] ** 2 * norm(g) ** 2, expand_norm()),
)
one_gap = d.step(
    "one gap",
    gap <= (a[t] - a[t + 1]) / (2 * eta[t]) + eta[t] * norm(g) ** 2 / 2,
    by=convexity(convex_losses),
)
drift = Sum((a[t] - a[t + 1]) / eta[t], (t, 1, T))
d.step("by parts", drift <= R**2 / eta[T], by=[by_parts(1 / eta[t], a[t], (t, 1, T), at_most=R**2), near])
regret = d.step(
    "regret",
    Sum(gap, (t, 1, T)) <= R**2 / (2 * eta[T]) + Sum(eta[t] * norm(g) ** 2, (t, 1, T)) / 2,
    by=summed(t, 1, T, of=one_gap),
)
