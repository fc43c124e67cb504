"""What the normal form identifies, what it keeps apart, and when it has the term's value."""

from fractions import Fraction

import pytest
from kernel_symbols import V, X, Y, a, b, c, f, h, i, j, n, p, q, theta, u, v, w, x, xi

from checker.kernel import TooLarge, canonical, conditions, normal
from checker.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    And,
    E,
    Eq,
    ForAll,
    Implies,
    Max,
    Min,
    Ne,
    Or,
    Piecewise,
    Sum,
    between,
    dot,
    exp,
    floor,
    log,
    make,
    mean,
    norm,
    sqrt,
)


def total(term, index=i, upper=n):
    return Sum(term, (index, 1, upper))


@pytest.mark.parametrize(
    ("term", "same", "different"),
    [
        (norm(u - v) ** 2, norm(u) ** 2 - 2 * dot(v, u) + dot(v, v), norm(u) ** 2 - norm(v) ** 2),
        (norm(-2 * u), 2 * norm(u), -2 * norm(u)),
        (dot(a * u, v) ** 2, a**2 * dot(v, u) ** 2, a**2 * norm(u) ** 2 * norm(v) ** 2),
        (1 / a + 1 / b, (a + b) / (a * b), 1 / (a + b)),
        (1 / (b - a), -1 / (a - b), 1 / (a - b)),
        (1 / (1 + 1 / a), a / (a + 1), 1 + a),
        ((a / b) ** -2, b**2 / a**2, a**2 / b**2),
        (a / sqrt(a), a**0.5, a),
        (sqrt(8 * a), 2 * sqrt(2) * sqrt(a), 4 * sqrt(a)),
        (sqrt(4 * a**2), 2 * sqrt(a * a), 2 * a),
        (sqrt(a * b), sqrt(b * a), sqrt(a) * sqrt(b)),
        (sqrt(-a), sqrt(0 - a), -sqrt(a)),
        (log(a * b), log(b * a), log(a) + log(b)),
        (f(a + a) * exp(0), f(2 * a), 2 * f(a)),
        (Min(a, b, a), Min(b, a), Max(a, b)),
        (floor(-ONE / 2), -ONE, ZERO),
        (Piecewise((a, i > i), (b, True)), b, a),
        (total(a * p[i] + 1), a * total(p[j], j) + n, a * total(p[i]) + 1),
        (total(p[j] * q[i]), p[j] * total(q[j], j), total(p[j] * q[j], j)),
        (total(p[i] * q[i]), total(q[j] * p[j], j), p[i] * total(q[i])),
        (total(p[i]) ** 2, total(total(p[i] * p[j], j)), total(p[i] ** 2)),
        (total(total(p[j], j, i)), total(total(p[i], i, j), j), total(total(p[i], j, i))),
        (total(total(p[i], i, i)), total(total(p[j], j, i)), total(i * p[i])),
        (Sum(p[i], (i, n, n + 1)), p[n] + p[n + 1], p[n]),
        (Sum(p[i], (i, 5, 2)), ZERO, -p[3] - p[4]),
        (dot(total(w[i]), w[i]), total(dot(w[j], w[i]), j), total(norm(w[i]) ** 2)),
        (Min(p[i], (i, 1, n)), Min(p[j], (j, 1, n)), Min(p[i], (j, 1, n))),
        (E(a * X + b), a * E(X) + b, a * X + b),
        (E(X * E(Y)), E(X) * E(Y), E(X * Y)),
        (E(a / X), a * E(1 / X), a / E(X)),
        (E(dot(theta[1], V)), dot(theta[1], E(V)), dot(theta[1], V)),
        (E(dot(theta[2], V)), E(dot(V, theta[2])), dot(theta[2], E(V))),
        (E(X * dot(u, V)), dot(u, E(X * V)), E(X) * dot(u, E(V))),
        (E(total(p[i] * h(x[i]))), total(p[i] * E(h(x[i]))), total(p[i] * h(x[i]))),
        (mean(xi, X * h(xi)), X * mean(xi, h(xi)), X * h(xi)),
        (mean(xi, h(xi) * mean(xi, h(xi))), mean(xi, h(xi)) ** 2, mean(xi, h(xi) ** 2)),
    ],
    ids=str,
)
def test_normal_form(term, same, different):
    assert normal(term - same).is_zero
    assert not normal(term - different).is_zero
    assert canonical(canonical(term)) is canonical(term)


@pytest.mark.parametrize(
    ("term", "needs"),
    [
        (a / 2 + a**3 + norm(u) + exp(a), []),
        (a / 0, [Ne(0, 0)]),
        (0 * (1 / a), [Ne(a, 0)]),
        (1 / log(sqrt(a)), [a >= 0, sqrt(a) > 0, Ne(log(sqrt(a)), 0)]),
        (f(1 / a) ** 0, [Ne(a, 0)]),
        (a**-2, [Ne(a, 0)]),
        (a ** Fraction(1, 3), [a >= 0]),
        (a**-0.5, [a > 0]),
        (a**i, [Or(Ne(a, 0), i >= 0)]),
        (a**b, [Or(a > 0, And(a >= 0, b >= 0))]),
        (total(1 / p[i]), [ForAll(i, Ne(p[i], 0), between(i, ONE, n)), n >= ONE - 1]),
        (total(p[i] / a), [Ne(a, 0), n >= ONE - 1]),
        (total(i / (a * i)), [ForAll(i, Ne(a * i, 0), between(i, ONE, n)), n >= ONE - 1, Ne(a, 0)]),
        (Min(p[i], (i, 1, n)), [make("<=", ONE, n)]),
        (Piecewise((1 / a, b > 0), (log(c), True)), [Implies(b > 0, Ne(a, 0)), Implies(~(b > 0), c > 0)]),
        (Implies(1 / a > 0, sqrt(b) > 0), [Ne(a, 0), Implies(1 / a > 0, b >= 0)]),
        (E(a / X), [make("always", Ne(X, 0))]),
        (mean(xi, 1 / h(xi)), [ForAll(xi, Ne(h(xi), 0))]),
        (ForAll(a, 1 / a > 0), [ForAll(a, Ne(a, 0))]),
    ],
    ids=str,
)
def test_conditions(term, needs):
    assert list(conditions(term)) == needs


def test_the_condition_on_a_range_does_not_capture_its_limit():
    on_range = conditions(total(1 / p[i], upper=i))[0]
    assert on_range.at(j) is Implies(between(j, ONE, i), Ne(p[j], 0))


@pytest.mark.parametrize(
    "empty",
    [total(sqrt(i / (a * i))) ** 2, Sum(total(1 / (j * i + a)), (j, 0, 0))],
    ids=["under a root", "once the outer sum is written out"],
)
def test_no_division_by_zero_leaves_an_empty_sum(empty):
    # At n = a = 0 the sum is 0, but its normal form divides by a.
    assert a in dict(normal(empty).denominator())
    assert FALSE in [canonical(need.subs({a: 0, n: 0})) for need in conditions(empty)]


@pytest.mark.parametrize(
    ("claim", "form"),
    [(a <= a, TRUE), (a < a, FALSE), (Eq(u + v, v + u), TRUE), (Ne(u, u), FALSE), (2 * a < 4, 2 - a > 0)],
    ids=str,
)
def test_canonical_claims(claim, form):
    assert canonical(claim) is form


@pytest.mark.parametrize("term", [(a + b + c + X) ** 200, a**10**9, (ONE + 8) ** 9**9], ids=str)
def test_work_is_bounded(term):
    with pytest.raises(TooLarge, match="limit"):
        normal(term)
