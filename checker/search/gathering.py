"""From the cited facts to the instances of them that bear on one goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from checker import kernel
from checker.kernel import Fact, Refused, canonical, difference, normal
from checker.terms import ONE, ORDERS, TRUE, VECTOR, Eq, Term, dot, norm

from .context import Context, Stuck
from .inequalities import triangles
from .multipliers import Column
from .rewriting import Equations, Rewriter, Rewritten, put_in
from .schemas import Binding, Schema, Targets, bound_samples, schemas
from .shapes import (
    is_closed,
    is_geometric,
    is_scalar_relation,
    operators,
    outside_binders,
    scalar_parts,
    subterms,
    unique,
)

MAX_INSTANCES = 60  # of each cited fact


@dataclass(frozen=True)
class Premise:
    fact: Fact
    form: Rewritten
    is_square: bool = False


@dataclass(frozen=True)
class Problem:
    """A goal and facts without quantifiers, all rewritten alike."""

    context: Context
    goal: Rewritten
    premises: tuple[Premise, ...]
    rewriter: Equations
    is_aligned: bool = False  # whether its sums were rearranged

    @property
    def claims(self) -> tuple[Term, ...]:
        return tuple(canonical(form.claim) for form in (self.goal, *(p.form for p in self.premises)))

    def by(self, equations: Equations, once: bool = False) -> Problem:
        premises = tuple(replace(p, form=p.form.by(equations, once)) for p in self.premises)
        return replace(self, goal=self.goal.by(equations, once), premises=premises, is_aligned=True)

    def facts(self, premises: Sequence[Premise]) -> list[Fact]:
        facts = []
        for premise in premises:
            with suppress(Stuck):
                fact = premise.form.forward(self.context, premise.fact)
                facts += [fact] if self.context.undefined(fact.claim) is None else []
        return facts

    def is_hopeless(self) -> bool:
        """Whether the goal is linear in some function's value of which nothing is known."""
        goal, *premises = self.claims
        if not is_scalar_relation(goal) or "sum" in operators(goal):
            return False
        spoken_of = {part for premise in premises for part in subterms(premise)}
        powers = [power for monomial in difference(goal)[1].terms for power in monomial]
        for base, _ in powers:
            value = base
            while value.op in ("expect", "mean"):
                value = value.parts[-1]
            if value.op == "apply" and is_geometric(value) and value not in spoken_of:
                ambient = any(
                    value.head in s.conclusion.free and s.conclusion.op in ORDERS
                    for s in self.context.about(value)
                )
                if not ambient and all(n == 1 for other, n in powers if other is base):
                    return True
        return False

    def columns(self) -> list[Column]:
        columns: dict[Term, Column] = {}
        for premise in self.premises:
            claim = premise.form.claim
            if is_scalar_relation(claim):
                fact = partial(premise.form.forward, self.context, premise.fact)
                columns.setdefault(canonical(claim), Column(*difference(claim), fact, premise.is_square))
        return [column for claim, column in columns.items() if claim is not TRUE]


def gather(
    context: Context, goal: Term, cited: Sequence[Schema], written: Sequence[Term], wide: bool, rewrite: bool
) -> Problem:
    """Instances that bring in the fewest new terms or, if `wide`, those with a few more as well.

    `written` holds the author's norms and abbreviations, which a goal in normal form no longer shows.
    """
    cited = [_oriented(context, schema) for schema in cited]
    in_scope = goal.free | context.mentioned
    written = [term for term in written if all(symbol in in_scope or symbol.meaning for symbol in term.free)]
    everything = [goal, *(schema.conclusion for schema in cited)]
    kinds = frozenset().union(*map(operators, everything))
    rules = [schema for schema in cited if schema.subject is not None and rewrite]
    rules.sort(key=lambda rule: bool(rule.variables))  # a recursion is not unfolded past a term that is known
    rewriter = Rewriter(context, rules, tower=rewrite and (context.uses_tower or {"mean", "expect"} <= kinds))
    target = Rewritten(goal, goal).by(rewriter)
    targets = Targets([canonical(goal), canonical(target.claim)])
    premises: dict[Term, Premise] = {}

    def admit(fact: Fact, is_square: bool = False) -> None:
        for lifted in _lifted(context, fact, "expect" in kinds, goal.random):
            if lifted.claim not in premises:
                context.trail.spend(1)
                form = Rewritten(lifted.claim, lifted.claim).by(rewriter)
                premises[lifted.claim] = Premise(lifted, form, is_square)
                if not is_square:
                    targets.add(canonical(lifted.claim))
                    targets.add(canonical(form.claim))

    # Facts about this very index go first, since they show at which points the others are needed.
    plain = [schema for schema in cited if schema not in rules]
    plain += [
        s for part in scalar_parts(canonical(goal)) if part.op.endswith("_over") for s in _extreme(part)
    ]
    own = dict(targets.plain)
    chosen = [(s, {v: v for v in s.variables}) for s in plain if all(v in own for v in s.variables)]
    chosen += [(schema, binding) for schema in plain for binding in schema.by_name(written)]
    used: dict[Fact, None] = {}
    for round_ in range(3 if wide else 2):
        if round_:
            chosen = [
                (s, b)
                for s in plain
                if s.variables
                for b in _choose(context, s, targets, wide and round_ == 1)
            ]
        for schema, binding in chosen:
            if (fact := _instance(context, schema, binding, cited)) is None:
                _record_lack(context, schema, binding)
            elif fact not in used:
                used[fact] = None
                for variant in _variants(
                    context, fact, targets, wide and "sqrt" in operators(canonical(goal))
                ):
                    admit(variant)
    for vector in _written_vectors([goal, *(fact.claim for fact in used), *(written if wide else ())], wide):
        if context.undefined(vector) is None:
            admit(kernel.square(vector), is_square=True)
    for variance in (
        list(_variances([target.claim, *(p.form.claim for p in premises.values())])) if wide else ()
    ):
        admit(variance, is_square=True)
    if wide:
        for triangle in _triangles(context, goal, [fact.claim for fact in used], written, rewriter):
            admit(triangle)
    return Problem(context, target, tuple(premises.values()), rewriter)


def _instance(context: Context, schema: Schema, binding: Binding, cited: Sequence[Schema]) -> Fact | None:
    """A condition about vectors is no routine matter, so it may follow from any of the cited facts."""
    fact = context.instance(schema, binding)
    if fact is None and any(
        is_geometric(c) and not operators(c).isdisjoint(ORDERS) for c in schema.conditions
    ):
        return context.including(other.fact for other in cited).instance(schema, binding)
    return fact


def _oriented(context: Context, schema: Schema) -> Schema:
    """An equation such as x = J(x) is turned round, so that it can be put in."""
    if (
        schema.conclusion.op == "="
        and schema.subject is None
        and not schema.variables
        and not schema.conditions
    ):
        with suppress(Stuck):
            fact = kernel.restate(
                schema.instance({}, context.need), Eq(*schema.conclusion.parts[::-1]), context.need
            )
            (turned,) = schemas(fact)
            if turned.subject is not None and turned.subject.op == "apply" and turned.subject.sort is VECTOR:
                return turned
    return schema


def _triangles(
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


def _extreme(term: Term) -> tuple[Schema, ...]:
    return schemas(kernel.conjuncts(kernel.extreme(term, term))[0])


def _choose(context: Context, schema: Schema, targets: Targets, wide: bool) -> Iterator[Binding]:
    fewest = None
    for misses, binding in schema.bindings(targets)[:MAX_INSTANCES]:
        if misses >= max(len(schema.triggers), 1) or (fewest is not None and misses > fewest + 2 * wide):
            return
        if fewest is None and context.instance(schema, binding):
            fewest = misses
        yield binding


def _record_lack(context: Context, schema: Schema, binding: Binding) -> None:
    if all(
        value.op == "apply" and all(part.op == "apply" for part in value.parts) for value in binding.values()
    ):
        conditions = (schema.put(condition, binding) for condition in schema.conditions)
        context.trail.missing += [(context, c) for c in conditions if context.routine(c) is None][:1]


def _variants(context: Context, fact: Fact, targets: Targets, with_norms: bool) -> Iterator[Fact]:
    """The fact; a bound on a norm, squared; and an equation of vectors, against each vector."""
    yield fact
    claim = fact.claim
    if claim.op in ORDERS:
        small, large = claim.parts if "<" in claim.op else reversed(claim.parts)
        rooted = large if small.op == "min_over" else small
        if any(part.op in ("sqrt", "abs") for part in scalar_parts(canonical(rooted))):
            with suppress(Stuck):
                yield squared(context, fact, small, large)
    elif claim.op == "=" and claim.parts[0].sort is VECTOR:
        if with_norms:
            yield kernel.arithmetic(norm(claim.parts[0] - claim.parts[1]) <= 0, [fact], context.need)
        for vector in targets.vectors:
            yield kernel.equate(dot(vector, claim.parts[0]), [fact])


def squared(context: Context, fact: Fact, small: Term, large: Term) -> Fact:
    """0 ≤ small ≤ large gives small² ≤ large²."""
    nonnegative = context.need(small >= 0)
    both = kernel.combine(large + small >= 0, [(ONE, fact), (ONE + ONE, nonnegative)], context.need)
    inner = context.including([both])
    return kernel.combine(small**2 <= large**2, [(large + small, fact)], inner.need)


def _lifted(context: Context, fact: Fact, expectations: bool, pathwise: bool) -> Iterator[Fact]:
    """The fact, averaged over whatever the goal averages over."""
    with suppress(Refused):
        for sample in bound_samples(fact.claim):
            fact = kernel.average(kernel.generalise(sample, fact))
        if pathwise or not expectations or not fact.claim.random:
            yield fact
        if expectations and fact.claim.random:
            yield kernel.expectation(fact)


def _variances(claims: Sequence[Term]) -> Iterator[Fact]:
    """The square of the deviation from its mean, for each vector whose mean square occurs, and for each
    scalar whose mean is squared.
    """
    for part in unique(part for claim in claims for part in subterms(canonical(claim)) if is_closed(part)):
        if (
            part.op in ("mean", "expect")
            and (body := part.parts[-1]).op == "dot"
            and len(set(body.parts)) == 1
        ):
            yield kernel.square(body.parts[0] - part.with_parts(*part.parts[:-1], body.parts[0]))
        elif part.op == "pow" and (average := part.parts[0]).op in ("mean", "expect"):
            yield kernel.square(average.parts[-1] - average)


def _written_vectors(claims: Sequence[Term], wide: bool) -> tuple[Term, ...]:
    """The vectors whose squares a paper would drop: those in a norm, even at either end of a sum."""
    parts = [part for claim in claims for part in outside_binders(claim)]
    ends = [part.at(end) for part in parts if part.op == "sum" for end in part.parts[2:]]
    parts += [part for term in ends for part in outside_binders(term) if part.op == "norm"]
    chosen = (p for p in parts if p.op == "norm" or (p.op == "dot" and (wide or p.parts[0] is p.parts[1])))
    vectors = {canonical(vector): vector for part in chosen for vector in part.parts if is_closed(vector)}
    return tuple(vectors.values())
