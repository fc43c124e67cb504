"""Errors from the literature, each reduced to one false step. Each function returns that step."""

from checker import Abs, Derivation, E, Eq, Sum, dot, norm, sqrt
from checker.library import Function, convex, lipschitz, minimiser, oracle, unbiased


def _start():
    d = Derivation("A false step")
    return d, d.horizon("T"), d.indices("t", start=1)


def weights_that_are_not_monotone():
    d, T, t = _start()
    R, (a, w) = d.scalars("R"), d.sequences("a w")
    d.assume("bounded", a[t] >= 0, a[t] <= R**2)
    d.assume("positive weights", w[t] > 0)
    return d.step("by parts", Sum(w[t] * (a[t] - a[t + 1]), (t, 1, T)) <= R**2 * w[T])


def coefficient_of_unknown_sign():
    d, _, t = _start()
    most, (a, beta) = d.scalars("beta"), d.sequences("a beta")
    d.assume("momentum", beta[t] >= 0, beta[t] <= most, most < 1)
    return d.step("enlarged", (a[t] - a[t + 1]) / (1 - beta[t]) <= (a[t] - a[t + 1]) / (1 - most))


def _adam_lemma(d, T, t, G):
    g = d.sequences("g")
    d.assume("bounded gradients", Abs(g[t]) <= G)
    return Sum(Abs(g[t]) / sqrt(t), (t, 1, T)) <= 2 * G * sqrt(Sum(g[t] ** 2, (t, 1, T)))


def not_scale_invariant():
    d, T, t = _start()
    return d.step("lemma", _adam_lemma(d, T, t, d.scalars("G")))


def not_saved_by_unit_gradients():
    d, T, t = _start()
    return d.step("lemma", _adam_lemma(d, T, t, 1))


def step_that_sees_its_gradient():
    d, _, t = _start()
    xi, x, v = d.samples("xi"), d.iterates("x", start=1), d.vectors("v")
    f, g, eta = Function(d, "f"), oracle(d, "g"), d.sequences("eta", random=True)
    unbiased(f, g)
    d.assume("positive steps", eta[t] > 0)
    d.define("update", Eq(x[t + 1], x[t] - eta[t] * g(xi[t], x[t])))
    return d.step("tower", Eq(E(eta[t] * dot(g(xi[t], x[t]), v)), E(eta[t] * dot(f.gradient(x[t]), v))))


def last_step_before_negative_terms():
    d, T, t = _start()
    k, (eta, q) = d.indices("k", start=1, end=T), d.sequences("eta q")
    d.assume("positive, non-increasing steps", eta[t] > 0, eta[t] >= eta[t + 1])
    d.assume("non-negative gaps", q[t] >= 0)
    return d.step("replaced", Sum(eta[t] * (q[t] - q[k]), (t, k, T)) >= eta[T] * Sum(q[t] - q[k], (t, k, T)))


def _descent(d, t, f, *sample):
    G, eta, x = d.scalars("G"), d.sequences("eta"), d.iterates("x", start=1)
    convex(f), lipschitz(f, G)
    d.assume("positive, non-increasing steps", eta[t] > 0, eta[t] >= eta[t + 1])
    d.define("update", Eq(x[t + 1], x[t] - eta[t] * f.gradient(*sample, x[t])))
    return G, eta, x


def index_that_escapes_its_sum():
    d, T, t = _start()
    f, best = Function(d, "f", gradient="g"), d.vectors("x_star")
    G, eta, x = _descent(d, t, f)
    minimiser(f, best)
    steps, squares = Sum(eta[t], (t, 1, T)), Sum(eta[t] ** 2, (t, 1, T))
    claim = norm(x[1] - best) ** 2 >= 2 * steps * (f(x[t]) - f(best)) - G**2 * squares
    return d.step("pulled out", claim, for_all=(t, 1, T))


def weights_dropped_before_the_expectation():
    d, T, t = _start()
    xi, phi = d.samples("xi"), d.vectors("varphi")
    loss = Function(d, "L", gradient="g", per=xi)
    G, eta, x = _descent(d, t, loss, xi[t])
    regret = Sum(loss(xi[t], x[t]) - loss(xi[t], phi), (t, 1, T)) / T
    bound = norm(x[1] - phi) ** 2 / (2 * T * eta[T]) + G**2 / (2 * T) * Sum(eta[t] ** 2 / eta[T], (t, 1, T))
    return d.step("unweighted", regret <= bound)


FALSE_STEPS = [
    weights_that_are_not_monotone,
    coefficient_of_unknown_sign,
    not_scale_invariant,
    not_saved_by_unit_gradients,
    step_that_sees_its_gradient,
    last_step_before_negative_terms,
    index_that_escapes_its_sum,
    weights_dropped_before_the_expectation,
]
