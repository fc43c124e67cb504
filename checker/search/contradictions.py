"""Looking for a contradiction among hypotheses. Finding none does not show that they can hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations, product

from checker import kernel
from checker.kernel import Fact, Refused, TooLarge, canonical
from checker.terms import (
    FALSE,
    INTEGER,
    ONE,
    ORDERS,
    RELATIONS,
    SAMPLE,
    SCALAR,
    TRUE,
    VECTOR,
    ZERO_VECTOR,
    Eq,
    Symbol,
    Term,
    dot,
    mean,
    norm,
)

from .context import Context, Stuck
from .rewriting import Rewriter, Rewritten
from .scalars import follows, prove_scalar
from .schemas import Schema, bound_samples, schemas
from .shapes import SPARE, is_geometric, subterms, unique, unknowns, variables

MAX_INSTANCES = 12  # of each hypothesis


def contradiction(context: Context, stated: Sequence[Fact], new: Sequence[Fact]) -> Fact | None:
    """A proof of falsehood from the `stated` hypotheses, in which one of the `new` ones could take part."""
    everything = [schema for fact in stated for schema in schemas(fact)]
    with suppress(TooLarge, RecursionError), context.tracing():
        for attempt in _among_scalars, _along_a_line:
            with suppress(Stuck, Refused):
                return attempt(context, everything, [schema for fact in new for schema in schemas(fact)])
    return None


def _among_scalars(context: Context, everything: Sequence[Schema], new: Sequence[Schema]) -> Fact:
    """The hypotheses without vector variables, at the ends of their ranges."""
    plain = [
        s
        for s in everything
        if all(v.sort is INTEGER for v in s.variables) and s.conclusion.op in (*RELATIONS, "or", "not")
    ]
    plain = [s for s in plain if s.subject is None or s.subject.sort is not VECTOR]
    ends = unique(
        side
        for s in plain
        for c in s.conditions
        if c.op in ORDERS
        for side in c.parts
        if side.free.isdisjoint(s.symbols)
    )
    places = unique([*ends, *(canonical(end + 1) for end in ends if not end.free)])
    facts = [
        f for s in plain for f in _instances(context, s, {INTEGER: [p for p in places if p.sort is INTEGER]})
    ]
    # Facts with no unknown in common cannot clash, so each group is asked about alone.
    groups: list[tuple[frozenset[Term], list[Fact]]] = []
    for fact in facts:
        own = unknowns(canonical(fact.claim))
        touching = [group for group in groups if group[0] & own]
        groups = [group for group in groups if not group[0] & own]
        groups.append((own.union(*(g[0] for g in touching)), [*(f for g in touching for f in g[1]), fact]))
    fresh = frozenset().union(*(schema.fact.hypotheses for schema in new))
    for _, group in groups:
        if any(fact.hypotheses & fresh for fact in group) and follows(context, FALSE, group):
            return prove_scalar(context.emptied().including(group), FALSE, group)
    raise Stuck(FALSE)


def _instances(context: Context, schema: Schema, values: dict[object, list[Term]]) -> Iterator[Fact]:
    choices = [values.get(variable.sort, []) for variable in schema.variables]
    for chosen in islice(product(*choices), MAX_INSTANCES):
        if fact := context.instance(schema, dict(zip(schema.variables, chosen, strict=True))):
            yield fact


def _along_a_line(context: Context, everything: Sequence[Schema], new: Sequence[Schema]) -> Fact:
    """Hypotheses on all vectors, at 0 and at one far point. Their own constants say how far."""
    classes = [
        s
        for s in everything
        if any(v.sort is VECTOR for v in s.variables) and s.conclusion.op in (*ORDERS, "=")
    ]
    classes = [s for s in classes if not any(map(is_geometric, s.conditions))]
    constants = unique(
        v for s in classes for v in variables(s.conclusion) if v.sort is SCALAR and v not in s.variables
    )
    if not any(schema in classes for schema in new) or all(s.curvature is None for s in classes):
        raise Stuck(FALSE)
    direction = Symbol("e", VECTOR)
    inner = context.assuming(Eq(norm(direction()), 1))
    positive = [constant for constant in constants if context.routine(constant > 0)]
    ratios = [1 + 4 * (1 + a**2) / b for a, b in permutations(constants, 2) if b in positive]
    for distance in [ONE, ONE * 1000, *(1 + 1000 / b for b in positive), *ratios[:6]]:
        values = {VECTOR: [ZERO_VECTOR, distance * direction()], SAMPLE: [SPARE[SAMPLE]], INTEGER: [ONE]}
        facts = [_averaged(fact) for schema in classes for fact in _instances(inner, schema, values)]
        with suppress(Stuck):
            return kernel.unit_vector(direction, _clash(inner, facts, direction()))
    raise Stuck(FALSE)


def _averaged(fact: Fact) -> Fact:
    sample = SPARE[SAMPLE]
    return kernel.average(kernel.generalise(sample, fact)) if sample.head in fact.claim.free else fact


def _clash(context: Context, facts: list[Fact], direction: Term) -> Fact:
    """Falsehood from these facts, given that no vector is shorter than its part along the direction."""
    unit = kernel.arithmetic(Eq(dot(direction, direction), 1), [context.local[-1]], context.need)
    equations = [
        s for fact in facts for s in schemas(fact) if s.subject is not None and s.subject.sort is VECTOR
    ]
    for part in unique(part for fact in facts for part in subterms(canonical(fact.claim))):
        if part.op == "dot" and part.parts[0] is part.parts[1] and (vector := part.parts[0]) is not direction:
            along = dot(vector, direction)
            for sample in bound_samples(vector):
                along = mean(sample, along)
            square = kernel.square(vector - along * direction)
            for sample in bound_samples(square.claim):
                square = kernel.average(kernel.generalise(sample, square))
            facts.append(square)
    rewriter = Rewriter(context, [*schemas(unit), *equations], tower=False)
    facts = [Rewritten(fact.claim, fact.claim).by(rewriter).forward(context, fact) for fact in facts]
    return prove_scalar(context, FALSE, [fact for fact in facts if canonical(fact.claim) is not TRUE])
