"""Facts that a paper uses without a word: other forms of a cited fact, squares, variances and triangles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from checker import kernel
from checker.kernel import Fact, Refused, canonical, normal
from checker.terms import ONE, ORDERS, VECTOR, Term, dot, norm

from .context import Context, Stuck
from .inequalities import triangles
from .rewriting import Rewriter, put_in
from .rules import mean_of
from .schemas import Schema, Targets, bound_samples, schemas
from .shapes import (
    is_closed,
    is_geometric,
    is_own_product,
    outside_binders,
    scalar_parts,
    subterms,
    unique,
)


def triangle_inequalities(
    context: Context, goal: Term, claims: Sequence[Term], written: Sequence[Term], rewriter: Rewriter
) -> Iterator[Fact]:
    """For each norm that stands in the goal unsquared."""

    def norms(terms: Sequence[Term]) -> tuple[Term, ...]:
        found = (
            part for term in terms for part in outside_binders(term) if part.op == "norm" and is_closed(part)
        )
        return unique(part.parts[0] for part in found)

    roots = [part for part in scalar_parts(canonical(goal)) if part.op == "sqrt"]
    if any(map(is_geometric, roots)):
        zeros = [c.parts[0] - c.parts[1] for c in claims if c.op == "=" and c.parts[0].sort is VECTOR]
        vectors = unique(put_in(vector, rewriter) for vector in (*norms([goal, *claims, *written]), *zeros))
        for vector in norms([goal, *written]):
            if not set(normal(norm(vector)).atoms).isdisjoint(roots):
                whole = put_in(vector, rewriter)
                yield from triangles(context, whole, [other for other in vectors if other is not whole])


def extreme(term: Term) -> tuple[Schema, ...]:
    return schemas(kernel.conjuncts(kernel.extreme(term, term))[0])


def variants(context: Context, fact: Fact, targets: Targets, with_norms: bool) -> Iterator[Fact]:
    """The fact; a bound on a norm, squared; and an equation of vectors, against each vector."""
    yield fact
    claim = fact.claim
    if claim.op in ORDERS:
        small, large = claim.parts if "<" in claim.op else reversed(claim.parts)
        rooted = large if small.op == "min_over" else small
        if any(part.op in ("sqrt", "abs") for part in scalar_parts(canonical(rooted))):
            with suppress(Stuck):
                yield _squared(context, fact, small, large)
    elif claim.op == "=" and claim.parts[0].sort is VECTOR:
        if with_norms:
            yield kernel.arithmetic(norm(claim.parts[0] - claim.parts[1]) <= 0, [fact], context.need)
        for vector in targets.vectors:
            yield kernel.equate(dot(vector, claim.parts[0]), [fact])


def _squared(context: Context, fact: Fact, small: Term, large: Term) -> Fact:
    """0 ≤ small ≤ large gives small² ≤ large²."""
    nonnegative = context.need(small >= 0)
    both = kernel.combine(large + small >= 0, [(ONE, fact), (ONE + ONE, nonnegative)], context.need)
    inner = context.including([both])
    return kernel.combine(small**2 <= large**2, [(large + small, fact)], inner.need)


def averaged(fact: Fact, expectations: bool, pathwise: bool) -> Iterator[Fact]:
    """The fact, averaged over whatever the goal averages over."""
    with suppress(Refused):
        fact = mean_of(fact, *bound_samples(fact.claim))
        if pathwise or not expectations or not fact.claim.random:
            yield fact
        if expectations and fact.claim.random:
            yield kernel.expectation(fact)


def variances(claims: Sequence[Term]) -> Iterator[Fact]:
    """The square of the deviation from its mean, for each vector whose mean square occurs, and for each
    scalar whose mean is squared.
    """
    for part in unique(part for claim in claims for part in subterms(canonical(claim)) if is_closed(part)):
        if part.op in ("mean", "expect") and is_own_product(body := part.parts[-1]):
            yield kernel.square(body.parts[0] - part.with_parts(*part.parts[:-1], body.parts[0]))
        elif part.op == "pow" and (average := part.parts[0]).op in ("mean", "expect"):
            yield kernel.square(average.parts[-1] - average)


def written_vectors(claims: Sequence[Term], wide: bool) -> tuple[Term, ...]:
    """The vectors whose squares a paper would drop: those in a norm, even at either end of a sum."""
    parts = [part for claim in claims for part in outside_binders(claim)]
    ends = [part.at(end) for part in parts if part.op == "sum" for end in part.parts[2:]]
    parts += [part for term in ends for part in outside_binders(term) if part.op == "norm"]
    chosen = (p for p in parts if p.op == "norm" or (p.op == "dot" if wide else is_own_product(p)))
    vectors = {canonical(vector): vector for part in chosen for vector in part.parts if is_closed(vector)}
    return tuple(vectors.values())
