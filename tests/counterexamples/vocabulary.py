"""Symbols and hypotheses written as bare terms, so that these tests need neither the kernel nor the API."""

from checker.entries import Hypothesis, Place
from checker.terms import (
    CLAIM,
    INTEGER,
    SAMPLE,
    SCALAR,
    VECTOR,
    Eq,
    ForAll,
    Implies,
    Lambda,
    Sum,
    Symbol,
    between,
    dot,
    lift,
    mean,
    norm,
)


def variables(names, sort):
    return [Symbol(name, sort)() for name in names.split()]


t, k, T = variables("t k T", INTEGER)
a, b, c, G, L, R, mu, alpha, sigma, step = variables("a b c G L R mu alpha sigma step", SCALAR)
u, v, phi, star = variables("u v phi star", VECTOR)
(xi,) = variables("xi", SAMPLE)
x = Symbol("x", SAMPLE, (INTEGER,), random=True)
theta = Symbol("theta", VECTOR, (INTEGER,), random=True, start=1)
eta, p = (Symbol(name, SCALAR, (INTEGER,)) for name in ("eta", "p"))
loss, g = Symbol("loss", SCALAR, (SAMPLE, VECTOR)), Symbol("g", VECTOR, (SAMPLE, VECTOR))
risk = Symbol("risk", SCALAR, (VECTOR,), meaning=Lambda((v.head,), mean(xi, loss(xi, v))))
f, h = (Symbol(name, SCALAR, (VECTOR,)) for name in ("f", "h"))
grad, project = (Symbol(name, VECTOR, (VECTOR,)) for name in ("grad", "project"))
C = Symbol("C", CLAIM, (VECTOR,))


def stated(*claims, kind="assumption"):
    return [Hypothesis(Place("test", 1), f"hypothesis {n}", claim, kind) for n, claim in enumerate(claims)]


def defined(*claims):
    return stated(*claims, kind="definition")


def every(*parts):
    *bound, claim = parts
    for variable in reversed(bound):
        claim = ForAll(variable, claim)
    return claim


def from_one(claim):
    return ForAll(t, claim, t >= 1)


def up_to(last, claim):
    return ForAll(t, claim, between(t, lift(1), last))


def total(term):
    return Sum(term, (t, 1, T))


def linearised(curvature=0):
    return f(u) + dot(grad(u), v - u) + lift(curvature) / 2 * norm(v - u) ** 2


CONVEX = every(u, v, f(v) >= linearised())
STRONGLY_CONVEX = every(u, v, f(v) >= linearised(mu))
SMOOTH = every(u, v, f(v) <= linearised(L))
MINIMISER = every(v, f(star) <= f(v))
PROJECTION = [
    every(v, C(project(v))),
    every(v, u, Implies(C(u), dot(v - project(v), u - project(v)) <= 0)),
]
SGD = [
    *defined(from_one(Eq(theta[t + 1], theta[t] - eta[t] * g(x[t], theta[t])))),
    *stated(
        T >= 1,
        G > 0,
        every(xi, u, v, loss(xi, v) >= loss(xi, u) + dot(g(xi, u), v - u)),
        from_one(every(v, norm(g(x[t], v)) <= G)),
        every(v, risk(star) <= risk(v)),
        from_one(eta[t] > 0),
    ),
]
GRADIENT_DESCENT = [
    *defined(from_one(Eq(theta[t + 1], theta[t] - step * grad(theta[t])))),
    *stated(T >= 1, L > 0, step > 0, step <= 1 / L, SMOOTH, MINIMISER),
]
