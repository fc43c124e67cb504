"""Mirror descent, with a Bregman divergence that the derivation states itself."""

from checker import Derivation, Eq, Sum, dot
from checker.library import Function, convex, lipschitz, strongly_convex
from checker.steps import telescope, young

d = Derivation("Mirror descent")
T, t = d.horizon("T"), d.indices("t", start=1)
G, eta, rho = d.scalars("G eta rho", positive=True)
x, (x_star, u, v) = d.sequences("x", vector=True), d.vectors("x_star u v")
f, psi = Function(d, "f", gradient="g"), Function(d, "psi")
is_convex, bounded, is_strong = convex(f), lipschitz(f, G), strongly_convex(psi, rho)
B = d.let("B", psi(u) - psi(v) - dot(psi.gradient(v), u - v), u, v)
g = f.gradient(x[t])
update = d.assume("mirror step", Eq(psi.gradient(x[t + 1]), psi.gradient(x[t]) - eta * g))

d.chain(
    "one step",
    eta * (f(x[t]) - f(x_star)),
    ("<=", eta * dot(g, x[t] - x_star), is_convex),
    ("<=", B(x_star, x[t]) - B(x_star, x[t + 1]) - B(x[t + 1], x[t]) + eta * dot(g, x[t] - x[t + 1]), update),
    (
        "<=",
        B(x_star, x[t]) - B(x_star, x[t + 1]) + eta**2 * G**2 / (2 * rho),
        [is_strong, bounded, young(eta * g, x[t] - x[t + 1], 1 / rho)],
    ),
)
d.step(
    "sum",
    Sum(f(x[t]) - f(x_star), (t, 1, T)) <= B(x_star, x[1]) / eta + eta * G**2 * T / (2 * rho),
    by=[telescope(t, 1, T), is_strong],
)
