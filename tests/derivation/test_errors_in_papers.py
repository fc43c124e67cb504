"""Real errors from the literature: each is refused with its cause, and its repaired twin is proved."""

import pytest

from checker import Abs, Derivation, E, Eq, Sum, dot, log, norm, sqrt
from checker.entries import Step
from checker.library import (
    Function,
    bounded_second_moment,
    convex,
    lipschitz,
    oracle,
    strongly_convex,
    unbiased,
)
from checker.steps import by_parts, cauchy_schwarz, induction, monotone, telescope


def weights_that_are_not_monotone(d, T, t, repaired):
    (a, w), R = d.sequences("a w"), d.scalars("R")
    d.assume("signs", a[t] >= 0, a[t] <= R**2, w[t] > 0)
    if repaired:
        d.assume("monotone", w[t] <= w[t + 1])
    drift = Sum(w[t] * (a[t] - a[t + 1]), (t, 1, T))
    d.step("step", drift <= R**2 * w[T], by=by_parts(w[t], a[t], (t, 1, T), at_most=R**2))


def a_larger_coefficient_on_a_term_of_unknown_sign(d, T, t, repaired):
    (a, beta), B = d.sequences("a beta"), d.scalars("B")
    d.assume("momentum", beta[t] >= 0, beta[t] <= B, B < 1)
    if repaired:
        d.assume("monotone", a[t] >= a[t + 1])
    d.step("step", (a[t] - a[t + 1]) / (1 - beta[t]) <= (a[t] - a[t + 1]) / (1 - B))


def a_lemma_that_is_not_scale_invariant(d, T, t, repaired):
    g, G = d.sequences("g"), d.scalars("G")
    d.assume("bounded", Abs(g[t]) <= G)
    harmonic = d.lemma("harmonic", Sum(1 / t, (t, 1, T)) <= 1 + log(T), by=induction(T))
    squares = Sum(g[t] ** 2, (t, 1, T))
    bound = sqrt((1 + log(T)) * squares) if repaired else 2 * G * sqrt(squares)
    hints = [harmonic, cauchy_schwarz(Abs(g[t]), 1 / sqrt(t), over=(t, 1, T))]
    d.step("step", Sum(Abs(g[t]) / sqrt(t), (t, 1, T)) <= bound, by=hints)


def a_step_correlated_with_the_gradient(d, T, t, repaired):
    xi, x, eta, v = d.samples("xi"), d.iterates("x"), d.sequences("eta", random=True), d.vectors("v")
    f, g = Function(d, "f"), oracle(d)
    no_bias, g_t = unbiased(f, g), g(xi[t], x[t])
    d.define("steps", Eq(eta[t], 1 / (1 + norm(x[t] if repaired else g_t))))
    d.define("update", Eq(x[t + 1], x[t] - eta[t] * g_t))
    d.step("step", Eq(E(eta[t] * dot(g_t, v)), E(eta[t] * dot(f.gradient(x[t]), v))), by=no_bias)


def hypotheses_that_no_function_meets(d, T, t, repaired):
    mu, G = d.scalars("mu G", positive=True)
    f, g = Function(d, "f", on=d.sets("C") if repaired else None), oracle(d)
    strongly_convex(f, mu), unbiased(f, g), bounded_second_moment(f, g, G)
    d.step("step", G**2 / mu > 0)


def the_last_step_before_terms_of_unknown_sign(d, T, t, repaired):
    k, (eta, q) = d.indices("k", start=1, end=T), d.sequences("eta q")
    d.assume("signs", eta[t] > 0, q[t] >= 0)
    falls, term = d.assume("monotone", eta[t] >= eta[t + 1]), q[t] if repaired else q[t] - q[k]
    d.step("step", Sum(eta[t] * term, (t, k, T)) >= eta[T] * Sum(term, (t, k, T)), by=monotone(falls))


def an_index_that_escapes_its_sum(d, T, t, repaired):
    (eta, q), D = d.sequences("eta q"), d.scalars("D")
    weighted = Sum(eta[t] * q[t], (t, 1, T))
    bound = d.assume("bound", D**2 >= 2 * weighted)
    d.step("step", D**2 >= 2 * (weighted if repaired else Sum(eta[t], (t, 1, T)) * q[t]), by=bound)


def a_schedule_without_a_first_step(d, T, t, repaired):
    eta, index = d.sequences("eta"), t + 1 if repaired else t
    with d.schedule("schedule", {eta[t]: 1 / sqrt(index * log(index))}) as schedule:
        d.step("step", eta[t] > 0, by=schedule)


def dropping_the_weights_on_every_path(d, T, t, repaired):
    G, eta, theta, phi = d.scalars("G"), d.sequences("eta"), d.iterates("theta"), d.vectors("varphi")
    x = d.samples("x")
    L = Function(d, "L", gradient="g", per=x)
    hints = [convex(L), lipschitz(L, G)]
    hints.append(d.define("update", Eq(theta[t + 1], theta[t] - eta[t] * L.gradient(x[t], theta[t]))))
    d.assume("positive", eta[t] > 0)
    falls = d.assume("monotone", eta[t] >= eta[t + 1])
    gap = d.let("gap", L(x[t], theta[t]) - L(x[t], phi), t)
    first, now, then = (norm(theta[k] - phi) ** 2 for k in (1, t, t + 1))
    d.step("one step", 2 * eta[t] * gap[t] <= now - then + G**2 * eta[t] ** 2, by=hints)
    budget = first / 2 + G**2 / 2 * Sum(eta[t] ** 2, (t, 1, T))
    d.step("weighted", Sum(eta[t] * gap[t], (t, 1, T)) <= budget, by=telescope(t, 1, T))
    signs = [d.assume("non-negative gaps", gap[t] >= 0)] if repaired else []
    d.step("step", Sum(gap[t], (t, 1, T)) <= budget / eta[T], by=[monotone(falls), *signs])


ERRORS = {
    weights_that_are_not_monotone: ("refuted", "not known: wₜ ≤ wₜ₊₁"),
    a_larger_coefficient_on_a_term_of_unknown_sign: ("refuted", "not known: aₜ ≥ aₜ₊₁"),
    a_lemma_that_is_not_scale_invariant: ("refuted", "This is false."),
    a_step_correlated_with_the_gradient: ("refuted", "The random factor ηₜ may depend on the sample ξₜ"),
    hypotheses_that_no_function_meets: ("invalid", "'bounded second moment' contradict each other"),
    the_last_step_before_terms_of_unknown_sign: ("refuted", "not known: qₜ ≥ qₖ"),
    an_index_that_escapes_its_sum: ("refuted", "The index t also stands outside its sum"),
    a_schedule_without_a_first_step: ("invalid", "Undefined at t = 1"),
    dropping_the_weights_on_every_path: ("refuted", "not known: L(xₜ, θₜ) ≥ L(xₜ, φ)"),
}


def failures(write, repaired):
    d = Derivation("A published step")
    write(d, d.horizon("T"), d.indices("t"), repaired)
    d.review()
    return [entry for entry in d.entries if isinstance(entry, Step) and entry.verdict != "proved"]


@pytest.mark.parametrize("write", ERRORS, ids=lambda write: write.__name__)
def test_the_error_is_refused_with_its_cause(write):
    verdict, cause = ERRORS[write]
    first = failures(write, repaired=False)[0]
    assert first.verdict == verdict
    assert cause in "".join(map(str, first.message))


@pytest.mark.parametrize("write", ERRORS, ids=lambda write: write.__name__)
def test_the_repaired_twin_is_proved(write):
    assert [step.name for step in failures(write, repaired=True)] == []
