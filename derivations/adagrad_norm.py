"""AdaGrad-Norm. The proof follows Orabona, "A Modern Introduction to Online Learning"."""

from regret import regret

from checker import Derivation, E, Eq, In, Ne, Sum, norm, sqrt
from checker.library import Function, bounded_second_moment, convex, diameter, projection
from checker.steps import cases, induction, jensen, substitute, telescope, young


def adagrad(d, t, R, C, gradient):
    """The algorithm, and what it assumes of the set."""
    x, (S, eta) = d.iterates("x", start=1), d.sequences("S eta", random=True)
    Pi, projects = projection(d, C)
    diameter(d, C, R)
    g = gradient(t, x[t])
    d.assume("feasible start, with a gradient", In(x[1], C), Ne(gradient(1, x[1]), 0))
    sums = d.define("sums", Eq(S[0], 0), Eq(S[t], S[t - 1] + norm(g) ** 2))
    d.define("update", Eq(x[t + 1], Pi(x[t] - eta[t] * g)))
    return x, g, S, eta, sums, d.define("steps", Eq(eta[t], R / sqrt(2 * S[t]))), projects


d = Derivation("AdaGrad-Norm, on every path")
T, t, R, C = d.horizon("T"), d.indices("t", start=1), d.scalars("R", positive=True), d.sets("C")
f, phi = Function(d, "f", gradient="g", per=t, on=C, random=True), d.vectors("varphi", random=True)
convex(f)
d.assume("feasible comparator", In(phi, C))
x, g, S, eta, sums, steps, _ = adagrad(d, t, R, C, f.gradient)
d.step("positive sums", S[t] > 0, by=[induction(t), sums])
d.step("non-negative sums", S[t - 1] >= 0, by=cases(Eq(t, 1)))
d.step("monotone steps", eta[t] >= eta[t + 1], by=[steps, sums])
d.step("one term", norm(g) ** 2 / sqrt(S[t]) <= 2 * (sqrt(S[t]) - sqrt(S[t - 1])), by=sums)
d.step("telescoped", Sum(norm(g) ** 2 / sqrt(S[t]), (t, 1, T)) <= 2 * sqrt(S[T]), by=telescope(t, 1, T))
pathwise = d.step(
    "regret (a)", Sum(f[t](x[t]) - f[t](phi), (t, 1, T)) <= R * sqrt(2 * S[T]), by=[regret, substitute(steps)]
)

d = Derivation("AdaGrad-Norm, in expectation")
d.note("This holds for any given x* of C, and so for the minimiser.")
T, t, (R, G), C = d.horizon("T"), d.indices("t", start=1), d.scalars("R G", positive=True), d.sets("C")
xi, x_star = d.samples("xi"), d.vectors("x_star")
loss = Function(d, "ell", gradient="g", per=xi, on=C)
f, convex_loss, moment = loss.mean("f"), convex(loss), bounded_second_moment(loss, loss.gradient, G)
d.assume("feasible minimiser", In(x_star, C))
x, g, S, eta, sums, steps, projects = adagrad(d, t, R, C, lambda t, v: loss.gradient(xi[t], v))
x_bar = d.let("x_bar", Sum(x[t], (t, 1, T)) / T)
d.step("positive sums", S[t] > 0, by=[induction(t), sums])
d.step("expected sum", E(S[T]) <= T * G**2, by=[induction(T, start=0), sums, moment])
root = d.step("expected root", E(sqrt(S[T])) <= G * sqrt(T), by=young(sqrt(S[T]), 1, 1 / (G * sqrt(T))))
sampled = pathwise.at(f=lambda t, v: loss(xi[t], v), g=lambda t, v: loss.gradient(xi[t], v), varphi=x_star)
mean = d.step(
    "expected regret", Sum(E(f(x[t]) - f(x_star)), (t, 1, T)) <= sqrt(2) * R * G * sqrt(T), by=sampled
)
d.step("the average is feasible", In(x_bar, C), by=jensen(projects, x_bar))
d.step("Jensen", f(x_bar) <= Sum(f(x[t]), (t, 1, T)) / T, by=jensen(convex_loss, x_bar))
d.step("averaged iterate (b)", E(f(x_bar)) - f(x_star) <= sqrt(2) * R * G / sqrt(T), by=mean)
