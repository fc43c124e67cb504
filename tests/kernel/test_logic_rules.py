"""Natural deduction, substitution, equality and induction: a use of each rule, and its near misses."""

from types import SimpleNamespace

import pytest
from kernel_symbols import V, X, Y, a, b, c, f, h, i, j, n, p, q, theta, u, v, x

from checker import kernel
from checker.kernel import Fact, Refused, assume, canonical
from checker.terms import (
    FALSE,
    ONE,
    SCALAR,
    And,
    E,
    Eq,
    ForAll,
    Implies,
    InputError,
    Known,
    Lambda,
    Or,
    Sum,
    Symbol,
    bindings,
    dot,
    floor,
    make,
    norm,
)

P, Q, R = a > 0, b > 0, c > 0


def states(fact, claim, *hypotheses):
    return fact.claim is claim and fact.hypotheses == set(hypotheses)


def test_only_rules_make_facts():
    with pytest.raises(TypeError):
        Fact()
    with pytest.raises(TypeError):
        type("Forged", (Fact,), {})
    with pytest.raises(AttributeError):
        assume(P).hypotheses = frozenset()
    with pytest.raises(Refused):
        kernel.conjoin(SimpleNamespace(claim=FALSE, hypotheses=frozenset()))


@pytest.mark.parametrize("claim", [True, 1, a + b])
def test_only_a_claim_can_be_assumed(claim):
    with pytest.raises(Refused):
        assume(claim)


def test_hypotheses_travel_until_they_are_discharged():
    both = kernel.conjoin(assume(P), assume(Q))
    first, second = kernel.conjuncts(both)
    assert states(both, P & Q, P, Q) and states(first, P, P, Q) and states(second, Q, P, Q)
    assert states(kernel.discharge(Q, first), Implies(Q, P), P)
    assert states(kernel.discharge(R, first), Implies(R, P), P, Q)
    assert states(kernel.detach(kernel.discharge(Q, first), assume(Q)), P, P, Q)
    assert [fact.rule for fact in first.ancestry()] == ["conjunct", "conjoin", "assume", "assume"]


@pytest.mark.parametrize(
    ("rule", "good", "conclusion", "near_misses"),
    [
        (kernel.detach, (Implies(P, Q), P), Q, [(Implies(P, Q), Q), (Implies(P, Q), a >= 0), (P | Q, P)]),
        (
            kernel.either,
            (Implies(P, Q), Implies(~P, Q)),
            Q,
            [(Implies(P, Q), Implies(a < 0, Q)), (Implies(P, Q), Implies(~P, R)), (P & Q, Implies(~P, Q))],
        ),
        (
            kernel.transitive,
            (Eq(a, b), Eq(b, c)),
            Eq(a, c),
            [(Eq(a, b), Eq(c, a)), (a <= b, Eq(b, c)), (Eq(a, b), b <= c), (a <= b, b <= c)],
        ),
        (lambda fact: kernel.conjuncts(fact)[0], (P & Q,), P, [(Or(P, Q),), (Implies(P, Q),)]),
    ],
    ids=["detach", "either", "transitive", "conjuncts"],
)
def test_propositional_rules(rule, good, conclusion, near_misses):
    assert states(rule(*map(assume, good)), conclusion, *good)
    for premises in near_misses:
        with pytest.raises(Refused):
            rule(*map(assume, premises))


def test_generalise_may_rename():
    assert states(kernel.generalise(a, kernel.square(a)), ForAll(a, a**2 >= 0))
    assert states(kernel.generalise(a, kernel.square(a), ForAll(b, b**2 >= 0)), ForAll(b, b**2 >= 0))


positive_part = Symbol("D", SCALAR, meaning=Lambda((), a + 1))()
certain = kernel.evaluate(Eq(E(a), a), assume)


@pytest.mark.parametrize(
    ("variable", "fact", "claim"),
    [
        pytest.param(a, assume(P), None, id="a hypothesis mentions it"),
        pytest.param(a, assume(positive_part > 0), None, id="through an abbreviation"),
        pytest.param(a, kernel.evaluate(a >= a, assume), ForAll(b, b >= a), id="only some occurrences"),
        pytest.param(a, kernel.square(a), ForAll(b, b**2 > 0), id="another claim"),
        pytest.param(i, kernel.evaluate(i >= i, assume), ForAll(a, a >= a), id="integers to reals"),
        pytest.param(a, certain, ForAll(X, Eq(E(X), X)), id="constants to random variables"),
        pytest.param(ONE, kernel.square(ONE), ForAll(i, i**2 >= 0), id="one value"),
    ],
)
def test_generalise_refuses(variable, fact, claim):
    with pytest.raises(Refused):
        kernel.generalise(variable, fact, claim)


@pytest.mark.parametrize(
    ("claim", "value", "instance"),
    [
        (ForAll(a, f(a) >= 0), i + 1, f(i + 1) >= 0),
        (ForAll(a, a * E(Y) >= 0), X, X * E(Y) >= 0),
        (ForAll(X, E(X**2) >= 0), Y + a, E((Y + a) ** 2) >= 0),
        (ForAll(v, E(dot(V, v)) >= 0), theta[1], E(dot(V, theta[1])) >= 0),
        (ForAll(i, Sum(p[i], (i, 1, i)) >= 0), n, Sum(p[i], (i, 1, n)) >= 0),
    ],
    ids=str,
)
def test_instantiate(claim, value, instance):
    assert states(kernel.instantiate(assume(claim), value), instance, claim)


averaged = Symbol("m", SCALAR, meaning=Lambda((), E(a * X)))()


@pytest.mark.parametrize(
    ("claim", "value"),
    [
        (P, b),
        (ForAll(i, i**2 >= i), a),
        (ForAll(a, a**2 >= 0), u),
        (ForAll(a, Eq(E(a), a)), X),
        (ForAll(v, Eq(E(dot(V, v)), dot(E(V), v))), theta[2]),
        (ForAll(a, Known(a, 1)), X),
        (ForAll(a, Implies(P, make("always", P))), X),
        (ForAll(a, Eq(averaged, a * E(X))), X),
    ],
    ids=str,
)
def test_instantiate_refuses(claim, value):
    with pytest.raises(Refused):
        kernel.instantiate(assume(claim), value)


def test_instantiate_does_not_capture():
    fact = kernel.instantiate(assume(ForAll(j, Sum(p[j] * q[i], (i, 1, n)) >= 0)), i)
    assert canonical(fact.claim) is canonical(p[i] * Sum(q[j], (j, 1, n)) >= 0)


def test_specialise_changes_the_hypotheses_too_and_all_at_once():
    fact = kernel.specialise(assume(a + p[n] > b), bindings({a: b, b: a, p[i]: 1 / i}))
    assert states(fact, b + 1 / n > a, b + 1 / n > a)
    other = x.fresh()
    assert kernel.specialise(assume(h(x[1]) > 0), bindings({x[i]: other[i]})).claim is (h(other[1]) > 0)


@pytest.mark.parametrize(
    ("fact", "values"),
    [
        pytest.param(certain, bindings({a: X}), id="random under E"),
        pytest.param(
            kernel.conjuncts(kernel.conjoin(assume(P), assume(E(a) > 0)))[0],
            bindings({a: X}),
            id="random under E in a hypothesis",
        ),
        pytest.param(assume(E(p[n]) > 0), bindings({p[i]: h(x[i])}), id="random steps"),
        pytest.param(assume(E(norm(theta[1])) > 0), bindings({theta[i]: theta[i + 1]}), id="random start"),
        pytest.param(assume(h(x[2]) > 0), bindings({x[i]: x[1]}), id="one sample for all"),
        pytest.param(assume(f(X) > 0), bindings({f(a): E(a * Y)}), id="parameter under E"),
        pytest.param(assume(i > 0), {i.head: Lambda((), a)}, id="real for integer"),
        pytest.param(assume(f(a) > 0), {f: Lambda((i.head,), p[i])}, id="integer parameter"),
        pytest.param(assume(f(a) > 0), {f: Lambda((X.head,), X)}, id="random parameter"),
        pytest.param(assume(averaged > 0), {averaged.head: Lambda((), b)}, id="abbreviation"),
    ],
)
def test_specialise_refuses(fact, values):
    with pytest.raises(Refused):
        kernel.specialise(fact, values)


def test_specialise_puts_no_random_index_under_an_expectation():
    # The result would be E(floor(X) Y) = E(n Y), from floor(X) = n on one path only.
    fact = kernel.equate(p[floor(a)], [assume(Eq(floor(a), n))])
    with pytest.raises((Refused, InputError)):
        kernel.specialise(fact, bindings({a: X, p[i]: E(i * Y)}))


@pytest.mark.parametrize(
    ("term", "equation", "changed"),
    [
        pytest.param(f(a) + a, Eq(a, b), f(b) + b, id="inside an atom"),
        pytest.param(positive_part, Eq(a, b), b + 1, id="inside an abbreviation"),
        pytest.param(E(a * X), Eq(a, b), E(b * X), id="under E"),
        pytest.param(X + E(X), Eq(X, 0), 0 + E(X), id="not under E, if true on this path only"),
        pytest.param(Sum(p[i], (i, 1, i)), Eq(i, n), Sum(p[i], (i, 1, n)), id="not the bound index"),
        pytest.param(Sum(a, (i, 1, n)), Eq(a, p[i]), Sum(a, (i, 1, n)), id="not into capture"),
    ],
)
def test_equate(term, equation, changed):
    assert states(kernel.equate(term, [assume(equation)]), Eq(term, changed), equation)


def test_equate_in_a_claim_and_on_every_path():
    assert kernel.equate(P, [assume(Eq(a, b))]).claim is And(Implies(P, Q), Implies(Q, P))
    everywhere = kernel.on_this_path(assume(make("always", Eq(X, Y))))
    assert kernel.equate(E(X), [everywhere]).claim is Eq(E(X), E(Y))
    with pytest.raises(Refused):
        kernel.equate(f(a), [assume(a <= b)])


def test_induction():
    step = ForAll(i, Implies(p[i] > 0, p[i + 1] > 0), i >= n)
    rule = Implies(p[n] > 0, Implies(step, ForAll(i, p[i] > 0, i >= n)))
    assert states(kernel.induction(i, n, p[i] > 0), rule)


@pytest.mark.parametrize(
    ("index", "start"), [(a, ONE), (i, a), (i, ONE / 2), (i, i - 1), (i + j, ONE)], ids=str
)
def test_induction_refuses(index, start):
    with pytest.raises(Refused):
        kernel.induction(index, start, f(index) > 0)
