"""Near misses for the laws that the trusted core applies."""

from fractions import Fraction

import pytest

from checker.rates.core.facts import Facts
from checker.rates.core.scales import Growth, Scale, compare
from checker.rates.core.signs import ANY, AT_LEAST_ZERO, NEGATIVE, NIL, POSITIVE
from checker.terms import INTEGER, SCALAR, Max, Min, Sum, Symbol, cos, floor, log, number, pi, sqrt

a, b = (Symbol(name, SCALAR)() for name in "ab")
n, k = (Symbol(name, INTEGER)() for name in "nk")


@pytest.mark.parametrize(
    ("left", "right", "needs"),
    [
        (sqrt(a**2), a, [a >= 0]),
        (sqrt(a * b), sqrt(a) * sqrt(b), [a > 0, b > 0]),
        (log(a**2), 2 * log(a), [a > 0]),
        (sqrt((1 - a) ** 2), 1 - a, [a < 1]),
        (Min(a, 1), a, [a <= 1]),
    ],
)
def test_a_law_waits_for_its_signs(left, right, needs):
    assert not Facts().form(left - right).is_zero
    assert Facts().assuming(*needs).form(left - right).is_zero


@pytest.mark.parametrize(
    ("term", "claims", "signs"),
    [
        (log(n), [n >= 1], AT_LEAST_ZERO),
        (log(n), [n > 1], POSITIVE),
        (log(n) - 2, [n >= 8], POSITIVE),
        (log(n) - 2, [n >= 7], ANY),
        (a * (2 - 2 ** number(Fraction(99, 100))) + b, [a > 0, b > 0], POSITIVE),
        (a * (2 - 2 ** number(Fraction(101, 100))) + b, [a > 0, b > 0], ANY),
        ((a + 1) ** b - a**b, [a > 0, b > 0], POSITIVE),
        ((a + 1) ** b - a**b, [a > 0], ANY),
        (a - 1, [a > 0], ANY),
        (1 - a**b, [a > 0, a < 1, b > 0], POSITIVE),
        (1 - a**b, [a > 0, a < 1], ANY),
        (1 + cos(pi / n), [n >= 1], AT_LEAST_ZERO),
        (1 + cos(pi / n), [n >= 2], POSITIVE),
        (floor(a), [a > 0], AT_LEAST_ZERO),
        (Max(a, -1), [], ANY),
        (Sum(k - 1, (k, 1, n)), [n >= 1], AT_LEAST_ZERO),
        (Sum(k - 1, (k, 1, n)), [n >= 2], POSITIVE),
        (Sum(k, (k, -3, n)), [n >= 1, k >= 1], ANY),
        (pi - Fraction(355, 113), [], NEGATIVE),
    ],
)
def test_signs(term, claims, signs):
    facts = Facts().assuming(*claims)
    assert facts.sign(facts.form(term)) == signs


@pytest.mark.parametrize(
    ("far", "near", "expected"),
    [
        ((-1,), (1,), NEGATIVE),  # n / T
        ((-1,), (2,), ANY),  # n^2 / T
        ((-1, 1), (1,), ANY),  # n ln T / T
        ((0, -1), (0, 1), ANY),  # ln n / ln T is bounded, but need not vanish
        ((0, 1), (-1,), ANY),
        ((), (0, 0, 1), POSITIVE),
        ((), (), NIL),
    ],
)
def test_scales_compare_only_if_they_do_for_every_index(far, near, expected):
    assert compare(Facts(), Scale(Growth(far), Growth(near)), Scale()) == expected
