"""Following definitions: induction, which samples an iterate depends on, and which set it lies in."""

from __future__ import annotations

from contextlib import suppress

from checker import kernel
from checker.kernel import Fact, canonical, normal
from checker.terms import INTEGER, Eq, ForAll, Implies, Known, Symbol, Term, between, number, put

from .context import Context, Prover, Stuck, rewritten_back
from .schemas import Schema
from .shapes import SPARE, subterms

MAX_EARLY_TERMS = 2  # how many first terms of a sequence may each have a definition of their own


def induct(context: Context, claim: Term, index: Term, start: Term, end: Term, prove: Prover) -> Fact:
    """`claim` with `end` for its index, by induction from `start`.

    `prove` is called for the first case, and for case n + 1 with all those up to n among its assumptions.
    """
    n = context.unused(SPARE[INTEGER], claim, start, end)
    m = context.unused(SPARE[INTEGER], claim, start, end, n)
    each = put(claim, index, m)
    principle = kernel.induction(n, start, Implies(n <= end, ForAll(m, each, between(m, start, n))))
    first, rest = principle.claim.parts

    def newest(inner: Context, value: Term, outer: Context) -> Fact:
        return rewritten_back(each, [inner.need(Eq(m, value))], lambda case: prove(outer, case))

    def for_each(outer: Context, goal: Term, prove_each: Prover) -> Fact:
        """`goal` is `n <= end implies, for each m up to n, the claim`."""
        reached, covered = goal.parts[0], goal.parts[1].parts[1].parts[0]
        inner = outer.assuming(reached)
        return kernel.discharge(
            reached, kernel.generalise(m, kernel.discharge(covered, prove_each(inner, covered)))
        )

    base = for_each(context, first, lambda outer, covered: newest(outer.assuming(covered), start, outer))
    from_start, (so_far, further) = n >= start, rest.parts[0].parts[1].parts[1].parts

    def next_case(outer: Context, covered: Term) -> Fact:
        earlier = outer.met(kernel.assume(so_far))

        def earlier_case(inner: Context, value: Term) -> Fact:
            return kernel.detach(kernel.instantiate(earlier, value), inner.need(between(value, start, n)))

        return outer.assuming(covered).cases(
            m <= n,
            each,
            lambda inner, _: earlier_case(inner, m),
            lambda inner, _: newest(inner, n + 1, outer.knowing(earlier_case(outer, n), earlier)),
        )

    step = for_each(context.assuming(from_start), further, next_case)
    step = kernel.generalise(n, kernel.discharge(from_start, kernel.discharge(so_far, step)))
    everywhere = context.met(kernel.instantiate(kernel.detach(kernel.detach(principle, base), step), end))
    last = kernel.instantiate(everywhere, end)
    return kernel.detach(last, context.need(last.claim.parts[0]))


def prove_known(context: Context, claim: Term) -> Fact:
    term, before = claim.parts
    if not term.random or term.op != "apply" or not term.head.random or term.head.is_samples:
        return context.met(kernel.known(term, before))
    leaf = canonical(term)
    for schema in context.about(leaf):
        if schema.conclusion.op == "known":
            for binding in schema.solving(canonical(schema.conclusion.parts[0]), leaf):
                with suppress(Stuck):
                    fact = schema.instance(binding, context.need)
                    return kernel.restate(context.met(kernel.still_known(fact, before)), claim, context.need)
    if not leaf.random:
        return kernel.restate(context.met(kernel.known(leaf, before)), claim, context.need)
    start = _first_index(context, leaf)
    if start is None or leaf.head in context.inductions or leaf.parts[0].op == "number":
        return _by_definition(context, claim, term)
    (index,), n = leaf.parts, Symbol("n", INTEGER)()
    gap = normal(before - index).value
    for lag in [gap] if gap is not None and gap <= 0 else [0, 1]:
        with suppress(Stuck):
            context.need(index + lag <= before)
            fact = induct(
                context.following(leaf.head), Known(leaf.head(n), n + lag), n, start, index, Context.need
            )
            return kernel.restate(context.met(kernel.still_known(fact, before)), claim, context.need)
    raise Stuck(claim)


def prove_member(context: Context, claim: Term) -> Fact:
    if claim.unfolded is not None:
        return kernel.restate(context.need(claim.unfolded), claim, context.need)
    if fact := context.matching(claim, context.about(claim)):
        return fact
    points = [part for part in claim.parts if part.op == "apply" and part.unfolded is None]
    if not points:
        if canonical(claim) is claim:
            raise Stuck(claim)
        return kernel.restate(context.need(canonical(claim)), claim, context.need)
    point = points[-1]
    if point.head in context.inductions and any(part.op != "number" for part in point.parts):
        raise Stuck(claim)
    inner, start = context.following(point.head), _first_index(context, point)
    with suppress(Stuck):
        return _by_definition(inner, claim, point)
    if start is None or point.parts[0].op == "number":
        raise Stuck(claim)

    def one_case(where: Context, case: Term) -> Fact:
        return where.routine(case) or _by_definition(where, case, case.parts[claim.parts.index(point)])

    n = Symbol("n", INTEGER)()
    general = claim.with_parts(*(point.head(n) if part is point else part for part in claim.parts))
    return induct(inner, general, n, start, point.parts[0], one_case)


def _definitions(context: Context, leaf: Term) -> list[Schema]:
    return [s for s in context.about(leaf) if s.subject is not None and s.subject.head is leaf.head]


def _first_index(context: Context, leaf: Term) -> Term | None:
    if leaf.head.takes != (INTEGER,):
        return None
    stated = (part for schema in context.about(leaf) for part in subterms(schema.conclusion))
    indices = [part.parts[0] for part in stated if part.head is leaf.head]
    given = [index.head for index in indices if index.op == "number"] + [leaf.head.start]
    return next((number(index) for index in sorted(i for i in given if i is not None)), None)


def _by_definition(context: Context, claim: Term, term: Term, early: int = 0) -> Fact:
    """Prove a claim about one term of a sequence from its definition, taking the first terms apart."""
    leaf = canonical(term)
    context.trail.spend(4)
    for schema in _definitions(context, leaf):
        for binding in schema.solving(canonical(schema.conclusion.parts[0]), leaf):
            with suppress(Stuck):
                equation = schema.instance(binding, context.need)
                same = kernel.evaluate(Eq(term, equation.claim.parts[0]), context.need)
                return rewritten_back(claim, [kernel.transitive(same, equation)], context.need)
    start = _first_index(context, leaf)
    if start is None or early >= MAX_EARLY_TERMS or leaf.parts[0].op == "number":
        raise Stuck(claim)
    is_early = Eq(term.parts[0], start.head + early)
    context.need(term.parts[0] >= start)
    return context.cases(
        is_early,
        claim,
        lambda inner, _: rewritten_back(claim, [kernel.assume(is_early)], inner.need),
        lambda inner, _: _by_definition(inner, claim, term, early + 1),
    )
