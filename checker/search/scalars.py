"""Scalar side conditions: choosing the facts that Z3 is given."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from checker import kernel
from checker.kernel import Fact, canonical, difference
from checker.kernel.solver import Problem
from checker.terms import CONNECTIVES, INTEGER, ONE, ORDERS, RELATIONS, VECTOR, Term, number

from . import laws
from .context import Context, Stuck
from .schemas import Schema, Targets
from .shapes import is_closed, operators, outside_binders, scalar_parts, unique, unknowns

MAX_UNKNOWNS = 40
GIVING_UP = 100  # the work that a question counts for when Z3 has no answer


def prove_scalar(context: Context, claim: Term, given: Sequence[Fact] = ()) -> Fact:
    """Prove a claim by arithmetic, from `given` and as few ambient facts as will do."""
    goal, tried = canonical(claim), -1
    norms = (part for part in outside_binders(claim) if part.op == "norm" and "sum" in operators(part))
    given = [
        *given,
        *(kernel.square(*part.parts) for part in norms),
    ]  # their normal forms do not show the square
    for premises in _widening(context, goal, given):
        if tried < 0 and (fact := _weakened(context, claim, premises)) is not None:
            return fact
        if len(premises) > tried and follows(context, goal, premises):
            return kernel.arithmetic(claim, _needed(context, goal, premises), context.need)
        tried = len(premises)
    raise Stuck(claim)


def _weakened(context: Context, claim: Term, premises: Sequence[Fact]) -> Fact | None:
    """A linear inequality that is one of the premises, or that plus a number. Most ranges and signs are."""
    if claim.op not in ORDERS or not _is_linear(canonical(claim)):
        return None
    op, wanted = difference(claim)
    assumed = _local(context)
    local = [fact for fact in premises if fact.hypotheses <= assumed]
    for fact in (fact for fact in (*local, *premises) if fact.claim.op in ORDERS):
        strength, given = difference(fact.claim)
        gap = (wanted - given).value
        if gap is not None and gap >= 0 and (op != ">" or strength == ">"):
            parts = [(ONE, fact), *([(number(gap), kernel.square(ONE))] if gap else [])]
            return kernel.combine(claim, parts, context.need)
    return None


def _is_linear(goal: Term) -> bool:
    """Whether it is linear in unknowns that could have any value, and so cannot hold without a premise."""
    if goal.op not in RELATIONS:
        return False
    return all(not m or (len(m), m[0][1], m[0][0].op) == (1, 1, "apply") for m in difference(goal)[1].terms)


def _local(context: Context) -> frozenset[Term]:
    return frozenset().union(*(fact.hypotheses for fact in context.local if fact.rule == "assume"))


def relevant(context: Context, terms: Sequence[Term]) -> list[Fact]:
    """The ambient facts that constrain the unknowns of these terms."""
    return _connected(context, terms, [], reach=1)


def _widening(context: Context, goal: Term, given: Sequence[Fact]) -> Iterator[list[Fact]]:
    terms = [goal, *(canonical(fact.claim) for fact in given)]
    premises = _connected(context, terms, given, reach=0)
    own = unknowns(goal)
    yield [fact for fact in premises if unknowns(canonical(fact.claim)) <= own]
    yield premises
    if (
        all(unknown.sort is INTEGER and unknown.is_variable for unknown in scalar_parts(goal))
        and own
        and not given
    ):
        return
    premises = _connected(context, terms, premises, reach=1)
    yield premises
    for instances in _laws(context, goal, terms, premises):
        if extra := [_where_defined(context, fact) for fact in instances]:
            premises = _connected(context, terms, [*premises, *extra], reach=0)
            yield premises


def _where_defined(context: Context, fact: Fact) -> Fact:
    for condition in reversed(kernel.conditions(fact.claim)):
        if context.routine(condition) is None:
            fact = kernel.discharge(condition, fact)
    return fact


def _laws(
    context: Context, goal: Term, terms: Sequence[Term], premises: Sequence[Fact]
) -> Iterator[Iterable[Fact]]:
    parts = unique(
        part for term in (goal, *(canonical(f.claim) for f in premises)) for part in scalar_parts(term)
    )
    sides = goal.parts[:1] if goal.op in RELATIONS else ()
    yield laws.of_norms([*sides, *(part.parts[0] for part in parts if part.op == "sqrt")])
    yield laws.of_functions(context, parts)
    yield laws.of_tangents(context, parts)
    # The sign of an average in an ambient fact is not sought, since that search would meet the fact again.
    if goal.op != "=":
        yield laws.of_averages(context, unique(part for term in terms for part in scalar_parts(term)))


def _connected(context: Context, terms: Sequence[Term], start: Sequence[Fact], reach: int) -> list[Fact]:
    """Ambient facts linked to the terms by shared unknowns. `reach` rounds may bring new unknowns."""
    found = {canonical(fact.claim): fact for fact in start}
    seen: dict[Term, None] = {}
    frontier = [*terms, *found]
    while frontier and len(seen) <= MAX_UNKNOWNS:
        new = [
            part for part in unique(p for term in frontier for p in scalar_parts(term)) if part not in seen
        ]
        seen.update(dict.fromkeys(new))
        frontier = []
        for schema in {schema: None for part in new for schema in context.about(part) if _is_scalar(schema)}:
            for fact in _instances(context, schema, seen, reach > 0):
                if (claim := canonical(fact.claim)) not in found:
                    found[claim] = fact
                    frontier.append(claim)
        reach -= 1
    return list(found.values())


def _is_scalar(schema: Schema) -> bool:
    claim = schema.conclusion
    if claim.op == "=" and claim.parts[0].sort is VECTOR:
        return not schema.variables and schema.fact.rule == "assume"
    return claim.op in RELATIONS or claim.op in CONNECTIVES


def _instances(context: Context, schema: Schema, seen: dict[Term, None], widen: bool) -> Iterator[Fact]:
    for misses, binding in schema.bindings(Targets(seen)) if schema.variables else [(0, {})]:
        if misses and (not widen or misses == len(schema.triggers)):
            break
        claim = canonical(schema.put(schema.conclusion, binding))
        if not is_closed(claim) or seen.keys().isdisjoint(scalar_parts(claim)):
            continue
        if (
            schema.subject is not None
            and schema.variables
            and canonical(schema.put(schema.subject, binding)) not in seen
        ):
            continue
        if fact := context.instance(schema, binding):
            yield fact


def follows(context: Context, goal: Term, premises: Iterable[Fact]) -> bool:
    problem = Problem([*(canonical(premise.claim) for premise in premises), ~goal])
    context.trail.spend(1 + len(problem.names) ** 2 // 16)
    answer = problem.answer() if len(problem.names) <= MAX_UNKNOWNS else "unknown"
    if answer not in ("sat", "unsat"):
        context.trail.solver_gave_up = True
        context.trail.spend(GIVING_UP)
    return answer == "unsat"


def _needed(context: Context, goal: Term, premises: list[Fact]) -> list[Fact]:
    """Drop each premise that would add a needless hypothesis to the result, the latest first."""
    local = _local(context)
    for candidate in reversed(premises):
        if not candidate.hypotheses <= local:
            others = [premise for premise in premises if premise is not candidate]
            if (others or not _is_linear(goal)) and follows(context, goal, others):
                premises = others
    return premises
