"""Projected SGD: equations 1 and 2 of Su Jianlin's post. The bound is Zinkevich's (2003)."""

from regret import regret
from sums import roots_above

from checker import Derivation, Eq, In, Sum, norm, sqrt
from checker.library import Function, convex, diameter, projection
from checker.steps import monotone, substitute

d = Derivation("Projected SGD on a bounded domain")
T = d.horizon("T")
t = d.indices("t", start=1, end=T)
R, G = d.scalars("R G")
alpha, eta = d.scalars("alpha", positive=True), d.sequences("eta")
x, phi, C = d.iterates("x", start=1), d.vectors("varphi", random=True), d.sets("C")
f = Function(d, "f", gradient="g", per=t, on=C, random=True)
g = f.gradient(t, x[t])

Pi, _ = projection(d, C)
convex(f)
bounded = diameter(d, C, R)
gradients = d.assume("bounded gradients", norm(g) <= G)
d.assume("feasible start and comparator", In(x[1], C), In(phi, C))
d.assume("positive steps", eta[t] > 0)
decreasing = d.assume("monotone steps", eta[t] >= eta[t + 1], where=t < T)
d.define("update, eq. 2", Eq(x[t + 1], Pi(x[t] - eta[t] * g)))

average = 1 / T * Sum(f[t](x[t]) - f[t](phi), (t, 1, T))
bound = R**2 / (2 * T * eta[T]) + G**2 / (2 * T) * Sum(eta[t], (t, 1, T))
average_regret = d.step("average regret, eq. 1", average <= bound, by=[regret, gradients])
with d.schedule("decaying steps", {eta[t]: alpha / sqrt(t)}) as decaying:
    explicit = (R**2 / (2 * alpha) + alpha * G**2) / sqrt(T)
    d.step("explicit bound", average <= explicit, on=average_regret, by=[substitute(decaying), roots_above])
for schedule in alpha / sqrt(T), alpha / sqrt(t):
    d.rate(average_regret, {eta[t]: schedule}, expect=1 / sqrt(T))

d.section("Against the bound for unbounded domains")
d.step("its first term is smaller", norm(x[1] - phi) ** 2 <= R**2, by=bounded)
d.step("its second term is larger", eta[t] <= eta[t] ** 2 / eta[T], by=monotone(decreasing))
