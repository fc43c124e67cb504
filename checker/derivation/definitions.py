"""A definition is explicit or a well-founded recursion, and is made once. Anything else is an assumption."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import product
from math import inf

from checker.kernel import canonical, normal
from checker.search import Context
from checker.search.schemas import Schema
from checker.search.shapes import slope
from checker.terms import BINDERS, INTEGER, ORDERS, RANGED, And, Eq, InputError, Not, Symbol, Term, between

FAR = 1_000  # how far beyond the end of its range an index of a recursion may lie


def check(context: Context, new: Schema, earlier: Sequence[Schema]) -> None:
    """Raises InputError unless `new` defines something that `earlier` leaves open."""
    _check_form(new)
    _check_randomness(context, new)
    left = new.conclusion.parts[0]
    for other in earlier:
        if _may_cover(context.assuming(*new.conditions), other, left):
            raise InputError(f"{left} is defined twice: here and as {other.conclusion}")
    everything = [*earlier, new]
    # The first test is quick, and settles the common case.
    circling = _circling(context, everything, 1, _same_symbol) and _circling(
        context, everything, 1, _may_cover
    )
    if circling and not circling.isdisjoint(_circling(context, everything, -1, _may_cover)):
        raise InputError(f"the definition of {left} is circular: it must use only earlier terms")


def check_assumption(context: Context, schema: Schema) -> None:
    """Raises InputError for an equation that makes something random which was declared not to be."""
    if schema.conclusion.op == "=":
        left, right = schema.conclusion.parts
        if left.free and not left.random and any(term.random for term in (right, *schema.conditions)):
            raise InputError(
                f"{left} is not random but its value is; declare it with random=True or "
                "as iterates or, to say that the random term is constant, write that term on the left"
            )
        if left.op == "apply" and left.head.start is not None:
            _check_randomness(context, schema)


def through(equations: Sequence[Schema], causes: Set[Symbol]) -> list[Schema]:
    """The equations that give a symbol a value through the `causes`, directly or not."""
    found: list[Schema] = []
    while True:
        moving = {*causes, *(equation.conclusion.parts[0].head for equation in found)}
        new = [
            e
            for e in equations
            if e not in found and any(not moving.isdisjoint(term.free) for term in _inputs(e))
        ]
        if not new:
            return found
        found += new


def _inputs(equation: Schema) -> list[Term]:
    """Its right side and its conditions, but for a range that only says how far a sequence is defined."""
    ranges = [c for c in equation.conditions if c.op in ORDERS and all(p.sort is INTEGER for p in c.parts)]
    return [equation.conclusion.parts[1], *(c for c in equation.conditions if c not in ranges)]


def determined(context: Context, equations: Sequence[Schema], terms: Iterable[Term]) -> frozenset[Term]:
    """The parts of the terms to which one of the equations may give a value."""
    parts = (part for term in terms for part in term.walk() if part.op == "apply" and part.unfolded is None)
    return frozenset(
        part for part in parts if any(_may_cover(context, equation, part) for equation in equations)
    )


def _check_form(new: Schema) -> None:
    if new.conclusion.op != "=":
        raise InputError(f"a definition is an equation, but {new.conclusion} is not; use d.assume")
    left = new.conclusion.parts[0]
    bound = [[v for v in new.variables if v.head in argument.free] for argument in left.parts]
    plain = all(
        not vs or a is vs[0] or (a.sort is INTEGER and len(vs) == 1 and slope(a, vs[0]))
        for a, vs in zip(left.parts, bound, strict=True)
    )
    used = [variable for variables in bound for variable in variables]
    declared = left.op == "apply" and left.unfolded is None and not left.head.is_samples
    if not declared or not plain or len(set(used)) < len(used) or any(part.random for part in left.parts):
        raise InputError(
            f"cannot define {left}: the left side must be a declared symbol, as in x[t + 1] or F(v)"
        )
    if not left.sort.accepts(new.conclusion.parts[1].sort):
        raise InputError(f"{left} is an integer but its definition is not; round with floor() or ceiling()")
    if loose := [variable for variable in new.variables if variable not in used]:
        raise InputError(
            f"the definition of {left} depends on {loose[0]}, which its left side does not mention"
        )


def _check_randomness(context: Context, new: Schema) -> None:
    left, right = new.conclusion.parts
    sources = [term for term in (right, *new.conditions) if term.random]
    if sources and not left.head.random:
        raise InputError(f"{left.head.name} is not random but its definition is; declare it with random=True")
    if (
        sources
        and left.head.start is not None
        and _may_cover(context, new, first := left.head(left.head.start))
    ):
        binding = next(new.solving(canonical(left), first), {})
        if any(canonical(new.put(term, binding)).random for term in sources):
            raise InputError(
                f"{first} is not random but its definition is; give the iterates an earlier start"
            )


def _same_symbol(context: Context, definition: Schema, term: Term) -> bool:
    return definition.conclusion.parts[0].head is term.head


def _may_cover(context: Context, definition: Schema, term: Term) -> bool:
    """False only if the definition is shown to say nothing of this term."""
    left = definition.conclusion.parts[0]
    if not _same_symbol(context, definition, term):
        return False
    pairs = list(zip(left.parts, term.parts, strict=True))
    renamed = {variable: variable.head.fresh()() for variable in definition.variables}
    renamed.update((a, b) for a, b in pairs if a in renamed)
    same = [Eq(definition.put(a, renamed), b) for a, b in pairs if a.sort is INTEGER]
    covers = [*(definition.put(condition, renamed) for condition in definition.conditions), *same]
    return not covers or context.routine(Not(And(*covers))) is None


def _circling(
    context: Context,
    definitions: Sequence[Schema],
    direction: int,
    covers: Callable[[Context, Schema, Term], bool],
) -> set[Schema]:
    """The definitions with a way back to themselves that fails to lower the index (or, for the direction -1,
    to raise it), or that has no end of a range to stop at.
    """
    reach: dict[tuple[Schema, Schema], float] = {}
    for source in definitions:
        left, right = source.conclusion.parts
        inner, index = context.assuming(*source.conditions), _index(left)
        for where, use in (pair for term in (right, *source.conditions) for pair in _uses(inner, term)):
            for target in (d for d in definitions if covers(where, d, use)):
                step, other = inf, _index(use)
                if index is not None and other is not None and _ends(inner, source, index * direction):
                    step = _advance(where, index * direction, other * direction)
                reach[source, target] = max(reach.get((source, target), -inf), step)
    for middle, source, target in product(definitions, repeat=3):
        if (source, middle) in reach and (middle, target) in reach:
            through = reach[source, middle] + reach[middle, target]
            reach[source, target] = max(reach.get((source, target), -inf), through)
    return {definition for definition in definitions if reach.get((definition, definition), -1) >= 0}


def _index(term: Term) -> Term | None:
    return next((part for part in term.parts if part.sort is INTEGER), None)


def _ends(context: Context, definition: Schema, index: Term) -> bool:
    """Whether the index has a lower bound on the definition's range."""
    sides = [
        side for condition in definition.conditions if condition.op in ORDERS for side in condition.parts
    ]
    ends = (side * sign for side in sides if side.free.isdisjoint(definition.symbols) for sign in (1, -1))
    return not definition.variables or any(context.routine(index >= end - FAR) for end in ends)


def _advance(context: Context, index: Term, other: Term) -> float:
    if (gap := normal(other - index).value) is not None:
        return float(gap)
    return next((gap for gap in (-1, 0) if context.routine(other <= index + gap)), inf)


def _uses(context: Context, term: Term) -> Iterator[tuple[Context, Term]]:
    if term.unfolded is not None:
        yield from _uses(context, term.unfolded)
        return
    if term.op == "apply":
        yield context, term
    if term.op in BINDERS:
        variable = term.parts[0].head.fresh()()
        inner = context.assuming(between(variable, *term.parts[2:])) if term.op in RANGED else context
        yield from _uses(inner, term.at(variable))
    for part in term.parts[2 if term.op in BINDERS else 0 :]:
        yield from _uses(context, part)
