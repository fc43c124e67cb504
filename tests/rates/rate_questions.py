"""Bounds from the literature, posed to the rates engine as a derivation would pose them."""

import sympy

from checker.entries import Hypothesis, Place, Step
from checker.rates import Question, derive_text
from checker.terms import INTEGER, SCALAR, VECTOR, E, Eq, ForAll, Lambda, Sum, Symbol, between, norm

PLACE = Place("proof.py", 1)
t, s, T = (Symbol(name, INTEGER)() for name in "tsT")
G, R, L, mu, sigma, alpha, step = (
    Symbol(name, SCALAR)() for name in ["G", "R", "L", "mu", "sigma", "alpha", "eta"]
)
eta = Symbol("eta", SCALAR, (INTEGER,))
x = Symbol("x", VECTOR, (INTEGER,), random=True, start=1)
g = Symbol("g", VECTOR, (INTEGER,), random=True)
f = Symbol("f", SCALAR, (VECTOR,))
best = Symbol("x_star", VECTOR)()
D = Symbol("D", SCALAR, meaning=Lambda((), norm(x[1] - best)))()
W = Symbol("W", SCALAR, (INTEGER,), meaning=Lambda((s.head,), Sum(eta[t], (t, s, T))))
gap = E(f(x[T]) - f(best))


def total(term, last=T):
    return Sum(term, (t, 1, last))


def up_to(last, claim):
    return ForAll(t, claim, between(t, 1, last))


def question(right, asks, *, sequence=None, known=(), verdict="proved"):
    signs = [T >= 1, *(constant > 0 for constant in (G, R, L, mu, alpha)), *known]
    update = Hypothesis(PLACE, "update", ForAll(t, Eq(x[t + 1], x[t] - eta[t] * g[t])), "definition")
    uses = (update, *(Hypothesis(PLACE, name, claim, "assumption") for name, claim in asks.items()))
    hypotheses = (*(Hypothesis(PLACE, "sign", claim, "sign") for claim in signs), *uses)
    symbols = {term.head.name: term.head for term in (t, T, G, R, L, mu, sigma, alpha, D, best)}
    bound = Step(PLACE, "bound", gap <= right, verdict, uses=uses)
    return Question(PLACE, bound, eta[t] if sequence is None else sequence, T, hypotheses, symbols)


MONOTONE = {"non-increasing steps": up_to(T - 1, eta[t] >= eta[t + 1]), "positive last step": eta[T] > 0}
NON_NEGATIVE = {"non-negative steps": up_to(T, eta[t] >= 0), "some step": total(eta[t]) > 0}
POSITIVE = {"positive steps": up_to(T, eta[t] > 0)}
SMALL = {"positive step": step > 0, "small step": step <= 1 / L}
BUDGET = D**2 + G**2 * total(eta[t] ** 2)

BOUNDS = {
    "uniform": question(BUDGET / (2 * T * eta[T]), MONOTONE),
    "weighted": question(BUDGET / (2 * total(eta[t])), NON_NEGATIVE),
    "projected": question(R**2 / (2 * T * eta[T]) + G**2 / (2 * T) * total(eta[t]), MONOTONE),
    "last monotone": question(
        D**2 / (2 * T * eta[T])
        + G**2 * eta[T] / 2
        + G**2 / (2 * eta[T]) * total(eta[t] ** 2 / (T - t), T - 1),
        MONOTONE,
    ),
    "last": question(
        D**2 / (2 * W[1]) + G**2 / 2 * (eta[T] + total(eta[t] ** 2 / W[t + 1], T - 1)), POSITIVE
    ),
    "linear": question((1 - step * mu) ** T * (f(x[1]) - f(best)), SMALL, sequence=step, known=[mu <= L]),
    "noise ball": question(
        (1 - step * mu) ** T * D**2 + 2 * step * sigma**2 / mu,
        {"positive step": step > 0, "small step": step <= 1 / (2 * L)},
        sequence=step,
        known=[mu <= L],
    ),
}


def ask(bound, schedule, *where):
    return derive_text(BOUNDS[bound], schedule, where)


def only(bound, schedule, *where):
    (row,) = ask(bound, schedule, *where)
    return row


def words(message):
    return "".join(map(str, message))


def same(text, expected):
    """Whether two formulas agree, to many digits, at an arbitrary point. A series counts as an unknown."""
    ratio = sympy.sympify(text) / sympy.sympify(expected)
    ratio = ratio.replace(sympy.Sum, lambda body, limits: body.subs(limits[0], limits[1] + 2))
    names = sorted(ratio.free_symbols, key=str)
    point = {name: sympy.Rational(31 + 7 * k, 101) for k, name in enumerate(names)}
    return abs(ratio.subs({**point, sympy.Symbol("T"): 1009}).n(30) - 1) < 1e-20
