"""SGD with a constant step converges to a ball around the minimiser (Gower and others, 2019)."""

from checker import Derivation, E, Eq, Min, dot, log, mean, norm, sqrt
from checker.library import Function, cocoercive, convex, minimiser, smooth, stationary, strongly_convex
from checker.steps import convexity, expand_norm, induction, tower

d = Derivation("SGD with a constant step, smooth and strongly convex")
T, t = d.horizon("T"), d.indices("t", start=0)
L, mu, eta = d.scalars("L mu eta", positive=True)
xi, zeta = d.samples("xi"), d.sample("zeta")
x, x_star = d.iterates("x", start=0), d.vectors("x_star")
loss = Function(d, "ell", per=xi)
f = loss.mean("f", gradient="grad_f")
g, h, grad = loss.gradient(xi[t], x[t]), loss.gradient(xi[t], x_star), f.gradient(x[t])

convex_loss, smooth_loss = convex(loss), smooth(loss, L)
strong, optimal = strongly_convex(f, mu), minimiser(f, x_star)
d.assume("conditioning", mu <= L)
d.assume("short steps", eta <= 1 / (2 * L))
update = d.define("update", Eq(x[t + 1], x[t] - eta * g))
q, a = d.let("q", E(f(x[t]) - f(x_star)), t), d.let("a", E(norm(x[t] - x_star) ** 2), t)
D, sigma = (
    d.let("D", norm(x[0] - x_star)),
    d.let("sigma", sqrt(mean(zeta, norm(loss.gradient(zeta, x_star)) ** 2))),
)

close, flat = cocoercive(loss, L, convex_loss, smooth_loss), stationary(f, x_star, L, smooth_loss, optimal)
expanded = a[t] - 2 * eta * E(dot(grad, x[t] - x_star)) + eta**2 * E(norm(g) ** 2)
one_step = d.step("one step", Eq(a[t + 1], expanded), by=[expand_norm(update), tower()])
pull = d.step("pull", E(dot(grad, x[t] - x_star)) >= q[t] + mu / 2 * a[t], by=convexity(strong))
d.chain(
    "one gradient",
    norm(g) ** 2,
    ("<=", 2 * norm(g - h) ** 2 + 2 * norm(h) ** 2),
    (
        "<=",
        4 * L * (loss(xi[t], x[t]) - loss(xi[t], x_star) - dot(h, x[t] - x_star)) + 2 * norm(h) ** 2,
        close,
    ),
)
moment = d.step("second moment", E(norm(g) ** 2) <= 4 * L * q[t] + 2 * sigma**2, by=flat)
d.chain(
    "contraction",
    a[t + 1],
    (
        "<=",
        (1 - eta * mu) * a[t] - 2 * eta * (1 - 2 * L * eta) * q[t] + 2 * eta**2 * sigma**2,
        [one_step, pull],
    ),
    ("<=", (1 - eta * mu) * a[t] + 2 * eta**2 * sigma**2, optimal),
)
ball = d.step(
    "noise ball", a[T] <= (1 - eta * mu) ** T * D**2 + 2 * eta * sigma**2 / mu, by=induction(T, start=0)
)
d.rate(ball, {eta: 1 / (2 * L)}, expect=1)
d.rate(ball, {eta: Min(1 / (2 * L), log(T + 1) / (mu * T))}, expect=log(T) / T)
