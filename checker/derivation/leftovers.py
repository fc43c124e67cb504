"""What a failed step leaves over, in the terms that its author wrote."""

from __future__ import annotations

from collections.abc import Sequence

from checker import kernel
from checker.kernel import Poly, canonical, difference, normal
from checker.search.schemas import schemas
from checker.search.shapes import (
    as_fraction,
    is_geometric,
    is_own_product,
    is_scalar_relation,
    outside_binders,
    reduced,
    subterms,
    unique,
)
from checker.steps.written import Signed, added, edited, multiplied, scaled
from checker.terms import SCALAR, VECTOR, ZERO, Term, norm

from .checking import Attempt

MAX_TERMS = 200  # of a leftover that is worth tidying


def scalar_relations(claim: Term) -> list[Term]:
    """Those that a claim states, under its quantifiers."""
    return [s.conclusion for s in schemas(kernel.assume(claim)) if is_scalar_relation(s.conclusion)]


def leftover(attempt: Attempt, claim: Term) -> Term | None:
    """The shortest remainder of the whole claim that the search reached."""
    relations = scalar_relations(claim)
    whole = [difference(relation)[1].term() for relation in relations]
    reached = unique(
        term for _, term, is_whole in attempt.trail.leftovers if is_whole and term not in (*whole, ZERO)
    )
    written = [*relations, *(s.conclusion for fact in attempt.facts for s in schemas(fact))]
    own = attempt.scene.context.mentioned.union(*(term.free for term in written))
    shown = [term for term in reached if all(symbol.sort is not VECTOR for symbol in term.free - own)]
    forms = (_with_norms(as_written(normal(term), written), written) for term in (shown or whole)[:4])
    return min(forms, key=lambda term: len(list(_visible(term))), default=None)


def as_written(poly: Poly, sources: Sequence[Term]) -> Term:
    """The polynomial, with each norm, product, sum or abbreviation put back that shortens it."""
    parts = unique(part for source in sources for part in outside_binders(source) if _is_unit(part))
    found: list[Signed] = []
    for part in (
        sorted(parts, key=lambda part: -len(normal(part).terms)) if len(poly.terms) < MAX_TERMS else ()
    ):
        rows = _rows(poly)
        for row, entry in _rows(normal(part)).items():
            if row and row in rows:
                ratio = reduced(rows[row] * entry.inverse())
                rest = poly - ratio * normal(part)
                if len(_rows(rest)) < len(rows):
                    found.append(_multiple(ratio, part))
                    poly = rest
                    break
    found += [_multiple(c, Poly({row: 1}).term()) for row, c in _rows(poly).items()]
    return added(sorted(found, key=lambda signed: -signed[0]))


def _with_norms(term: Term, sources: Sequence[Term]) -> Term:
    """With ‖v‖ for the root that stands for it in the normal form."""
    norms = {canonical(part): part for source in sources for part in subterms(source) if part.op == "norm"}

    def norm_for(part: Term) -> Term | None:
        if part.op == "sqrt" and is_own_product(square := part.parts[0]):
            return norm(square.parts[0])
        return norms.get(part)

    return edited(term, norm_for)


def _rows(poly: Poly) -> dict[kernel.Monomial, Poly]:
    rows = poly.split(lambda base: base.op == "sum" or (is_geometric(base) and base.op != "add"))
    return {row: coefficient for row, coefficient in rows.items() if not coefficient.is_zero}


def _is_unit(part: Term) -> bool:
    squared_norm = part.op == "pow" and part.parts[0].op == "norm"
    return part.sort is SCALAR and (
        squared_norm or part.op in ("dot", "sum", "expect") or part.unfolded is not None
    )


def _multiple(coefficient: Poly, term: Term) -> Signed:
    sign = -1 if max(coefficient.terms.values()) < 0 else 1
    size = coefficient.scaled(sign)
    if size.value is not None:
        return sign, scaled(term, size.value)
    fraction = as_fraction(size)
    if fraction.op == "div":
        return sign, multiplied([fraction.parts[0], term]) / fraction.parts[1]
    return sign, multiplied([fraction, term])


def _visible(term: Term) -> list[Term]:
    return [term, *(inside for part in term.parts for inside in _visible(part))]
