"""True claims, each with hypotheses and a near miss that is false."""

from fractions import Fraction

from vocabulary import (
    CONVEX,
    GRADIENT_DESCENT,
    MINIMISER,
    PROJECTION,
    SGD,
    SMOOTH,
    STRONGLY_CONVEX,
    C,
    G,
    L,
    R,
    T,
    a,
    alpha,
    c,
    defined,
    eta,
    every,
    f,
    from_one,
    g,
    grad,
    h,
    loss,
    mu,
    p,
    phi,
    project,
    risk,
    sigma,
    star,
    stated,
    step,
    t,
    theta,
    total,
    u,
    v,
    x,
    xi,
)

from checker.terms import (
    INTEGER,
    SCALAR,
    VECTOR,
    Abs,
    E,
    Eq,
    ForAll,
    Implies,
    Known,
    Min,
    Ne,
    Piecewise,
    Symbol,
    cos,
    dot,
    exp,
    log,
    mean,
    norm,
    sqrt,
)

D = norm(theta[1] - star)
gap, regret = E(risk(theta[t]) - risk(star)), loss(x[t], theta[t]) - loss(x[t], phi)
decreasing = stated(from_one(eta[t] >= eta[t + 1]))
weighted = (D**2 + G**2 * total(eta[t] ** 2)) / 2
uniform = (norm(theta[1] - phi) ** 2 + G**2 * total(eta[t] ** 2)) / (2 * eta[T])
last_gap = f(theta[T + 1]) - f(star)
online, subgradient = Symbol("f", SCALAR, (INTEGER, VECTOR)), Symbol("g", VECTOR, (INTEGER, VECTOR))
lam, adaptive = Symbol("lambda", SCALAR, (INTEGER,)), Symbol("eta", SCALAR, (INTEGER,), random=True)

PROJECTED = [
    *defined(from_one(Eq(theta[t + 1], project(theta[t] - eta[t] * subgradient(t, theta[t]))))),
    *decreasing,
    *stated(
        *PROJECTION,
        T >= 1,
        C(theta[1]) & C(phi),
        every(u, v, Implies(C(u) & C(v), norm(u - v) <= R)),
        from_one(every(u, v, online(t, v) >= online(t, u) + dot(subgradient(t, u), v - u))),
        from_one(every(v, norm(subgradient(t, v)) <= G) & (eta[t] > 0)),
    ),
]
online_regret = total(online(t, theta[t]) - online(t, phi))
online_bound = R**2 / (2 * eta[T]) + G**2 / 2 * total(eta[t])

NOISY = [
    *defined(from_one(Eq(theta[t + 1], theta[t] - step * g(x[t], theta[t])))),
    *stated(T >= 1, L > 0, step > 0, step <= 1 / L, SMOOTH, every(v, f(v) >= c)),
    *stated(every(v, Eq(mean(xi, g(xi, v)), grad(v)))),
    *stated(every(v, mean(xi, norm(g(xi, v) - grad(v)) ** 2) <= sigma**2)),
]
smallest = Min(E(norm(grad(theta[t])) ** 2), (t, 1, T))
descent = 2 * (f(theta[1]) - c) / (step * T)

PROXIMAL = [
    *defined(from_one(Eq(theta[t + 1], project(theta[t] - step * grad(theta[t]))))),
    *stated(T >= 1, L > 0, step > 0, step <= 1 / L, SMOOTH, CONVEX, C(star), PROJECTION[0]),
    *stated(every(v, Implies(C(v), f(star) + h(star) <= f(v) + h(v)))),
    *stated(every(v, u, Implies(C(u), h(u) >= h(project(v)) + dot((v - project(v)) / step, u - project(v))))),
]
composite_gap = last_gap + h(theta[T + 1]) - h(star)

MOMENTUM_WEIGHTS = [
    *defined(Eq(lam[0], 0), ForAll(t, Eq(lam[t + 1], (1 + sqrt(1 + 4 * lam[t] ** 2)) / 2), t >= 0)),
    *stated(T >= 1),
]
polyak = Piecewise(((f(theta[t]) - f(star)) / norm(grad(theta[t])) ** 2, Ne(grad(theta[t]), 0)), (0, True))
POLYAK = [
    *defined(from_one(Eq(theta[t + 1], theta[t] - polyak * grad(theta[t])))),
    *stated(T >= 1, CONVEX, MINIMISER, every(v, norm(grad(v)) <= G)),
]
ROOT_SCHEDULE = [*stated(from_one(Eq(eta[t], alpha / sqrt(t))), kind="schedule"), *stated(alpha > 0)]
UNBIASED = stated(T >= 1, every(v, Eq(mean(xi, g(xi, v)), grad(v))), from_one(adaptive[t] > 0))
PREDICTABLE = [*UNBIASED, *stated(from_one(Known(adaptive[t], t)))]
tower = Eq(E(adaptive[T] * dot(g(x[T], phi), v)), E(adaptive[T] * dot(grad(phi), v)))
contraction = (1 - step * mu) ** T * (f(theta[1]) - f(star))
NEARLY = Fraction(19, 20)

# name: (hypotheses, a true claim, a false one)
PAIRS = {
    "weighted bound": (SGD, total(eta[t] * gap) <= weighted, total(eta[t] * gap) <= NEARLY * weighted),
    "reversed bound": (SGD, total(eta[t] * gap) >= 0, total(eta[t] * gap) >= weighted),
    "one sample's gap": (SGD, from_one(gap >= 0), from_one(loss(x[t], theta[t]) >= loss(x[t], star))),
    "dropped weights": (
        [*SGD, *decreasing],
        total(eta[t] * regret) <= eta[T] * uniform,
        total(regret) <= uniform,
    ),
    "tower": (
        SGD,
        from_one(Eq(E(loss(x[t], theta[t])), E(risk(theta[t])))),
        from_one(Eq(E(loss(x[t], theta[t + 1])), E(risk(theta[t + 1])))),
    ),
    "variance": (
        SGD,
        E(norm(theta[T]) ** 2) >= norm(E(theta[T])) ** 2,
        Eq(E(norm(theta[T]) ** 2), norm(E(theta[T])) ** 2),
    ),
    "schedule": (
        [*SGD, *decreasing, *ROOT_SCHEDULE],
        total(eta[t] ** 2) <= alpha**2 * (1 + log(T)),
        total(eta[t] ** 2) <= alpha**2 * (1 + log(T) / 2),
    ),
    "smooth and convex": (
        [*GRADIENT_DESCENT, *stated(CONVEX)],
        last_gap <= D**2 / (2 * step * T),
        last_gap <= D**2 / (8 * step * T),
    ),
    "linear rate": (
        [*GRADIENT_DESCENT, *stated(STRONGLY_CONVEX, mu > 0, mu <= L)],
        last_gap <= contraction,
        last_gap <= NEARLY * contraction,
    ),
    "not convex": (GRADIENT_DESCENT, last_gap >= 0, CONVEX),
    "projected": (PROJECTED, online_regret <= online_bound, online_regret <= online_bound / 2),
    "noise": (NOISY, smallest <= descent + L * step * sigma**2, smallest <= descent),
    "proximal": (PROXIMAL, composite_gap <= D**2 / (2 * step * T), composite_gap <= D**2 / (8 * step * T)),
    "recursion": (MOMENTUM_WEIGHTS, lam[T] >= (T + 1) / 2, lam[T] <= (T + 2) / 2),
    "cases": (
        POLYAK,
        total(f(theta[t]) - f(star)) <= G * D * sqrt(T),
        total(f(theta[t]) - f(star)) <= G * D * sqrt(T) / 2,
    ),
    "long horizon": (
        stated(T >= 1, from_one(Abs(p[t]) <= 1), Eq(p[1], 1)),
        total(Abs(p[t]) / sqrt(t)) <= sqrt((1 + log(T)) * total(p[t] ** 2)),
        total(Abs(p[t]) / sqrt(t)) <= 2 * sqrt(total(p[t] ** 2)),
    ),
    "known in advance": (PREDICTABLE, tower, Eq(E(adaptive[T] ** 2), E(adaptive[T]) ** 2)),
    "step that sees its sample": (UNBIASED, E(adaptive[T]) > 0, tower),
    "second dimension": ([], dot(u, v) <= norm(u) * norm(v), Eq(dot(u, v) ** 2, norm(u) ** 2 * norm(v) ** 2)),
    "strictness": (stated(a >= 0), exp(a) >= 1 + a, exp(a) > 1 + a),
    "cosine": (stated(T >= 1), cos(T) < 1, cos(T) > Fraction(-9, 10)),
    "membership": (stated(*PROJECTION, C(u)), C(project(u + v)), C(u + v)),
    "large constant": (stated(a <= 5000), a < 5001, a < 5000),
}
