"""Terms keep what was typed, have sorts, and are substituted into without capture."""

import copy
from fractions import Fraction

import pytest
import sympy

from checker.terms import (
    CLAIM,
    INTEGER,
    SAMPLE,
    SCALAR,
    VECTOR,
    ZERO_VECTOR,
    Bridge,
    E,
    Eq,
    ForAll,
    InputError,
    Known,
    Lambda,
    Max,
    Min,
    Piecewise,
    Sum,
    Symbol,
    Tends,
    bindings,
    dot,
    floor,
    lift,
    log,
    mean,
    norm,
    sqrt,
    substitute,
)

i, j, k, n = (Symbol(name, INTEGER)() for name in "ijkn")
a, b, c = (Symbol(name, SCALAR)() for name in "abc")
u, v = (Symbol(name, VECTOR)() for name in "uv")
X = Symbol("X", SCALAR, random=True)()
p, q = (Symbol(name, SCALAR, (INTEGER,)) for name in "pq")
r = Symbol("r", SCALAR, (INTEGER, INTEGER, INTEGER))
xi = Symbol("xi", SAMPLE)()
x = Symbol("x", SAMPLE, (INTEGER,), random=True)
h = Symbol("h", SCALAR, (SAMPLE,))
theta = Symbol("theta", VECTOR, (INTEGER,), random=True, start=1)


def shape(term):
    return (term.op, *map(shape, term.parts)) if term.parts else term


@pytest.mark.parametrize(
    ("term", "kept"),
    [
        (c + a + b, ("add", c, a, b)),
        (c + (a + b), ("add", c, ("add", a, b))),
        (a - a, ("add", a, ("neg", a))),
        (b * a * b, ("mul", b, a, b)),
        (2 * (a - b), ("mul", lift(2), ("add", a, ("neg", b)))),
        (n * a / n, ("div", ("mul", n, a), n)),
        (0 * a, ("mul", lift(0), a)),
        (sqrt(a) ** 2, ("pow", ("sqrt", a), lift(2))),
        (log(1), ("log", lift(1))),
        (Max(b, a, b), ("max", b, a, b)),
        (a >= a, (">=", a, a)),
        (Eq(a, a), ("=", a, a)),
        (sympy.Rational(1, 2) * a, ("mul", lift(0.5), a)),
        (Sum(a, (i, 1, 1)), ("sum", i, a, lift(1), lift(1))),
    ],
    ids=str,
)
def test_order_and_grouping_are_kept(term, kept):
    assert shape(term) == kept


def test_sympys_functions_leave_their_arguments_alone():
    typed = n * (b - a) / n
    assert lift(sympy.Eq(typed, c)) is Eq(typed, c)
    assert typed in list(lift(sympy.Min(typed, c)).walk())
    assert lift(sympy.sqrt(typed)) is sqrt(typed)


def test_terms_are_equal_by_structure_and_symbols_never_by_name():
    assert a + b is a + b and a + b is not b + a
    assert Symbol("a", SCALAR)() is not a
    assert copy.deepcopy(a / a) is a / a
    with pytest.raises(AttributeError):
        a.sort = INTEGER


def test_pythons_sum_adds_vectors_and_zero_equals_a_vector():
    assert sum([u, v]) is u + v
    assert Eq(u, 0) is Eq(u, ZERO_VECTOR)


@pytest.mark.parametrize(
    ("sort", "terms"),
    [
        (INTEGER, [i + 1, -i * j, i**2, floor(a), Min(i, n), abs(i), lift(2.0)]),
        (SCALAR, [i / 1, i**-1, 2**i, i + a, i * 0.5, floor(X), Sum(i, (i, 1, n)), dot(u, v), norm(u)]),
        (
            VECTOR,
            [a * u, u / a, u - v, E(theta[i]), Sum(theta[i], (i, 1, n)), Piecewise((u, a > 0), (v, True))],
        ),
        (CLAIM, [a < b, Eq(u, v), ~(a < b), ForAll(a, a > 0), Tends(p[n], n, 0), Known(X, i)]),
    ],
    ids=["integer", "scalar", "vector", "claim"],
)
def test_sorts(sort, terms):
    assert [term for term in terms if term.sort is not sort] == []


ILL_FORMED = {
    "vector plus scalar": lambda: u + a,
    "vector times vector": lambda: u * v,
    "over a vector": lambda: a / u,
    "power of a vector": lambda: u**2,
    "ordered vectors": lambda: u <= v,
    "vector equals one": lambda: Eq(u, 1),
    "norm of a scalar": lambda: norm(a),
    "claim as a number": lambda: (a > 0) + 1,
    "number as a claim": lambda: (a > 0) & b,
    "sample as a number": lambda: x[1] + 1,
    "real index": lambda: p[a],
    "two indices": lambda: p[i, j],
    "real limit": lambda: Sum(p[i], (i, 1, a)),
    "sum over a real": lambda: Sum(a, (a, 1, n)),
    "sum over an expression": lambda: Sum(p[i], (i + 1, 1, n)),
    "mean over a drawn sample": lambda: mean(x[1], h(x[1])),
    "no last case": lambda: Piecewise((a, a > 0)),
    "mixed cases": lambda: Piecewise((a, a > 0), (u, True)),
    "random integer": lambda: Symbol("N", INTEGER, random=True),
    "truth value": lambda: bool(a > 0),
    "infinite float": lambda: a + float("inf"),
    "not a number": lambda: a + float("nan"),
}


@pytest.mark.parametrize("build", ILL_FORMED.values(), ids=ILL_FORMED)
def test_ill_formed_terms(build):
    with pytest.raises(InputError):
        build()


def test_what_is_random():
    assert all(term.random for term in (X + a, h(x[1]), theta[2], theta[i], mean(xi, X * h(xi)), X > 0))
    assert not any(term.random for term in (theta[1], E(X), h(xi), Known(X, i), p[i]))


def test_free_and_modal_symbols():
    assert Sum(p[i], (i, 1, n)).free == {p, n.head}
    assert Sum(p[i], (i, 1, i)).free == {p, i.head}
    assert (a * E(b * X)).modal == {b.head, X.head}
    assert Sum(E(p[i] * X), (i, 1, n)).modal == {p, X.head}


def put(term, pairs):
    return substitute(term, bindings(pairs))


def test_substitution_is_simultaneous_and_reaches_every_term_of_a_sequence():
    assert put(a - b, {a: b, b: a}) is b - a
    assert put(p[n] + p[i + 1], {p[i]: 1 / i}) is 1 / n + 1 / (i + 1)
    assert put(p[n], {p[i]: q[i + n], n: k}) is q[k + n]


def test_a_bound_variable_is_left_alone_but_not_its_limits():
    assert put(Sum(p[i], (i, 1, i)), {i: n}) is Sum(p[i], (i, 1, n))
    assert put(Tends(p[n], n, q[n]), {n: k}) is Tends(p[n], n, q[k])


@pytest.mark.parametrize(
    "binder",
    [
        lambda body: Sum(body, (i, 1, n)),
        lambda body: Min(body, (i, 1, n)),
        lambda body: Tends(body, i, 0),
    ],
    ids=["sum", "minimum", "limit"],
)
def test_a_binder_does_not_capture(binder):
    assert put(binder(p[i] * a), {a: q[i]}).at(k) is p[k] * q[i]
    assert put(binder(p[i]), {p[j]: q[j + i]}).at(k) is q[k + i]


def test_neither_a_quantifier_nor_a_mean_captures():
    assert put(ForAll(a, a >= b), {b: a}).at(c) is (c >= a)
    assert put(mean(xi, a * h(xi)), {a: h(xi)}).at(x[1]) is h(xi) * h(x[1])


def test_nested_binders_do_not_capture():
    nested = Sum(Sum(r(i, j, k), (j, 1, i)), (i, 1, k))
    outer = put(nested, {k: i + j})
    inner = outer.at(lift(7))
    assert outer.parts[3] is i + j and inner.parts[3] is lift(7)
    assert inner.at(lift(8)) is r(7, 8, i + j)


def test_a_renamed_binder_is_still_shadowed_by_an_inner_namesake():
    outer = put(Sum(Sum(p[i] * a, (i, 1, i)), (i, 1, n)), {a: q[i]})
    inner = outer.at(j)
    assert inner.parts[3] is j and inner.at(k) is p[k] * q[i]


def test_a_binder_in_the_value_does_not_capture_the_argument():
    running = put(p[j], {p[i]: Sum(q[i] * q[j], (j, 1, i))})
    assert running.parts[3] is j and running.at(k) is q[j] * q[k]


def test_an_abbreviation_keeps_its_name_only_while_the_name_fits():
    scaled = Symbol("m", SCALAR, (INTEGER,), meaning=Lambda((i.head,), a * p[i]))
    assert put(scaled[j], {j: k}) is scaled[k]
    assert put(scaled[j], {a: b}) is b * p[j]
    assert put(Sum(scaled[j], (j, 1, n)), {a: q[j]}).at(k) is q[j] * p[k]


@pytest.mark.parametrize("pairs", [{a + b: c}, {p[1]: a}, {r(i, i, j): a}, {i: a}, {a: u}], ids=str)
def test_only_a_symbol_can_be_replaced_and_only_within_its_sort(pairs):
    with pytest.raises(InputError):
        bindings(pairs)


def test_the_bridge_keeps_namesakes_apart():
    bridge, namesake = Bridge(), Symbol("a", SCALAR)()
    assert bridge.back(bridge.out(a - namesake)).free == {a.head, namesake.head}
    assert bridge.back(sympy.expand(bridge.out((a + 1) / 2 - a / 2))) is lift(Fraction(1, 2))
