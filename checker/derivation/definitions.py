"""Telling a definition from an assumption in disguise: it is explicit or a well-founded recursion, and made once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf

from checker.kernel import canonical, normal
from checker.search import Context
from checker.search.schemas import Schema
from checker.search.shapes import slope, subterms, unique
from checker.terms import BINDERS, INTEGER, RANGED, And, Eq, InputError, Not, Symbol, Term, between

MAX_CHAIN = 50  # of first terms, each defined by another


def check(context: Context, new: Schema, earlier: Sequence[Schema]) -> None:
    """Raises InputError unless `new` defines something that `earlier` leaves open."""
    if new.conclusion.op != "=":
        raise InputError(f"a definition is an equation, but {new.conclusion} is not; use d.assume")
    left, right = new.conclusion.parts
    bound = [[v for v in new.variables if v.head in argument.free] for argument in left.parts]
    plain = all(
        not vs or a is vs[0] or (a.sort is INTEGER and len(vs) == 1 and slope(a, vs[0]))
        for a, vs in zip(left.parts, bound, strict=True)
    )
    used = [variable for variables in bound for variable in variables]
    if (
        left.op != "apply"
        or left.unfolded is not None
        or left.head.is_samples
        or not plain
        or len(set(used)) < len(used)
    ):
        raise InputError(
            f"cannot define {left}: the left side must be a declared symbol, as in x[t + 1] or F(v)"
        )
    if loose := [variable for variable in new.variables if variable not in used]:
        raise InputError(
            f"the definition of {left} depends on {loose[0]}, which its left side does not mention"
        )
    if right.random and not left.head.random:
        raise InputError(f"{left.head.name} is not random but its definition is; declare it with random=True")
    if left.head.start is not None:
        first = left.head(left.head.start)
        if any(new.put(right, b).random for b in _covering(context, new, first)):
            raise InputError(
                f"{first} is not random but its definition is; give the iterates an earlier start"
            )
    for other in earlier:
        if other.conclusion.parts[0].head is left.head and not _disjoint(context, new, other):
            raise InputError(f"{left} is defined twice: here and as {other.conclusion}")
    everything = [*earlier, new]
    sides = [canonical(side) for schema in everything for side in schema.conclusion.parts]
    fixed = unique(part for side in sides for part in subterms(side) if _is_fixed(part))
    if _has_cycle(context, everything) or any(_loops(context, everything, [term]) for term in fixed):
        raise InputError(f"the definition of {left} is circular: it must use only earlier terms")


def _is_fixed(term: Term) -> bool:
    """Whether this is one particular term of a sequence, such as x[1]."""
    return term.op == "apply" and bool(term.parts) and all(part.op == "number" for part in term.parts)


def _covering(context: Context, schema: Schema, term: Term) -> Iterator[dict[Term, Term]]:
    for binding in schema.solving(canonical(schema.conclusion.parts[0]), term):
        if not any(context.routine(Not(schema.put(condition, binding))) for condition in schema.conditions):
            yield binding


def _disjoint(context: Context, first: Schema, second: Schema) -> bool:
    renamed = {variable: variable.head.fresh()() for variable in second.variables}
    pairs = zip(first.conclusion.parts[0].parts, second.conclusion.parts[0].parts, strict=True)
    same = [Eq(a, second.put(b, renamed)) for a, b in pairs if a.sort is INTEGER]
    both = [*first.conditions, *(second.put(condition, renamed) for condition in second.conditions), *same]
    return bool(both) and context.routine(Not(And(*both))) is not None


def _loops(context: Context, definitions: Sequence[Schema], path: list[Term]) -> bool:
    """Whether unfolding one fixed term meets that term again."""
    if path[-1] in path[:-1] or len(path) > MAX_CHAIN:
        return True
    values = (
        canonical(s.put(s.conclusion.parts[1], b))
        for s in definitions
        for b in _covering(context, s, path[-1])
    )
    used = (part for value in values for part in subterms(value) if part.op == "apply")
    return any(_loops(context, definitions, [*path, part]) for part in used)


def _has_cycle(context: Context, definitions: Sequence[Schema]) -> bool:
    """Whether some way round the recursions fails to lower the index, or has no first index to stop at."""
    reach: dict[tuple[Symbol, Symbol], float] = {}
    for schema in definitions:
        left, right = schema.conclusion.parts
        if left.parts and not schema.variables:
            continue
        inner = context.assuming(*schema.conditions)
        index = next((part for part in left.parts if part.sort is INTEGER), None)
        floored = index is not None and any(inner.routine(index >= low) for low in (0, -MAX_CHAIN))
        for where, use in _uses(inner, right):
            if _is_fixed(use):
                continue
            other = next((part for part in use.parts if part.sort is INTEGER), None)
            step = inf if not floored or index is None or other is None else _advance(where, index, other)
            reach[left.head, use.head] = max(reach.get((left.head, use.head), -inf), step)
    symbols = list({source: None for source, _ in reach})
    for middle, source, target in product(symbols, repeat=3):
        if (source, middle) in reach and (middle, target) in reach:
            reach[source, target] = max(
                reach.get((source, target), -inf), reach[source, middle] + reach[middle, target]
            )
    return any(reach.get((symbol, symbol), -1) >= 0 for symbol in symbols)


def _advance(context: Context, index: Term, other: Term) -> float:
    if (gap := normal(other - index).value) is not None:
        return float(gap)
    return next((gap for gap in (-1, 0) if context.routine(other <= index + gap)), inf)


def _uses(context: Context, term: Term) -> Iterator[tuple[Context, Term]]:
    if term.unfolded is not None:
        yield from _uses(context, term.unfolded)
        return
    if term.op == "apply" and not (term.is_variable and term.sort is INTEGER):
        yield context, term
    if term.op in BINDERS:
        variable = term.parts[0].head.fresh()()
        inner = context.assuming(between(variable, *term.parts[2:])) if term.op in RANGED else context
        yield from _uses(inner, term.at(variable))
    for part in term.parts[2 if term.op in BINDERS else 0 :]:
        yield from _uses(context, part)
