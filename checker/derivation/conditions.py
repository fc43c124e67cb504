"""Conditions that a failed step may lack: side conditions that did not follow, signs, and monotonicity."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import sympy

from checker import kernel
from checker.entries import Message
from checker.kernel import canonical, difference, normal
from checker.search import Context, Trail
from checker.search.schemas import clauses, schemas
from checker.search.shapes import is_closed, operators, subterms, unique, unknowns, variables
from checker.steps.written import edited, factors, multiplied
from checker.terms import FALSE, INTEGER, ORDERS, SAMPLE, SCALAR, ZERO, Bridge, Symbol, Term, between, make

from .declarations import quantified

MAX_LEFTOVERS = 12
MAX_SIZE = 30  # subterms in a condition


def undefined(condition: Term) -> Message:
    """Says what is not shown, and at which index it fails if it plainly does."""
    for schema in schemas(kernel.assume(condition)):
        for index in (variable for variable in schema.variables if variable.sort is INTEGER):
            ranges = [c for c in schema.conditions if c.op in ORDERS and index in c.parts]
            ends = [side for c in ranges for side in c.parts if side is not index]
            for end in (*ends, *(canonical(end + 1) for end in ends if end.op == "number")):
                if canonical(schema.put(schema.conclusion, {index: end})) is FALSE:
                    return ("Undefined at ", make("=", index, end), ", where ", schema.conclusion, " fails.")
    return ("Not shown to be defined: that needs ", condition, ".")


def candidates(outer: Context, trail: Trail, claim: Term, cited: Sequence[Term]) -> Iterator[Term]:
    """Each for all its indices, the likeliest first. None is known to hold, or to fail."""
    seen = {canonical(schema.conclusion) for schema in schemas(kernel.assume(claim))}
    for context, condition in _suspects(outer, trail, claim, [*cited, claim]):
        plain = canonical(condition)
        if plain not in seen and plain.free and len(subterms(plain)) <= MAX_SIZE:
            seen.add(plain)
            if not context.routine(condition) and not context.routine(~condition):
                yield _closed(outer, context, two_sided(condition))


def _suspects(
    outer: Context, trail: Trail, claim: Term, written: Sequence[Term]
) -> Iterator[tuple[Context, Term]]:
    for context, condition in trail.missing:
        if condition.op in (">=", ">") and condition.parts[1] is ZERO:
            condition = make(condition.op, _unsigned(context, condition.parts[0]), ZERO)
        if condition.op != "known" and not is_range(condition):
            yield context, condition
    pointwise = [leftover for leftover in trail.leftovers if "sum" not in operators(leftover.term)]
    for context, leftover, _ in pointwise[:MAX_LEFTOVERS]:
        factor = _unsigned(context, leftover)
        if _is_simple(factor) and (factor is not canonical(leftover) or len(normal(factor).terms) == 1):
            yield context, factor >= 0
    for summation in (
        part for term in written for part in subterms(term) if part.op == "sum" and is_closed(part)
    ):
        each = outer.unused(summation.parts[0], summation)
        inside = outer.assuming(between(each, *summation.parts[2:]))
        yield from ((inside, factor >= 0) for factor in factors(summation.at(each)) if factor.sort is SCALAR)
    leaves = [
        part
        for part in subterms(claim)
        if part.op == "apply" and part.unfolded is None and part.sort is SCALAR
    ]
    index = next((part.parts[0] for part in subterms(claim) if part.op in ("sum", "forall")), None)
    index = index if index is not None and index.sort is INTEGER else Symbol("t", INTEGER)()
    ranged = outer.assuming(index >= 1)
    for symbol in dict.fromkeys(leaf.head for leaf in leaves):
        if symbol.takes == (INTEGER,):
            now, later = symbol(index), symbol(index + 1)
            yield from ((ranged, condition) for condition in (now >= later, later >= now, now >= 0))
        elif not symbol.takes:
            yield outer, symbol() >= 0


def is_range(condition: Term) -> bool:
    return condition.op in ORDERS and all(part.sort is INTEGER for part in unknowns(canonical(condition)))


def _is_simple(factor: Term) -> bool:
    """Whether its sign is a plain thing to ask, rather than most of the claim over again."""
    terms = normal(factor).terms
    plain = all(base.op in ("apply", "expect") for monomial in terms for base, _ in monomial)
    return plain and len(terms) <= 2 and any(part.sort is not INTEGER for part in unknowns(factor))


def _unsigned(context: Context, term: Term) -> Term:
    """The term without the factors whose sign is known, and negated for each of those that is negative."""
    if len(normal(term).terms) > 12 or not term.free or not is_closed(term):
        return term
    atoms = sorted(unknowns(canonical(term)), key=lambda atom: atom.order)
    names = {base: Symbol(f"x{position}", SCALAR)() for position, base in enumerate(atoms)}
    bridge, sign, unsigned = Bridge(), 1, []
    plain = edited(canonical(term), names.get)
    for factor in sympy.Mul.make_args(sympy.factor(sympy.together(bridge.out(plain)), deep=False)):
        part = bridge.back(factor).subs({name: base for base, name in names.items()})
        if context.routine(part <= 0):
            sign = -sign
        elif not context.routine(part >= 0):
            unsigned.append(part)
    return canonical(sign * multiplied(unsigned))


def two_sided(condition: Term) -> Term:
    if condition.op not in ORDERS or condition.parts[1] is not ZERO:
        return condition
    op, poly = difference(condition)
    large, small = (
        kernel.Poly({m: sign * c for m, c in poly.terms.items() if sign * c > 0})
        .scaled(1 / poly.content())
        .term()
        for sign in (1, -1)
    )
    return make(op, large, small) if large.free else make(op.replace(">", "<"), small, large)


def _closed(outer: Context, context: Context, condition: Term) -> Term:
    """A condition that arose inside a proof, for all the indices that were open there."""
    local = [clause for fact in context.local if fact.rule == "assume" for clause in clauses(fact.claim)]
    local = [c for c in local if c.op in ORDERS and all(side.sort is INTEGER for side in c.parts)]
    ranges: list[Term] = []
    for _ in range(2):  # a range may mention another index
        open_indices = condition.free.union(*(c.free for c in ranges)) - outer.mentioned
        ranges = [c for c in local if not open_indices.isdisjoint(c.free)]
    loose = unique(v for term in (condition, *ranges) for v in variables(term) if v.sort in (INTEGER, SAMPLE))
    return quantified([v for v in loose if v.head not in outer.mentioned], ranges, condition)
