"""Classes of functions and operators with no member fail the run, and their consistent neighbours do not."""

import pytest

from checker import Abs, Derivation, dot, norm
from checker.library import Function, bounded_second_moment, convex, lipschitz, strongly_convex


def bounded_gradients_on_each_sample(d, mu, G, u, v, empty):
    loss = Function(d, "f", per=d.samples("xi"), on=None if empty else d.sets("C"))
    strongly_convex(loss, mu), lipschitz(loss, G)


def a_bounded_second_moment(d, mu, G, u, v, empty):
    loss = Function(d, "ell", per=d.samples("xi"))
    strongly_convex(loss.mean("f"), mu) if empty else convex(loss)
    bounded_second_moment(loss, loss.gradient, G)


def lipschitz_values(d, mu, G, u, v, empty):
    f = Function(d, "f")
    strongly_convex(f, mu) if empty else convex(f)
    d.assume("Lipschitz", Abs(f(u) - f(v)) <= G * norm(u - v), for_all=[u, v])


def more_monotone_than_lipschitz(d, mu, G, u, v, empty):
    F = d.functions("F", v, vector=True)
    d.assume("monotone", dot(F(u) - F(v), u - v) >= mu * norm(u - v) ** 2, for_all=[u, v])
    d.assume("Lipschitz", norm(F(u) - F(v)) <= G * norm(u - v), for_all=[u, v])
    d.assume("constants", mu > G if empty else mu <= G)


@pytest.mark.parametrize("empty", [True, False])
@pytest.mark.parametrize(
    "assume",
    [
        bounded_gradients_on_each_sample,
        a_bounded_second_moment,
        lipschitz_values,
        more_monotone_than_lipschitz,
    ],
)
def test_only_an_empty_class_fails(assume, empty):
    d = Derivation("A class")
    mu, G = d.scalars("mu G", positive=True)
    assume(d, mu, G, *d.vectors("u v"), empty)
    d.step("a step", G / mu > 0)
    assert d.ok is not empty
