"""FISTA, the accelerated proximal gradient method of Beck and Teboulle (2009)."""

from checker import Derivation, Eq, In, dot, norm, sqrt
from checker.library import Function, convex, prox, smooth
from checker.steps import induction

d = Derivation("FISTA")
d.note("h is real on its domain and +∞ off it. This holds for any given x* there, and so for a minimiser.")
T, t = d.horizon("T"), d.indices("t", start=1)
L, lam = d.scalars("L", positive=True), d.sequences("lambda")
(x, y), (x_star, u), dom = d.sequences("x y", vector=True), d.vectors("x_star u"), d.sets("dom_h")
f, h = Function(d, "f"), d.functions("h", u)
new = lam[t + 1]

is_convex, is_smooth = convex(f), smooth(f, L)
d.assume("the minimiser is in the domain", In(x_star, dom))
P, optimality = prox(d, h, 1 / L, on=dom)
weights = d.define("weights", Eq(lam[1], 1), Eq(new, (1 + sqrt(1 + 4 * lam[t] ** 2)) / 2))
update = d.define("update", Eq(x[t], P(y[t] - f.gradient(y[t]) / L)))
momentum = d.define("momentum", Eq(y[1], x[0]), Eq(y[t + 1], x[t] + (lam[t] - 1) / new * (x[t] - x[t - 1])))
F, D = d.let("F", f(u) + h(u), u), d.let("D", norm(x[0] - x_star))
delta = d.let("delta", F(x[t]) - F(x_star), t)
z = d.let("z", lam[t] * x[t] - (lam[t] - 1) * x[t - 1], t)
V = d.let("V", lam[t] ** 2 * delta[t] + L / 2 * norm(z[t] - x_star) ** 2, t)

grow = d.step("weights grow", lam[t] >= (t + 1) / 2, by=induction(t))
squares = d.step("consecutive weights", Eq(lam[t] ** 2, new**2 - new))
gain = L / 2 * norm(x[t] - y[t]) ** 2 + L * dot(y[t] - u, x[t] - y[t])
reasons = [is_convex, is_smooth, optimality, update]
key = d.step("proximal step", F(u) - F(x[t]) >= gain, by=reasons, for_all=u, where=In(u, dom))
move, anchor = new * (x[t + 1] - y[t + 1]), new * y[t + 1] - (new - 1) * x[t]
d.chain(
    "one step",
    lam[t] ** 2 * delta[t] - new**2 * delta[t + 1],
    (">=", L / 2 * norm(move) ** 2 + L * dot(move, anchor - x_star), [key, squares]),
    ("=", L / 2 * (norm(z[t + 1] - x_star) ** 2 - norm(z[t] - x_star) ** 2), momentum),
)
falls = d.step("the potential falls", V[t] <= V[1], by=induction(t))
d.step("first step", V[1] <= L * D**2 / 2, by=[key, weights, momentum])
d.step("potential bound", lam[T] ** 2 * delta[T] <= L * D**2 / 2, by=falls)
d.step("accelerated rate", delta[T] <= 2 * L * D**2 / (T + 1) ** 2, by=grow)
