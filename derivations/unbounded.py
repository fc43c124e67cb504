"""SGD on an unbounded domain. The proof is Su Jianlin's: "Making Alchemy a Bit More Scientific", part 2."""

from checker import Derivation, E, Eq, Sum, Tends, dot, log, norm, oo, sqrt
from checker.library import Function, convex, lipschitz, minimiser
from checker.steps import (
    convexity,
    expand_norm,
    expectation,
    induction,
    limits,
    monotone,
    substitute,
    telescope,
    tower,
)

d = Derivation("SGD on an unbounded domain")
d.note(
    "The names carry the equation numbers of Su Jianlin's post. The post leaves unsaid that the samples are "
    "independent and identically distributed, that the steps and the first iterate are not random, and that "
    "a minimiser exists."
)
T, t = d.horizon("T"), d.indices("t", start=1)
G, alpha = d.scalars("G"), d.scalars("alpha", positive=True)
eta, x, theta = d.sequences("eta"), d.samples("x"), d.iterates("theta", start=1)
phi, theta_star = d.vectors("varphi theta_star")
L = Function(d, "L", gradient="g", per=x)
mean_L = L.mean()
g = L.gradient(x[t], theta[t])
gap = L(x[t], theta[t]) - L(x[t], phi)


def distance(k, point=phi):
    return norm(theta[k] - point) ** 2


def total(term):
    return Sum(term, (t, 1, T))


update = d.define("update", Eq(theta[t + 1], theta[t] - eta[t] * g))
convex_loss, bounded, optimal = convex(L), lipschitz(L, G), minimiser(mean_L, theta_star)
d.assume("non-negative steps", eta[t] >= 0, for_all=(t, 1, T))
d.assume("some step is positive", total(eta[t]) > 0)
d.assume("positive last step", eta[T] > 0)
decreasing = d.assume("monotone steps", eta[t] >= eta[t + 1], for_all=(t, 1, T - 1))

d.section("On every path")
d.chain(
    "norm identity, eq. 3",
    distance(t + 1),
    ("=", norm(theta[t] - eta[t] * g - phi) ** 2, substitute(update)),
    ("=", distance(t) - 2 * eta[t] * dot(theta[t] - phi, g) + eta[t] ** 2 * norm(g) ** 2, expand_norm()),
)
d.chain(
    "telescoped, eq. 4",
    2 * total(eta[t] * dot(theta[t] - phi, g)),
    ("=", distance(1) - distance(T + 1) + total(eta[t] ** 2 * norm(g) ** 2), telescope(t, 1, T)),
    ("<=", distance(1) + G**2 * total(eta[t] ** 2), bounded),
)
budget = distance(1) / 2 + G**2 / 2 * total(eta[t] ** 2)
pathwise = d.step("pathwise bound, eq. 5", total(eta[t] * gap) <= budget, by=convexity(convex_loss))
last_is_least = d.step(
    "the last step is the least", eta[t] >= eta[T], by=monotone(decreasing), for_all=(t, 1, T)
)


def per_step(point):
    return distance(1, point) / (2 * T * eta[T]) + G**2 / (2 * T) * total(eta[t] ** 2 / eta[T])


d.note("The weights can be dropped if no gap is negative. Nothing guarantees that, even at the minimiser.")
with d.suppose("non-negative gaps", gap >= 0, for_all=(t, 1, T)) as gaps:
    regret = 1 / T * total(L(x[t], theta[t])) - 1 / T * total(L(x[t], phi))
    d.step("unweighted, eq. 6", regret <= per_step(phi), on=pathwise, by=[gaps, last_is_least])

d.section("In expectation")
expected = d.step("in expectation, eq. 7", total(eta[t] * E(gap)) <= budget, on=pathwise, by=expectation())
d.step("fresh sample, eq. 8", Eq(E(L(x[t], theta[t])), E(mean_L(theta[t]))), by=tower())
mean_gap = E(mean_L(theta[t]) - mean_L(phi))
mean_bound = d.step("mean loss, eq. 9", total(eta[t] * mean_gap) <= budget, on=expected, by=tower())

d.section("Two bounds")
D = d.let("D", norm(theta[1] - theta_star))
excess = E(mean_L(theta[t]) - mean_L(theta_star))
at_optimum = mean_bound.at(varphi=theta_star)
uniform = d.step(
    "uniform",
    1 / T * total(excess) <= D**2 / (2 * T * eta[T]) + G**2 / (2 * T) * total(eta[t] ** 2 / eta[T]),
    on=at_optimum,
    by=[optimal, last_is_least],
)
steps, squares = total(eta[t]), total(eta[t] ** 2)
weighted = d.step(
    "weighted",
    total(eta[t] * excess) / steps <= D**2 / (2 * steps) + G**2 / 2 * squares / steps,
    on=at_optimum,
)

d.section("Schedules")
harmonic = d.step("harmonic sum", total(1 / t) <= 1 + log(T), by=induction(T))
with d.schedule("constant steps", {eta[t]: alpha / sqrt(T)}) as constant:
    bound = 1 / (2 * sqrt(T)) * (D**2 / alpha + G**2 * alpha)
    d.step("constant, eq. 11", uniform.lhs <= bound, on=uniform, by=substitute(constant))
with d.schedule("decaying steps", {eta[t]: alpha / sqrt(t)}) as decaying:
    first, factor = D**2 / (2 * alpha * sqrt(T)), G**2 * alpha / (2 * sqrt(T))
    d.step(
        "decaying, eq. 12", uniform.lhs <= first + factor * total(1 / t), on=uniform, by=substitute(decaying)
    )
    d.step("decaying, explicitly", uniform.lhs <= first + factor * (1 + log(T)), by=harmonic)

d.note(
    "The post's third schedule, ", alpha / sqrt(t * log(t)), ", is undefined at t = 1, so we shift it. ",
    "The rate that it then gives is a factor ", log(log(T)), " short of ", sqrt(log(T) / T), ".",
)  # fmt: skip
for result in uniform, weighted:
    d.rate(result, {eta[t]: alpha / sqrt(T)}, expect=1 / sqrt(T))
    d.rate(result, {eta[t]: alpha / sqrt(t)}, expect=log(T) / sqrt(T))
    d.rate(result, {eta[t]: alpha / sqrt((t + 1) * log(t + 1))}, expect=sqrt(log(T) / T) * log(log(T)))

d.section("Convergence")
with (
    d.suppose("the steps add up without bound", Tends(steps, T, oo)) as diverging,
    d.suppose("their squares are negligible", Tends(squares / steps, T, 0)) as negligible,
):
    d.step("convergence, eq. 14", Tends(weighted.rhs, T, 0), by=limits(diverging, negligible))
