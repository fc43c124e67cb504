"""The proximal gradient method. The proof follows Beck and Teboulle (2009)."""

from checker import Derivation, Eq, In, Sum, dot, norm
from checker.library import Function, convex, prox, smooth
from checker.steps import monotone, telescope

d = Derivation("The proximal gradient method")
d.note("h is real on its domain and +∞ off it. This holds for any given x* there, and so for a minimiser.")
T, t = d.horizon("T"), d.indices("t", start=0)
L, eta = d.scalars("L eta", positive=True)
x, (x_star, u), dom = d.sequences("x", vector=True), d.vectors("x_star u"), d.sets("dom_h")
f, h = Function(d, "f"), d.functions("h", u)
grad = f.gradient(x[t])

is_convex, is_smooth = convex(f), smooth(f, L)
d.assume("short steps", eta <= 1 / L)
d.assume("the minimiser is in the domain", In(x_star, dom))
P, optimality = prox(d, h, eta, on=dom)
update = d.define("update", Eq(x[t + 1], P(x[t] - eta * grad)))
F, D = d.let("F", f(u) + h(u), u), d.let("D", norm(x[0] - x_star))
s = (x[t] - x[t + 1]) / eta - grad
anywhere = {"for_all": u, "where": In(u, dom)}

rough = d.step(
    "subgradient of h", h(x[t + 1]) <= h(u) + dot(s, x[t + 1] - u), by=[optimality, update], **anywhere
)
model = f(u) + dot(grad, x[t + 1] - u) + norm(x[t + 1] - x[t]) ** 2 / (2 * eta)
d.step("model of f", f(x[t + 1]) <= model, by=[is_smooth, is_convex], for_all=u)
progress = (norm(x[t] - u) ** 2 - norm(x[t + 1] - u) ** 2) / (2 * eta)
one_step = d.step("one step", F(x[t + 1]) - F(u) <= progress, by=rough, **anywhere)
decreasing = d.step("F decreases", F(x[t + 1]) <= F(x[t]), for_all=(t, 1, None))
total = Sum(F(x[t]) - F(x_star), (t, 1, T))
d.step("telescoped", total <= D**2 / (2 * eta), on=one_step.at(u=x_star), by=telescope(t, 0, T - 1))
d.step("last iterate", F(x[T]) - F(x_star) <= D**2 / (2 * eta * T), by=monotone(decreasing))
