"""SGD on a smooth function that need not be convex. Due to Ghadimi and Lan."""

from checker import Derivation, E, Eq, Min, Sum, dot, norm, sqrt
from checker.library import Function, bounded_variance, oracle, smooth, unbiased
from checker.steps import expectation, substitute, telescope

d = Derivation("SGD, smooth and non-convex")
T, t = d.horizon("T"), d.indices("t", start=1)
L, eta = d.scalars("L eta", positive=True)
sigma, f_low = d.scalars("sigma f_low")
x, xi, v = d.iterates("x", start=1), d.samples("xi"), d.vectors("v")
f, g = Function(d, "f"), oracle(d, "g")
grad, g_t = f.gradient(x[t]), g(xi[t], x[t])

is_smooth = smooth(f, L)
no_bias, variance = unbiased(f, g, at=x[t]), bounded_variance(f, g, sigma, at=x[t])
floor = d.assume("bounded below", f(v) >= f_low, for_all=v)
d.assume("short steps", eta <= 1 / L)
update = d.define("update", Eq(x[t + 1], x[t] - eta * g_t))
Delta, size = d.let("Delta", f(x[1]) - f_low), E(norm(grad) ** 2)

descent = d.step(
    "descent",
    f(x[t + 1]) <= f(x[t]) - eta * dot(grad, g_t) + L * eta**2 / 2 * norm(g_t) ** 2,
    by=[is_smooth, update],
)
aligned = d.step("no bias", Eq(E(dot(grad, g_t)), size), by=no_bias)
moment = d.step("second moment", E(norm(g_t) ** 2) <= size + sigma**2, by=[no_bias, variance])
progress = E(f(x[t])) - E(f(x[t + 1])) + L * eta**2 * sigma**2 / 2
d.step("in expectation", eta / 2 * size <= progress, on=descent, by=[expectation(), aligned, moment])
bound = 2 * Delta / (eta * T) + L * eta * sigma**2
average = d.step("mean gradient (a)", Sum(size, (t, 1, T)) / T <= bound, by=[telescope(t, 1, T), floor])
smallest = d.chain("smallest gradient (a)", Min(size, (t, 1, T)), ("<=", average.lhs), ("<=", bound, average))

tuned = Min(1 / L, sqrt(2 * Delta / (L * sigma**2 * T)))
with d.suppose("a gap and some noise", Delta > 0, sigma > 0), d.schedule("tuned step", {eta: tuned}) as s:
    rate = 2 * L * Delta / T + 2 * sigma * sqrt(2 * L * Delta / T)
    d.chain("tuned (b)", smallest.lhs, ("<=", bound, smallest), ("<=", rate, substitute(s)))
