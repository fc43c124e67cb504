"""The rules that use the normal form.

Each takes an `oracle`: untrusted code that is asked for a fact with a given claim, and raises if it has none.
Through it, each rule demands that every term involved be defined.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from checker.terms import ORDERS, TRUE, VECTOR, Term, norm

from .definedness import conditions
from .fact import Fact, conclude, require
from .normal import canonical, difference, normal
from .polynomial import total
from .solver import Problem

Oracle = Callable[[Term], Fact]


def _ask(oracle: Oracle, claims: Iterable[Term]) -> list[Fact]:
    facts = []
    for claim in dict.fromkeys(claims):
        facts.append(oracle(claim))
        require(facts[-1].claim is claim, "the oracle proved something else")
    return facts


def _defined(oracle: Oracle, *terms: Term) -> list[Fact]:
    return _ask(oracle, (condition for term in terms for condition in conditions(term)))


def square(term: Term) -> Fact:
    """⊢ a² ≥ 0 for a scalar, and ‖a‖² ≥ 0 for a vector."""
    return conclude("square", (norm(term) if term.sort is VECTOR else term) ** 2 >= 0)


def evaluate(claim: Term, oracle: Oracle) -> Fact:
    """⊢ P; if its normal form is true."""
    require(canonical(claim) is TRUE, "the normal form is not true")
    return conclude("evaluate", claim, *_defined(oracle, claim))


def restate(fact: Fact, claim: Term, oracle: Oracle) -> Fact:
    """P ⊢ Q; if they have one normal form."""
    if fact.claim is claim:
        return fact
    require(canonical(fact.claim) is canonical(claim), "the normal forms differ")
    return conclude("restate", claim, fact, *_defined(oracle, fact.claim, claim))


def combine(claim: Term, parts: Sequence[tuple[Term, Fact]], oracle: Oracle) -> Fact:
    """a ≥ 0, b = 0, ... ⊢ m·a + n·b + ... ≥ 0; if each inequality's multiplier is at least 0.

    An equation follows only from equations. A strict claim needs the first fact strict, with a positive
    multiplier.
    """
    parts = tuple(parts)
    relations = [claim, *(fact.claim for _, fact in parts)]
    scalar = all((r.op in ORDERS or r.op == "=") and r.parts[0].sort is not VECTOR for r in relations)
    require(scalar and all(m.sort is not VECTOR for m, _ in parts), "only scalar relations combine")
    (wanted, goal), *given = map(difference, relations)
    require(wanted != "=" or all(op == "=" for op, _ in given), "an inequality cannot give an equation")
    require(wanted != ">" or given and given[0][0] == ">", "a strict claim needs a strict fact")
    multipliers = [multiplier for multiplier, _ in parts]
    combination = total(normal(m) * poly for m, (_, poly) in zip(multipliers, given, strict=True))
    require((goal - combination).is_zero, "the combination is not the claim")
    signs = [m >= 0 for m, (op, _) in zip(multipliers, given, strict=True) if op != "="]
    if wanted == ">":
        signs[0] = multipliers[0] > 0
    sides = _ask(oracle, (sign for sign in signs if canonical(sign) is not TRUE))
    sides += _defined(oracle, *relations, *multipliers)
    return conclude("combine", claim, *(fact for _, fact in parts), *sides, detail=tuple(multipliers))


def arithmetic(claim: Term, premises: Sequence[Fact], oracle: Oracle) -> Fact:
    """P, Q, ... ⊢ R; if Z3 finds that no real values of the atoms make the premises true and R false."""
    premises = tuple(premises)
    claims = [premise.claim for premise in premises]
    problem = Problem([*map(canonical, claims), ~canonical(claim)])
    require(problem.is_impossible(), "this does not follow by arithmetic")
    return conclude("arithmetic", claim, *premises, *_defined(oracle, claim, *claims), detail=problem.script)
