"""SGD with a constant step under the Polyak–Łojasiewicz condition and bounded variance."""

from checker import Derivation, E, Eq, dot, norm
from checker.library import Function, bounded_variance, oracle, polyak_lojasiewicz, smooth, unbiased
from checker.steps import induction

d = Derivation("SGD under the PL condition")
t = d.indices("t", start=0)
(L, mu, eta), sigma = d.scalars("L mu eta", positive=True), d.scalars("sigma")
x, x_star, xi = d.iterates("x", start=0), d.vectors("x_star"), d.samples("xi")
f, g = Function(d, "f"), oracle(d, "g")
is_smooth, pl, no_bias, var = (
    smooth(f, L),
    polyak_lojasiewicz(f, mu, x_star),
    unbiased(f, g),
    bounded_variance(f, g, sigma),
)
d.assume("short", eta <= 1 / L, mu <= L)
update = d.define("update", Eq(x[t + 1], x[t] - eta * g(xi[t], x[t])))
delta = d.let("delta", E(f(x[t]) - f(x_star)), t)

d.step(
    "smooth",
    f(x[t + 1])
    <= f(x[t]) - eta * dot(f.gradient(x[t]), g(xi[t], x[t])) + L * eta**2 / 2 * norm(g(xi[t], x[t])) ** 2,
    by=[is_smooth, update],
)
d.step(
    "descent",
    delta[t + 1] <= delta[t] - eta / 2 * E(norm(f.gradient(x[t])) ** 2) + L * eta**2 * sigma**2 / 2,
    by=[no_bias, var],
)
d.step("PL", delta[t + 1] <= (1 - eta * mu) * delta[t] + L * eta**2 * sigma**2 / 2, by=pl)
d.step("rate", delta[t] <= (1 - eta * mu) ** t * delta[0] + L * eta * sigma**2 / (2 * mu), by=induction(t))
