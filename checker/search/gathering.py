"""From the cited facts to the instances of them that bear on one goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from checker import kernel
from checker.kernel import Fact, canonical
from checker.terms import ORDERS, VECTOR, Eq, Term

from . import supplements
from .context import Context, Stuck
from .problems import Premise, Problem
from .rewriting import Rewriter, Rewritten
from .schemas import Binding, Schema, Targets, schemas
from .shapes import (
    is_geometric,
    operators,
    scalar_parts,
)

MAX_INSTANCES = 60  # of each cited fact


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
        for lifted in supplements.averaged(fact, "expect" in kinds, goal.random):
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
        s
        for part in scalar_parts(canonical(goal))
        if part.op.endswith("_over")
        for s in supplements.extreme(part)
    ]
    own = dict(targets.plain)
    chosen = [(s, {v: v for v in s.variables}) for s in plain if all(v in own for v in s.variables)]
    chosen += [(schema, binding) for schema in plain for binding in schema.by_name(written)]
    with_norms = wide and "sqrt" in operators(canonical(goal))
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
                for variant in supplements.variants(context, fact, targets, with_norms):
                    admit(variant)
    claims = [fact.claim for fact in used]
    for vector in supplements.written_vectors([goal, *claims, *(written if wide else ())], wide):
        if context.undefined(vector) is None:
            admit(kernel.square(vector), is_square=True)
    if wide:
        for variance in list(
            supplements.variances([target.claim, *(p.form.claim for p in premises.values())])
        ):
            admit(variance, is_square=True)
        for triangle in supplements.triangle_inequalities(context, goal, claims, written, rewriter):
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
