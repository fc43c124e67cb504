"""Random chains of kernel rules. The counterexample search, which shares nothing with the kernel, attacks
every fact that they produce.

The chains ask for side conditions by assuming them, so a rule that forgets one yields a false fact. The same
few variables are both free and bound, to invite capture.
"""

import os
import random
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from checker import kernel
from checker.counterexamples import refute
from checker.kernel import Refused, TooLarge, assume
from checker.terms import (
    INTEGER,
    ORDERS,
    SAMPLE,
    SCALAR,
    VECTOR,
    Abs,
    And,
    E,
    Eq,
    Implies,
    InputError,
    Lambda,
    Max,
    Min,
    Piecewise,
    Sum,
    Symbol,
    ceiling,
    dot,
    exp,
    floor,
    lift,
    log,
    make,
    mean,
    norm,
    sqrt,
)

CHAINS = int(os.environ.get("CHECKER_CHAINS", 60))
CHAIN_LENGTH = 10
EFFORT = 0.01

i, j, n = (Symbol(name, INTEGER)() for name in "ijn")
a, b = (Symbol(name, SCALAR)() for name in "ab")
u, v = (Symbol(name, VECTOR)() for name in "uv")
xi = Symbol("xi", SAMPLE)()
X = Symbol("X", SCALAR, random=True)()
x = Symbol("x", SAMPLE, (INTEGER,), random=True)
p = Symbol("p", SCALAR, (INTEGER,))
theta = Symbol("theta", VECTOR, (INTEGER,), random=True, start=1)
h = Symbol("h", SCALAR, (SAMPLE,))
g = Symbol("g", VECTOR, (SAMPLE, VECTOR))


class Terms:
    def __init__(self, chance):
        self.pick = chance.choice

    def one_of(self, *makers):
        return self.pick(makers)()

    def index(self):
        return lift(self.pick([i, i, j, n, i + 1, n - 1, n - i, 0, 1, 1, 2]))

    def range(self):
        return (
            self.pick([i, i, j]),
            self.pick([lift(1), lift(1), self.index()]),
            self.pick([n, n, self.index()]),
        )

    def sample(self):
        return self.pick([xi, x[1], x[self.index()]])

    def scalar(self, depth=2):
        if depth <= 0:
            numbers = self.pick([0, 1, 2, -1, Fraction(1, 2)])
            return lift(self.pick([a, a, b, X, X, numbers, self.index(), p[self.index()], h(self.sample())]))
        s, t = self.scalar(depth - 1), self.scalar(depth - self.pick([1, 2]))
        return self.one_of(
            lambda: s,
            lambda: self.pick([s + t, s - t, s * t, s * t, s / t]),
            lambda: self.pick([s + t, s * t, s ** self.pick([0, 2, 2, 3, -1, Fraction(3, 2), n, a])]),
            lambda: self.pick([sqrt, sqrt, Abs, log, exp, floor, ceiling])(s),
            lambda: self.pick([Min(s, t), Max(s, t), Piecewise((s, t > 0), (t, True))]),
            lambda: self.pick([Sum, Sum, Sum, Min, Max])(s * t, self.range()),
            lambda: self.pick([E(s), E(s * t), mean(xi, s * t)]),
            lambda: dot(self.vector(depth - 1), self.vector(depth - 1)),
            lambda: norm(self.vector(depth - 1)) ** self.pick([1, 2]),
        )

    def vector(self, depth=2):
        if depth <= 0:
            return self.pick([u, v, theta[self.index()], g(self.sample(), self.pick([u, theta[i]]))])
        w = self.vector(depth - 1)
        return self.one_of(
            lambda: w,
            lambda: w - self.vector(depth - 1),
            lambda: self.scalar(depth - 1) * w,
            lambda: self.pick([Sum(w, self.range()), E(w), mean(xi, w)]),
        )

    def relation(self, depth=1):
        return make(self.pick([*sorted(ORDERS), "="]), self.scalar(depth), self.scalar(depth - 1))

    def variable(self):
        return self.pick([a, a, X, u, i, n, xi])

    def like(self, symbol):
        makers = {SCALAR: lambda: self.scalar(1), VECTOR: lambda: self.vector(1), INTEGER: self.index}
        return makers.get(symbol.sort, self.sample)()


class Chain(Terms):
    """Each method named rule_… applies one rule to facts that it already has, often wrongly."""

    def __init__(self, chance):
        super().__init__(chance)
        self.facts = [assume(self.relation(0)), kernel.square(self.scalar(1))]

    def grow(self, rules=None):
        """The new fact, unless the kernel refuses."""
        with suppress(Refused, TooLarge, InputError):
            self.facts.append(getattr(self, f"rule_{self.pick(rules or RULES)}")())
            return self.facts[-1]
        return None

    def fact(self, *ops):
        fitting = [fact for fact in self.facts if fact.claim.op in ops or not ops]
        return self.pick(fitting[-3:] or [assume(self.relation())])

    def inequality(self):
        return self.fact(*ORDERS, "=")

    def mentioned(self, fact):
        found = [variable for variable in (a, b, X, u, i, n, xi) if variable.head in fact.claim.free]
        return self.pick(found or [a])

    def rule_assume(self):
        return assume(self.relation())

    def rule_square(self):
        return kernel.square(self.one_of(self.scalar, self.vector))

    def rule_evaluate(self):
        term = self.one_of(lambda: self.scalar(3), self.scalar, self.vector)
        other = self.pick([term, term, term, term + term])
        return kernel.evaluate(Eq(term, kernel.canonical(other)), assume)

    def rule_restate(self):
        fact = self.inequality()
        return kernel.restate(fact, kernel.canonical(self.pick([fact, fact, self.fact()]).claim), assume)

    def rule_combine(self):
        parts = [(self.scalar(self.pick([0, 1])), self.inequality()) for _ in range(self.pick([1, 2]))]
        excess = sum(m * kernel.difference(fact.claim)[1].term() for m, fact in parts)
        return kernel.combine(make(self.pick([">=", ">=", ">", "="]), lift(excess), lift(0)), parts, assume)

    def rule_arithmetic(self):
        premise = self.inequality()
        left, right = premise.claim.parts
        change = self.pick([Abs, sqrt, floor, ceiling, lambda s: s * s, lambda s: 1 / s, lambda s: Min(s, a)])
        claim = make(self.pick(sorted(ORDERS)), change(left), self.pick([change(right), right, lift(0)]))
        return kernel.arithmetic(claim, [premise], assume)

    def rule_law(self):
        name = self.pick(sorted(kernel.LAWS))
        return kernel.law(name, *(self.scalar(0) for _ in range(kernel.LAWS[name].__code__.co_argcount)))

    def rule_branches(self):
        return kernel.branches(Piecewise((self.scalar(1), self.relation(0)), (self.scalar(1), True)))

    def rule_discharge(self):
        fact = self.fact()
        return kernel.discharge(self.pick([*ordered(fact.hypotheses), self.relation(0)]), fact)

    def rule_detach(self):
        implication = self.fact("implies")
        premise = implication.claim.parts[0] if implication.claim.op == "implies" else self.relation(0)
        return kernel.detach(implication, self.pick([assume(premise), assume(premise), self.fact()]))

    def rule_conjunct(self):
        both = self.pick([self.fact("and"), kernel.conjoin(self.fact(), self.fact())])
        return self.pick([*kernel.conjuncts(both), both])

    def rule_either(self):
        fact, condition = self.fact(), self.relation(0)
        condition = self.pick([*ordered(fact.hypotheses), condition])
        other = self.pick([fact, self.fact()])
        return kernel.either(kernel.discharge(condition, fact), kernel.discharge(~condition, other))

    def rule_generalise(self):
        fact = self.fact()
        return kernel.generalise(self.mentioned(fact), fact)

    def rule_instantiate(self):
        fact = self.pick([self.fact("forall"), None]) or self.rule_generalise()
        variable = fact.claim.parts[0] if fact.claim.op == "forall" else a
        return kernel.instantiate(fact, self.like(variable))

    def rule_specialise(self):
        fact = self.fact()
        target = self.pick([self.mentioned(fact), self.mentioned(fact), p[i], theta[i], h(xi)])
        parameters = tuple(part.head for part in target.parts)
        return kernel.specialise(fact, {target.head: Lambda(parameters, self.like(target))})

    def rule_equate(self):
        variable = self.variable()
        equation = self.one_of(lambda: assume(Eq(variable, self.like(variable))), lambda: self.fact("="))
        left = equation.claim.parts[0]
        inside = left * self.scalar(0)
        term = self.pick(
            [E(inside), Sum(inside, self.range()), mean(xi, inside), self.scalar(), self.fact().claim]
        )
        return kernel.equate(term, [equation])

    def rule_transitive(self):
        first = self.pick([self.fact("="), assume(Eq(self.scalar(1), self.scalar(0)))])
        middle = self.pick([*first.claim.parts, self.scalar(0)])
        return kernel.transitive(first, assume(make(self.pick(["=", "=", "<="]), middle, self.scalar(1))))

    def rule_induction(self):
        return kernel.induction(i, self.index(), self.relation())

    def rule_unit_vector(self):
        return kernel.unit_vector(u.head, self.pick([self.fact(), assume(Eq(norm(u), 1))]))

    def rule_always(self):
        return kernel.always(self.fact())

    def rule_on_this_path(self):
        return kernel.on_this_path(self.fact("always"))

    def rule_expectation(self):
        return kernel.expectation(self.inequality())

    def rule_average(self):
        return kernel.average(kernel.generalise(xi, self.inequality()))

    def rule_tower(self):
        return kernel.tower(xi, h(xi) * self.scalar(1), x[self.index()])

    def rule_known(self):
        return kernel.known(self.scalar(), self.index())

    def rule_still_known(self):
        implication = self.rule_known()
        return kernel.still_known(
            kernel.detach(implication, assume(implication.claim.parts[0])), self.index()
        )

    def rule_termwise(self):
        return kernel.termwise(self.relation(), *self.range())

    def summation(self):
        return Sum(self.pick([p[i] * self.scalar(0), self.scalar(1)]), self.range())

    def rule_split(self):
        return kernel.split(self.summation(), self.index())

    def rule_reindex(self):
        return kernel.reindex(self.summation(), self.index(), reverse=self.pick([False, True]))

    def rule_telescope(self):
        return kernel.telescope(self.pick([p[i] * self.scalar(0), self.summation()]), *self.range())

    def rule_exchange(self):
        body = p[i] * self.pick([j, p[j], self.scalar(0)])
        rows, columns = self.pick([((1, i), (j, n)), ((i, n), (1, j)), ((1, n), (1, n)), ((1, i), (1, j))])
        outer = self.pick([(1, n), (1, n), (1, j), (1, i)])
        return kernel.exchange(Sum(body, (j, *rows), (i, *outer)), Sum(body, (i, *columns), (j, *outer)))

    def rule_extreme(self):
        return kernel.extreme(self.pick([Min, Max])(p[i] * self.scalar(0), self.range()), self.scalar(0))


RULES = sorted(name.removeprefix("rule_") for name in vars(Chain) if name.startswith("rule_"))


def ordered(claims):
    return sorted(claims, key=lambda claim: claim.rank)


def counterexample(fact):
    claim = Implies(And(*ordered(fact.hypotheses)), fact.claim) if fact.hypotheses else fact.claim
    return refute(claim, [], effort=EFFORT)


def false_facts(chance, rules=None):
    chain = Chain(chance)
    for _ in range(CHAIN_LENGTH):
        if (fact := chain.grow(rules)) and (found := counterexample(fact)):
            yield fact.rule, fact.claim, ordered(fact.hypotheses), found


@settings(
    max_examples=CHAINS,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.randoms(use_true_random=True))
def test_no_chain_of_rules_proves_a_falsehood(chance):
    assert list(false_facts(chance)) == []


def test_every_rule_gets_applied():
    applied = set()
    for seed in range(300):
        chain = Chain(random.Random(seed))
        for _ in range(CHAIN_LENGTH):
            rule = chain.pick(RULES)
            applied |= {rule} if chain.grow([rule]) else set()
    assert applied == set(RULES)


@pytest.mark.parametrize(
    ("module", "rules"),
    [
        ("logic", ["generalise"]),
        ("logic", ["expectation", "specialise"]),
        ("logic", ["discharge", "detach"]),
        ("algebra", ["combine"]),
        ("algebra", ["evaluate"]),
        ("algebra", ["arithmetic"]),
        ("randomness", ["assume", "expectation"]),
        ("logic", ["either"]),
        ("logic", ["transitive"]),
    ],
)
def test_the_chains_would_notice_a_kernel_without_its_checks(monkeypatch, module, rules):
    monkeypatch.setattr(f"checker.kernel.{module}.require", lambda condition, reason: None)
    assert any(any(false_facts(random.Random(seed), rules)) for seed in range(60))
