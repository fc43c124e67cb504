"""Looking for a contradiction among hypotheses. Finding none does not show that they can hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product

from checker import kernel
from checker.kernel import Fact, Refused, TooLarge, canonical, normal
from checker.kernel.polynomial import total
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
    ZERO,
    ZERO_VECTOR,
    Eq,
    Sort,
    Symbol,
    Term,
    dot,
    mean,
    norm,
)

from . import laws
from .context import STRUCTURE, Context, Stuck
from .rewriting import Rewriter, Rewritten
from .rules import mean_of
from .scalars import follows, prove_scalar
from .schemas import Schema, bound_samples, schemas
from .shapes import (
    SPARE,
    is_geometric,
    is_own_product,
    operators,
    outside_binders,
    subterms,
    unique,
    unknowns,
    variables,
)

MAX_INSTANCES = 12  # of each hypothesis


def contradiction(
    context: Context, stated: Sequence[Fact], new: Sequence[Fact], inferences: Sequence[Fact] = ()
) -> Fact | None:
    """A proof of falsehood from the `stated` hypotheses, in which one of the `new` ones could take part, or
    from the premises of one of the `inferences` that the steps made.
    """
    everything, fresh = ([schema for fact in facts for schema in schemas(fact)] for facts in (stated, new))
    attempts = [partial(attempt, context, everything, fresh) for attempt in (_among_scalars, _along_a_line)]
    for attempt in *attempts, partial(_among_premises, context, inferences):
        with suppress(Stuck, Refused, TooLarge, RecursionError), context.tracing():
            return attempt()
    return None


def _among_premises(context: Context, inferences: Sequence[Fact]) -> Fact:
    for premises in dict.fromkeys(fact.premises for fact in inferences):
        plain = [fact for fact in premises if fact.claim.op not in STRUCTURE and not is_geometric(fact.claim)]
        if _may_clash(plain) and follows(context, FALSE, plain):
            return prove_scalar(context, FALSE, plain)
    raise Stuck(FALSE)


def _may_clash(facts: Sequence[Fact]) -> bool:
    found = [unknown for fact in facts for unknown in unknowns(canonical(fact.claim))]
    return len(set(found)) < len(found) or any(canonical(fact.claim) is FALSE for fact in facts)


def _among_scalars(context: Context, everything: Sequence[Schema], new: Sequence[Schema]) -> Fact:
    """The hypotheses on at most one point, at the origin, and at and just past the ends of the ranges."""
    plain = [
        s
        for s in everything
        if s.conclusion.op in (*RELATIONS, "or", "not", "apply")
        and not (s.variables and s.conclusion.op == "=" and s.conclusion.parts[0].sort is VECTOR)
        and sum(variable.sort is VECTOR for variable in s.variables) < 2
    ]
    comparisons = [(s, c) for s in plain for c in (*s.conditions, s.conclusion) if c.op in ORDERS]
    ends = unique(
        side
        for s, comparison in comparisons
        for side in comparison.parts
        if side.free.isdisjoint(s.symbols) and all(part.sort is INTEGER for part in comparison.parts)
    )
    horizons = unique(
        v for s in plain for v in variables(s.conclusion) if v.sort is INTEGER and v not in s.variables
    )
    places = unique(canonical(end + step) for end in (*ends, *horizons) for step in (0, 1))
    values = {
        INTEGER: list(places),
        SCALAR: [-ONE, ZERO, ONE],
        VECTOR: [ZERO_VECTOR],
        SAMPLE: [SPARE[SAMPLE]],
    }
    facts = [fact for s in plain for fact in _instances(context, s, values)]
    # Facts with no unknown in common cannot clash, so each group is asked about alone.
    groups: list[tuple[frozenset[Term], list[Fact]]] = []
    for fact in facts:
        own = unknowns(canonical(fact.claim))
        touching = [group for group in groups if group[0] & own]
        groups = [group for group in groups if not group[0] & own]
        groups.append((own.union(*(g[0] for g in touching)), [*(f for g in touching for f in g[1]), fact]))
    fresh = frozenset().union(*(schema.fact.hypotheses for schema in new))
    for parts, group in groups:
        averages = sorted(
            (part for part in parts if part.op in ("sum", "expect", "mean")), key=lambda p: p.order
        )
        if averages or any(fact.hypotheses & fresh for fact in group):
            group += laws.of_averages(context, averages)
            if follows(context, FALSE, group):
                return prove_scalar(context, FALSE, group)
    raise Stuck(FALSE)


def _instances(context: Context, schema: Schema, values: dict[Sort, list[Term]]) -> Iterator[Fact]:
    choices = [values.get(variable.sort, []) for variable in schema.variables]
    for chosen in islice(product(*choices), MAX_INSTANCES):
        if fact := context.instance(schema, dict(zip(schema.variables, chosen, strict=True))):
            yield fact


def _along_a_line(context: Context, everything: Sequence[Schema], new: Sequence[Schema]) -> Fact:
    """Hypotheses on all vectors, at 0 and at points on one line. Their own constants say how far."""
    classes = [
        s
        for s in everything
        if any(v.sort is VECTOR for v in s.variables) and s.conclusion.op in (*ORDERS, "=")
    ]
    classes = [s for s in classes if not any(map(is_geometric, s.conditions))]
    constants = unique(
        v for s in classes for v in variables(s.conclusion) if v.sort is SCALAR and v not in s.variables
    )
    # Without curvature, only a bound on the points themselves can fail far away.
    if all(s.curvature is None for s in classes):
        classes = [s for s in classes if not s.triggers]
    if not any(schema in classes for schema in new):
        raise Stuck(FALSE)
    direction = Symbol("e", VECTOR)
    inner = context.assuming(Eq(norm(direction()), 1))
    curvatures = unique(
        s.curvature for s in classes if s.curvature is not None and context.routine(s.curvature > 0)
    )
    size = total(normal(constant**2) for constant in constants).term() + 1000
    far = size * (total(normal(ONE / curvature) for curvature in curvatures).term() * 2 + 1)
    kinds = frozenset().union(*(operators(schema.conclusion) for schema in classes))
    # Two curvatures clash at any distance. A bound on a size is passed only far away.
    for distance in [ONE, far] if any(map(_bounds_a_size, classes)) else [ONE]:
        points = [ZERO_VECTOR, distance * direction(), -distance * direction()][: 3 if "abs" in kinds else 2]
        values = {VECTOR: points, SAMPLE: [SPARE[SAMPLE]], INTEGER: [ONE]}
        facts = [fact for schema in classes for fact in _instances(inner, schema, values)]
        facts = list(map(_averaged, facts)) if "mean" in kinds else facts
        with suppress(Stuck):
            return kernel.unit_vector(direction, _clash(inner, facts, direction()))
    raise Stuck(FALSE)


def _bounds_a_size(schema: Schema) -> bool:
    """Whether it bounds a norm, or the size of a gradient, by something without curvature."""
    if schema.conclusion.op not in ORDERS or schema.curvature is not None:
        return False
    smaller = schema.conclusion.parts[">" in schema.conclusion.op]
    return not operators(smaller).isdisjoint(("norm", "abs")) or any(map(is_own_product, subterms(smaller)))


def _averaged(fact: Fact) -> Fact:
    sample = SPARE[SAMPLE]
    return mean_of(fact, sample) if sample.head in fact.claim.free else fact


def _clash(context: Context, facts: list[Fact], direction: Term) -> Fact:
    """Falsehood from these facts, given that no vector is shorter than its part along the direction."""
    unit = kernel.arithmetic(Eq(dot(direction, direction), 1), [context.local[-1]], context.need)
    equations = [
        s for fact in facts for s in schemas(fact) if s.subject is not None and s.subject.sort is VECTOR
    ]
    squares = (p for fact in facts for p in subterms(canonical(fact.claim)) if is_own_product(p))
    norms = (canonical(p.parts[0]) for fact in facts for p in outside_binders(fact.claim) if p.op == "norm")
    for vector in unique([*(square.parts[0] for square in squares), *norms]):
        if any(part.op == "apply" and part.parts for part in subterms(vector)):
            along = dot(vector, direction)
            for sample in bound_samples(vector):
                along = mean(sample, along)
            square = kernel.square(vector - along * direction)
            facts.append(mean_of(square, *bound_samples(square.claim)))
    rewriter = Rewriter(context, [*schemas(unit), *equations], tower=False)
    facts = [Rewritten(fact.claim, fact.claim).by(rewriter).forward(context, fact) for fact in facts]
    return prove_scalar(context, FALSE, [fact for fact in facts if canonical(fact.claim) is not TRUE])
