"""Expectations over the one sequence of independent, identically distributed samples."""

from __future__ import annotations

from collections.abc import Iterator

from checker.terms import BINDERS, INTEGER, SAMPLE, E, Eq, ForAll, Implies, Known, Term, make, mean, put

from .definedness import bound
from .fact import Fact, conclude, require

_MONOTONE = ("<=", ">=", "=", "<", ">")


def always(fact: Fact) -> Fact:
    """P ⊢ P on every path; if no hypothesis is random, since a random one may hold on some paths only."""
    require(not any(h.random for h in fact.hypotheses), "this holds only on some sample paths")
    return conclude("always", make("always", fact.claim), fact)


def on_this_path(fact: Fact) -> Fact:
    """P on every path ⊢ P."""
    require(fact.claim.op == "always", "this claim is not about every path")
    return conclude("on this path", fact.claim.parts[0], fact)


def expectation(fact: Fact) -> Fact:
    """a ≤ b ⊢ E a ≤ E b, and likewise for = and <; if no hypothesis is random."""
    require(fact.claim.op in _MONOTONE, "only an equation or an inequality has an expectation")
    return conclude("expectation", fact.claim.with_parts(*map(E, fact.claim.parts)), always(fact))


def average(fact: Fact) -> Fact:
    """For every sample s, a(s) ≤ b(s) ⊢ mean a ≤ mean b, and likewise for = and <."""
    require(fact.claim.op == "forall", "this claim is not quantified")
    sample, relation = fact.claim.parts
    require(sample.sort is SAMPLE and relation.op in _MONOTONE, "this is not a relation for every sample")
    return conclude("average", relation.with_parts(*(mean(sample, side) for side in relation.parts)), fact)


def tower(sample: Term, body: Term, drawn: Term) -> Fact:
    """⊢ (for every s, h(s) is known before sample k) → E h(sample k) = E mean h."""
    require(drawn.op == "apply" and drawn.head.is_samples, "this is not one of the samples")
    require(sample.head not in body.modal | drawn.free, "the sample stands under another expectation")
    averaged = Eq(E(put(body, sample, drawn)), E(mean(sample, body)))
    return conclude("tower", Implies(ForAll(sample, Known(body, drawn.parts[0])), averaged))


def known(term: Term, before: Term) -> Fact:
    """⊢ (each random part is known before sample k) → the term is known before sample k.

    Sample j is known if j < k. What is not random is always known.
    """
    require(before.sort is INTEGER, "samples are counted by integers")

    def needs(term: Term) -> Iterator[Term]:
        if not term.random:
            return
        if term.unfolded is not None:
            yield from needs(term.unfolded)
        elif term.op == "apply" and term.head.random:
            yield term.parts[0] < before if term.head.is_samples else Known(term, before)
        elif term.op in BINDERS:
            require(term.op != "forall", "a quantified claim cannot be known")
            variable = term.parts[0].head.fresh()()
            yield from bound(term.with_parts(variable, term.at(variable), *term.parts[2:]), needs)
            for outside in term.parts[2:]:
                yield from needs(outside)
        else:
            for part in term.parts:
                yield from needs(part)

    return conclude("known", Implies(make("and", *dict.fromkeys(needs(term))), Known(term, before)))


def still_known(fact: Fact, later: Term) -> Fact:
    """X is known before sample j ⊢ j ≤ k → X is known before sample k."""
    require(fact.claim.op == "known", "this claim is not about what is known")
    term, before = fact.claim.parts
    return conclude("still known", Implies(before <= later, Known(term, later)), fact)
