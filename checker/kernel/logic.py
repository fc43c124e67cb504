"""Natural deduction, equality and induction. Each rule is given as `premises ⊢ conclusion`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from checker.terms import (
    BINDERS,
    CLAIM,
    INTEGER,
    MODAL,
    And,
    Eq,
    ForAll,
    Implies,
    Lambda,
    Symbol,
    Term,
    make,
    put,
    substitute,
)

from .fact import Fact, conclude, require


def assume(claim: Term) -> Fact:
    """⊢ P, under the hypothesis P."""
    return conclude("assume", claim, hypotheses=frozenset([claim]))


def discharge(assumption: Term, fact: Fact) -> Fact:
    """Q, under the hypothesis P ⊢ P → Q, without it."""
    claim = Implies(assumption, fact.claim)
    return conclude("discharge", claim, fact, hypotheses=fact.hypotheses - {assumption})


def detach(implication: Fact, premise: Fact) -> Fact:
    """P → Q, P ⊢ Q."""
    claim = implication.claim
    require(
        claim.op == "implies" and claim.parts[0] is premise.claim, "this is not the implication's premise"
    )
    return conclude("detach", claim.parts[1], implication, premise)


def conjoin(*facts: Fact) -> Fact:
    """P, Q, ... ⊢ P and Q and ..."""
    return conclude("conjoin", make("and", *(fact.claim for fact in facts)), *facts)


def conjuncts(fact: Fact) -> list[Fact]:
    """P and Q and ... ⊢ P, Q, ..."""
    require(fact.claim.op == "and", "this is not a conjunction")
    return [conclude("conjunct", part, fact) for part in fact.claim.parts]


def either(case: Fact, otherwise: Fact) -> Fact:
    """P → Q, not P → Q ⊢ Q."""
    require(case.claim.op == "implies", "a case is an implication")
    condition, claim = case.claim.parts
    require(otherwise.claim is Implies(~condition, claim), "the two cases do not cover everything")
    return conclude("either", claim, case, otherwise)


def generalise(variable: Term, fact: Fact, claim: Term | None = None) -> Fact:
    """P(v) ⊢ for all v, P(v); if no hypothesis mentions v. A given `claim` may have another name for v."""
    claim = ForAll(variable, fact.claim) if claim is None else claim
    require(
        claim.op == "forall" and variable.is_variable, "this is not a claim for every value of a variable"
    )
    alike = claim.parts[0].sort is variable.sort and claim.parts[0].random == variable.random
    require(alike and claim.at(variable) is fact.claim, "the claim is not the fact for every value")
    mentioned = any(variable.head in other.free for other in (claim, *fact.hypotheses))
    require(not mentioned, "a hypothesis mentions the variable")
    return conclude("generalise", claim, fact)


def instantiate(fact: Fact, value: Term) -> Fact:
    """For all v, P(v) ⊢ P(value); if the value may stand for v."""
    require(fact.claim.op == "forall", "this claim is not quantified")
    variable, body = fact.claim.parts
    _require_fit(variable.head, Lambda((), value), [body])
    return conclude("instantiate", put(body, variable, value), fact)


def specialise(fact: Fact, values: Mapping[Symbol, Lambda]) -> Fact:
    """P ⊢ P with values for its free symbols, in its hypotheses too; if each may stand for its symbol."""
    for symbol, value in values.items():
        _require_fit(symbol, value, [fact.claim, *fact.hypotheses])
    hypotheses = frozenset(substitute(hypothesis, values) for hypothesis in fact.hypotheses)
    return conclude("specialise", substitute(fact.claim, values), fact, hypotheses=hypotheses)


def _require_fit(symbol: Symbol, value: Lambda, places: Sequence[Term]) -> None:
    parameters, body = value
    plain = all(p().is_variable and not p.random for p in parameters) and len(set(parameters)) == len(
        parameters
    )
    sorts = tuple(p.sort for p in parameters) == symbol.takes and symbol.sort.accepts(body.sort)
    require(plain and sorts and not symbol.meaning, f"the value for {symbol.name} has the wrong sort")
    if symbol.is_samples:
        renamed = body.op == "apply" and body.head.is_samples and body.parts == (parameters[0](),)
        require(renamed, "only the samples can stand for the samples")
    elif not symbol.random and body.random:
        seen = any(symbol in place.modal for place in places)
        require(not seen, f"{symbol.name} was taken as not random, but its value is random")
    elif symbol.start is not None and len(parameters) == 1:
        first = value(make("number", head=symbol.start))
        require(not first.random, f"the first term of {symbol.name} was taken as not random")
    # Under E, a parameter would be averaged where the symbol's argument was not.
    require(
        body.modal.isdisjoint(p for p in parameters if p.sort is not INTEGER), "a parameter stands under E"
    )


def equate(term: Term, equations: Sequence[Fact]) -> Fact:
    """a = b, ... ⊢ term = the term with each b for its a. For a claim: each of the two implies the other.

    Nothing is replaced under a binder of one of the equation's variables. Under E, an equation that rests on
    a random hypothesis is not used, since it may fail on other paths.
    """
    equations = tuple(equations)
    require(all(equation.claim.op == "=" for equation in equations), "only equals replace equals")

    def visit(term: Term, usable: dict[Term, Fact]) -> Term:
        if term in usable:
            return usable[term].claim.parts[1]
        if term.unfolded is not None:
            return term if (changed := visit(term.unfolded, usable)) is term.unfolded else changed
        if term.op in MODAL:
            usable = {a: e for a, e in usable.items() if not any(h.random for h in e.hypotheses)}
        if term.op in BINDERS:
            variable, body, *outside = term.parts
            inside = {a: e for a, e in usable.items() if variable.head not in e.claim.free}
            return term.with_parts(variable, visit(body, inside), *(visit(part, usable) for part in outside))
        return term.with_parts(*(visit(part, usable) for part in term.parts)) if term.parts else term

    changed = visit(term, {equation.claim.parts[0]: equation for equation in equations})
    claim = And(Implies(term, changed), Implies(changed, term)) if term.sort is CLAIM else Eq(term, changed)
    return conclude("equate", claim, *equations)


def transitive(first: Fact, second: Fact) -> Fact:
    """a = b, b = c ⊢ a = c."""
    equations = first.claim.op == second.claim.op == "="
    require(equations and first.claim.parts[1] is second.claim.parts[0], "these equations do not meet")
    return conclude("transitive", Eq(first.claim.parts[0], second.claim.parts[1]), first, second)


def induction(index: Term, start: Term, claim: Term) -> Fact:
    """⊢ P(start) → (for all n ≥ start, P(n) → P(n + 1)) → for all n ≥ start, P(n)."""
    require(index.is_variable and index.sort is start.sort is INTEGER, "induction is over the integers")
    require(index.head not in start.free, "the start depends on the index")
    step = ForAll(index, Implies(claim, put(claim, index, index + 1)), index >= start)
    conclusion = ForAll(index, claim, index >= start)
    return conclude("induction", Implies(put(claim, index, start), Implies(step, conclusion)))
